//! A search for a good plan, steered by the programmes.
//!
//! In each position the programmes are solved again, from the last basis, for an *estimate* of the whole plan. The
//! crews that their solution uses are tried first, and then those with the least reduced cost. The dive goes on from
//! the deepest position with the least estimate, but looks back only a few crossings.
//!
//! It must look back, because the programmes know nothing of order. They are content if the two slowest walkers
//! cross first, and the estimate rises only one crossing later, when there is nobody quick to bring the torch back.
//!
//! A dive that has wandered is given up. The next breaks its ties another way, and moves sooner those whom the last
//! left stranded. Dives only find plans, which the judge passes crossing by crossing, so they may trust floating
//! point.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use hashbrown::HashMap;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::simplex::{Ending, Simplex};
use super::{FlowBound, Part};
use crate::game::{Crossing, Game, Leg, Plan, Position, Step};
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::group::{self, Group, Placement};
use crate::solver::layout::Layout;

/// How many crews are listed in a position.
const MOST_CANDIDATES: usize = 100;
/// For how many legal crossings from a position the programmes are solved.
const MOST_CHILDREN: usize = 6;
/// A dive is given up once it has solved the programmes this often for each crossing of a plan.
const SOLVES_A_CROSSING: u64 = 5;
/// With fewer than this away from their goal, the programmes are not narrowed again.
const FEW_AWAY: u32 = 6;
/// How much of the blame for one failed dive is left after the next.
const BLAME_KEPT: f64 = 0.75;
/// Estimates are rounded up from this much below, so that no error adds one.
const SLACK: f64 = 1e-4;

pub struct Dive<'a> {
    game: &'a Game,
    flow: &'a FlowBound,
    layout: &'a Layout,
    start: &'a Position,
    random: ChaCha8Rng,
    /// How many have been made.
    dives: u64,
    /// By entity: how often it was still on its way when a dive failed, the last dives counting most.
    blame: Vec<f64>,
}

#[derive(Clone, Copy)]
struct Candidate {
    leg: Leg,
    crew: Group,
    part: usize,
    /// No more than its child's will be.
    estimate: u64,
    /// The least first.
    order: f64,
}

/// A position from which there is still something to try.
struct Open {
    position: Position,
    /// The last of the crossings that led here.
    link: Option<usize>,
    /// What each part's programme says is left, in the objective.
    left: Vec<f64>,
    /// The objective of a whole plan that goes on from here in an untried way, rounded up.
    estimate: u64,
    /// The best last; `None` until they are listed.
    untried: Option<Vec<Candidate>>,
    children: usize,
}

struct Link {
    step: Step,
    before: Option<usize>,
}

/// The working state of one dive.
struct Descent<'a, 'b> {
    dive: &'b mut Dive<'a>,
    /// By part.
    simplexes: Vec<Simplex>,
    /// No plan with a greater objective is wanted.
    most: u64,
    /// By depth.
    open: Vec<Vec<Open>>,
    links: Vec<Link>,
    /// The least objective at which each state was reached.
    seen: HashMap<Vec<u64>, u64>,
    solves: u64,
    /// 0 for most dives. A higher one takes fewer short cuts.
    thoroughness: u32,
}

impl<'a> Dive<'a> {
    pub fn new(game: &'a Game, flow: &'a FlowBound, layout: &'a Layout, start: &'a Position) -> Self {
        Self {
            game,
            flow,
            layout,
            start,
            random: ChaCha8Rng::seed_from_u64(0),
            dives: 0,
            blame: vec![0.0; game.cast.entities.len()],
        }
    }

    /// Dives once for a plan whose objective is in a range, below which there is none.
    pub fn run(&mut self, wanted: RangeInclusive<u64>, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let (flow, placement) = (self.flow, Placement::of(self.game, &self.start.whereabouts));
        let Some(bound) = flow.of(&placement) else { return Ok(None) };
        self.dives += 1;
        // Every other dive asks for more than is wanted, which shows its mistakes sooner. A bound on crossings can
        // usually be met, and one on time cannot.
        let (least, most) = wanted.into_inner();
        let most = match flow.objective {
            _ if most == u64::MAX || self.dives.is_multiple_of(2) => most,
            Objective::Steps => least,
            Objective::Time => least.midpoint(most),
        };
        let mut simplexes = Vec::new();
        for part in &flow.parts {
            // A crew whose reduced cost is above what the plan has to spare cannot be in it.
            let (programme, own) =
                (part.programme(flow.objective), part.cost(&placement).unwrap_or_default());
            let others = flow.objective.of(bound).saturating_sub(flow.objective.of(own));
            let cost = programme.simplex.bound(&programme.demands(part.demands(&placement, own.steps)));
            meter.claim(programme.bytes)?;
            meter.tick(programme.bytes as u64 / 16)?;
            let spare = most.saturating_sub(others) as f64 / programme.scale() - cost + SLACK;
            simplexes.push(programme.simplex.narrowed(|_, reduced| reduced <= spare));
        }
        // Most dives are short. Every so often one looks further back, and is given longer.
        let thoroughness = self.dives.div_ceil(2).trailing_zeros() / 2;
        let patience = ((u64::from(bound.steps) + 10) * SOLVES_A_CROSSING) << thoroughness;
        let (open, links, seen) = Default::default();
        Descent { dive: self, simplexes, most, open, links, seen, solves: 0, thoroughness }
            .run(patience, meter)
    }

    /// The objective so far, from the start of the dive.
    fn spent(&self, position: &Position) -> u64 {
        let (now, before) = (position.cost, self.start.cost);
        self.flow.objective.of(Cost { steps: now.steps - before.steps, time: now.time - before.time })
    }

    /// From 0 to 1.
    fn noise(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / f64::from(u32::MAX)
    }

    /// The least whole cost of a part from `left` on.
    fn rounded(&self, part: &Part, placement: &Placement, left: f64) -> u64 {
        let unit = part.programme(self.flow.objective).unit();
        let whole = ((left / unit as f64 - SLACK).ceil() as u64).saturating_mul(unit);
        if self.flow.objective == Objective::Steps { part.with_parity(placement, whole) } else { whole }
    }
}

impl Descent<'_, '_> {
    fn run(&mut self, patience: u64, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let (game, parts) = (self.dive.game, self.simplexes.len());
        let root = self.estimate(self.dive.start.clone(), vec![0.0; parts], 0..parts, meter)?;
        self.open = vec![root.into_iter().collect(), Vec::new()];
        // The deepest position that was gone on from, since the last dead end.
        let (mut front, look_back) = (0_usize, 1 + self.thoroughness as usize);
        let (mut stragglers, mut narrow_at) = (group::EVERYONE, game.cast.entities.len() as u32 * 7 / 8);
        while self.solves < patience {
            let Some((depth, mut node)) = self.take_best(front.saturating_sub(look_back)..front + 2) else {
                let Some(earlier) = front.checked_sub(1) else { break };
                front = earlier;
                continue;
            };
            if node.position.is_goal(game) {
                let links = std::iter::successors(node.link, |&link| self.links[link].before);
                let mut steps: Vec<Step> = links.map(|link| self.links[link].step.clone()).collect();
                steps.reverse();
                return Ok(Some(Plan { steps }));
            }
            let placement = Placement::of(game, &node.position.whereabouts);
            let away = self.dive.flow.away(&placement);
            if away.count_ones() < stragglers.count_ones() {
                stragglers = away;
            }
            if away.count_ones() <= narrow_at && narrow_at >= FEW_AWAY {
                narrow_at = away.count_ones() * 3 / 4;
                self.narrow(&placement, 1 + self.thoroughness, meter)?;
            }
            front = front.max(depth);
            self.open.resize_with(self.open.len().max(front + 2), Vec::new);
            meter.stats.depth = meter.stats.depth.max(front as u64 + 1);
            let child = self.next_child(&mut node, meter)?;
            self.open[depth + 1].extend(child);
            if let Some(next) = node.untried.as_ref().and_then(|untried| untried.last())
                && node.children < MOST_CHILDREN
            {
                node.estimate = node.estimate.max(next.estimate);
                self.open[depth].push(node);
            }
        }
        for (entity, blame) in self.dive.blame.iter_mut().enumerate() {
            *blame = *blame * BLAME_KEPT + (stragglers >> entity & 1) as f64;
        }
        Ok(None)
    }

    /// Drops the crews that hold more than a few who have arrived and whom the solution does not move again. Late in
    /// a dive those are nearly all, and each costs time at every pivot.
    fn narrow(&mut self, placement: &Placement, most_settled: u32, meter: &mut Meter) -> Result<(), Stop> {
        let flow = self.dive.flow;
        for (index, part) in flow.parts.iter().enumerate() {
            if self.solve(index, placement, f64::MAX, meter)?.is_none() {
                continue;
            }
            let (simplex, region) = (&mut self.simplexes[index], &part.region);
            meter.tick(5 * simplex.reduced_costs().count() as u64)?;
            let crew = |column| flow.crew_in_column(part, column).map_or(0, |crew| crew.members);
            let moving = simplex.used().fold(0, |moving, (column, _)| moving | crew(column));
            let pairs = region.places().flat_map(|place| region.places().map(move |goal| (place, goal)));
            let arrived = pairs
                .filter(|&(place, goal)| region.site(place) == region.site(goal))
                .fold(0, |arrived, (place, goal)| arrived | placement.groups[place] & flow.goals[goal]);
            *simplex =
                simplex.narrowed(|column, _| (crew(column) & arrived & !moving).count_ones() <= most_settled);
        }
        Ok(())
    }

    fn take_best(&mut self, depths: Range<usize>) -> Option<(usize, Open)> {
        let at_depth = |depth: usize| {
            (0..).zip(&self.open[depth]).map(move |(index, node)| (node.estimate, Reverse(depth), index))
        };
        let (_, Reverse(depth), index) = depths.flat_map(at_depth).min()?;
        Some((depth, self.open[depth].remove(index)))
    }

    /// Solves one part's programme for a placement, unless it costs over `most`.
    fn solve(
        &mut self,
        part: usize,
        placement: &Placement,
        most: f64,
        meter: &mut Meter,
    ) -> Result<Option<f64>, Stop> {
        let (flow, simplex) = (self.dive.flow, &mut self.simplexes[part]);
        let (part, programme) = (&flow.parts[part], flow.parts[part].programme(flow.objective));
        let Some(crossings) = part.crossings(placement) else { return Ok(None) };
        let demands = programme.demands(part.demands(placement, crossings));
        Ok(match simplex.solve(&demands, most / programme.scale() + SLACK, meter)? {
            Ending::Solved(cost) => Some(cost * programme.scale()),
            Ending::GivenUp | Ending::Infeasible(_) => None,
        })
    }

    /// `None` if no plan that is wanted passes through the position. Only the `changed` parts are solved again.
    fn estimate(
        &mut self,
        position: Position,
        mut left: Vec<f64>,
        changed: Range<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Open>, Stop> {
        let Dive { game, flow, layout, .. } = *self.dive;
        let (placement, spent) = (Placement::of(game, &position.whereabouts), self.dive.spent(&position));
        let state = layout.encode(game, &position);
        let is_in_limits =
            flow.of(&placement).is_some_and(|left| game.plan_limits().admit(position.cost.plus(left)));
        if !is_in_limits || self.seen.get(&state).is_some_and(|&before| before <= spent) {
            return Ok(None);
        }
        // Mostly the position's roster.
        meter.claim(
            400 * game.cast.entities.len()
                + 64 * game.cast.tally_count
                + MOST_CANDIDATES * size_of::<Candidate>(),
        )?;
        self.seen.insert(state, spent);
        self.solves += 1;
        let mut estimate = spent;
        if !position.is_goal(game) {
            for part in (0..left.len()).filter(|part| !changed.contains(part)).chain(changed.clone()) {
                if changed.contains(&part) {
                    let most = self.most as f64 - estimate as f64;
                    let Some(cost) = self.solve(part, &placement, most, meter)? else { return Ok(None) };
                    left[part] = cost;
                }
                estimate =
                    estimate.saturating_add(self.dive.rounded(&flow.parts[part], &placement, left[part]));
            }
        }
        Ok((estimate <= self.most).then_some(Open {
            position,
            link: None,
            left,
            estimate,
            untried: None,
            children: 0,
        }))
    }

    /// Makes the next legal crossing from a position; `None` if there is none, or it leads nowhere.
    fn next_child(&mut self, node: &mut Open, meter: &mut Meter) -> Result<Option<Open>, Stop> {
        if node.untried.is_none() {
            meter.stats.expanded += 1;
            node.untried = Some(self.candidates(node, meter)?);
        }
        let (game, mut after) = (self.dive.game, node.position.clone());
        meter.tick(150 * game.cast.entities.len() as u64)?;
        while let Some(Candidate { leg, crew, part, .. }) = node.untried.as_mut().and_then(Vec::pop) {
            meter.tick(game.judging_work() * game.places() as u64 + 20 * game.cast.entities.len() as u64)?;
            let crossing = Crossing { leg, crew: group::members(crew).collect(), stay: Vec::new() };
            let Ok(step) = after.cross(game, crossing) else { continue };
            meter.stats.generated += 1;
            let solves = self.solves;
            let child = self.estimate(after, node.left.clone(), part..part + 1, meter)?;
            node.children += usize::from(self.solves > solves);
            return Ok(child.map(|child| {
                self.links.push(Link { step, before: node.link });
                Open { link: Some(self.links.len() - 1), ..child }
            }));
        }
        Ok(None)
    }

    /// The crews that are at a raft, the likeliest last.
    fn candidates(&mut self, node: &Open, meter: &mut Meter) -> Result<Vec<Candidate>, Stop> {
        let Dive { game, flow, .. } = *self.dive;
        let (placement, mut candidates) = (Placement::of(game, &node.position.whereabouts), Vec::new());
        let may_leave = |leg: &Leg| placement.rafts[leg.raft].is_none_or(|place| place == leg.from);
        // A region that the raft will leave for good is best finished before it does.
        let is_behind = |index: usize| {
            let Part { region, last_site, .. } = &flow.parts[index];
            node.left[index] > SLACK
                && region.legs.iter().any(|leg| may_leave(leg) && *last_site == Some(region.site(leg.from)))
        };
        let turns_back = self.thoroughness < 2 && (0..flow.parts.len()).any(is_behind);
        for (index, part) in
            flow.parts.iter().enumerate().filter(|&(index, _)| !turns_back || is_behind(index))
        {
            if !part.region.legs.iter().any(may_leave)
                || self.solve(index, &placement, f64::MAX, meter)?.is_none()
            {
                continue;
            }
            let (simplex, scale) = (&self.simplexes[index], part.programme(flow.objective).scale());
            let others = node.estimate.saturating_sub(self.dive.rounded(part, &placement, node.left[index]));
            let used: HashMap<usize, f64> = simplex.used().collect();
            let (mut columns, mut end) = (simplex.reduced_costs().peekable(), 0);
            for &leg in &part.region.legs {
                let (crews, first) = (flow.crews.of(leg.raft), end);
                end += crews.len();
                meter.tick(crews.len() as u64 / 2)?;
                while let Some((column, reduced)) = columns.next_if(|(column, _)| *column < end) {
                    let crew = crews[column - first].members;
                    if !may_leave(&leg) || crew & !placement.groups[leg.from] != 0 {
                        continue;
                    }
                    let estimate = others.saturating_add(self.dive.rounded(
                        part,
                        &placement,
                        node.left[index] + reduced * scale,
                    ));
                    let order = match if reduced < SLACK { used.get(&column) } else { None } {
                        Some(value) => {
                            let blame: f64 = group::members(crew).map(|entity| self.dive.blame[entity]).sum();
                            -value * (1.0 + self.dive.noise() + blame)
                        }
                        None => reduced.max(0.0) + SLACK * self.dive.noise(),
                    };
                    candidates.extend((estimate <= self.most).then_some(Candidate {
                        leg,
                        crew,
                        part: index,
                        estimate,
                        order,
                    }));
                }
            }
        }
        let by_order = |one: &Candidate, other: &Candidate| one.order.total_cmp(&other.order);
        if candidates.len() > MOST_CANDIDATES {
            candidates.select_nth_unstable_by(MOST_CANDIDATES, by_order);
            candidates = candidates[..MOST_CANDIDATES].to_vec();
        }
        candidates.sort_by(|one, other| by_order(other, one));
        Ok(candidates)
    }
}
