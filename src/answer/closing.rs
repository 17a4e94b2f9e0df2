//! The lines after a plan that has a crew on each line. "Thanks" or a signature looks just like an unknown name.

use super::claims::Claims;
use super::cues::{self, Cue};
use super::lexicon::Lexicon;
use super::proposal::Stated;
use super::tokens::named_in;

/// A closing has no more lines than this.
const MOST_LINES: usize = 5;

/// The text up to a known closing, such as "Cheers," and a signature under it.
pub fn without_closing<'a>(lexicon: &Lexicon, text: &'a str, is_crossing: impl Fn(&str) -> bool) -> &'a str {
    let (mut kept, mut rest) = (text, text.trim_end());
    for _ in 0..MOST_LINES {
        let Some((before, line)) = rest.rsplit_once('\n') else { break };
        // A longer line may say something about the plan, and is left to the loose reading.
        if line.split_whitespace().nth(2).is_some()
            || is_crossing(line)
            || !named_in(lexicon, line).is_empty()
        {
            break;
        }
        rest = before.trim_end();
        if cues::has(line, Cue::Closing) {
            kept = rest;
        }
    }
    // "Thanks" may be followed by "Oops" as well as by a name.
    let closing = &text[kept.len()..];
    if cues::has(closing, Cue::Withdrawal) || !Claims::of(lexicon, closing).found.is_empty() {
        text
    } else {
        kept
    }
}

/// How many crossings at the end of a plan may be a closing that is not known: they name nobody, and the text ends
/// on their bare words, with no destination or bracket.
pub fn doubtful_lines(lexicon: &Lexicon, text: &str, plan: &[Stated]) -> usize {
    let names_nobody = |stated: &&Stated| {
        stated
            .as_ref()
            .is_err_and(|unknown| unknown.crew.iter().all(|name| named_in(lexicon, name).is_empty()))
    };
    let Some(Err(last)) = plan.last() else { return 0 };
    let is_bare = last.crew.last().is_some_and(|name| text.trim_end().ends_with(name));
    if is_bare { plan.iter().rev().take(MOST_LINES).take_while(names_nobody).count() } else { 0 }
}
