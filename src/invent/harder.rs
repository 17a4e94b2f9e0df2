//! Single edits that make a puzzle harder, each with the length of best plan that it gives.

use num_bigint::BigUint;

use crate::diagnostic::{Fix, Span};
use crate::insight::difficulty::{crossings, distinct_plans};
use crate::scenario::json::{self, Json, Node};
use crate::scenario::{Overrides, Scenario, spelling};
use crate::search::{Budget, Stop};
use crate::subject::{self, Language, Subject};
use crate::words::count;

/// Rules are tried among so many entries, which makes 168 of them.
const MOST_NAMED: usize = 8;
const MOST_OF_A_KIND: usize = 3;
/// An edit whose puzzle takes more work than this is passed over.
const EFFORT_EACH: u64 = 20_000_000;
/// A count of solutions can have more digits than a line has room for.
const MOST_SHOWN: u32 = 99;

#[derive(Clone, Debug)]
pub struct Hardening {
    pub words: String,
    pub edit: Fix,
    pub crossings: usize,
    /// How many distinct best plans there are after it; `None` if counting them is too much work.
    pub solutions: Option<BigUint>,
}

impl Hardening {
    /// For example "9 crossings, 1 solution: n becomes 6".
    pub fn summary(&self) -> String {
        let solutions = match &self.solutions {
            Some(many) if *many > BigUint::from(MOST_SHOWN) => format!(", over {MOST_SHOWN} solutions"),
            Some(few) => format!(", {}", count(few, "solution")),
            None => String::new(),
        };
        format!("{}{solutions}: {}", count(self.crossings, "crossing"), self.words)
    }

    /// The longer comes first, and of two as long, the one with fewer solutions.
    fn rank(&self, other: &Self) -> std::cmp::Ordering {
        let solutions = |edit: &Self| (edit.solutions.is_none(), edit.solutions.clone());
        other.crossings.cmp(&self.crossings).then_with(|| solutions(self).cmp(&solutions(other)))
    }
}

struct Candidate {
    words: String,
    edit: Fix,
}

fn number(node: &Node) -> Option<i64> {
    if let Json::Scalar(text) = &node.json { text.value.trim().parse().ok() } else { None }
}

fn new_rules(root: &Node, scenario: &Scenario) -> Vec<Candidate> {
    let names: Vec<&str> = scenario.kinds.iter().take(MOST_NAMED).map(|kind| kind.name.as_str()).collect();
    let mut candidates = Vec::new();
    for (at, one) in names.iter().enumerate() {
        for (other, protector) in
            names[at + 1..].iter().flat_map(|other| names.iter().map(move |protector| (other, protector)))
        {
            let [a, b, c] = [one, other, protector].map(|name| json::escaped(&spelling(name)));
            let name = json::escaped(&format!("{one} is with {other}, without {protector}"));
            let rule = format!("{{\"Name\": \"{name}\", \"Never\": \"{a} and {b} and not {c}\"}}");
            let inside = |node: &Node| Span::at(node.span.start + 1);
            let (span, text) = match root.member("Rules").map(|rules| (rules, &rules.json)) {
                Some((rules, Json::List(items))) if !items.is_empty() => {
                    (inside(rules), format!("\n    {rule},"))
                }
                Some((rules, _)) => (rules.span, format!("[{rule}]")),
                None => (inside(root), format!("\n  \"Rules\": [{rule}],")),
            };
            if protector != one && protector != other {
                candidates.push(Candidate {
                    words: format!("{one} and {other} are never together without {protector}"),
                    edit: Fix { span, text },
                });
            }
        }
    }
    candidates
}

fn changed_values(root: &Node, scenario: &Scenario) -> Vec<Candidate> {
    let set = |words: String, span: Span, text: String| Candidate { words, edit: Fix { span, text } };
    let mut candidates = Vec::new();
    for parameter in
        scenario.parameters.iter().filter(|parameter| parameter.value == parameter.written).take(MOST_NAMED)
    {
        let values = [parameter.value.saturating_add(1), parameter.value.saturating_sub(1)];
        candidates.extend(values.map(|value| {
            set(format!("{} becomes {value}", parameter.name), parameter.span, value.to_string())
        }));
    }
    let seats = ["RaftCapacity", "BridgeCapacity"]
        .into_iter()
        .find_map(|key| root.member("CrossingConstraints")?.member(key));
    candidates.extend(seats.and_then(|seats| {
        Some(set("One seat fewer".into(), seats.span, number(seats)?.checked_sub(1)?.to_string()))
    }));
    let Some(Json::List(entries)) = root.member("Entities").map(|entities| &entities.json) else {
        return candidates;
    };
    for (entry, kind) in entries.iter().zip(&scenario.kinds).take(2 * MOST_NAMED) {
        let rows = entry.member("CanRow").filter(|_| kind.rowing.is_given());
        candidates
            .extend(rows.map(|rows| set(format!("{} cannot row", kind.name), rows.span, "false".into())));
        let more = |count: &Node| {
            Some(set(
                format!("One more {}", kind.name),
                count.span,
                number(count)?.checked_add(1)?.to_string(),
            ))
        };
        candidates.extend(entry.member("Count").and_then(more));
    }
    candidates
}

/// The longest first. Each leaves a plan, and a longer one; there are none for a puzzle with no plan.
pub fn hardenings(
    text: &str,
    scenario: &Scenario,
    set: &Overrides,
    budget: &Budget,
) -> Result<Vec<Hardening>, Stop> {
    let (Ok(root), Some(now)) = (json::parse(text), crossings(&scenario.game, budget)?) else {
        return Ok(Vec::new());
    };
    let (each, mut all) = (Budget { effort: EFFORT_EACH, ..budget.clone() }, Vec::new());
    for candidates in [new_rules(&root, scenario), changed_values(&root, scenario)] {
        let mut found = Vec::new();
        for Candidate { words, edit } in candidates {
            budget.monitor.announce(format!("trying: {words}"));
            budget.check()?;
            let edited = [&text[..edit.span.start], &edit.text, &text[edit.span.end..]].concat();
            let Some(Subject::Puzzle(edited)) = subject::check(&edited, Language::Scenario, set).subject
            else {
                continue;
            };
            if let Ok(Some(crossings)) = crossings(&edited.game, &each)
                && crossings > now
            {
                let solutions =
                    distinct_plans(&edited.game, &each).ok().flatten().map(|(_, solutions)| solutions);
                found.push(Hardening { words, edit, crossings, solutions });
            }
        }
        found.sort_by(Hardening::rank);
        all.extend(found.into_iter().take(MOST_OF_A_KIND));
    }
    all.sort_by(Hardening::rank);
    Ok(all)
}
