//! The reachable states as a Graphviz graph, with a best plan marked.

use std::collections::{BTreeMap, BTreeSet};

use super::Failure;
use crate::puzzle::{Position, Whereabouts};
use crate::scenario::{PlaceId, Scenario};
use crate::search::{Budget, Flow, Meter, Space, StateStore};
use crate::solver::{self, CountSpace, Layout};
use crate::words::{count, grouped, printable, shortened};

const MAX_STATES: usize = 5_000;
const MAX_EDGES: usize = 50_000;
const PLAN_STYLE: &str = "color=\"#d9480f\", penwidth=3";

/// Graphviz reads backslashes and HTML entities inside a quoted string.
fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Graphviz refuses a quoted string of over 16,384 bytes, but joins several that have `+` between them.
fn string(escaped: &str) -> String {
    const PIECE: usize = 8_000;
    let (mut string, mut piece, mut is_in_escape) = (String::from('"'), 0, false);
    for letter in escaped.chars() {
        if piece > PIECE && !is_in_escape {
            string.push_str("\" + \"");
            piece = 0;
        }
        string.push(letter);
        (piece, is_in_escape) = (piece + letter.len_utf8(), letter == '\\' && !is_in_escape);
    }
    string + "\""
}

/// Who of each class is in a group: names where the class is one unit, else a count.
fn group(scenario: &Scenario, layout: &Layout, mut heads: impl FnMut(usize, usize) -> usize) -> String {
    let mut parts = Vec::new();
    for (index, class) in layout.classes.iter().map(|packed| &packed.class).enumerate() {
        for (role, &entity) in class.first_unit().iter().enumerate() {
            let name =
                match class.units().all(|unit| scenario.kind_id(unit[role]) == scenario.kind_id(entity)) {
                    _ if class.units().len() == 1 => scenario.name(entity),
                    true => scenario.kind(entity).name.clone(),
                    false => format!("like {}", scenario.name(entity)),
                };
            match (heads(index, role), class.units().len()) {
                (0, _) => {}
                (_, 1) => parts.push((entity, name)),
                (count, _) => parts.push((entity, format!("{count} × {name}"))),
            }
        }
    }
    parts.sort();
    // Graphviz cannot lay out a box that is tens of thousands of points wide, so long lists wrap.
    let names = printable(&parts.into_iter().map(|part| part.1).collect::<Vec<_>>().join(", ")).into_owned();
    textwrap::wrap(&names, 100).iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\\l")
}

fn label(scenario: &Scenario, layout: &Layout, whereabouts: &Whereabouts) -> String {
    let line = |(place, name): (PlaceId, &String)| {
        let heads = |class: usize, role: usize| {
            layout.classes[class].class.units().filter(|unit| whereabouts.place(unit[role]) == place).count()
        };
        let raft =
            if whereabouts.raft == place { format!(" ({})", scenario.vessel.name()) } else { String::new() };
        format!("{}{raft}: {}\\l", escaped(name), group(scenario, layout, heads))
    };
    scenario.places.iter().enumerate().map(line).collect()
}

pub fn write(scenario: &Scenario, title: &str, budget: &Budget) -> Result<String, Failure> {
    let (mut position, mut meter) = (Position::start(scenario), Meter::new(budget));
    let (start, layout) = (position.clone(), Layout::readable(scenario, &position.whereabouts));
    let space = CountSpace::new(scenario, &layout, &start);
    let (mut states, mut edges, mut next) = (StateStore::new(layout.words), BTreeMap::new(), 0);
    states.intern(&space.start(), &mut meter)?;
    while next < states.count() as u32 && (next > 0 || start.land_fault(scenario).is_none()) {
        let state = states.get(next).to_vec();
        space.each_move(&state, &mut meter, |meter, step| {
            let heads = |class, role: usize| {
                step.boardings()
                    .filter(|boarding| boarding.stock.class == class && boarding.roles >> role & 1 == 1)
                    .map(|boarding| boarding.count)
                    .sum()
            };
            let crew = group(scenario, &layout, heads);
            meter.tick(10 * layout.classes.len() as u64)?;
            meter.claim(crew.len() + 100)?;
            edges.entry((next, states.intern(step.state, meter)?)).or_insert(crew);
            Ok(if states.count() > MAX_STATES || edges.len() > 2 * MAX_EDGES {
                Flow::Enough
            } else {
                Flow::More
            })
        })?;
        if states.count() > MAX_STATES || edges.len() > 2 * MAX_EDGES {
            let most = format!("{} states or {} crossings", grouped(MAX_STATES), grouped(MAX_EDGES));
            return Err(Failure::Refused(format!("the state graph has over {most}, too many to draw")));
        }
        next += 1;
    }
    let mut path = vec![0];
    for passage in solver::best_plan(scenario, &start, budget)?.iter().flat_map(|plan| &plan.passages) {
        position.cross(scenario, &passage.crossing()).expect("a found plan is legal");
        path.extend(states.find(&layout.encode(scenario, &position)));
    }
    let on_plan: BTreeSet<(u32, u32)> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();

    let is_merged = layout.classes.iter().any(|packed| packed.class.units().len() > 1);
    let note = if is_merged { ", counting those who are alike without naming them" } else { "" };
    let heading = format!("{}\\n{}{note}", escaped(&shortened(title, 200)), count(states.count(), "state"));
    let mut lines =
        vec![format!("digraph states {{\n  label={}; labelloc=t; fontname=Helvetica;", string(&heading))];
    lines.push("  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=gray50, fontname=Helvetica, fontsize=10];".into());
    lines.push("  edge [color=gray60, fontname=Helvetica, fontsize=9];".into());
    for (id, state) in (0..).zip(states.iter()) {
        let fill = if space.is_goal(state) {
            ", fillcolor=\"#d3f9d8\", peripheries=2"
        } else if id == 0 {
            ", fillcolor=\"#d0ebff\""
        } else {
            ""
        };
        let mark =
            if path.len() > 1 && path.contains(&id) { format!(", {PLAN_STYLE}") } else { String::new() };
        lines.push(format!(
            "  s{id} [label={}{fill}{mark}];",
            string(&label(scenario, &layout, &layout.decode(state)))
        ));
    }
    for (&(from, to), crew) in &edges {
        // A crossing and its reverse share one line, which points along the plan if either is on it.
        let style = match edges.contains_key(&(to, from)) {
            _ if on_plan.contains(&(from, to)) => format!(", {PLAN_STYLE}"),
            true if from > to || on_plan.contains(&(to, from)) => continue,
            true => ", dir=none".into(),
            false => String::new(),
        };
        lines.push(format!("  s{from} -> s{to} [label={}{style}];", string(crew)));
    }
    Ok(lines.join("\n") + "\n}\n")
}
