//! `Counters`, and the counter that `MaxTrips` is short for.

use hashbrown::HashMap;
use itertools::Itertools;

use super::fields::{Field, Fields};
use super::numbers::MAX_COUNTER_VALUE;
use super::reader::Reader;
use crate::base::decimal::Unit;
use crate::base::diagnostic::Diagnostic;
use crate::base::words::{self, grouped, quoted};
use crate::game::{Bounds, Counter, CounterId, CounterRange, OwnCounter, Quantity, Scaled, Term};
use crate::scenario::keys::{Key, Section};
use crate::scenario::kind::entity_count;
use crate::scenario::lower::{Expr, Lowered, ReadValue, Setting};
use crate::scenario::names::Ownership;
use crate::scenario::scanner::Parsed;
use crate::scenario::statements::{CounterRules, Topic};
use crate::scenario::tally::{Who, normalized};
use crate::scenario::{CounterName, Kind, RuleKind};

const MAX_COUNTERS: usize = 64;

/// The own counters of whole entries and of single members.
pub type Holdings = HashMap<Who, Vec<OwnCounter>>;

/// An entry of `Counters`. The names of all are needed first, then their ranges, and their updates last.
pub struct WrittenCounter<'a> {
    pub name: String,
    pub ownership: Ownership,
    entry: Field<'a>,
    fields: Fields<'a>,
}

#[derive(Default)]
pub struct Counters {
    pub counters: Vec<Counter>,
    pub names: Vec<CounterName>,
    pub ranges: Vec<CounterRange>,
    pub holdings: Holdings,
}

impl<'a> WrittenCounter<'a> {
    pub fn all(top: &Fields<'a>) -> Vec<Self> {
        let named = top.named(Key::Counters, "a counter");
        if let Some((_, extra)) = named.get(MAX_COUNTERS) {
            extra.report(Diagnostic::error(
                extra.key_span,
                format!("a scenario has at most {MAX_COUNTERS} counters"),
            ));
        }
        let counter = |(name, entry): (String, Field<'a>)| {
            let fields = Fields::read(entry, Section::Counter);
            let ownership = if fields.get(Key::Of).is_some() { Ownership::Own } else { Ownership::Shared };
            Self { name: words::shortened(&name, 200).into(), entry, fields, ownership }
        };
        named.into_iter().take(MAX_COUNTERS).map(counter).collect()
    }

    pub fn declare(&self, reader: &mut Reader, all: &mut Counters) {
        let (counter, mut shared) = (all.counters.len(), None);
        let holders =
            self.fields.get(Key::Of).map(|of| of.items("").filter_map(|item| item.string().ok()).collect());
        let mut stated = CounterRules { name: self.name.clone(), holders, ..CounterRules::default() };
        let ranges = self.ranges(reader, &mut stated).unwrap_or_default();
        stated.bounds = ranges.iter().map(|&(_, bounds)| bounds).all_equal_value().ok();
        reader.statements.counters.push(stated);
        let tops = || ranges.iter().map(|(_, bounds)| bounds.max);
        let top = tops().max().unwrap_or(0);
        reader.readings.counter_tops[counter] = top;
        for &(holder, bounds) in &ranges {
            match holder {
                Some(who) => all.holdings.entry(who).or_default().push(OwnCounter { counter, bounds }),
                None => shared = Some(bounds),
            }
        }
        let most = if tops().all_equal() { grouped(top) } else { "its \"Max\"".into() };
        let label = format!("{} stays within 0 to {most}", self.name);
        let rule = reader.add_rule(label, self.entry.key_span, RuleKind::Range(counter));
        all.ranges.push(CounterRange { rule, counter, holders: 0..entity_count(reader.names.kinds) });
        all.counters.push(Counter { shared, next: None, rest: None });
        all.names.push(CounterName::Named(self.name.clone()));
    }

    pub fn read_updates(&self, id: CounterId, reader: &mut Reader, counter: &mut Counter) {
        let mut update = |key: Key| {
            let Lowered { expr, unit, formula, .. } =
                reader.expression(self.fields.get(key)?, Setting::Update(self.ownership), None)?;
            Some((Scaled { expr, per_whole: Unit::default().ratio_to(unit) }, formula))
        };
        let (next, rest) = (update(Key::Next), (self.ownership == Ownership::Own).then(|| update(Key::Rest)));
        let stated = &mut reader.statements.counters[id];
        ((counter.next, stated.next), (counter.rest, stated.rest)) = (next.unzip(), rest.flatten().unzip());
        if let Some(rest) = self.fields.get(Key::Rest).filter(|_| self.ownership == Ownership::Shared) {
            let (key, holders) =
                rest.source.format.pick(("Rest", "\"Of\": \"all\""), ("rest", "\"of all\" before the colon"));
            let message =
                format!("\"{key}\" is for those who sit a crossing out, and this counter is nobody's own");
            rest.report(
                Diagnostic::error(rest.key_span, message).help(format!("add {holders}, or remove it")),
            );
        }
        reader.note_topic(self.entry.span(), Topic::Counter(id));
    }

    /// The bounds of each holder, or with `None` of the shared counter. Their formulas are kept in `stated`.
    fn ranges(&self, reader: &mut Reader, stated: &mut CounterRules) -> Option<Vec<(Option<Who>, Bounds)>> {
        let max = self.fields.needed(Key::Max, |_| {
            let message = format!("the counter {} has no largest value", quoted(&self.name));
            let example = self.entry.source.format.pick("\"Max\": 10", "max 10");
            Diagnostic::error(self.entry.key_span, message).help(format!("add one, like {example}"))
        })?;
        // Both are read before either is given up on, so that the errors of both are reported.
        let mut bound =
            |field| Some((field, reader.expression(field, Setting::Bound(self.ownership), None)?));
        let (max, start) = (bound(max), self.fields.get(Key::Start).map(bound));
        let (max, start, kinds) =
            (max?, start.map_or(Some(None), |start| start.map(Some))?, reader.names.kinds);
        [stated.max, stated.start] = [Some(&max), start.as_ref()].map(|bound| Some(bound?.1.formula.clone()));
        let each = |who: Who| who.parted(kinds, kinds[who.kind()].differs());
        let holders: Vec<Option<Who>> = match self.fields.get(Key::Of) {
            None => vec![None],
            Some(field) => holders(reader, field)?.into_iter().flat_map(each).map(Some).collect(),
        };
        let range_of = |holder: Option<Who>| -> Parsed<_> {
            let whole = |(field, lowered): &(Field, Lowered), most: u32, most_in_words: &str| {
                let value =
                    lowered.constant(|value| own_amount(&reader.readings.values[value], holder, kinds));
                let fitting = value.whole().and_then(|value| u32::try_from(value).ok());
                fitting.filter(|&value| value <= most).ok_or_else(|| {
                    let whose =
                        holder.map(|who| format!(" for {}", kinds[who.kind()].member_name(who.first(kinds))));
                    let (key, name, whose) = (field.cited(), quoted(&self.name), whose.unwrap_or_default());
                    let range = format!("a whole number from 0 to {most_in_words}");
                    Diagnostic::error(
                        field.span(),
                        format!("{key} of {name} must be {range}, but is {value}{whose}"),
                    )
                })
            };
            let max = whole(&max, MAX_COUNTER_VALUE, &grouped(MAX_COUNTER_VALUE))?;
            let start = start
                .as_ref()
                .map_or(Ok(0), |start| whole(start, max, &format!("its largest value of {max}")))?;
            Ok((holder, Bounds { start, max, is_enforced: true }))
        };
        reader.diagnostics.keep(holders.into_iter().map(range_of).collect())
    }
}

/// What `my(value)` is for a holder, in the value's unit. Whoever lacks the value has 0.
fn own_amount(value: &ReadValue, holder: Option<Who>, kinds: &[Kind]) -> i64 {
    let Some(holder) = holder else { return 0 };
    let kind = &kinds[holder.kind()];
    let amount = kind.value(&value.name).and_then(|amounts| *amounts.of(kind, holder.first(kinds)));
    amount.and_then(|amount| value.unit.count(amount)).unwrap_or(0)
}

fn holders(reader: &Reader, field: Field) -> Option<Vec<Who>> {
    let (names, mut set) = (reader.names, Vec::new());
    for item in field.items("an item of \"Of\"") {
        let named = item.text().and_then(|name| match name.value.trim() {
            "all" if names.is_unused("all") => Ok((0..names.kinds.len()).map(Who::Kind).collect()),
            _ => names.entities_in(name),
        });
        let named: Vec<Who> = reader.diagnostics.keep(named)?;
        reader.diagnostics.keep(reader.readings.tallies.mentions.add(named.len(), item.span()))?;
        set.extend(named);
    }
    Some(normalized(set))
}

impl Counters {
    /// All entities share one counter of trips, so that those with the same `MaxTrips` stay alike.
    pub fn add_trips(&mut self, reader: &mut Reader) {
        let (counter, ranges) = (self.counters.len(), self.ranges.len());
        for (id, kind) in reader.names.kinds.iter().enumerate().filter(|(_, kind)| kind.max_trips.is_given())
        {
            for (who, trips) in kind.max_trips.by_who(id, kind) {
                let own = |max| OwnCounter { counter, bounds: Bounds { start: 0, max, is_enforced: true } };
                self.holdings.entry(who).or_default().extend(trips.map(own));
            }
            let span = reader.entries[id].get(Key::MaxTrips).map(Field::whole_span).unwrap_or_default();
            let trips = kind.max_trips.written().iter().map(|trips| trips.map_or("any".into(), grouped));
            let label = format!("MaxTrips {} of {}", words::list(trips, "and"), kind.name);
            let rule = reader.add_rule(label, span, RuleKind::Range(counter));
            self.ranges.push(CounterRange { rule, counter, holders: kind.members.clone() });
        }
        if self.ranges.len() > ranges {
            let expr = Expr::Leaf(Term::Mine(Quantity::Counter(counter))).plus(Expr::Constant(1));
            self.counters.push(Counter {
                shared: None,
                next: Some(Scaled { expr, per_whole: 1 }),
                rest: None,
            });
            self.names.push(CounterName::Trips);
        }
    }
}
