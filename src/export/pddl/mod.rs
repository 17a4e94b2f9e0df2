//! A puzzle grounded to plain STRIPS (Fikes and Nilsson, 1971), so that any planner takes it.
//!
//! In the *plain* form one action is one crossing, and there is one for each crew, route and case of the land rules:
//! "the farmer rows over alone, if the goat is there already" is one, and "if the wolf and the cabbage are" is another.
//! Cases multiply with the rules, so a larger puzzle gets the *checked* form: one action for each crew and route, after
//! which further actions go through the rules one question at a time. Only time has costs.

mod cases;
mod task;
mod text;

use self::task::{MAX_ACTIONS, MAX_WORK, Task, refuse};
use super::Failure;
use crate::base::words::{grouped, printable};
use crate::scenario::Scenario;
use crate::search::{Budget, Meter, Stop};

pub const FILES: [&str; 2] = ["domain.pddl", "problem.pddl"];

pub fn write(scenario: &Scenario, title: &str, budget: &Budget) -> Result<[String; 2], Failure> {
    let mut meter = Meter::new(budget);
    meter.allow(MAX_WORK);
    let texts = Task::new(scenario, &mut meter).and_then(|task| {
        let trips = task.trips(&mut meter)?;
        let form = task.form(&trips, &mut meter)?;
        Ok([task.domain(&trips, &form, &mut meter)?, task.problem(&form)])
    });
    match texts.map(|texts| texts.map(|text| format!("; {}\n{text}", printable(title)))) {
        Err(Failure::Stopped(Stop::Effort)) => {
            refuse(format!("it would take over {} actions", grouped(MAX_ACTIONS)))
        }
        texts => texts,
    }
}
