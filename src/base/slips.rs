//! Whether a word is another one mistyped.

use unicode_normalization::UnicodeNormalization;

use super::words::{is_common_noun, singular};
use crate::base::order::Order;

/// How many edits turn `typed` into `known`, ignoring case; `None` past `most`.
pub fn edits(typed: &str, known: &str, most: usize) -> Option<usize> {
    // Comparing takes the product of the lengths, and a word this long is no slip of the fingers.
    const TOO_LONG: usize = 100;
    let [typed_length, known_length] = [typed, known].map(|word| word.chars().take(TOO_LONG).count());
    if typed_length.abs_diff(known_length) > most || typed_length == TOO_LONG {
        return None;
    }
    Some(strsim::osa_distance(&typed.to_lowercase(), &known.to_lowercase())).filter(|&edits| edits <= most)
}

/// Bounds a search for what was meant, so that a huge cast with many typos is still checked at once.
pub const MOST_CANDIDATES: usize = 2_000;

/// The best guess at a word that is known to be wrong.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most = (typed.chars().count() / 3).clamp(1, 3);
    let near = candidates.into_iter().take(MOST_CANDIDATES);
    near.filter_map(|known| Some((edits(typed, known, most)?, known)))
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, known)| known)
}

/// Whether two words are so alike that nobody would choose them for two things: `canibal` and `cannibal`, `Dogs`
/// and `dog`. Short or everyday words such as `cat` and `rat` are not, nor are labels such as `team1` and `team2`.
pub fn is_slip(one: &str, other: &str) -> bool {
    let [one_length, other_length] = [one, other].map(|word| word.chars().count());
    let most = match one_length.min(other_length) {
        _ if one == other => return false,
        ..3 => 0,
        3..8 => 1,
        8.. => 2,
    };
    let letters = |word: &str| {
        let mut letters: Vec<char> = word.to_lowercase().chars().collect();
        letters.order();
        letters
    };
    let is_another_short_word = (one_length, other_length) == (3, 3) && letters(one) != letters(other);
    let are_nouns = || [one, other].iter().all(|word| is_common_noun(&word.to_lowercase()));
    let is_near = || {
        edits(one, other, most).is_some() && !(is_another_short_word || are_labels(one, other) || are_nouns())
    };
    stem(one) == stem(other) || is_near()
}

/// Whether they differ only in a closing number, or in a closing letter that stands by itself.
fn are_labels(one: &str, other: &str) -> bool {
    fn unlabelled(word: &str) -> &str {
        let without_letter = word.strip_suffix(char::is_alphabetic).filter(|head| {
            head.ends_with(['_', '-', ' '])
                || (word.ends_with(char::is_uppercase) && head.ends_with(char::is_lowercase))
        });
        without_letter.unwrap_or(word).trim_end_matches(|last: char| !last.is_alphabetic())
    }
    unlabelled(one) == unlabelled(other)
}

/// What is left without case, width, a final stop or a plural: `Ｄogs.` and `dog` both give `dog`.
pub fn stem(name: &str) -> String {
    let folded = name.nfkc().collect::<String>().to_lowercase();
    singular(folded.trim_end_matches(['.', ',', ';', ':', '!', '。', '、', ' ']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::words::pairs;

    #[test]
    fn typos_and_changes_of_case_width_number_or_stop_are_slips() {
        for (one, other) in pairs(
            "dog/Dog ｄｏｇ/dog dog./dogs wolf/wolves wife/Wives fox/foxes pony/ponies horse/horses woman/women \
             child/children boss/bosses bus/buses mouse/mice 狼/狼。 canibal/cannibal wroth/worth dgo/dog \
             dogg/dog misionery/missionary x/X",
        ) {
            assert!(is_slip(one, other), "{one} {other}");
        }
    }

    #[test]
    fn different_words_and_labels_stay_apart() {
        for (one, other) in pairs(
            "a/as t1/t2 man/woman A+/A- cat/rat team1/team2 teamA/teamB side_a/side_b male/female dog/dog",
        ) {
            assert!(!is_slip(one, other), "{one} {other}");
        }
    }

    #[test]
    fn only_near_names_are_offered() {
        assert_eq!(nearest("Cabage", ["Goat", "Cabbage"]), Some("Cabbage"));
        assert_eq!(nearest("Wolf", ["Goat", "Cabbage"]), None);
    }
}
