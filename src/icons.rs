//! A picture for a name.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::scenario::Kind;

static TABLE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let rows = include_str!("../assets/icons.txt")
        .lines()
        .filter(|row| !row.starts_with('#'))
        .filter_map(|row| row.split_once(' '));
    rows.flat_map(|(icon, words)| words.split(' ').map(move |word| (word, icon))).collect()
});

/// The kind's own `Icon`, else the table's for its name or type.
pub fn of_kind(kind: &Kind) -> Option<&str> {
    kind.look.icon.as_deref().or_else(|| of_name(&kind.name)).or_else(|| kind.type_names().find_map(of_name))
}

pub fn of_name(name: &str) -> Option<&'static str> {
    let spaced = spaced(name);
    let words: Vec<&str> = spaced.split_whitespace().collect();
    // In "Old Man" the last word is the noun; in "Bag of Ann" it is the last before "of".
    let head = &words[..words.iter().position(|&word| word == "of").unwrap_or(words.len())];
    let look_up = |word: &str| TABLE.get(word).or_else(|| TABLE.get(word.strip_suffix('s')?)).copied();
    let joined = if head.len() > 1 { look_up(&head.concat()) } else { None };
    joined.or_else(|| head.iter().rev().copied().find_map(look_up))
}

/// An icon must be one character, but a picture can show what takes several.
pub fn in_full<'a>(icon: &'a str, name: &str) -> &'a str {
    match icon {
        "🧑" if name.to_lowercase().contains("farmer") => "🧑‍🌾",
        "⚓" if of_name(name) == Some(icon) => "🧑‍✈️",
        _ => icon,
    }
}

/// What stands for a name that has no picture.
pub fn initial(name: &str) -> char {
    name.chars().find(|letter| letter.is_alphanumeric()).unwrap_or('?')
}

/// `old man` for OldMan2.
fn spaced(name: &str) -> String {
    let (mut spaced, mut previous) = (String::with_capacity(name.len() + 4), ' ');
    for letter in name.chars() {
        if !letter.is_alphabetic() || (letter.is_uppercase() && previous.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|letter| letter.is_alphabetic()));
        previous = letter;
    }
    spaced
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;

    #[test]
    fn the_noun_of_a_name_picks_its_icon() {
        for (name, icon) in [
            ("Wolf2", "🐺"),
            ("Lazy_Soldier", "💂"),
            ("Bag1_of_Traveler1", "🧳"),
            ("OldMan", "👴"),
            ("goats", "🐐"),
        ] {
            assert_eq!(of_name(name), Some(icon), "{name}");
        }
        assert_eq!(of_name("Zork"), None);
    }

    #[test]
    fn every_icon_is_one_wide_character() {
        for icon in TABLE.values() {
            assert_eq!((icon.chars().count(), icon.width()), (1, 2), "{icon}");
        }
    }
}
