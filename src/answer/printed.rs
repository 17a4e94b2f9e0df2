//! What programs print: the table of our own `solve`, and a planner's plan for our PDDL.

use super::directory::Directory;
use super::lexicon::Lexicon;
use super::proposal::{Answer, Proposal};
use crate::game::Leg;
use crate::scenario::Scenario;

pub fn read(lexicon: &Lexicon, directory: &Directory, text: &str) -> Option<Answer> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines().next()?;
    if first.starts_with("No solution: ") || first.starts_with(r#"{"status":"unsolvable""#) {
        return Some(Answer::Impossible);
    }
    let proposals: Vec<Proposal> = if first.starts_with("Solved: ") {
        let rows =
            lines().zip(0..).skip(1).map_while(|(line, number)| line.strip_prefix(&format!("{number}.  ")));
        let is_empty = first.contains(" 0 crossings");
        let proposals = rows.map(|row| solved_row(lexicon.scenario, directory, row));
        proposals.collect::<Option<Vec<_>>>().filter(|proposals| proposals.is_empty() == is_empty)?
    } else {
        let actions = lines().filter_map(|line| Some(&line[line.to_ascii_lowercase().find("cross")?..]));
        let is_action = |action: &&str| {
            action[5..].starts_with(|next: char| next.is_ascii_digit()) && action.contains('_')
        };
        let proposals = actions.filter(is_action).map(|action| planned(lexicon.scenario, action));
        proposals.collect::<Option<Vec<_>>>().filter(|proposals| !proposals.is_empty())?
    };
    Some(Answer::Plan(proposals.into_iter().map(Ok).collect()))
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
    let (crew, end) = ends.into_iter().find_map(crew_until)?;
    let staying =
        rest[end..].strip_suffix(" aboard").and_then(|cells| cells.rsplit("  ").next()?.rsplit_once(' '));
    // A crowd that stays is only counted, and then the judge finds out who it is.
    let stay = staying.map_or(Some(Vec::new()), |(names, _)| directory.listed(names).ok());
    Some(Proposal { crew, stay, ..Proposal::on(Leg { raft, from, to }) })
}

/// `cross6_e1-farmer_e3-goat_to_p2-right`.
fn planned(scenario: &Scenario, action: &str) -> Option<Proposal> {
    let name = action.split([' ', ')']).next()?.to_ascii_lowercase();
    let (crew, to) = name.split_once('_')?.1.rsplit_once("_to_")?;
    let index = |identifier: &str, prefix: char, name_of: &dyn Fn(usize) -> Option<String>| {
        let index =
            identifier.strip_prefix(prefix)?.split('-').next()?.parse::<usize>().ok()?.checked_sub(1)?;
        (crate::words::pddl_identifier(prefix, index, &name_of(index)?) == identifier).then_some(index)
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
