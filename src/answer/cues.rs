//! Phrases that say what a text makes of its own plans.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// What came before is taken back.
    Withdrawal,
    /// The writer speaks of their own work, and not of a mistake that others make.
    SecondThought,
    /// What follows stands in place of what came before.
    Replacement,
    /// What follows is a second answer, as good as the first.
    Alternative,
    /// What follows goes over the same plan again.
    Recap,
    /// What follows is the nearest that one can get, or for another puzzle.
    SecondBest,
    /// A claim that there is no plan is taken back.
    Reversal,
    /// Steps are to be made again, and are not written out.
    Repetition,
    /// A try, not yet an answer.
    Musing,
    /// The writer takes leave.
    Closing,
}

impl Cue {
    /// Separated by commas. `^` is the start of a sentence.
    fn phrases(self) -> &'static str {
        match self {
            Self::Withdrawal => {
                "^ wait,^ but wait,^ oh wait,no wait,try again,start over,start again,doesn't work,does not work,won't work,\
                 will not work,didn't work,scrap,scratch that,strike,disregard,ignore this,ignore that,a mistake,my mistake,\
                 an error,incorrect,is wrong,that's wrong,not right,not correct,oops,hmm,too long,too slow,too much,exceeds,\
                 exceeding,over the limit,reconsider,rethink,let me try,let's try,let me correct,let's correct,let me redo,\
                 is invalid,not valid,that fails,this fails,dead end,i'm missing,i am missing,no good,what if,let me re,\
                 ^ actually,^ correction,i apologize,apologies"
            }
            Self::SecondThought => {
                "wait,no wait,oops,hmm,actually,correction,sorry,apologies,scratch that,let me,let's,i,i'm,my,redo"
            }
            Self::Replacement => {
                "instead,final answer,final solution,final plan,final sequence,correct,corrected,revised,better,optimal,\
                 optimized,improved,attempt,try,actual,the answer,the solution,the trick,the key,best,different approach,\
                 ^ plan ^,^ solution ^,^ answer ^"
            }
            Self::Alternative => {
                "alternatively,alternative,alternate,another solution,another way,another valid,also works,could also,\
                 can also,second solution,solution 2,option 2,symmetric,variation,variant,version"
            }
            Self::Recap => {
                "summary,summarize,summarise,recap,in short,verify,verification,check,explanation,why,breakdown,\
                 key insight,key insights,key points,notes,note,reasoning,analysis,total,timeline"
            }
            Self::SecondBest => {
                "minimum,minimal,best,fastest,quickest,closest,shortest,optimal,at least,floor,version,classic,\
                 original,standard,were,typo"
            }
            Self::Reversal => {
                "^ wait,^ but wait,the trick is,actually possible,actually solvable,is solvable,i was wrong"
            }
            Self::Repetition => "repeat,repeated,repeating,and so on,do the same,same pattern",
            Self::Musing => "maybe,perhaps,suppose,what if,let me see,let me think,try,tried,trying",
            Self::Closing => {
                "thanks,thank you,thx,cheers,regards,sincerely,best wishes,good luck,bye,goodbye,enjoy,qed,voila,voilà,ta da"
            }
        }
    }
}

/// Lower-case words between single spaces, with `^` for the start of each sentence and `?` for a question.
pub fn plain(text: &str) -> String {
    let (mut plain, mut letters) = (String::from(" ^ "), text.chars().peekable());
    while let Some(letter) = letters.next() {
        let is_in_number = letters.peek().is_some_and(char::is_ascii_digit);
        match letter {
            '\'' | '’' if !plain.ends_with(' ') => plain.push('\''),
            '.' if is_in_number && !plain.ends_with(' ') => plain.push('.'),
            letter if letter.is_alphanumeric() => plain.extend(letter.to_lowercase()),
            _ => {
                plain.extend((!plain.ends_with(' ')).then_some(' '));
                plain.push_str(if letter == '?' { "? " } else { "" });
                plain.push_str(if ".!?\n:—".contains(letter) && !plain.ends_with("^ ") {
                    "^ "
                } else {
                    ""
                });
            }
        }
    }
    plain + " "
}

/// Where a phrase stands as whole words.
fn places<'a>(plain: &'a str, phrase: &'a str) -> impl Iterator<Item = usize> {
    let is_whole =
        move |&at: &usize| plain[..at].ends_with(' ') && plain[at + phrase.len()..].starts_with(' ');
    // `contains` is much the quicker, and nearly always says no.
    let starts = plain.contains(phrase).then(|| plain.match_indices(phrase).map(|(at, _)| at));
    starts.into_iter().flatten().filter(is_whole)
}

/// `phrases` are separated by commas.
pub fn has_any(plain: &str, phrases: &str) -> bool {
    phrases.split(',').any(|phrase| places(plain, phrase).next().is_some())
}

/// A phrase does not count where it is denied, as in "no load exceeds 130".
pub fn has(text: &str, cue: Cue) -> bool {
    let plain = plain(text);
    let is_denial = |word: &str| ["no", "not", "never", "without", "doesn't", "don't"].contains(&word);
    let is_denied =
        |at: usize| plain[..at].rsplit(' ').take(4).take_while(|&word| word != "^").any(is_denial);
    cue.phrases()
        .split(',')
        .any(|phrase| places(&plain, phrase).any(|at| phrase.starts_with('^') || !is_denied(at)))
}

/// The largest number of crossings that a text speaks of.
pub fn crossings_counted(text: &str) -> Option<usize> {
    let plain = plain(text);
    places(&plain, "crossings").filter_map(|at| plain[..at].trim_end().rsplit(' ').next()?.parse().ok()).max()
}

/// The sentences of a text, as ranges in it.
pub fn sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_end = |&(at, mark): &(usize, &str)| {
        mark == "\n" || !text[at + 1..].starts_with(|next: char| next.is_alphanumeric() || next == '.')
    };
    let ends =
        text.match_indices(['.', '!', '?', '\n']).filter(is_end).map(|(at, _)| at + 1).chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
        .filter(|range| text[range.clone()].contains(char::is_alphanumeric))
}
