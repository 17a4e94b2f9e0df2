//! Keys and names that fit at the cursor.

use std::collections::HashSet;
use std::ops::Range;

use super::lines::in_lines;
use super::outline::{Item, Role, outline, unquoted};
use crate::base::order::Order;
use crate::game::CrewPart;
use crate::load::Language;
use crate::sabr::lexer;
use crate::scenario::keys::{Key, Shape};
use crate::scenario::tokens::Token;
use crate::scenario::{FUNCTIONS, Format, KEYWORDS, river, spelling};

const MOST: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    pub insert: String,
    pub about: &'static str,
    pub example: &'static str,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completions {
    /// The text that a choice replaces.
    pub range: Range<usize>,
    pub items: Vec<Completion>,
    /// In a `.river` text, the key of the line.
    pub key: Option<river::keys::Key>,
}

impl Completions {
    fn new(range: Range<usize>, items: Vec<Completion>) -> Self {
        Self { range, items, key: None }
    }
}

fn word_at(text: &str, cursor: usize, belongs: impl Fn(char) -> bool + Copy) -> Range<usize> {
    text[..cursor].trim_end_matches(belongs).len()
        ..text.len() - text[cursor..].trim_start_matches(belongs).len()
}

pub fn completions(text: &str, cursor: usize, language: Language) -> Completions {
    let Completions { range, mut items, .. } = match language {
        Language::Scenario(Format::River) => return in_lines(text, cursor),
        Language::Scenario(Format::Json) => in_scenario(text, cursor),
        Language::Sabr => in_model(text, cursor),
    };
    let typed = text[range.start..cursor].trim_start_matches(['"', '\'']).to_lowercase();
    let mut seen = HashSet::new();
    items.retain(|item| item.label.to_lowercase().contains(&typed) && seen.insert(item.label.clone()));
    items.order_by_key(|item| !item.label.to_lowercase().starts_with(&typed));
    items.truncate(MOST);
    Completions::new(range, items)
}

pub(super) fn plain(label: &str, about: &'static str) -> Completion {
    Completion { label: label.into(), insert: label.into(), about, example: "" }
}

fn in_model(text: &str, cursor: usize) -> Completions {
    let names =
        lexer::tokens(text).filter(|(token, span)| *token == lexer::Token::Name && !span.touches(cursor));
    let items = names
        .map(|(_, span)| plain(&text[span.range()], ""))
        .chain(lexer::KEYWORDS.map(|word| plain(word, "keyword")));
    Completions::new(word_at(text, cursor, lexer::is_name_letter), items.collect())
}

fn in_scenario(text: &str, cursor: usize) -> Completions {
    let items = outline(text);
    let holds_cursor = |item: &&Item| match item.token {
        Token::Key | Token::String => item.span.start < cursor && cursor < item.span.end,
        Token::OpenString | Token::Word => item.span.start < cursor && cursor <= item.span.end,
        _ => false,
    };
    let here = items.iter().find(holds_cursor);
    let role = here
        .map(|item| item.role)
        .or_else(|| items.iter().rfind(|item| item.span.end <= cursor).map(|item| item.next));
    // A string with no end of its own may have run on into the next one.
    let is_closed = |item: &&Item| {
        item.token != Token::OpenString && !text[cursor..item.span.end].contains([',', '}', ']', ':'])
    };
    let whole = here.map_or(cursor, |item| item.span.start)
        ..here.filter(is_closed).map_or(cursor, |item| item.span.end);
    let written = |role: Role, about| {
        let strings = items.iter().filter(move |item| {
            item.role == role
                && matches!(item.token, Token::Key | Token::String)
                && !item.span.touches(cursor)
        });
        strings.map(move |item| plain(unquoted(text, item.span), about))
    };
    let words = |words: &[&str], about| words.iter().map(|word| plain(word, about)).collect::<Vec<_>>();
    let entities =
        || written(Role::ValueOf(Key::Name), "entity").chain(written(Role::ValueOf(Key::Type), "type"));
    let parameters = || written(Role::NameIn(Key::Parameters), "parameter");
    let rafts = || written(Role::ValueOf(Key::RaftName), "raft");
    let places = || {
        let places: Vec<_> = written(Role::ValueOf(Key::Places), "place").collect();
        if places.is_empty() { words(&["Left", "Right"], "place") } else { places }
    };
    let quoted = |items: Vec<Completion>| {
        let items = items
            .into_iter()
            .map(|item| Completion { insert: format!("\"{}\"", item.label), ..item })
            .collect();
        Completions::new(whole.clone(), items)
    };
    let within_string = |items: Vec<Completion>| match here {
        Some(item) if item.token != Token::Word => Completions::new(
            word_at(text, cursor, |letter| letter.is_alphanumeric() || "_%'".contains(letter)),
            items,
        ),
        _ => quoted(items),
    };
    let spelt = |item: Completion| Completion { insert: spelling(&item.label), ..item };
    match role.unwrap_or(Role::Unknown) {
        role @ Role::KeyOf(section, _) => {
            let present: Vec<Key> =
                written(role, "").filter_map(|key| Some(section.find(&key.label)?.key)).collect();
            let colon = if text[whole.end..].trim_start().starts_with(':') { "" } else { ": " };
            let keys = section.keys().filter(|info| !present.contains(&info.key)).flat_map(|info| {
                info.spellings().map(move |name| Completion {
                    insert: format!("\"{name}\"{colon}"),
                    ..plain(name, info.about)
                })
            });
            Completions::new(whole, keys.collect())
        }
        Role::ValueOf(key)
            if matches!(key, Key::Never | Key::Always)
                || matches!(key.info().shape, Shape::Expression | Shape::Formula) =>
        {
            let values = written(Role::NameIn(Key::Values), "value")
                .chain(written(Role::NameIn(Key::Counters), "counter"));
            let names =
                entities().chain(parameters()).chain(values).chain(places()).chain(rafts()).map(spelt);
            let functions = FUNCTIONS.iter().map(|function| Completion {
                insert: format!("{}(", function.word),
                ..plain(function.word, function.usage)
            });
            let others = [
                words(&KEYWORDS, "keyword"),
                words(&["mod", "duration"], "keyword"),
                words(&["Time", "Weight"], "value"),
                words(&CrewPart::NAMED.map(|(word, _)| word), "a group for at(…), during a crossing"),
            ];
            within_string(names.chain(others.concat()).chain(functions).collect())
        }
        Role::ValueOf(Key::Eats) => quoted(entities().collect()),
        Role::ValueOf(Key::Of) => quoted(entities().chain(words(&["all"], "")).collect()),
        Role::ValueOf(Key::Type) => quoted(written(Role::ValueOf(Key::Type), "type").collect()),
        Role::ValueOf(
            Key::From
            | Key::RaftEnd
            | Key::Routes
            | Key::RaftFrom
            | Key::RaftTo
            | Key::RouteFrom
            | Key::RouteTo,
        ) => quoted(places()),
        Role::ValueOf(Key::To) => quoted([places(), words(&["any"], "")].concat()),
        Role::ValueOf(Key::Where) => {
            quoted([words(&["everywhere", "land", "raft"], ""), places(), rafts().collect()].concat())
        }
        Role::ValueOf(key) => match key.info().shape.single() {
            Shape::Choice(choices) => quoted(words(choices, "")),
            Shape::Arithmetic => within_string(parameters().map(spelt).collect()),
            Shape::Boolean | Shape::Condition if here.is_none_or(|item| item.token == Token::Word) => {
                Completions::new(whole, words(&["true", "false"], ""))
            }
            _ if key == Key::AllowedRaftLoads || key.info().shape.single() == Shape::Condition => {
                within_string(words(&["%CrossingIndex%", "%PreviousRaftLoad%"], "variable"))
            }
            _ if key.info().name.ends_with("Configurations") => {
                within_string(written(Role::ValueOf(Key::Type), "type").collect())
            }
            _ => quoted(Vec::new()),
        },
        Role::NameIn(_) | Role::EntryOf(_) | Role::Unknown => quoted(Vec::new()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text after taking the first completion at `|`.
    fn completed(marked: &str) -> String {
        let mut text = marked.replace('|', "");
        let found = completions(&text, marked.find('|').unwrap(), Language::of(&text, ""));
        text.replace_range(found.range, &found.items[0].insert);
        text
    }

    #[test]
    fn keys_come_from_the_section_and_are_not_repeated() {
        assert_eq!(
            completed(r#"{"Entities": [{"Name": "A", "can|}]}"#),
            r#"{"Entities": [{"Name": "A", "CanRow": }]}"#
        );
        assert_eq!(
            completed(r#"{"Rules": [{"Never": "A", |}]}"#),
            r#"{"Rules": [{"Never": "A", "Always": }]}"#
        );
        assert_eq!(completed(r#"{"Ti|x": 1}"#), r#"{"Title": 1}"#);
    }

    #[test]
    fn counters_rafts_and_routes_have_keys_and_names_of_their_own() {
        let lead = r#"{"Rafts": [{"Name": "Canoe"}], "Counters": {"fuel": {"#;
        for (typed, whole) in [
            (r#""ne|"#, r#""Next": "#),
            (r#""Next": "fu|""#, r#""Next": "fuel""#),
            (r#""Next": "lea|""#, r#""Next": "least(""#),
            (r#""Next": "by(Ca|""#, r#""Next": "by(Canoe""#),
            (r#"}}, "Routes": [{"one|"#, r#"}}, "Routes": [{"OneWay": "#),
        ] {
            assert_eq!(completed(&format!("{lead}{typed}")), format!("{lead}{whole}"));
        }
    }

    #[test]
    fn names_are_spelt_as_their_place_needs() {
        let cast = r#"{"Entities": [{"Name": "Old Man"}, {"Name": "Wolf", "Eats": ["#;
        assert_eq!(completed(&format!("{cast}\"o|")), format!("{cast}\"Old Man\""));
        let rule = format!("{cast}]}}], \"Rules\": [{{\"Never\": \"Wolf and ");
        assert_eq!(completed(&format!("{rule}Ol|\"")), format!("{rule}Old Man\""));
        assert_eq!(
            completed("Sym { near } Board { a } Start { ne|"),
            "Sym { near } Board { a } Start { near"
        );
    }
}
