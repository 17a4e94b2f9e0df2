//! Single edits that make a puzzle harder, each with the length of best plan that it gives.

use num_bigint::BigUint;

use crate::base::diagnostic::{Fix, Span};
use crate::base::words::count;
use crate::game::Game;
use crate::insight::difficulty::{crossings, distinct_plans};
use crate::load::{self, Content, Language};
use crate::scenario::json::{self, Json, Node};
use crate::scenario::{Overrides, Scenario, spelling};
use crate::search::{Budget, Stop};

/// Rules are tried among so many entries, which makes 168 of them.
const MOST_NAMED: usize = 8;
const MOST_OF_A_KIND: usize = 3;
const NEWCOMERS: [&str; 4] = ["Stowaway", "Tourist", "Pedlar", "Pilgrim"];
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

/// Where one more member or item goes, after a comma, in an object or a list that has some.
fn after_last(node: &Node) -> Span {
    let last = match &node.json {
        Json::Object(members) => members.last().map(|(_, value)| value),
        Json::List(items) => items.last(),
        Json::Null | Json::Scalar(_) => None,
    };
    Span::at(last.unwrap_or(node).span.end)
}

/// One more passenger. Where everyone needs a weight or a time the edit is no valid puzzle, and is passed over.
fn newcomer(root: &Node, scenario: &Scenario) -> Option<Candidate> {
    let is_free = |name: &&str| scenario.kinds.iter().all(|kind| !kind.name.eq_ignore_ascii_case(name));
    let name = NEWCOMERS.into_iter().find(is_free)?;
    let edit =
        Fix { span: after_last(root.member("Entities")?), text: format!(",\n    {{\"Name\": \"{name}\"}}") };
    Some(Candidate { words: format!("A {name} comes along"), edit })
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
                None => (after_last(root), format!(",\n  \"Rules\": [\n    {rule}\n  ]")),
            };
            if protector != one && protector != other {
                candidates.push(Candidate {
                    words: format!("{one} and {other} never meet without {protector}"),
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

/// `None` if that is too much work.
fn solutions(game: &Game, budget: &Budget) -> Option<BigUint> {
    distinct_plans(game, budget).ok().flatten().map(|(_, solutions)| solutions)
}

/// The best few, and the best that leaves a single solution if none of those does.
fn shortlist(mut found: Vec<Hardening>) -> Vec<Hardening> {
    found.sort_by(Hardening::rank);
    let single = found.iter().position(|edit| edit.solutions == Some(BigUint::from(1_u8)));
    let is_kept = |at: usize| at < MOST_OF_A_KIND || Some(at) == single;
    found.into_iter().enumerate().filter_map(|(at, edit)| is_kept(at).then_some(edit)).collect()
}

/// The longest first. Each leaves a longer best plan, or one as long and fewer solutions. There are none for a puzzle
/// with no plan.
pub fn hardenings(
    text: &str,
    scenario: &Scenario,
    set: &Overrides,
    budget: &Budget,
) -> Result<Vec<Hardening>, Stop> {
    let (Ok(root), Some(length)) = (json::parse(text), crossings(&scenario.game, budget)?) else {
        return Ok(Vec::new());
    };
    let each = Budget { effort: EFFORT_EACH, ..budget.clone() };
    let many = solutions(&scenario.game, &each).filter(|many| *many > BigUint::from(1_u8));
    let tried = |Candidate { words, edit }| {
        let edited = [&text[..edit.span.start], &edit.text, &text[edit.span.end..]].concat();
        let Content::Puzzle(edited) = load::check(&edited, Language::Scenario, set).content? else {
            return None;
        };
        let crossings = crossings(&edited.game, &each).ok()??;
        let may_be_harder = crossings > length || (crossings == length && many.is_some());
        let solutions = may_be_harder.then(|| solutions(&edited.game, &each))?;
        let has_fewer = solutions.as_ref().zip(many.as_ref()).is_some_and(|(after, before)| after < before);
        (crossings > length || has_fewer).then_some(Hardening { words, edit, crossings, solutions })
    };
    let mut all = Vec::new();
    let newcomers = newcomer(&root, scenario).into_iter().collect();
    for candidates in [new_rules(&root, scenario), changed_values(&root, scenario), newcomers] {
        let mut found = Vec::new();
        for candidate in candidates {
            budget.monitor.announce(format!("trying: {}", candidate.words));
            budget.check()?;
            found.extend(tried(candidate));
        }
        all.extend(shortlist(found));
    }
    all.sort_by(Hardening::rank);
    Ok(all)
}
