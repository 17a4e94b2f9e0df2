//! Plans, proofs and runs in words.

use super::{Align, Line, Report, table};
use crate::puzzle::{Plan, Whereabouts};
use crate::sabr::{Answer, Model, Run, Stages};
use crate::scenario::{EntityId, Scenario};
use crate::search::{Cost, Coverage, Objective, Stats};
use crate::solver::{Nearest, Solution, Verdict};
use crate::words::{self, count, grouped};

/// `5 crossings, time 15`.
pub fn cost(scenario: &Scenario, cost: Cost) -> String {
    let time = scenario.time(cost.time).map(|time| format!(", time {time}")).unwrap_or_default();
    format!("{}{time}", count(cost.steps, "crossing"))
}

/// The names of a sorted group, with crowds counted.
pub fn crew(scenario: &Scenario, entities: &[EntityId]) -> String {
    const CROWD: usize = 4;
    let of_kind = |members: &[EntityId]| match members.len() {
        many if many > CROWD => format!("{} ×{}", scenario.kind(members[0]).name, grouped(many)),
        _ => scenario.names(members).join(", "),
    };
    entities
        .chunk_by(|&one, &other| scenario.kind(one).members.contains(&other))
        .map(of_kind)
        .collect::<Vec<_>>()
        .join(", ")
}

/// `ignoring the key "Seats"`, if any was.
pub fn ignored(scenario: &Scenario) -> Option<String> {
    let keys = &scenario.ignored_keys;
    let names = words::list(keys.iter().map(|key| words::quoted(key)), "and");
    (!keys.is_empty()).then(|| format!("ignoring the key{} {names}", if keys.len() > 1 { "s" } else { "" }))
}

pub fn headline(scenario: &Scenario, solution: &Solution) -> String {
    verdict(scenario, solution) + &ignored(scenario).map(|keys| format!(", but {keys}")).unwrap_or_default()
}

fn verdict(scenario: &Scenario, solution: &Solution) -> String {
    match &solution.verdict {
        Ok(Verdict::Solved { plan, optimal }) => {
            let (crossings, time) = (count(plan.passages.len(), "crossing"), scenario.time(plan.time()));
            match (optimal, time) {
                (false, _) => format!("Solved: {}, not proved optimal", cost(scenario, plan.cost())),
                (true, None) => format!("Solved: {crossings}, the fewest possible"),
                (true, Some(time)) if scenario.objective == Objective::Time => {
                    format!("Solved: time {time}, the least possible, in {crossings}")
                }
                (true, Some(time)) => format!("Solved: {crossings}, the fewest possible, in time {time}"),
            }
        }
        Ok(Verdict::Unsolvable(nearest)) if nearest.positions.is_empty() => {
            "No solution: the start breaks a rule".into()
        }
        Ok(Verdict::Unsolvable(nearest)) if nearest.coverage == Coverage::Partial => {
            let why = crate::puzzle::obstacle(scenario).map(|obstacle| obstacle.why);
            format!("No solution: {}", why.as_deref().unwrap_or("proved by a lower bound"))
        }
        Ok(Verdict::Unsolvable(_)) => {
            format!("No solution: proved, over {}", count(solution.stats.seen, "state"))
        }
        Err(stop) => format!("Stopped: {stop}"),
    }
}

pub fn counters(stats: &Stats) -> String {
    let Stats { method, expanded, seen, depth, .. } = *stats;
    let (memory, elapsed) = (words::bytes(stats.memory), words::duration(stats.elapsed));
    format!(
        "{method}: expanded {}, seen {}, longest path {}, {memory}, {elapsed}",
        grouped(expanded),
        grouped(seen),
        grouped(depth)
    )
}

fn plan(scenario: &Scenario, plan: &Plan) -> impl Iterator<Item = Line> {
    let rows = plan.passages.iter().enumerate().map(|(index, passage)| {
        let route = format!("{} → {}", scenario.places[passage.from], scenario.places[passage.to]);
        let load =
            scenario.weighs_crews().then(|| format!("load {}", scenario.weight_unit.amount(passage.load)));
        let time = scenario.time(passage.elapsed).map(|time| format!("time {time}"));
        [format!("{}.", index + 1), route, scenario.names(&passage.crew).join(", ")]
            .into_iter()
            .chain(load)
            .chain(time)
            .collect()
    });
    table(rows, |column| if column == 0 { Align::Right } else { Align::Left })
}

fn position(scenario: &Scenario, whereabouts: &Whereabouts) -> String {
    let at = |(place, name): (usize, &String)| {
        let group = whereabouts.group(place);
        let raft =
            if whereabouts.raft == place { format!(" ({})", scenario.vessel.name()) } else { String::new() };
        format!("{name}{raft}: {}", if group.is_empty() { "nobody".into() } else { crew(scenario, &group) })
    };
    scenario.places.iter().enumerate().map(at).collect::<Vec<_>>().join("  |  ")
}

fn nearest(scenario: &Scenario, nearest: &Nearest) -> Report {
    let which = if nearest.coverage == Coverage::Partial { "of those seen" } else { "of all" };
    let heading = Line::Text(format!(
        "The nearest positions {which} leave {} away from the goal:",
        grouped(nearest.away)
    ));
    let mut positions: Report = nearest
        .positions
        .iter()
        .map(|whereabouts| Line::Row(format!("  {}", position(scenario, whereabouts))))
        .collect();
    positions.dedup();
    if positions.is_empty() { positions } else { [vec![heading], positions].concat() }
}

pub fn solution<'a>(scenario: &'a Scenario, solution: &'a Solution) -> impl Iterator<Item = Line> {
    let body: Box<dyn Iterator<Item = Line>> = match &solution.verdict {
        Ok(Verdict::Solved { plan: found, .. }) => Box::new(plan(scenario, found)),
        Ok(Verdict::Unsolvable(found)) => Box::new(nearest(scenario, found).into_iter()),
        Err(_) => Box::new(
            [Line::Text("Nothing is proved. --timeout and --max-memory set the limits.".into())].into_iter(),
        ),
    };
    let on_counts = solution.stats.method.ends_with("on counts").then(|| {
        Line::Note(
            "A state counts those who are alike without naming them, so it stands for many positions.".into(),
        )
    });
    [Line::Heading(headline(scenario, solution)), Line::BLANK]
        .into_iter()
        .chain(body)
        .chain([Line::BLANK, Line::Note(counters(&solution.stats))])
        .chain(on_counts)
}

pub fn model_headline(answer: &Answer, stages: Stages) -> String {
    match (&answer.run, stages) {
        (Ok(Some(run)), Stages::Least) => {
            format!("Solved: {}, the fewest possible", count(run.boards.len(), "stage"))
        }
        (Ok(Some(run)), Stages::Exactly(_)) => {
            format!("Solved: {}, as asked", count(run.boards.len(), "stage"))
        }
        (Ok(None), Stages::Least) => "No solution: proved for any number of stages".into(),
        (Ok(None), Stages::Exactly(stages)) => format!("No solution: proved for {}", count(stages, "stage")),
        (Err(stop), _) => format!("Stopped: {stop}"),
    }
}

/// A board as rows of cells, each padded to one width. `None` is a gap where the file has dots.
pub fn board(model: &Model, values: &[u32]) -> Vec<Vec<(Option<usize>, String)>> {
    const MAX_GAP: usize = 16;
    let width = model
        .cells
        .iter()
        .flat_map(|cell| &model.lists[cell.list])
        .take(100_000)
        .map(String::len)
        .max()
        .unwrap_or(1)
        .min(40);
    let cell = |cell: usize| {
        // A dot stands for a character, and a cell takes its symbol and a space.
        let gaps = model.cells[cell].dots.div_ceil(2).min(MAX_GAP);
        let symbol =
            model.lists[model.cells[cell].list].get(values[cell] as usize).map_or("?", String::as_str);
        std::iter::repeat_n((None, " ".repeat(width)), gaps).chain([(Some(cell), format!("{symbol:width$}"))])
    };
    model.rows().map(|row| row.flat_map(cell).collect()).collect()
}

pub fn model_run(model: &Model, run: &Run) -> Report {
    let mut report = Vec::new();
    for (stage, values) in run.boards.iter().enumerate() {
        let fired = stage.checked_sub(1).map(|step| model.labels(&run.steps[step]));
        if fired.as_ref().is_some_and(String::is_empty) {
            continue;
        }
        report.extend([
            Line::BLANK,
            Line::Text(format!(
                "Stage {stage}{}",
                fired.map(|fired| format!(": {fired}")).unwrap_or_default()
            )),
        ]);
        let row = |row: Vec<(Option<usize>, String)>| {
            row.into_iter().fold(" ".to_owned(), |line, cell| line + " " + &cell.1)
        };
        report.extend(board(model, values).into_iter().map(|cells| Line::Row(row(cells).trim_end().into())));
    }
    match run.steps.iter().filter(|fired| fired.is_empty()).count() {
        0 => {}
        idle => report.extend([Line::BLANK, Line::Note(format!("Not shown: {}.", count(idle, "idle step")))]),
    }
    report
}
