//! Somebody's plan, in any of its three forms, with the names still unchecked.

use crate::diagnostic::{Diagnostic, Span};
use crate::scenario::json::{self, Json, Node};
use crate::scenario::tokens::{Token, tokens};

/// Room for the longest plans that `solve` prints.
pub const MAX_PLAN_BYTES: usize = 16 << 20;
const MAX_ITEMS: usize = 2_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// A line of text. Only the scenario can tell its separators from commas within names.
    Line(String),
    Listed {
        crew: Vec<String>,
        from: Option<String>,
        to: Option<String>,
    },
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

/// Whether a name can stand bare in a line of a plan, and be read back as itself.
pub fn is_plain(name: &str) -> bool {
    let is_mark = |letter| ",;\"[]{}→".contains(letter) || crate::words::is_unprintable(letter);
    !(name.contains(is_mark) || name.contains("->") || name.starts_with('/'))
}

/// A line whose names are all JSON strings: `"Smith, Jr", "[Bob]" -> "Right"`.
pub fn quoted_line(line: &str) -> Option<Proposal> {
    let (mut crew, mut rest) = (Vec::new(), line.trim_start());
    let string = |text: &mut &str| {
        let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
        let string = strings.next()?.ok()?;
        *text = text[strings.byte_offset()..].trim_start_matches([',', ' ']);
        Some(string)
    };
    while rest.starts_with('"') {
        crew.push(string(&mut rest)?);
    }
    let to = match rest.strip_prefix("->") {
        Some(after) => {
            rest = after;
            Some(string(&mut rest)?)
        }
        None => None,
    };
    rest.is_empty().then_some(Proposal::Listed { crew, from: None, to })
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
    Ok(Proposal::Listed {
        crew: crew.iter().map(name).collect::<Result<_, _>>()?,
        from: place("from")?,
        to: place("to")?,
    })
}
