//! What is asked for, and what plainly cannot be had.

use std::collections::VecDeque;
use std::str::FromStr;

use clap::ValueEnum;
use serde::Serialize;

use super::dice::Dice;
use super::twins::LEAST_DEPTH;
use crate::scenario::Format;

pub const MOST_ENTITIES: usize = 12;
const FEWEST_ENTITIES: usize = 3;

/// A number, or `FIRST..LAST` with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberRange {
    pub least: usize,
    pub most: usize,
}

impl FromStr for NumberRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let whole = |text: &str| {
            text.trim()
                .parse::<u32>()
                .map(|number| number as usize)
                .map_err(|_| "write a whole number, or FIRST..LAST")
        };
        let (least, most) = (whole(least)?, whole(most)?);
        if least > most { Err("the range runs backwards".into()) } else { Ok(Self { least, most }) }
    }
}

impl NumberRange {
    /// How far a number lies outside.
    pub fn gap(self, number: usize) -> usize {
        self.least.saturating_sub(number) + number.saturating_sub(self.most)
    }

    /// The `index`-th of `count` numbers spread evenly from one end to the other.
    fn spread(self, index: usize, count: usize) -> usize {
        self.least + ((self.most - self.least) * index).checked_div(count - 1).unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Who eats whom, unless the keeper is there
    Eats,
    /// A and B, never without C
    Guard,
    /// One side may not be outnumbered
    Majority,
    /// Nobody is with another's partner without their own
    Couples,
    /// A limit on the load
    Weights,
    /// Everyone has a time, and the total is minimised; with unsolvable puzzles it is limited instead
    Times,
    /// A third place
    Island,
    /// Some may make only so many trips
    Trips,
}

impl Kind {
    /// Whether it needs more of a search than who is on which bank, and how many crossings away.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Times | Self::Island | Self::Trips)
    }

    /// Whether it can be why there is no plan. A rower can take a legal crew over one at a time, so under a load limit
    /// more seats never make a plan where there was none.
    fn can_block(self) -> bool {
        !matches!(self, Self::Weights | Self::Island)
    }

    /// Whether it keeps some apart, which is what an island can help with.
    pub fn keeps_apart(self) -> bool {
        matches!(self, Self::Eats | Self::Guard | Self::Majority | Self::Couples)
    }
}

#[derive(Clone, Debug, clap::Args)]
pub struct Order {
    /// How many must cross, from 3 to 12
    #[arg(long, value_name = "N", default_value = "5..7")]
    pub entities: NumberRange,
    /// How many the raft holds
    #[arg(long, value_name = "K", default_value = "2")]
    pub seats: NumberRange,
    /// The length of a best plan [default: up to 6 more than the seats demand]; for a class, one number gives even work
    #[arg(long, value_name = "N")]
    pub crossings: Option<NumberRange>,
    /// What a puzzle may use
    #[arg(long, value_enum, value_delimiter = ',', default_value = "eats,guard")]
    pub kinds: Vec<Kind>,
    /// Only one distinct best plan
    #[arg(long)]
    pub unique: bool,
    /// No plan, though dropping any one rule gives one
    #[arg(long, conflicts_with_all = ["unique", "crossings"])]
    pub unsolvable: bool,
    /// Mixes in this share of unsolvable puzzles, from 0 to 1, which look just like the others
    #[arg(long, value_name = "F", default_value_t = 0.0, conflicts_with = "unsolvable")]
    pub unsolvable_share: f64,
    /// How many puzzles, no two with the same state graph
    #[arg(long, value_name = "C", default_value_t = 1)]
    pub count: usize,
    /// Spreads them over the ranges, from short to long; some share a length if --crossings has too few
    #[arg(long)]
    pub levels: bool,
    /// The same options and seed give the same puzzles
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// How the puzzles are written
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

/// Each round trip gains all the seats but the rower's.
pub fn fewest_crossings(entities: usize, seats: usize) -> usize {
    2 * (entities - 1).div_ceil(seats - 1) - 1
}

/// The first odd number from this one on. Between two banks, every plan has an odd length.
fn odd_from(number: usize) -> usize {
    number | 1
}

impl Order {
    pub fn allows(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether each puzzle is one of a pair of [twins](super::twins).
    pub fn is_mixed(&self) -> bool {
        self.unsolvable_share > 0.0
    }

    /// The kinds that the puzzles of a mixed set must have in turn. A draft with times nearly always has a twin, and one
    /// with trips seldom, so a few kinds would otherwise crowd out the rest. Turns are slow, and two other kinds need none.
    pub(super) fn rota(&self) -> VecDeque<Kind> {
        let takes_turns = self.is_mixed() && (self.kinds.len() > 2 || self.allows(Kind::Times));
        self.kinds.iter().copied().filter(|kind| takes_turns && kind.can_block()).collect()
    }

    /// For each puzzle of a mixed set, whether it is to be the twin with no plan.
    pub(super) fn unsolvable_ones(&self) -> Vec<bool> {
        let how_many = (self.unsolvable_share * self.count as f64).round() as usize;
        let mut ones: Vec<bool> = (0..self.count).map(|index| index < how_many).collect();
        Dice::new(self.seed, u64::MAX).shuffle(&mut ones);
        ones
    }

    /// Whether a puzzle may have an island only if its best plans need one. With no kind that keeps some apart,
    /// none would, and a puzzle with no plan has none to need it.
    pub fn island_must_help(&self) -> bool {
        !self.unsolvable && !self.is_mixed() && self.kinds.iter().any(|kind| kind.keeps_apart())
    }

    /// Whether a puzzle that keeps nobody apart may give its island a use by having some start on it. The other kinds
    /// that keep some apart give enough puzzles with a better use, but `eats` alone does not.
    pub fn allows_castaways(&self) -> bool {
        !self.unsolvable
            && !self.is_mixed()
            && !self.kinds.iter().any(|&kind| kind.keeps_apart() && kind != Kind::Eats)
    }

    /// The ordered lengths, less those at the ends that no puzzle can have.
    fn lengths(&self) -> Option<NumberRange> {
        let NumberRange { least, most } = self.crossings?;
        let seats = self.seats.most.min(self.entities.least - 1).max(2);
        let fewest = if self.seats.most >= self.entities.least {
            3
        } else {
            fewest_crossings(self.entities.least, seats)
        };
        let least = least.max(fewest);
        Some(if self.allows(Kind::Island) {
            NumberRange { least, most }
        } else {
            NumberRange { least: odd_from(least), most: odd_from(most.saturating_sub(1)) }
        })
    }

    pub fn check(&self) -> Result<(), String> {
        let Self { entities, seats, .. } = *self;
        if entities.least < FEWEST_ENTITIES || entities.most > MOST_ENTITIES {
            return Err(format!("a puzzle is invented with {FEWEST_ENTITIES} to {MOST_ENTITIES} entities"));
        }
        if seats.least < 2 {
            return Err("a raft needs 2 seats or more, since somebody must row it back".into());
        }
        if seats.least >= entities.most {
            return Err("with as many seats as entities, everyone crosses at once".into());
        }
        if !(1..=1_000_000).contains(&self.count) {
            return Err("the count must be from 1 to 1,000,000".into());
        }
        if !(0.0..=1.0).contains(&self.unsolvable_share) {
            return Err("the share of unsolvable puzzles must be from 0 to 1".into());
        }
        if self.is_mixed() && self.crossings.is_some_and(|lengths| lengths.most <= LEAST_DEPTH) {
            return Err(format!("a mixed set needs plans of over {LEAST_DEPTH} crossings"));
        }
        if self.kinds.is_empty()
            || (self.kinds.iter().all(|&kind| kind == Kind::Couples) && entities.most < 4)
        {
            return Err("no puzzle of this size has those kinds of rule".into());
        }
        if (self.unsolvable || self.is_mixed()) && !self.kinds.iter().any(|kind| kind.can_block()) {
            return Err(
                "with only weights or an island, the seats are never why there is no plan; add another kind"
                    .into(),
            );
        }
        let Some((asked, lengths)) = self.crossings.zip(self.lengths()) else { return Ok(()) };
        let has_more_states = [Kind::Island, Kind::Trips].into_iter().any(|kind| self.allows(kind));
        if asked.least == asked.most && asked.least.is_multiple_of(2) && !self.allows(Kind::Island) {
            Err("between two banks, a plan has an odd number of crossings".into())
        } else if lengths.least > lengths.most {
            Err(format!("with these entities and seats, a plan has at least {} crossings", lengths.least))
        } else if !has_more_states && asked.least >= 2 << entities.most {
            Err(format!(
                "{} entities have too few positions for a best plan of {} crossings",
                entities.most, asked.least
            ))
        } else {
            Ok(())
        }
    }

    /// The order for one of its levels, counted from 0. The levels' lengths do not overlap: three levels of
    /// 7..15 crossings get 7..10, 11..14 and 15.
    pub fn level(&self, index: usize) -> Self {
        let natural = |entities: usize| fewest_crossings(entities, self.seats.least);
        let usual =
            NumberRange { least: natural(self.entities.least), most: natural(self.entities.most) + 4 };
        let all = self.lengths().unwrap_or(usual);
        // A range may be open at the top, as in 9..99, and its upper part out of reach.
        let reach = NumberRange { most: all.most.min(all.least.max(3 * natural(self.entities.most))), ..all };
        let start = |index: usize| {
            let length = reach.spread(index, self.count);
            if self.allows(Kind::Island) { length } else { odd_from(length) }
        };
        let most = if index + 1 < self.count {
            start(index + 1).saturating_sub(1).max(start(index))
        } else {
            all.most
        };
        // The cast grows too, but never so far that the seats alone would demand a longer plan.
        let fits =
            |&entities: &usize| self.unsolvable || fewest_crossings(entities, self.seats.most.max(2)) <= most;
        let least = (self.entities.least..=self.entities.spread(index, self.count))
            .rfind(fits)
            .unwrap_or(self.entities.least);
        let entities = NumberRange {
            least,
            most: if self.unsolvable { least.max(self.seats.least + 1) } else { self.entities.most },
        };
        Self {
            entities,
            crossings: (!self.unsolvable).then_some(NumberRange { least: start(index), most }),
            ..self.clone()
        }
    }
}
