//! The crossings that a dive tries from a position, and their order.
//!
//! The crews that the LPs' solution uses come first, the most used before the others. The rest follow by their
//! reduced cost, which is the least that taking them adds to the estimate.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use hashbrown::HashMap;

use super::Aim;
use super::lps::{Estimate, Lps, SLACK};
use crate::game::{Game, Leg};
use crate::search::{Meter, Stop};
use crate::solver::flow::bound::Part;
use crate::solver::group::{self, Group, Placement};

/// How many crews are listed in a position.
pub const MOST_CANDIDATES: usize = 100;
/// How much of the urgency from one failed dive is left after the next.
const URGENCY_KEPT: f64 = 0.75;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub leg: Leg,
    pub crew: Group,
    pub part: usize,
    /// No more than its child's will be.
    pub estimate: u64,
    /// The least first.
    order: f64,
}

/// What makes one dive order the same crews differently from another.
pub struct Preferences {
    random: ChaCha8Rng,
    /// By entity: how often it was still on its way when a dive failed, the last dives counting most.
    urgency: Vec<f64>,
}

impl Preferences {
    pub fn new(game: &Game) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(0), urgency: vec![0.0; game.cast.entities.len()] }
    }

    /// Notes who was still away where a failed dive came nearest to the goal.
    pub fn note_stranded(&mut self, stranded: Group) {
        for (entity, urgency) in self.urgency.iter_mut().enumerate() {
            *urgency = *urgency * URGENCY_KEPT + (stranded >> entity & 1) as f64;
        }
    }

    /// From 0 to 1.
    fn noise(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / f64::from(u32::MAX)
    }

    /// Below 0 for a crew that the solution uses, where `used` says how often.
    #[inline]
    fn order(&mut self, crew: Group, reduced: f64, used: Option<f64>) -> f64 {
        match used {
            Some(times) => {
                let urgency: f64 = group::members(crew).map(|entity| self.urgency[entity]).sum();
                -times * (1.0 + self.noise() + urgency)
            }
            None => reduced.max(0.0) + SLACK * self.noise(),
        }
    }
}

fn may_leave(placement: &Placement, leg: &Leg) -> bool {
    placement.rafts[leg.raft].is_none_or(|place| place == leg.from)
}

/// Whether the raft is already on its last side of a region in which something is left to do.
fn is_left_unfinished(part: &Part, placement: &Placement, left: f64) -> bool {
    let leaves_last_site =
        |leg: &Leg| may_leave(placement, leg) && part.last_site == Some(part.region.site(leg.from));
    left > SLACK && part.region.legs.iter().any(leaves_last_site)
}

/// The crews that are at a raft, the likeliest last.
pub fn list(
    placement: &Placement,
    Estimate { left, total }: &Estimate,
    aim: Aim,
    lps: &mut Lps,
    preferences: &mut Preferences,
    meter: &mut Meter,
) -> Result<Vec<Candidate>, Stop> {
    let (flow, mut candidates) = (lps.flow, Vec::new());
    let is_unfinished = |index: usize| is_left_unfinished(&flow.parts[index], placement, left[index]);
    let turns_back = aim.finishes_regions() && (0..flow.parts.len()).any(is_unfinished);
    for (index, part) in
        flow.parts.iter().enumerate().filter(|&(index, _)| !turns_back || is_unfinished(index))
    {
        if !part.region.legs.iter().any(|leg| may_leave(placement, leg))
            || lps.solve(index, placement, f64::MAX, meter)?.is_none()
        {
            continue;
        }
        let (simplex, scale) = (&lps.simplexes[index], part.lp(flow.objective).scale());
        let rounded = |cost: f64| lps.rounded(index, placement, cost);
        let others = total.saturating_sub(rounded(left[index]));
        let used: HashMap<usize, f64> = simplex.used().collect();
        // The columns come leg by leg, with gaps where the LP was narrowed.
        let (mut columns, mut end) = (simplex.reduced_costs().peekable(), 0);
        for &leg in &part.region.legs {
            let (crews, first) = (flow.crews.of(leg.raft), end);
            end += crews.len();
            meter.tick(crews.len() as u64 / 2)?;
            while let Some((column, reduced)) = columns.next_if(|(column, _)| *column < end) {
                let crew = crews[column - first].members;
                if !may_leave(placement, &leg) || crew & !placement.groups[leg.from] != 0 {
                    continue;
                }
                let estimate = others.saturating_add(rounded(left[index] + reduced * scale));
                let times_used = if reduced < SLACK { used.get(&column).copied() } else { None };
                let order = preferences.order(crew, reduced, times_used);
                if estimate <= aim.most {
                    candidates.push(Candidate { leg, crew, part: index, estimate, order });
                }
            }
        }
    }
    let by_order = |one: &Candidate, other: &Candidate| one.order.total_cmp(&other.order);
    if candidates.len() > MOST_CANDIDATES {
        candidates.select_nth_unstable_by(MOST_CANDIDATES, by_order);
        // A copy gives back the room of the others, which truncating would keep.
        candidates = candidates[..MOST_CANDIDATES].to_vec();
    }
    candidates.sort_by(|one, other| by_order(other, one));
    Ok(candidates)
}
