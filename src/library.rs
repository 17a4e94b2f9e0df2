//! The built-in puzzles, easiest first.

use std::path::Path;

use crate::scenario::json::{self, Json, Node};
use crate::subject::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub file: &'static str,
    pub text: &'static str,
}

macro_rules! entries {
    ($($file:literal,)*) => {
        &[$(Entry { file: $file, text: include_str!(concat!("../scenarios/", $file)) },)*]
    };
}

pub const ALL: &[Entry] = entries![
    "wolf-goat-cabbage.json",
    "two-seats.json",
    "wolf-stays-home.json",
    "fox-goose-grain.json",
    "bridge-and-torch.json",
    "family-and-bag.json",
    "soldiers-and-boys.json",
    "ferry-for-hire.json",
    "herd.json",
    "cable-ferry.json",
    "weary-grandpa.json",
    "food-chain.json",
    "prickly-choir.json",
    "tired-rowers.json",
    "before-the-flood.json",
    "missionaries.json",
    "jealous-couples.json",
    "four-couples.json",
    "short-candle.json",
    "sheep-meet-wolves.json",
    "sentries.json",
    "last-of-the-fuel.json",
    "canoe-and-barge.json",
    "larks-and-owls.json",
    "one-rowing-cannibal.json",
    "touchy-ferry.json",
    "torch-for-three.json",
    "heavy-going.json",
    "plank-bridge.json",
    "swaying-bridge.json",
    "sacks-of-money.json",
    "leaky-raft.json",
    "late-pilot.json",
    "dog-show.json",
    "stay-in-the-boat.json",
    "knights-and-dragon.json",
    "jailer-and-convict.json",
    "narrow-island.json",
    "couples-and-island.json",
    "mail-boat.json",
    "round-the-rapids.json",
    "island-stop.json",
    "garden-party.json",
    "jailer-model.tb",
    "lamps.tb",
];

impl Entry {
    pub fn name(&self) -> &'static str {
        self.file.split_once('.').map_or(self.file, |parts| parts.0)
    }
}

/// By its name, with or without the ending.
pub fn find(name: &Path) -> Option<Entry> {
    ALL.iter().copied().find(|entry| name == entry.name() || name == entry.file)
}

/// What a list shows of a puzzle. It is read without checking, so a broken file has one too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub title: String,
    pub description: Vec<String>,
}

impl Summary {
    /// The lines joined where they only wrap. A blank line, a bullet or a colon before it keeps a break.
    pub fn paragraphs(&self) -> Vec<String> {
        let goes_on = |before: &String, line: &String| {
            !(before.is_empty()
                || before.ends_with(':')
                || line.is_empty()
                || line.starts_with(['-', '*', '•'])
                || line.ends_with(':'))
        };
        self.description.chunk_by(goes_on).map(|lines| lines.join(" ")).collect()
    }

    pub fn of(file: &str, text: &str) -> Self {
        let (title, description) = match Language::of(text, file) {
            Language::Sabr => {
                let mut comments =
                    text.lines().map_while(|line| line.strip_prefix('#')).map(|line| line.trim().to_owned());
                (comments.next(), comments.collect())
            }
            Language::Scenario => {
                let root = json::parse(text).ok();
                let lines =
                    |key| root.as_ref().and_then(|root| root.member(key)).map(lines).unwrap_or_default();
                (lines("Title").pop(), lines("ScenarioDescription"))
            }
        };
        Self { title: title.filter(|title| !title.is_empty()).unwrap_or_else(|| file.into()), description }
    }
}

fn lines(node: &Node) -> Vec<String> {
    match &node.json {
        Json::Scalar(text) => vec![text.value.trim().into()],
        Json::List(items) => items.iter().take(200).flat_map(lines).collect(),
        Json::Null | Json::Object(_) => Vec::new(),
    }
}
