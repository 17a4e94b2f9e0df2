//! The lines about places, routes and rafts.

use super::{Translation, to_do};
use itertools::Itertools;

use super::keys::Key as LineKey;
use super::naming::{self, Use};
use super::piece::Piece;
use super::tree::{self, Object, derived, verbatim};
use crate::base::diagnostic::Span;
use crate::base::words::{self, quoted};
use crate::game::{MAX_PLACES, MAX_RAFTS};
use crate::scenario::directory::Directory;
use crate::scenario::json::Node;
use crate::scenario::keys::{Key, Section};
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
                legs.extend(
                    self.names.iter().cloned().tuple_combinations().map(|(from, to)| (from, to, false)),
                );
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
        if legs.is_empty() || !(rest.is_empty() || rest.is_number()) {
            let message = "a route is places with - or -> between them, and perhaps a time at its end";
            return Err(item.error(message));
        }
        let route = |(from, to, is_one_way): (String, String, bool)| {
            if !is_one_way && rest.is_empty() {
                return tree::list(vec![derived(from, span), derived(to, span)], span);
            }
            let route = Object::default()
                .with(Key::RouteFrom, derived(from, span))
                .with(Key::RouteTo, derived(to, span));
            let route = route.with(Key::OneWay, is_one_way.then(|| derived("true", span)));
            route.with(Key::RouteTime, (!rest.is_empty()).then(|| verbatim(rest))).into_node(span)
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
        let items = self.items(LineKey::Places).take(MAX_PLACES + 1);
        let named: Vec<_> = items
            .filter_map(|(_, item)| Some((self.diagnostics.keep(naming::declared(item))?, item)))
            .collect();
        let Some(line) = self.first(LineKey::Places).filter(|_| !named.is_empty()) else {
            return vec!["Left".into(), "Right".into()];
        };
        let nodes = named.iter().map(|(name, item)| derived(name, item.span())).collect();
        self.top.add_list(Key::Places, line.head.span(), nodes);
        if named.len() > 2 && self.first(LineKey::Routes).is_none() {
            let chain = named.iter().map(|(_, item)| item.text).join(" - ");
            let help = format!("add \"routes: all\", or \"routes: {chain}\" if none can be passed by");
            self.diagnostics.push(to_do(line.head.span(), "say which places are joined", help));
        }
        named.into_iter().map(|(name, _)| name).collect()
    }

    pub fn routes(&mut self, places: &Places) {
        let (Some(first), mut routes) = (self.first(LineKey::Routes), Vec::new()) else { return };

        for (_, item) in self.items(LineKey::Routes) {
            let legs = places.routes(item).map_err(|error| first.key.explain(error));
            routes.extend(self.diagnostics.keep(legs).unwrap_or_default());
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
            let mut own = None;
            if !line.argument.is_empty() {
                let name = self.diagnostics.keep(naming::declared(line.argument));
                let Some(name) = name.filter(|_| rafts.len() <= MAX_RAFTS) else { continue };
                let known = rafts.iter().position(|raft| raft.name == name).unwrap_or_else(|| {
                    let object = Object::default().with(Key::RaftName, derived(&name, line.argument.span()));
                    rafts.push(Raft { name, line: line.span(), object });
                    rafts.len() - 1
                });
                own = Some(&mut rafts[known].object);
            }
            line.value.items().for_each(|item| {
                _ = self.diagnostics.keep(self.raft_option(item, own.as_deref_mut(), places))
            });
        }
        self.require_a_limit(&rafts);
        rafts
    }

    /// `own` is the raft of a line that names one.
    fn raft_option(&mut self, item: Piece, own: Option<&mut Object>, places: &Places) -> Parsed<()> {
        let option = RAFT_OPTIONS
            .iter()
            .find_map(|&(words, common, key)| Some((common, key, item.after_words(words)?)));
        let Some((common, key, rest)) = option else {
            if item.is_number() {
                return Err(item.correct_to("say what this number is", format!("seats {}", item.text)));
            }
            let words = || RAFT_OPTIONS.iter().map(|(words, ..)| *words);
            let error = item.error(format!("a raft has nothing like {}", quoted(item.text)));
            return Err(error
                .suggest(item.text, words().skip(4))
                .or_help(format!("it takes {}", words::list(words(), "and"))));
        };
        let value = match key {
            Key::RaftFrom | Key::RaftTo => derived(places.find(rest)?, rest.span()),
            Key::Capacity | Key::MaxLoad if rest.is_empty() => {
                return Err(item.error("a number must follow this"));
            }
            Key::Capacity | Key::MaxLoad => verbatim(rest),
            _ if !rest.is_empty() => return Err(rest.is_not("a comma")),
            _ => derived(if key == Key::RaftNeedsRower { "false" } else { "true" }, item.span()),
        };
        match (own, common) {
            (Some(own), _) => own.set(key, item.up_to(rest), value),
            (None, Some(key @ (Key::RaftStart | Key::RaftEnd))) => self.top.set(key, item.up_to(rest), value),
            (None, Some(key)) => self.crossing.set(key, item.up_to(rest), value),
            (None, None) => Err(item
                .error("only a raft with a name can be fixed")
                .help("write \"raft Ford: seats 2, fixed\"")),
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
        let is_limited =
            |raft: &Raft| raft.object.get(Key::Capacity).or(raft.object.get(Key::MaxLoad)).is_some();
        for Raft { name, line, .. } in rafts.iter().filter(|raft| !is_limited(raft)) {
            let help = "add \"seats 2\" or \"seats any\" to this line";
            self.diagnostics.push(to_do(*line, format!("say how many fit aboard the {name}"), help));
        }
        if rafts.is_empty() {
            self.need(LineKey::Seats, self.end, "say how many fit aboard, the rower too");
            self.crossing.add(Key::RaftCapacity, self.end, derived("any", self.end));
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
                self.crossing.add(Key::RaftCapacity, self.end, derived("any", self.end));
            }
            self.crossing.use_bridge_twins(Section::Crossing);
        }
    }
}
