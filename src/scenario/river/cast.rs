//! The lines that say who there is and what each of them has: they become the entries of `Entities`.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::eats::chain;
use super::keys::Key as LineKey;
use super::lines::Line;
use super::naming;
use super::piece::Piece;
use super::roster::{Choice, Entry, Grant, Roster, all_but};
use super::setting::{Places, Raft};
use super::shares::{Combine, Given, Shares, all, first};
use super::tree::{Object, derived, verbatim};
use super::{Translation, to_do};
use crate::base::diagnostic::Diagnostic;
use crate::base::words::{self, quoted};
use crate::scenario::directory::Directory;
use crate::scenario::json::{Node, Text};
use crate::scenario::keys::Key;
use crate::scenario::read::Arithmetic;
use crate::scenario::scanner::Parsed;
use crate::scenario::{MAX_ENTITIES, Parameter, Who};

/// Each name of the cast as it is written, and whether it is a family.
pub fn cast_names<'a>(lines: &[Line<'a>]) -> Vec<(&'a str, bool)> {
    let of = |key| lines.iter().filter(move |line| line.key == key);
    let parameters = Directory::new(of(LineKey::Let).map(|line| line.argument.text));
    let items = of(LineKey::Cast).flat_map(|line| line.value.items()).map(|item| counted(item, &parameters));
    items.map(|(count, name)| (name.text, count.is_some())).collect()
}

/// Parts the count of `3 sheep`, `n sheep` or `(n + 1) sheep` from the name.
fn counted<'a>(item: Piece<'a>, parameters: &Directory) -> (Option<Piece<'a>>, Piece<'a>) {
    if item.text.starts_with('(')
        && let Some((close, _)) = item.outermost().find(|&(_, letter)| letter == ')')
    {
        return (Some(item.before(close + 1)), item.after(close + 1));
    }
    let (count, name) = item.first_word();
    if !name.is_empty() && (count.is_number() || parameters.has(count.text)) {
        (Some(count), name)
    } else {
        (None, item)
    }
}

/// The entries of `Entities` while their keys are gathered.
pub struct Entities<'a> {
    pub roster: &'a Roster<'a>,
    objects: Vec<Object>,
}

impl<'a> Entities<'a> {
    pub fn new(roster: &'a Roster<'a>) -> Self {
        let object = |Entry { name, written, count, .. }: &Entry| {
            Object::default()
                .with(Key::Name, derived(name, written.span()))
                .with(Key::Count, count.map(verbatim))
        };
        Self { roster, objects: roster.entries.iter().map(object).collect() }
    }

    fn write(&mut self, key: Key, shares: &Shares, node: Combine) {
        shares
            .nodes(self.roster, node)
            .for_each(|(kind, head, value)| self.objects[kind].add(key, head, value));
    }

    pub fn into_nodes(self) -> Vec<Node<'static>> {
        let entries = self.objects.into_iter().zip(self.roster.entries);
        entries.map(|(object, entry)| object.into_node(entry.written.span())).collect()
    }

    /// Those of the cast who are given nothing. A family of none needs nothing.
    fn lacking(&self, shares: &Shares) -> Vec<Who> {
        shares.lacking(self.roster).into_iter().filter(|&who| !self.roster.members(who).is_empty()).collect()
    }
}

impl<'a> Translation<'a> {
    /// The items of all `cast` lines. One that cannot be read is reported and left out.
    pub fn entries(&self, parameters: &[Parameter]) -> Vec<Entry<'a>> {
        let known = Directory::new(parameters.iter().map(|known| known.name.as_str()));
        let (mut entries, arithmetic) = (Vec::<Entry>::new(), Arithmetic::new(parameters));
        for (_, item) in self.items(LineKey::Cast) {
            let first = entries.last().map_or(0, |last| last.members.end);
            if first > MAX_ENTITIES || entries.len() > MAX_ENTITIES {
                break;
            }
            let (count, written) = counted(item, &known);
            let is_plain = count.map_or(Ok(()), |_| naming::counts_no_pairs(item, written));
            let Some(name) = self.diagnostics.keep(is_plain.and(naming::declared_in_cast(written))) else {
                continue;
            };
            // A count that is wrong or too large is reported when the tree is read.
            let size =
                count.and_then(|count| arithmetic.count(&verbatim(count))).unwrap_or(1).min(MAX_ENTITIES + 1);
            let name = if count.is_some() && !written.text.starts_with('\'') {
                words::singular(&name)
            } else {
                name
            };
            entries.push(Entry { name, written, count, members: first..first + size });
        }
        self.diagnostics.keep(naming::hold_no_amounts(entries.iter().map(|entry| entry.written)));
        entries
    }

    pub fn give_groups(&self, entities: &mut Entities, groups: &[(Vec<Who>, &(String, Line))]) {
        let mut shares = Shares::default();
        for (set, (name, line)) in groups {
            if entities.roster.has(name) {
                let error = line.argument.error(format!("{} is already in the cast", quoted(name)));
                self.diagnostics.push(error.help("give the group another name"));
            } else if set.is_empty() && !self.diagnostics.has_faults() {
                self.diagnostics.push(line.value.error("this leaves nobody for the group"));
            }
            let given =
                Given { head: line.head.span(), text: Text::derived(name.as_str(), line.argument.span()) };
            set.iter().for_each(|&who| shares.add(who, given.clone()));
        }
        entities.write(Key::Type, &shares, all);
    }

    /// What lines that each hold a list of names give, where `value` is what one line gives to all of its names.
    fn lists(
        &self,
        roster: &Roster,
        keys: &[LineKey],
        value: impl Fn(&Line) -> Parsed<String>,
    ) -> Shares<'a> {
        let (mut grants, mut seen) = (Vec::new(), hashbrown::HashMap::new());
        for line in self.lines.iter().filter(|line| keys.contains(&line.key)) {
            let Some(text) = self.diagnostics.keep(value(line)) else { continue };
            self.diagnostics.keep(stands_alone(line, seen.insert(text.clone(), line)));
            let given = Given { head: line.head.span(), text: Text::derived(text, line.head.span()) };
            grants.extend(roster.list(line.value, given, self.diagnostics));
        }
        Shares::single(roster, grants, self.diagnostics)
    }

    /// What lines such as `weights: Ann 60, boys 30 40` give.
    pub fn amounts(&self, roster: &Roster, lines: impl IntoIterator<Item = &'a Line<'a>>) -> Shares<'a> {
        let mut grants = Vec::new();
        for line in lines.into_iter().take_while(|_| !self.diagnostics.is_full()) {
            for item in line.value.items().take_while(|_| !self.diagnostics.is_full()) {
                match amount(roster, line, item) {
                    Ok(more) => grants.extend(more),
                    Err(_) if item.words().all(Piece::is_number) => {
                        self.diagnostics.push(loose_numbers(roster, line, item));
                        break;
                    }
                    Err(error) => self.diagnostics.push(line.key.explain(error)),
                }
            }
        }
        Shares::single(roster, grants, self.diagnostics)
    }

    pub fn abilities(&self, entities: &mut Entities) {
        let (roster, mut diets) = (entities.roster, Shares::default());
        for (line_key, key) in [(LineKey::Rowers, Key::CanRow), (LineKey::Guards, Key::Guard)] {
            entities.write(key, &self.lists(roster, &[line_key], |_| Ok("true".into())), first);
        }
        for (line, item) in self.items(LineKey::Eats) {
            self.diagnostics
                .keep(chain(roster, line, item, &mut diets).map_err(|error| line.key.explain(error)));
        }
        entities.write(Key::Eats, &diets, all);
        if let Some(eats) = self.first(LineKey::Eats) {
            self.need(LineKey::Guards, eats.head.span(), "say who stops the eating, or nobody");
        } else if let Some(guards) = self.first(LineKey::Guards).filter(|guards| !guards.value.is("nobody"))
            && self.is_legible
        {
            let example = LineKey::Eats.info().example;
            let help = format!("add \"{example}\", or put \"without\" and the guard at the end of each rule");
            let message = "guards only stop what \"eats\" says, and there is no such line";
            self.diagnostics.push(to_do(guards.head.span(), message, help));
        }
    }

    pub fn numbers(&self, entities: &mut Entities) {
        let roster = entities.roster;
        for (line_key, key) in [(LineKey::Weights, Key::Weight), (LineKey::Times, Key::Time)] {
            let (Some(line), errors) = (self.first(line_key), self.diagnostics.errors()) else { continue };
            let shares = self.amounts(roster, self.all(line_key));
            let lacking = entities.lacking(&shares);
            if !lacking.is_empty() && errors == self.diagnostics.errors() {
                let noun = key.info().name.to_lowercase();
                let error = line.head.error(format!("no {noun} is given for {}", roster.listed(&lacking)));
                self.diagnostics
                    .push(error.help("everyone needs one; \"others 0\" gives one to all the rest"));
            }
            entities.write(key, &shares, first);
        }
        entities.write(Key::MaxTrips, &self.amounts(roster, self.all(LineKey::Trips)), first);
        let mut values = BTreeMap::<usize, Object>::new();
        let by_name = self.named(LineKey::Value).into_group_map().into_iter();
        for (name, lines) in by_name.sorted_by(|one, other| one.0.cmp(&other.0)) {
            let span = lines[0].argument.span();
            for (kind, _, node) in self.amounts(roster, lines).nodes(roster, first) {
                values.entry(kind).or_default().add_named(name.clone(), span, node);
            }
        }
        values.into_iter().for_each(|(kind, values)| entities.objects[kind].add_object(Key::Values, values));
    }

    pub fn journeys(&mut self, entities: &mut Entities, places: &Places) {
        let (roster, errors, last) = (entities.roster, self.diagnostics.errors(), places.last());
        let starts = self.lists(roster, &[LineKey::StartOn], |line| places.find(line.argument));
        let ends = self.lists(roster, &[LineKey::EndOn, LineKey::EndAnywhere], |line| match line.key {
            LineKey::EndOn => places.find(line.argument),
            _ => Ok("any".into()),
        });
        entities.write(Key::From, &starts, first);
        entities.write(Key::To, &ends, first);
        let mut undecided = entities.lacking(&ends);
        let own_goal = self.first(LineKey::Maximize).or(self.first(LineKey::EndWhen));
        let from_last = |who: &Who| starts.of(*who).find(|given| given.text.value == last);
        let (head, help) = match (own_goal, undecided.iter().find_map(from_last)) {
            (Some(goal), _) => {
                (goal.head.span(), format!("add \"end anywhere: others\" or \"end on {last}: others\""))
            }
            (None, Some(start)) => {
                undecided.retain(|who| from_last(who).is_some());
                let first = &places.names[0];
                (
                    start.head,
                    format!("name them after \"end on {first}:\", \"end on {last}:\" or \"end anywhere:\""),
                )
            }
            (None, None) => return,
        };
        if !undecided.is_empty() && errors == self.diagnostics.errors() {
            self.diagnostics.push(to_do(
                head,
                format!("say where {} must end", roster.listed(&undecided)),
                help,
            ));
            self.is_readable = false;
        }
    }

    /// The rafts are named in the same lines as the cast.
    pub fn icons(&self, entities: &mut Entities, rafts: &mut [Raft], raft_names: &Directory) {
        let (roster, mut grants) = (entities.roster, Vec::new());
        let mut read = |line: &Line, item: Piece| {
            let icon = |rest: Piece| match rest.quotation('\'') {
                _ if rest.is_empty() => Err(line.key.explain(item.error("an icon must follow the name"))),
                Some(_) => naming::declared(rest).map(|icon| Text::derived(icon, rest.span())),
                None => Ok(Text::derived(rest.text.to_owned(), rest.span())),
            };
            match roster.leading(item) {
                Ok((Choice::These(set), _)) if set.iter().any(|who| matches!(who, Who::Member(..))) => {
                    Err(item.error("a family has one icon for all its members"))
                }
                Ok((to, rest)) => icon(rest).map(|text| {
                    grants.push(Grant {
                        to,
                        value: Given { head: line.head.span(), text },
                        span: item.span(),
                    })
                }),
                Err(error) => {
                    let used = naming::leading(item, raft_names, "").map_err(|_| error)?;
                    let mut named = rafts.iter_mut().filter(|raft| raft.name == used.name);
                    named.try_for_each(|raft| {
                        raft.object.set(Key::RaftIcon, used.written, icon(used.rest)?.into_node())
                    })
                }
            }
        };
        self.items(LineKey::Icons).for_each(|(line, item)| _ = self.diagnostics.keep(read(line, item)));
        entities.write(Key::Icon, &Shares::single(roster, grants, self.diagnostics), first);
    }
}

/// With `all but`, a second line of the same head could add to those who are left out or to the rest.
pub fn stands_alone(line: &Line, earlier: Option<&Line>) -> Parsed<()> {
    if earlier.is_some_and(|earlier| all_but(line.value).or(all_but(earlier.value)).is_some()) {
        let error = line.head.error("a line with \"all but\" can have no second line beside it");
        return Err(error.help("say it all in one line"));
    }
    Ok(())
}

/// One item such as `Ann 60` or `walkers 1 2 5 10`.
fn amount<'a>(roster: &Roster, line: &Line, item: Piece<'a>) -> Parsed<Vec<Grant<Given<'a>>>> {
    let (to, rest) = roster.leading(item)?;
    let grant = |to, number: Piece<'a>| {
        let text = Text::verbatim(number.text, number.span().start);
        Grant { to, value: Given { head: line.head.span(), text }, span: item.span() }
    };
    let name = item.up_to(rest).text;
    if rest.is_empty() {
        return Err(item.error(format!("a number must follow {}", quoted(item.text))));
    } else if let Some(number) = rest.text.strip_prefix([':', '=']) {
        let message = "only a space stands between a name and its number";
        return Err(item.correct_to(message, format!("{name} {}", number.trim())));
    } else if !rest.text.contains(char::is_whitespace) || !rest.words().all(Piece::is_number) {
        return Ok(vec![grant(to, rest)]);
    }
    match (to, rest.words().count()) {
        (Choice::These(set), count) if set.len() == 1 && roster.members(set[0]).len() == count => {
            let members =
                roster.members(set[0]).map(|entity| Choice::These(vec![Who::Member(set[0].kind(), entity)]));
            Ok(members.zip(rest.words()).map(|(to, number)| grant(to, number)).collect())
        }
        (_, count) => Err(rest
            .error(format!("there are {count} numbers for {}", quoted(name)))
            .help("give one number, or one for each member of a family")),
    }
}

/// The one error for a line in which `item` has no name. `1, 2, 5` was most likely meant for the cast in its order, and
/// `boys 1, 2` for the members of that family.
fn loose_numbers(roster: &Roster, line: &Line, item: Piece) -> Diagnostic {
    const MESSAGE: &str = "this number belongs to nobody";
    let words: Vec<Piece> = line.value.items().flat_map(Piece::words).collect();
    let size = roster.entries.last().map_or(0, |last| last.members.end);
    let meant = if words.len() == size && words.iter().all(|word| word.is_number()) {
        let own = |entry: &Entry| words[entry.members.clone()].iter().map(|word| word.text).join(" ");
        let entries = roster.entries.iter().filter(|entry| !entry.members.is_empty());
        entries.map(|entry| format!("{} {}", entry.written.text, own(entry))).join(", ")
    } else if words.len() == 1 {
        format!("all {}", item.text)
    } else {
        let joint = |item: Piece| if item.words().all(Piece::is_number) { " " } else { ", " };
        let joined: String = line.value.items().flat_map(|item| [joint(item), item.text]).collect();
        joined.trim_start_matches([',', ' ']).into()
    };
    if Piece::new(&meant, 0).items().all(|item| amount(roster, line, item).is_ok()) {
        line.value.correct_to(MESSAGE, meant)
    } else {
        item.error(MESSAGE).help("write Ann 1, Bob 2; or for a family, with no commas, walkers 1 2 5")
    }
}
