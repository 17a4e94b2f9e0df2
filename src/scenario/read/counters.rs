//! `Counters`, and the counter that `MaxTrips` is short for.

use hashbrown::HashMap;

use super::cast::Entry;
use super::fields::{Field, Fields};
use super::numbers::MAX_COUNTER_VALUE;
use super::reader::Reader;
use crate::base::decimal::Unit;
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::words::{self, grouped, quoted};
use crate::game::{Bounds, Counter, CounterId, CounterRange, OwnCounter, Quantity, Scaled, Term};
use crate::scenario::keys::{Key, Section};
use crate::scenario::kind::entity_count;
use crate::scenario::lower::{Expr, Lowered, ReadValue, Setting};
use crate::scenario::names::Ownership;
use crate::scenario::scanner::Parsed;
use crate::scenario::statements::{CounterRules, Topic};
use crate::scenario::tally::{Who, normalized};
use crate::scenario::{CounterName, Formula, Kind, RuleKind};

const MAX_COUNTERS: usize = 64;

/// The own counters of whole entries and of single members.
pub type Holdings = HashMap<Who, Vec<OwnCounter>>;

/// The entries of `Counters`. Their names are needed first, then their ranges, and their updates last.
pub struct WrittenCounters<'a> {
    entries: Vec<WrittenCounter<'a>>,
}

struct WrittenCounter<'a> {
    name: String,
    entry: Field<'a>,
    fields: Fields<'a>,
    ownership: Ownership,
}

struct HeldRange {
    /// `None` for a shared counter.
    holder: Option<Who>,
    bounds: Bounds,
}

/// A `Start` or a `Max`, which may come to another number for each holder.
struct WrittenBound<'a> {
    field: Field<'a>,
    lowered: Lowered,
}

#[derive(Default)]
pub struct Counters {
    pub counters: Vec<Counter>,
    pub names: Vec<CounterName>,
    pub ranges: Vec<CounterRange>,
    pub holdings: Holdings,
}

impl<'a> WrittenCounters<'a> {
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
        Self { entries: named.into_iter().take(MAX_COUNTERS).map(counter).collect() }
    }

    pub fn names(&self) -> Vec<(&str, Ownership)> {
        self.entries.iter().map(|counter| (counter.name.as_str(), counter.ownership)).collect()
    }

    pub fn declare(&self, reader: &mut Reader) -> Counters {
        let mut all = Counters::default();
        // While the ranges are read, a counter that they name by mistake needs one too.
        reader.readings.counter_tops = vec![0; self.entries.len()];
        for (id, written) in self.entries.iter().enumerate() {
            let holders = written
                .fields
                .get(Key::Of)
                .map(|of| of.items("").filter_map(|item| item.string().ok()).collect());
            let mut stated = CounterRules { name: written.name.clone(), holders, ..CounterRules::default() };
            let ranges = written.ranges(reader, &mut stated).unwrap_or_default();
            let first = ranges.first().map(|range| range.bounds);
            stated.bounds = first.filter(|first| ranges.iter().all(|range| range.bounds == *first));
            reader.statements.counters.push(stated);
            let top = ranges.iter().map(|range| range.bounds.max).max().unwrap_or(0);
            reader.readings.counter_tops[id] = top;
            let mut shared = None;
            for &HeldRange { holder, bounds } in &ranges {
                match holder {
                    Some(who) => {
                        all.holdings.entry(who).or_default().push(OwnCounter { counter: id, bounds })
                    }
                    None => shared = Some(bounds),
                }
            }
            let is_uniform = ranges.iter().all(|range| range.bounds.max == top);
            let range = if is_uniform { format!("0 to {}", grouped(top)) } else { "0 to its \"Max\"".into() };
            let rule = reader.add_rule(
                format!("{} stays within {range}", written.name),
                written.entry.key_span,
                RuleKind::Range(id),
            );
            all.ranges.push(CounterRange { rule, counter: id, holders: 0..entity_count(reader.names.kinds) });
            all.counters.push(Counter { shared, next: None, rest: None });
            all.names.push(CounterName::Named(written.name.clone()));
        }
        all
    }

    pub fn read_updates(&self, reader: &mut Reader, all: &mut Counters) {
        for ((WrittenCounter { name: _, entry, fields, ownership }, counter), range) in
            self.entries.iter().zip(&mut all.counters).zip(&all.ranges)
        {
            let mut update = |key: Key| {
                let field = fields.get(key)?;
                let (formula, Lowered { expr, unit, .. }) =
                    reader.expression(field, Setting::Update(*ownership))?;
                let stated = &mut reader.statements.counters[range.counter];
                *(if key == Key::Next { &mut stated.next } else { &mut stated.rest }) = Some(formula);
                Some(Scaled { expr, per_whole: Unit::default().ratio_to(unit) })
            };
            counter.next = update(Key::Next);
            if *ownership == Ownership::Own {
                counter.rest = update(Key::Rest);
            } else if let Some(rest) = fields.get(Key::Rest) {
                let message = format!(
                    "{} is for those who sit a crossing out, and this counter is nobody's own",
                    rest.format.pick("\"Rest\"", "\"rest\"")
                );
                let help = rest.format.pick(
                    "add \"Of\": \"all\", or remove it",
                    "add \"of all\" before the colon, or remove it",
                );
                reader.diagnostics.push(Diagnostic::error(rest.key_span, message).help(help));
            }
            reader.note_topic(entry.span(), Topic::Counter(range.counter));
        }
    }
}

impl<'a> WrittenCounter<'a> {
    /// The bounds of each holder, or of the shared counter. Their formulas are kept in `stated`.
    fn ranges(&self, reader: &mut Reader, stated: &mut CounterRules) -> Option<Vec<HeldRange>> {
        let Some(max_field) = self.fields.get(Key::Max) else {
            if self.fields.has_bad_key {
                return None;
            }
            let message = format!("the counter {} has no largest value", quoted(&self.name));
            let error = Diagnostic::error(self.entry.key_span, message);
            reader.diagnostics.push(
                error.help(self.entry.format.pick("add one, like \"Max\": 10", "add one, like max 10")),
            );
            return None;
        };
        // Both are read before either is given up on, so that the errors of both are reported.
        let max = self.bound(reader, max_field, &mut stated.max);
        let start = match self.fields.get(Key::Start) {
            Some(field) => Some(self.bound(reader, field, &mut stated.start)?),
            None => None,
        };
        let (max, kinds) = (max?, reader.names.kinds);
        let holders: Vec<Option<Who>> = match self.fields.get(Key::Of) {
            None => vec![None],
            Some(field) => {
                let each = |who: Who| who.parted(kinds, kinds[who.kind()].differs());
                holders(reader, field)?.into_iter().flat_map(each).map(Some).collect()
            }
        };
        let range_of = |holder: Option<Who>| -> Parsed<HeldRange> {
            let whole = |bound: &WrittenBound, most: u32, most_in_words: &str| {
                let value =
                    bound.lowered.constant(|value| own_amount(&reader.readings.values[value], holder, kinds));
                let fitting =
                    value.whole().and_then(|value| u32::try_from(value).ok()).filter(|&value| value <= most);
                fitting.ok_or_else(|| {
                    let whose =
                        |who: Who| format!(" for {}", kinds[who.kind()].member_name(who.first(kinds)));
                    let message = format!(
                        "{} of {} must be a whole number from 0 to {most_in_words}, but is {value}{}",
                        bound.field.cited(),
                        quoted(&self.name),
                        holder.map(whose).unwrap_or_default()
                    );
                    Diagnostic::error(bound.field.span(), message)
                })
            };
            let max = whole(&max, MAX_COUNTER_VALUE, &grouped(MAX_COUNTER_VALUE))?;
            let start = match &start {
                Some(start) => whole(start, max, &format!("its largest value of {max}"))?,
                None => 0,
            };
            Ok(HeldRange { holder, bounds: Bounds { start, max, is_enforced: true } })
        };
        let ranges = holders.into_iter().map(range_of).collect();
        reader.diagnostics.keep(ranges)
    }

    fn bound(
        &self,
        reader: &mut Reader,
        field: Field<'a>,
        kept: &mut Option<Formula>,
    ) -> Option<WrittenBound<'a>> {
        let (formula, lowered) = reader.expression(field, Setting::Bound(self.ownership))?;
        *kept = Some(formula);
        Some(WrittenBound { field, lowered })
    }
}

/// What `my(value)` is for a holder, in the value's unit. Whoever lacks the value has 0.
fn own_amount(value: &ReadValue, holder: Option<Who>, kinds: &[Kind]) -> i64 {
    let Some(holder) = holder else { return 0 };
    let kind = &kinds[holder.kind()];
    let amount = kind.value(&value.name).and_then(|amounts| *amounts.of(kind, holder.first(kinds)));
    amount.and_then(|amount| value.unit.count(amount)).unwrap_or(0)
}

fn holders(reader: &mut Reader, field: Field) -> Option<Vec<Who>> {
    let (names, mut set) = (reader.names, Vec::new());
    for item in field.items("an item of \"Of\"") {
        let named = item.text().and_then(|name| match name.value.trim() {
            "all" if names.is_unused("all") => Ok((0..names.kinds.len()).map(Who::Kind).collect()),
            _ => names.entities_in(name),
        });
        let named: Vec<Who> = reader.diagnostics.keep(named)?;
        reader.diagnostics.keep(reader.readings.tallies.mention(named.len(), item.span()))?;
        set.extend(named);
    }
    Some(normalized(set))
}

impl Counters {
    /// All entities share one counter of trips, so that those with the same `MaxTrips` stay alike.
    pub fn add_trips(&mut self, reader: &mut Reader, entries: &[Entry]) {
        let (kinds, counter): (_, CounterId) = (reader.names.kinds, self.counters.len());
        let limited =
            || kinds.iter().zip(entries).enumerate().filter(|(_, (kind, _))| kind.max_trips.is_given());
        for (id, (kind, entry)) in limited() {
            for who in Who::Kind(id).parted(kinds, kind.max_trips.differs()) {
                let own = |max| OwnCounter { counter, bounds: Bounds { start: 0, max, is_enforced: true } };
                self.holdings
                    .entry(who)
                    .or_default()
                    .extend(kind.max_trips.of(kind, who.first(kinds)).map(own));
            }
            let span = entry.fields.get(Key::MaxTrips).map(Field::whole_span).unwrap_or_default();
            let trips = words::list(
                kind.max_trips.written().iter().map(|trips| trips.map_or("any".into(), grouped)),
                "and",
            );
            let rule =
                reader.add_rule(format!("MaxTrips {trips} of {}", kind.name), span, RuleKind::Range(counter));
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
