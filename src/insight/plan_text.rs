//! Plans as text: somebody's, in any form and with the names still unchecked, and our own as lines.

use crate::diagnostic::{Diagnostic, Span};
use crate::game::Crossing;
use crate::scenario::Scenario;
use crate::scenario::json::{self, Json, Node};
use crate::scenario::tokens::{Token, tokens};
use crate::words::{inert_json, is_unprintable};

/// Room for the longest plans that `solve` prints.
pub const MAX_PLAN_BYTES: usize = 16 << 20;
const MAX_ITEMS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// A line of text. Only the scenario can tell its separators from commas within names.
    Line(String),
    Listed(Listed),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listed {
    pub crew: Vec<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub raft: Option<String>,
    pub stay: Option<Vec<String>>,
}

pub fn read_plan(text: &str) -> Result<Vec<Proposal>, Diagnostic> {
    let too_long = || Diagnostic::error(Span::at(0), "the plan has over 2,000,000 items");
    let first = tokens(text).find(|token| token.0 != Token::Comment);
    if !matches!(first, Some((Token::Mark('[' | '{'), _))) {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        return match lines.clone().nth(MAX_ITEMS) {
            Some(_) => Err(too_long()),
            None => Ok(lines.map(|line| Proposal::Line(line.into())).collect()),
        };
    }
    if tokens(text)
        .filter(|token| !matches!(token.0, Token::Mark(',' | ':' | ']' | '}') | Token::Key))
        .nth(MAX_ITEMS)
        .is_some()
    {
        return Err(too_long());
    }
    let root = json::parse(text)?;
    match &root.member("moves").unwrap_or(&root).json {
        Json::List(moves) => moves.iter().map(proposal).collect(),
        _ => Err(misshapen(&root, "a plan in JSON is a list of crews, or an object with \"moves\"")),
    }
}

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
        let is_adrift = crew.is_empty() && scenario.game.rafts[leg.raft].start.is_none();
        let parts = [
            Some(format!("{} -> {}", names(crew), spelt(&scenario.places[leg.to])).trim_start().into()),
            is_adrift.then(|| format!("from {}", spelt(&scenario.places[leg.from]))),
            scenario.vessels[leg.raft].own_name.as_ref().map(|name| format!("by {}", spelt(name))),
            (!stay.is_empty()).then(|| format!("stay {}", names(stay))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

/// A line whose names are all JSON strings: `"Smith, Jr", "[Bob]" -> "Right"`.
pub fn quoted_line(mut rest: &str) -> Option<Listed> {
    let mut strings_after = |lead: &str| {
        rest = rest.trim_start().strip_prefix(lead)?.trim_start();
        let mut strings = Vec::new();
        while rest.starts_with('"') {
            let mut reader = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            strings.push(reader.next()?.ok()?);
            rest = rest[reader.byte_offset()..].trim_start_matches([',', ' ']);
        }
        Some(strings)
    };
    let crew = strings_after("")?;
    let [to, from, raft] =
        ["->", "; from", "; by"].map(|lead| strings_after(lead).map(|strings| strings.join(", ")));
    let stay = strings_after("; stay");
    rest.is_empty().then_some(Listed { crew, from, to, raft, stay })
}

fn misshapen(node: &Node, message: &str) -> Diagnostic {
    Diagnostic::error(Span::new(node.span.start, node.span.start + 1), message)
}

fn name(node: &Node) -> Result<String, Diagnostic> {
    match &node.json {
        Json::Scalar(text) => Ok(text.value.trim().into()),
        _ => Err(misshapen(node, "a name is a string")),
    }
}

fn proposal(node: &Node) -> Result<Proposal, Diagnostic> {
    let Json::List(crew) = &node.member("crew").unwrap_or(node).json else {
        return Err(misshapen(node, "a crossing is a list of names, or {\"crew\": […], \"to\": \"Place\"}"));
    };
    let place = |key| node.member(key).map(name).transpose();
    let names = |nodes: &[Node]| nodes.iter().map(name).collect::<Result<_, _>>();
    // The first release passed over these two, so a saved plan may hold anything in them.
    let raft = node.member("raft").and_then(|raft| name(raft).ok());
    let stay = node.member("stay").and_then(|stay| match &stay.json {
        Json::List(items) => names(items).ok(),
        _ => names(std::slice::from_ref(stay)).ok(),
    });
    Ok(Proposal::Listed(Listed { crew: names(crew)?, from: place("from")?, to: place("to")?, raft, stay }))
}
