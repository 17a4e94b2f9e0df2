//! The flow bound of a whole game, as the sum of its parts.

use super::crew_table::{Crew, CrewTable};
use super::part::Part;
use super::programme::Programme;
use super::region::Region;
use super::walk::Walk;
use crate::game::{Classic, Flows, Game, Leg, Position};
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::group::{self, Group, Placement};
use crate::solver::land_rules::{LandRules, Rule};

/// The most legs times crews.
const MOST_COLUMNS: usize = 1_000_000;
/// The most rules that get rows in one programme.
const MOST_WALKS: usize = 8;

#[derive(Debug)]
pub struct FlowBound {
    pub(super) crews: CrewTable,
    pub(super) parts: Vec<Part>,
    /// By place, who must end there.
    pub(super) goals: Vec<Group>,
    /// What is minimised first.
    pub(super) objective: Objective,
}

/// A crew on some leg, with how far it is from paying its way in the objective.
#[derive(Clone, Copy, Debug)]
pub struct RatedCrew {
    pub crew: Crew,
    pub waste: i64,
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
            let chosen = self.busiest_rules(part, &rules);
            if chosen.is_empty() {
                continue;
            }
            let demands = part.demands(&start, part.crossings(&start).unwrap_or(0));
            let sharper = Programme::solved(&flows, &self.crews, self.objective, &chosen, demands, meter)?;
            *self.parts[index].programme_mut(self.objective) = sharper;
        }
        Ok(())
    }

    /// The rules that suit a walk, and whose entities cross most often in a part's solution.
    fn busiest_rules<'r>(&self, part: &Part, rules: &'r LandRules) -> Vec<&'r Rule> {
        let traffic = |rule: &Rule| -> f64 {
            let used = part.programme(self.objective).simplex.used();
            used.filter_map(|(column, value)| Some((self.crew_in_column(part, column)?, value)))
                .map(|(crew, value)| value * f64::from((crew.members & rule.reads).count_ones()))
                .sum()
        };
        let suitable = rules.iter().filter(|rule| Walk::suits(rule, &part.region));
        let mut rated: Vec<_> = suitable.map(|rule| (rule, traffic(rule))).collect();
        rated.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        rated.into_iter().take(MOST_WALKS).map(|(rule, _)| rule).collect()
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
        // The programmes are about plans with a last crossing, and from here none may be needed.
        if self.away(placement) == 0 {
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

    /// The most that the crew of a first crossing on this leg may waste, in a plan whose objective is `most` or
    /// less. `None` if there is no such plan.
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
