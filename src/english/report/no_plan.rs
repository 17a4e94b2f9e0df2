//! Why a puzzle has no plan, and what would give it one.

use itertools::chain;

use super::layout::{Line, Report};
use crate::base::diagnostic::Location;
use crate::base::words::count;
use crate::english::{Fault, describe};
use crate::game::RuleId;
use crate::insight::explain::{Explanation, Repair};
use crate::scenario::Scenario;
use crate::search::Stop;

/// A sentence, and the list that it leads to.
pub struct Reason {
    pub lead: String,
    pub items: Vec<Item>,
}

pub struct Item {
    pub words: String,
    /// The rule that it states, if it states one.
    pub rule: Option<RuleId>,
}

impl From<String> for Reason {
    fn from(lead: String) -> Self {
        Self { lead, items: Vec::new() }
    }
}

impl Reason {
    /// Each rule has the number of its line in `text`, which is the scenario's.
    pub fn lines(self, scenario: &Scenario, text: &str) -> Report {
        let items = self.items.into_iter().map(|Item { words, rule }| match rule {
            Some(rule) => rule_line(scenario, text, rule, &words),
            None => Line::Text(format!("  {words}")),
        });
        [Line::Text(self.lead)].into_iter().chain(items).collect()
    }
}

/// The rules that are to blame, and then the repairs. There are none if there is a plan.
pub fn reasons(scenario: &Scenario, explanation: &Explanation) -> Vec<Reason> {
    let Explanation::Unsolvable { conflict, repairs, stopped } = explanation else { return Vec::new() };
    let items =
        repairs.iter().map(|found| Item { words: repair(scenario, found) + ".", rule: None }).collect();
    let mending = Reason { lead: "The smallest change to one limit that makes a plan:".into(), items };
    chain!(
        [blame(scenario, conflict)],
        (!repairs.is_empty()).then_some(mending),
        other_repairs(repairs, *stopped)
    )
    .collect()
}

pub fn blame(scenario: &Scenario, conflict: &Result<Vec<RuleId>, Stop>) -> Reason {
    Reason {
        lead: match conflict.as_deref() {
            Ok([]) => match scenario.game.obstacle() {
                Some(obstacle) => format!("No rule is to blame: {}.", Fault::of_obstacle(scenario, &obstacle).reason),
                None => "No rule is to blame: there is no plan even without them all. Look at who can row, the routes \
                         and the goals."
                    .into(),
            },
            Ok([_]) => "This rule alone leaves no plan:".into(),
            Ok(_) => "These rules cannot hold together. Among them, drop any one and there is a plan:".into(),
            Err(stop) => format!("Which rules are to blame is not known: {stop}."),
        },
        items: conflict.iter().flatten().map(|&rule| Item { words: describe::rule(scenario, rule), rule: Some(rule) }).collect(),
    }
}

/// What there is to say of repairs besides those that were found.
pub fn other_repairs(repairs: &[Repair], stopped: Option<Stop>) -> Option<Reason> {
    Some(Reason::from(match stopped {
        Some(stop) => format!("There may be other repairs: {stop}."),
        None if repairs.is_empty() => {
            "No change to one limit on seats, load, time or crossings makes a plan.".into()
        }
        None => return None,
    }))
}

/// `If the raft holds at most 3, a best plan has 7 crossings`.
pub fn repair(scenario: &Scenario, repair: &Repair) -> String {
    format!(
        "If {}, {} {}",
        describe::limit(scenario, repair.limit),
        if repair.is_optimal { "a best plan has" } else { "there is a plan of" },
        count(repair.crossings, "crossing")
    )
}

/// Says something of a rule, after the number of its line in `text`, which is the scenario's.
pub fn rule_line(scenario: &Scenario, text: &str, rule: RuleId, words: &str) -> Line {
    Line::Text(format!("  line {}: {words}", Location::of(text, scenario.rule(rule).span.start).line))
}

pub fn explanation(scenario: &Scenario, text: &str, explanation: &Explanation) -> Report {
    if matches!(explanation, Explanation::Solvable) {
        return vec![Line::Heading("There is a plan, so nothing needs mending.".into())];
    }
    let reasons = reasons(scenario, explanation).into_iter().map(|reason| reason.lines(scenario, text));
    chain!([vec![Line::Heading("No solution.".into())]], reasons).collect::<Vec<_>>().join(&Line::BLANK)
}
