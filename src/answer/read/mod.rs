//! From a text to a claim or to proposed crossings. Every word is accounted for, or the text is unreadable.
//!
//! [`locate`] finds the part of a reply that is the answer. [`lines`] takes off its dress and tells its form:
//!
//! | Form | Example | Read by |
//! |---|---|---|
//! | an exact line, or what a program printed | `Farmer, Goat -> Right` | [`exact`] |
//! | a plain step | `Take the goat across.` | [`tokens`], then [`step`] into a [`draft`] |
//! | several in one line | `CC, C, MM` | [`one_line`] |
//! | JSON or Python, or a table | `[["Farmer", "Goat"]]` | [`literal`] or [`table`], then [`records`] |
//! | positions | `Wolf Cabbage \| Farmer Goat` | [`positions`] |

mod draft;
mod exact;
mod lines;
mod literal;
mod locate;
mod one_line;
mod positions;
mod records;
mod step;
mod table;
mod tokens;

use std::cell::Cell;

use self::draft::Spelling;
use super::names::Names;
use super::proposal::{Answer, Proposal, Rower, Who};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::game::Position;
use crate::search::{Budget, Stop};

/// What was read, or why the text is unreadable.
pub type Reading<T> = Result<T, Diagnostic>;

/// A part of the reply, or of a copy in which every byte has kept its offset.
#[derive(Clone, Copy, Debug)]
struct Passage<'a> {
    at: usize,
    text: &'a str,
}

impl<'a> Passage<'a> {
    /// `part` is a slice of this passage's text.
    fn part(self, part: &'a str) -> Self {
        Self { at: self.at + (part.as_ptr().addr() - self.text.as_ptr().addr()), text: part }
    }

    fn trim(self) -> Self {
        self.part(self.text.trim())
    }

    fn split(self, separator: &'a str) -> impl Iterator<Item = Self> {
        self.text.split(separator).map(move |part| self.part(part))
    }

    /// `span` is in the reply's offsets.
    fn within(self, span: Span) -> Self {
        self.part(&self.text[span.start - self.at..span.end - self.at])
    }

    fn span(self) -> Span {
        Span::new(self.at, self.at + self.text.len())
    }
}

fn unreadable<T>(span: Span, why: impl Into<String>) -> Reading<T> {
    Err(Diagnostic::error(span, why))
}

/// The reading of one text.
struct Reader<'a> {
    names: &'a Names<'a>,
    budget: &'a Budget,
    /// One answer keeps to names or to initials, so that a word such as "OK" is never taken for a crew.
    spelling: Cell<Option<Spelling>>,
    ticks: Cell<usize>,
    stop: Cell<Option<Stop>>,
}

impl Reader<'_> {
    /// Ends the reading of a long text at the time limit.
    fn tick(&self) -> Reading<()> {
        const TICKS_BETWEEN_CHECKS: usize = 1_024;
        self.ticks.set(self.ticks.get() + 1);
        if self.ticks.get().is_multiple_of(TICKS_BETWEEN_CHECKS) {
            self.stop.set(self.budget.check().err());
        }
        self.stop.get().map_or(Ok(()), |stop| unreadable(Span::at(0), stop.to_string()))
    }

    /// A reading makes many small values that no meter sees, so their size is estimated beforehand.
    fn make_room(&self, text: &str) -> Reading<()> {
        let bytes = |byte| match byte {
            b'\n' | b'[' | b'(' | b'{' => 600,
            b',' | b'|' => 150,
            _ => 6,
        };
        if text.bytes().map(bytes).sum::<usize>() > self.budget.memory {
            self.stop.set(Some(Stop::Memory));
        }
        self.tick()
    }

    fn reply(&self, reply: &str) -> Reading<Answer> {
        let game = &self.names.scenario.game;
        if reply.trim().is_empty() && Position::start(game).is_goal(game) {
            return Ok(Vec::new().into());
        }
        let reply = locate::without_thinking(reply);
        let part = locate::answer(Passage { at: 0, text: &reply })?;
        self.make_room(part.text)?;
        // A name may hold what elsewhere is Markdown or LaTeX, so the text is first tried as it stands.
        lines::read(self, part).or_else(|error| match locate::undressed(part.text) {
            plain if plain != part.text => {
                self.spelling.set(None);
                lines::read(self, Passage { text: &plain, ..part })
            }
            _ => Err(error),
        })
    }
}

/// Puts one who alone can row into the crews that take them for granted.
fn add_sole_rower(names: &Names, crossings: &mut [Proposal]) {
    let Some(rower) = names.sole_rower else { return };
    let has_rower = |Proposal { crew, .. }: &Proposal| {
        crew.count(Who::One(rower)) > 0 || crew.counted().any(|(group, _)| names.is_in(rower, group))
    };
    let goes_without_saying =
        !crossings.iter().any(|crossing| has_rower(crossing) && crossing.crew.size() > 1);
    for crossing in crossings.iter_mut().filter(|crossing| !has_rower(crossing)) {
        if crossing.rower == Rower::Implied || (crossing.rower == Rower::Unsaid && goes_without_saying) {
            crossing.crew.add(Who::One(rower), 1);
        }
    }
}

pub fn read(names: &Names, reply: &str, budget: &Budget) -> Result<Reading<Answer>, Stop> {
    let (spelling, ticks, stop) = Default::default();
    let reader = Reader { names, budget, spelling, ticks, stop };
    let mut answer = reader.reply(reply);
    if let Ok(Answer::Plan { crossings, .. }) = &mut answer {
        add_sole_rower(names, crossings);
    }
    reader.stop.get().map_or(Ok(answer), Err)
}
