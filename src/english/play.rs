//! What a player is told: what to do, why not, a hint, and the result.

use super::nouns::the_place;
use super::{report, worth};
use crate::base::words::count;
use crate::game::{EntityId, Leg, Location, Plan, Worth};
use crate::scenario::Scenario;

/// The help that a player has had with a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Help {
    pub hints: usize,
    /// Whether the plan, or an analysis that gives it away, has been on screen.
    pub saw_plan: bool,
}

pub const NOBODY_STAYS: &str = "everyone gets off on arrival";
pub const SAW_PLAN: &str = "having seen the plan";
pub const NO_SOLUTION: &str = "This puzzle has no solution.";

/// `back` is how many crossings ago a plan was known to be left.
pub fn dead_end(back: Option<usize>) -> String {
    let before = back.map(|back| format!(" There was one {} ago.", count(back, "crossing")));
    format!("No plan is left from here.{}", before.unwrap_or_default())
}

pub fn out_of_reach(scenario: &Scenario, entity: EntityId, location: Location) -> String {
    format!("{} is {}, where nobody can board now", scenario.name(entity), scenario.at(location))
}

pub fn no_route(scenario: &Scenario, Leg { raft, from, to }: Leg) -> String {
    let [from, to] = [from, to].map(|place| &scenario.places[place]);
    format!("the {} cannot go straight from {from} to {to}", scenario.vessels[raft].name())
}

pub fn goes_along(scenario: &Scenario, entity: EntityId) -> String {
    format!("{} stayed aboard, and so goes along on this crossing", scenario.name(entity))
}

/// `leg` is the one that the next crossing is to take, if there is any.
pub fn invitation(scenario: &Scenario, leg: Option<Leg>, has_crew: bool) -> String {
    let Some(leg) = leg else { return "No route leads on.".into() };
    let raft = scenario.names_its_rafts().then(|| format!("the {} to ", scenario.vessels[leg.raft].name()));
    let to = the_place(&scenario.places[leg.to]);
    if has_crew {
        format!("Click {to} or press Enter to cross, or change the crew.")
    } else {
        format!("Pick a crew for {}{to} by click or number, then cross.", raft.unwrap_or_default())
    }
}

/// The first crew of a best finish. How long that is would give the optimum away, unless the plan was seen.
pub fn hint(scenario: &Scenario, finish: &Plan, help: Help) -> String {
    let crew = finish.steps.first().map(|next| report::crew(scenario, &next.crossing.crew));
    let left = help.saw_plan.then(|| format!("; {} to go", count(finish.steps.len(), "crossing")));
    format!("Hint: {}{}. Enter crosses.", crew.unwrap_or_default(), left.unwrap_or_default())
}

pub fn best_finish(finish: &Plan) -> String {
    format!("The best finish takes {} more", finish.steps.len())
}

/// `best` is given only if it is proved.
pub fn result(scenario: &Scenario, own: Worth, best: Option<Worth>, help: Help) -> String {
    let hints = if help.hints > 0 { format!(" with {}", count(help.hints, "hint")) } else { String::new() };
    let seen = if help.saw_plan { format!(", {SAW_PLAN}") } else { String::new() };
    let ending = match best {
        Some(best) if best == own => ": the best possible!".into(),
        Some(best) => format!("; the best is {}.", worth(scenario, best)),
        None => ".".into(),
    };
    format!("You did it in {}{hints}{seen}{ending}", worth(scenario, own))
}
