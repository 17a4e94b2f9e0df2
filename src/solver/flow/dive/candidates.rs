//! The crossings that a dive tries from a position, and their order.
//!
//! The crews that the LPs' solution uses come first, the most used before the others. The rest follow by their
//! reduced cost, which is the least that taking them adds to the estimate.

use hashbrown::HashMap;

use super::Aim;
use super::lps::{Estimate, Lps, SLACK};
use crate::base::order::Order;
use crate::game::Leg;
use crate::search::{Meter, Stop};
use crate::solver::flow::bound::Part;
use crate::solver::flow::census::Census;
use crate::solver::flow::crews::{Member, Trip};
use crate::solver::flow::simplex;
use crate::solver::layout::{Layout, SortId};

/// How many crews are listed in a position.
pub const MOST_CANDIDATES: usize = 100;
/// How much of the urgency from one failed dive is left after the next.
const URGENCY_KEPT: f64 = 0.75;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub trip: Trip<'a>,
    pub part: usize,
    /// How many of the crossings that its crew can make were tried.
    pub tried: usize,
    /// No more than its child's will be.
    pub estimate: u64,
    /// The least first.
    order: f64,
}

/// What makes one dive order the same crews differently from another.
pub struct Preferences {
    /// How many positions have had their crews listed.
    lists: u64,
    /// By sort: how often it was still on its way when a dive failed, the last dives counting most.
    urgency: Vec<f64>,
}

impl Preferences {
    pub fn new(layout: &Layout) -> Self {
        Self { lists: 0, urgency: vec![0.0; layout.sorts.len()] }
    }

    /// Notes who was still away where a failed dive came nearest to the goal.
    pub fn note_stranded(&mut self, layout: &Layout, state: &[u64]) {
        self.urgency.iter_mut().for_each(|urgency| *urgency *= URGENCY_KEPT);
        layout.each_member(state, |members| {
            if members.is_away() {
                self.urgency[members.info.sort] +=
                    members.count as f64 / layout.sorts[members.info.sort].count as f64;
            }
        });
    }

    /// Below 0 for a crew that the solution uses, where `used` says how often.
    #[inline]
    fn order(
        &self,
        column: usize,
        crew: impl Iterator<Item = SortId>,
        reduced: f64,
        used: Option<f64>,
    ) -> f64 {
        let noise = simplex::noise(column, self.lists);
        match used {
            Some(times) => -times * (1.0 + noise + crew.map(|sort| self.urgency[sort]).sum::<f64>()),
            None => reduced.max(0.0) + SLACK * noise,
        }
    }
}

fn may_leave(census: &Census, leg: &Leg) -> bool {
    census.rafts[leg.raft].is_none_or(|place| place == leg.from)
}

/// Whether the raft is already on its last side of a region in which something is left to do.
fn is_left_unfinished(part: &Part, census: &Census, left: f64) -> bool {
    let leaves_last_site =
        |leg: &Leg| may_leave(census, leg) && part.last_site == Some(part.region.site(leg.from));
    left > SLACK && part.region.legs.iter().any(leaves_last_site)
}

/// The crews that are at a raft, the likeliest last.
pub fn list<'a>(
    census: &Census,
    Estimate { left, total }: &Estimate,
    aim: Aim,
    lps: &mut Lps<'a>,
    preferences: &mut Preferences,
    meter: &mut Meter,
) -> Result<Vec<Candidate<'a>>, Stop> {
    let (flow, mut candidates) = (lps.flow, Vec::new());
    preferences.lists += 1;
    let is_unfinished = |index: usize| is_left_unfinished(&flow.parts[index], census, left[index]);
    let turns_back = aim.finishes_regions() && (0..flow.parts.len()).any(is_unfinished);
    for (index, part) in
        flow.parts.iter().enumerate().filter(|&(index, _)| !turns_back || is_unfinished(index))
    {
        if !part.region.legs.iter().any(|leg| may_leave(census, leg))
            || lps.solve(index, census, f64::MAX, meter)?.is_none()
        {
            continue;
        }
        let (simplex, scale) = (&lps.simplexes[index], part.lp(flow.objective).scale());
        let rounded = |cost: f64| lps.rounded(index, census, cost);
        let others = total.saturating_sub(rounded(left[index]));
        let used: HashMap<usize, f64> = simplex.used().collect();
        meter.tick(3 * simplex.ids().len() as u64)?;
        for (column, reduced) in simplex.reduced_costs() {
            let is_there = |trip: &Trip| {
                let has_enough =
                    |alike: &[_]| census.heads(Member::sort(alike[0]), trip.leg.from) as usize >= alike.len();
                may_leave(census, &trip.leg) && trip.crew.chunk_by(PartialEq::eq).all(has_enough)
            };
            let Some(trip) = part.trips.get(column).filter(is_there) else { continue };
            let estimate = others.saturating_add(rounded(left[index] + reduced * scale));
            let times_used = if reduced < SLACK { used.get(&column).copied() } else { None };
            let order = preferences.order(column, trip.sorts(), reduced, times_used);
            if estimate <= aim.most {
                candidates.push(Candidate { trip, part: index, tried: 0, estimate, order });
            }
        }
    }
    let by_order = |one: &Candidate, other: &Candidate| one.order.total_cmp(&other.order);
    if candidates.len() > MOST_CANDIDATES {
        candidates.select_nth_unstable_by(MOST_CANDIDATES, by_order);
        // A copy gives back the room of the others, which truncating would keep.
        candidates = candidates[..MOST_CANDIDATES].to_vec();
    }
    candidates.order_by(|one, other| by_order(other, one));
    Ok(candidates)
}
