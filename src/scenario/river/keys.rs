//! Every kind of line, once: for reading, for "did you mean" and for the editor's completion.

use super::piece::Piece;
use crate::base::diagnostic::{Diagnostic, Fix};
use crate::base::slips::nearest;
use crate::base::words::{is_a_weight, quoted};

/// What stands between a key and its colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    None,
    Optional,
    Needed,
}

#[derive(Debug)]
pub struct KeyInfo {
    pub key: Key,
    /// In lower case, since what is typed is compared with it so.
    pub words: &'static str,
    pub argument: Argument,
    /// A whole line.
    pub example: &'static str,
    pub about: &'static str,
}

macro_rules! keys {
    ($($key:ident $words:literal $argument:ident, $example:literal, $about:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Key { $($key,)* }

        /// The most used come first.
        pub const KEYS: &[KeyInfo] = &[$(
            KeyInfo { key: Key::$key, words: $words, argument: Argument::$argument, example: $example, about: $about },
        )*];
    };
}

keys! {
    Cast "cast" None, "cast: farmer, wolf, 3 sheep", "who and what must cross";
    Seats "seats" None, "seats: 2", "how many fit aboard, the rower too";
    Rowers "rowers" None, "rowers: farmer", "who can take the raft across, or all";
    Never "never" Optional, "never: wolf with goat without farmer", "what may never happen in any group";
    Eats "eats" None, "eats: wolf -> goat -> cabbage", "who eats whom unless a guard is there";
    Guards "guards" None, "guards: farmer", "who stops all eating";
    Times "times" None, "times: Ann 1, Bob 2, others 5", "how long each takes; a crew goes at its slowest";
    DrawnAs "drawn as" None, "drawn as: bridge", "a bridge in place of the raft";
    Weights "weights" None, "weights: Ann 60, boys 30", "what each weighs";
    Load "load" None, "load: 100", "the most weight aboard";
    TimeLimit "time limit" None, "time limit: 17", "the most time that a plan may take";
    Places "places" None, "places: Left, Island, Right", "the places, from the start to the goal";
    Routes "routes" None, "routes: Left - Island - Right", "which places are joined, or all; -> is one way";
    Group "group" Needed, "group adults: Ann, Bob", "one name for several";
    Value "value" Needed, "value money: sacks 800 500, others 0", "numbers for sum(money) in a rule";
    Always "always" Optional, "always aboard: adults >= 1", "what must be true of every group";
    Title "title" None, "title: Wolf, goat and cabbage", "a heading";
    Story "story" None, "story: A farmer comes to a river.", "a line of the story";
    StartOn "start on" Needed, "start on Right: wolves", "who starts somewhere else";
    EndOn "end on" Needed, "end on Left: wolves", "who must end somewhere else";
    EndAnywhere "end anywhere" None, "end anywhere: ferryman", "who may end at any place";
    Trips "trips" None, "trips: all 3", "the most crossings for each";
    TripsInARow "trips in a row" None, "trips in a row: all 2", "the most crossings running for each";
    CrossingLimit "crossing limit" None, "crossing limit: 9", "the most crossings that a plan may have";
    Raft "raft" Optional, "raft Canoe: seats 1, start on Right", "more about the raft, or one of several";
    Let "let" Needed, "let n: 3", "a number that can be turned";
    Counter "counter" Needed, "counter fuel: start 8, max 8, next fuel - all", "a number that each crossing changes";
    Duration "duration" None, "duration: 2 * most(time) + all", "a crew's time, in place of its slowest's";
    Minimize "minimize" None, "minimize: crossings", "crossings or time";
    Maximize "maximize" None, "maximize: sum(money)", "a score, counted at the last place";
    EndWhen "end when" None, "end when: sheep >= 2", "what must also be true at the last place";
    Icons "icons" None, "icons: wolf 🐺", "what to draw";
}

/// Words that people try, and the key that takes the same value.
const SYNONYMS: [(Key, &str); 11] = [
    (Key::Cast, "entities,characters,people,animals,items,actors,passengers,who"),
    (Key::Seats, "capacity,boat capacity,raft capacity,bridge capacity,boat size,boat holds,boat seats,max"),
    (Key::Rowers, "rows,row,can row,driver,drivers,pilot,pilots,torch"),
    (Key::Never, "rule,rules,forbid,forbidden,constraint,constraints,not"),
    (Key::Times, "speed,speeds,minutes"),
    (Key::TimeLimit, "max time,deadline"),
    (Key::Load, "max load,max weight,weight limit,load limit"),
    (Key::CrossingLimit, "max crossings,moves,crossings"),
    (Key::Title, "name,puzzle"),
    (Key::Story, "description,note,notes"),
    (Key::Places, "banks,locations"),
];

impl KeyInfo {
    /// Whether somebody who does not know the key may be looking for it with these letters, in lower case.
    pub fn is_found_by(&self, typed: &str) -> bool {
        let synonyms =
            SYNONYMS.iter().filter(|(key, _)| *key == self.key).flat_map(|(_, words)| words.split(','));
        let words = self.example.split([' ', ',']).chain(self.about.split([' ', ',']));
        typed.len() >= 3 && synonyms.chain(words).any(|word| word.to_lowercase().starts_with(typed))
    }
}

impl Key {
    pub fn info(self) -> &'static KeyInfo {
        &KEYS[self as usize]
    }

    /// Its value is free text, in which `#` starts no comment.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Title | Self::Story)
    }

    /// The key that a text starts with, and the rest.
    pub fn leading(text: Piece<'_>) -> Option<(Self, Piece<'_>)> {
        // This runs for every line at every keystroke, and two letters rule out most keys.
        let start = text.text.as_bytes().first_chunk::<2>()?.map(|letter| letter.to_ascii_lowercase());
        let alike = KEYS.iter().filter(|info| info.words.as_bytes().first_chunk() == Some(&start));
        let found = alike.filter_map(|info| Some((info.key, text.after_words(info.words)?)));
        found.min_by_key(|(_, rest)| rest.text.len())
    }

    /// The key of all that stands before a colon, and its argument.
    pub fn of_head(head: Piece<'_>) -> Option<(Self, Piece<'_>)> {
        let plain = KEYS
            .iter()
            .find(|info| info.words == head.text)
            .map(|info| (info.key, head.after(head.text.len())));
        plain
            .or_else(|| Self::leading(head))
            .filter(|(key, argument)| argument.is_empty() || key.info().argument != Argument::None)
    }

    /// Adds how such a line looks, unless there is better help.
    pub fn explain(self, error: Diagnostic) -> Diagnostic {
        error.or_help(format!("such a line looks like \"{}\"", self.info().example))
    }
}

/// The error for a line whose head is no key. `has_weights` says whether another line gives weights.
pub fn unknown(head: Piece, value: Piece, has_weights: bool) -> Diagnostic {
    let typed = head.tidied().to_lowercase().replace(['_', '-'], " ");
    let error = head.error(format!("there is no key {}", quoted(head.text)));
    let is_number = value.is_number();
    let synonym =
        SYNONYMS.iter().find(|(_, words)| words.split(',').any(|word| word == typed)).map(|(key, _)| *key);
    let is_a_raft = ["boat", "bridge", "ferry", "canoe"].contains(&&*typed);
    let may_be_seats = synonym == Some(Key::Seats) || (is_a_raft && (is_number || is_a_weight(value.text)));
    let meant = match (&*typed, head.first_word()) {
        ("goal" | "start" | "end" | "finish" | "target", _) => {
            return error.help(
                "everyone starts on the first place and must end on the last, so no such line is needed; for anything \
                 else write \"start on Right: wolves\", \"end on Left: wolves\" or \"end anywhere: ferryman\"",
            );
        }
        _ if may_be_seats && is_a_weight(value.text) => Some("load".into()),
        _ if may_be_seats && has_weights => {
            return error.help("write \"seats:\" for how many fit aboard, or \"load:\" for what weight");
        }
        _ if may_be_seats => Some("seats".into()),
        ("boat" | "ferry", _) => Some("raft".into()),
        (_, (first, rest)) if (first.is("start") || first.is("end")) && rest.after_words("at").is_some() => {
            Some(format!("{} on {}", first.text, rest.after(2).text))
        }
        _ => synonym.map(|key| key.info().words.into()),
    };
    let near = || {
        let (first, rest) = head.first_word();
        let with_argument = KEYS.iter().filter(|info| info.argument != Argument::None).map(|info| info.words);
        let whole = nearest(&typed, KEYS.iter().map(|info| info.words)).map(String::from);
        whole.or_else(|| Some(format!("{} {}", nearest(first.text, with_argument)?, rest.text)))
    };
    let as_parameter = || (is_number && typed.chars().count() == 1).then(|| format!("let {}", head.text));
    match meant.or_else(as_parameter).or_else(near) {
        Some(key) => {
            let help = format!("write \"{key}: {}\"", crate::base::words::shortened(value.text, 60));
            error.help(help).fix(Fix { span: head.span(), text: key })
        }
        None => error.help("the usual ones are cast, seats, rowers and never; a note starts with #"),
    }
}
