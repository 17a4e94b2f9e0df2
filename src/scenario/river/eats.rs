//! The arrows of `eats`.

use itertools::Itertools;

use super::lines::Line;
use super::naming::Use;
use super::piece::Piece;
use super::roster::Roster;
use super::shares::{Given, Shares};
use crate::base::diagnostic::Diagnostic;
use crate::base::words::quoted;
use crate::scenario::Who;
use crate::scenario::json::Text;
use crate::scenario::scanner::Parsed;

const BRACKETS: &str = "write fox -> (hen or duck)";

/// One item such as `wolf -> goat -> (cabbage or hay)`.
pub fn chain<'a>(roster: &Roster, line: &Line<'a>, item: Piece<'a>, diets: &mut Shares<'a>) -> Parsed<()> {
    let (mut eaters, mut rest) = side(roster, item)?;
    if rest.is_empty() {
        return Err(loose_name(line, item));
    }
    while !rest.is_empty() {
        let Some(arrow) = ["->", "→"].into_iter().find(|arrow| rest.text.starts_with(arrow)) else {
            return Err(match rest.first_word() {
                (word, _) if word.is("eats") || word.is("eat") || word.is(">") => {
                    word.correct_to("an arrow says who eats whom", "->".into())
                }
                (word, _) if word.is("or") || word.is("and") => {
                    word.error("several names stand in brackets").help(BRACKETS)
                }
                _ => rest.is_not("->"),
            });
        };
        let (prey, after) = side(roster, rest.after(arrow.len()))?;
        let hunters = eaters.iter().flat_map(|(set, _)| set);
        roster.mentions.add(hunters.clone().count() * prey.len(), item.span())?;
        for (&eater, (_, meal)) in hunters.cartesian_product(&prey) {
            let text = Text::derived(meal.name.clone(), meal.written.span());
            diets.add(eater, Given { head: line.head.span(), text });
        }
        (eaters, rest) = (prey, after);
    }
    Ok(())
}

type Side<'a> = Vec<(Vec<Who>, Use<'a>)>;

/// A name, or several in brackets, and what follows.
fn side<'a>(roster: &Roster, piece: Piece<'a>) -> Parsed<(Side<'a>, Piece<'a>)> {
    if !piece.text.starts_with('(') {
        let (set, used @ Use { rest, .. }) = roster.named(piece)?;
        return Ok((vec![(set, used)], rest));
    }
    let (mut side, mut rest) = (Vec::new(), piece.after(1));
    loop {
        let (set, used) = roster.named(rest)?;
        rest = used.rest;
        side.push((set, used));
        match rest.after_words("or") {
            Some(after) => rest = after,
            None if rest.text.starts_with(')') => return Ok((side, rest.after(1))),
            None => return Err(rest.error("expected \"or\" or a closing bracket").help(BRACKETS)),
        }
    }
}

/// In `lion -> wolf, goat` the goat was most likely meant as a second meal.
fn loose_name(line: &Line, item: Piece) -> Diagnostic {
    let message = format!("{} has no arrow, so it neither eats nor is eaten", quoted(item.text));
    let upto = line.value.before(item.span().end - line.value.span().start);
    match upto.text.rfind("->").map(|arrow| upto.after(arrow + 2)).filter(|meals| !meals.text.contains('(')) {
        Some(meals) => {
            meals.correct_to(message, format!("({})", meals.items().map(|meal| meal.text).join(" or ")))
        }
        None => item.error(message),
    }
}
