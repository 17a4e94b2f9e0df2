//! Uniform-cost search over all positions (Dijkstra, 1959), for crossings that take time.
//!
//! Tiles are of little use here, since few positions are reached at the same time. So a table holds the least cost of
//! each, and those of one cost are taken together, crew by crew. In a [`Mirrored`] game, the way on from a position
//! costs what the way to its image does. If the best such sum is 90, the search ends at a cost of 45.

use std::collections::BTreeMap;

use super::tile::{self, Tile};
use super::{Bits, Mirrored, lawful};
use crate::game::crews::{self, CrewFilter};
use crate::game::{Classic, Leg, Position};
use crate::search::{Meter, Rank, Stop};
use crate::solver::nearest::Nearest;
use crate::solver::progress::Progress;
use crate::solver::verdict::Verdict;

const MOST_CREWS: usize = 50_000;
/// A cost is its time above this many bits of crossings, so that a sum of costs is the cost of the sum.
const STEP_BITS: u32 = 10;
const UNREACHED: u32 = u32::MAX;

/// A position and the raft's side.
#[derive(Clone, Copy)]
struct State {
    position: u32,
    raft: usize,
}

struct Crew {
    members: u32,
    /// By the side that it leaves.
    costs: [u32; 2],
}

struct Dijkstra<'a> {
    bits: Bits<'a>,
    crews: Vec<Crew>,
    /// By the raft's side and the position.
    costs: [Vec<u32>; 2],
    /// The lawful positions whose cost is not yet final. Few crossings lead to one, and this is far quicker to read.
    open: [Vec<Tile>; 2],
    /// By cost. That has the number of crossings in it, and so says where the raft is.
    waiting: BTreeMap<u32, Vec<u32>>,
}

/// [`Stop::Effort`] if there are too many crews, or a cost grows too large for the table.
pub fn solve(
    classic: &Classic,
    start: &Position,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    meter.begin("uniform-cost on a table");
    let entities: Vec<_> = classic.game.cast.ids().collect();
    let mut search = Dijkstra::new(classic, Bits { game: classic.game, entities: &entities }, meter)?;
    search.run(classic, start, progress, meter).inspect_err(|&stop| meter.discard(search.costs, stop))
}

impl<'a> Dijkstra<'a> {
    fn new(classic: &Classic, bits: Bits<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        let (game, mut crews, positions) = (classic.game, Vec::new(), 1 << bits.entities.len());
        let mut filter = CrewFilter::new(game);
        for crew in crews::list_all(game, 0, MOST_CREWS, meter)? {
            let Ok(time) = filter.check(0, &crew, Some(game.history(1, None))) else { continue };
            let cost = |from| {
                let time = time.saturating_add(game.route_time(Leg { raft: 0, from, to: 1 - from }));
                u32::try_from(time.saturating_mul(1 << STEP_BITS) | 1).map_err(|_| Stop::Effort)
            };
            crews.push(Crew {
                members: bits.of(|entity| crew.contains(&entity)),
                costs: [cost(0)?, cost(1)?],
            });
        }
        meter.claim(2 * size_of::<u32>() * positions)?;
        let open = [lawful::tiles(classic, bits, 0, meter)?, lawful::tiles(classic, bits, 1, meter)?];
        Ok(Self {
            bits,
            crews,
            costs: [(); 2].map(|()| vec![UNREACHED; positions]),
            open,
            waiting: BTreeMap::new(),
        })
    }

    fn cost(&self, state: State) -> u32 {
        self.costs[state.raft][state.position as usize]
    }

    fn run(
        &mut self,
        classic: &Classic,
        start: &Position,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let (game, bits) = (classic.game, self.bits);
        let (everyone, away) = (bits.of(|_| true), bits.away());
        let time_limit = game.plan_limits().less(start.cost).time;
        // Under a limit the search may end with no plan, and must then have seen the nearest positions.
        let is_mirrored = time_limit.is_none() && Mirrored::of(classic, &start.whereabouts).is_some();
        let image = |State { position, raft }| State { position: position ^ everyone, raft: 1 - raft };
        let first = State {
            position: bits.position(&start.whereabouts),
            raft: start.whereabouts.rafts[0].unwrap_or(0),
        };
        self.costs[first.raft][first.position as usize] = 0;
        self.waiting.insert(0, vec![first.position]);
        let (mut nearest, mut middle, mut least_sum) = (Nearest::none(), None, u64::MAX);
        while let Some((cost, mut positions)) = self.waiting.pop_first() {
            let (time, steps) = (u64::from(cost >> STEP_BITS), cost % (1 << STEP_BITS));
            if 2 * u64::from(cost) >= least_sum || time_limit.is_some_and(|most| time > most) {
                break;
            }
            if 2 * (steps + 3) >= 1 << STEP_BITS {
                return Err(Stop::Effort);
            }
            progress.raise_floor(Rank { objective: if is_mirrored { 2 * time } else { time }, tie_break: 0 });
            let raft = (first.raft + steps as usize) % 2;
            meter.release(size_of_val(&positions[..]));
            positions.retain(|&position| {
                let (id, low) = tile::split(position);
                let open = &mut self.open[raft][id as usize];
                std::mem::replace(open, *open & !Tile::only(low)).has(low)
            });
            positions.sort_unstable();
            for &position in &positions {
                if away(position) == 0 && classic.raft_end.is_none_or(|end| end == raft) {
                    return bits.verdict(start, self.crews_to(State { position, raft }), meter);
                }
                nearest.offer(away(position), || bits.whereabouts(position, raft));
            }
            meter.stats.expanded += positions.len() as u64;
            self.expand(&positions, raft, cost, meter, |search, state| {
                let rest = if is_mirrored { search.cost(image(state)) } else { UNREACHED };
                let sum = u64::from(search.cost(state)) + u64::from(rest);
                if rest != UNREACHED && sum < least_sum {
                    (middle, least_sum) = (Some(state), sum);
                }
            })?;
        }
        let Some(middle) = middle else { return Ok(Verdict::Unsolvable(nearest)) };
        let second_half = self.crews_to(image(middle)).into_iter().rev();
        bits.verdict(start, self.crews_to(middle).into_iter().chain(second_half), meter)
    }

    /// Tells of each state whose cost it lowers.
    fn expand(
        &mut self,
        positions: &[u32],
        raft: usize,
        cost: u32,
        meter: &mut Meter,
        mut lowered: impl FnMut(&Self, State),
    ) -> Result<(), Stop> {
        let (mut reached, mut still_open) = (vec![0; positions.len()], vec![0; positions.len()]);
        for index in 0..self.crews.len() {
            let Crew { members, costs } = self.crews[index];
            meter.tick(2 + positions.len() as u64 / 2)?;
            let cost = cost.checked_add(costs[raft]).filter(|&cost| cost != UNREACHED).ok_or(Stop::Effort)?;
            // Whether the crew is there cannot be predicted, so these loops have no branch.
            let (mut count, at_raft) = (0, if raft == 1 { members } else { 0 });
            for &position in positions {
                reached[count] = position ^ members;
                count += usize::from(position & members == at_raft);
            }
            let (open, costs, mut open_count) = (&self.open[1 - raft], &self.costs[1 - raft], 0);
            for &position in &reached[..count] {
                still_open[open_count] = position;
                let (id, low) = tile::split(position);
                open_count += usize::from(open[id as usize].has(low));
            }
            let mut cheaper = Vec::new();
            for &position in &still_open[..open_count] {
                if cost < costs[position as usize] {
                    cheaper.push(position);
                }
            }
            meter.claim(size_of_val(&cheaper[..]))?;
            meter.stats.generated += cheaper.len() as u64;
            for &position in &cheaper {
                self.costs[1 - raft][position as usize] = cost;
                lowered(self, State { position, raft: 1 - raft });
            }
            if !cheaper.is_empty() {
                self.waiting.entry(cost).or_default().extend(cheaper);
            }
        }
        Ok(())
    }

    /// The crews of the best known way from the start.
    fn crews_to(&self, mut state: State) -> Vec<u32> {
        let mut crews = Vec::new();
        while self.cost(state) != 0 {
            let before =
                |crew: &Crew| State { position: state.position ^ crew.members, raft: 1 - state.raft };
            let leads_here = |crew: &&Crew| {
                state.position & crew.members == if state.raft == 1 { crew.members } else { 0 }
                    && self.cost(before(crew)).checked_add(crew.costs[1 - state.raft])
                        == Some(self.cost(state))
            };
            let crew = self.crews.iter().find(leads_here).expect("a cost comes from a crossing");
            crews.push(crew.members);
            state = before(crew);
        }
        crews.reverse();
        crews
    }
}
