//! What programs write: a crew a line, the table of our own `solve`, and a planner's plan for our PDDL. The first two
//! can hold any name, however odd.

use super::Passage;
use crate::answer::names::{Index, Names};
use crate::answer::proposal::{Crew, Proposal, Who};
use crate::base::words;
use crate::english::Fault;
use crate::scenario::Scenario;

/// Names between commas. Where pieces can be joined into a name, the longest such name wins.
fn listed(names: &Names, text: &str) -> Option<Crew> {
    let pieces: Vec<&str> = text.split(',').collect();
    let (mut crew, mut rest) = (Vec::new(), &pieces[..]);
    while let Some(first) = rest.first() {
        let mut lengths = (2..=rest.len().min(names.most_commas + 1)).rev();
        let joined =
            lengths.find_map(|length| Some((names.entities.exact(&rest[..length].join(","))?, length)));
        match joined {
            Some((entity, _)) => crew.push(entity),
            None if first.trim().is_empty() => {}
            None => crew.push(names.entities.exact(first)?),
        }
        rest = &rest[joined.map_or(1, |joined| joined.1)..];
    }
    Some(crew.into_iter().map(|entity| (Who::One(entity), 1)).collect())
}

/// `Ann, Bob -> Right; from Left; by Canoe; stay Ann`. Marks are taken for part of a name wherever that reads.
fn plain_line(names: &Names, line: &str, most_clauses: usize) -> Option<Proposal> {
    let alone = || {
        Some(Proposal { crew: listed(names, line).filter(|crew| !crew.is_empty())?, ..Proposal::default() })
    };
    let with_place = || {
        let (crew, to) = line.rsplit_once("->").or(line.rsplit_once('→'))?;
        let to = names.places.exact(to.trim_end_matches(','))?;
        Some(Proposal { crew: listed(names, crew)?, to: Some(to), ..Proposal::default() })
    };
    let with_clause = || {
        let (head, clause) = line.rsplit_once(';')?;
        let mut proposal = plain_line(names, head, most_clauses.checked_sub(1)?)?;
        let is_new = match clause.trim().split_once(' ')? {
            ("by", raft) => proposal.raft.replace(names.rafts.exact(raft)?).is_none(),
            ("from", place) => proposal.from.replace(names.places.exact(place)?).is_none(),
            ("stay", stay) => proposal.stay.replace(listed(names, stay)?).is_none(),
            _ => false,
        };
        is_new.then_some(proposal)
    };
    alone().or_else(with_place).or_else(with_clause)
}

/// The same with JSON strings for names: `"Smith, Jr", "[Bob]" -> "Right"`.
fn quoted_line(names: &Names, mut rest: &str) -> Option<Proposal> {
    let mut strings_after = |lead: &str| {
        rest = rest.trim_start().strip_prefix(lead)?.trim_start();
        let mut strings = Vec::new();
        while rest.starts_with('"') {
            let mut reader = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            strings.push(reader.next()?.ok()?);
            rest = rest[reader.byte_offset()..].trim_start_matches([',', ' ']);
        }
        Some(strings)
    };
    let [crew, to, from, raft, stay] = ["", "->", "; from", "; by", "; stay"].map(&mut strings_after);
    let entities = |all: Vec<String>| {
        all.iter().map(|name| Some((Who::One(names.entities.exact(name)?), 1))).collect::<Option<Crew>>()
    };
    let one = |index: &Index<usize>, name: Option<Vec<String>>| {
        name.map_or(Some(None), |name| index.exact(&name.join(", ")).map(Some))
    };
    let proposal = Proposal {
        crew: entities(crew?)?,
        to: one(&names.places, to)?,
        from: one(&names.places, from)?,
        raft: one(&names.rafts, raft)?,
        stay: stay.map_or(Some(None), |stay| entities(stay).map(Some))?,
        ..Proposal::default()
    };
    (rest.is_empty() && proposal != Proposal::default()).then_some(proposal)
}

/// `Ann, Sheep ×12`, as `solve` says who stays.
fn staying(names: &Names, text: &str) -> Option<Crew> {
    let member = |name: &str| {
        let counted = || {
            let (family, count) = name.rsplit_once(" ×").or(name.rsplit_once(" x"))?;
            Some((names.nouns.exact(family)?, count.replace(',', "").parse().ok()?))
        };
        names.entities.exact(name).map(|entity| (Who::One(entity), 1)).or_else(counted)
    };
    listed(names, text).or_else(|| text.split(", ").map(member).collect())
}

/// `Left → Right  by Canoe  Ann, Bob  load 9  time 3  Ann stays aboard`. Names may hold spaces, so each part is found
/// by what it could be.
fn solved_row(names: &Names, row: &str) -> Option<Proposal> {
    fn longest<'a>(names: &[String], text: &'a str) -> Option<(usize, &'a str)> {
        let rests =
            names.iter().enumerate().filter_map(|(index, name)| Some((index, text.strip_prefix(name)?)));
        rests.min_by_key(|(_, rest)| rest.len()).map(|(index, rest)| (index, rest.trim_start()))
    }
    let scenario = names.scenario;
    let (from, rest) = longest(&scenario.places, row)?;
    let (to, rest) =
        longest(&scenario.places, rest.strip_prefix('→').or(rest.strip_prefix("->"))?.trim_start())?;
    let (raft, rest) = if scenario.names_its_rafts() {
        longest(&scenario.raft_names(), rest.strip_prefix("by ")?)?
    } else {
        (0, rest)
    };
    let ending_at = |end: usize| {
        let (crew, mut cells) = (&rest[..end], rest[end..].trim_start());
        for label in ["load ", "time "] {
            let is_in_number = |letter: char| letter.is_ascii_digit() || ".,".contains(letter);
            cells = cells
                .strip_prefix(label)
                .map_or(cells, |number| number.trim_start_matches(is_in_number).trim_start());
        }
        let stayers = cells.strip_suffix(" stays aboard").or(cells.strip_suffix(" stay aboard"));
        let stay = if cells.is_empty() { Crew::default() } else { staying(names, stayers?)? };
        let crew =
            listed(names, crew).filter(|crew| !crew.is_empty()).or((crew == "nobody").then(Crew::default))?;
        Some(Proposal {
            crew,
            stay: Some(stay),
            raft: Some(raft),
            from: Some(from),
            to: Some(to),
            ..Proposal::default()
        })
    };
    let gaps = rest.match_indices("  ").map(|(at, _)| at).filter(|&at| !rest[..at].ends_with([' ', ',']));
    gaps.take(20).chain([rest.len()]).find_map(ending_at)
}

pub fn line(names: &Names, line: Passage) -> Option<Proposal> {
    let quoted = if line.text.contains('"') { quoted_line(names, line.text) } else { None };
    let proposal =
        quoted.or_else(|| plain_line(names, line.text, 3)).or_else(|| solved_row(names, line.text))?;
    Some(Proposal { span: line.span(), ..proposal })
}

/// What `solve` printed, without its headline and its footer.
pub enum Printed<'a, T> {
    Rows(&'a [T]),
    NoSolution,
}

/// `None` if `solve` did not print these lines, or if somebody has added to them.
pub fn printed<'a, T>(
    scenario: &Scenario,
    lines: &'a [T],
    text: impl Fn(&T) -> &str,
) -> Option<Printed<'a, T>> {
    let (headline, mut body) = lines.split_first().map(|(first, rest)| (text(first), rest))?;
    let mut drop_last = |fits: &dyn Fn(&str) -> bool| {
        body.split_last().filter(|(last, _)| fits(text(last))).map(|(_, rest)| body = rest).is_some()
    };
    drop_last(&|line| line.starts_with("A state counts those who are alike"));
    let has_footer = drop_last(&|line| line.contains(": expanded ") && line.ends_with('s'));
    let is_unproved = drop_last(&|line| line.starts_with("This plan is not proved best"));
    match headline.split_once(": ")? {
        ("Solved", figures) if figures.contains(" crossing") && (has_footer || !body.is_empty()) => {
            Some(Printed::Rows(body))
        }
        ("Stopped", _) if is_unproved => Some(Printed::Rows(body)),
        ("No solution", why) => {
            // `--compact` prints this line alone, and "No solution: I gave up" must not pass for it.
            let obstacle =
                scenario.game.obstacle().map(|obstacle| Fault::of_obstacle(scenario, &obstacle).reason);
            let is_ours = ["proved, over ", "proved by a lower bound", "the start breaks a rule"]
                .iter()
                .any(|start| why.starts_with(start))
                || obstacle.is_some_and(|reason| reason == why);
            (has_footer || (is_ours && body.is_empty())).then_some(Printed::NoSolution)
        }
        _ => None,
    }
}

/// `cross6_e1-farmer_e3-goat_to_p2-right`.
fn action(scenario: &Scenario, name: &str) -> Option<Proposal> {
    let (crew, to) = name.strip_prefix("cross")?.split_once('_')?.1.rsplit_once("_to_")?;
    let index = |identifier: &str, prefix: char, name_of: &dyn Fn(usize) -> Option<String>| {
        let index =
            identifier.strip_prefix(prefix)?.split('-').next()?.parse::<usize>().ok()?.checked_sub(1)?;
        (words::pddl_identifier(prefix, index, &name_of(index)?) == identifier).then_some(index)
    };
    let entity =
        |identifier| index(identifier, 'e', &|id| (id < scenario.entity_count()).then(|| scenario.name(id)));
    Some(Proposal {
        crew: crew
            .split('_')
            .map(|identifier| Some((Who::One(entity(identifier)?), 1)))
            .collect::<Option<_>>()?,
        to: Some(index(to, 'p', &|place| scenario.places.get(place).cloned())?),
        ..Proposal::default()
    })
}

/// A planner's actions, with their numbers, arguments and costs, and comments after `;`.
pub fn planned(scenario: &Scenario, text: Passage) -> Option<Vec<Proposal>> {
    let mut plan = Vec::new();
    for line in text.split("\n") {
        let code = line.text.split(';').next().unwrap_or_default().to_ascii_lowercase();
        for word in code.split(|letter: char| letter.is_whitespace() || "()[]:.".contains(letter)) {
            let stem = word.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '_');
            // An argument is a letter and a number.
            if !["", "step", "check"].contains(&stem) && (stem.len() > 1 || stem == word) {
                plan.push(Proposal { span: line.span(), ..action(scenario, word)? });
            }
        }
    }
    Some(plan).filter(|plan| !plan.is_empty())
}
