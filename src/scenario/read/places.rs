//! `Places` and `Routes`.

use super::fields::{Field, Fields};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::scenario::keys::Key;
use crate::scenario::scanner::Parsed;
use crate::scenario::{MAX_PLACES, PlaceId};
use crate::words::{self, quoted};

#[derive(Debug)]
pub struct Places {
    pub names: Vec<String>,
}

/// A place, or a word that a key takes in place of one.
pub enum PlaceOr<T> {
    Place(PlaceId),
    Word(T),
}

impl Places {
    pub fn read(top: &Fields, diagnostics: &mut Diagnostics) -> Self {
        let mut names = Vec::new();
        if let Some(field) = top.get(Key::Places) {
            for item in field.items("a place").take(MAX_PLACES) {
                match diagnostics.keep(item.identifier()) {
                    Some(name) if names.contains(&name) => {
                        diagnostics.push(Diagnostic::error(
                            item.span(),
                            format!("the place {} is repeated", quoted(&name)),
                        ));
                    }
                    name => names.extend(name),
                }
            }
            if !(2..=MAX_PLACES).contains(&field.items("a place").len()) {
                diagnostics.push(field.must_be(&format!("a list of 2 to {MAX_PLACES} places")));
            }
        }
        Self { names: if names.is_empty() { vec!["Left".into(), "Right".into()] } else { names } }
    }

    pub fn last(&self) -> PlaceId {
        self.names.len() - 1
    }

    fn find(&self, field: Field, other_words: &[&str]) -> Parsed<PlaceId> {
        let name = field.string()?;
        self.names.iter().position(|known| *known == name).ok_or_else(|| {
            let known = || self.names.iter().map(String::as_str).chain(other_words.iter().copied());
            Diagnostic::error(field.span(), format!("there is no place {}", quoted(&name)))
                .suggest(&name, known())
                .or_help(format!("write {}", words::list(known().map(quoted), "or")))
        })
    }

    pub fn place(&self, field: Field) -> Parsed<PlaceId> {
        self.find(field, &[])
    }

    pub fn place_or<T: Copy>(&self, field: Field, choices: &[(&str, T)]) -> Parsed<PlaceOr<T>> {
        let name = field.string()?;
        let place = self.find(field, &choices.iter().map(|choice| choice.0).collect::<Vec<_>>());
        match (place, choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(&name))) {
            (Ok(_), Some((word, _))) if *word == name => Err(Diagnostic::error(
                field.span(),
                format!("\"{word}\" is both a place and a word of the format"),
            )
            .help("rename the place")),
            (Err(_), Some(&(_, meaning))) => Ok(PlaceOr::Word(meaning)),
            (place, _) => place.map(PlaceOr::Place),
        }
    }

    /// A place, or `None` for `"any"`.
    pub fn destination(&self, field: Field) -> Parsed<Option<PlaceId>> {
        Ok(match self.place_or(field, &[("any", ())])? {
            PlaceOr::Place(place) => Some(place),
            PlaceOr::Word(()) => None,
        })
    }

    pub fn neighbours(&self, top: &Fields, diagnostics: &mut Diagnostics) -> Vec<Vec<PlaceId>> {
        let routes: Vec<[PlaceId; 2]> = match top.get(Key::Routes) {
            Some(field) => {
                field.items("a route").filter_map(|route| diagnostics.keep(self.route(route))).collect()
            }
            None => (1..self.names.len()).map(|place| [place - 1, place]).collect(),
        };
        let joined = |from, to| routes.contains(&[from, to]) || routes.contains(&[to, from]);
        (0..=self.last()).map(|from| (0..=self.last()).filter(|&to| joined(from, to)).collect()).collect()
    }

    fn route(&self, route: Field) -> Parsed<[PlaceId; 2]> {
        let [from, to] = route.items("a place").collect::<Vec<_>>()[..] else {
            return Err(route.must_be("a pair of places, like [\"Left\", \"Island\"]"));
        };
        route.require([self.place(from)?, self.place(to)?], "between two different places", |[from, to]| {
            from != to
        })
    }
}
