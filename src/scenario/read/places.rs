//! `Places` and `Routes`.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::fields::{Field, Fields};
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::quoted;
use crate::game::{MAX_PLACES, PlaceId, Route};
use crate::scenario::json;
use crate::scenario::keys::{Key, Section};
use crate::scenario::names::is_both;
use crate::scenario::scanner::Parsed;

#[derive(Debug)]
pub struct Places {
    pub names: Vec<String>,
}

impl Places {
    pub fn read(top: &Fields) -> Self {
        let mut names = Vec::new();
        if let Some(list) = top.get(Key::Places) {
            for item in list.items("a place").take(MAX_PLACES) {
                match item.parse(Field::identifier) {
                    Some(name) if names.contains(&name) => {
                        list.report(Diagnostic::error(
                            item.span(),
                            format!("the place {} is repeated", quoted(&name)),
                        ));
                    }
                    name => names.extend(name),
                }
            }
            if !(2..=MAX_PLACES).contains(&list.node.items().len()) {
                list.report(list.must_be(&format!("a list of 2 to {MAX_PLACES} places")));
            }
        }
        Self { names: if names.is_empty() { vec!["Left".into(), "Right".into()] } else { names } }
    }

    pub fn last(&self) -> PlaceId {
        self.names.len() - 1
    }

    pub fn place(&self, field: Field) -> Parsed<PlaceId> {
        self.place_or(field, |place| place, &[])
    }

    /// A place, or `None` for `"any"`.
    pub fn destination(&self, field: Field) -> Parsed<Option<PlaceId>> {
        self.place_or(field, Some, &[("any", None)])
    }

    /// For a key that also takes some words, in any letter case. A place wins over such a word, unless the two are spelt
    /// exactly alike, which is an error.
    pub fn place_or<T: Copy>(
        &self,
        field: Field,
        of_place: fn(PlaceId) -> T,
        words: &[(&str, T)],
    ) -> Parsed<T> {
        let name = field.string()?;
        let exact = words.iter().find(|(word, _)| *word == name);
        let word = exact.or_else(|| words.iter().rfind(|(word, _)| word.eq_ignore_ascii_case(&name)));
        match (self.names.iter().position(|known| *known == name), word) {
            (Some(_), _) if exact.is_some() => {
                Err(is_both(&name, field.span(), "a place", "a word of the format"))
            }
            (Some(place), _) => Ok(of_place(place)),
            (None, Some(&(_, meaning))) => Ok(meaning),
            (None, None) => {
                let known = self.names.iter().map(String::as_str).chain(words.iter().map(|(word, _)| *word));
                let error = Diagnostic::unknown(field.span(), "place", &name, known);
                Err(error.spelt(|name| format!("\"{}\"", json::escaped(name))))
            }
        }
    }

    pub fn routes(&self, top: &Fields) -> Vec<WrittenRoute> {
        let Some(list) = top.get(Key::Routes) else {
            let neighbours =
                |to| WrittenRoute { from: to - 1, to, is_one_way: false, time: None, span: Span::default() };
            return (1..self.names.len()).map(neighbours).collect();
        };
        let (mut routes, mut times) = (Vec::new(), HashMap::new());
        for item in list.items("a route") {
            let Some(route) = self.route(item) else { continue };
            let time = route.time.unwrap_or_default();
            if route.directions().any(|ends| *times.entry(ends).or_insert(time) != time) {
                let [from, to] = [route.from, route.to].map(|end| &self.names[end]);
                let message = format!("an earlier route between {from} and {to} takes another time");
                list.report(
                    Diagnostic::error(item.span(), message)
                        .help("for a time each way, make both routes one-way"),
                );
            }
            routes.push(route);
        }
        routes
    }

    fn route(&self, item: Field) -> Option<WrittenRoute> {
        let fields =
            if item.entries().is_ok() { Fields::read(item, Section::Route) } else { Fields::default() };
        let ends = match fields.whole {
            Some(_) => fields.get(Key::RouteFrom).zip(fields.get(Key::RouteTo)),
            None => item.items("a place").collect_tuple(),
        };
        let (from, to) = item.parse(|item| {
            let pair = "a pair of places, like [\"Left\", \"Island\"], or an object with \"From\" and \"To\"";
            let (from, to) = ends.ok_or_else(|| item.must_be(pair))?;
            item.require(
                (self.place(from)?, self.place(to)?),
                "between two different places",
                |(from, to)| from != to,
            )
        })?;
        let is_one_way = fields.parse(Key::OneWay, Field::boolean).unwrap_or(false);
        Some(WrittenRoute {
            from,
            to,
            is_one_way,
            time: fields.parse(Key::RouteTime, Field::amount),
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
