//! Why a text is not read. A misread marks a right answer wrong, so every doubt ends the reading.

use std::fmt;

use crate::base::diagnostic::{Diagnostic, Location, Span};
use crate::base::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Empty,
    NoAnswer,
    TooLong,
    NotUnderstood,
    NoCrew,
    OpenNumber,
    Choice,
    Repeats,
    Loading,
    Directions,
    Positions,
    Incomplete,
    Withdrawn,
    Several,
    ClaimAndPlan,
    OrderOfCounts,
    RowerLeftOut,
    LastLine,
    OwnNames,
}

/// A doubt, with the offset in the text where it arose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub doubt: Doubt,
    pub at: usize,
}

impl Doubt {
    pub fn at(self, at: usize) -> Placed {
        Placed { doubt: self, at }
    }
}

/// Why a text was not read, as it is told to the user.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub diagnostic: Diagnostic,
    /// `None` for broken JSON.
    doubt: Option<Doubt>,
}

impl Unreadable {
    pub fn help(self, help: &str) -> Self {
        Self { diagnostic: self.diagnostic.help(help), ..self }
    }

    /// For a doubt about a text that stands inside another, at this offset.
    pub fn moved_to(mut self, at: usize) -> Self {
        (self.diagnostic.span, self.diagnostic.fix) = (Span::at(at), None);
        self
    }

    /// Whether the text did not even try to give one.
    pub fn finds_no_answer(&self) -> bool {
        matches!(self.doubt, Some(Doubt::Empty | Doubt::NoAnswer))
    }
}

impl From<Placed> for Unreadable {
    fn from(Placed { doubt, at }: Placed) -> Self {
        Self { diagnostic: Diagnostic::error(Span::at(at), doubt.to_string()), doubt: Some(doubt) }
    }
}

impl From<Diagnostic> for Unreadable {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, doubt: None }
    }
}

/// The line of an answer that a doubt is about, with its number; `None` if the doubt is about the whole.
pub fn line_in_doubt(answer: &str, why: &Unreadable) -> Option<String> {
    let is_of_whole = matches!(why.doubt, Some(Doubt::NoAnswer | Doubt::RowerLeftOut));
    let start = (!is_of_whole).then_some(why.diagnostic.span.start)?;
    let line = answer.get(start..)?.lines().next().filter(|line| !line.trim().is_empty())?;
    Some(format!("line {}: {}", Location::of(answer, start).line, words::shortened(line.trim(), 120)))
}

impl fmt::Display for Doubt {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Empty => "the answer is empty",
            Self::NoAnswer => "the text holds no plan, and no claim that there is none",
            Self::TooLong => {
                "the plan is too long: an exact form may have 2,000,000 items, and any other 200,000 steps"
            }
            Self::NotUnderstood => "it is not clear what this step does",
            Self::NoCrew => "it is not clear who crosses here",
            Self::OpenNumber => "it is not clear how many cross here",
            Self::Choice => "this step leaves a choice open",
            Self::Repeats => "this step refers to others instead of stating its crossings",
            Self::Loading => "who is put aboard and who crosses do not agree here",
            Self::Directions => "two crossings in a row go the same way, so one may be missing or told twice",
            Self::Positions => "this position does not follow from the one before by one crossing",
            Self::Incomplete => "these steps are only a part of a plan",
            Self::Withdrawn => "the text takes this plan back, or part of it, and gives no other",
            Self::Several => "the text gives different plans and does not say which one stands",
            Self::ClaimAndPlan => "the text gives a plan, and also says that there may be none",
            Self::OrderOfCounts => "the text counts the families in another order than the puzzle lists them",
            Self::RowerLeftOut => {
                "the only rower is named in some crews and not in others, so may be meant to stay behind"
            }
            Self::OwnNames => "the text makes up names of its own here, and not all of them are clear",
            Self::LastLine => "it is not clear whether this line is a crossing or only ends the text",
        })
    }
}
