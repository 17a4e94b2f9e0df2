//! The cast as figures, each with the facts that the puzzle turns on.

use std::fmt::{Display, Write};
use std::ops::Range;

use crate::base::words::count;
use crate::game::{EntityId, Timing};
use crate::icons;
use crate::scenario::{CounterName, Kind, Scenario};

/// Nobody can read more, and a frame must stay cheap.
const MOST_FIGURES: usize = 400;

/// One entity, or several that are drawn as one with a count. It has a spot of its own in every place.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pub icon: Option<String>,
    pub name: String,
    pub members: Vec<Range<EntityId>>,
    pub facts: Facts,
    pub is_small: bool,
}

impl Figure {
    pub fn count(&self) -> usize {
        self.members.iter().map(Range::len).sum()
    }
}

/// They are padded to the same width on every step, so that the picture stands still.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// `time 5, rows`.
    pub long: String,
    /// `5, rows`.
    pub short: String,
    /// `5`.
    pub numbers: String,
}

impl Facts {
    fn add(&mut self, long: impl Display, short: impl Display) {
        let comma = if self.long.is_empty() { "" } else { ", " };
        _ = write!(self.long, "{comma}{long}");
        _ = write!(self.short, "{comma}{short}");
    }
}

/// How many entities one figure stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Singly,
    /// A family whose members the rules cannot tell apart.
    Alike,
    /// All who share a name but for its number, though they differ.
    Namesakes,
    Everyone,
}

/// One way to draw everyone.
#[derive(Clone, Debug)]
pub struct Cast {
    pub grouping: Grouping,
    pub figures: Vec<Figure>,
}

impl Cast {
    pub fn everyone(count: usize) -> Self {
        let members = std::iter::once(0..count).collect();
        let figure = Figure { icon: Some("👥".into()), name: "All".into(), members, ..Figure::default() };
        Self { grouping: Grouping::Everyone, figures: vec![figure] }
    }
}

/// A name without the number at its end.
fn stem(name: &str) -> &str {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
    if stem.is_empty() { name } else { stem }
}

/// Every way to draw the cast. `counters` are as [`crate::game::Position::counters`] has them, if they are known.
pub fn casts(scenario: &Scenario, counters: Option<&[u32]>) -> Vec<Cast> {
    let game = &scenario.game;
    let marks_rowers = game.rafts.iter().any(|raft| raft.needs_rower)
        && game.cast.profiles.iter().any(|profile| profile.rowing.is_none());
    let maker = FigureMaker { scenario, counters, marks_rowers };
    [maker.singly(), maker.by_name(), Some(Cast::everyone(scenario.entity_count()))]
        .into_iter()
        .flatten()
        .collect()
}

struct FigureMaker<'a> {
    scenario: &'a Scenario,
    counters: Option<&'a [u32]>,
    /// Where everyone rows, saying so of each is only clutter.
    marks_rowers: bool,
}

impl FigureMaker<'_> {
    fn figure(&self, kind: &Kind, name: String, members: Range<EntityId>) -> Figure {
        Figure {
            icon: icons::of_kind(kind).map(String::from),
            name,
            facts: self.facts(kind, members.start),
            members: vec![members],
            is_small: kind.look.size < 0,
        }
    }

    fn singly(&self) -> Option<Cast> {
        let figure = |entity| {
            let kind = self.scenario.kind(entity);
            self.figure(kind, kind.member_name(entity), entity..entity + 1)
        };
        let count = self.scenario.entity_count();
        (count <= MOST_FIGURES)
            .then(|| Cast { grouping: Grouping::Singly, figures: (0..count).map(figure).collect() })
    }

    fn by_name(&self) -> Option<Cast> {
        let cast = &self.scenario.game.cast;
        let (mut figures, mut grouping) = (Vec::<Figure>::new(), Grouping::Alike);
        let mut spots = hashbrown::HashMap::new();
        for kind in self.scenario.kinds.iter().filter(|kind| !kind.members.is_empty()) {
            let spot = *spots.entry(stem(&kind.name)).or_insert(figures.len());
            let differs = match figures.get_mut(spot) {
                Some(figure) => {
                    figure.members.push(kind.members.clone());
                    figure.name.truncate(stem(&kind.name).len());
                    true
                }
                None if spot == MOST_FIGURES => return None,
                None => {
                    figures.push(self.figure(kind, kind.name.clone(), kind.members.clone()));
                    let has_counters = !cast.profile(kind.members.start).counters.is_empty();
                    kind.members.len() > 1
                        && (kind.differs() || has_counters || cast.party(kind.members.start).is_some())
                }
            };
            if differs {
                (figures[spot].facts, grouping) = (Facts::default(), Grouping::Namesakes);
            }
        }
        (figures.len() < self.scenario.entity_count()).then_some(Cast { grouping, figures })
    }

    fn facts(&self, kind: &Kind, entity: EntityId) -> Facts {
        let game = &self.scenario.game;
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
        let counters = self.counters.map(|all| &all[game.counters.len()..][game.cast.counters_of(entity)]);
        for (own, &value) in game.cast.profile(entity).counters.iter().zip(counters.unwrap_or_default()) {
            let max = own.bounds.max;
            let (left, digits) = (max - value, max.to_string().len());
            match &self.scenario.counters[own.counter] {
                CounterName::Trips => facts.add(
                    format_args!("{:1$}", count(left, "trip") + " left", digits + " trips left".len()),
                    format_args!("{left:digits$} left"),
                ),
                CounterName::Named(name) => {
                    facts.add(
                        format_args!("{name} {value:digits$}/{max}"),
                        format_args!("{value:digits$}/{max}"),
                    );
                }
            }
        }
        facts.numbers = facts.short.clone();
        if self.marks_rowers && game.cast.profile(entity).rowing.is_some() {
            facts.add("rows", "rows");
        }
        facts
    }
}
