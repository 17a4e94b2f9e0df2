//! Plans in the exact form, and the words that ask for one.

use crate::base::words::{inert_json, is_unprintable, list, whole_list};
use crate::game::{Crossing, Leg};
use crate::scenario::Scenario;

/// Writes crossings as lines that are read back as themselves: `Scout, Ox -> Left; by Barge; stay Ox`.
pub struct LineWriter<'a> {
    scenario: &'a Scenario,
    /// If any name could be misread, all stand in quotes.
    has_quotes: bool,
}

impl<'a> LineWriter<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let is_mark = |letter| ",;:\"[]{}→".contains(letter) || is_unprintable(letter);
        let is_odd = |name: &String| name.contains(is_mark) || name.contains("->") || name.starts_with('/');
        let rafts = scenario.raft_names();
        let mut names = scenario.kinds.iter().map(|kind| &kind.name).chain(&scenario.places).chain(&rafts);
        Self { scenario, has_quotes: names.any(is_odd) }
    }

    fn spelt(&self, name: &str) -> String {
        if self.has_quotes { inert_json(&serde_json::json!(name).to_string()).into() } else { name.into() }
    }

    pub fn line(&self, Crossing { leg, crew, stay }: &Crossing) -> String {
        let scenario = self.scenario;
        let spelt = |name: &String| self.spelt(name);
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

    /// A line that is read. It has somebody who can row, but is made without the other rules, so it is no hint.
    pub fn example(&self) -> String {
        let (cast, leg) =
            (&self.scenario.game.cast, Leg { raft: 0, from: 0, to: self.scenario.places.len() - 1 });
        let rower = cast.ids().find(|&entity| cast.profile(entity).rowing.is_some());
        let mut crew =
            Vec::from_iter(rower.into_iter().chain(cast.ids().filter(|&other| Some(other) != rower)).take(2));
        crew.sort_unstable();
        self.line(&Crossing { leg, crew, stay: Vec::new() })
    }

    /// The end of a question. It is the same whether or not there is a plan, and its example names nobody.
    pub fn request(&self) -> String {
        let (scenario, game) = (self.scenario, &self.scenario.game);
        let spelt = |names: &[String]| names.iter().map(|name| self.spelt(name)).collect::<Vec<_>>();
        let [name, place, raft] = ["Name", "Place", "Raft"].map(|word| self.spelt(word));
        let by = if scenario.names_its_rafts() { format!("; by {raft}") } else { String::new() };
        let stay = if game.allows_staying() { format!("; stay {name}") } else { String::new() };
        let sentences = [
            Some(format!(
                "Give your final answer between <answer> and </answer>, with nothing else between them. Write one \
                 crossing on each line: the names of its whole crew, separated by commas, then -> and the place that \
                 it goes to ({}).",
                whole_list(spelt(&scenario.places), "or")
            )),
            (!by.is_empty()).then(|| format!("Add \"; by\" and what it goes by ({}).", list(spelt(&scenario.raft_names()), "or"))),
            (!stay.is_empty()).then(|| "If any of the crew stay aboard on arrival, add \"; stay\" and their names.".into()),
            game.rafts.iter().any(|raft| !raft.needs_rower).then(|| {
                "For a crossing with no crew, start the line with ->, and add \"; from\" and the place that it leaves.".into()
            }),
            Some(format!("The names are {}.", spelt(&scenario.names(&Vec::from_iter(game.cast.ids()))).join(", "))),
            Some("If there is no plan, write the one word impossible between the tags. A plan has this form:".into()),
        ];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        format!("{text}\n\n<answer>\n{name}, {name} -> {place}{by}{stay}\n{name} -> {place}{by}\n</answer>")
    }
}
