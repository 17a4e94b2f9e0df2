//! `Places` and `Routes`.

use std::collections::{BTreeMap, HashMap};

use super::fields::{Field, Fields};
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::{self, quoted};
use crate::game::{MAX_PLACES, PlaceId, Route};
use crate::scenario::json;
use crate::scenario::keys::{Key, Section};
use crate::scenario::scanner::Parsed;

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
                .spelt(|name| format!("\"{}\"", json::escaped(name)))
                .or_help(format!("write {}", words::list(known().map(quoted), "or")))
        })
    }

    pub fn place(&self, field: Field) -> Parsed<PlaceId> {
        self.find(field, &[])
    }

    /// A word may be in any letter case. A place wins over it, unless the two are spelt exactly alike, which is an error.
    pub fn place_or<T: Copy>(&self, field: Field, choices: &[(&str, T)]) -> Parsed<PlaceOr<T>> {
        let name = field.string()?;
        let place = self.find(field, &choices.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        let exact = choices.iter().find(|(word, _)| *word == name);
        match (place, exact.or_else(|| choices.iter().rfind(|(word, _)| word.eq_ignore_ascii_case(&name)))) {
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

    pub fn routes(&self, top: &Fields, diagnostics: &mut Diagnostics) -> Vec<WrittenRoute> {
        let Some(list) = top.get(Key::Routes) else {
            let neighbours =
                |to| WrittenRoute { from: to - 1, to, is_one_way: false, time: None, span: Span::default() };
            return (1..self.names.len()).map(neighbours).collect();
        };
        let (mut routes, mut times) = (Vec::new(), HashMap::new());
        for item in list.items("a route") {
            let Some(route) = self.route(item, diagnostics) else { continue };
            let time = route.time.unwrap_or_default();
            if route.directions().any(|ends| *times.entry(ends).or_insert(time) != time) {
                let ends = format!("{} and {}", self.names[route.from], self.names[route.to]);
                diagnostics.push(
                    Diagnostic::error(
                        item.span(),
                        format!("an earlier route between {ends} takes another time"),
                    )
                    .help("for a time each way, make both routes one-way"),
                );
            }
            routes.push(route);
        }
        routes
    }

    fn route(&self, item: Field, diagnostics: &mut Diagnostics) -> Option<WrittenRoute> {
        let is_object = item.entries().is_ok();
        let fields = Fields::read(is_object.then_some(item), Section::Route, diagnostics);
        let ends: Vec<Field> = match is_object {
            true => [Key::RouteFrom, Key::RouteTo].into_iter().filter_map(|key| fields.get(key)).collect(),
            false => item.items("a place").take(3).collect(),
        };
        let ends = match ends[..] {
            [from, to] => self.place(from).and_then(|from| Ok([from, self.place(to)?])),
            _ => Err(item.must_be(
                "a pair of places, like [\"Left\", \"Island\"], or an object with \"From\" and \"To\"",
            )),
        };
        let [from, to] =
            diagnostics.keep(ends.and_then(|ends| {
                item.require(ends, "between two different places", |[from, to]| from != to)
            }))?;
        Some(WrittenRoute {
            from,
            to,
            is_one_way: fields.parse(Key::OneWay, diagnostics, Field::boolean).unwrap_or(false),
            time: fields.parse(Key::RouteTime, diagnostics, Field::amount),
            span: item.span(),
        })
    }

    /// For each place, the routes that leave it.
    pub fn table(&self, routes: &[WrittenRoute], time_unit: Unit) -> Vec<Vec<Route>> {
        let mut table = vec![BTreeMap::new(); self.names.len()];
        for route in routes {
            let time = route.time.and_then(|time| time_unit.count(time)).unwrap_or(0) as u64;
            for [from, to] in route.directions() {
                table[from].insert(to, Route { to, time });
            }
        }
        table.into_iter().map(|routes| routes.into_values().collect()).collect()
    }
}

pub struct WrittenRoute {
    from: PlaceId,
    to: PlaceId,
    is_one_way: bool,
    pub time: Option<Decimal>,
    pub span: Span,
}

impl WrittenRoute {
    fn directions(&self) -> impl Iterator<Item = [PlaceId; 2]> {
        [[self.from, self.to], [self.to, self.from]].into_iter().take(if self.is_one_way { 1 } else { 2 })
    }
}
