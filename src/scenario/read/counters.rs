//! `Counters`, and the counter that `MaxTrips` is short for.

use hashbrown::HashMap;

use super::book::Book;
use super::cast::Entry;
use super::fields::{Field, Fields};
use crate::decimal::Unit;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::game::{Bounds, Counter, CounterId, CounterRange, OwnCounter, Quantity, Scaled, Term};
use crate::scenario::keys::{Key, Section};
use crate::scenario::kind::entity_count;
use crate::scenario::lower::{Expr, Lowered, Ownership, Setting};
use crate::scenario::scanner::Parsed;
use crate::scenario::statements::CounterRules;
use crate::scenario::tally::{Who, normalized};
use crate::scenario::{CounterName, Formula, RuleKind};
use crate::words::{self, grouped, quoted};

pub const MAX_VALUE: u32 = 1_000_000;
const MAX_COUNTERS: usize = 64;

/// The own counters of whole entries and of single members.
pub type Holdings = HashMap<Who, Vec<OwnCounter>>;

/// The entries of `Counters`. Their names are needed first, then their ranges, and their updates last.
pub struct Written<'a>(Vec<WrittenCounter<'a>>);

struct WrittenCounter<'a> {
    name: String,
    entry: Field<'a>,
    fields: Fields<'a>,
    ownership: Ownership,
}

#[derive(Default)]
pub struct Counters {
    pub counters: Vec<Counter>,
    pub names: Vec<CounterName>,
    pub ranges: Vec<CounterRange>,
    pub holdings: Holdings,
}

impl<'a> Written<'a> {
    pub fn read(field: Option<Field<'a>>, diagnostics: &mut Diagnostics) -> Self {
        let named = field.map(|field| field.named("a counter", diagnostics)).unwrap_or_default();
        if let Some((_, extra)) = named.get(MAX_COUNTERS) {
            diagnostics.push(Diagnostic::error(
                extra.key_span,
                format!("a scenario has at most {MAX_COUNTERS} counters"),
            ));
        }
        let counter = |(name, entry): (String, Field<'a>)| {
            let fields = Fields::read(Some(entry), Section::Counter, diagnostics);
            let ownership = if fields.get(Key::Of).is_some() { Ownership::Own } else { Ownership::Shared };
            WrittenCounter { name: words::shortened(&name, 200).into(), entry, fields, ownership }
        };
        Self(named.into_iter().take(MAX_COUNTERS).map(counter).collect())
    }

    pub fn names(&self) -> Vec<(&str, Ownership)> {
        self.0.iter().map(|counter| (counter.name.as_str(), counter.ownership)).collect()
    }

    pub fn declare(&self, book: &mut Book) -> Counters {
        let mut all = Counters::default();
        // While the ranges are read, a counter that they name by mistake needs one too.
        book.readings.counter_tops = vec![0; self.0.len()];
        for (id, written) in self.0.iter().enumerate() {
            let holders = written
                .fields
                .get(Key::Of)
                .map(|of| of.items("").filter_map(|item| item.string().ok()).collect());
            let mut stated = CounterRules { name: written.name.clone(), holders, ..CounterRules::default() };
            let ranges = written.ranges(book, &mut stated).unwrap_or_default();
            let first = ranges.first().map(|(_, bounds)| *bounds);
            stated.bounds = first.filter(|first| ranges.iter().all(|(_, bounds)| bounds == first));
            book.statements.counters.push(stated);
            let top = ranges.iter().map(|(_, bounds)| bounds.max).max().unwrap_or(0);
            book.readings.counter_tops[id] = top;
            let mut shared = None;
            for &(holder, bounds) in &ranges {
                match holder {
                    Some(who) => {
                        all.holdings.entry(who).or_default().push(OwnCounter { counter: id, bounds })
                    }
                    None => shared = Some(bounds),
                }
            }
            let is_uniform = ranges.iter().all(|(_, bounds)| bounds.max == top);
            let range = if is_uniform { format!("0 to {}", grouped(top)) } else { "0 to its \"Max\"".into() };
            let rule = book.add_rule(
                format!("{} stays within {range}", written.name),
                written.entry.key_span,
                RuleKind::Range,
            );
            all.ranges.push(CounterRange { rule, counter: id, holders: 0..entity_count(book.names.kinds) });
            all.counters.push(Counter { shared, next: None, rest: None });
            all.names.push(CounterName::Named(written.name.clone()));
        }
        all
    }

    pub fn read_updates(&self, book: &mut Book, all: &mut Counters) {
        for ((WrittenCounter { name, entry, fields, ownership }, counter), range) in
            self.0.iter().zip(&mut all.counters).zip(&all.ranges)
        {
            let mut update = |key: Key, lead: String| {
                let field = fields.get(key)?;
                let (formula, Lowered { expr, unit, .. }) =
                    book.expression(field, Setting::Update(*ownership))?;
                let rounding = if unit == Unit::default() { "" } else { ", rounded down" };
                book.gloss(
                    field.whole_span(),
                    format!("{lead} becomes {}{rounding}.", book.quantity(&formula, "aboard")),
                );
                let stated = &mut book.statements.counters[range.counter];
                *(if key == Key::Next { &mut stated.next } else { &mut stated.rest }) = Some(formula);
                Some(Scaled { expr, per_whole: Unit::default().ratio_to(unit) })
            };
            if *ownership == Ownership::Own {
                counter.next = update(Key::Next, format!("For each who crosses, {name}"));
                counter.rest = update(Key::Rest, format!("For each who sits a crossing out, {name}"));
            } else {
                counter.next = update(Key::Next, format!("At each crossing, {name}"));
                if let Some(rest) = fields.get(Key::Rest) {
                    let error = Diagnostic::error(
                        rest.key_span,
                        "\"Rest\" is for entities that sit a crossing out, and this counter has no \"Of\"",
                    );
                    book.diagnostics.push(error.help("add \"Of\": \"all\", or remove it"));
                }
            }
            let whose = if *ownership == Ownership::Own {
                "Each has a counter of its own"
            } else {
                "The puzzle has one such counter"
            };
            book.gloss(
                entry.whole_span(),
                format!("{whose}. A crossing is illegal unless {}.", book.rules[range.rule.0].label),
            );
        }
    }
}

impl WrittenCounter<'_> {
    /// The bounds of each holder, or of the shared counter. Their formulas are kept in `stated`.
    fn ranges(&self, book: &mut Book, stated: &mut CounterRules) -> Option<Vec<(Option<Who>, Bounds)>> {
        let Some(max_field) = self.fields.get(Key::Max) else {
            let error = Diagnostic::error(
                self.entry.key_span,
                format!("the counter {} has no \"Max\"", quoted(&self.name)),
            );
            return book
                .diagnostics
                .keep(Err(error.help("add the largest value that it may take, like \"Max\": 10")));
        };
        let mut read = |field: Field, kept: &mut Option<Formula>| {
            let (formula, lowered) = book.expression(field, Setting::Bound(self.ownership))?;
            *kept = Some(formula);
            Some(lowered)
        };
        let (max, start) = (
            read(max_field, &mut stated.max),
            self.fields.get(Key::Start).map(|field| Some((field, read(field, &mut stated.start)?))),
        );
        let (max, start) = (max?, start.map_or(Some(None), |start| start.map(Some))?);
        let kinds = book.names.kinds;
        let holders: Vec<Option<Who>> = match self.fields.get(Key::Of) {
            None => vec![None],
            Some(field) => {
                let set = holders(book, field)?;
                set.into_iter()
                    .flat_map(|who| who.parted(kinds, kinds[who.kind()].differs()))
                    .map(Some)
                    .collect()
            }
        };
        let bounds = |holder: Option<Who>| {
            let whole = |field: Field, lowered: &Lowered, most: u32, what: &str| -> Parsed<u32> {
                let value = lowered.constant(|value| {
                    let (read, own) = (
                        &book.readings.values[value],
                        holder.map(|who| (&kinds[who.kind()], who.members(kinds).start)),
                    );
                    own.and_then(|(kind, entity)| {
                        read.unit.count((*kind.value(&read.name)?.of(kind, entity))?)
                    })
                    .unwrap_or(0)
                });
                let whose = holder
                    .map(|who| format!(" for {}", kinds[who.kind()].member_name(who.members(kinds).start)))
                    .unwrap_or_default();
                value
                    .whole()
                    .and_then(|value| u32::try_from(value).ok())
                    .filter(|&value| value <= most)
                    .ok_or_else(|| {
                        let message = format!(
                            "\"{}\" of {} must be a whole number from 0 to {what}, but is {value}{whose}",
                            field.name,
                            quoted(&self.name)
                        );
                        Diagnostic::error(field.span(), message)
                    })
            };
            let max = whole(max_field, &max, MAX_VALUE, &grouped(MAX_VALUE))?;
            let start = start.as_ref().map_or(Ok(0), |(field, start)| {
                whole(*field, start, max, &format!("its \"Max\" of {max}"))
            })?;
            Ok((holder, Bounds { start, max, is_enforced: true }))
        };
        let ranges = holders.into_iter().map(bounds).collect();
        book.diagnostics.keep(ranges)
    }
}

fn holders(book: &mut Book, field: Field) -> Option<Vec<Who>> {
    let (names, mut set) = (book.names, Vec::new());
    for item in field.items("an item of \"Of\"") {
        let named = item.text().and_then(|name| match name.value.trim() {
            "all" if names.is_unused("all") => Ok((0..names.kinds.len()).map(Who::Kind).collect()),
            _ => names.entities_in(name),
        });
        let named: Vec<Who> = book.diagnostics.keep(named)?;
        book.diagnostics.keep(book.readings.tallies.mention(named.len(), item.span()))?;
        set.extend(named);
    }
    Some(normalized(set))
}

impl Counters {
    /// All entities share one counter of trips, so that those with the same `MaxTrips` stay alike.
    pub fn add_trips(&mut self, book: &mut Book, entries: &[Entry]) {
        let (kinds, counter): (_, CounterId) = (book.names.kinds, self.counters.len());
        let limited =
            || kinds.iter().zip(entries).enumerate().filter(|(_, (kind, _))| kind.max_trips.is_given());
        for (id, (kind, entry)) in limited() {
            for who in Who::Kind(id).parted(kinds, kind.max_trips.differs()) {
                let own = |max| OwnCounter { counter, bounds: Bounds { start: 0, max, is_enforced: true } };
                self.holdings
                    .entry(who)
                    .or_default()
                    .extend(kind.max_trips.of(kind, who.members(kinds).start).map(own));
            }
            let span = entry.fields.get(Key::MaxTrips).map(Field::whole_span).unwrap_or_default();
            let trips = words::list(
                kind.max_trips.written().iter().map(|trips| trips.map_or("any".into(), grouped)),
                "and",
            );
            let subject = if kind.max_trips.differs() {
                format!("In turn, each {}", kind.name)
            } else {
                kind.name.clone()
            };
            book.gloss(span, format!("{subject} may be aboard on at most {trips} of the crossings."));
            let rule = book.add_rule(format!("MaxTrips {trips} of {}", kind.name), span, RuleKind::Range);
            self.ranges.push(CounterRange { rule, counter, holders: kind.members.clone() });
        }
        if limited().next().is_some() {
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
