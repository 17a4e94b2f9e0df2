//! Why a crossing is refused, in words.

use super::crews::CrewFault;
use crate::diagnostic::Span;
use crate::scenario::{
    EntityId, Limit, LimitKind, Moment, Number, PlaceId, RuleId, RuleKind, Scenario, Timing, Vessel,
};
use crate::words;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub reason: String,
    /// The rule that says no, if one does.
    pub span: Option<Span>,
}

impl Fault {
    /// A broken rule on a sorted group, at a place or else on the raft.
    pub(super) fn of_group(
        scenario: &Scenario,
        rule: usize,
        group: &[EntityId],
        place: Option<PlaceId>,
    ) -> Self {
        let rule = &scenario.rules[rule];
        let there =
            place.map_or(format!("on the {}", scenario.vessel.name()), |place| scenario.at_place(place));
        let reason = match &rule.kind {
            RuleKind::Named => format!("{} {there}", rule.label),
            RuleKind::Unnamed => format!("the rule {} is broken {there}", rule.label),
            RuleKind::Disallowed(meaning) => format!("it is forbidden to have {meaning}, {there}"),
            RuleKind::Allowed if group.is_empty() => format!("no allowed pattern matches nobody {there}"),
            RuleKind::Allowed => format!("no allowed pattern matches {} {there}", listed(scenario, group)),
            RuleKind::Eats { eater, prey } => {
                let present = |members: std::ops::Range<EntityId>| {
                    members.filter(|entity| group.binary_search(entity).is_ok())
                };
                let meal = present(scenario.kinds[*eater].members.clone()).find_map(|eater| {
                    let mut meals = prey.iter().flat_map(|who| present(who.members(&scenario.kinds)));
                    Some((eater, meals.find(|&meal| meal != eater)?))
                });
                meal.map_or(format!("{} {there}", rule.label), |(eater, meal)| {
                    format!("{} eats {} {there}", with_article(scenario, eater), with_article(scenario, meal))
                })
            }
        };
        Self { reason, span: Some(rule.span) }
    }

    pub(super) fn of_crew(scenario: &Scenario, fault: CrewFault, crew: &[EntityId], moment: Moment) -> Self {
        match fault {
            CrewFault::Rule(rule) => Self::of_group(scenario, rule, crew, None),
            CrewFault::OverLimit(kind, amount, limit) => {
                Self::over_limit(scenario, kind, amount.into(), limit)
            }
            CrewFault::NoRower => {
                let act = if scenario.vessel == Vessel::Bridge { "lead the way" } else { "row" };
                let sometimes = crew.iter().any(|&entity| scenario.kind(entity).rowing.is_some());
                let when = if sometimes { format!(" on crossing {}", moment.index) } else { String::new() };
                let names = words::list(crew.iter().map(|&entity| with_article(scenario, entity)), "and");
                Self {
                    reason: format!("{names} cannot {act}{when}"),
                    span: Some(scenario.kind(crew[0]).span),
                }
            }
            CrewFault::Load(load) => {
                let after = moment
                    .previous_load
                    .map(|previous| format!(" after one of {previous}"))
                    .unwrap_or_default();
                let reason = format!("a load of {} is not allowed{after}", scenario.weight_unit.amount(load));
                Self { reason, span: Some(scenario.rule_span(RuleId::AllowedLoads)) }
            }
            CrewFault::NoDuration => Self {
                reason: format!("no duration is given for {}", listed(scenario, crew)),
                span: if let Timing::Table { span, .. } = scenario.timing { Some(span) } else { None },
            },
        }
    }

    pub(super) fn over_limit(scenario: &Scenario, kind: LimitKind, amount: i128, limit: &Limit) -> Self {
        let amount = scenario.limit_amount(kind, amount.try_into().unwrap_or(i64::MAX));
        let (most, vessel) = (scenario.limit_amount(kind, limit.value), scenario.vessel.name());
        let reason = match kind {
            LimitKind::Capacity => format!("{amount} are too many: the {vessel} holds {most}"),
            LimitKind::Load => format!("a load of {amount} is too heavy: the {vessel} bears {most}"),
            LimitKind::Time => format!("the time would come to {amount}, past the limit of {most}"),
        };
        Self { reason, span: Some(limit.span) }
    }
}

fn listed(scenario: &Scenario, group: &[EntityId]) -> String {
    words::list(group.iter().map(|&entity| scenario.name(entity)), "and")
}

/// `the Wolf`, but `Wolf2`.
fn with_article(scenario: &Scenario, entity: EntityId) -> String {
    let (kind, name) = (scenario.kind(entity), scenario.name(entity));
    let is_noun = kind.number == Number::Single
        && name.len() > 1
        && name.chars().all(|letter| letter.is_ascii_alphabetic());
    if is_noun { format!("the {name}") } else { name }
}
