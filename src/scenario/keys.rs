//! Every key of the format, once: for reading, for "did you mean", for completion and for the schema.

/// What a key's value looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Text,
    /// A string or a list of strings.
    Texts,
    Whole,
    /// 0 or more.
    Number,
    Signed,
    /// A number, or a string of arithmetic over parameters.
    Arithmetic,
    /// A string in the language of rules.
    Expression,
    /// The same, or a number.
    Formula,
    Boolean,
    Condition,
    Choice(&'static [&'static str]),
    /// An object of named values.
    Named(&'static Shape),
    /// One value, or in a family a list with one for each member.
    Each(&'static Shape),
    /// A list of pairs of places, or of objects.
    Routes,
    Object(Section),
    List(Section),
    /// An object of named objects.
    Map(Section),
}

#[derive(Debug)]
pub struct KeyInfo {
    pub key: Key,
    pub name: &'static str,
    /// The spelling that draws a bridge.
    pub bridge_name: Option<&'static str>,
    /// What the messages about a `.river` file call it.
    pub in_lines: Option<&'static str>,
    pub section: Section,
    pub shape: Shape,
    pub about: &'static str,
}

/// Makes [`Section`], [`Key`] and [`KEYS`] from rows of this form:
///
/// ```text
/// Key [as "its name in a file"] [or "its bridge twin"] [in "its words in .river"]: shape, "what it is for";
/// ```
macro_rules! keys {
    ($($section:ident { $($key:ident $(as $name:literal)? $(or $twin:literal)? $(in $words:literal)?: $shape:expr, $about:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Section { $($section,)* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($($key,)*)* }

        pub const KEYS: &[KeyInfo] = {
            use Shape::*;
            &[$($(KeyInfo {
                key: Key::$key,
                name: [$($name,)? stringify!($key)][0],
                bridge_name: [$(Some($twin),)? None][0],
                in_lines: [$(Some($words),)? None][0],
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
        ScenarioDescription: Texts, "The story, in lines of text. {n} shows the value of the parameter n.";
        Parameters: Named(&Whole), "Named whole numbers that counts, limits and rules can use.";
        Places in "places": Texts, "The names of the places, from the start to the goal.";
        Routes: Routes, "Pairs of places that the raft can travel between, or objects for one-way and timed routes.";
        Rafts in "the rafts": List(Section::Raft), "Up to 8 rafts or fixed bridges; each crossing uses one.";
        Counters: Map(Section::Counter), "Named whole numbers that change with each crossing, like fuel or tiredness.";
        EndWhen in "end when": Expression, "What must also be true at the end, judged on the last place.";
        Maximize in "maximize": Expression, "The score of an ending, judged on the last place; a best plan has the greatest.";
        Entities: List(Section::Entity), "Who and what must cross.";
        CrossingConstraints: Object(Section::Crossing), "What the raft or bridge can carry.";
        BanksConstraints: Object(Section::Banks), "Classic patterns for the group at each place.";
        OtherConstraints: Object(Section::Other), "The time limit, and day and night.";
        Rules: List(Section::Rule), "What must never, or always, be true of a group.";
        RaftStart or "BridgeStart" in "start on": Text, "The place where the raft starts; by default the first.";
        RaftEnd or "BridgeEnd" in "end on": Text, "The place where the raft must end.";
        Minimize in "minimize": Choice(&["crossings", "time"]), "What a best plan has least of; the other breaks ties.";
        Schema as "$schema": Text, "For other editors; ignored.";
    }
    Entity {
        Name in "a name": Text, "A unique name.";
        Count in "a count": Arithmetic, "Makes a family of this many, numbered from 1.";
        CanRow or "CanTackleBridgeCrossing": Each(&Condition), "Whether, or when, it can take the raft across.";
        Eats: Each(&Texts), "Names, families or types that it eats in an unguarded group.";
        Guard: Each(&Boolean), "Nothing is eaten in a group that holds it.";
        MaxTrips in "trips": Each(&Arithmetic), "The most crossings on which it may be aboard.";
        Weight in "a weight": Each(&Number), "What it weighs.";
        Time in "a time": Each(&Number), "How long it takes to cross; a crew takes its slowest member's time.";
        Type in "a group": Each(&Texts), "The names of the groups that it is in, for rules and patterns.";
        Values: Named(&Each(&Signed)), "Named numbers for sum(…), most(…) and least(…).";
        From in "start on": Each(&Text), "The place where it starts; by default the first.";
        To in "end on": Each(&Text), "The place where it must end, or \"any\"; by default the last.";
        Icon in "an icon": Text, "What to draw.";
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
        RaftCapacity or "BridgeCapacity" in "seats": Arithmetic, "The most entities aboard, or \"any\".";
        RaftMaxLoad or "BridgeMaxLoad" in "load": Arithmetic, "The most weight aboard.";
        AllowedRaftLoads or "AllowedBridgeLoads": Text, "Values and ranges that must hold the crew's weight.";
        AllowedRaftConfigurations or "AllowedBridgeConfigurations": Texts, "Patterns; the crew must match one.";
        DisallowedRaftConfigurations or "DisallowedBridgeConfigurations": Texts, "Patterns; the crew may match none.";
        CrossingDurationsOfConfigurations: Texts, "Lines like \"8 : patterns\"; the first match gives the time.";
        Duration: Formula, "The crew's time, like \"2 * most(Time) + all\".";
        NeedsRower: Boolean, "If false, a raft may cross with no rower, and empty.";
        StayAboard in "may stay aboard": Boolean, "If true, some of a crew may stay in the raft until its next crossing.";
    }
    Banks {
        AllowedBankConfigurations: Texts, "Patterns; the group at each place must match one.";
        DisallowedBankConfigurations: Texts, "Patterns; the group at each place may match none.";
    }
    Other {
        TimeLimit in "time limit": Arithmetic, "The most time that a plan may take.";
        CrossingLimit in "crossing limit": Arithmetic, "The most crossings that a plan may have.";
        NightMode: Condition, "Which crossings are drawn by night.";
    }
    Rule {
        Never: Text, "An expression that no group may make true.";
        Always: Text, "An expression that every group must make true.";
        RuleName as "Name": Text, "What to say when the rule is broken.";
        Where: Texts, "\"everywhere\", \"land\", \"raft\", a place, a raft's name, or a list of these.";
    }
    Raft {
        RaftName as "Name": Text, "A name unlike any place's.";
        Capacity in "seats": Arithmetic, "The most entities aboard this raft.";
        MaxLoad in "load": Arithmetic, "The most weight aboard this raft.";
        RaftFrom as "From": Text, "The place where it starts; by default the first.";
        RaftTo as "To": Text, "The place where it must end; by default anywhere.";
        Fixed: Boolean, "A bridge or ford, which lies nowhere and is usable from every place.";
        RaftNeedsRower as "NeedsRower": Boolean, "If false, it may cross with no rower, and empty.";
        RaftStayAboard as "StayAboard": Boolean, "If true, some of a crew may stay in it until its next crossing.";
        RaftIcon as "Icon": Text, "What to draw on it.";
    }
    Route {
        RouteFrom as "From": Text, "One end.";
        RouteTo as "To": Text, "The other end.";
        OneWay: Boolean, "If true, it leads only from \"From\" to \"To\".";
        RouteTime as "Time": Number, "Added to the crew's time.";
    }
    Counter {
        Max in "max": Formula, "Its largest value, at most 1,000,000. A crossing that would leave the range is illegal.";
        Start in "start": Formula, "Its first value; by default 0.";
        Next: Formula, "Its value after a crossing, like \"fuel - all\". With \"Of\", for those who cross.";
        Of: Texts, "Names, families or types, or \"all\": each of them has a counter of its own.";
        Rest: Formula, "With \"Of\", its value for those who sit a crossing out; by default unchanged.";
    }
}

/// Keys that any object may have for its author's own use, as may those that start with `_` or `$`.
pub const NOTES: [&str; 8] =
    ["Comment", "Note", "Author", "Source", "Description", "License", "Version", "Tags"];

pub fn is_note(key: &str) -> bool {
    let key = key.trim();
    key.starts_with(['_', '$']) || NOTES.iter().any(|note| note.eq_ignore_ascii_case(key))
}

impl Key {
    pub fn info(self) -> &'static KeyInfo {
        &KEYS[self as usize]
    }
}

impl Shape {
    /// The section of the objects inside it.
    pub fn section(self) -> Option<Section> {
        match self {
            Self::Object(section) | Self::List(section) | Self::Map(section) => Some(section),
            Self::Routes => Some(Section::Route),
            _ => None,
        }
    }

    /// The shape of one member's value.
    pub fn single(self) -> Self {
        if let Self::Each(shape) = self { *shape } else { self }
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
    pub fn keys(self) -> std::slice::Iter<'static, KeyInfo> {
        KEYS[KEYS.partition_point(|info| info.section < self)
            ..KEYS.partition_point(|info| info.section <= self)]
            .iter()
    }

    pub fn find(self, typed: &str) -> Option<&'static KeyInfo> {
        self.keys().find(|info| info.spelling_of(typed).is_some())
    }

    /// The key under which it stands.
    pub fn holder(self) -> Option<&'static KeyInfo> {
        KEYS.iter().find(|info| info.shape.section() == Some(self))
    }

    /// Where a key of this section belongs, as a message says it.
    pub fn place(self) -> String {
        match self.holder() {
            Some(KeyInfo { name, shape: Shape::Object(_), .. }) => format!("in \"{name}\""),
            Some(KeyInfo { name, .. }) => format!("in an entry of \"{name}\""),
            None => "at the top level".into(),
        }
    }
}
