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
use crate::game::{Crossing, Game, Plan, Position, Step};
use crate::search::{Cost, Meter, Stop};
use crate::solver::flow::bound::FlowBound;
use crate::solver::group::{self, Placement};
use crate::solver::layout::Layout;

/// For how many legal crossings from a position the LPs are solved.
const MOST_CHILDREN: usize = 6;
/// With fewer than this away from their goal, the LPs are not narrowed again.
const FEW_AWAY: u32 = 6;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub game: &'a Game,
    pub flow: &'a FlowBound,
    pub layout: &'a Layout,
    pub start: &'a Position,
}

/// A position from which there is still something to try.
struct Open {
    position: Position,
    /// The last of the crossings that led here.
    link: Option<usize>,
    /// Its total rises as crossings are tried, so that it is about the untried ones.
    estimate: Estimate,
    /// The best last; `None` until they are listed.
    untried: Option<Vec<Candidate>>,
    children: usize,
}

struct Link {
    step: Step,
    before: Option<usize>,
}

pub struct Descent<'a> {
    problem: Problem<'a>,
    aim: Aim,
    lps: Lps<'a>,
    preferences: &'a mut Preferences,
    /// By depth.
    open: Vec<Vec<Open>>,
    links: Vec<Link>,
    /// The least objective at which each state was reached.
    seen: HashMap<Vec<u64>, u64>,
    solves: u64,
}

impl Problem<'_> {
    /// The objective so far, from the start of the dive.
    fn spent(&self, position: &Position) -> u64 {
        let (now, before) = (position.cost, self.start.cost);
        self.flow.objective.of(Cost { steps: now.steps - before.steps, time: now.time - before.time })
    }
}

impl<'a> Descent<'a> {
    pub fn new(problem: Problem<'a>, aim: Aim, lps: Lps<'a>, preferences: &'a mut Preferences) -> Self {
        let (open, links, seen) = Default::default();
        Self { problem, aim, lps, preferences, open, links, seen, solves: 0 }
    }

    pub fn run(mut self, most_solves: u64, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let Problem { game, flow, start, .. } = self.problem;
        let root = self.estimate(start.clone(), vec![0.0; flow.parts.len()], 0..flow.parts.len(), meter)?;
        self.open = vec![root.into_iter().collect(), Vec::new()];
        // The deepest position that was gone on from, since the last dead end.
        let mut front = 0_usize;
        let (mut stranded, mut narrow_at) = (group::EVERYONE, game.cast.entities.len() as u32 * 7 / 8);
        while self.solves < most_solves {
            let depths = front.saturating_sub(self.aim.look_back())..front + 2;
            let Some((depth, mut node)) = self.take_best(depths) else {
                let Some(earlier) = front.checked_sub(1) else { break };
                front = earlier;
                continue;
            };
            if node.position.is_goal(game) {
                return Ok(Some(self.plan_to(&node)));
            }
            let placement = Placement::of(game, &node.position.whereabouts);
            let away = flow.away(&placement);
            if away.count_ones() < stranded.count_ones() {
                stranded = away;
            }
            if away.count_ones() <= narrow_at && narrow_at >= FEW_AWAY {
                narrow_at = away.count_ones() * 3 / 4;
                self.lps.narrow(&placement, self.aim.most_arrived(), meter)?;
            }
            front = front.max(depth);
            self.open.resize_with(self.open.len().max(front + 2), Vec::new);
            meter.stats.depth = meter.stats.depth.max(front as u64 + 1);
            let child = self.next_child(&mut node, &placement, meter)?;
            self.open[depth + 1].extend(child);
            if let Some(next) = node.untried.as_ref().and_then(|untried| untried.last())
                && node.children < MOST_CHILDREN
            {
                node.estimate.total = node.estimate.total.max(next.estimate);
                self.open[depth].push(node);
            }
        }
        self.preferences.note_stranded(stranded);
        Ok(None)
    }

    fn plan_to(&self, node: &Open) -> Plan {
        let links = std::iter::successors(node.link, |&link| self.links[link].before);
        let mut steps: Vec<Step> = links.map(|link| self.links[link].step.clone()).collect();
        steps.reverse();
        Plan { steps }
    }

    /// The position with the least estimate and then the greatest depth, with that depth.
    fn take_best(&mut self, depths: Range<usize>) -> Option<(usize, Open)> {
        let at_depth = |depth: usize| {
            (0..)
                .zip(&self.open[depth])
                .map(move |(index, node)| (node.estimate.total, Reverse(depth), index))
        };
        let (_, Reverse(depth), index) = depths.flat_map(at_depth).min()?;
        Some((depth, self.open[depth].remove(index)))
    }

    /// `None` if no plan that is wanted passes through the position. Only the `changed` parts are solved again.
    fn estimate(
        &mut self,
        position: Position,
        mut left: Vec<f64>,
        changed: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Open>, Stop> {
        let Problem { game, flow, layout, .. } = self.problem;
        let (placement, spent) = (Placement::of(game, &position.whereabouts), self.problem.spent(&position));
        let state = layout.encode(game, &position);
        let is_in_limits =
            flow.of(&placement).is_some_and(|left| game.plan_limits().admit(position.cost.plus(left)));
        if !is_in_limits || self.seen.get(&state).is_some_and(|&before| before <= spent) {
            return Ok(None);
        }
        // Most of this is the position's roster.
        let position_bytes = 400 * game.cast.entities.len() + 64 * game.cast.tally_count;
        meter.claim(position_bytes + MOST_CANDIDATES * size_of::<Candidate>())?;
        self.seen.insert(state, spent);
        self.solves += 1;
        let mut total = spent;
        if !position.is_goal(game) {
            // The unchanged parts come first, so that a solve can stop as soon as it is too dear beside them.
            for part in (0..left.len()).filter(|part| !changed.contains(part)).chain(changed.clone()) {
                if changed.contains(&part) {
                    let most = self.aim.most as f64 - total as f64;
                    let Some(cost) = self.lps.solve(part, &placement, most, meter)? else {
                        return Ok(None);
                    };
                    left[part] = cost;
                }
                total = total.saturating_add(self.lps.rounded(part, &placement, left[part]));
            }
        }
        let open =
            Open { position, link: None, estimate: Estimate { left, total }, untried: None, children: 0 };
        Ok((total <= self.aim.most).then_some(open))
    }

    /// Makes the next legal crossing from a position; `None` if there is none, or it leads nowhere.
    fn next_child(
        &mut self,
        node: &mut Open,
        placement: &Placement,
        meter: &mut Meter,
    ) -> Result<Option<Open>, Stop> {
        if node.untried.is_none() {
            meter.stats.expanded += 1;
            let Self { aim, lps, preferences, .. } = self;
            node.untried = Some(candidates::list(placement, &node.estimate, *aim, lps, preferences, meter)?);
        }
        let (game, mut after) = (self.problem.game, node.position.clone());
        meter.tick(150 * game.cast.entities.len() as u64)?;
        while let Some(Candidate { leg, crew, part, .. }) = node.untried.as_mut().and_then(Vec::pop) {
            meter.tick(game.judging_work() * game.places() as u64 + 20 * game.cast.entities.len() as u64)?;
            let crossing = Crossing { leg, crew: group::members(crew).collect(), stay: Vec::new() };
            let Ok(step) = after.cross(game, crossing) else { continue };
            meter.stats.generated += 1;
            let solves = self.solves;
            let child = self.estimate(after, node.estimate.left.clone(), part..part + 1, meter)?;
            node.children += usize::from(self.solves > solves);
            return Ok(child.map(|child| {
                self.links.push(Link { step, before: node.link });
                Open { link: Some(self.links.len() - 1), ..child }
            }));
        }
        Ok(None)
    }
}
