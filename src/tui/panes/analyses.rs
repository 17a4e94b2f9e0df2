//! The reports that take background work: analyze, walk and sweep.

use super::popups::prompt::{Prompt, Purpose};
use super::prelude::*;
use crate::english::report;
use crate::insight::sweep::{self, Grid};
use crate::insight::{analyze, compare, walk};
use crate::search::Flow;

pub fn commands(_: &Context) -> Vec<Command> {
    vec![
        Command::new(&[Char('i')], "Analyze: positions, plans, difficulty and idle rules", |cx| {
            cx.report("Analyze", |scenario, text, budget| {
                report::analysis(scenario, text, &analyze::analyze(scenario, &[], budget))
            });
        }),
        Command::new(&[], "Walk: play at random, with a histogram", |cx| {
            cx.report("Random play", |scenario, _, budget| {
                report::walks(&walk::walk(&scenario.game, walk::Trials::DEFAULT, budget))
            });
        }),
        Command::new(&[], "Sweep ranges of the parameters", ask_for_ranges),
    ]
}

fn ask_for_ranges(cx: &mut Context) {
    let Some(scenario) = cx.need_scenario("Sweep") else { return };
    if scenario.parameters.is_empty() {
        return cx.complain("Sweep needs \"Parameters\" in the scenario");
    }
    let ranges = scenario.parameters.iter().take(2);
    let ranges = ranges
        .map(|known| format!("{}={}..{}", known.name, known.value.min(1), known.value.saturating_add(3)));
    cx.open(Prompt::new("Sweep", Purpose::Text, &ranges.collect::<Vec<_>>().join(" "), sweep));
}

/// The typed ranges, and every other turned parameter at the value that it is turned to.
fn grid(typed: &str, cx: &Context) -> Result<Grid, String> {
    let words = typed.split([' ', ',']).filter(|word| !word.is_empty());
    let mut settings: Vec<sweep::Setting> = words.map(str::parse).collect::<Result<_, _>>()?;
    for setting in &settings {
        if cx.parameters().iter().all(|known| known.name != setting.name) {
            return Err(format!("there is no parameter \"{}\"", setting.name));
        }
    }
    for (name, &value) in &cx.settings.overrides {
        if settings.iter().all(|setting| setting.name != *name) {
            settings.push(sweep::Setting { name: name.clone(), values: value..=value });
        }
    }
    Grid::new(settings)
}

fn sweep(typed: &str, cx: &mut Context) {
    match grid(typed, cx) {
        Err(why) => cx.complain(format!("Cannot sweep: {why}")),
        Ok(grid) => cx.report("Sweep", move |_, text, budget| {
            let budget = Budget { timeout: budget.timeout.or(Some(compare::TIME_EACH)), ..budget.clone() };
            report::sweep(&sweep::sweep(text, grid, &budget, |_, _| Flow::More))
        }),
    }
}
