//! The options in a position, lists of plans, and the traces of a search, in words.

use super::layout::{Line, Report};
use super::solution::{crew, staying};
use crate::base::decimal::Decimal;
use crate::base::words::{count, grouped};
use crate::english::{Fault, meal, with_article, worth};
use crate::game::{Crossing, Location, Plan, Position, Refusal, Site, Step, Violation, Whereabouts, Worth};
use crate::insight::Telling;
use crate::insight::options::{self, Options, Prospect, Surprise};
use crate::insight::trace::{Branching, Fate, Trace};
use crate::scenario::Scenario;
use crate::search::{Cost, Coverage, NodeId, Objective, Visit};

/// `Farmer, Goat`, with as much of the way as the puzzle leaves open.
pub fn crossing(scenario: &Scenario, crossing: &Crossing) -> String {
    let leg = crossing.leg;
    let has_choice = scenario.places.len() > 2 || scenario.game.rafts.len() > 1;
    let parts = [
        Some(crew(scenario, &crossing.crew)),
        has_choice.then(|| format!(" to {}", scenario.places[leg.to])),
        scenario.vessels[leg.raft].own_name.as_ref().map(|name| format!(" by {name}")),
        staying(scenario, crossing).map(|staying| format!("; {staying}")),
    ];
    parts.into_iter().flatten().collect()
}

/// A position in a few letters, place by place: `WC|FG*` has the wolf and the cabbage on the left, and the
/// raft on the right. A family is counted, as in `3M1C`, and those who sit in a raft follow in brackets.
pub fn shorthand(scenario: &Scenario, whereabouts: &Whereabouts) -> String {
    spelled(scenario, whereabouts, &initials(scenario))
}

/// A letter of its own for each kind: its initial where that is free, else a later letter of its name, else any.
/// Granny and Grandpa are G and A. Once the letters run out, a kind goes by its name.
pub fn initials(scenario: &Scenario) -> Vec<String> {
    let letters = |kind: usize| {
        let name = scenario.kinds[kind].name.chars();
        name.filter(|letter| letter.is_alphabetic()).flat_map(char::to_uppercase)
    };
    let (kinds, mut taken) = (0..scenario.kinds.len(), std::collections::HashSet::new());
    let firsts: Vec<_> =
        kinds.map(|kind| letters(kind).next().filter(|&first| taken.insert(first))).collect();
    let mark = |(kind, first): (usize, Option<char>)| {
        let letter = first.or_else(|| letters(kind).chain('A'..='Z').find(|&letter| taken.insert(letter)));
        letter.map_or_else(|| scenario.kinds[kind].name.clone(), String::from)
    };
    firsts.into_iter().enumerate().map(mark).collect()
}

/// The same shorthand, with any mark for each kind.
pub fn spelled(scenario: &Scenario, whereabouts: &Whereabouts, marks: &[String]) -> String {
    let initials = |kind: usize| marks[kind].clone();
    let group = |location: Location| -> String {
        let members = whereabouts.group(location);
        let part = |members: &[usize]| match (scenario.kind_id(members[0]), scenario.kind(members[0])) {
            (id, kind) if kind.members.len() == 1 => initials(id),
            (id, kind) if kind.differs() => members
                .iter()
                .map(|member| format!("{}{}", initials(id), member - kind.members.start + 1))
                .collect(),
            (id, _) => format!("{}{}", members.len(), initials(id)),
        };
        members
            .chunk_by(|&one, &other| scenario.kind_id(one) == scenario.kind_id(other))
            .take(50)
            .map(part)
            .collect()
    };
    let place = |place: usize| {
        let rafts = (0..whereabouts.rafts.len()).filter(|&raft| whereabouts.rafts[raft] == Some(place));
        rafts.fold(group(Location::Place(place)), |text, raft| {
            match scenario.game.allows_staying().then(|| group(Location::Aboard(raft))) {
                Some(aboard) if !aboard.is_empty() => format!("{text}*({aboard})"),
                _ => text + "*",
            }
        })
    };
    (0..scenario.places.len()).map(place).collect::<Vec<_>>().join("|")
}

fn shortfall(scenario: &Scenario, own: Worth, best: Worth) -> String {
    let extra_time = scenario.time(own.cost.time.saturating_sub(best.cost.time));
    let by_time = scenario.game.objective == Objective::Time && own.cost.time != best.cost.time
        || own.cost.steps == best.cost.steps;
    match (scenario.score(own.score).filter(|_| own.score != best.score), extra_time.filter(|_| by_time)) {
        (Some(score), _) => format!("scores only {score}"),
        (None, Some(time)) => format!("longer by a time of {time}"),
        (None, None) => {
            format!("longer by {}", count(own.cost.steps.saturating_sub(best.cost.steps), "crossing"))
        }
    }
}

/// What there is to say of one option.
pub fn prospect(scenario: &Scenario, made: &[Step], options: &Options, index: usize) -> String {
    let (crossing, prospect) = &options.judged[index];
    match prospect {
        Prospect::Best(rest) if rest.steps.len() == 1 => "best, and the last".into(),
        Prospect::Best(rest) => format!("best, with {} more to go", grouped(rest.steps.len() - 1)),
        Prospect::Longer(rest) => {
            let own = options::worth_after(&scenario.game, made, rest);
            shortfall(scenario, own, options.best.unwrap_or(own))
        }
        Prospect::Lost(_) => "lost: no plan is left".into(),
        Prospect::Illegal(refusal) => {
            format!("illegal: {}", Fault::of_refusal(scenario, &options.position, crossing, *refusal).reason)
        }
        Prospect::Unknown(_, stop) => format!("not known: {stop}"),
    }
}

pub fn options(scenario: &Scenario, made: &[Step], options: &Options) -> Report {
    let best = options.best.map_or("no plan is left".into(), |best| {
        format!("the best that can be done is {}", worth(scenario, best))
    });
    let heading =
        format!("{} for crossing {}; {best}", count(options.judged.len(), "option"), made.len() + 1);
    let line = |index: usize| {
        Line::Text(format!(
            "- {}: {}",
            crossing(scenario, &options.judged[index].0),
            prospect(scenario, made, options, index)
        ))
    };
    let stopped = options.stopped.map(|stop| Line::Note(format!("The list is not complete: {stop}.")));
    [Line::Heading(heading)].into_iter().chain((0..options.judged.len()).map(line)).chain(stopped).collect()
}

/// Each of some best plans, a crossing to a line.
pub fn best_plans(
    scenario: &Scenario,
    plans: &[Plan],
    telling: Telling,
    coverage: Coverage,
) -> impl Iterator<Item = Line> {
    let noun = if telling == Telling::Distinct { "distinct best plan" } else { "best plan" };
    let each = plans.first().map(|plan| format!(", of {}", worth(scenario, plan.worth(&scenario.game))));
    let more = if coverage == Coverage::Partial { "; there are more, and --limit lists them" } else { "" };
    let heading = Line::Heading(format!("{}{}{more}", count(plans.len(), noun), each.unwrap_or_default()));
    let row = |(step, number): (&Step, usize)| {
        Line::Row(format!("{number:>3}. {}", crossing(scenario, &step.crossing)))
    };
    std::iter::once(heading).chain(plans.iter().zip(1..).flat_map(move |(plan, number)| {
        [Line::BLANK, Line::Heading(format!("Plan {number}"))]
            .into_iter()
            .chain(plan.steps.iter().zip(1..).map(row))
    }))
}

/// Why a crossing takes somebody away from their goal.
pub fn surprise(scenario: &Scenario, before: &Position, Surprise { obvious, refusal }: &Surprise) -> String {
    let going = match (&obvious.crew[..], obvious.leg.to < obvious.leg.from) {
        ([], _) => "Sending it empty".into(),
        ([_], true) => "Rowing back alone".into(),
        (few, _) => format!("{} alone", crew(scenario, few)),
    };
    let Some(refusal) = *refusal else {
        return format!("{going} would be legal too; y shows where that leads.");
    };
    if let Refusal::Broken(Violation::Group { rule, site: Site::Place(place) }) = refusal {
        let mut after = before.whereabouts.clone();
        after.make(obvious);
        if let Some(pair) = meal(scenario, rule, &after.group(Location::Place(place))) {
            let [eater, meal] = pair.map(|entity| with_article(scenario, entity));
            return format!("{going} would leave {eater} with {meal}.");
        }
    }
    format!("{going} is illegal: {}.", Fault::of_refusal(scenario, before, obvious, refusal).reason)
}

/// The part of a cost that is minimised first.
pub fn measure(scenario: &Scenario, cost: Cost) -> Decimal {
    let time = scenario.time(cost.time).filter(|_| scenario.game.objective == Objective::Time);
    time.unwrap_or(i64::from(cost.steps).into())
}

/// `g 1  h 4  f 5  WC|FG*`.
pub fn visit(scenario: &Scenario, trace: &Trace, node: NodeId) -> String {
    let visit = &trace.recording.visits[node as usize];
    let (so_far, position) = (visit.cost, shorthand(scenario, &trace.whereabouts(&scenario.game, node)));
    let estimate = match visit.bound {
        _ if trace.algorithm.is_blind() => String::new(),
        Some(bound) => {
            format!("h {}  f {}  ", measure(scenario, bound), measure(scenario, so_far.plus(bound)))
        }
        None => "hopeless  ".into(),
    };
    format!("g {}  {estimate}{position}", measure(scenario, so_far))
}

/// The positions that an expansion leads to, the frontier that it leaves, and last the crossings that are illegal. The
/// frontier says what comes next, so it goes first if many positions would push it out of sight.
pub fn expansion(scenario: &Scenario, trace: &Trace, index: usize, branching: Option<&Branching>) -> Report {
    const FEW_BRANCHES: usize = 5;
    let expansion = &trace.recording.expansions[index];
    let Visit { cost, bound, .. } = trace.recording.visits[expansion.node as usize];
    let position = shorthand(scenario, &trace.whereabouts(&scenario.game, expansion.node));
    let estimate = match bound.map(|left| [left, cost.plus(left)].map(|cost| measure(scenario, cost))) {
        _ if trace.algorithm.is_blind() => String::new(),
        Some([left, all]) => format!(", h {left} or more to go, f {all} in all"),
        None => ", and no plan is left".into(),
    };
    let costs = Line::Text(format!("g {} so far{estimate}", measure(scenario, cost)));
    let (mut legal, mut illegal) = (Vec::new(), Vec::new());
    if let Some(Branching { position, branches, has_more, .. }) = branching {
        for (tried, fate) in branches {
            let (named, mut after) = (crossing(scenario, tried), position.whereabouts.clone());
            after.make(tried);
            let way = format!("{} by {named}", shorthand(scenario, &after));
            match *fate {
                Fate::New(_) => legal.push(Line::Text(format!("  new: {way}"))),
                Fate::Seen => legal.push(Line::Note(format!("  seen: {way}"))),
                Fate::Untried => legal.push(Line::Note(format!("  not tried: {way}"))),
                Fate::Illegal(refusal) => {
                    let reason = Fault::of_refusal(scenario, position, tried, refusal).reason;
                    illegal.push(Line::Note(format!("Illegal: {named} ({reason})")));
                }
            }
        }
        legal.extend(has_more.then(|| Line::Note("  and more".into())));
    }
    let order = if expansion.frontier > 1 { ", the next first" } else { "" };
    let mut frontier = vec![Line::Text(format!("Frontier: {}{order}", grouped(expansion.frontier)))];
    frontier
        .extend(expansion.head.iter().map(|&node| Line::Text(format!("  {}", visit(scenario, trace, node)))));
    let middle = if legal.len() > FEW_BRANCHES {
        [frontier, vec![Line::Text("It leads to:".into())], legal].concat()
    } else {
        [legal, frontier].concat()
    };
    [vec![Line::Heading(format!("Expanding {position}")), costs], middle, illegal].concat()
}
