//! Seats, weights and times: their limits, and the units in which they are counted.

use super::cast::{Cast, Entry};
use super::fields::{Field, Fields};
use super::numbers::Arithmetic;
use crate::decimal::{Decimal, Unit};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::scenario::keys::Key;
use crate::scenario::lower::Units;
use crate::scenario::model::entity_count;
use crate::scenario::scanner::{Parsed, Scanner, overflow};
use crate::scenario::{Limit, Origin, Parameter, Vessel};

pub struct Measures<'a> {
    pub units: Units,
    pub capacity: Option<Limit>,
    pub max_load: Option<Limit>,
    pub time_limit: Option<Limit>,
    /// Each line of the durations, with its patterns still unread.
    pub durations: Vec<(i64, Scanner<'a>)>,
}

impl<'a> Measures<'a> {
    /// Reads the limits, and gives each kind its weight and time in the common units.
    pub fn read(
        [crossing, other]: [&Fields<'a>; 2],
        cast: &mut Cast,
        parameters: &[Parameter],
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let arithmetic = Arithmetic::new(parameters);
        let mut written = |field: Option<Field<'a>>, what, test| {
            field.and_then(|field| Some((arithmetic.read(field, what, test, diagnostics)?, field)))
        };
        let is_seats = |seats: Decimal| seats.whole().is_some_and(|seats| seats > 0);
        let capacity = written(crossing.get(Key::RaftCapacity), "a whole number, 1 or more", is_seats);
        let max_load = written(crossing.get(Key::RaftMaxLoad), "above 0", |load| load > Decimal::ZERO);
        let time_limit = written(other.get(Key::TimeLimit), "0 or more", |time| time >= Decimal::ZERO);
        let lines = crossing.get(Key::CrossingDurationsOfConfigurations);
        let lines = lines.iter().flat_map(|list| list.items("a line of durations"));
        let durations: Vec<_> = lines.filter_map(|line| diagnostics.keep(duration(line))).collect();

        let of_entries = |amount: fn(&Entry) -> Option<(Decimal, Span)>| {
            cast.entries.iter().filter_map(amount).map(|amount| amount.0)
        };
        let weight = Unit::common(of_entries(|entry| entry.weight).chain(max_load.map(|limit| limit.0)));
        let times = of_entries(|entry| entry.time).chain(durations.iter().map(|line| line.0));
        let time = Unit::common(times.chain(time_limit.map(|limit| limit.0)));

        // Room for a load of everyone at once, and for a plan of 64 crossings for each entity.
        let heads = entity_count(&cast.kinds).max(1) as i64;
        let mut count = |unit: Unit, repeats: i64, (amount, span): (Decimal, Span)| {
            let count = unit.count(amount).filter(|count| count.checked_mul(repeats).is_some());
            diagnostics.keep(count.ok_or_else(|| overflow(span))).unwrap_or(1)
        };
        for (kind, entry) in cast.kinds.iter_mut().zip(&cast.entries) {
            kind.weight = entry.weight.map_or(0, |amount| count(weight, heads, amount));
            kind.time = entry.time.map_or(0, |amount| count(time, 64 * heads, amount));
        }
        let durations = durations
            .into_iter()
            .map(|(amount, span, rest)| (count(time, 64 * heads, (amount, span)), rest))
            .collect();
        let mut limit = |unit, written: Option<(Decimal, Field)>| {
            written.map(|(amount, field)| {
                let named = parameters
                    .iter()
                    .position(|parameter| field.string().is_ok_and(|text| text == parameter.name));
                let origin = named.map_or(Origin::Written, Origin::Parameter);
                Limit {
                    value: count(unit, 1, (amount, field.span())),
                    key: field.name,
                    span: field.span(),
                    origin,
                }
            })
        };
        Self {
            units: Units { weight, time },
            capacity: limit(Unit::default(), capacity),
            max_load: limit(weight, max_load),
            time_limit: limit(time, time_limit),
            durations,
        }
    }
}

fn duration(line: Field<'_>) -> Parsed<(Decimal, Span, Scanner<'_>)> {
    let help = |error: Diagnostic| error.or_help("a line looks like \"8 : 3 ...\"");
    let mut scanner = Scanner::new(line.text()?);
    let mark = scanner.mark();
    let time = scanner.decimal()?.ok_or_else(|| help(scanner.expected("a time")))?;
    let span = scanner.span_from(mark);
    scanner.expect(":").map_err(help)?;
    if scanner.peek().is_none() {
        return Err(help(scanner.expected("a pattern")));
    }
    Ok((time, span, scanner))
}

/// With no capacity written, all but one fit.
pub fn implied_capacity(top: &Fields, crossing: &Fields, entities: usize, vessel: Vessel) -> Limit {
    let key = if vessel == Vessel::Bridge { "BridgeCapacity" } else { "RaftCapacity" };
    let after_brace = |fields: &Fields| fields.brace.map(|brace| Span::at(brace.end));
    let (span, before, after) = match (crossing.written(Key::RaftCapacity), after_brace(crossing)) {
        (Some(blank), _) => (blank.span(), String::new(), ""),
        (None, Some(inside)) => (inside, format!("\"{key}\": "), ", "),
        (None, None) => match top.written(Key::CrossingConstraints) {
            Some(blank) => (blank.span(), format!("{{\"{key}\": "), "}"),
            None => (
                after_brace(top).unwrap_or_default(),
                format!("\n  \"CrossingConstraints\": {{\"{key}\": "),
                "},",
            ),
        },
    };
    let section = top.written(Key::CrossingConstraints).or(top.written(Key::Entities));
    let value = entities.saturating_sub(1).max(1) as i64;
    Limit {
        value,
        key,
        span: section.map_or(span, |field| field.key_span),
        origin: Origin::Implied { span, before, after },
    }
}
