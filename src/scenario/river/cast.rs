//! The lines that say who there is and what each of them has: they become the entries of `Entities`.

use std::collections::BTreeMap;

use super::eats::chain;
use super::keys::Key as LineKey;
use super::lines::Line;
use super::naming::{self, Use};
use super::piece::Piece;
use super::roster::{Choice, Entry, Grant, Roster, all_but};
use super::shares::{Given, Shares, Value, all, first};
use super::tree::{Object, derived, verbatim};
use super::{Translation, setting::Places};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostics, Span};
use crate::base::words::{self, quoted};

use crate::scenario::directory::Directory;

use crate::scenario::json::Node;
use crate::scenario::keys::Key;
use crate::scenario::read::count_of;
use crate::scenario::scanner::Parsed;
use crate::scenario::{MAX_ENTITIES, Parameter, Who};

/// The items of all `cast` lines. One that cannot be read is reported and left out.
pub fn entries<'a>(
    lines: &[Line<'a>],
    parameters: &[Parameter],
    diagnostics: &mut Diagnostics,
) -> Vec<Entry<'a>> {
    let (mut entries, known) =
        (Vec::<Entry>::new(), Directory::new(parameters.iter().map(|known| known.name.as_str())));
    for item in lines.iter().filter(|line| line.key == LineKey::Cast).flat_map(|line| line.value.items()) {
        let first = entries.last().map_or(0, |last| last.members.end);
        if first > MAX_ENTITIES || entries.len() > MAX_ENTITIES || diagnostics.is_full() {
            break;
        }
        let (count, written) = counted(item, &known);
        let Some(name) = diagnostics.keep(naming::declared_in_cast(written)) else { continue };
        // A count that is wrong or too large is reported when the tree is read.
        let size = count
            .map_or(1, |count| count_of(&verbatim(count), parameters).unwrap_or(1).min(MAX_ENTITIES + 1));
        let name =
            if count.is_some() && !written.text.starts_with('\'') { words::singular(&name) } else { name };
        entries.push(Entry { name, written, count, members: first..first + size });
    }
    entries
}

/// Each name of the cast as it is written, and whether it is a family.
pub fn cast_names<'a>(lines: &[Line<'a>]) -> Vec<(&'a str, bool)> {
    let of = |key| lines.iter().filter(move |line| line.key == key);
    let parameters = Directory::new(of(LineKey::Let).map(|line| line.argument.text));
    let items = of(LineKey::Cast).flat_map(|line| line.value.items()).map(|item| counted(item, &parameters));
    items.map(|(count, name)| (name.text, count.is_some())).collect()
}

/// Parts the count of `3 sheep`, `n sheep` or `(n + 1) sheep` from the name.
fn counted<'a>(item: Piece<'a>, parameters: &Directory) -> (Option<Piece<'a>>, Piece<'a>) {
    let (count, name) = match item.outermost().find(|&(_, letter)| letter == ')') {
        Some((close, _)) if item.text.starts_with('(') => {
            return (Some(item.before(close + 1)), item.after(close + 1));
        }
        _ => item.first_word(),
    };
    let is_count = Decimal::parse(count.text).is_ok() || parameters.has(count.text);
    if is_count && !name.is_empty() { (Some(count), name) } else { (None, item) }
}

/// The entries of `Entities` while their keys are gathered.
pub struct Entities<'a> {
    pub roster: &'a Roster<'a>,
    objects: Vec<Object>,
}

impl<'a> Entities<'a> {
    pub fn new(roster: &'a Roster<'a>) -> Self {
        let object = |Entry { name, written, count, .. }: &Entry| {
            let mut object = Object::default();
            object.add(Key::Name.info().name, written.span(), derived(name, written.span()));
            count.iter().for_each(|count| object.add(Key::Count.info().name, count.span(), verbatim(*count)));
            object
        };
        Self { roster, objects: roster.entries.iter().map(object).collect() }
    }

    fn write(&mut self, key: Key, shares: &Shares, node: fn(&[&Given], Span) -> Node<'static>) {
        shares.write(self.roster, node, |kind, head, value| {
            self.objects[kind].add(key.info().name, head, value)
        });
    }

    pub fn give_groups(&mut self, groups: &[(Vec<Who>, &(String, Line))]) {
        let mut shares = Shares::default();
        for (set, (name, line)) in groups {
            let given = Given { head: line.head, value: Value::Derived(name.clone(), line.argument.span()) };
            set.iter().for_each(|&who| shares.add(who, given.clone()));
        }
        self.write(Key::Type, &shares, all);
    }

    pub fn into_nodes(self) -> Vec<Node<'static>> {
        let entries = self.objects.into_iter().zip(self.roster.entries);
        entries.map(|(object, entry)| object.into_node(entry.written.span())).collect()
    }
}

impl<'a> Translation<'a> {
    /// What lines that each hold a list of names give, where `value` is what one line gives to all of its names.
    fn lists(
        &mut self,
        roster: &Roster,
        keys: &[LineKey],
        mut value: impl FnMut(&Line<'a>) -> Parsed<String>,
    ) -> Shares<'a> {
        let (mut grants, mut seen) = (Vec::new(), hashbrown::HashMap::new());
        for line in self.lines.iter().filter(|line| keys.contains(&line.key)) {
            let Some(text) = self.diagnostics.keep(value(line)) else { continue };
            self.diagnostics.keep(stands_alone(line, seen.insert(text.clone(), line)));
            let given = Given { head: line.head, value: Value::Derived(text, line.head.span()) };
            grants.extend(roster.list(line.value, given, self.diagnostics));
        }
        Shares::single(roster, grants, self.diagnostics)
    }

    /// What lines such as `weights: Ann 60, boys 30 40` give.
    pub fn amounts<'l>(
        &mut self,
        roster: &Roster,
        lines: impl IntoIterator<Item = &'l Line<'a>>,
    ) -> Shares<'a>
    where
        'a: 'l,
    {
        let mut grants = Vec::new();
        for (line, item) in
            lines.into_iter().flat_map(|line| line.value.items().map(move |item| (line, item)))
        {
            if self.diagnostics.is_full() {
                break;
            }
            let read = amount(roster, line.head, item).map_err(|error| line.key.explain(error));
            grants.extend(self.diagnostics.keep(read).unwrap_or_default());
        }
        Shares::single(roster, grants, self.diagnostics)
    }

    pub fn abilities(&mut self, entities: &mut Entities) {
        let roster = entities.roster;
        for (line_key, key) in [(LineKey::Rowers, Key::CanRow), (LineKey::Guards, Key::Guard)] {
            entities.write(key, &self.lists(roster, &[line_key], |_| Ok("true".into())), first);
        }
        let mut diets = Shares::default();
        for (line, item) in
            self.all(LineKey::Eats).flat_map(|line| line.value.items().map(move |item| (line, item)))
        {
            if !self.diagnostics.is_full() {
                self.diagnostics
                    .keep(chain(roster, line, item, &mut diets).map_err(|error| line.key.explain(error)));
            }
        }
        entities.write(Key::Eats, &diets, all);
        match (self.first(LineKey::Eats), self.first(LineKey::Guards)) {
            (Some(eats), None) => {
                self.need(LineKey::Guards, eats.head.span(), "say who stops the eating, or nobody")
            }
            (None, Some(guards)) if !guards.value.is("nobody") => self.diagnostics.push(
                guards
                    .head
                    .error("guards only stop what \"eats\" says, and there is no such line")
                    .help(format!(
                        "add \"{}\", or put \"without\" and the guard at the end of each rule",
                        LineKey::Eats.info().example
                    ))
                    .into_to_do(),
            ),
            _ => {}
        }
    }

    pub fn numbers(&mut self, entities: &mut Entities) {
        let roster = entities.roster;
        for (line_key, key, noun) in
            [(LineKey::Weights, Key::Weight, "weight"), (LineKey::Times, Key::Time, "time")]
        {
            let errors = self.diagnostics.errors();
            let shares = self.amounts(roster, self.all(line_key));
            let mut lacking = shares.lacking(roster);
            lacking.retain(|&who| !roster.members(who).is_empty());
            if let Some(line) =
                self.first(line_key).filter(|_| !lacking.is_empty() && errors == self.diagnostics.errors())
            {
                let error = line.head.error(format!("no {noun} is given for {}", roster.listed(&lacking)));
                self.diagnostics
                    .push(error.help("everyone needs one; \"others 0\" gives one to all the rest"));
            }
            entities.write(key, &shares, first);
        }
        entities.write(Key::MaxTrips, &self.amounts(roster, self.all(LineKey::Trips)), first);
        let mut by_name = BTreeMap::<String, Vec<&Line>>::new();
        for line in self.all(LineKey::Value) {
            if let Some(name) = self.diagnostics.keep(naming::declared(line.argument)) {
                by_name.entry(name).or_default().push(line);
            }
        }
        let mut values = BTreeMap::<usize, Object>::new();
        for (name, lines) in by_name {
            let span = lines[0].argument.span();
            self.amounts(roster, lines).write(roster, first, |kind, _, node| {
                values.entry(kind).or_default().add(name.clone(), span, node)
            });
        }
        values.into_iter().for_each(|(kind, values)| entities.objects[kind].add_object(Key::Values, values));
    }

    pub fn journeys(&mut self, entities: &mut Entities, places: &Places) {
        let (roster, errors) = (entities.roster, self.diagnostics.errors());
        let starts = self.lists(roster, &[LineKey::StartOn], |line| places.find(line.argument));
        let ends = self.lists(roster, &[LineKey::EndOn, LineKey::EndAnywhere], |line| match line.key {
            LineKey::EndOn => places.find(line.argument),
            _ => Ok("any".into()),
        });
        entities.write(Key::From, &starts, first);
        entities.write(Key::To, &ends, first);
        if errors < self.diagnostics.errors() {
            return;
        }
        let mut undecided = ends.lacking(roster);
        undecided.retain(|&who| !roster.members(who).is_empty());
        let own_goal = self.first(LineKey::Maximize).or(self.first(LineKey::EndWhen));
        let from_last = |who: &Who| starts.earlier(*who).find(|given| given.value.text() == places.last());
        let (head, help) = match (own_goal, undecided.iter().find_map(from_last)) {
            (Some(goal), _) => {
                (goal.head, format!("add \"end anywhere: others\" or \"end on {}: others\"", places.last()))
            }
            (None, Some(start)) => {
                undecided.retain(|who| from_last(who).is_some());
                (
                    start.head,
                    format!(
                        "name them after \"end on {}:\", \"end on {}:\" or \"end anywhere:\"",
                        places.names[0],
                        places.last()
                    ),
                )
            }
            (None, None) => return,
        };
        if !undecided.is_empty() {
            self.diagnostics.push(
                head.error(format!("say where {} must end", roster.listed(&undecided)))
                    .help(help)
                    .into_to_do(),
            );
            self.is_readable = false;
        }
    }

    /// Returns the icons of the rafts, which are named in the same lines.
    pub fn icons(&mut self, entities: &mut Entities, rafts: &Directory) -> Vec<(Use<'a>, String)> {
        let (roster, mut grants, mut of_rafts) = (entities.roster, Vec::new(), Vec::new());
        for (line, item) in
            self.all(LineKey::Icons).flat_map(|line| line.value.items().map(move |item| (line, item)))
        {
            let icon = |rest: Piece| match rest.quotation('\'') {
                _ if rest.is_empty() => Err(line.key.explain(item.error("an icon must follow the name"))),
                Some(_) => naming::declared(rest),
                None => Ok(rest.text.to_owned()),
            };
            let grant = match (roster.leading(item), naming::leading(item, rafts, "")) {
                (Err(_), Ok(raft)) => icon(raft.rest).map(|name| of_rafts.push((raft, name))),
                (Ok((Choice::These(set), _)), _) if set.iter().any(|who| matches!(who, Who::Member(..))) => {
                    Err(item.error("a family has one icon for all its members"))
                }
                (found, _) => found.and_then(|(to, rest)| {
                    grants.push(Grant {
                        to,
                        value: Given { head: line.head, value: Value::Derived(icon(rest)?, rest.span()) },
                        span: item.span(),
                    });
                    Ok(())
                }),
            };
            self.diagnostics.keep(grant);
        }
        entities.write(Key::Icon, &Shares::single(roster, grants, self.diagnostics), first);
        of_rafts
    }
}

/// With `all but`, a second line of the same head could add to those who are left out or to the rest.
pub fn stands_alone(line: &Line, earlier: Option<&Line>) -> Parsed<()> {
    match earlier {
        Some(earlier) if all_but(line.value).or(all_but(earlier.value)).is_some() => Err(line
            .head
            .error("a line with \"all but\" can have no second line beside it")
            .help("say it all in one line")),
        _ => Ok(()),
    }
}

/// One item such as `Ann 60` or `walkers 1 2 5 10`.
fn amount<'a>(roster: &Roster, head: Piece<'a>, item: Piece<'a>) -> Parsed<Vec<Grant<Given<'a>>>> {
    let is_number = |word: Piece| Decimal::parse(word.text).is_ok();
    let (to, rest) = roster.leading(item).map_err(|error| match item.words().all(is_number) {
        true => item
            .error("this number belongs to nobody")
            .help("write Ann 1, Bob 2; or for a family, with no commas, walkers 1 2 5"),
        false => error,
    })?;
    let grant =
        |to, number| Grant { to, value: Given { head, value: Value::Verbatim(number) }, span: item.span() };
    let (name, count) = (item.before(item.text.len() - rest.text.len()), rest.words().count());
    if rest.is_empty() {
        return Err(item.error(format!("a number must follow {}", quoted(item.text))));
    } else if let Some(number) = rest.text.strip_prefix([':', '=']) {
        return Err(item.correct_to(
            "only a space stands between a name and its number",
            format!("{} {}", name.text, number.trim()),
        ));
    } else if count == 1 || !rest.words().all(is_number) {
        return Ok(vec![grant(to, rest)]);
    }
    match to {
        Choice::These(set) if set.len() == 1 && roster.members(set[0]).len() == count => {
            let members =
                roster.members(set[0]).map(|entity| Choice::These(vec![Who::Member(set[0].kind(), entity)]));
            Ok(members.zip(rest.words()).map(|(to, number)| grant(to, number)).collect())
        }
        _ => Err(rest
            .error(format!("there are {count} numbers for {}", quoted(name.text)))
            .help("give one number, or one for each member of a family")),
    }
}
