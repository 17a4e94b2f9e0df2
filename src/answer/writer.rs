//! Our own plans as lines.

use crate::base::words::{inert_json, is_unprintable};
use crate::game::Crossing;
use crate::scenario::Scenario;

/// Writes crossings as lines that are read back as themselves: `Scout, Ox -> Left; by Barge; stay Ox`.
pub struct LineWriter<'a> {
    scenario: &'a Scenario,
    /// If any name could be misread, all stand in quotes.
    has_quotes: bool,
}

impl<'a> LineWriter<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let is_mark = |letter| ",;\"[]{}→".contains(letter) || is_unprintable(letter);
        let is_odd = |name: &String| name.contains(is_mark) || name.contains("->") || name.starts_with('/');
        let rafts = scenario.vessels.iter().filter_map(|vessel| vessel.own_name.as_ref());
        Self {
            scenario,
            has_quotes: scenario
                .kinds
                .iter()
                .map(|kind| &kind.name)
                .chain(&scenario.places)
                .chain(rafts)
                .any(is_odd),
        }
    }

    pub fn line(&self, Crossing { leg, crew, stay }: &Crossing) -> String {
        let scenario = self.scenario;
        let spelt = |name: &String| {
            if self.has_quotes {
                inert_json(&serde_json::json!(name).to_string()).into()
            } else {
                name.clone()
            }
        };
        let names = |entities| scenario.names(entities).iter().map(spelt).collect::<Vec<_>>().join(", ");
        // Only an empty crossing of a bridge leaves open where it starts.
        let needs_origin = crew.is_empty() && scenario.game.rafts[leg.raft].start.is_none();
        let parts = [
            Some(format!("{} -> {}", names(crew), spelt(&scenario.places[leg.to])).trim_start().into()),
            needs_origin.then(|| format!("from {}", spelt(&scenario.places[leg.from]))),
            scenario.vessels[leg.raft].own_name.as_ref().map(|name| format!("by {}", spelt(name))),
            (!stay.is_empty()).then(|| format!("stay {}", names(stay))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
