//! Why a crossing is refused, or a plan or a puzzle falls short, in words.

use super::describe;
use crate::base::diagnostic::Span;
use crate::base::words;
use crate::game::{
    CounterId, CounterRange, Crossing, EntityId, Leg, Limit, Location, Measure, Obstacle, Position, Refusal,
    RuleId, Site, Timing, Violation, Whereabouts,
};
use crate::scenario::statements::Diet;
use crate::scenario::{Build, CounterName, Number, RuleKind, Scenario};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub reason: String,
    /// The rule that says no, if one does.
    pub span: Option<Span>,
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self { reason, span: None }
    }
}

impl Fault {
    fn by_rule(scenario: &Scenario, rule: RuleId, reason: String) -> Self {
        Self { reason, span: Some(scenario.rule(rule).span) }
    }

    fn about(scenario: &Scenario, entity: EntityId, reason: String) -> Self {
        Self { reason, span: Some(scenario.kind(entity).span) }
    }

    fn after(self, lead: &str) -> Self {
        Self { reason: format!("{lead}: {}", self.reason), ..self }
    }

    /// `position` is the one that refused the crossing.
    pub fn of_refusal(
        scenario: &Scenario,
        position: &Position,
        crossing: &Crossing,
        refusal: Refusal,
    ) -> Self {
        let (Leg { raft, from, to }, whereabouts) = (crossing.leg, &position.whereabouts);
        let vessel = scenario.vessels[raft].name();
        let reason = match refusal {
            Refusal::UnlawfulStart(violation) => {
                return Self::ashore(scenario, whereabouts, violation)
                    .after("the start itself breaks a rule");
            }
            Refusal::Broken(violation) => return Self::of_violation(scenario, position, crossing, violation),
            Refusal::NamedTwice(entity) => format!("{} is named twice", scenario.name(entity)),
            Refusal::RaftElsewhere => {
                let lies = scenario.at_place(whereabouts.rafts[raft].unwrap_or(from));
                format!("the crossing must start {lies}, where the {vessel} is")
            }
            Refusal::Elsewhere(entity) => {
                let (there, here) = (scenario.at(whereabouts.location(entity)), scenario.at_place(from));
                format!("{} is {there}, but the crossing starts {here}", scenario.name(entity))
            }
            Refusal::LeftOut(entity) => {
                format!("{} stayed on the {vessel}, and so must be in its next crew", scenario.name(entity))
            }
            Refusal::NoRoute => {
                format!("no route leads from {} to {}", scenario.places[from], scenario.places[to])
            }
            Refusal::StayingNotAllowed => format!("nobody may stay on the {vessel}"),
            Refusal::StaysWithoutCrossing(entity) => {
                format!("{} cannot stay aboard without being in the crew", scenario.name(entity))
            }
        };
        reason.into()
    }

    fn of_violation(
        scenario: &Scenario,
        position: &Position,
        crossing: &Crossing,
        violation: Violation,
    ) -> Self {
        let (mut crew, raft, game) = (crossing.crew.clone(), crossing.leg.raft, &scenario.game);
        crew.sort_unstable();
        let (vessel, history) = (&scenario.vessels[raft], position.history(game));
        match violation {
            Violation::OverLimit { rule, amount } => Self::over_limit(scenario, rule, amount, vessel.name()),
            Violation::NoRower if crew.is_empty() => format!("nobody is on the {}", vessel.name()).into(),
            Violation::NoRower => {
                let act = propel(vessel.build == Build::Bridge);
                let sometimes = crew.iter().any(|&entity| game.cast.profile(entity).rowing.is_some());
                let when = if sometimes { format!(" on crossing {}", history.index) } else { String::new() };
                let names = words::list(crew.iter().map(|&entity| with_article(scenario, entity)), "and");
                Self::about(scenario, crew[0], format!("{names} cannot {act}{when}"))
            }
            Violation::Load { rule, load } => {
                let after =
                    history.previous_load.map(|load| format!(" after one of {load}")).unwrap_or_default();
                let load = game.weight_unit.amount(load);
                Self::by_rule(scenario, rule, format!("a load of {load} is not allowed{after}"))
            }
            Violation::NoDuration(rule) if matches!(game.timing, Timing::Formula { .. }) => Self::by_rule(
                scenario,
                rule,
                format!("the time for {} would be below 0", listed(scenario, &crew)),
            ),
            Violation::NoDuration(rule) => {
                Self::by_rule(scenario, rule, format!("no duration is given for {}", listed(scenario, &crew)))
            }
            Violation::Group { rule, site: Site::Crew } => {
                Self::of_group(scenario, rule, &crew, Location::Aboard(raft))
            }
            Violation::Group { .. } => {
                let mut after = position.whereabouts.clone();
                after.make(crossing);
                Self::ashore(scenario, &after, violation)
            }
            Violation::Counter { counter, holder, value } => {
                Self::out_of_range(scenario, counter, holder, value)
            }
        }
    }

    /// A land rule that is broken as things stand.
    pub fn ashore(scenario: &Scenario, whereabouts: &Whereabouts, violation: Violation) -> Self {
        let (rule, location) = match violation {
            Violation::Group { rule, site: Site::Place(place) } => (rule, Location::Place(place)),
            Violation::Group { rule, site: Site::Stayers(raft) } => (rule, Location::Aboard(raft)),
            _ => unreachable!("only land rules are judged ashore"),
        };
        Self::of_group(scenario, rule, &whereabouts.group(location), location)
    }

    fn of_group(scenario: &Scenario, id: RuleId, group: &[EntityId], location: Location) -> Self {
        let (rule, there) = (scenario.rule(id), scenario.at(location));
        let reason = match (&rule.kind, scenario.name_of_rule(id), meal(scenario, id, group)) {
            (_, Some(name), _) => format!("{name} {there}"),
            (_, _, Some([eater, meal])) => {
                format!("{} eats {} {there}", with_article(scenario, eater), with_article(scenario, meal))
            }
            (&RuleKind::Demand(index), ..) => format!("{there}, {}", describe::demand(scenario, index)),
            (&RuleKind::Disallowed { rule, shape }, ..) => {
                let shape = &scenario.statements.pattern_rules[rule].shapes[shape];
                format!("{there}, no group may be {}", describe::pattern(scenario, shape))
            }
            _ => {
                format!("{there}, a group of {} is not among those that are allowed", listed(scenario, group))
            }
        };
        Self::by_rule(scenario, id, reason)
    }

    fn over_limit(scenario: &Scenario, rule: RuleId, amount: i64, vessel: &str) -> Self {
        let limit = scenario.game.limit(rule).expect("the judge names one of the game's limits");
        let (amount, most) = (scenario.amount(Limit { most: amount, ..limit }), scenario.amount(limit));
        let reason = match limit.measure {
            Measure::Seats(_) => format!("{amount} are too many: the {vessel} holds {most}"),
            Measure::Load(_) => format!("a load of {amount} is too heavy: the {vessel} bears {most}"),
            Measure::Time => format!("the time would come to {amount}, past the limit of {most}"),
            Measure::Crossings => format!("the limit of {} is reached", words::count(most, "crossing")),
        };
        Self::by_rule(scenario, rule, reason)
    }

    fn out_of_range(scenario: &Scenario, counter: CounterId, holder: Option<EntityId>, value: i64) -> Self {
        let game = &scenario.game;
        let own = holder
            .and_then(|holder| game.cast.profile(holder).counters.iter().find(|own| own.counter == counter));
        let max = own.map(|own| own.bounds).or(game.counters[counter].shared).map_or(0, |bounds| bounds.max);
        let name = holder.map(|holder| scenario.name(holder)).unwrap_or_default();
        let reason = match &scenario.counters[counter] {
            CounterName::Trips if max == 0 => format!("{name} may make no trips"),
            CounterName::Trips => {
                let trips = if max == 1 { "trip" } else { "trips" };
                format!("{name} has made {} {} {trips}", possessive(&name), words::spelt_out(max.into()))
            }
            CounterName::Named(counter) => {
                let whose = if holder.is_some() { format!("{name}'s") } else { "the".into() };
                match value {
                    ..0 => format!("{whose} {counter} would run out: it would fall to {value}"),
                    _ => format!("{whose} {counter} would rise to {value}, past its limit of {max}"),
                }
            }
        };
        let is_blamed = |range: &&CounterRange| {
            range.counter == counter && holder.is_none_or(|holder| range.holders.contains(&holder))
        };
        Self { reason, span: game.ranges.iter().find(is_blamed).map(|range| scenario.rule(range.rule).span) }
    }

    /// Why a plan may not end in this position, if it may not.
    pub fn of_ending(scenario: &Scenario, position: &Position) -> Option<Self> {
        let (game, whereabouts) = (&scenario.game, &position.whereabouts);
        if let Some(violation) = position.violation(game) {
            return Some(Self::ashore(scenario, whereabouts, violation));
        }
        let away = words::list(whereabouts.away(game).map(|entity| scenario.name(entity)), "and");
        if !away.is_empty() {
            return Some(format!("the plan ends with {away} not at the goal").into());
        }
        if let Some(raft) = whereabouts.rafts_away(game).next() {
            let end = scenario.at_place(game.rafts[raft].end?);
            return Some(
                format!("the plan ends before the {} is {end}", scenario.vessels[raft].name()).into(),
            );
        }
        let span = scenario.statements.end_when.as_ref().filter(|_| !position.is_goal(game))?.span;
        Some(Self {
            reason: format!("the plan may end only when {}", describe::end_condition(scenario)?),
            span: Some(span),
        })
    }

    pub fn of_obstacle(scenario: &Scenario, obstacle: &Obstacle) -> Self {
        let only_raft =
            (scenario.vessels.len() == 1).then(|| (scenario.vessels[0].name(), scenario.game.rafts[0].start));
        match *obstacle {
            Obstacle::UnlawfulStart(violation) => {
                Self::ashore(scenario, &Whereabouts::start(&scenario.game), violation)
                    .after("the start breaks a rule")
            }
            Obstacle::UnlawfulGoal(violation, ref goal) => {
                Self::ashore(scenario, goal, violation).after("the goal breaks a rule")
            }
            Obstacle::OneSeat(rule) => Self::by_rule(
                scenario,
                rule,
                "with one seat, somebody has to come back for each who goes over".into(),
            ),
            Obstacle::CutOff(entity, place) => {
                let vessel = only_raft.map_or("any raft".into(), |(name, _)| format!("the {name}"));
                let with = if place == scenario.game.cast.entities[entity].start {
                    String::new()
                } else {
                    format!(" with {}", scenario.name(entity))
                };
                Self::about(
                    scenario,
                    entity,
                    format!("no route takes {vessel} to {}{with}", scenario.places[place]),
                )
            }
            Obstacle::NoFirstRower if scenario.game.rowing.is_empty() => {
                let act = propel(scenario.vessels.iter().all(|vessel| vessel.build == Build::Bridge));
                format!("nobody can cross, since nobody can {act}").into()
            }
            Obstacle::NoFirstRower => match only_raft {
                Some((_, Some(start))) => {
                    format!("nobody {} can row the first crossing", scenario.at_place(start)).into()
                }
                _ => "nobody who is at a raft can row the first crossing".to_owned().into(),
            },
            Obstacle::FitsNoCrew(entity) => {
                Self::about(scenario, entity, format!("{} fits no crew", scenario.name(entity)))
            }
        }
    }
}

fn propel(is_bridge: bool) -> &'static str {
    if is_bridge { "lead the way" } else { "row" }
}

/// Who eats whom in a sorted group, if the rule is an `Eats`.
pub fn meal(scenario: &Scenario, rule: RuleId, group: &[EntityId]) -> Option<[EntityId; 2]> {
    let RuleKind::Eats(diet) = scenario.rule(rule).kind else { return None };
    let Diet { eater, eaten, prey: _ } = &scenario.statements.diets[diet];
    let present =
        |members: std::ops::Range<EntityId>| members.filter(|entity| group.binary_search(entity).is_ok());
    present(eater.members(&scenario.kinds)).find_map(|eater| {
        let mut meals = eaten.iter().flat_map(|who| present(who.members(&scenario.kinds)));
        Some([eater, meals.find(|&meal| meal != eater)?])
    })
}

fn listed(scenario: &Scenario, group: &[EntityId]) -> String {
    if group.is_empty() { "nobody".into() } else { words::list(scenario.names(group), "and") }
}

/// An entity as a message names it: `the Wolf`, but `Ann` and `Wolf2`.
pub fn with_article(scenario: &Scenario, entity: EntityId) -> String {
    let (kind, name) = (scenario.kind(entity), scenario.name(entity));
    let is_noun = kind.number == Number::Single && words::takes_article(&name);
    if is_noun { format!("the {name}") } else { name }
}

/// `his` for a Grandpa and `her` for Wife2. Where the name does not tell, `their`.
fn possessive(name: &str) -> &'static str {
    const HIS: &str = "man boy son father dad grandpa grandfather uncle brother husband king prince";
    const HER: &str =
        "woman girl daughter mother mum mom grandma granny grandmother aunt sister wife queen princess lady";
    let noun =
        name.rsplit([' ', '_']).next().unwrap_or(name).trim_end_matches(char::is_numeric).to_lowercase();
    let found = [(HIS, "his"), (HER, "her")]
        .into_iter()
        .find(|(nouns, _)| nouns.split(' ').any(|known| known == noun));
    found.map_or("their", |(_, pronoun)| pronoun)
}
