//! From patterns under one binding to a formula.
//!
//! A name that is no symbol is a variable. Its *anchor* is the first slot where it stands alone, and each other use
//! compares a cell with that one. Bound to the cells `raft cat`, the transition `side side => !side !side` says that
//! the cat equals the raft, and that afterwards each of them differs from what the raft was.

use std::collections::HashMap;

use super::formula::{Formula, Spot, Value};
use super::syntax::{Entry, Name, Pattern, Term};
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::slips::{is_slip, nearest};
use crate::base::words::quoted;

#[derive(Debug, Default)]
pub struct Symbols<'a> {
    pub lists: Vec<Vec<&'a str>>,
    pub list_ids: HashMap<&'a str, usize>,
    pub homes: HashMap<&'a str, Vec<Home>>,
}

/// A list that holds a symbol, and the symbol's value in it.
#[derive(Debug)]
pub struct Home {
    pub list: usize,
    pub value: Value,
}

/// Where a slot of a pattern points.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub spot: Spot,
    pub list: usize,
}

struct Scope<'a> {
    symbols: &'a Symbols<'a>,
    variables: HashMap<&'a str, Variable>,
}

struct Variable {
    anchor: Place,
    uses: usize,
}

/// What must all hold for one pattern, or the two sides of a transition, whose shapes are known to fit the binding.
pub fn lower(
    sides: &[Pattern],
    binding: &[Place],
    cell_count: usize,
    symbols: &Symbols,
    diagnostics: &mut Diagnostics,
) -> Vec<Formula> {
    let places = (0..).flat_map(|side| {
        binding.iter().map(move |place| Place { spot: place.spot + side * cell_count, ..*place })
    });
    let terms = || sides.iter().flat_map(|pattern| &pattern.items).zip(places.clone());
    let mut scope = Scope { symbols, variables: HashMap::new() };
    for (head, place) in terms().filter_map(|(term, place)| Some((term.head?, place))) {
        if !head.negated && !symbols.homes.contains_key(head.name.text) {
            scope.variables.entry(head.name.text).or_insert(Variable { anchor: place, uses: 0 });
        }
    }
    for entry in terms().flat_map(|(term, _)| term.head.iter().chain(&term.list)) {
        scope.variables.entry(entry.name.text).and_modify(|variable| variable.uses += 1);
    }
    let mut parts = Vec::new();
    for (term, place) in terms() {
        let is_trivial = |part: &Formula| matches!(part, Formula::Same(one, other) if one == other);
        parts.extend(
            diagnostics.keep(scope.term(term, place)).into_iter().flatten().filter(|part| !is_trivial(part)),
        );
        if let Some(slip) = term.head.and_then(|head| scope.mistyped_symbol(head.name, place)) {
            diagnostics.push(slip);
        }
        if diagnostics.is_full() {
            break;
        }
    }
    parts
}

impl Scope<'_> {
    /// What must all hold for the term to hold.
    fn term(&self, term: &Term, place: Place) -> Result<Vec<Formula>, Diagnostic> {
        let mut parts = Vec::new();
        if let Some(head) = term.head {
            if !term.list.is_empty() && self.symbols.homes.contains_key(head.name.text) {
                return Err(Diagnostic::error(
                    head.name.span,
                    format!("{} is a symbol, so no list can follow it", quoted(head.name.text)),
                ));
            }
            parts.push(self.entry(head, place)?);
        }
        if !term.list.is_empty() {
            let (mut choices, mut equal, mut different) = (Vec::new(), Vec::new(), Vec::new());
            for &entry in &term.list {
                let is_symbol = self.symbols.homes.contains_key(entry.name.text);
                let bucket = if is_symbol {
                    &mut choices
                } else if entry.negated {
                    &mut different
                } else {
                    &mut equal
                };
                bucket.push(self.entry(entry, place)?);
            }
            choices.extend([equal, different].into_iter().filter(|all| !all.is_empty()).map(Formula::All));
            parts.push(Formula::Any(choices));
        }
        Ok(parts)
    }

    fn entry(&self, Entry { negated, name }: Entry, place: Place) -> Result<Formula, Diagnostic> {
        let error = |problem: &str| Diagnostic::error(name.span, format!("{} {problem}", quoted(name.text)));
        let formula = match (self.symbols.homes.get(name.text), self.variables.get(name.text)) {
            (Some(homes), _) => {
                let home = homes.iter().find(|home| home.list == place.list);
                Formula::Is(
                    place.spot,
                    home.ok_or_else(|| error("is a symbol, but not of this cell's list"))?.value,
                )
            }
            (None, Some(Variable { anchor, .. })) if anchor.list == place.list => {
                Formula::Same(place.spot, anchor.spot)
            }
            (None, Some(_)) => return Err(error("is a variable, and is used on cells of different lists")),
            (None, None) => {
                return Err(error("is no symbol, and as a variable it has no anchor")
                    .suggest(name.text, self.symbols.lists[place.list].iter().copied())
                    .or_help("a variable must stand alone in some slot of the rule"));
            }
        };
        Ok(formula.negated_if(negated))
    }

    /// Any name that is no symbol is a variable, so a mistyped symbol would match anything.
    fn mistyped_symbol(&self, name: Name, place: Place) -> Option<Diagnostic> {
        let is_used_once = self.variables.get(name.text)?.uses == 1;
        let in_digits = name.text.replace('O', "0").replace(['l', 'I'], "1");
        let is_meant = |symbol: &&&str| {
            // A variable that is used once does nothing, so less likeness tells that it was not meant.
            let is_near =
                || **symbol == in_digits || (symbol.len() > 2 && nearest(name.text, [**symbol]).is_some());
            is_slip(name.text, symbol) || (is_used_once && is_near())
        };
        let symbol = self.symbols.lists[place.list].iter().take(200).find(is_meant)?;
        let message =
            format!("{} is no symbol, so it would be a variable and match anything", quoted(name.text));
        Some(Diagnostic::error(name.span, message).suggest_name(symbol))
    }
}
