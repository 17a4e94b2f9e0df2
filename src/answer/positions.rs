//! A plan that is given as the positions that it passes through.
//!
//! From `Farmer Goat Wolf |` to `Wolf | Farmer Goat`, the left bank loses the farmer and the goat, and the right bank
//! gains them, so they are the crew.

use super::crew::{Crew, Who};
use super::doubt::Doubt;
use super::lexicon::Lexicon;
use super::limits::LONGEST_LINE;
use super::notation::{self, Noted, outside_brackets};
use super::pieces::Mark;
use super::proposal::{Proposal, Reading};
use super::tokens::{Style, Token, tokens};
use super::vocabulary::Word;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banks {
    /// Who is at each place.
    pub groups: Vec<Crew>,
    /// The offset in the text.
    pub at: usize,
}

impl Banks {
    fn everyone(&self) -> Crew {
        let mut everyone = Crew::default();
        self.groups.iter().for_each(|group| everyone.join(group));
        everyone
    }

    /// Whether it has a group for each place, and everybody is in one of them.
    pub fn is_whole(&self, lexicon: &Lexicon) -> bool {
        let heads = self.groups.iter().fold(0_usize, |heads, group| heads.saturating_add(group.size()));
        self.groups.len() == lexicon.scenario.places.len()
            && heads == lexicon.scenario.entity_count()
            && self.everyone().size() == heads
    }

    /// The start, in the same terms as this position.
    fn start(&self, lexicon: &Lexicon) -> Option<Self> {
        let (scenario, mut groups) = (lexicon.scenario, vec![Crew::default(); self.groups.len()]);
        for (who, count) in self.everyone().iter() {
            match who {
                Who::One(entity) => groups[scenario.game.cast.entities[entity].start].add(who, 1),
                Who::AnyOf(group) if count == lexicon.size(who) => {
                    let members = lexicon
                        .group(group)
                        .kinds
                        .iter()
                        .flat_map(|&kind| scenario.kinds[kind].members.clone());
                    members.for_each(|member| groups[scenario.game.cast.entities[member].start].add(who, 1));
                }
                Who::AnyOf(_) => return None,
            }
        }
        Some(Self { groups, at: self.at })
    }
}

/// Those who stand on one bank: `Wolf, Cabbage`, `Left: WC`, `3M 1C (boat)`, `-`.
pub fn group(tokens: &[Token]) -> Option<Crew> {
    let label =
        tokens.iter().position(|token| *token == Token::Mark(Mark::Colon)).map_or(0, |colon| colon + 1);
    let mut crew = Crew::default();
    for token in &tokens[label..] {
        match token {
            Token::Names(mentions) => crew.join(&Crew::of(mentions)?),
            Token::Word(Word::And | Word::Alone | Word::Boat | Word::Torch) | Token::Mark(_) => {}
            Token::Number(number) if number.whole() == Some(0) => {}
            _ => return None,
        }
    }
    Some(crew)
}

/// A line such as `Wolf Cabbage | Farmer Goat`.
pub fn row(lexicon: &Lexicon, line: &str, at: usize) -> Option<Banks> {
    if line.len() > LONGEST_LINE || !line.contains(['|', '~', '‖', '│']) {
        return None;
    }
    let mut tokens = outside_brackets(tokens(lexicon, line, Style::Notation));
    tokens.dedup_by(|one, other| one == other && *one == Token::Mark(Mark::Bar));
    let groups = tokens.split(|token| *token == Token::Mark(Mark::Bar)).map(group).collect::<Option<_>>()?;
    Some(Banks { groups, at }).filter(|banks| banks.is_whole(lexicon))
}

fn crossing(lexicon: &Lexicon, before: &Banks, after: &Banks) -> Option<Proposal> {
    let changes = |from: &Banks, to: &Banks| {
        let pairs = from.groups.iter().zip(&to.groups).map(|(from, to)| from.beyond(to));
        pairs.enumerate().filter(|(_, crew)| !crew.is_empty()).collect::<Vec<_>>()
    };
    match (&changes(before, after)[..], &changes(after, before)[..]) {
        ([(from, crew)], [(to, arrivals)]) if crew == arrivals => {
            Some(Proposal { from: Some(*from), to: Some(*to), is_whole_crew: true, ..lexicon.proposal(crew) })
        }
        _ => None,
    }
}

/// The start may be left out, and a position may be written twice in a row.
pub fn plan(lexicon: &Lexicon, positions: &[Banks]) -> Reading {
    let start = positions[0].start(lexicon).ok_or(Doubt::Positions.at(positions[0].at))?;
    let befores = [&start].into_iter().chain(positions);
    let changes = befores.zip(positions).filter(|(before, after)| before.groups != after.groups);
    changes
        .map(|(before, after)| crossing(lexicon, before, after).map(Ok).ok_or(Doubt::Positions.at(after.at)))
        .collect()
}

/// The crossing in a line that also draws the position after it: `Ann Bob ->    Cy | Ann Bob`.
pub fn crossing_beside_row(lexicon: &Lexicon, line: &str) -> Option<Noted> {
    const MOST_TRIES: usize = 8;
    let (before_bar, _) = line.split_once('|')?;
    let gaps = before_bar.match_indices("  ").map(|(at, _)| at).filter(|&at| !line[..at].ends_with(' '));
    gaps.take(MOST_TRIES).find_map(|at| {
        let crossing =
            notation::read(lexicon, &line[..at]).filter(|noted| noted.has_crew && noted.arrow.is_some())?;
        let rest = line[at..].trim_start();
        (rest.starts_with(|first: char| first.is_alphanumeric() || first == '|')
            && row(lexicon, rest, 0).is_some())
        .then_some(crossing)
    })
}
