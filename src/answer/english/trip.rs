//! A crossing as a text tells it, and whether two tellings are of the same crossing.

use super::meaning::Certainty;
use super::parts::Way;
use crate::answer::crew::Crew;
use crate::answer::pieces::Arrow;
use crate::game::PlaceId;

/// How a crossing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    English(Certainty),
    Notation,
}

/// What a crossing says of a sole rower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rower {
    /// "Take the goat over", "he returns".
    Implied,
    /// "The farmer returns".
    Subject,
    /// "The farmer and the goat cross".
    Listed,
    /// "The goat goes back".
    Unmentioned,
    /// "The goat goes back alone".
    Absent,
    /// "The boatman returns", where the puzzle has nobody of that name.
    Stranger,
}

/// A crossing as it was told. In English, its crew is without a sole rower.
#[derive(Clone, Debug)]
pub struct Trip {
    pub crew: Crew,
    pub way: Way,
    pub from: Option<PlaceId>,
    pub arrow: Option<Arrow>,
    pub unknown_names: Vec<String>,
    pub is_alone: bool,
    pub rower: Rower,
    /// The index of its step.
    pub step: usize,
    pub(super) source: Source,
    /// The index of its sentence, or of the part after a colon, within the step.
    pub(super) part: usize,
}

impl Trip {
    pub fn is_notation(&self) -> bool {
        self.source == Source::Notation
    }

    pub fn is_foreseen(&self) -> bool {
        self.source == Source::English(Certainty::Foreseen)
    }

    pub(super) fn could_go_as(&self, other: &Self) -> bool {
        let agree = |one: Option<PlaceId>, other: Option<PlaceId>| {
            one.zip(other).is_none_or(|(one, other)| one == other)
        };
        self.way.heading.zip(other.way.heading).is_none_or(|(one, other)| one == other)
            && agree(self.way.to, other.way.to)
    }

    /// Whether `later` could be this crossing told again, with more of its crew or with none of it. Within one
    /// sentence that takes a heading on both: "goes back and takes the wolf to the quay" is two crossings.
    pub(super) fn is_retold_by(&self, later: &Self) -> bool {
        let has_both_headings = self.way.heading.is_some() && later.way.heading.is_some();
        let is_under_title = self.part == 0 && later.part > 0 && self.crew.is_empty();
        let is_fuller =
            self.crew.is_within(&later.crew) && !self.is_alone && (has_both_headings || is_under_title);
        let is_vaguer = later.crew.is_empty() && !later.is_alone && later.way.heading.is_some();
        self.could_go_as(later) && (self.crew == later.crew || is_fuller || is_vaguer)
    }

    pub(super) fn absorb(&mut self, later: Self) {
        self.crew.join(&later.crew.beyond(&self.crew));
        self.way = Way {
            heading: self.way.heading.or(later.way.heading),
            to: self.way.to.or(later.way.to),
            raft: self.way.raft.or(later.way.raft),
            is_given: true,
        };
        self.is_alone |= later.is_alone;
        if later.source == Source::English(Certainty::Told) && !self.is_notation() {
            self.source = later.source;
        }
    }
}
