//! One region's share of the flow bound. No crossing belongs to two regions, so the shares add up.

use super::crew_table::CrewTable;
use super::programme::{Demands, Programme};
use super::region::Region;
use crate::game::Flows;
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::group::Placement;

#[derive(Debug)]
pub struct Part {
    pub region: Region,
    /// Where one raft goes to and fro between two sites and must end at this one.
    pub last_site: Option<usize>,
    steps: Programme,
    time: Option<Programme>,
}

impl Part {
    pub fn new(
        flows: &Flows,
        region: Region,
        crews: &CrewTable,
        start: &Placement,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let last_site = match flows.raft_ends[..] {
            [Some(ends)] if region.sites == 2 => (0..2).find(|site| region.sites_of(ends) == 1 << site),
            _ => None,
        };
        let demands = Demands { region: &region, placement: start, crossings: 0 };
        let steps = Programme::solved(flows, crews, Objective::Steps, &[], demands, meter)?;
        let mut part = Self { region, last_site, steps, time: None };
        if flows.game.is_timed() {
            let demands = part.demands(start, part.crossings(start).unwrap_or(0));
            part.time = Some(Programme::solved(flows, crews, Objective::Time, &[], demands, meter)?);
        }
        Ok(part)
    }

    pub fn demands<'a>(&'a self, placement: &'a Placement, crossings: u32) -> Demands<'a> {
        Demands { region: &self.region, placement, crossings }
    }

    /// The least number from `crossings` on that leaves the raft on the right side.
    pub fn with_parity(&self, placement: &Placement, crossings: u64) -> u64 {
        let is_odd =
            self.last_site.zip(placement.rafts[0]).map(|(last, raft)| self.region.site(raft) != last);
        crossings.saturating_add(is_odd.is_some_and(|is_odd| is_odd != (crossings % 2 == 1)).into())
    }

    /// The fewest crossings of the region in any plan; `None` if there is no plan.
    #[inline]
    pub fn crossings(&self, placement: &Placement) -> Option<u32> {
        let least = self.steps.least_cost(self.demands(placement, 0))?;
        Some(self.with_parity(placement, least).try_into().unwrap_or(u32::MAX))
    }

    #[inline]
    pub fn cost(&self, placement: &Placement) -> Option<Cost> {
        let steps = self.crossings(placement)?;
        let time =
            self.time.as_ref().map_or(Some(0), |time| time.least_cost(self.demands(placement, steps)))?;
        Some(Cost { steps, time })
    }

    pub fn programme(&self, objective: Objective) -> &Programme {
        self.time.as_ref().filter(|_| objective == Objective::Time).unwrap_or(&self.steps)
    }

    pub fn programme_mut(&mut self, objective: Objective) -> &mut Programme {
        self.time.as_mut().filter(|_| objective == Objective::Time).unwrap_or(&mut self.steps)
    }

    pub fn bytes(&self) -> usize {
        self.steps.bytes + self.time.as_ref().map_or(0, |time| time.bytes)
    }
}
