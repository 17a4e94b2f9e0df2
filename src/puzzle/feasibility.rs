//! Warnings about puzzles that are trivial or plainly impossible. Each one is certain, or not given.

use super::crews::{self, CrewFault};
use super::{Crossing, Likeness, Position, Whereabouts, classes, sample_pools};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::scenario::{EntityId, Kind, LimitKind, RuleId, Scenario, Timing};
use crate::search::{Budget, Flow, Meter, Objective};
use crate::words;

/// The work that listing crews may take: a fraction of a millisecond, since this runs on every keystroke.
const CREW_WORK: u64 = 60_000;

const HOPELESS: &str = "there can be no plan: ";

/// A plain reason why there is no plan.
pub struct Obstacle {
    pub why: String,
}

pub fn obstacle(scenario: &Scenario) -> Option<Obstacle> {
    let why = |warning: &Diagnostic| warning.message.strip_prefix(HOPELESS).map(String::from);
    warnings(scenario).iter().find_map(why).map(|why| Obstacle { why })
}

pub fn warn(scenario: &Scenario, diagnostics: &mut Diagnostics) {
    warnings(scenario).into_iter().for_each(|warning| diagnostics.push(warning));
}

fn warnings(scenario: &Scenario) -> Vec<Diagnostic> {
    let start = Position::start(scenario);
    let mut warnings = Vec::new();
    if let Some(fault) = start.land_fault(scenario) {
        warnings.push(hopeless(
            fault.span.unwrap_or_default(),
            format!("the start breaks this rule: {}", fault.reason),
        ));
    } else if start.whereabouts.is_goal(scenario) {
        warnings.push(Diagnostic::warning(
            scenario.entities_span,
            "the puzzle is trivial: everyone starts at their goal",
        ));
    } else if takes_one_crossing(scenario, &start) {
        let span = scenario.rule_span(RuleId::Limit(LimitKind::Capacity));
        warnings.push(Diagnostic::warning(span, "the puzzle is trivial: one crossing takes everyone"));
    } else {
        warnings.extend(broken_goal(scenario).into_iter().chain(one_seat(scenario)).chain(cut_off(scenario)));
        warnings.extend(no_first_rower(scenario, &start));
        // With one seat or no rower, nobody would fit a crew, and saying so of each adds nothing.
        if warnings.is_empty() {
            warnings = crew_warnings(scenario, &start.whereabouts);
        }
    }
    warnings
}

fn hopeless(span: Span, why: String) -> Diagnostic {
    Diagnostic::warning(span, format!("{HOPELESS}{why}"))
}

fn must_travel(kind: &Kind) -> bool {
    !kind.members.is_empty() && kind.to.is_some_and(|to| to != kind.from)
}

fn takes_one_crossing(scenario: &Scenario, start: &Position) -> bool {
    let crew: Vec<EntityId> = start.whereabouts.away(scenario).collect();
    let Some(to) =
        crew.first().and_then(|&first| scenario.kind(first).to).filter(|_| crew.len() <= scenario.seats())
    else {
        return false;
    };
    let mut position = start.clone();
    // With a table of durations, several quick crossings may beat one slow one.
    let is_best = |time: u64| match &scenario.timing {
        Timing::Table { lines, .. } if scenario.objective == Objective::Time => {
            lines.iter().all(|line| time <= 2 * line.0 as u64)
        }
        Timing::Table { .. } | Timing::Slowest | Timing::Untimed => true,
    };
    position.cross(scenario, &Crossing { crew, to }).is_ok_and(|passage| is_best(passage.elapsed))
        && position.whereabouts.is_goal(scenario)
}

fn broken_goal(scenario: &Scenario) -> Option<Diagnostic> {
    let goals = scenario.kinds.iter().flat_map(|kind| kind.members.clone().map(|_| kind.to));
    let mut goal = Position::at(scenario, Whereabouts::new(goals.collect::<Option<Vec<_>>>()?, 0));
    // The last crossing leaves somebody at the raft's place.
    let may_end = |place| {
        scenario.raft_end.map_or(scenario.kinds.iter().any(|kind| kind.to == Some(place)), |end| end == place)
    };
    let faults = (0..scenario.places.len()).filter(|&place| may_end(place)).map(|raft| {
        goal.whereabouts.raft = raft;
        goal.land_fault(scenario)
    });
    let fault = faults.collect::<Option<Vec<_>>>()?.pop()?;
    Some(hopeless(fault.span?, format!("the goal breaks this rule: {}", fault.reason)))
}

fn one_seat(scenario: &Scenario) -> Option<Diagnostic> {
    let heads = |test: fn(&Kind) -> bool| {
        scenario.kinds.iter().filter(|kind| test(kind)).map(|kind| kind.members.len()).sum::<usize>()
    };
    let must_shrink_by =
        heads(|kind| kind.from == 0).saturating_sub(heads(|kind| kind.to.is_none_or(|to| to == 0)));
    (scenario.seats() == 1 && must_shrink_by > 1).then(|| {
        let why = "with one seat, each who crosses must be paid for by one who comes back";
        hopeless(scenario.rule_span(RuleId::Limit(LimitKind::Capacity)), why.into())
            .help("the capacity counts the rower too")
    })
}

fn cut_off(scenario: &Scenario) -> Option<Diagnostic> {
    let levels = scenario.route_distances(0);
    let ends = scenario
        .kinds
        .iter()
        .filter(|kind| must_travel(kind))
        .flat_map(|kind| [(kind, kind.from), (kind, kind.to.unwrap_or(0))]);
    let (kind, place) = ends.into_iter().find(|&(_, place)| levels[place].is_none())?;
    Some(hopeless(
        kind.span,
        format!("no route takes the {} to {}", scenario.vessel.name(), scenario.places[place]),
    ))
}

fn no_first_rower(scenario: &Scenario, start: &Position) -> Option<Diagnostic> {
    let mut at_start = scenario.kinds.iter().filter(|kind| kind.from == 0 && !kind.members.is_empty());
    (!at_start.any(|kind| scenario.rows(kind, start.moment(scenario)))).then(|| {
        hopeless(
            scenario.entities_span,
            format!("nobody {} can row the first crossing", scenario.at_place(0)),
        )
        .help("give somebody there \"CanRow\": true")
    })
}

fn crew_warnings(scenario: &Scenario, start: &Whereabouts) -> Vec<Diagnostic> {
    let classes = classes(scenario, start, Likeness::Full);
    let mut has_crew = vec![false; scenario.entity_count()];
    let mut without_duration = None;
    let mut meter = Meter::new(&Budget::default());
    meter.allow(CREW_WORK);
    let listing =
        crews::each_from_pools(scenario, sample_pools(scenario, &classes), &mut meter, |crew, _| {
            match crews::check(scenario, crew, None) {
                Ok(_) => crew.iter().for_each(|&entity| has_crew[entity] = true),
                Err(CrewFault::NoDuration)
                    if without_duration.is_none() && crews_at_some_moment(scenario, crew) =>
                {
                    without_duration = Some(words::list(scenario.names(crew), "and"));
                }
                Err(_) => {}
            }
            Ok(Flow::More)
        });
    let mut warnings = Vec::new();
    if let (Some(crew), Timing::Table { span, .. }) = (without_duration, &scenario.timing) {
        let warning =
            Diagnostic::warning(*span, format!("the crew of {crew} has no duration, and so may not cross"));
        warnings.push(warning.help("a last line like \"9 : * ...\" gives every other crew a time"));
    }
    for (class, role) in classes.iter().flat_map(|class| (0..class.roles).map(move |role| (class, role))) {
        let (entity, kind) = (class.members[role], scenario.kind(class.members[role]));
        let too_heavy = scenario.most_load().is_some_and(|most| kind.weight > most);
        if must_travel(kind)
            && (too_heavy || (listing.is_ok() && class.units().all(|unit| !has_crew[unit[role]])))
        {
            warnings.push(hopeless(kind.span, format!("{} fits no crew", scenario.name(entity))));
        }
    }
    warnings
}

/// Whether only its duration keeps a crew from crossing on one of the first crossings.
fn crews_at_some_moment(scenario: &Scenario, crew: &[EntityId]) -> bool {
    let at = |index| crews::check(scenario, crew, Some(scenario.moment(index, None)));
    (1..=scenario.cycle.phases().min(8)).any(|index| matches!(at(index), Err(CrewFault::NoDuration)))
}
