//! Single edits that make a puzzle harder, each with the length of best plan that it gives.

use num_bigint::BigUint;

use crate::base::diagnostic::Fix;
use crate::base::order::Order;
use crate::base::words::{capitalized, count};
use crate::english::describe;
use crate::game::Game;
use crate::insight::difficulty::{crossings, distinct_plans};
use crate::load::{self, Content, Language};
use crate::scenario::edit::Editor;
use crate::scenario::{Overrides, Rule, RuleKind, Scenario};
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
    /// `None` for a new rule, which is worded once it has been read.
    words: Option<String>,
    edit: Fix,
}

/// One more passenger. Where everyone needs a weight or a time the edit is no valid puzzle, and is passed over.
fn newcomer(editor: &Editor, scenario: &Scenario) -> Option<Candidate> {
    let is_free = |name: &&str| scenario.kinds.iter().all(|kind| !kind.name.eq_ignore_ascii_case(name));
    let name = NEWCOMERS.into_iter().find(is_free)?;
    Some(Candidate { words: Some(format!("A {name} comes along")), edit: editor.add_entity(name)? })
}

fn new_rules(editor: &Editor, scenario: &Scenario) -> Vec<Candidate> {
    let (kinds, mut candidates) = (&scenario.kinds[..scenario.kinds.len().min(MOST_NAMED)], Vec::new());
    for (at, one) in kinds.iter().enumerate() {
        for other in &kinds[at + 1..] {
            let protectors = kinds.iter().filter(|third| third.name != one.name && third.name != other.name);
            candidates.extend(protectors.map(|protector| Candidate {
                words: None,
                edit: editor.keep_apart([one, other, protector]),
            }));
        }
    }
    candidates
}

fn changed_values(editor: &Editor, scenario: &Scenario) -> Vec<Candidate> {
    let mut edits = Vec::new();
    for parameter in
        scenario.parameters.iter().filter(|parameter| parameter.value == parameter.written).take(MOST_NAMED)
    {
        edits.extend([parameter.value.saturating_add(1), parameter.value.saturating_sub(1)].map(|value| {
            (
                format!("{} becomes {value}", parameter.name),
                Some(Fix { span: parameter.span, text: value.to_string() }),
            )
        }));
    }
    edits.push(("One seat fewer".into(), editor.one_seat_fewer()));
    for (id, kind) in scenario.kinds.iter().enumerate().take(2 * MOST_NAMED) {
        edits.push((format!("{} cannot row", kind.name), editor.stop_rowing(id)));
        edits.push((format!("One more {}", kind.name), editor.one_more_member(id)));
    }
    edits
        .into_iter()
        .filter_map(|(words, edit)| Some(Candidate { words: Some(words), edit: edit? }))
        .collect()
}

/// `None` if that is too much work.
fn solutions(game: &Game, budget: &Budget) -> Option<BigUint> {
    distinct_plans(game, budget).ok().flatten().map(|(_, solutions)| solutions)
}

/// The best few, and the best that leaves a single solution if none of those does.
fn shortlist(mut found: Vec<Hardening>) -> Vec<Hardening> {
    found.order_by(Hardening::rank);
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
    let (Some(editor), Some(length)) = (Editor::new(text, scenario), crossings(&scenario.game, budget)?)
    else {
        return Ok(Vec::new());
    };
    let each = Budget { effort: EFFORT_EACH, ..budget.clone() };
    let many = solutions(&scenario.game, &each).filter(|many| *many > BigUint::from(1_u8));
    let tried = |Candidate { words, edit }| {
        let edited = [&text[..edit.span.start], &edit.text, &text[edit.span.end..]].concat();
        let Content::Puzzle(edited) = load::check(&edited, Language::of(&edited, ""), set).content? else {
            return None;
        };
        let crossings = crossings(&edited.game, &each).ok()??;
        let may_be_harder = crossings > length || (crossings == length && many.is_some());
        let solutions = may_be_harder.then(|| solutions(&edited.game, &each))?;
        let has_fewer = solutions.as_ref().zip(many.as_ref()).is_some_and(|(after, before)| after < before);
        let written = edit.span.start..edit.span.start + edit.text.len();
        let new_rule = |rule: &Rule| match rule.kind {
            RuleKind::Demand(index) if written.contains(&rule.span.start) => {
                Some(describe::demand(&edited, index))
            }
            _ => None,
        };
        let words = words.or_else(|| Some(capitalized(&edited.rules.iter().find_map(new_rule)?)))?;
        (crossings > length || has_fewer).then_some(Hardening { words, edit, crossings, solutions })
    };
    let (mut all, mut number) = (Vec::new(), 0);
    let newcomers = newcomer(&editor, scenario).into_iter().collect();
    for candidates in [new_rules(&editor, scenario), changed_values(&editor, scenario), newcomers] {
        let mut found = Vec::new();
        for candidate in candidates {
            number += 1;
            budget.monitor.announce(format!("trying edit {number}"));
            budget.check()?;
            found.extend(tried(candidate));
        }
        all.extend(shortlist(found));
    }
    all.order_by(Hardening::rank);
    Ok(all)
}
