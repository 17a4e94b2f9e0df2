//! One rule by itself, for a reader who has the description and not the file.

use super::Describer;
use crate::base::words::{capitalized, count, printable, whole_list};
use crate::game::{Limit, Measure, RuleId};
use crate::scenario::statements::{PatternRule, Stance};
use crate::scenario::{CounterName, Nouns, Rule, RuleKind, Scenario, Who};

pub fn rule(scenario: &Scenario, id: RuleId) -> String {
    let rafts_named = scenario.raft_names();
    let names = scenario.name_table(&rafts_named);
    let describer = Describer { scenario, nouns: Nouns::for_prose(&names) };
    printable(&describer.one_rule(id).unwrap_or_else(|| format!("{}.", scenario.rule(id).label))).into()
}

/// `the raft holds at most 2`, for a limit of the puzzle or one that might take its place.
pub fn limit(scenario: &Scenario, limit: Limit) -> String {
    let amount = scenario.amount(limit);
    let (rafts, bound) = match limit.measure {
        Measure::Time => return format!("the total time is at most {amount}"),
        Measure::Crossings => return format!("a plan has at most {}", count(amount, "crossing")),
        Measure::Seats(rafts) => (rafts, "holds"),
        Measure::Load(rafts) => (rafts, "bears a weight of"),
    };
    let bound_rafts = scenario.vessels.iter().enumerate().filter(|&(raft, _)| rafts.has(raft));
    let names: Vec<_> = bound_rafts.map(|(_, vessel)| format!("the {}", vessel.name())).collect();
    let each = if names.len() > 1 { "each of " } else { "" };
    format!("{each}{} {bound} at most {amount}", whole_list(names, "and"))
}

impl Describer<'_> {
    /// `None` where the rule's label says it as well.
    fn one_rule(&self, id: RuleId) -> Option<String> {
        let Scenario { game, statements, rules, .. } = self.scenario;
        let scope = || game.guards.iter().find(|guard| guard.rule == id).map(|guard| guard.scope);
        Some(match &self.scenario.rule(id).kind {
            RuleKind::Named | RuleKind::Unnamed => {
                // Each entry of `Rules` makes one rule and one demand, in the same order.
                let is_demand = |rule: &&Rule| matches!(rule.kind, RuleKind::Named | RuleKind::Unnamed);
                self.demand(statements.demands.get(rules[..id.0].iter().filter(is_demand).count())?).join(" ")
            }
            RuleKind::Eats { eater, prey: _ } => {
                let diet = statements.diets.iter().find(|diet| diet.eater == *eater)?;
                self.diets(std::slice::from_ref(diet)).join(" ")
            }
            RuleKind::Disallowed(_) => {
                // Likewise, each pattern that is not allowed makes one rule and one paragraph.
                let is_ban = |rule: &&Rule| matches!(rule.kind, RuleKind::Disallowed(_));
                let bans = statements.pattern_rules.iter().filter(|rule| rule.stance == Stance::Forbids);
                let earlier = rules[..id.0].iter().filter(is_ban).count();
                bans.flat_map(|rule| self.pattern_rule(rule)).nth(earlier)?.join(" ")
            }
            RuleKind::Allowed => {
                let is_it =
                    |rule: &&PatternRule| rule.stance == Stance::Requires && Some(rule.scope) == scope();
                self.pattern_rule(statements.pattern_rules.iter().find(is_it)?).concat().join(" ")
            }
            RuleKind::AllowedLoads => self.allowed_loads(game.allowed_loads.as_ref()?).join(" "),
            RuleKind::Duration => "A crew may cross only if it has a crossing time.".into(),
            RuleKind::Limit(_) => format!("{}.", capitalized(&limit(self.scenario, game.limit(id)?))),
            RuleKind::Range => {
                let range = game.ranges.iter().find(|range| range.rule == id)?;
                let is_trips = self.scenario.counters[range.counter] == CounterName::Trips;
                let holder = range.holders.clone().next().filter(|_| is_trips)?;
                let who = self.nouns.who(Who::Kind(self.scenario.kind_id(holder))).any();
                format!("There is a limit on how many crossings {who} may make.")
            }
        })
    }
}
