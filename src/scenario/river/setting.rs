//! The lines about places, routes and rafts.

use super::Translation;
use super::keys::Key as LineKey;
use super::lines::Line;
use super::naming::{self, Use};
use super::piece::Piece;
use super::tree::{self, Object, derived, verbatim};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::{self, quoted};
use crate::game::{MAX_PLACES, MAX_RAFTS};
use crate::scenario::directory::Directory;
use crate::scenario::json::Node;
use crate::scenario::keys::Key;
use crate::scenario::scanner::Parsed;

pub struct Places<'a> {
    pub names: &'a [String],
    pub directory: Directory<'a>,
}

const NO_PLACE: &str = "there is no place";

impl Places<'_> {
    pub fn last(&self) -> &str {
        &self.names[self.names.len() - 1]
    }

    fn leading<'p>(&self, piece: Piece<'p>) -> Parsed<Use<'p>> {
        let known = || format!("the places are {}", words::list(self.names, "and"));
        naming::leading(piece, &self.directory, NO_PLACE).map_err(|error| error.or_help(known()))
    }

    pub fn find(&self, piece: Piece) -> Parsed<String> {
        self.leading(piece)?;
        naming::whole(piece, &self.directory, NO_PLACE)
    }

    /// One item such as `Left - Island -> Right 3`, or `all`.
    fn routes(&self, item: Piece) -> Parsed<Vec<Node<'static>>> {
        let (mut legs, span) = (Vec::new(), item.span());
        let rest = match item.after_words("all").filter(|_| self.leading(item).is_err()) {
            Some(rest) => {
                let later = |at: usize| {
                    self.names[at + 1..].iter().map(move |to| (self.names[at].clone(), to.clone(), false))
                };
                legs.extend((0..self.names.len()).flat_map(later));
                rest
            }
            None => {
                let mut from = self.leading(item)?;
                let marks = [("->", true), ("→", true), ("<->", false), ("-", false), ("–", false)];
                while let Some((mark, is_one_way)) =
                    marks.into_iter().find(|(mark, _)| from.rest.text.starts_with(mark))
                {
                    let to = self.leading(from.rest.after(mark.len()))?;
                    legs.push((from.name, to.name.clone(), is_one_way));
                    from = to;
                }
                from.rest
            }
        };
        if legs.is_empty() || (!rest.is_empty() && Decimal::parse(rest.text).is_err()) {
            return Err(
                item.error("a route is places with - or -> between them, and perhaps a time at its end")
            );
        }
        let route = |(from, to, is_one_way): (String, String, bool)| {
            if !is_one_way && rest.is_empty() {
                return tree::list(vec![derived(from, span), derived(to, span)], span);
            }
            let mut route = Object::default();
            let fields = [
                (Key::RouteFrom, Some(derived(from, span))),
                (Key::RouteTo, Some(derived(to, span))),
                (Key::OneWay, is_one_way.then(|| derived("true", span))),
                (Key::RouteTime, (!rest.is_empty()).then(|| verbatim(rest))),
            ];
            fields
                .into_iter()
                .filter_map(|(key, value)| Some((key, value?)))
                .for_each(|(key, value)| route.add(key.info().name, span, value));
            route.into_node(span)
        };
        Ok(legs.into_iter().map(route).collect())
    }
}

/// What a `raft` line may say: its words, and its key for the only raft and for one of several.
pub const RAFT_OPTIONS: [(&str, Option<Key>, Key); 7] = [
    ("seats", Some(Key::RaftCapacity), Key::Capacity),
    ("load", Some(Key::RaftMaxLoad), Key::MaxLoad),
    ("start on", Some(Key::RaftStart), Key::RaftFrom),
    ("end on", Some(Key::RaftEnd), Key::RaftTo),
    ("may cross empty", Some(Key::NeedsRower), Key::RaftNeedsRower),
    ("may stay aboard", Some(Key::StayAboard), Key::RaftStayAboard),
    ("fixed", None, Key::Fixed),
];

/// A raft with a name.
pub struct Raft {
    pub name: String,
    pub line: Span,
    pub object: Object,
}

impl<'a> Translation<'a> {
    pub fn place_names(&mut self) -> Vec<String> {
        let items = self.all(LineKey::Places).flat_map(|line| line.value.items()).take(MAX_PLACES + 1);
        let named: Vec<_> =
            items.filter_map(|item| Some((self.diagnostics.keep(naming::declared(item))?, item))).collect();
        let Some(line) = self.first(LineKey::Places).filter(|_| !named.is_empty()) else {
            return vec!["Left".into(), "Right".into()];
        };
        self.top.add_list(
            Key::Places,
            line.head.span(),
            named.iter().map(|(name, item)| derived(name, item.span())).collect(),
        );
        if named.len() > 2 && self.first(LineKey::Routes).is_none() {
            let chain = named.iter().map(|(_, item)| item.text).collect::<Vec<_>>().join(" - ");
            let help = format!("add \"routes: all\", or \"routes: {chain}\" if none can be passed by");
            self.diagnostics.push(line.head.error("say which places are joined").help(help).into_to_do());
        }
        named.into_iter().map(|(name, _)| name).collect()
    }

    pub fn routes(&mut self, places: &Places) {
        let (Some(first), mut routes) = (self.first(LineKey::Routes), Vec::new()) else { return };

        for item in self.all(LineKey::Routes).flat_map(|line| line.value.items()) {
            routes.extend(
                self.diagnostics
                    .keep(places.routes(item).map_err(|error| first.key.explain(error)))
                    .unwrap_or_default(),
            );
            if routes.len() > 100 * MAX_PLACES * MAX_PLACES {
                return self.diagnostics.push(item.error("there are far more routes than pairs of places"));
            }
        }
        self.top.add_list(Key::Routes, first.head.span(), routes);
    }

    pub fn rafts(&mut self, places: &Places) -> Vec<Raft> {
        for (line_key, key) in [(LineKey::Seats, Key::RaftCapacity), (LineKey::Load, Key::RaftMaxLoad)] {
            self.all(line_key).for_each(|line| _ = self.diagnostics.keep(self.crossing.set_line(key, line)));
        }
        let mut rafts = Vec::<Raft>::new();
        for line in self.all(LineKey::Raft) {
            let name =
                (!line.argument.is_empty()).then(|| self.diagnostics.keep(naming::declared(line.argument)));
            let own = match name {
                Some(Some(name)) if rafts.len() <= MAX_RAFTS => {
                    let known = rafts.iter().position(|raft| raft.name == name).unwrap_or_else(|| {
                        let mut object = Object::default();
                        object.add(
                            Key::RaftName.info().name,
                            line.argument.span(),
                            derived(&name, line.argument.span()),
                        );
                        rafts.push(Raft { name, line: line.span(), object });
                        rafts.len() - 1
                    });
                    Some(&mut rafts[known].object)
                }
                Some(_) => continue,
                None => None,
            };
            self.raft_options(line, own, places);
        }
        self.require_a_limit(&rafts);
        rafts
    }

    fn raft_options(&mut self, line: &Line, mut own: Option<&mut Object>, places: &Places) {
        for item in line.value.items() {
            let option = RAFT_OPTIONS
                .iter()
                .find_map(|&(words, common, own)| Some((common, own, item.after_words(words)?)));
            let set = match option {
                None if Decimal::parse(item.text).is_ok() => {
                    Err(item.correct_to("say what this number is", format!("seats {}", item.text)))
                }
                None => {
                    let words = || RAFT_OPTIONS.iter().map(|(words, ..)| *words);
                    let error = item.error(format!("a raft has nothing like {}", quoted(item.text)));
                    Err(error
                        .suggest(item.text, words().skip(4))
                        .or_help(format!("it takes {}", words::list(words(), "and"))))
                }
                Some((common, own_key, rest)) => {
                    option_value(own_key, item, rest, places).and_then(|value| {
                        let head = item.before(item.text.len() - rest.text.len());
                        match (own.as_deref_mut(), common) {
                            (Some(own), _) => own.set(own_key, head, value),
                            (None, Some(key @ (Key::RaftStart | Key::RaftEnd))) => {
                                self.top.set(key, head, value)
                            }
                            (None, Some(key)) => self.crossing.set(key, head, value),
                            (None, None) => Err(item
                                .error("only a raft with a name can be fixed")
                                .help("write \"raft Ford: seats 2, fixed\"")),
                        }
                    })
                }
            };
            self.diagnostics.keep(set);
        }
    }

    fn require_a_limit(&mut self, rafts: &[Raft]) {
        let common_load = self.crossing.get(Key::RaftMaxLoad).map(|load| load.span);
        let load = common_load.or(rafts.iter().find_map(|raft| Some(raft.object.get(Key::MaxLoad)?.span)));
        if let Some(load) = load.filter(|_| self.first(LineKey::Weights).is_none()) {
            self.need(LineKey::Weights, load, "say what each weighs, since the load is limited");
            self.is_readable = false;
        }
        if self.crossing.get(Key::RaftCapacity).is_some() || common_load.is_some() {
            return;
        }
        for raft in rafts
            .iter()
            .filter(|raft| raft.object.get(Key::Capacity).or(raft.object.get(Key::MaxLoad)).is_none())
        {
            let error = Diagnostic::error(raft.line, format!("say how many fit aboard the {}", raft.name));
            self.diagnostics.push(error.help("add \"seats 2\" or \"seats any\" to this line").into_to_do());
        }
        if rafts.is_empty() {
            self.need(LineKey::Seats, self.end, "say how many fit aboard, the rower too");
            self.crossing.add(Key::RaftCapacity.info().name, self.end, derived("any", self.end));
        }
    }

    /// In JSON a key's bridge twin draws the bridge, so there must be such a key.
    pub fn drawing(&mut self) {
        let mut is_bridge = None;
        for line in self.all(LineKey::DrawnAs) {
            if !line.value.is("raft") && !line.value.is("bridge") {
                let error = line.value.error("the puzzle is drawn as \"raft\" or \"bridge\"");
                self.diagnostics.push(error.suggest(line.value.text, ["raft", "bridge"]));
            } else if *is_bridge.get_or_insert(line.value.is("bridge")) != line.value.is("bridge") {
                self.diagnostics.push(tree::given_twice(line.head.span(), "\"drawn as\""));
            }
        }
        if is_bridge == Some(true) {
            if self.crossing.get(Key::RaftCapacity).or(self.crossing.get(Key::RaftMaxLoad)).is_none() {
                self.crossing.add(Key::RaftCapacity.info().name, self.end, derived("any", self.end));
            }
            [Key::RaftCapacity, Key::RaftMaxLoad]
                .into_iter()
                .for_each(|key| self.crossing.use_bridge_twin(key));
        }
    }
}

fn option_value(key: Key, item: Piece, rest: Piece, places: &Places) -> Parsed<Node<'static>> {
    match key {
        Key::RaftFrom | Key::RaftTo => Ok(derived(places.find(rest)?, rest.span())),
        Key::Capacity | Key::MaxLoad if rest.is_empty() => Err(item.error("a number must follow this")),
        Key::Capacity | Key::MaxLoad => Ok(verbatim(rest)),
        _ if !rest.is_empty() => Err(rest.error(format!("expected a comma, found {}", quoted(rest.text)))),
        _ => Ok(derived(if key == Key::RaftNeedsRower { "false" } else { "true" }, item.span())),
    }
}
