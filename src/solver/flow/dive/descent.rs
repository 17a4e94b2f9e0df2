//! The search of one dive: best first among the positions near the deepest one.
//!
//! It must look back, because the LPs know nothing of order. They are content if the two slowest walkers
//! cross first, and the estimate rises only one crossing later, when there is nobody quick to bring the torch back.
//! The start then has a lower estimate than that position, so its next crew is tried.

use std::cmp::Reverse;
use std::ops::Range;

use hashbrown::HashMap;

use super::Aim;
use super::candidates::{self, Candidate, MOST_CANDIDATES, Preferences};
use super::lps::{Estimate, Lps};
use crate::game::Plan;
use crate::search::{Cost, Flow, Meter, Space, Stop};
use crate::solver::flow::census::Census;
use crate::solver::flow::crews::Trip;
use crate::solver::space::{CountSpace, Move};

/// For how many legal crossings from a position the LPs are solved.
const MOST_CHILDREN: usize = 6;
/// With fewer crossings than this to go, the LPs are not narrowed again.
const FEW_CROSSINGS: u32 = 6;

/// A position that was reached.
struct Node<'a> {
    state: Vec<u64>,
    /// Since the start of the dive.
    spent: Cost,
    /// The node before it, and the way from there.
    came_by: Option<(usize, Trip<'a>)>,
}

/// A node from which there is still something to try.
struct Open<'a> {
    node: usize,
    /// Its total rises as crossings are tried, so that it is about the untried ones.
    estimate: Estimate,
    /// The best last; `None` until they are listed.
    untried: Option<Vec<Candidate<'a>>>,
    children: usize,
}

pub struct Descent<'a, 'g> {
    space: &'a CountSpace<'g>,
    aim: Aim,
    lps: Lps<'a>,
    preferences: &'a mut Preferences,
    nodes: Vec<Node<'a>>,
    /// By depth.
    open: Vec<Vec<Open<'a>>>,
    /// The least objective at which each state was reached.
    seen: HashMap<Vec<u64>, u64>,
}

impl<'a, 'g> Descent<'a, 'g> {
    pub fn new(space: &'a CountSpace<'g>, aim: Aim, lps: Lps<'a>, preferences: &'a mut Preferences) -> Self {
        let (nodes, open, seen) = Default::default();
        Self { space, aim, lps, preferences, nodes, open, seen }
    }

    /// `bound` is that of the start.
    pub fn run(mut self, bound: Cost, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let (flow, layout) = (self.lps.flow, self.space.layout);
        let root = Node { state: self.space.start(), spent: Cost::default(), came_by: None };
        let root = self.estimate(root, vec![0.0; flow.parts.len()], 0..flow.parts.len(), meter)?;
        self.open = vec![root.into_iter().collect(), Vec::new()];
        // The deepest position that was gone on from, since the last dead end.
        let (mut front, mut narrow_at) = (0_usize, bound.steps - bound.steps / 8);
        while (self.nodes.len() as u64) < self.aim.most_solves(bound) {
            let depths = front.saturating_sub(self.aim.look_back())..front + 2;
            let Some((depth, mut open)) = self.take_best(depths) else {
                let Some(earlier) = front.checked_sub(1) else { break };
                front = earlier;
                continue;
            };
            let node = &self.nodes[open.node];
            if self.space.is_goal(&node.state) {
                return self.plan_to(open.node, meter).map(Some);
            }
            let census = self.census(node);
            if let Some(left) =
                flow.at(&census).filter(|left| left.steps <= narrow_at && narrow_at >= FEW_CROSSINGS)
            {
                narrow_at = left.steps - left.steps / 4;
                self.lps.narrow(&census, meter)?;
            }
            front = front.max(depth);
            self.open.resize_with(self.open.len().max(front + 2), Vec::new);
            meter.stats.depth = meter.stats.depth.max(front as u64 + 1);
            let child = self.next_child(&mut open, &census, meter)?;
            self.open[depth + 1].extend(child);
            if let Some(next) = open.untried.as_ref().and_then(|untried| untried.last())
                && open.children < MOST_CHILDREN
            {
                open.estimate.total = open.estimate.total.max(next.estimate);
                self.open[depth].push(open);
            }
        }
        if let Some(nearest) = self.nodes.iter().min_by_key(|node| layout.away(&node.state)) {
            self.preferences.note_stranded(layout, &nearest.state);
        }
        Ok(None)
    }

    fn census(&self, node: &Node) -> Census {
        let flow = self.lps.flow;
        Census::of(flow.game, flow.layout, &node.state, flow.start.spent.plus(node.spent))
    }

    fn plan_to(&self, last: usize, meter: &mut Meter) -> Result<Plan, Stop> {
        let path = std::iter::successors(Some(&self.nodes[last]), |node| Some(&self.nodes[node.came_by?.0]));
        let mut moves: Vec<Move> = path
            .map(|node| Move {
                state: &node.state,
                arrival: node.spent.time,
                trip: node.came_by.map(|(_, trip)| trip),
            })
            .collect();
        moves.reverse();
        Ok(self.space.replay(moves, meter)?.finish())
    }

    /// The position with the least estimate and then the greatest depth, with that depth.
    fn take_best(&mut self, depths: Range<usize>) -> Option<(usize, Open<'a>)> {
        let at_depth = |depth: usize| {
            (0..)
                .zip(&self.open[depth])
                .map(move |(index, open)| (open.estimate.total, Reverse(depth), index))
        };
        let (_, Reverse(depth), index) = depths.flat_map(at_depth).min()?;
        Some((depth, self.open[depth].remove(index)))
    }

    /// `None` if no plan that is wanted passes through the node. Only the `changed` parts are solved again.
    fn estimate(
        &mut self,
        node: Node<'a>,
        mut left: Vec<f64>,
        changed: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Open<'a>>, Stop> {
        let (flow, census, is_goal) = (self.lps.flow, self.census(&node), self.space.is_goal(&node.state));
        let bound = if is_goal { Some(Cost::default()) } else { flow.at(&census) };
        let mut total = flow.objective.of(node.spent);
        if !bound.is_some_and(|left| flow.game.plan_limits().admit(census.spent.plus(left)))
            || self.seen.get(&node.state).is_some_and(|&before| before <= total)
        {
            return Ok(None);
        }
        meter.claim(2 * size_of_val(&node.state[..]) + 300 + MOST_CANDIDATES * size_of::<Candidate>())?;
        meter.tick(300 + 20 * flow.layout.sorts.len() as u64)?;
        self.seen.insert(node.state.clone(), total);
        self.nodes.push(node);
        // The unchanged parts come first, so that a solve can stop as soon as it is too dear beside them.
        let parts = (0..left.len()).filter(|part| !changed.contains(part)).chain(changed.clone());
        for part in parts.filter(|_| !is_goal) {
            if changed.contains(&part) {
                let most = self.aim.most as f64 - total as f64;
                let Some(cost) = self.lps.solve(part, &census, most, meter)? else { return Ok(None) };
                left[part] = cost;
            }
            total = total.saturating_add(self.lps.rounded(part, &census, left[part]));
        }
        let open = Open {
            node: self.nodes.len() - 1,
            estimate: Estimate { left, total },
            untried: None,
            children: 0,
        };
        Ok((total <= self.aim.most).then_some(open))
    }

    /// Makes the next legal crossing from a position; `None` if there is none, or it leads nowhere.
    fn next_child(
        &mut self,
        open: &mut Open<'a>,
        census: &Census,
        meter: &mut Meter,
    ) -> Result<Option<Open<'a>>, Stop> {
        let untried = match &mut open.untried {
            Some(untried) => untried,
            None => {
                meter.stats.expanded += 1;
                let Self { aim, lps, preferences, .. } = self;
                open.untried.insert(candidates::list(census, &open.estimate, *aim, lps, preferences, meter)?)
            }
        };
        while let Some(mut candidate @ Candidate { trip, part, tried, .. }) = untried.pop() {
            let (Node { state, spent, .. }, mut found) = (&self.nodes[open.node], Vec::new());
            // One more is looked for, to see whether the crew is worth coming back to.
            self.space.each_move(state, Some(trip), meter, &mut |_, successor| {
                found.push((successor.state.to_vec(), successor.time));
                Ok(if found.len() > tried + 1 { Flow::Enough } else { Flow::More })
            })?;
            if found.len() > tried + 1 {
                candidate.tried += 1;
                untried.push(candidate);
            }
            let Some((state, time)) = found.into_iter().nth(tried) else { continue };
            meter.stats.generated += 1;
            let (known, came_by) = (self.nodes.len(), Some((open.node, trip)));
            let node = Node { state, spent: spent.after_step(time)?, came_by };
            let child = self.estimate(node, open.estimate.left.clone(), part..part + 1, meter)?;
            open.children += self.nodes.len() - known;
            return Ok(child);
        }
        Ok(None)
    }
}
