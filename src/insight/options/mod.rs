//! Every crossing that could come next, judged: is it best, longer, lost or illegal?

mod remarks;

pub use self::remarks::{Remarks, Surprise, remarks};
use crate::game::{Crossing, Game, Likeness, Measure, Plan, Position, Refusal, Step, Worth};
use crate::search::{Budget, Flow, Meter, Space, Stop};
use crate::solver::{self, CountSpace, Layout};

pub const MOST_OPTIONS: usize = 2_000;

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
    space.each_successor(&space.start(), meter, |meter, successor| {
        let mut crossing = named.name(&seats_only, successor.census, successor.leg);
        meter.claim(100 + 16 * crossing.crew.len())?;
        crossing.crew.sort_unstable();
        crossing.stay.sort_unstable();
        crossings.push(crossing);
        Ok(if crossings.len() < most { Flow::More } else { Flow::Enough })
    })?;
    crossings.sort_by(|one, other| one.order().cmp(&other.order()));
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
    let mut crossings = candidates(game, &position, MOST_OPTIONS + 1, &mut Meter::new(budget))?;
    let mut stopped = (crossings.len() > MOST_OPTIONS).then_some(Stop::Effort);
    crossings.truncate(MOST_OPTIONS);
    let mut judge = |crossing: &Crossing| {
        let mut after = position.clone();
        let step = match after.cross(game, crossing.clone()) {
            Ok(step) => step,
            Err(refusal) => return Prospect::Illegal(refusal),
        };
        // With no plan from here, there is none after any crossing either.
        match best.map_or(Ok(None), |_| solver::best_plan(game, &after, budget)) {
            Ok(None) => Prospect::Lost(step),
            Ok(Some(finish)) => {
                let rest = Plan { steps: [&[step], &finish.steps[..]].concat() };
                if Some(worth_after(game, made, &rest)) == best {
                    Prospect::Best(rest)
                } else {
                    Prospect::Longer(rest)
                }
            }
            Err(stop) => Prospect::Unknown(step, *stopped.insert(stop)),
        }
    };
    let mut judged: Vec<_> =
        crossings.into_iter().map(|crossing| (crossing.clone(), judge(&crossing))).collect();
    judged.sort_by_key(|(_, prospect)| match prospect {
        Prospect::Best(_) => (0, 0),
        Prospect::Longer(rest) => (1, rest.steps.len()),
        Prospect::Unknown(..) => (2, 0),
        Prospect::Lost(_) => (3, 0),
        Prospect::Illegal(_) => (4, 0),
    });
    Ok(Options { position, judged, best, stopped })
}
