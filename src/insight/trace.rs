//! A search as the engine ran it, one expansion at a time.

use super::options;
use crate::game::{Crossing, Game, Likeness, Plan, Position, Refusal, Whereabouts};
use crate::search::{Budget, Meter, NodeId, Recorder, Recording, Stop, WhenFull};
use crate::solver::{self, Algorithm, CountSpace, Layout, Solution};

pub const MOST_EXPANSIONS: usize = 10_000;
const MOST_RECORDED_BYTES: usize = 192 << 20;

#[derive(Debug)]
pub struct Trace {
    pub algorithm: Algorithm,
    pub solution: Solution,
    pub recording: Recording,
    layout: Layout,
}

/// What came of one crossing in an expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    New(NodeId),
    Seen,
    /// The expansion ended before it came to this one.
    Untried,
    Illegal(Refusal),
}

/// One expansion with its crossings named.
#[derive(Debug)]
pub struct Branching {
    /// The way from the start.
    pub path: Plan,
    pub position: Position,
    pub branches: Vec<(Crossing, Fate)>,
    pub has_more: bool,
}

/// The bitset method expands whole layers at once and has no order to show, so `auto` is traced as A*.
pub fn trace(game: &Game, algorithm: Algorithm, most: usize, when_full: WhenFull, budget: &Budget) -> Trace {
    let algorithm = if algorithm == Algorithm::Auto { Algorithm::Astar } else { algorithm };
    // The recording and the search share the limit on memory.
    let recorded = MOST_RECORDED_BYTES.min(budget.table_memory() / 2);
    let searching = Budget { memory: budget.memory - recorded, ..budget.clone() };
    let mut recorder = Recorder::new(most, recorded, when_full);
    let solution = solver::solve_watched(game, algorithm, &searching, &mut recorder);
    let layout = Layout::new(game, &Position::start(game), Likeness::Full);
    Trace { algorithm, solution, recording: recorder.recording, layout }
}

impl Trace {
    pub fn whereabouts(&self, game: &Game, node: NodeId) -> Whereabouts {
        self.layout.decode(game, &self.recording.visits[node as usize].state)
    }

    /// Lists `most` crossings at most. The engine never sees an illegal one, so those are found by the judge.
    pub fn branching(
        &self,
        game: &Game,
        index: usize,
        most: usize,
        budget: &Budget,
    ) -> Result<Branching, Stop> {
        let (Recording { visits, expansions, .. }, mut meter) = (&self.recording, Meter::new(budget));
        let (expansion, start) = (&expansions[index], Position::start(game));
        let mut line: Vec<_> = std::iter::successors(Some(&visits[expansion.node as usize]), |visit| {
            Some(&visits[visit.parent? as usize])
        })
        .collect();
        line.reverse();
        let stops = line.iter().map(|visit| (&*visit.state, visit.cost.time));
        let path = CountSpace::new(game, &self.layout, &start).path(stops, &mut meter)?;
        let position = Position::after(game, &path.steps);
        let mut crossings = options::candidates(game, &position, most + 1, &mut meter)?;
        let has_more = crossings.len() > most;
        crossings.truncate(most);
        let mut unclaimed = expansion.new.clone();
        let mut fate = |crossing: &Crossing| {
            let mut after = position.clone();
            if let Err(refusal) = after.cross(game, crossing.clone()) {
                return Fate::Illegal(refusal);
            }
            let state = self.layout.encode(game, &after);
            let is_it = |node: &NodeId| {
                *visits[*node as usize].state == *state && visits[*node as usize].cost == after.cost
            };
            match unclaimed.iter().position(is_it) {
                Some(at) => Fate::New(unclaimed.remove(at)),
                None if expansion.seen.iter().any(|seen| **seen == *state) => Fate::Seen,
                None => Fate::Untried,
            }
        };
        let mut branches = Vec::new();
        for crossing in crossings {
            // Each is tried on a copy of the position.
            meter.tick(game.cast.entities.len() as u64)?;
            let fate = fate(&crossing);
            branches.push((crossing, fate));
        }
        Ok(Branching { path, position, branches, has_more })
    }
}
