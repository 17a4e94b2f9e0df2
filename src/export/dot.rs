//! The reachable states as a Graphviz graph, with a best plan marked.

use std::collections::{BTreeMap, BTreeSet};

use unicode_width::UnicodeWidthStr;

use super::Failure;
use crate::base::words::{count, grouped, printable, shortened};
use crate::game::{Counts, EntityId, Location, Member, Position};
use crate::insight::graph::{Extent, StateGraph};
use crate::scenario::Scenario;
use crate::search::{Budget, Limits, Meter};
use crate::solver::{self, CountSpace, Layout, Successor};

const MAX_STATES: usize = 5_000;
const MAX_EDGES: usize = 50_000;
/// Graphviz can take minutes to place the states and route the lines of a larger graph, so that is done here.
const MOST_ROUTED_LINES: usize = 150;
/// Placing labels takes it the square of their number, and more than this would hide each other.
const MOST_LABELLED_LINES: usize = 2_000;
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

/// The counted members who pass a test: by name where their class is one unit, else counted.
fn group(scenario: &Scenario, layout: &Layout, counts: &Counts, is_in: impl Fn(&Member) -> bool) -> String {
    let (game, mut heads) = (&scenario.game, BTreeMap::<(EntityId, &[u32]), (usize, usize)>::new());
    for batch in counts.batches.iter().filter(|batch| batch.count > 0) {
        for member in counts.members(batch).iter().filter(|member| is_in(member)) {
            heads.entry((member.entity, counts.own_counters(game, member))).or_insert((batch.class, 0)).1 +=
                batch.count;
        }
    }
    let part = |((entity, values), (class, heads)): ((EntityId, &[u32]), (usize, usize))| {
        let leaders = &layout.classes[class].class.leaders;
        let is_one_entry =
            leaders.iter().all(|&leader| scenario.kind_id(leader) == scenario.kind_id(leaders[0]));
        let name = match leaders.len() {
            1 => scenario.name(entity),
            _ if is_one_entry => format!("{heads} × {}", scenario.kind(entity).name),
            _ => format!("{heads} × like {}", scenario.name(entity)),
        };
        let counters = game.cast.profile(entity).counters.iter().zip(values);
        counters.fold(name, |name, (own, value)| {
            format!("{name} [{} {value}]", scenario.counters[own.counter].as_str())
        })
    };
    // Graphviz cannot lay out a box that is tens of thousands of points wide, so long lists wrap.
    let names = printable(&heads.into_iter().map(part).collect::<Vec<_>>().join(", ")).into_owned();
    textwrap::wrap(&names, 100).iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\\l")
}

fn label(scenario: &Scenario, layout: &Layout, state: &[u64]) -> String {
    let (game, mut counts) = (&scenario.game, Counts::new(&scenario.game));
    layout.read(game, state, &mut counts);
    let at = |location: Location| {
        group(scenario, layout, &counts, |member| member.location() == Some(location.index(game)))
    };
    let mut lines: Vec<String> = (0..game.places())
        .map(|place| {
            format!(
                "{}: {}",
                escaped(&scenario.place_with_rafts(place, &counts.rafts)),
                at(Location::Place(place))
            )
        })
        .collect();
    for raft in (0..game.rafts.len()).filter(|&raft| game.rafts[raft].allows_staying) {
        let aboard = Some(at(Location::Aboard(raft))).filter(|aboard| !aboard.is_empty());
        lines.extend(aboard.map(|aboard| format!("{}: {aboard}", escaped(&scenario.on_raft(raft)))));
    }
    for ((counter, name), value) in
        game.counters.iter().zip(&scenario.counters).zip(layout.shared_counters(state))
    {
        lines.extend(counter.shared.map(|_| format!("{} {value}", escaped(name.as_str()))));
    }
    lines.join("\\l") + "\\l"
}

fn crew(scenario: &Scenario, layout: &Layout, Successor { counts, leg, .. }: &Successor) -> String {
    let raft = scenario.vessels[leg.raft]
        .own_name
        .as_ref()
        .map(|name| format!("{}: ", escaped(name)))
        .unwrap_or_default();
    let crew = if counts.crew_size == 0 {
        "nobody".into()
    } else {
        group(scenario, layout, counts, Member::is_in_crew)
    };
    format!("{raft}{crew}")
}

/// The middle of each state's box, in points: a row for each distance from the start, in the order of the search.
fn centres(graph: &StateGraph, labels: &[String]) -> Vec<[i64; 2]> {
    const LETTER: [i64; 2] = [6, 12];
    const GAP: [i64; 2] = [40, 120];
    let lines = || labels.iter().map(|label| label.split("\\l"));
    let columns = lines().flatten().map(UnicodeWidthStr::width).max().unwrap_or(0) as i64;
    let rows = lines().map(Iterator::count).max().unwrap_or(0) as i64;
    let (width, height) = (columns * LETTER[0] + GAP[0], rows * LETTER[1] + GAP[1]);
    let layers = graph.nodes.chunk_by(|one, other| one.layer == other.layer);
    let row = |(layer, boxes): (i64, i64)| {
        (0..boxes).map(move |at| [(2 * at - boxes) * width / 2, -layer * height])
    };
    (0..).zip(layers.map(|layer| layer.len() as i64)).flat_map(row).collect()
}

pub fn write(scenario: &Scenario, title: &str, budget: &Budget) -> Result<String, Failure> {
    let (game, start, mut crews) = (&scenario.game, Position::start(&scenario.game), Vec::new());
    // A crossing and its reverse are two edges and one line.
    let most = Extent { states: MAX_STATES, edges: 2 * MAX_EDGES };
    let graph = StateGraph::explore(
        game,
        Layout::readable(game, &start),
        &[],
        most,
        &mut Meter::new(budget),
        |layout, successor, meter| {
            let crew = crew(scenario, layout, successor);
            meter.tick(10 * layout.classes.len() as u64)?;
            meter.claim(crew.len() + 100)?;
            crews.push(crew);
            Ok(())
        },
    )?;
    if !graph.is_whole() {
        let most = format!("{} states or {} crossings", grouped(MAX_STATES), grouped(MAX_EDGES));
        return Err(Failure::Refused(format!("the state graph has over {most}, too many to draw")));
    }
    let (layout, mut edges) = (&graph.layout, BTreeMap::new());
    let ends = graph
        .nodes
        .iter()
        .enumerate()
        .flat_map(|(from, node)| node.edges.iter().map(move |edge| (from, edge.to)));
    for (ends, crew) in ends.zip(crews) {
        edges.entry(ends).or_insert(crew);
    }
    let space = CountSpace::new(game, layout, &start);
    let (mut path, mut position) = (vec![0], start.clone());
    let plan = solver::best_plan(game, &start, budget)?;
    let best_score = plan.as_ref().and_then(|plan| plan.score(game));
    for step in plan.into_iter().flat_map(|plan| plan.steps) {
        position.cross(game, step.crossing).expect("a found plan is legal");
        path.extend(graph.find(game, &position));
    }
    let on_plan: BTreeSet<(usize, usize)> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();

    // A crossing and its reverse share one line, which points along the plan if either is on it.
    let style = |(from, to)| match edges.contains_key(&(to, from)) {
        _ if on_plan.contains(&(from, to)) => Some(format!(", {PLAN_STYLE}")),
        true if from > to || on_plan.contains(&(to, from)) => None,
        true => Some(", dir=none".into()),
        false => Some(String::new()),
    };
    let drawn: Vec<_> = edges.iter().filter_map(|(&ends, crew)| Some((ends, crew, style(ends)?))).collect();
    let labels: Vec<String> = graph.states().map(|state| label(scenario, layout, state)).collect();
    let centres = if drawn.len() > MOST_ROUTED_LINES { centres(&graph, &labels) } else { Vec::new() };

    let merged = if layout.merges() { ", counting those who are alike without naming them" } else { "" };
    let unlimited =
        if game.plan_limits() == Limits::NONE { "" } else { ", with no limit on time or crossings" };
    let states = count(graph.nodes.len(), "state");
    let heading = format!("{}\\n{states}{merged}{unlimited}", escaped(&shortened(title, 200)));
    let mut lines =
        vec![format!("digraph states {{\n  label={}; labelloc=t; fontname=Helvetica;", string(&heading))];
    lines.extend((!centres.is_empty()).then(|| "  layout=nop; splines=line; outputorder=edgesfirst;".into()));
    lines.push("  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=gray50, fontname=Helvetica, fontsize=10];".into());
    lines.push("  edge [color=gray60, fontname=Helvetica, fontsize=9];".into());
    for (id, state) in graph.states().enumerate() {
        let fill = if space.ending(state).is_some_and(|score| best_score.is_none_or(|best| score == best)) {
            ", fillcolor=\"#d3f9d8\", peripheries=2"
        } else if id == 0 {
            ", fillcolor=\"#d0ebff\""
        } else {
            ""
        };
        let mark =
            if path.len() > 1 && path.contains(&id) { format!(", {PLAN_STYLE}") } else { String::new() };
        let centre = centres.get(id).map(|[x, y]| format!(", pos=\"{x},{y}\"")).unwrap_or_default();
        lines.push(format!("  s{id} [label={}{fill}{mark}{centre}];", string(&labels[id])));
    }
    for &((from, to), crew, ref style) in &drawn {
        let is_labelled = drawn.len() <= MOST_LABELLED_LINES || on_plan.contains(&(from, to));
        let key = if is_labelled { "label" } else { "tooltip" };
        lines.push(format!("  s{from} -> s{to} [{key}={}{style}];", string(crew)));
    }
    Ok(lines.join("\n") + "\n}\n")
}
