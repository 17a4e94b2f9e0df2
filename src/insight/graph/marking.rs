//! A graph whose states are marked as goals, as on a best plan, or as lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Edge, Extent, Standing, StateGraph};
use crate::game::{Game, Likeness, Position, Step};
use crate::insight::best_plans::BestPlans;
use crate::search::{Budget, Meter, Objective, Space, Stop};
use crate::solver::{CountSpace, Layout};

const MAP: Extent = Extent { states: 3_000, edges: 300_000 };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}

impl Edge {
    fn length(&self, measure: Objective) -> u64 {
        match measure {
            Objective::Steps => 1,
            Objective::Time => self.time,
        }
    }
}

impl StateGraph {
    /// From the start if that gives the whole graph, and else from the end of `lead`.
    pub fn around(game: &Game, lead: &[Step], budget: &Budget) -> Result<Self, Stop> {
        let explore = |lead| {
            let layout = Layout::new(game, &Position::start(game), Likeness::Full);
            Self::explore(game, layout, lead, MAP, &mut Meter::new(&budget.brief()), |_, _, _| Ok(()))
        };
        let mut graph = explore(&[])?;
        if !graph.is_whole() && !lead.is_empty() {
            graph = explore(lead)?;
        }
        graph.mark(game, budget)?;
        Ok(graph)
    }

    /// What a brief search does not settle stays a side branch.
    fn mark(&mut self, game: &Game, budget: &Budget) -> Result<(), Stop> {
        let (start, mut meter) = (Position::start(game), Meter::new(&budget.brief()));
        let search = match start.violation(game) {
            Some(_) => Ok(None),
            None => BestPlans::of(game, &self.layout, &start, &mut meter),
        };
        let has_no_plan = matches!(search, Ok(None));
        let best = match search {
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            search => search.ok().flatten(),
        };
        let score = best.as_ref().and_then(|plans| plans.best.score);
        let space = CountSpace::new(game, &self.layout, &start)
            .aiming_at(score.or(game.goal.score.as_ref().map(|score| score.ceiling)));
        let mut ends = Vec::new();
        for (id, (node, state)) in self.nodes.iter_mut().zip(self.states.iter()).enumerate() {
            node.is_goal = space.is_goal(state);
            // Anything may lie beyond a state that was not expanded.
            ends.extend((space.ending(state).is_some() || !node.is_expanded).then_some(id));
        }
        let limits = game.plan_limits();
        for (measure, limit) in
            [(Objective::Steps, limits.steps.map(u64::from)), (Objective::Time, limits.time)]
        {
            let least = self.least_through(&ends, measure);
            for (node, least) in self.nodes.iter_mut().zip(least) {
                if has_no_plan || least.is_none_or(|least| limit.is_some_and(|limit| least > limit)) {
                    node.standing = Standing::Lost;
                }
            }
        }
        for id in best.iter().flat_map(BestPlans::states).filter_map(|state| self.states.find(state)) {
            self.nodes[id as usize].standing = Standing::Best;
        }
        Ok(())
    }

    /// By node, the least that a way through it to one of the `ends` can take; `None` if there is no such way.
    fn least_through(&self, ends: &[usize], measure: Objective) -> Vec<Option<u64>> {
        let onward = self.distances(ends, Direction::Backward, measure);
        // In a part of the graph, there may be a shorter way to a node than any that it holds.
        if !self.is_whole() {
            return onward;
        }
        let there = self.distances(&[0], Direction::Forward, measure);
        there
            .into_iter()
            .zip(onward)
            .map(|(there, onward)| Some(onward?.saturating_add(there.unwrap_or(0))))
            .collect()
    }

    /// Dijkstra's algorithm.
    fn distances(&self, sources: &[usize], direction: Direction, measure: Objective) -> Vec<Option<u64>> {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            for edge in &node.edges {
                let (near, far) =
                    if direction == Direction::Forward { (from, edge.to) } else { (edge.to, from) };
                neighbours[near].push((far, edge.length(measure)));
            }
        }
        let mut open: BinaryHeap<_> = sources.iter().map(|&source| Reverse((0_u64, source))).collect();
        let mut distances = vec![None; self.nodes.len()];
        while let Some(Reverse((distance, node))) = open.pop() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                for &(far, length) in &neighbours[node] {
                    open.push(Reverse((distance.saturating_add(length), far)));
                }
            }
        }
        distances
    }
}
