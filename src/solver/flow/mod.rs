//! The flow bound: a linear programme over crews, whose size does not double with each entity.
//!
//! Forget the order of the crossings, and with it the land rules. What is left is how often each crew takes each
//! leg, such that everyone and every raft flows from where it is to where it must end. If crews may be used in
//! fractions, the cheapest way is a linear programme. Its prices, once [`potential`] has checked them in whole
//! numbers, bound the cost from every position by one sum. A [`Dive`] follows its solution to a plan, and if
//! that plan meets the bound, it is proved best with no search. If it does not, the bound is *sharpened* with the
//! land rules that matter most.

mod crew_table;
mod dive;
mod potential;
mod programme;
mod region;
mod rows;
mod simplex;
mod walk;

pub use self::crew_table::Crew;
use self::crew_table::CrewTable;
pub use self::dive::Dive;
use self::programme::{Demands, Programme};
use self::region::Region;
use self::walk::Walk;
use super::group::{self, Group, Placement};
use super::land_rules::{LandRules, Rule};
use crate::game::{Classic, Flows, Game, Leg, Position};
use crate::search::{Cost, Meter, Objective, Stop};

/// The most legs times crews.
const MOST_COLUMNS: usize = 1_000_000;
/// The most rules that get rows in one programme.
const MOST_WALKS: usize = 8;

/// One region's share of the bound.
#[derive(Debug)]
struct Part {
    region: Region,
    /// Where one raft goes to and fro between two sites and must end at this one.
    last_site: Option<usize>,
    steps: Programme,
    time: Option<Programme>,
}

#[derive(Debug)]
pub struct FlowBound {
    crews: CrewTable,
    parts: Vec<Part>,
    /// By place, who must end there.
    goals: Vec<Group>,
    /// What is minimised first.
    objective: Objective,
}

/// A crew on some leg, with how far it is from paying its way in the objective.
#[derive(Clone, Copy, Debug)]
pub struct RatedCrew {
    pub crew: Crew,
    pub waste: i64,
}

impl Part {
    fn new(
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

    fn demands<'a>(&'a self, placement: &'a Placement, crossings: u32) -> Demands<'a> {
        Demands { region: &self.region, placement, crossings }
    }

    /// The least number from `crossings` on that leaves the raft on the right side.
    fn with_parity(&self, placement: &Placement, crossings: u64) -> u64 {
        let is_odd =
            self.last_site.zip(placement.rafts[0]).map(|(last, raft)| self.region.site(raft) != last);
        crossings.saturating_add(is_odd.is_some_and(|is_odd| is_odd != (crossings % 2 == 1)).into())
    }

    #[inline]
    fn crossings(&self, placement: &Placement) -> Option<u32> {
        let least = self.steps.least_cost(self.demands(placement, 0))?;
        Some(self.with_parity(placement, least).try_into().unwrap_or(u32::MAX))
    }

    #[inline]
    fn cost(&self, placement: &Placement) -> Option<Cost> {
        let steps = self.crossings(placement)?;
        let time =
            self.time.as_ref().map_or(Some(0), |time| time.least_cost(self.demands(placement, steps)))?;
        Some(Cost { steps, time })
    }

    fn programme(&self, objective: Objective) -> &Programme {
        self.time.as_ref().filter(|_| objective == Objective::Time).unwrap_or(&self.steps)
    }
}

impl FlowBound {
    pub fn may_suit(game: &Game) -> bool {
        game.cast.entities.len() <= group::MAX_ENTITIES
    }

    /// It holds in every position, and is tightest on the way from `start`. [`Stop::Effort`] if there are too many
    /// entities or crews.
    pub fn new(game: &Game, start: &Position, meter: &mut Meter) -> Result<Self, Stop> {
        if !Self::may_suit(game) {
            return Err(Stop::Effort);
        }
        let (flows, regions) = (Flows::of(game), Region::all(game));
        let legs: usize = regions.iter().map(|region| region.legs.len()).sum();
        let crews = CrewTable::new(game, MOST_COLUMNS / legs.max(2), meter)?;
        let start = Placement::of(game, &start.whereabouts);
        let parts = regions
            .into_iter()
            .map(|region| Part::new(&flows, region, &crews, &start, meter))
            .collect::<Result<_, _>>()?;
        Ok(Self { crews, parts, goals: group::by_goal(game), objective: game.first_objective() })
    }

    /// Solves the programmes of the objective again with walks, for the rules about those who cross most often.
    pub fn sharpen(&mut self, classic: &Classic, start: &Position, meter: &mut Meter) -> Result<(), Stop> {
        let (flows, rules) = (Flows::of(classic.game), LandRules::new(classic, meter)?);
        let start = Placement::of(classic.game, &start.whereabouts);
        for index in 0..self.parts.len() {
            let part = &self.parts[index];
            let used = || {
                part.programme(self.objective)
                    .simplex
                    .used()
                    .filter_map(|(column, value)| Some((self.crew_in_column(part, column)?, value)))
            };
            let traffic = |rule: &Rule| -> f64 {
                used().map(|(crew, value)| value * f64::from((crew.members & rule.reads).count_ones())).sum()
            };
            let mut rated: Vec<_> = rules
                .iter()
                .filter(|rule| Walk::suits(rule, &part.region))
                .map(|rule| (rule, traffic(rule)))
                .collect();
            rated.sort_by(|(_, one), (_, other)| other.total_cmp(one));
            let chosen: Vec<&Rule> = rated.into_iter().take(MOST_WALKS).map(|(rule, _)| rule).collect();
            if chosen.is_empty() {
                continue;
            }
            let crossings = part.crossings(&start).unwrap_or(0);
            let sharper = Programme::solved(
                &flows,
                &self.crews,
                self.objective,
                &chosen,
                part.demands(&start, crossings),
                meter,
            )?;
            let Part { steps, time, .. } = &mut self.parts[index];
            *time.as_mut().filter(|_| self.objective == Objective::Time).unwrap_or(steps) = sharper;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let programmes = self.parts.iter().flat_map(|part| part.time.iter().chain([&part.steps]));
        programmes.map(|programme| programme.bytes).sum::<usize>()
            + self.crews.all().count() * size_of::<Crew>()
    }

    /// The programmes are about plans with a last crossing, and from here none may be needed.
    fn may_be_an_end(&self, placement: &Placement) -> bool {
        self.away(placement) == 0
    }

    /// Whoever is not at their goal.
    #[inline]
    pub fn away(&self, placement: &Placement) -> Group {
        self.goals.iter().zip(&placement.groups).fold(0, |away, (goal, group)| away | goal & !group)
    }

    /// `None` for a slack column.
    fn crew_in_column(&self, part: &Part, mut column: usize) -> Option<&Crew> {
        part.region.legs.iter().map(|leg| self.crews.of(leg.raft)).find_map(|crews| {
            let crew = crews.get(column);
            column = column.saturating_sub(crews.len());
            crew
        })
    }

    /// No plan from the placement has fewer crossings, and none takes less time; `None` if there is no plan.
    #[inline]
    pub fn of(&self, placement: &Placement) -> Option<Cost> {
        if self.may_be_an_end(placement) {
            return Some(Cost::default());
        }
        self.parts.iter().try_fold(Cost::default(), |total, part| Some(total.plus(part.cost(placement)?)))
    }

    /// Each leg with its crews, the least wasteful first.
    pub fn rated_crews(&self, meter: &mut Meter) -> Result<Vec<(Leg, Vec<RatedCrew>)>, Stop> {
        let mut legs = Vec::new();
        for part in &self.parts {
            let (programme, mut column) = (part.programme(self.objective), 0);
            for &leg in &part.region.legs {
                let mut rated = Vec::new();
                meter.reserve(&mut rated, self.crews.of(leg.raft).len())?;
                for &crew in self.crews.of(leg.raft) {
                    meter.tick(20)?;
                    rated.push(RatedCrew {
                        crew,
                        waste: programme.waste(column).try_into().unwrap_or(i64::MAX),
                    });
                    column += 1;
                }
                rated.sort_by_key(|rated| rated.waste);
                legs.push((leg, rated));
            }
        }
        Ok(legs)
    }

    /// A plan from the placement that starts on this leg with a crew that wastes more costs over `most` in the
    /// objective.
    pub fn most_waste(&self, placement: &Placement, leg: Leg, mut most: u64) -> Option<i64> {
        let mut own = None;
        for part in &self.parts {
            if part.region.site(leg.from) == part.region.site(leg.to) {
                most = most.checked_sub(self.objective.of(part.cost(placement)?))?;
            } else {
                own = Some(part);
            }
        }
        let part = own?;
        let waste = part
            .programme(self.objective)
            .most_waste(part.demands(placement, part.crossings(placement)?), most);
        Some(waste.clamp(-1, i64::MAX.into()) as i64)
    }
}
