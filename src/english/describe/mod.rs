//! A whole puzzle in English, worked out from its rules alone.
//!
//! The farmer's puzzle has a paragraph each for the river, the party, the raft, who rows, the rules and the goal, such as
//! "Only the farmer can row." `one_rule` gives the same sentences one at a time.
//!
//! Each part takes its types apart field by field, so that a new feature stops the build until it has words.

mod cast;
mod conditions;
mod counters;
mod demands;
mod goal;
mod one_rule;
mod rules;
mod travel;

pub use one_rule::{demand, end_condition, limit, meaning_at, pattern, rule};

use crate::base::words::printable;
use crate::english::formula::Glosser;
use crate::english::nouns::Nouns;
use crate::game::Game;
use crate::scenario::statements::Statements;
use crate::scenario::{Formula, Scenario};

/// All that a reader needs to solve the puzzle and to judge a plan. The title and the story are left out, since
/// they may be wrong or give the answer away.
pub fn paragraphs(scenario: &Scenario) -> Vec<String> {
    parts(scenario).into_iter().map(|part| part.text).collect()
}

/// One paragraph of a description.
pub struct Part {
    pub text: String,
    pub role: Role,
}

/// Sorts in the order in which a player who sees the river needs them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Goal,
    Rule,
    /// How many fit aboard and who rows, at which the picture hints.
    Crew,
    /// What the picture shows too, or what holds in every puzzle.
    Background,
}

pub fn parts(scenario: &Scenario) -> Vec<Part> {
    Describer::of(scenario, parts_by)
}

fn parts_by(describer: &Describer) -> Vec<Part> {
    let Scenario {
        game,
        statements,
        // Read through the describer.
        places: _,
        vessels: _,
        kinds: _,
        parameters: _,
        time_unit: _,
        // The statements say these in full.
        rules: _,
        counters: _,

        // No part of the rules.
        title: _,
        description: _,
        entities_span: _,
        score_unit: _,
        night: _,

        notes: _,
    } = describer.scenario;
    let Game {
        routes,
        rafts,
        rowing,
        limits,
        allowed_loads,
        timing,
        objective,
        // Compiled from the kinds and the statements.
        cast: _,
        guards: _,
        counters: _,
        ranges: _,
        goal: _,
        cycle: _,
        load_use: _,
        weight_unit: _,
    } = game;
    let Statements {
        diets,
        pattern_rules,
        demands,
        duration_table,
        duration,
        counters,
        end_when,
        score,
        topics: _,
    } = statements;
    let rowers = describer.rowers(rowing);
    let mut rules = Vec::from_iter(allowed_loads.iter().map(|loads| describer.allowed_loads(loads)));
    rules.push(describer.trips(|_| true));
    rules.extend(describer.times(timing, duration_table, duration.as_ref()));
    rules.extend(describer.counters(counters));
    rules.extend(describer.rules(diets, pattern_rules, demands));
    let ending =
        vec![describer.goal(rafts, end_when.as_ref()), describer.aim(limits, *objective, score.as_ref())];
    let travel::RaftWords { particular, usual } = describer.rafts(rafts);
    // Only now is it known which types and terms the rules speak of.
    let all = [
        (
            Role::Background,
            vec![describer.places(routes), describer.cast(), describer.types(describer.nouns.used_types())],
        ),
        (Role::Background, describer.values(timing).into_iter().collect()),
        (Role::Crew, particular),
        (Role::Background, vec![[usual, describer.crossings(rafts)].concat()]),
        (Role::Crew, vec![rowers]),
        (Role::Rule, rules),
        (Role::Background, vec![describer.moments(diets, pattern_rules, demands), describer.terms()]),
        (Role::Goal, ending),
    ];
    let parts = |(role, paragraphs): (Role, Vec<Paragraph>)| {
        let told = paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty());
        told.map(move |paragraph| Part { text: printable(&paragraph.join(" ")).into(), role })
    };
    all.into_iter().flat_map(parts).collect()
}

/// Sentences. A paragraph with none is left out.
type Paragraph = Vec<String>;

/// Each file of this module gives it the words for one part of a puzzle.
struct Describer<'a> {
    scenario: &'a Scenario,
    nouns: Nouns<'a>,
}

impl Describer<'_> {
    fn of<T>(scenario: &Scenario, say: impl FnOnce(&Describer) -> T) -> T {
        let names = scenario.name_table();
        say(&Describer { scenario, nouns: Nouns::new(&names) })
    }

    fn glosser(&self, there: &str, formula: &Formula) -> Glosser<'_> {
        Glosser::new(&self.nouns, there, formula)
    }

    fn quantity(&self, there: &str, formula: &Formula) -> String {
        self.glosser(there, formula).quantity(formula)
    }

    /// A name keeps its case even at the start, since `a1` and `A1` may be two entities.
    fn sentence(&self, words: impl AsRef<str>) -> String {
        let words = words.as_ref();
        let first = words.split([' ', ',']).next().unwrap_or_default();
        let is_a_name = first.contains(|letter: char| !letter.is_ascii_alphabetic())
            || self.nouns.names.meaning(first).is_some();
        format!("{}.", if is_a_name { words.into() } else { crate::base::words::capitalized(words) })
    }
}
