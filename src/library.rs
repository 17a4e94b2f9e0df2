//! The built-in puzzles in groups, the templates for new ones, and what a list shows of any puzzle.

use std::fmt;
use std::hash::Hasher;
use std::path::Path;

use crate::load::Language;
use crate::scenario::json::Node;
use crate::scenario::keys::Key;
use crate::scenario::{self, Format, Overrides};

/// By `luck_bits + detour`: below 10, below 18, or more. A puzzle with no plan is marked medium, since a mark of
/// its own would give that away, and so is a model, which has no such figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub file: &'static str,
    pub text: &'static str,
    pub group: &'static str,
    pub difficulty: Difficulty,
    /// Words by which people know it, for searching.
    pub other_names: &'static str,
}

macro_rules! entries {
    ($($group:literal { $($file:literal: $difficulty:ident, $other_names:literal;)* })*) => {
        &[$($(Entry {
            file: $file,
            text: include_str!(concat!("../scenarios/", $file)),
            group: $group,
            difficulty: Difficulty::$difficulty,
            other_names: $other_names,
        },)*)*]
    };
}

pub const ALL: &[Entry] = entries! {
    "First steps" {
        "wolf-goat-cabbage.river": Easy, "alcuin farmer classic";
        "two-seats.river": Easy, "";
        "wolf-stays-home.river": Easy, "";
        "fox-goose-grain.json": Medium, "beans corn chicken";
        "herd.river": Medium, "";
        "food-chain.river": Easy, "";
    }
    "Weights and loads" {
        "family-and-bag.river": Medium, "";
        "soldiers-and-boys.river": Medium, "alcuin regiment";
        "ferry-for-hire.river": Easy, "";
        "plank-bridge.json": Easy, "";
        "leaky-raft.river": Easy, "";
        "swaying-bridge.json": Hard, "";
    }
    "Against the clock" {
        "bridge-and-torch.json": Medium, "flashlight lantern midnight u2";
        "short-candle.json": Medium, "torch flashlight";
        "heavy-going.river": Easy, "";
        "torch-for-three.json": Hard, "flashlight lantern";
    }
    "Bad company" {
        "sheep-meet-wolves.json": Easy, "";
        "knights-and-dragon.river": Medium, "";
        "prickly-choir.json": Medium, "";
        "missionaries.river": Medium, "cannibals hobbits orcs priests devils";
        "jealous-couples.river": Medium, "husbands wives alcuin actors agents";
        "four-couples.river": Medium, "jealous husbands wives";
        "one-rowing-cannibal.river": Hard, "missionaries";
        "sacks-of-money.river": Hard, "thieves robbers";
        "dog-show.river": Hard, "";
        "garden-party.river": Hard, "";
        "jailer-and-convict.river": Hard, "japanese iq test family policeman thief";
    }
    "Odd rules and other goals" {
        "before-the-flood.river": Easy, "";
        "sentries.river": Easy, "";
        "larks-and-owls.json": Medium, "";
        "late-pilot.json": Medium, "";
        "touchy-ferry.json": Hard, "";
    }
    "Fuel and tiredness" {
        "weary-grandpa.river": Easy, "";
        "tired-rowers.river": Easy, "";
        "last-of-the-fuel.river": Easy, "";
    }
    "Islands and more boats" {
        "cable-ferry.river": Easy, "";
        "canoe-and-barge.river": Medium, "";
        "round-the-rapids.river": Medium, "";
        "mail-boat.river": Medium, "";
        "narrow-island.river": Medium, "";
        "stay-in-the-boat.river": Hard, "missionaries cannibals";
        "couples-and-island.river": Hard, "jealous husbands wives";
        "island-stop.river": Hard, "";
    }
    "Invented, each with one solution" {
        "six-to-market.river": Hard, "generated";
        "seven-from-the-zoo.river": Hard, "generated";
        "the-long-way-over.river": Hard, "generated";
    }
    "SABR models" {
        "lamps.tb": Medium, "lights out";
        "jailer-model.tb": Medium, "japanese iq test";
    }
};

impl Entry {
    pub fn name(&self) -> &'static str {
        self.file.split_once('.').map_or(self.file, |(name, _)| name)
    }
}

/// By its name, with or without an ending.
pub fn find(name: &Path) -> Option<Entry> {
    ALL.iter().copied().find(|entry| {
        name == entry.name() || name == entry.file || name == Path::new(&stored_name(entry.file))
    })
}

/// Version 1 of the results and of the recovery files knows each built-in scenario by a name that ends in `.json`.
pub fn stored_name(file: &str) -> String {
    file.strip_suffix(".river").map_or(file.into(), |name| format!("{name}.json"))
}

/// A kind of puzzle to start from.
#[derive(Debug)]
pub struct Template {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

macro_rules! template {
    ($file:literal, $name:literal, $about:literal) => {
        Template { name: $name, about: $about, text: include_str!(concat!("../assets/templates/", $file)) }
    };
}

const MODEL_TEMPLATE: Template = template!("model.tb", "SABR model", "any board puzzle");

pub static TEMPLATES: [Template; 8] = [
    Template { name: "An empty page", about: "the editor shows what to type", text: "" },
    template!("apart.river", "Keep them apart", "a rule like \"A with B without C\""),
    template!("eating.river", "Who eats whom", "like wolf, goat and cabbage"),
    template!("outnumbered.river", "Outnumbered", "families and parameters"),
    template!("timed.river", "Against the clock", "like bridge and torch"),
    template!("weights.river", "Too heavy", "weights and a load limit"),
    template!("island.river", "Island and fuel", "three places and a counter"),
    MODEL_TEMPLATE,
];

/// What a new file of this name starts with. Only `.river` can be written with no model to go by.
pub fn first_text(name: &str) -> &'static str {
    match Language::of("", name) {
        Language::Scenario(Format::River) => "",
        Language::Scenario(Format::Json) => include_str!("../assets/templates/apart.json"),
        Language::Sabr => MODEL_TEMPLATE.text,
    }
}

/// What a list shows of a puzzle. It is read without checking, so a broken file has one too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub title: String,
    pub description: Vec<String>,
    /// Words for what the puzzle has in it, for searching.
    pub features: String,
    pub is_playable: bool,
    pub fingerprint: Fingerprint,
}

/// A hash of a text that is the same on every machine and in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(text.as_bytes());
        Self(hasher.finish())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// How a key starts, and the words that find a puzzle which has it.
const FEATURES: [(&str, &str); 14] = [
    ("\"Bridge", "bridge torch"),
    ("\"Places\"", "island places"),
    ("\"Time", "time clock"),
    ("\"Duration", "time clock"),
    ("\"CrossingDurations", "time clock"),
    ("\"Weight\"", "weight load"),
    ("\"Eats\"", "eats"),
    ("\"Parameters\"", "parameters"),
    ("\"Counters\"", "counters"),
    ("\"MaxTrips\"", "counters trips tired"),
    ("\"Rafts\"", "several rafts boats"),
    ("\"StayAboard\"", "stay aboard"),
    ("\"OneWay\"", "one-way"),
    ("\"Maximize\"", "score"),
];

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
        Self::with_values(file, text, &Overrides::new())
    }

    /// With some parameters set to other values than the written ones.
    pub fn with_values(file: &str, text: &str, set: &Overrides) -> Self {
        let told = match Language::of(text, file) {
            Language::Sabr => Self::of_model(text),
            Language::Scenario(format) => Self::of_scenario(text, format, set),
        };
        Self {
            title: if told.title.is_empty() { file.into() } else { told.title },

            fingerprint: Fingerprint::of(text),
            ..told
        }
    }

    /// The comments at the top of a model are its title and its story.
    fn of_model(text: &str) -> Self {
        let mut comments =
            text.lines().map_while(|line| line.strip_prefix('#')).map(|line| line.trim().to_owned());
        Self {
            title: comments.next().unwrap_or_default(),
            description: comments.collect(),
            ..Self::default()
        }
    }

    fn of_scenario(text: &str, format: Format, set: &Overrides) -> Self {
        let Some(root) = scenario::tree(text, format, set) else { return Self::default() };
        let json = scenario::write_json(&root);
        let features: Vec<&str> =
            FEATURES.iter().filter(|(key, _)| json.contains(key)).map(|&(_, words)| words).collect();
        let mut values = scenario::written_parameters(text, format).unwrap_or_default();
        values.extend(set.clone());
        let filled = |key| -> Vec<String> {
            let written = root.list(key).iter().take(200).filter_map(Node::scalar);
            written.map(|line| scenario::fill_parameters(line.value.trim(), &values)).collect()
        };
        Self {
            title: filled(Key::Title).pop().unwrap_or_default(),
            description: filled(Key::ScenarioDescription),
            features: features.join(" "),
            is_playable: root.get(Key::Entities).is_some(),
            ..Self::default()
        }
    }
}
