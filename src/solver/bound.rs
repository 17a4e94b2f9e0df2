//! Lower bounds on the crossings and the time that are still needed.
//!
//! Places are ranked by their distance from the first, and a *cut* parts the ranks up to one from
//! those beyond. No route spans two cuts, so their bounds add. Over one cut the raft goes out and
//! back in turn: each trip out carries at most a full load, and each trip back at least one rower.

use std::cell::RefCell;

use super::layout::Layout;
use super::pace::Pace;
use crate::puzzle::crews::most_aboard;
use crate::scenario::{Kind, MAX_PLACES, PlaceId, Scenario};
use crate::search::{Cost, Meter, Objective, Stop};

/// A head count and a weight.
type Amount = [i64; 2];

#[derive(Debug)]
pub struct Bound {
    ranks: Vec<usize>,
    /// For each cut, who must end before it and who beyond it.
    needed: Vec<[Amount; 2]>,
    total: Amount,
    most_a_trip: Amount,
    least_a_trip: Amount,
    raft_end: Option<PlaceId>,
    objective: Objective,
    pace: Option<Pace>,
    /// Working space: the time beyond the pace's cap, the ranks to go from and to, and how many.
    slow: RefCell<Vec<(u64, usize, usize, u64)>>,
}

/// The fewest crossings of a cut that move `amount` across it, net.
fn crossings_to_move(amount: i64, most: i64, least_back: i64, raft_is_near: bool) -> Option<u64> {
    let first_trip = if raft_is_near { most } else { 0 };
    let round_trips = match amount - first_trip {
        _ if amount <= 0 => return Some(0),
        ..=0 => 0,
        _ if most <= least_back => return None,
        rest => (rest as u64).div_ceil((most - least_back) as u64),
    };
    Some(round_trips.saturating_mul(2).saturating_add(raft_is_near.into()))
}

impl Bound {
    pub fn new(scenario: &Scenario, layout: &Layout, start: &[u64], meter: &mut Meter) -> Result<Self, Stop> {
        let ranks: Vec<usize> =
            scenario.route_distances(0).into_iter().map(Option::unwrap_or_default).collect();
        let amount = |test: &dyn Fn(&Kind) -> bool| {
            let kinds = scenario.kinds.iter().filter(|kind| test(kind));
            kinds.fold([0, 0], |[heads, weight], kind| {
                [heads + kind.members.len() as i64, weight + kind.weight * kind.members.len() as i64]
            })
        };
        let ending = |cut, beyond| amount(&|kind| kind.to.is_some_and(|to| (ranks[to] > cut) == beyond));
        let needed = (0..ranks.iter().copied().max().unwrap_or(0))
            .map(|cut| [ending(cut, false), ending(cut, true)])
            .collect();
        // Without a limit on the load, weights may differ within a class, and so say nothing.
        let lightest_rower =
            scenario.kinds.iter().filter(|kind| kind.rowing.is_some()).map(|kind| kind.weight).min();
        let (most_load, least_load) = scenario
            .max_load
            .as_ref()
            .map_or((i64::MAX, 0), |limit| (limit.value, lightest_rower.unwrap_or(0)));
        let mut bound = Self {
            needed,
            total: amount(&|_| true),
            ranks,
            most_a_trip: [most_aboard(scenario) as i64, most_load],
            least_a_trip: [1, least_load],
            raft_end: scenario.raft_end,
            objective: scenario.objective,
            pace: None,
            slow: RefCell::default(),
        };
        if scenario.is_timed() {
            bound.pace =
                Some(Pace::best(scenario, layout, meter, |pace| bound.with_pace(layout, start, Some(pace)))?);
        }
        Ok(bound)
    }

    pub fn of(&self, layout: &Layout, state: &[u64]) -> Option<Cost> {
        self.with_pace(layout, state, self.pace.as_ref())
    }

    fn with_pace(&self, layout: &Layout, state: &[u64], pace: Option<&Pace>) -> Option<Cost> {
        let steps = self.crossings(layout, state)?.try_into().unwrap_or(u32::MAX);
        let Some(pace) = pace else { return Some(Cost { steps, time: 0 }) };
        let plain = Cost { steps, time: pace.quickest_crossing.saturating_mul(steps.into()) };
        let capped = match pace.capped_cost(layout, state)? {
            capped if capped.time < plain.time => plain,
            // A plan that meets the time bound is a quickest one under the cap, so it has this many steps.
            capped if self.objective == Objective::Time => Cost { steps: steps.max(capped.steps), ..capped },
            capped => Cost { steps, ..capped },
        };
        Some(Cost { time: capped.time.saturating_add(self.time_beyond_cap(layout, state, pace)), ..capped })
    }

    fn crossings(&self, layout: &Layout, state: &[u64]) -> Option<u64> {
        let mut at_rank = [[0; 2]; MAX_PLACES];
        let mut must_pass = [[0; 2]; MAX_PLACES];
        layout.each_member(state, |stock, _, member, place| {
            let (rank, count) = (self.ranks[place], stock.count as i64);
            at_rank[rank] = [at_rank[rank][0] + count, at_rank[rank][1] + count * member.weight];
            let goal = member.goal.map_or(rank, |goal| self.ranks[goal]);
            must_pass[rank.min(goal)..rank.max(goal)]
                .iter_mut()
                .for_each(|cut| cut[usize::from(goal > rank)] += count);
        });
        let raft = self.ranks[layout.raft.get(state) as PlaceId];
        let (mut before, mut crossings) = ([0; 2], 0_u64);
        for (cut, needed) in self.needed.iter().enumerate() {
            before = [before[0] + at_rank[cut][0], before[1] + at_rank[cut][1]];
            let mut least = 0;
            for (side, present) in
                [before, [self.total[0] - before[0], self.total[1] - before[1]]].into_iter().enumerate()
            {
                let raft_is_near = usize::from(raft > cut) != side;
                least =
                    least.max(crossings_to_move(must_pass[cut][side], self.most_a_trip[0], 0, raft_is_near)?);
                for measure in 0..if self.most_a_trip[1] == i64::MAX { 1 } else { 2 } {
                    let (most, least_back) = (self.most_a_trip[measure], self.least_a_trip[measure]);
                    least = least.max(crossings_to_move(
                        needed[side][measure] - present[measure],
                        most,
                        least_back,
                        raft_is_near,
                    )?);
                }
            }
            let ends_wrong = |end: PlaceId| ((raft > cut) != (self.ranks[end] > cut)) != (least % 2 == 1);
            crossings =
                crossings.saturating_add(least).saturating_add(self.raft_end.is_some_and(ends_wrong).into());
        }
        Some(crossings)
    }

    /// At best the slowest who must pass a cut go together, in full rafts.
    fn time_beyond_cap(&self, layout: &Layout, state: &[u64], pace: &Pace) -> u64 {
        let mut slow = self.slow.borrow_mut();
        slow.clear();
        layout.each_member(state, |stock, role, member, place| {
            let extra = pace.time_beyond_cap(stock.class, role);
            if let Some(goal) = member.goal.filter(|&goal| extra > 0 && goal != place) {
                slow.push((extra, self.ranks[place], self.ranks[goal], stock.count as u64));
            }
        });
        slow.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.0));
        let (seats, mut spare_seats, mut time) =
            (self.most_a_trip[0].max(1) as u64, [[0; 2]; MAX_PLACES], 0_u64);
        for &(extra, from, to, count) in slow.iter() {
            for cut in &mut spare_seats[from.min(to)..from.max(to)] {
                let spare = &mut cut[usize::from(to > from)];
                let trips = count.saturating_sub(*spare).div_ceil(seats);
                *spare = *spare + trips * seats - count;
                time = time.saturating_add(trips.saturating_mul(extra));
            }
        }
        time
    }
}
