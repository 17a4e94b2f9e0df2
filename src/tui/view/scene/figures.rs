//! Entities as figures, each with the facts that the puzzle turns on.

use std::fmt::{Display, Write};

use unicode_width::UnicodeWidthStr;

use crate::base::words::{count, grouped};
use crate::game::{EntityId, Timing};
use crate::icons;
use crate::scenario::{CounterName, Number, Scenario};

/// More of one family than this are drawn as one figure with a count.
const CROWD: usize = 8;
/// Nobody can read more, and a frame must stay cheap.
const MOST_FIGURES: usize = 400;
/// More figures than this are counted by kind even where their icons would fit.
pub const MOST_SINGLY: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    pub icon: Option<String>,
    pub name: String,
    /// The name without its number, which like figures share.
    pub stem: String,
    pub count: usize,
    pub facts: Facts,
    pub is_small: bool,
    pub is_rowing: bool,
    /// Whom a click picks.
    pub entity: Option<EntityId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    /// `time 5, rows`.
    pub long: String,
    /// `5, rows`.
    pub short: String,
}

/// The columns that the longest figure takes without its icon, wherever it is now.
#[derive(Clone, Copy, Debug, Default)]
pub struct Widths {
    pub name: usize,
    /// With its count too.
    pub with_facts: usize,
}

impl Facts {
    fn add(&mut self, long: impl Display, short: impl Display) {
        let comma = if self.long.is_empty() { "" } else { ", " };
        // Room for most, so that a crowd's facts do not grow piece by piece.
        self.long.reserve(24);
        _ = write!(self.long, "{comma}{long}");
        _ = write!(self.short, "{comma}{short}");
    }
}

/// A name without the number at its end.
pub fn stem(name: &str) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    if stem.is_empty() { name.into() } else { stem.into() }
}

pub struct FigureMaker<'a> {
    scenario: &'a Scenario,
    /// As [`crate::game::Position::counters`] has them.
    counters: Option<&'a [u32]>,
    /// Where everyone rows, saying so of each is only clutter.
    marks_rowers: bool,
}

impl<'a> FigureMaker<'a> {
    pub fn new(scenario: &'a Scenario, counters: Option<&'a [u32]>) -> Self {
        let game = &scenario.game;
        let marks_rowers = game.rafts.iter().any(|raft| raft.needs_rower)
            && game.cast.profiles.iter().any(|profile| profile.rowing.is_none());
        Self { scenario, counters, marks_rowers }
    }

    fn own_counters(&self, entity: EntityId) -> &[u32] {
        let game = &self.scenario.game;
        self.counters.map_or(&[], |counters| &counters[game.counters.len()..][game.cast.counters_of(entity)])
    }

    fn facts(&self, entity: EntityId) -> Facts {
        let game = &self.scenario.game;
        let kind = self.scenario.kind(entity);
        let mut facts = Facts::default();
        let time = kind.time.of(kind, entity).filter(|_| !matches!(game.timing, Timing::Untimed));
        let values = kind.values.iter().take(2).map(|(name, value)| (name.as_str(), *value.of(kind, entity)));
        for (name, amount) in
            [("time", time), ("weight", *kind.weight.of(kind, entity))].into_iter().chain(values)
        {
            if let Some(amount) = amount {
                facts.add(format_args!("{name} {amount}"), amount);
            }
        }
        for (own, &value) in game.cast.profile(entity).counters.iter().zip(self.own_counters(entity)) {
            let max = own.bounds.max;
            let left = own.bounds.max - value;
            match &self.scenario.counters[own.counter] {
                CounterName::Trips => facts.add(count(left, "trip") + " left", format_args!("{left} left")),
                CounterName::Named(name) => {
                    facts.add(format_args!("{name} {value}/{max}"), format_args!("{value}/{max}"));
                }
            }
        }
        if self.marks_rowers && game.cast.profile(entity).rowing.is_some() {
            facts.add("rows", "rows");
        }
        facts
    }

    /// The figures of a sorted group.
    pub fn of(&self, group: &[EntityId], rower: Option<EntityId>) -> Vec<Figure> {
        let scenario = self.scenario;
        let mut figures = Vec::new();
        let mut drawn = 0;
        // Past this many different facts none are drawn, so the rest need not be written.
        let mut different = hashbrown::HashSet::new();
        let mut figure = |members: &[EntityId]| {
            let kind = scenario.kind(members[0]);
            let is_wanted = different.len() <= MOST_SINGLY;
            let facts = if is_wanted { self.facts(members[0]) } else { Facts::default() };
            different.extend(is_wanted.then(|| facts.long.clone()));
            Figure {
                icon: icons::of_kind(kind).map(String::from),
                name: kind.member_name(members[0]),
                stem: stem(&kind.name),
                count: members.len(),
                facts,
                is_small: kind.look.size < 0,
                is_rowing: rower.is_some_and(|rower| members.contains(&rower)),
                entity: Some(members[0]),
            }
        };
        let looks = |entity: EntityId| {
            let differs =
                scenario.kind(entity).differs().then_some(scenario.game.cast.entities[entity].profile);
            (scenario.kind_id(entity), differs, self.own_counters(entity))
        };
        for alike in group.chunk_by(|&one, &other| looks(one) == looks(other)) {
            if figures.len() >= MOST_FIGURES {
                figures.push(Figure {
                    name: "others".into(),
                    stem: "others".into(),
                    count: group.len() - drawn,
                    ..Figure::default()
                });
                break;
            }
            figures.extend(alike.chunks(if alike.len() > CROWD { alike.len() } else { 1 }).map(&mut figure));
            drawn += alike.len();
        }
        figures
    }

    pub fn widths(&self) -> Widths {
        let mut widths = Widths::default();
        for kind in self.scenario.kinds.iter().take(2 * CROWD) {
            let (digit, count) = match (kind.number, kind.members.len()) {
                (Number::Single, _) => (0, 0),
                (Number::Family, ..=CROWD) => (1, 0),
                (Number::Family, count) => (0, grouped(count).len() + 2),
            };
            let name = kind.name.width() + digit;
            let facts = kind
                .members
                .clone()
                .take(CROWD)
                .map(|entity| self.facts(entity).long.width())
                .max()
                .unwrap_or(0);
            let bracketed = if facts > 0 { facts + 3 } else { 0 };
            widths.name = widths.name.max(name);
            widths.with_facts = widths.with_facts.max(name + count + bracketed);
        }
        widths
    }
}
