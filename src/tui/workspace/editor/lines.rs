//! What fits at the cursor of a `.river` text.
//!
//! A name may have several words, so each of the last few words is tried as the start of what is being typed, the
//! earliest first. In `never: cat with old D` nothing starts with `with old D`, but after `with` the name `old Dee` fits.

use std::borrow::Cow;

use super::complete::{Completion, Completions, plain};
use crate::base::diagnostic::Diagnostics;
use crate::base::order::Order;
use crate::base::words::singular;
use crate::scenario::FUNCTIONS;
use crate::scenario::directory::is_reserved;
use crate::scenario::formula::continues_name;
use crate::scenario::river::keys::{Argument, KEYS, Key, KeyInfo};
use crate::scenario::river::lines::{self, Line, comment, halves};
use crate::scenario::river::piece::{COMMAS, Piece};
use crate::scenario::river::{COUNTER_OPTIONS, RAFT_OPTIONS, cast_names};

const MOST_WORDS: usize = 4;
const MOST_NAMES: usize = 60;
/// A larger text would be too slow to read once more on each key.
const MAX_BYTES: usize = 256 << 10;

/// Values that a key's one example in [`KEYS`] does not show, and what they mean. One with a colon is a whole line.
pub const EXAMPLES: &[(Key, &str, &str)] = &[
    (Key::Never, "wolf with goat without farmer", "unless the farmer is there"),
    (Key::Never, "cannibals outnumber missionaries", "where there is a missionary"),
    (Key::Never, "wife[i] with husbands without husband[i]", "each wife, and her own husband"),
    (Key::Never, "goat with (wolf or dog) without farmer", "with either of them"),
    (Key::Never, "dog with anyone without farmer", "with anybody else at all"),
    (Key::Never, "never on land: goat alone", "judged on the banks only"),
    (Key::Never, "never aboard: soldiers and all > 1", "a soldier shares it with nobody"),
    (Key::Never, "thieves and sum(coins) > sum(owns)", "totals of \"value\" lines, such as:"),
    (Key::Never, "value coins: sacks 8 5, others 0", "a number for each"),
    (Key::Never, "goat alone with wolf", "just those two"),
    (Key::Never, "goat without farmer", "it is always with him"),
    (Key::Never, "cannibals > 2", "a name counts those who are there"),
    (Key::Cast, "farmer, wolf, 3 sheep", "a number makes a family"),
    (Key::Cast, "3 husbands, 3 wives", "couples go by their numbers"),
    (Key::Rowers, "farmer, wife[1]", "only these"),
    (Key::Rowers, "all but wolf, goat", "everyone else"),
    (Key::Eats, "wolf -> goat -> cabbage", "each eats the next"),
    (Key::Eats, "wolf -> (goat or dog), dog -> goat", "several at once"),
    (Key::Times, "farmer 1, dog 2, others 5", "a name, then its number"),
    (Key::Times, "wives 1 2 5, others 10", "one for each of a family"),
    (Key::Routes, "Left - Island - Right", "by way of the island only"),
    (Key::Routes, "all", "from any place to any other"),
];

/// The words that go on from a name in a phrase, each with an example.
const PHRASES: [(&str, &str); 5] = [
    ("with", "wolf with goat"),
    ("without", "wolf with goat without farmer"),
    ("outnumber", "cats outnumber dogs"),
    ("alone", "goat alone"),
    ("alone with", "goat alone with wolf"),
];

/// Each first key calls for the second.
const PARTNERS: [(Key, Key); 5] = [
    (Key::Eats, Key::Guards),
    (Key::Guards, Key::Eats),
    (Key::Load, Key::Weights),
    (Key::Weights, Key::Load),
    (Key::Places, Key::Routes),
];

pub fn in_lines(text: &str, cursor: usize) -> Completions {
    let start = text[..cursor].rfind('\n').map_or(0, |at| at + 1);
    let (before, ahead) = (&text[start..cursor], text[cursor..].lines().next().unwrap_or_default());
    let nothing = |key| Completions { range: cursor..cursor, items: Vec::new(), key };
    if text.len() > MAX_BYTES || comment(Piece::new(before, start)).is_some() {
        return nothing(None);
    }
    let bare = lines::without_comments(text);
    let known = Known(lines::read(&bare, &Diagnostics::default()));
    let value = match halves(Piece::new(before, start)) {
        Some((head, value)) => match Key::of_head(head) {
            Some((key, _)) => Some((key, value.span().start)),
            None => return nothing(None),
        },
        None => known.carried_on(start, &bare, ahead),
    };
    let head = || Key::leading(Piece::new(&text[start..cursor + ahead.len()], start)).map(|(key, _)| key);
    let is_in_head = value.is_none() && halves(Piece::new(ahead, cursor)).is_some();
    if is_in_head || ahead.starts_with(continues_name) || before.matches('"').count() % 2 == 1 {
        return nothing(value.map(|(key, _)| key).or_else(head));
    }
    let from = value.map_or(start, |(_, from)| from);
    let starts_a_word = |&at: &usize| {
        text.is_char_boundary(at)
            && !text[from..at].ends_with(continues_name)
            && !text[at..cursor].starts_with(char::is_whitespace)
    };
    let starts: Vec<usize> = (from..=cursor).rev().filter(starts_a_word).take(MOST_WORDS).collect();
    let fitting = |at: usize| {
        let (lead, typed) = (Piece::new(&bare[from..at], from), text[at..cursor].to_lowercase());
        let mut items = match value {
            Some((key, _)) => known.values(key, lead, &typed),
            None if lead.is_empty() => known.keys(&typed),
            None => known.arguments(lead),
        };
        if value.is_some() || !lead.is_empty() {
            items.retain(|item| item.label.to_lowercase().starts_with(&typed));
        }
        items.order_by_key(|item| !item.label.eq_ignore_ascii_case(&typed));
        items.truncate(MOST_NAMES);
        let key = value.map(|(key, _)| key).or_else(|| head().filter(|_| !lead.is_empty()));
        (!items.is_empty()).then_some(Completions { range: at..cursor, items, key })
    };
    starts
        .into_iter()
        .rev()
        .find_map(fitting)
        .unwrap_or_else(|| nothing(value.map(|(key, _)| key).or_else(head)))
}

/// One after which something more must be typed.
fn word(label: &str, then: &str, example: &'static str) -> Completion {
    Completion { insert: format!("{label}{then}"), example, ..plain(label, "") }
}

fn bare<T: AsRef<str>>(labels: impl IntoIterator<Item = T>) -> Vec<Completion> {
    labels.into_iter().map(|label| plain(label.as_ref(), "")).collect()
}

/// The lines of the text that have a key.
struct Known<'a>(Vec<Line<'a>>);

impl Known<'_> {
    fn all(&self, key: Key) -> impl Iterator<Item = &Line<'_>> {
        self.0.iter().filter(move |line| line.key == key)
    }

    fn has(&self, key: Key) -> bool {
        self.all(key).next().is_some()
    }

    /// The key and the start of the value of a list that a comma carries on to the line at `start`.
    fn carried_on(&self, start: usize, bare: &str, ahead: &str) -> Option<(Key, usize)> {
        let above = bare[..start].trim_end();
        let line = self.0.iter().rfind(|line| line.head.span().start < start)?;
        let goes_on = above.ends_with(COMMAS) && line.value.span().end >= above.len() && !ahead.contains(':');
        (goes_on && !line.key.is_text()).then_some((line.key, line.value.span().start))
    }

    /// The names that stand before the colon of such lines.
    fn declared(&self, key: Key) -> Vec<&str> {
        let names = self.all(key).filter_map(|line| line.argument.text.split(" of ").next());
        let mut names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
        names.order();
        names.dedup();
        names
    }

    fn places(&self) -> Vec<&str> {
        let places: Vec<_> =
            self.all(Key::Places).flat_map(|line| line.value.items()).map(|place| place.text).collect();
        if places.is_empty() { vec!["Left", "Right"] } else { places }
    }

    /// The cast and its groups. A family is also offered with this index, as in `wife[i]`.
    fn names(&self, index: Option<&str>) -> Vec<Completion> {
        let of_entry = |(name, is_family)| {
            let member = index.filter(|_| is_family).map(|index| format!("{}[{index}]", singular(name)));
            [Cow::from(name)].into_iter().chain(member.map(Cow::from))
        };
        bare(
            cast_names(&self.0)
                .into_iter()
                .flat_map(of_entry)
                .chain(self.declared(Key::Group).into_iter().map(Cow::from)),
        )
    }

    /// Before a letter is typed, the keys that the text has used are left out, but for rules.
    fn keys(&self, typed: &str) -> Vec<Completion> {
        let is_wanted = |key| PARTNERS.iter().any(|&(first, second)| second == key && self.has(first));
        let is_spent = |info: &KeyInfo| info.argument == Argument::None && self.has(info.key);
        let mut keys: Vec<_> = KEYS.iter().filter(|info| info.words.starts_with(typed)).collect();
        if keys.is_empty() {
            keys.extend(KEYS.iter().filter(|info| info.is_found_by(typed)));
        }
        keys.retain(|info| !(typed.is_empty() && is_spent(info)));
        keys.order_by_key(|info| (is_spent(info), !is_wanted(info.key)));
        let item = |info: &KeyInfo| {
            let then = if info.argument == Argument::Needed { " " } else { ": " };
            Completion { about: info.about, ..word(info.words, then, info.example) }
        };
        let mut items: Vec<_> = keys.iter().map(|info| item(info)).collect();
        if let [KeyInfo { key: Key::Never, .. }] = keys[..] {
            items.push(word("never aboard", ": ", "never aboard: wolf with goat"));
            items.push(word("never on land", ": ", "never on land: goat alone"));
        }
        items
    }

    /// What may stand between a key and its colon.
    fn arguments(&self, head: Piece) -> Vec<Completion> {
        let places = |lead| self.places().into_iter().map(move |place| format!("{lead}{place}"));
        let labels: Vec<String> = match Key::leading(head).filter(|(_, rest)| rest.is_empty()) {
            Some((Key::StartOn | Key::EndOn, _)) => places("").collect(),
            Some((Key::Never | Key::Always, _)) => {
                let rafts = self.declared(Key::Raft).into_iter().map(|raft| format!("aboard {raft}"));
                ["aboard".into(), "on land".into()].into_iter().chain(places("on ")).chain(rafts).collect()
            }
            _ => Vec::new(),
        };
        labels.iter().map(|label| word(label, ": ", "")).collect()
    }

    /// What may follow `lead`, which is the value so far.
    fn values(&self, key: Key, lead: Piece, typed: &str) -> Vec<Completion> {
        let last_comma = lead.outermost().filter(|(_, letter)| COMMAS.contains(letter)).last();
        let item = last_comma.map_or(lead, |(at, comma)| lead.after(at + comma.len_utf8()));
        let last_word = item.words().last().unwrap_or(item);
        let unlisted = |index| {
            let (mut names, listed) = (self.names(index), Vec::from_iter(lead.items().take(MOST_NAMES)));
            names.retain(|name| listed.iter().all(|item| item.after_words(&name.label).is_none()));
            names
        };
        let options = |words: &[&str]| words.iter().map(|option| word(option, " ", "")).collect();
        use Key::*;
        match key {
            Never | Always | Duration | Maximize | EndWhen => self.in_expression(key, lead, typed),
            Rowers | Guards | Group | StartOn | EndOn | EndAnywhere
                if item.is_empty() || item.is("all but") =>
            {
                let words = match key {
                    _ if !lead.is_empty() => &[][..],
                    Rowers | Guards => &["all", "all but", "nobody"],
                    _ => &["all", "all but", "others"],
                };
                [unlisted(Some("1")), bare(words)].concat()
            }
            Times | Weights | Trips | TripsInARow | Value | Icons if item.is_empty() => {
                let names = [unlisted(None), bare([if lead.is_empty() { "all" } else { "others" }])].concat();
                names.iter().map(|name| word(&name.label, " ", "")).collect()
            }
            Eats | Routes if item.text.ends_with(continues_name) && !last_word.is("or") => match key {
                Eats => options(&["->"]),
                _ => options(&["-", "->"]),
            },
            Eats if !item.text.ends_with(['-', ')']) => self.names(None),
            Routes => [bare(lead.is_empty().then_some("all")), bare(self.places())].concat(),
            Raft if item.is_empty() => options(&RAFT_OPTIONS.map(|(words, ..)| words)),
            Raft if last_word.is("on") => bare(self.places()),
            Counter if item.is_empty() => options(&COUNTER_OPTIONS.map(|(words, _)| words)),
            Counter => self.in_expression(key, item.first_word().1, typed),
            DrawnAs if lead.is_empty() => bare(["bridge", "raft"]),
            Minimize if lead.is_empty() => bare(["crossings", "time"]),
            Seats | Load | TimeLimit | CrossingLimit if lead.is_empty() => {
                [bare(self.declared(Let)), bare((key == Seats && !typed.is_empty()).then_some("any"))]
                    .concat()
            }
            _ => Vec::new(),
        }
    }

    /// The rarer words appear only once a letter of them is typed.
    fn in_expression(&self, key: Key, lead: Piece, typed: &str) -> Vec<Completion> {
        let last_word = lead.text.rsplit(|letter| !continues_name(letter)).next().unwrap_or_default();
        let is_phrase = lead.words().any(|word| PHRASES.iter().any(|(phrase, _)| word.is(phrase)));
        let is_in_brackets = lead.text.matches('(').count() > lead.text.matches(')').count();
        let ends_a_term = lead.text.ends_with([')', ']', '\''])
            || (!last_word.is_empty()
                && (!is_reserved(last_word) || ["alone", "anyone"].contains(&last_word)));
        if ends_a_term {
            let phrases = match key {
                Key::Never if last_word == "alone" => &PHRASES[..1],
                Key::Never if is_phrase && !is_in_brackets => &PHRASES[..2],
                Key::Never if !is_in_brackets => &PHRASES,
                _ => &[],
            };
            let joins =
                ["or", "and"].into_iter().filter(|_| is_in_brackets || (!is_phrase && !typed.is_empty()));
            let words = phrases.iter().copied().chain(joins.map(|join| (join, "")));
            return words.map(|(label, example)| word(label, " ", example)).collect();
        }
        let values = || {
            let given = [(Key::Weights, "weight"), (Key::Times, "time")];
            let given = given.into_iter().filter(|(key, _)| self.has(*key)).map(|(_, value)| value);
            bare(given.chain(self.declared(Key::Value)))
        };
        match lead
            .text
            .strip_suffix('(')
            .and_then(|call| call.rsplit(|letter| !continues_name(letter)).next())
        {
            Some("sum" | "most" | "least") => return values(),
            Some("my") => return [bare(self.declared(Key::Counter)), values()].concat(),
            Some("at" | "from" | "to") => return bare(self.places()),
            Some("by") => return bare(self.declared(Key::Raft)),
            _ => {}
        }
        let mut items = self.names(Some("i"));
        if is_phrase {
            items.extend(bare((last_word == "with").then_some("anyone")));
            return items;
        }
        items.extend(bare([self.declared(Key::Let), self.declared(Key::Counter)].concat()));
        if !typed.is_empty() {
            items.extend([word("all", "", "all > 3"), word("not", " ", ""), word("sum", "(", "sum(weight)")]);
            items.extend(FUNCTIONS.iter().map(|function| word(function.word, "(", function.usage)));
        }
        items
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::{Language, check};

    const CAST: &str = "cast: old Dee, wolf, 3 wives\ngroup pets: wolf\nvalue money: all 1\nlet n: 2\n";

    fn offered(line: &str) -> String {
        let text = format!("{CAST}{line}");
        let labels = in_lines(&text, text.len()).items.into_iter().map(|item| item.label);
        labels.collect::<Vec<_>>().join("|")
    }

    #[test]
    fn only_what_fits_is_offered() {
        for (line, labels) in [
            ("ti", "times|time limit|title"),
            ("time l", "time limit"),
            ("torch", "rowers"),
            ("start on ", "Left|Right"),
            ("never on l", "on land|on Left"),
            ("cast: w", ""),
            ("seats: ", "n"),
            ("rowers: wolf, ", "old Dee|wives|wife[1]|pets"),
            ("rowers: wolf, # who\n  o", "old Dee"),
            ("times: wolf 1, o", "old Dee|others"),
            ("times: wolf ", ""),
            ("eats: wolf ", "->"),
            ("eats: wolf -> w", "wolf|wives"),
            ("never: wolf wi", "with|without"),
            ("never: wolf with wi", "wives|wife[i]"),
            ("never: wolf with old D", "old Dee"),
            ("never: wolf with wives ", "with|without"),
            ("never: wolf with (wives ", "or|and"),
            ("always: wolf wi", ""),
            ("never: sum(", "money"),
            ("never: wolf alone \"the w", ""),
            ("never: wolf alone # w", ""),
            ("story: w", ""),
            ("raft Canoe: seats 1, may ", "may cross empty|may stay aboard"),
            ("raft: start on R", "Right"),
            ("counter fuel: start 1, next f", "fuel|from"),
        ] {
            assert_eq!(offered(line), labels, "{line}");
        }
    }

    #[test]
    fn the_cursor_may_be_anywhere() {
        let text = format!("{CAST}  never on 'é'： (狼 ， # ü\n\nrowers: wolf,\n# é\n\n 狼, \nseats:  \n\"");
        for cursor in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            assert!(text.get(in_lines(&text, cursor).range).is_some());
        }
    }

    #[test]
    fn every_example_is_valid() {
        let lines = [
            "cast: farmer, wolf, goat, dog, cabbage, 3 cannibals, 3 missionaries, 3 wives, 3 husbands",
            "cast: 2 soldiers, 2 thieves, 2 sacks\nvalue owns: all 1",
            "value coins: all 1",
            "seats: 2\nweights: all 1\nplaces: Left, Island, Right\nguards: farmer",
            "rowers: all",
            "routes: all",
            "eats: wolf -> goat",
        ];
        for &(key, value, _) in EXAMPLES {
            let (words, value) = value.split_once(": ").unwrap_or((key.info().words, value));
            let others = lines.into_iter().filter(|line| !line.starts_with(words)).collect::<Vec<_>>();
            let others = if key == Key::Cast { "seats: 2\nrowers: all".into() } else { others.join("\n") };
            let text = format!("{others}\n{words}: {value}");
            let checked = check(&text, Language::of(&text, ""), &Default::default());
            assert!(checked.content.is_some(), "{value}: {:?}", checked.diagnostics);
        }
    }
}
