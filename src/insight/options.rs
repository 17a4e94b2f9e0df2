//! Every crossing that could come next: is it best, longer, lost or illegal? And of a plan's own crossings, which go
//! against the obvious choice?

use crate::base::order::Order;
use crate::game::{Crossing, Game, Likeness, Location, Measure, Plan, Position, Refusal, Step, Worth};
use crate::search::{Budget, Flow, Meter, Space, Stop};
use crate::solver::{self, CountSpace, Layout};

pub const MOST_OPTIONS: usize = 2_000;
/// Once the time is up, crossings are still listed without a search. Each takes work in line with the cast, so the
/// list ends when they have gone through this many entities.
const MOST_LATE_ENTITIES: usize = 500_000;

#[derive(Clone, Debug)]
pub enum Prospect {
    /// The plan holds this crossing and a best finish after it.
    Best(Plan),
    Longer(Plan),
    /// No plan is left after it.
    Lost(Step),
    Illegal(Refusal),
    Unknown(Step, Stop),
}

impl Prospect {
    fn bytes(&self) -> usize {
        let steps = match self {
            Self::Best(plan) | Self::Longer(plan) => &plan.steps[..],
            Self::Lost(step) | Self::Unknown(step, _) => std::slice::from_ref(step),
            Self::Illegal(_) => &[],
        };
        steps.iter().map(|step| size_of::<Step>() + step.heap_bytes()).sum()
    }

    /// The best sorts first.
    fn order(&self) -> impl Ord + use<> {
        match self {
            Self::Best(_) => (0, 0),
            Self::Longer(rest) => (1, rest.steps.len()),
            Self::Unknown(..) => (2, 0),
            Self::Lost(_) => (3, 0),
            Self::Illegal(_) => (4, 0),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub position: Position,
    /// The best first.
    pub judged: Vec<(Crossing, Prospect)>,
    /// Of the whole game, if it is finished in a best way from here.
    pub best: Option<Worth>,
    /// Why some are missing or not judged.
    pub stopped: Option<Stop>,
}

/// The crossings whose crew fits the seats and has a rower, legal or not, with like crews listed once.
pub fn candidates(
    game: &Game,
    position: &Position,
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Crossing>, Stop> {
    let seats_only = game.keeping_only(|measure| matches!(measure, Measure::Seats(_)));
    let layout = Layout::new(game, position, Likeness::Full);
    let named = layout.sorted(game, position);
    let (space, mut crossings) = (CountSpace::new(&seats_only, &layout, position), Vec::new());
    space.each_successor(&space.start(), meter, &mut |meter, successor| {
        let mut crossing = named.name(&seats_only, successor.counts, successor.leg);
        meter.claim(100 + 16 * crossing.crew.len())?;
        crossing.crew.sort_unstable();
        crossing.stay.sort_unstable();
        crossings.push(crossing);
        Ok(if crossings.len() < most { Flow::More } else { Flow::Enough })
    })?;
    crossings.order_by(|one, other| one.order().cmp(&other.order()));
    Ok(crossings)
}

/// The worth of a whole game.
pub fn worth_after(game: &Game, made: &[Step], rest: &Plan) -> Worth {
    Plan { steps: [made, &rest.steps].concat() }.worth(game)
}

/// `made` must be legal.
pub fn options(game: &Game, made: &[Step], budget: &Budget) -> Result<Options, Stop> {
    let position = Position::after(game, made);
    let best = solver::best_plan(game, &position, budget)?.map(|rest| worth_after(game, made, &rest));
    let crossings = candidates(game, &position, MOST_OPTIONS + 1, &mut Meter::new(budget))?;
    Ok(try_each(game, made, position, crossings, best, budget))
}

fn try_each(
    game: &Game,
    made: &[Step],
    position: Position,
    mut crossings: Vec<Crossing>,
    best: Option<Worth>,
    budget: &Budget,
) -> Options {
    let mut stopped = (crossings.len() > MOST_OPTIONS).then_some(Stop::Effort);
    crossings.truncate(MOST_OPTIONS);
    let (mut judged, mut kept_bytes, mut late_entities) = (Vec::new(), 0, 0);
    for crossing in crossings {
        if let Err(stop) = budget.check() {
            late_entities += game.cast.entities.len();
            if late_entities > MOST_LATE_ENTITIES {
                stopped = Some(stop);
                break;
            }
        }
        // Each prospect keeps a whole plan. They may take half of the memory, and each search gets what is left.
        if kept_bytes > budget.table_memory() / 2 {
            stopped = Some(Stop::Memory);
            break;
        }
        let budget = Budget { memory: budget.memory - kept_bytes, ..budget.clone() };
        let prospect = prospect(game, made, &position, &crossing, best, &budget);
        if let Prospect::Unknown(_, stop) = prospect {
            stopped = Some(stop);
        }
        kept_bytes += prospect.bytes();
        judged.push((crossing, prospect));
    }
    judged.order_by_key(|(_, prospect)| prospect.order());
    Options { position, judged, best, stopped }
}

/// `made` leads to `position`, and `best` is what a best finish from there makes the whole game worth.
fn prospect(
    game: &Game,
    made: &[Step],
    position: &Position,
    crossing: &Crossing,
    best: Option<Worth>,
    budget: &Budget,
) -> Prospect {
    let mut after = position.clone();
    let step = match after.cross(game, crossing.clone()) {
        Ok(step) => step,
        Err(refusal) => return Prospect::Illegal(refusal),
    };
    // With no plan from here, there is none after any crossing either.
    let Some(best) = best else { return Prospect::Lost(step) };
    // A search sorts the whole cast before it first looks at the clock.
    match budget.check().and_then(|()| solver::best_plan(game, &after, budget)) {
        Ok(None) => Prospect::Lost(step),
        Ok(Some(finish)) => {
            let rest = Plan { steps: std::iter::once(step).chain(finish.steps).collect() };
            if worth_after(game, made, &rest) == best { Prospect::Best(rest) } else { Prospect::Longer(rest) }
        }
        Err(stop) => Prospect::Unknown(step, stop),
    }
}

/// A crossing takes somebody away from their goal who is not needed to row.
#[derive(Clone, Debug)]
pub struct Surprise {
    /// The same crossing without them.
    pub obvious: Crossing,
    /// What is wrong with that, where it is illegal.
    pub refusal: Option<Refusal>,
}

/// One for each crossing. No search is needed: only the next crossing is looked at.
pub fn surprises(game: &Game, plan: &Plan, budget: &Budget) -> Result<Vec<Option<Surprise>>, Stop> {
    let (mut position, mut meter, mut all) = (Position::start(game), Meter::new(budget), Vec::new());
    for Step { crossing, .. } in &plan.steps {
        meter.tick(50 * game.cast.entities.len() as u64)?;
        all.push(surprise(game, &position, crossing));
        position.cross(game, crossing.clone()).expect("the steps of a plan are legal");
    }
    Ok(all)
}

fn surprise(game: &Game, position: &Position, crossing: &Crossing) -> Option<Surprise> {
    let (leg, history) = (crossing.leg, position.history(game));
    let [from, to] = [leg.from, leg.to].map(|place| game.distances(place));
    let goes_away = |entity: &usize| {
        game.cast
            .profile(*entity)
            .goal
            .is_some_and(|goal| to[goal].is_none_or(|after| from[goal].is_some_and(|before| after > before)))
    };
    let must_go = |entity: &usize| position.whereabouts.location(*entity) == Location::Aboard(leg.raft);
    let rows = |entity: &usize| game.rows(game.cast.profile(*entity), history);
    let mut crew: Vec<usize> =
        crossing.crew.iter().copied().filter(|entity| !goes_away(entity) || must_go(entity)).collect();
    if game.rafts[leg.raft].needs_rower && !crew.iter().any(rows) {
        crew.extend(crossing.crew.iter().copied().find(rows));
        crew.sort_unstable();
    }
    (crew.len() < crossing.crew.len()).then(|| {
        let stay = crossing.stay.iter().copied().filter(|entity| crew.contains(entity)).collect();
        let obvious = Crossing { leg, crew, stay };
        Surprise { refusal: position.clone().cross(game, obvious.clone()).err(), obvious }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_options_of_a_crowd_end_soon_after_the_time_is_up() {
        let text = r#"{"Entities": [{"Name": "A", "Count": 50000, "CanRow": true}], "CrossingConstraints": {"RaftCapacity": 60}}"#;
        let game = crate::scenario::read(text, &Default::default(), &Default::default()).unwrap().game;
        let listed = |timeout| {
            let (start, budget) = (Position::start(&game), Budget::default());
            let crossings = candidates(&game, &start, MOST_OPTIONS, &mut Meter::new(&budget)).unwrap();
            let options = try_each(&game, &[], start, crossings, None, &Budget { timeout, ..budget });
            (options.judged.len(), options.stopped)
        };
        assert_eq!(listed(None), (60, None));
        assert_eq!(listed(Some(std::time::Duration::ZERO)), (10, Some(Stop::Time)));
    }
}
