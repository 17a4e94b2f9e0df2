//! The flow bound of a whole game, as the sum of a [`Part`] for each region. No crossing belongs to two regions, so
//! the parts are additive.

use super::lp::{Crew, CrewTable, Demands, Lp};
use super::projection::Projection;
use super::region::Region;
use crate::game::{Classic, Flows, Game, Leg, Position};
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::group::{self, Group, Placement};
use crate::solver::land_rules::{LandRules, Rule};

/// The most legs times crews.
const MOST_COLUMNS: usize = 1_000_000;
/// The most rules that get rows in one LP.
const MOST_PROJECTIONS: usize = 8;

#[derive(Debug)]
pub struct FlowBound {
    pub(super) crews: CrewTable,
    pub(super) parts: Vec<Part>,
    /// By place, who must end there.
    pub(super) goals: Vec<Group>,
    /// What is minimised first.
    pub(super) objective: Objective,
}

/// A crew on some leg, with its reduced cost in the LP of the objective.
#[derive(Clone, Copy, Debug)]
pub struct PricedCrew {
    pub crew: Crew,
    pub reduced_cost: i64,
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

    /// Solves the LPs of the objective again with projections, for the rules about those who cross most often.
    pub fn tighten(&mut self, classic: &Classic, start: &Position, meter: &mut Meter) -> Result<(), Stop> {
        let (flows, rules) = (Flows::of(classic.game), LandRules::new(classic, meter)?);
        let start = Placement::of(classic.game, &start.whereabouts);
        for index in 0..self.parts.len() {
            let part = &self.parts[index];
            let chosen = self.busiest_rules(part, &rules);
            if chosen.is_empty() {
                continue;
            }
            let demands = part.demands(&start, part.crossings(&start).unwrap_or(0));
            let tighter = Lp::solved(&flows, &self.crews, self.objective, &chosen, demands, meter)?;
            *self.parts[index].lp_mut(self.objective) = tighter;
        }
        Ok(())
    }

    /// The rules that suit a projection, and whose entities cross most often in a part's solution.
    fn busiest_rules<'r>(&self, part: &Part, rules: &'r LandRules) -> Vec<&'r Rule> {
        let traffic = |rule: &Rule| -> f64 {
            let used = part.lp(self.objective).simplex.used();
            used.filter_map(|(column, value)| Some((self.crew_in_column(part, column)?, value)))
                .map(|(crew, value)| value * f64::from((crew.members & rule.reads).count_ones()))
                .sum()
        };
        let suitable = rules.iter().filter(|rule| Projection::suits(rule, &part.region));
        let mut priced: Vec<_> = suitable.map(|rule| (rule, traffic(rule))).collect();
        priced.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        priced.into_iter().take(MOST_PROJECTIONS).map(|(rule, _)| rule).collect()
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().map(Part::bytes).sum::<usize>() + self.crews.all().count() * size_of::<Crew>()
    }

    /// Whoever is not at their goal.
    #[inline]
    pub fn away(&self, placement: &Placement) -> Group {
        self.goals.iter().zip(&placement.groups).fold(0, |away, (goal, group)| away | goal & !group)
    }

    /// `None` for a slack column.
    pub(super) fn crew_in_column(&self, part: &Part, mut column: usize) -> Option<&Crew> {
        part.region.legs.iter().map(|leg| self.crews.of(leg.raft)).find_map(|crews| {
            let crew = crews.get(column);
            column = column.saturating_sub(crews.len());
            crew
        })
    }

    /// No plan from the placement has fewer crossings, and none takes less time; `None` if there is no plan.
    #[inline]
    pub fn of(&self, placement: &Placement) -> Option<Cost> {
        // The LPs are about plans with a last crossing, and from here none may be needed.
        if self.away(placement) == 0 {
            return Some(Cost::default());
        }
        self.parts.iter().try_fold(Cost::default(), |total, part| Some(total.plus(part.cost(placement)?)))
    }

    /// Each leg with its crews, the least reduced cost first.
    pub fn priced_crews(&self, meter: &mut Meter) -> Result<Vec<(Leg, Vec<PricedCrew>)>, Stop> {
        let mut legs = Vec::new();
        for part in &self.parts {
            let (lp, mut column) = (part.lp(self.objective), 0);
            for &leg in &part.region.legs {
                let mut priced = Vec::new();
                meter.reserve(&mut priced, self.crews.of(leg.raft).len())?;
                for &crew in self.crews.of(leg.raft) {
                    meter.tick(20)?;
                    priced.push(PricedCrew {
                        crew,
                        reduced_cost: lp.reduced_cost(column).try_into().unwrap_or(i64::MAX),
                    });
                    column += 1;
                }
                priced.sort_by_key(|priced| priced.reduced_cost);
                legs.push((leg, priced));
            }
        }
        Ok(legs)
    }

    /// The greatest reduced cost that a first crossing on this leg may have, in a plan whose objective is `most` or
    /// less. `None` if there is no such plan.
    pub fn most_reduced_cost(&self, placement: &Placement, leg: Leg, mut most: u64) -> Option<i64> {
        let mut own = None;
        for part in &self.parts {
            if part.region.site(leg.from) == part.region.site(leg.to) {
                most = most.checked_sub(self.objective.of(part.cost(placement)?))?;
            } else {
                own = Some(part);
            }
        }
        let part = own?;
        let reduced_cost = part
            .lp(self.objective)
            .most_reduced_cost(part.demands(placement, part.crossings(placement)?), most);
        Some(reduced_cost.clamp(-1, i64::MAX.into()) as i64)
    }
}

#[derive(Debug)]
pub struct Part {
    pub region: Region,
    /// Where one raft goes to and fro between two sites and must end at this one.
    pub last_site: Option<usize>,
    steps: Lp,
    time: Option<Lp>,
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
        let steps = Lp::solved(flows, crews, Objective::Steps, &[], demands, meter)?;
        let mut part = Self { region, last_site, steps, time: None };
        if flows.game.is_timed() {
            let demands = part.demands(start, part.crossings(start).unwrap_or(0));
            part.time = Some(Lp::solved(flows, crews, Objective::Time, &[], demands, meter)?);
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

    pub fn lp(&self, objective: Objective) -> &Lp {
        self.time.as_ref().filter(|_| objective == Objective::Time).unwrap_or(&self.steps)
    }

    pub fn lp_mut(&mut self, objective: Objective) -> &mut Lp {
        self.time.as_mut().filter(|_| objective == Objective::Time).unwrap_or(&mut self.steps)
    }

    pub fn bytes(&self) -> usize {
        self.steps.bytes + self.time.as_ref().map_or(0, |time| time.bytes)
    }
}
