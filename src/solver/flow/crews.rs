//! The crews that are the columns of the LPs. Like entities are not told apart, so a thousand missionaries and cannibals
//! have five crews of up to two.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashSet;

use crate::game::crews::{self, CrewFilter};
use crate::game::{EntityId, Game, Leg, Profile};
use crate::search::{Cost, Meter, Stop};
use crate::solver::layout::{Layout, SortId};

/// The most legs times crews.
const MOST_COLUMNS: usize = 1_500_000;

/// The sort of one member of a crew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Member(u16);

impl Member {
    #[inline]
    pub fn sort(self) -> SortId {
        self.0.into()
    }
}

/// A crew on a leg.
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a> {
    pub leg: Leg,
    /// Ascending.
    pub crew: &'a [Member],
    /// The least that it takes, with the route's own time.
    pub time: u64,
}

impl Trip<'_> {
    pub fn cost(&self) -> Cost {
        Cost { steps: 1, time: self.time }
    }

    pub fn sorts(&self) -> impl Iterator<Item = SortId> + Clone {
        self.crew.iter().map(|member| member.sort())
    }

    pub fn profiles<'g>(&self, game: &'g Game, layout: &Layout) -> impl Iterator<Item = &'g Profile> + Clone {
        self.sorts().map(move |sort| game.cast.profile(layout.sorts[sort].entity))
    }
}

#[derive(Debug)]
struct Crew {
    members: Range<u32>,
    time: u64,
}

/// It holds the crew of every legal crossing, since it lacks only those that [`CrewFilter`] refuses.
#[derive(Debug, Default)]
pub struct CrewTable {
    members: Vec<Member>,
    /// The smallest crews first.
    by_raft: Vec<Vec<Crew>>,
}

impl CrewTable {
    /// [`Stop::Effort`] if there are too many.
    pub fn new(game: &Game, layout: &Layout, meter: &mut Meter) -> Result<Rc<Self>, Stop> {
        let (mut table, mut filter) = (Self::default(), CrewFilter::new(game));
        let (sorts, mut sorted, mut known) = (layout.sorts_of_entities(game), Vec::new(), HashSet::new());
        let most = MOST_COLUMNS / (game.rafts.len() * game.routes.iter().flatten().count()).max(2);
        for raft in 0..game.rafts.len() {
            let (mut listed, mut tried) = (Vec::new(), 0);
            let mut list = |crew: &[EntityId], meter: &mut Meter| {
                tried += 1;
                if listed.len() > most || tried > 4 * most {
                    return Err(Stop::Effort);
                }
                let Ok(time) = filter.check(raft, crew, None) else { return Ok(()) };
                sorted.clear();
                sorted.extend(crew.iter().map(|&entity| Member(sorts[entity] as u16)));
                sorted.sort_unstable();
                // Only the members of parties make the same sorts in several ways.
                if game.cast.parties.is_empty() || known.insert((raft, sorted.clone())) {
                    let first = table.members.len() as u32;
                    meter.reserve(&mut table.members, crew.len())?;
                    table.members.extend(&sorted);
                    meter.push(&mut listed, Crew { members: first..table.members.len() as u32, time })?;
                }
                Ok(())
            };
            list(&[], meter)?;
            crews::each_from_pools(
                game,
                raft,
                crews::sample_pools(game, raft, layout.classes()),
                meter,
                list,
            )?;
            table.by_raft.push(listed);
        }
        Ok(Rc::new(table))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.members[..])
            + self.by_raft.iter().map(|crews| size_of_val(&crews[..])).sum::<usize>()
    }
}

/// Each of some legs with each crew of its raft, numbered in that order.
#[derive(Clone, Debug)]
pub struct Trips {
    table: Rc<CrewTable>,
    pub legs: Vec<LegColumns>,
}

#[derive(Clone, Debug)]
pub struct LegColumns {
    pub leg: Leg,
    pub columns: Range<usize>,
    route_time: u64,
}

impl Trips {
    pub fn new(game: &Game, table: &Rc<CrewTable>, legs: &[Leg]) -> Self {
        let mut end = 0;
        let numbered = |&leg: &Leg| {
            let start = end;
            end += table.by_raft[leg.raft].len();
            LegColumns { leg, columns: start..end, route_time: game.route_time(leg) }
        };
        Self { table: table.clone(), legs: legs.iter().map(numbered).collect() }
    }

    pub fn count(&self) -> usize {
        self.legs.last().map_or(0, |last| last.columns.end)
    }

    #[inline]
    pub fn on(&self, &LegColumns { leg, ref columns, route_time }: &LegColumns, column: usize) -> Trip<'_> {
        let Crew { members, time } = &self.table.by_raft[leg.raft][column - columns.start];
        let crew = &self.table.members[members.start as usize..members.end as usize];
        Trip { leg, crew, time: time.saturating_add(route_time) }
    }

    /// `None` for a slack column, as those come after all trips.
    #[inline]
    pub fn get(&self, column: usize) -> Option<Trip<'_>> {
        Some(self.on(self.legs.get(self.legs.partition_point(|leg| leg.columns.end <= column))?, column))
    }

    pub fn iter(&self) -> impl Iterator<Item = Trip<'_>> {
        self.legs.iter().flat_map(move |leg| leg.columns.clone().map(move |column| self.on(leg, column)))
    }
}
