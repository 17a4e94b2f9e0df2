//! The flow bound of a whole game, as the sum of a [`Part`] for each region. No crossing belongs to two regions, so
//! the parts are additive.

use std::cell::RefCell;
use std::rc::Rc;

use super::census::Census;
use super::crews::{CrewTable, Trips};
use super::lp::{Demands, Lp, MOST_ROWS};
use super::region::Region;
use super::rows::Rows;
use crate::game::{Flows, Game, Linear, Position, crews};
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::layout::Layout;

/// A larger crew would make each column, and each way to board it, too long.
const MOST_SEATS: usize = 64;

#[derive(Debug)]
pub struct FlowBound<'a> {
    pub(super) game: &'a Game,
    pub(super) layout: &'a Layout,
    pub(super) parts: Vec<Part<'a>>,
    /// What is minimised first.
    pub(super) objective: Objective,
    pub(super) start: Census,
    /// Working space.
    census: RefCell<Census>,
}

impl<'a> FlowBound<'a> {
    /// It may still turn out to have too many rows or crews.
    pub fn may_suit(game: &Game, layout: &Layout) -> bool {
        layout.sorts.len() * (1 + usize::from(game.is_timed())) < MOST_ROWS
            && (0..game.rafts.len()).all(|raft| crews::most_aboard(game, raft) <= MOST_SEATS)
            && Linear::covers_the_score(game)
    }

    /// Whether it also makes the other bounds idle, as it does where the states double with each class or two.
    pub fn may_lead(game: &Game, layout: &Layout) -> bool {
        layout.has_many_classes() && Self::may_suit(game, layout)
    }

    /// It holds in every position that `start` leads to, and is tightest on the best way from there. [`Stop::Effort`] if
    /// it would be too large.
    pub fn new(
        game: &'a Game,
        layout: &'a Layout,
        crews: &Rc<CrewTable>,
        start: &Position,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (flows, mut parts) = (Flows::of(game), Vec::new());
        let start = Census::of(game, layout, &layout.encode(game, start), start.cost);
        for region in Region::all(game) {
            let trips = Trips::new(game, crews, &region.legs);
            let mut solved = |measure, crossings| {
                let rows = Rows::new(&flows, layout, &region, &trips, measure, &start, meter)?;
                Lp::solved(rows, &trips, measure, Demands { census: &start, crossings }, &[], meter)
            };
            let last_site = match flows.raft_ends[..] {
                [Some(ends)] if region.sites == 2 => (0..2).find(|site| region.sites_of(ends) == 1 << site),
                _ => None,
            };
            let steps = solved(Objective::Steps, 0)?;
            let mut part =
                Part { region: region.clone(), trips: trips.clone(), last_site, steps, time: None };
            if game.is_timed() {
                part.time = Some(solved(Objective::Time, part.crossings(&start).unwrap_or(0))?);
            }
            parts.push(part);
        }
        Ok(Self { game, layout, parts, objective: game.first_objective(), start, census: RefCell::default() })
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().flat_map(|part| part.time.iter().chain([&part.steps])).map(Lp::bytes).sum()
    }

    /// Of the plans that go on from a state within the limits, none has fewer crossings and none takes less time; `None`
    /// if there is none. It is about plans with a last crossing, and so does not hold in a state where one may end.
    pub fn of(&self, state: &[u64], spent: Cost) -> Option<Cost> {
        let census = &mut self.census.borrow_mut();
        census.read(self.game, self.layout, state, spent);
        self.at(census)
    }

    pub(super) fn at(&self, census: &Census) -> Option<Cost> {
        self.parts.iter().try_fold(Cost::default(), |total, part| Some(total.plus(part.cost(census)?)))
    }

    /// The most that one part may add to the objective, in a plan whose objective is `most` or less.
    pub(super) fn most_for_part(&self, index: usize, census: &Census, most: u64) -> Option<u64> {
        let mut others = self.parts.iter().enumerate().filter(|&(other, _)| other != index);
        let most = others
            .try_fold(most, |most, (_, part)| most.checked_sub(self.objective.of(part.cost(census)?)))?;
        let has_wrong_parity =
            self.objective == Objective::Steps && self.parts[index].with_parity(census, most) > most;
        most.checked_sub(has_wrong_parity.into())
    }
}

#[derive(Debug)]
pub struct Part<'a> {
    pub region: Region,
    pub trips: Trips,
    /// Where one raft goes to and fro between two sites and must end at this one.
    pub last_site: Option<usize>,
    steps: Lp<'a>,
    time: Option<Lp<'a>>,
}

impl<'a> Part<'a> {
    pub fn lp(&self, objective: Objective) -> &Lp<'a> {
        self.time.as_ref().filter(|_| objective == Objective::Time).unwrap_or(&self.steps)
    }

    pub fn lp_mut(&mut self, objective: Objective) -> &mut Lp<'a> {
        self.time.as_mut().filter(|_| objective == Objective::Time).unwrap_or(&mut self.steps)
    }

    pub fn demands<'c>(&self, census: &'c Census) -> Demands<'c> {
        // Only the LP for time asks for the crossings.
        Demands { census, crossings: self.time.as_ref().and_then(|_| self.crossings(census)).unwrap_or(0) }
    }

    /// The least number from `crossings` on that leaves the raft on the right side.
    pub fn with_parity(&self, census: &Census, crossings: u64) -> u64 {
        let is_odd = self.last_site.zip(census.rafts[0]).map(|(last, raft)| self.region.site(raft) != last);
        crossings.saturating_add(is_odd.is_some_and(|is_odd| is_odd != (crossings % 2 == 1)).into())
    }

    /// The fewest crossings of the region in any plan; `None` if there is no plan.
    fn crossings(&self, census: &Census) -> Option<u32> {
        let least = self.steps.least_cost(Demands { census, crossings: 0 })?;
        Some(self.with_parity(census, least).try_into().unwrap_or(u32::MAX))
    }

    fn cost(&self, census: &Census) -> Option<Cost> {
        let crossings = self.crossings(census)?;
        let time =
            self.time.as_ref().map_or(Some(0), |time| time.least_cost(Demands { census, crossings }))?;
        Some(Cost { steps: crossings, time })
    }
}
