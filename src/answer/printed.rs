//! What programs print: the table of our own `solve`, and a planner's plan for our PDDL.

use super::cues::{self, Cue};
use super::directory::Directory;
use super::lexicon::Lexicon;
use super::limits::MAX_ITEMS;
use super::proposal::{Answer, Proposal};
use super::tokens::named_in;
use crate::game::Leg;
use crate::scenario::Scenario;

/// `None` if no program printed the text, or if somebody has added to it what may be another answer.
pub fn read(lexicon: &Lexicon, directory: &Directory, text: &str) -> Option<Answer> {
    let lines: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).take(MAX_ITEMS).collect();
    let (first, rest) = lines.split_first()?;
    let is_counters = |line: &str| line.contains(": expanded ");
    if first.starts_with(r#"{"status":"unsolvable""#) {
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(first).is_ok();
        return (is_json && !may_answer(lexicon, rest)).then_some(Answer::Impossible);
    }
    if first.starts_with("No solution: ") {
        // The nearest positions stand between the headline and the counters of the search.
        let added =
            rest.iter().position(|line| is_counters(line)).map_or(rest, |counters| &rest[counters + 1..]);
        return (!cues::has(first, Cue::Reversal) && !may_answer(lexicon, added))
            .then_some(Answer::Impossible);
    }
    let proposals = if first.starts_with("Solved: ") {
        let rows =
            rest.iter().zip(1..).map_while(|(line, number)| line.strip_prefix(&format!("{number}.  ")));
        let proposals: Vec<Proposal> =
            rows.map(|row| solved_row(lexicon.scenario, directory, row)).collect::<Option<_>>()?;
        let added = &rest[proposals.len()..];
        let added = &added[usize::from(added.first().is_some_and(|line| is_counters(line)))..];
        (proposals.is_empty() == first.contains(" 0 crossings") && !may_answer(lexicon, added))
            .then_some(proposals)?
    } else {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter));
        let proposals = words.filter(|word| is_action(word)).map(|action| planned(lexicon.scenario, action));
        proposals.collect::<Option<Vec<_>>>().filter(|proposals| !proposals.is_empty())?
    };
    Some(Answer::Plan(proposals.into_iter().map(Ok).collect()))
}

/// Whether lines that follow the output of `solve` may hold more steps or another plan, or take the output back.
fn may_answer(lexicon: &Lexicon, lines: &[&str]) -> bool {
    /// A remark may name so many without being a plan.
    const MOST_NAMES: usize = 2;
    let mut names = 0;
    lexicon.while_in_time(lines).any(|line| {
        names += named_in(lexicon, line).len();
        names > MOST_NAMES
            || line.starts_with(|first: char| first.is_ascii_digit())
            || cues::has(line, Cue::Withdrawal)
            || cues::has(line, Cue::Reversal)
    })
}

fn is_action(word: &str) -> bool {
    word.split_at_checked("cross".len()).is_some_and(|(verb, rest)| {
        verb.eq_ignore_ascii_case("cross")
            && rest.starts_with(|next: char| next.is_ascii_digit())
            && rest.contains('_')
    })
}

/// `Left → Right  by Canoe  Ann, Bob  load 9  time 3  Ann stays aboard`. Names may hold spaces, so each part is
/// found by what it could be.
fn solved_row(scenario: &Scenario, directory: &Directory, row: &str) -> Option<Proposal> {
    fn longest<'a>(names: &[String], text: &'a str) -> Option<(usize, &'a str)> {
        let rests =
            names.iter().enumerate().filter_map(|(index, name)| Some((index, text.strip_prefix(name)?)));
        rests.min_by_key(|(_, rest)| rest.len()).map(|(index, rest)| (index, rest.trim_start()))
    }
    let (from, rest) = longest(&scenario.places, row.trim_start())?;
    let (to, rest) =
        longest(&scenario.places, rest.strip_prefix('→').or(rest.strip_prefix("->"))?.trim_start())?;
    let (raft, rest) = if scenario.names_its_rafts() {
        longest(&scenario.raft_names(), rest.strip_prefix("by ")?)?
    } else {
        (0, rest)
    };
    let ends = rest.match_indices("  ").map(|(at, _)| at).take(20).chain([rest.len()]);
    let crew_until = |end: usize| match &rest[..end] {
        "nobody" => Some((directory.listed("nobody").unwrap_or_default(), end)),
        names => Some((directory.listed(names).ok()?, end)),
    };
    // Two spaces end the crew only where another cell follows, and not within `Ann,  Bob`.
    let ends_crew = |&end: &usize| {
        let (crew, cells) = (&rest[..end], rest[end..].trim_start());
        let is_cell = cells.starts_with("load ") || cells.starts_with("time ") || cells.ends_with(" aboard");
        cells.is_empty() || (is_cell && !crew.ends_with(','))
    };
    let (crew, end) = ends.filter(ends_crew).find_map(crew_until)?;
    let staying =
        rest[end..].strip_suffix(" aboard").and_then(|cells| cells.rsplit("  ").next()?.rsplit_once(' '));
    // A crowd that stays is only counted, and then the judge finds out who it is.
    let stay = staying.map_or(Some(Vec::new()), |(names, _)| directory.listed(names).ok());
    Some(Proposal { crew, stay, ..Proposal::on(Leg { raft, from, to }) })
}

/// `cross6_e1-farmer_e3-goat_to_p2-right`.
fn planned(scenario: &Scenario, action: &str) -> Option<Proposal> {
    let name = action.to_ascii_lowercase();
    let (crew, to) = name.split_once('_')?.1.rsplit_once("_to_")?;
    let index = |identifier: &str, prefix: char, name_of: &dyn Fn(usize) -> Option<String>| {
        let index =
            identifier.strip_prefix(prefix)?.split('-').next()?.parse::<usize>().ok()?.checked_sub(1)?;
        (crate::base::words::pddl_identifier(prefix, index, &name_of(index)?) == identifier).then_some(index)
    };
    let entity =
        |identifier| index(identifier, 'e', &|id| (id < scenario.entity_count()).then(|| scenario.name(id)));
    let to = index(to, 'p', &|place| scenario.places.get(place).cloned())?;
    Some(Proposal {
        crew: crew.split('_').map(entity).collect::<Option<_>>()?,
        to: Some(to),
        ..Proposal::default()
    })
}
