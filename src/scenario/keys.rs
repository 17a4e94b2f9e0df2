//! Every key of the format, once: for reading, for "did you mean", for completion and for the schema.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Top,
    Entity,
    Image,
    Crossing,
    Banks,
    Other,
    Rule,
}

/// What a key's value looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Text,
    /// A string or a list of strings.
    Texts,
    Whole,
    Number,
    /// A number, or a string of arithmetic over parameters.
    Arithmetic,
    Boolean,
    Condition,
    Choice(&'static [&'static str]),
    /// An object of named numbers.
    Numbers,
    Pairs,
    Object(Section),
    List(Section),
}

#[derive(Debug)]
pub struct KeyInfo {
    pub key: Key,
    pub name: &'static str,
    /// The spelling that draws a bridge.
    pub bridge_name: Option<&'static str>,
    pub section: Section,
    pub shape: Shape,
    pub about: &'static str,
}

macro_rules! keys {
    ($($section:ident { $($key:ident $(as $name:literal)? $(or $twin:literal)?: $shape:expr, $about:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($($key,)*)* }

        pub const KEYS: &[KeyInfo] = {
            use Shape::*;
            &[$($(KeyInfo {
                key: Key::$key,
                name: [$($name,)? stringify!($key)][0],
                bridge_name: [$(Some($twin),)? None][0],
                section: Section::$section,
                shape: $shape,
                about: $about,
            },)*)*]
        };
    };
}

keys! {
    Top {
        Title: Text, "A heading.";
        ScenarioDescription: Texts, "The story, in lines of text.";
        Parameters: Numbers, "Named whole numbers that counts, limits and rules can use.";
        Places: Texts, "The names of the places; the raft starts at the first.";
        Routes: Pairs, "Pairs of places that the raft can travel between, both ways.";
        Entities: List(Section::Entity), "Who and what must cross.";
        CrossingConstraints: Object(Section::Crossing), "What the raft or bridge can carry.";
        BanksConstraints: Object(Section::Banks), "Classic patterns for the group at each place.";
        OtherConstraints: Object(Section::Other), "The time limit, and day and night.";
        Rules: List(Section::Rule), "What must never, or always, be true of a group.";
        RaftEnd or "BridgeEnd": Text, "The place where the raft must end.";
        Minimize: Choice(&["crossings", "time"]), "What a best plan has least of; the other breaks ties.";
        Schema as "$schema": Text, "For other editors; ignored.";
    }
    Entity {
        Name: Text, "A unique name.";
        Count: Arithmetic, "Makes a family of this many, numbered from 1.";
        CanRow or "CanTackleBridgeCrossing": Condition, "Whether, or when, it can take the raft across.";
        Eats: Texts, "Names, families or types that it eats in an unguarded group.";
        Guard: Boolean, "Nothing is eaten in a group that holds it.";
        Weight: Number, "A positive number.";
        Time: Number, "How long it takes to cross; a crew takes its slowest member's time.";
        Type: Text, "A class name for patterns and rules.";
        Values: Numbers, "Named numbers for sum(…).";
        From: Text, "The place where it starts; by default the first.";
        To: Text, "The place where it must end, or \"any\"; by default the last.";
        Icon: Text, "What to draw.";
        Id: Whole, "A unique whole number, for classic patterns.";
        StartsFromRightBank: Boolean, "Starts at the last place and must end at the first.";
        Image: Object(Section::Image), "A picture for the HTML export, and the figure's size.";
    }
    Image {
        Url: Text, "A picture file beside or below the scenario.";
        Origin: Text, "Where the picture comes from.";
        Size: Whole, "0, or a small negative number for a smaller figure.";
    }
    Crossing {
        RaftCapacity or "BridgeCapacity": Arithmetic, "The most entities aboard.";
        RaftMaxLoad or "BridgeMaxLoad": Arithmetic, "The most weight aboard.";
        AllowedRaftLoads or "AllowedBridgeLoads": Text, "Values and ranges that must hold the crew's weight.";
        AllowedRaftConfigurations or "AllowedBridgeConfigurations": Text, "Patterns; the crew must match one.";
        DisallowedRaftConfigurations or "DisallowedBridgeConfigurations": Text, "Patterns; the crew may match none.";
        CrossingDurationsOfConfigurations: Texts, "Lines like \"8 : patterns\"; the first match gives the time.";
    }
    Banks {
        AllowedBankConfigurations: Text, "Patterns; the group at each place must match one.";
        DisallowedBankConfigurations: Text, "Patterns; the group at each place may match none.";
    }
    Other {
        TimeLimit: Arithmetic, "The most time that a plan may take.";
        NightMode: Condition, "Which crossings are drawn by night.";
    }
    Rule {
        Never: Text, "An expression that no group may make true.";
        Always: Text, "An expression that every group must make true.";
        RuleName as "Name": Text, "What to say when the rule is broken.";
        Where: Texts, "\"everywhere\", \"land\", \"raft\", a place, or a list of these.";
    }
}

impl Key {
    pub fn info(self) -> &'static KeyInfo {
        &KEYS[self as usize]
    }
}

impl KeyInfo {
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.bridge_name)
    }

    /// The proper spelling that `typed` is, in any letter case.
    pub fn spelling_of(&self, typed: &str) -> Option<&'static str> {
        self.spellings().find(|name| name.eq_ignore_ascii_case(typed.trim_ascii()))
    }
}

impl Section {
    pub fn keys(self) -> impl Iterator<Item = &'static KeyInfo> {
        KEYS.iter().filter(move |info| info.section == self)
    }

    pub fn find(self, typed: &str) -> Option<&'static KeyInfo> {
        self.keys().find(|info| info.spelling_of(typed).is_some())
    }

    /// How to say what people mean by a key that they often invent.
    pub fn advice_for(self, typed: &str) -> Option<&'static str> {
        const TWO_SEATS: &str = "to take two seats, give it \"Values\": {\"extra\": 1}, and for a raft of 3 add the rule \
            {\"Where\": \"raft\", \"Never\": \"all + sum(extra) > 3\"}";
        Some(match (self, typed.trim().to_lowercase().as_str()) {
            (Self::Entity, "seats" | "seat" | "space" | "slots") => TWO_SEATS,
            (Self::Entity, "rows" | "rower" | "driver" | "pilot") => "write \"CanRow\": true",
            (Self::Entity, "speed" | "minutes") => "write \"Time\", which is how long it takes to cross",
            (Self::Top | Self::Crossing, "seats" | "boatcapacity" | "boatsize") => {
                "write \"CrossingConstraints\": {\"RaftCapacity\": 2}"
            }
            _ => return None,
        })
    }

    /// Where a key of this section belongs, as a message says it.
    pub fn place(self) -> String {
        let holder = KEYS.iter().find(|info| [Shape::Object(self), Shape::List(self)].contains(&info.shape));
        match holder {
            Some(KeyInfo { name, shape: Shape::List(_), .. }) => format!("in an entry of \"{name}\""),
            Some(KeyInfo { name, .. }) => format!("in \"{name}\""),
            None => "at the top level".into(),
        }
    }
}
