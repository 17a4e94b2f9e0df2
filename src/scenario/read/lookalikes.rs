//! Types and values that are spelt almost alike. Each spelling is a thing of its own, so a slip in one
//! leaves an entity out of every rule about the others.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::quoted;
use crate::scenario::json;

/// What is left without case, width, a final stop or a plural: `Ｄogs.` and `dog` both give `dog`.
fn skeleton(name: &str) -> String {
    const IRREGULAR: [(&str, &str); 6] = [
        ("children", "child"),
        ("people", "person"),
        ("men", "man"),
        ("mice", "mouse"),
        ("geese", "goose"),
        ("oxen", "ox"),
    ];
    // Both numbers of a word are cut to one stem: wolves and wolf, wives and wife, ponies and pony.
    const ENDINGS: [(&str, &str); 8] = [
        ("ves", "f"),
        ("fe", "f"),
        ("ve", "f"),
        ("ies", "y"),
        ("ie", "y"),
        ("ses", "s"),
        ("es", "e"),
        ("ss", "s"),
    ];
    let folded = name.nfkc().collect::<String>().to_lowercase();
    let word = folded.trim_end_matches(['.', ',', ';', ':', '!', '。', '、', ' ']);
    let replaced = |word: &str, endings: &[(&str, &str)]| {
        endings.iter().find_map(|(ending, stem)| Some(format!("{}{stem}", word.strip_suffix(ending)?)))
    };
    let word = replaced(word, &IRREGULAR).unwrap_or(word.into());
    if word.chars().count() < 3 {
        return word;
    }
    let stem = replaced(&word, &ENDINGS).unwrap_or(word);
    let stem = stem.strip_suffix('e').filter(|rest| rest.ends_with(['s', 'x', 'h', 'o'])).unwrap_or(&stem);
    stem.trim_end_matches('s').into()
}

/// Warns of each spelling that has a more common twin. `what` is "type" or "value".
pub fn warn<'a>(uses: impl Iterator<Item = (&'a str, Span)>, what: &str, diagnostics: &mut Diagnostics) {
    struct Spelling<'a> {
        name: &'a str,
        first: Span,
        uses: usize,
    }
    let mut spellings = HashMap::<&str, Spelling>::new();
    for (name, first) in uses {
        spellings.entry(name).or_insert(Spelling { name, first, uses: 0 }).uses += 1;
    }
    let mut spellings: Vec<Spelling> = spellings.into_values().collect();
    spellings.sort_by_key(|spelling| (std::cmp::Reverse(spelling.uses), spelling.first.start));
    let mut usual = HashMap::new();
    for Spelling { name, first, .. } in spellings {
        let twin = *usual.entry(skeleton(name)).or_insert(name);
        if twin != name {
            let message = format!("the {what} {} is not the same as {}", quoted(name), quoted(twin));
            diagnostics.push(Diagnostic::warning(first, message).suggest_name(twin).spelt(json::escaped));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::skeleton;

    #[test]
    fn slips_of_case_width_number_and_stops_are_one_word() {
        for pair in "dog/Dog ｄｏｇ/dog dog./dogs wolf/wolves wife/Wives fox/foxes pony/ponies horse/horses \
            woman/women child/children boss/bosses bus/buses slave/slaves mouse/mice 狼/狼。"
            .split_whitespace()
        {
            let (one, other) = pair.split_once('/').unwrap();
            assert_eq!(skeleton(one), skeleton(other), "{pair}");
        }
    }

    #[test]
    fn different_words_stay_apart() {
        for (one, other) in [("a", "as"), ("cop", "cope"), ("t1", "t2"), ("man", "woman"), ("A+", "A-")] {
            assert_ne!(skeleton(one), skeleton(other));
        }
    }
}
