//! The lines that hold expressions: rules and counters. The expressions themselves are read as in JSON.

use std::collections::BTreeMap;

use super::Translation;
use super::keys::Key as LineKey;
use super::lines::Line;
use super::naming;
use super::piece::Piece;
use super::roster::{Choice, Grant, Roster, all_but};
use super::setting::Places;
use super::tree::{self, Object, derived, verbatim};
use crate::scenario::directory::Directory;
use crate::scenario::formula::in_quotes;
use crate::scenario::json::Node;
use crate::scenario::keys::Key;
use crate::scenario::scanner::Parsed;

/// What a `counter` line may say.
pub const COUNTER_OPTIONS: [(&str, Key); 4] =
    [("start", Key::Start), ("max", Key::Max), ("next", Key::Next), ("rest", Key::Rest)];

/// The groups that a head such as `never on Left, Island, aboard Canoe` names, as `Where` has them.
fn groups(argument: Piece, places: &Places, rafts: &Directory) -> Parsed<Vec<Node<'static>>> {
    let (mut groups, mut is_aboard) = (Vec::new(), None);
    for item in argument.items() {
        let (ashore, aboard) = (item.after_words("on"), item.after_words("aboard"));
        is_aboard = ashore.or(aboard).map(|_| aboard.is_some()).or(is_aboard);
        let (name, last) = (ashore.or(aboard).unwrap_or(item), item.words().last().unwrap_or(item));
        let group = match is_aboard {
            Some(true) if name.is_empty() => Ok("raft".into()),
            Some(true) => naming::whole(name, rafts, "there is no raft"),
            Some(false) if name.is("land") => places.find(name).or(Ok("land".into())),
            Some(false) => places.find(name),
            None => Err(item.error("a rule holds everywhere, or \"on land\", \"aboard\", or \"on\" a place")),
        };
        let meant = || match last.text.to_lowercase().as_str() {
            "raft" | "boat" | "bridge" | "board" => Some("aboard".into()),
            "bank" | "banks" | "shore" | "ashore"
                if item.words().count() <= 3 && places.find(item.words().nth(1).unwrap_or(item)).is_err() =>
            {
                Some("on land".into())
            }
            _ => {
                let place = places.find(item.after_words("at").or(item.after_words("in"))?).ok()?;
                Some(format!("on {}", naming::spelling(&place)))
            }
        };
        let group = group
            .map_err(|error| meant().map_or(error.clone(), |meant| item.correct_to(error.message, meant)))?;
        groups.push(derived(group, item.span()));
    }
    Ok(groups)
}

fn rule(line: &Line, places: &Places, rafts: &Directory) -> Parsed<Node<'static>> {
    let (mut rule, mut expression, head) = (Object::default(), line.value, line.head.span());
    let opening = |&(_, letter): &(usize, char)| matches!(letter, '"' | '“');
    if let Some((at, quote)) = line.value.unquoted().find(opening) {
        let written = line.value.after(at);
        let straight = written.text.replace(['“', '”'], "\"");
        let curly = || written.correct_to("the name of a rule takes straight quotes", straight);
        let (name, rest) = written.quotation(quote).filter(|_| quote == '"').ok_or_else(curly)??;
        if at == 0 || !rest.is_empty() {
            let error = written.error("double quotes hold the name of a rule, which comes last in its line");
            return Err(error.help("write never: wolf with goat \"the wolf eats the goat\"; a name in a rule takes 'single' quotes"));
        }
        rule.add(Key::RuleName, written.span(), derived(name, written.span()));
        expression = line.value.before(at);
    }
    rule.add_list(Key::Where, head, groups(line.argument, places, rafts)?);
    let key = if line.key == LineKey::Never { Key::Never } else { Key::Always };
    rule.add(key, line.head.before(key.info().name.len()).span(), verbatim(expression));
    Ok(rule.into_node(line.span()))
}

impl<'a> Translation<'a> {
    pub fn rules(&mut self, places: &Places, rafts: &Directory) {
        let lines = self.lines.iter().filter(|line| matches!(line.key, LineKey::Never | LineKey::Always));
        let rules = lines.filter_map(|line| self.diagnostics.keep(rule(line, places, rafts))).collect();
        self.top.add_list(Key::Rules, self.end, rules);
    }

    pub fn counters(&mut self, roster: &Roster) {
        let mut counters = Vec::<(String, &Line, Object)>::new();
        for line in self.all(LineKey::Counter).take(1_000) {
            let is_of = |&at: &usize| line.argument.after(at).after_words("of").is_some();
            let spaces = line.argument.unquoted().filter(|&(_, letter)| letter == ' ');
            let of = spaces.map(|(at, _)| at).find(is_of);
            let written = of.map_or(line.argument, |at| line.argument.before(at));
            let Some(name) = self.diagnostics.keep(naming::declared(written)) else { continue };
            // A second line with the same head says more of the same counter. With other holders it is a repeat.
            let is_same = |(_, first, _): &(_, &Line, _)| first.argument.tidied() == line.argument.tidied();
            let known = counters.iter().position(is_same).unwrap_or_else(|| {
                let mut object = Object::default();
                if let Some(holders) = of.map(|at| line.argument.after(at).after(2)) {
                    let names = self.holders(roster, holders);
                    object.add_list(Key::Of, holders.span(), names);
                }
                counters.push((name, line, object));
                counters.len() - 1
            });
            for item in line.value.items() {
                let option =
                    COUNTER_OPTIONS.iter().find_map(|&(word, key)| Some((key, item.after_words(word)?)));
                self.diagnostics.keep(match option.filter(|(_, value)| !value.is_empty()) {
                    Some((key, value)) => counters[known].2.set(key, item.up_to(value), verbatim(value)),
                    None => Err(line.key.explain(item.is_not("start, max, next or rest and a value"))),
                });
            }
        }
        let mut all = Object::default();
        for (name, line, object) in counters {
            all.add_named(name, line.head.span(), object.into_node(line.span()));
        }
        self.runs(roster, &mut all);
        self.top.add_object(Key::Counters, all);
    }

    /// Groups keep their names, so that the description can use them.
    fn holders(&self, roster: &Roster, list: Piece) -> Vec<Node<'static>> {
        let grants = roster.list(list, (), self.diagnostics);
        let mut names = Vec::new();
        for (Grant { to, span, .. }, item) in grants.into_iter().zip(list.items()) {
            match (to, roster.named(item).ok().filter(|_| all_but(list).is_none())) {
                _ if item.is("all") => names.push(derived("all", span)),
                (_, Some((_, used))) => names.push(derived(used.name, span)),
                (Choice::These(set), None) => {
                    names.extend(set.into_iter().map(|who| derived(roster.name(who), span)))
                }
                (Choice::Others, None) => self
                    .diagnostics
                    .push(item.error("a counter has no \"others\"").help("write all but and names")),
            }
        }
        if names.is_empty() && !self.diagnostics.has_errors() {
            self.diagnostics.push(LineKey::Counter.explain(list.error("nobody holds this counter")));
        }
        names
    }

    /// `trips in a row` is a counter for each limit that it gives, which a rest sets back to 0.
    fn runs(&self, roster: &Roster, counters: &mut Object) {
        let (shares, mut by_limit) =
            (self.amounts(roster, self.all(LineKey::TripsInARow)), BTreeMap::<_, Vec<_>>::new());
        shares.each().for_each(|share| by_limit.entry(&share.1.text.value).or_default().push(share));
        for (limit, holders) in &by_limit {
            let (given, words) = (holders[0].1, LineKey::TripsInARow.info().words);
            let name = if by_limit.len() == 1 { words.into() } else { format!("{words} (up to {limit})") };
            let span = given.head;
            let names = match shares.lacking(roster).is_empty() && by_limit.len() == 1 {
                true => vec![derived("all", span)],
                false => holders.iter().map(|&(who, _)| derived(roster.name(who), span)).collect(),
            };
            let counter = Object::default()
                .with(Key::Of, tree::list(names, span))
                .with(Key::Max, given.text.clone().into_node())
                .with(Key::Next, derived(format!("my({}) + 1", in_quotes(&name)), span))
                .with(Key::Rest, derived("0", span));
            counters.add_named(name, span, counter.into_node(span));
        }
    }
}
