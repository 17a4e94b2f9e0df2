//! Notices a text that gives names of its own, as in "let P = Child1". Its plan would be read by the puzzle's initials.

use super::crew::Who;
use super::lexicon::{Lexicon, key};

/// A longer word is no abbreviation.
const LONGEST: usize = 3;
/// Each may cost a pass over the whole text, and a key stands at the top.
const MOST_DEFINITIONS: usize = 40;

/// The offset of the first definition whose short name does not already mean the same, and is used again.
pub fn first(lexicon: &Lexicon, text: &str) -> Option<usize> {
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let differs = |short: &str, long: &str| {
        let Some(meant) =
            lexicon.named(&key(long)).filter(|_| short.len() <= LONGEST && long.len() > short.len())
        else {
            return false;
        };
        let usual: Vec<Who> = match lexicon.named(&key(short)) {
            Some(mention) => vec![mention.who],
            None => lexicon.abbreviated(&key(short)).iter().flatten().map(|mention| mention.who).collect(),
        };
        short.starts_with(char::is_uppercase)
            && usual != [meant.who]
            && text.split(is_apart).filter(|word| *word == short).nth(1).is_some()
    };
    let is_own = |&(at, _): &(usize, &str)| {
        let before = text[..at].trim_end_matches(' ').rsplit(is_apart).next().unwrap_or_default();
        let after = text[at + 1..].trim_start_matches(' ').split(is_apart).next().unwrap_or_default();
        differs(before, after) || differs(after, before)
    };
    text.match_indices('=').take(MOST_DEFINITIONS).find(is_own).map(|(at, _)| at)
}
