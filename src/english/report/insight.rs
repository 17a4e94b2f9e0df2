//! Analyses, random walks, sweeps and comparisons in words.

use itertools::chain;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::layout::{Align, Line, Report, big, table};
use super::no_plan::rule_line;
use crate::base::words::{self, capitalized, count, grouped};
use crate::english::{describe, worth};
use crate::insight::analyze::{Analysis, Positions};
use crate::insight::difficulty::{Figures, Summary};
use crate::insight::sweep::{Cell, Table};
use crate::insight::walk::Walks;
use crate::scenario::Scenario;
use crate::search::{Objective, Stop};
use crate::solver::{Algorithm, Solution, Verdict};

const MAX_BARS: usize = 24;

fn span_label(first: u64, last: u64) -> String {
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

fn bars(rows: Vec<(String, BigUint)>) -> Report {
    let width = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
    let most = rows.iter().map(|row| &row.1).max().cloned().unwrap_or_default().max(BigUint::from(1_u8));
    let share = |value: &BigUint| {
        (value * 10_000_u32 / &most)
            .to_f64()
            .map_or(0.0, |share| share.max(f64::from(*value > BigUint::ZERO)) / 1e4)
    };
    rows.iter()
        .map(|(label, value)| Line::Bar {
            label: format!("{label:>width$}"),
            share: share(value),
            value: big(value),
        })
        .collect()
}

/// A part of an analysis that was asked for, or why it is not known.
fn section<T>(title: &str, part: &Option<Result<T, Stop>>, say: impl Fn(&T) -> Report) -> Option<Report> {
    let unknown = |stop| vec![Line::Heading(format!("{title}: not known, {stop}"))];
    Some(part.as_ref()?.as_ref().map_or_else(unknown, say))
}

pub fn analysis(scenario: &Scenario, text: &str, analysis: &Analysis) -> Report {
    let plans = section("Best plans", &analysis.plans, |plans| {
        let each = plans.best.map(|best| format!(", each of {}", worth(scenario, best))).unwrap_or_default();
        let alike = (plans.alike != plans.told_apart)
            .then(|| Line::Text(format!("{} if family members are not told apart", big(&plans.alike))));
        chain!([Line::Heading(format!("Best plans: {}{each}", big(&plans.told_apart)))], alike).collect()
    });
    let rules = section("Rules that change nothing", &analysis.redundant_rules, |rules| {
        let ending = if rules.is_empty() { ": none" } else { ", each taken by itself:" };
        let lines =
            rules.iter().map(|&rule| rule_line(scenario, text, rule, &describe::rule(scenario, rule)));
        chain!([Line::Heading(format!("Rules that change nothing{ending}"))], lines).collect()
    });
    let positions = section("Reachable positions", &analysis.positions, reachable);
    let figures = analysis.figures.as_ref().map(|figures| difficulty(scenario, text, figures));
    [plans, figures, rules, positions].into_iter().flatten().collect::<Vec<Report>>().join(&Line::BLANK)
}

fn reachable(Positions { by_distance, states }: &Positions) -> Report {
    let (size, total) = (by_distance.len().div_ceil(MAX_BARS).max(1), by_distance.iter().sum());
    let row = |(first, chunk): (u64, &[BigUint])| {
        (span_label(first, first + chunk.len() as u64 - 1), chunk.iter().sum())
    };
    let states = (BigUint::from(*states) != total).then(|| {
        Line::Text(format!(
            "That is with everyone told apart. The solver and the state graph count those who are alike, and keep what \
             rules must remember, which makes {}. A search ends at the goal, so it may see fewer.",
            count(states, "state")
        ))
    });
    let bars = bars((0..).step_by(size).zip(by_distance.chunks(size)).map(row).collect());
    let heading = Line::Heading(format!("Reachable positions: {}", big(&total)));
    chain!([heading], states, [Line::Note("by crossings from the start:".into())], bars).collect()
}

/// A designer's figures.
fn difficulty(scenario: &Scenario, text: &str, figures: &Figures) -> Report {
    fn line<T>(name: &str, figure: &Result<T, Stop>, words: impl Fn(&T) -> Option<String>) -> Option<Line> {
        Some(Line::Text(match figure {
            Ok(figure) => format!("{name}: {}", words(figure)?),
            Err(stop) => format!("{name}: not known, {stop}"),
        }))
    }
    let lines = [
        Some(Line::Heading("Difficulty".into())),
        line("Distinct best plans", &figures.distinct_plans, |plans| {
            Some(format!("{}, not counting reversals or swaps of those alike", big(plans)))
        }),
        line("Detour", &figures.detour, |detour| {
            Some(format!("the rules add {}", count((*detour)?, "crossing")))
        }),
        line("Luck", &figures.luck_bits, |bits| {
            Some(format!("{:.1} bits to follow a best plan at random", (*bits)?))
        }),
        line("What each rule does to a best plan", &figures.rule_effects, |effects| {
            (!effects.is_empty()).then(String::new)
        }),
    ];
    let effects = figures.rule_effects.iter().flatten().map(|effect| {
        let outcome = effect.crossings.map_or("no plan".into(), |crossings| count(crossings, "crossing"));
        let rule = describe::rule(scenario, effect.rule);
        rule_line(scenario, text, effect.rule, &format!("{rule} Without it: {outcome}."))
    });
    lines.into_iter().flatten().chain(effects).collect()
}

/// A row for each puzzle, with its id.
pub fn pack(puzzles: &[(&str, Summary)]) -> Report {
    fn cell<T>(figure: Result<Option<T>, Stop>, words: impl Fn(T) -> String) -> String {
        figure.map_or("?".into(), |figure| figure.map_or("–".into(), words))
    }
    let row = |(id, Summary { crossings, figures }): &(&str, Summary)| {
        vec![
            id.to_string(),
            cell(*crossings, grouped),
            figures.distinct_plans.as_ref().map_or("?".into(), big),
            cell(figures.detour, |detour| detour.to_string()),
            cell(figures.luck_bits, |bits| format!("{bits:.1}")),
        ]
    };
    let headings = ["id", "crossings", "solutions", "detour", "luck"].map(String::from).to_vec();
    let align = |column| if column == 0 { Align::Left } else { Align::Right };
    let has_none = puzzles.iter().any(|(_, summary)| summary.crossings == Ok(None));
    let stop = puzzles.iter().find_map(|(_, summary)| summary.figures.stop());
    let legend = [has_none.then(|| "–  no plan".into()), stop.map(|stop| format!("?  not known: {stop}"))];
    table([headings].into_iter().chain(puzzles.iter().map(row)), align)
        .chain(legend.into_iter().flatten().map(Line::Note))
        .collect()
}

pub fn walks(walks: &Walks) -> Report {
    const BINS: u64 = 14;
    let within = count(walks.asked.max_steps, "crossing");
    let mut report = vec![Line::Heading(format!(
        "{} of {} finished within {within}",
        grouped(walks.finished()),
        count(walks.played, "random game")
    ))];
    report.extend(
        walks
            .stopped
            .filter(|_| walks.played < walks.asked.trials)
            .map(|stop| Line::Note(format!("Stopped early: {stop}."))),
    );
    report.push(Line::Text(match walks.optimum {
        Ok(Some(crossings)) => format!("The optimum is {}.", count(crossings, "crossing")),
        Ok(None) => "The puzzle has no solution.".into(),
        Err(stop) => format!("The optimum is not known: {stop}."),
    }));
    let (Some(least), Some(&most), Some(median), Some(mean)) =
        (walks.length_at(0), walks.histogram.keys().last(), walks.median(), walks.mean())
    else {
        return report;
    };
    report.extend([
        Line::Text(format!("Shortest {least}, median {median}, mean {mean:.1}, longest {most}.")),
        Line::BLANK,
    ]);
    // The rare long games share one bin. An even width, since on two banks only every other length occurs.
    let usual = walks.length_at(walks.finished() - 1 - walks.finished() / 100).unwrap_or(most);
    let width = (usual - least + 1).div_ceil(BINS).next_multiple_of(2);
    let mut bins: Vec<(u64, u64)> =
        (least..=usual).step_by(width as usize).map(|first| (first, most.min(first + width - 1))).collect();
    bins.extend(bins.last().map(|last| (last.1 + 1, most)).filter(|rest| rest.0 <= rest.1));
    let games =
        |first, last| BigUint::from(walks.histogram.range(first..=last).map(|bin| bin.1).sum::<u64>());
    report.extend(bars(
        bins.into_iter().map(|(first, last)| (span_label(first, last), games(first, last))).collect(),
    ));
    report
}

fn cell(cell: &Cell) -> String {
    match cell {
        Cell::Solved { crossings, time, score } => {
            let (score, time) =
                (score.map(|score| format!("{score} in ")), time.map(|time| format!(" ({time})")));
            format!("{}{crossings}{}", score.unwrap_or_default(), time.unwrap_or_default())
        }
        Cell::Unsolvable => "–".into(),
        Cell::Undecided(_) => "?".into(),
        Cell::Invalid(_) => "!".into(),
    }
}

/// The last range runs across, if there are several; the others run down.
pub fn sweep(swept: &Table) -> Report {
    let settings = swept.grid.settings();
    let mut down: Vec<usize> = (0..settings.len()).filter(|&index| settings[index].varies()).collect();
    let across = if down.len() > 1 { down.pop().map(|index| &settings[index]) } else { None };
    let columns: Vec<String> = across.map_or(vec!["crossings".into()], |across| {
        across.values.clone().map(|value| format!("{}={value}", across.name)).collect()
    });
    let headings = chain!(down.iter().map(|&index| settings[index].name.clone()), columns.clone()).collect();
    let rows = swept.rows.chunks(columns.len()).map(|row| {
        let values = down.iter().map(|&index| row[0].0[index].to_string());
        values.chain(row.iter().map(|entry| cell(&entry.1))).collect()
    });
    let mut legend = std::collections::BTreeSet::new();
    for (_, cell) in &swept.rows {
        legend.extend(match cell {
            Cell::Solved { score: Some(_), time, .. } => {
                Some(format!("score in crossings{}", time.map_or("", |_| " (time)")))
            }
            Cell::Solved { time, .. } => time.map(|_| "( )  the time".into()),
            Cell::Unsolvable => Some("–  proved unsolvable".into()),
            Cell::Undecided(stop) => Some(format!("?  undecided: {stop}")),
            Cell::Invalid(why) => Some(format!("!  invalid: {why}")).filter(|_| legend.len() < 6),
        });
    }
    legend.extend(swept.stopped.map(|stop| format!("Not all puzzles were tried: {stop}.")));
    let (heading, gap) =
        (Line::Heading("Crossings of a best plan".into()), legend.first().map(|_| Line::BLANK));
    let table = table(chain!([headings], rows), |_| Align::Right);
    chain!([heading, Line::BLANK], table, gap, legend.into_iter().map(Line::Note)).collect()
}

pub fn comparison(scenario: &Scenario, runs: &[(Algorithm, Solution)]) -> Report {
    let mut rows =
        vec![["", "plan", "optimal", "expanded", "seen", "took", "memory"].map(String::from).to_vec()];
    let mut notes = Vec::new();
    for (algorithm, Solution { verdict, stats, .. }) in runs {
        let (plan, optimal) = match verdict {
            Ok(Verdict::Solved { plan, optimal }) => {
                (cell(&Cell::solved(scenario, plan)), if *optimal { "proved" } else { "unknown" })
            }
            Ok(Verdict::Unsolvable(_)) => ("none".into(), ""),
            Err(stop) => {
                notes.push(Line::Note(format!("{} stopped: {stop}.", algorithm.name())));
                ("stopped".into(), "")
            }
        };
        let figures = [
            grouped(stats.expanded),
            grouped(stats.seen),
            words::duration(stats.elapsed),
            words::bytes(stats.memory),
        ];
        rows.push([algorithm.name().into(), plan, optimal.into()].into_iter().chain(figures).collect());
    }
    let picked = runs.first().map(|(auto, solution)| {
        Line::Note(format!("{} picked {}.", capitalized(auto.name()), solution.stats.method.short()))
    });
    let unit = match (scenario.game.is_timed(), scenario.game.objective) {
        (false, _) => "A plan is given in crossings.",
        (true, Objective::Time) => {
            "A plan is given in crossings (and time). BFS is uniform-cost search here."
        }
        (true, _) => "A plan is given in crossings (and time).",
    };
    let table = table(rows.into_iter(), |column| if column == 0 { Align::Left } else { Align::Right });
    table.chain([Line::BLANK, Line::Note(unit.into())]).chain(picked).chain(notes).collect()
}
