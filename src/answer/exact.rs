//! The exact forms of a plan: JSON, or a crew a line. Any name can be written in them, however odd.

use super::closing;
use super::directory::{Directory, Listed, Written};
use super::doubt::Doubt;
use super::lexicon::Lexicon;
use super::limits::{LONGEST_LINE, MAX_ITEMS};
use super::pieces::Mark;
use super::proposal::Stated;
use super::tokens::{self as loose, Style};
use super::wrapper;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::scenario::json::{self, Json, Node};
use crate::scenario::tokens::{Token, tokens};

/// `None` if the text is in another form. An error says what is wrong with its JSON.
pub fn read(lexicon: &Lexicon, directory: &Directory, text: &str) -> Result<Option<Vec<Stated>>, Diagnostic> {
    let too_long = || Diagnostic::error(Span::at(0), Doubt::TooLong.to_string());
    let first = tokens(text).find(|token| token.0 != Token::Comment);
    if !matches!(first, Some((Token::Mark('[' | '{'), _))) {
        let is_exact = |line: &str| directory.proposal(&Written::Line(line.trim())).is_ok();
        let is_divider = |line: &str| {
            line.len() > 2 && line.chars().all(|letter| "-=*_".contains(letter)) && !is_exact(line)
        };
        let lines = closing::without_closing(lexicon, text, is_exact).lines().map(str::trim);
        let lines = lines.filter(|line| !line.is_empty() && !is_divider(line));
        return if lines.clone().nth(MAX_ITEMS).is_some() {
            Err(too_long())
        } else {
            Ok(of_lines(lexicon, directory, lines, is_exact))
        };
    }
    let is_item = |token: &(Token, Span)| !matches!(token.0, Token::Mark(',' | ':' | ']' | '}') | Token::Key);
    if tokens(text).filter(is_item).nth(MAX_ITEMS).is_some() {
        return Err(too_long());
    }
    let root = json::parse(text)?;
    // A claim may have an empty list of moves, as what `solve` prints for a puzzle with no plan does.
    if wrapper::claims_no_plan(&root) {
        return Ok(None);
    }
    let Json::List(moves) = &root.member("moves").unwrap_or(&root).json else {
        return Err(misshapen(&root, "a plan in JSON is a list of crews, or an object with \"moves\""));
    };
    let moves = moves.iter().map(listed).collect::<Result<Vec<_>, _>>()?;
    // Lists of numbers are counts, unless the entities are named by numbers.
    let is_count = |name: &String| name.parse::<u64>().is_ok() && directory.listed(name).is_err();
    let has_counts = moves.iter().any(|listed| listed.crew.iter().any(is_count));
    Ok((!has_counts).then(|| directory.all_stated(moves.iter().map(Written::Listed))))
}

/// A line may have unknown names in it, but must then look like a list of names, and the first must name somebody.
fn of_lines<'a>(
    lexicon: &Lexicon,
    directory: &Directory,
    lines: impl Iterator<Item = &'a str> + Clone,
    is_exact: impl Fn(&str) -> bool,
) -> Option<Vec<Stated>> {
    let is_list = |line: &str| {
        let tokens = if line.len() <= LONGEST_LINE {
            loose::tokens(lexicon, line, Style::English)
        } else {
            Vec::new()
        };
        let is_prose = |token: &loose::Token| {
            matches!(
                token,
                loose::Token::Word(_)
                    | loose::Token::Number(_)
                    | loose::Token::Mark(Mark::Colon | Mark::FullStop | Mark::Bar | Mark::Open)
            )
        };
        let has_clause = ["; by ", "; from ", "; stay "].iter().any(|clause| line.contains(clause));
        !tokens.iter().any(is_prose) || has_clause
    };
    let first = lines.clone().next()?;
    let names_somebody = first
        .split([',', ';', '→'])
        .flat_map(|part| part.split("->"))
        .take(100)
        .any(|name| directory.listed(name).is_ok_and(|crew| !crew.is_empty()));
    ((names_somebody || is_exact(first))
        && lines.clone().filter(|line| !is_exact(line)).take(1_000).all(is_list))
    .then(|| directory.all_stated(lines.map(Written::Line)))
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

fn listed(node: &Node) -> Result<Listed, Diagnostic> {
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
    Ok(Listed { crew: names(crew)?, from: place("from")?, to: place("to")?, raft, stay })
}
