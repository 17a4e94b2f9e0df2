//! The limits on seats, load, time and crossings.

use super::Sections;
use super::cast::Entry;
use super::fields::{Field, Fields};
use super::numbers::Arithmetic;
use super::rafts::Fleet;
use super::reader::Reader;
use super::strangers::Opening;
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::{Diagnostics, Span};

use crate::game::{Limit, Measure, RaftId, RaftSet};
use crate::scenario::keys::{Key, Section};
use crate::scenario::kind::entity_count;
use crate::scenario::scanner::overflow;
use crate::scenario::{Build, LimitSource, Origin, Parameter, RuleKind};

/// A limit before its unit is known.
pub struct WrittenLimit<'a> {
    measure: Measure,
    raft: Option<RaftId>,
    amount: Decimal,
    field: Field<'a>,
}

pub struct Units {
    pub weight: Unit,
    pub time: Unit,
}

pub fn read<'a>(
    sections: &Sections<'a>,
    fleet: &Fleet<'a>,
    arithmetic: &Arithmetic,
    diagnostics: &mut Diagnostics,
) -> Vec<WrittenLimit<'a>> {
    let mut limits = Vec::new();
    let mut add = |fields: &Fields<'a>, key: Key, measure: Measure, raft: Option<RaftId>| {
        let (what, test): (_, fn(Decimal) -> bool) = match measure {
            Measure::Seats(_) => {
                ("a whole number, 1 or more", |seats| seats.whole().is_some_and(|seats| seats > 0))
            }
            Measure::Load(_) => ("above 0", |load| load > Decimal::ZERO),
            Measure::Time => ("0 or more", |time| time >= Decimal::ZERO),
            Measure::Crossings => {
                ("a whole number, 0 or more", |count| count.whole().is_some_and(|count| count >= 0))
            }
        };
        let written = |field| {
            Some(WrittenLimit {
                measure,
                raft,
                amount: arithmetic.read(field, what, test, diagnostics)?,
                field,
            })
        };
        let is_no_limit =
            |field: &Field| matches!(measure, Measure::Seats(_)) && arithmetic.is_word(*field, "any");
        limits.extend(fields.get(key).filter(|field| !is_no_limit(field)).and_then(written));
    };
    add(&sections.crossing, Key::RaftCapacity, Measure::Seats(RaftSet::ALL), None);
    add(&sections.crossing, Key::RaftMaxLoad, Measure::Load(RaftSet::ALL), None);
    for (raft, entry) in fleet.entries.iter().enumerate() {
        add(&entry.fields, Key::Capacity, Measure::Seats(RaftSet::only(raft)), Some(raft));
        add(&entry.fields, Key::MaxLoad, Measure::Load(RaftSet::only(raft)), Some(raft));
    }
    add(&sections.other, Key::TimeLimit, Measure::Time, None);
    add(&sections.other, Key::CrossingLimit, Measure::Crossings, None);
    limits
}

pub fn amounts(limits: &[WrittenLimit], wanted: impl Fn(Measure) -> bool) -> Vec<Decimal> {
    limits.iter().filter(|limit| wanted(limit.measure)).map(|limit| limit.amount).collect()
}

/// The unit of all weights. A load of everyone at once must fit in it.
pub fn weight_unit(reader: &mut Reader, entries: &[Entry], limits: &[WrittenLimit]) -> Unit {
    let kinds = reader.names.kinds;
    let weights = kinds.iter().flat_map(|kind| kind.weight.written()).flatten().copied();
    let unit = Unit::common(weights.chain(amounts(limits, |measure| matches!(measure, Measure::Load(_)))));
    for (kind, entry) in kinds.iter().zip(entries) {
        let span = entry.fields.get(Key::Weight).map(Field::span).unwrap_or_default();
        for &weight in kind.weight.written().iter().flatten() {
            // Only for its report of a weight that does not fit.
            counted(reader, unit, weight, entity_count(kinds), span);
        }
    }
    unit
}

/// How many of the unit make an amount, which must still fit 64 bits when repeated this often.
pub fn counted(reader: &mut Reader, unit: Unit, amount: Decimal, repeats: usize, span: Span) -> i64 {
    let count = unit.count(amount).filter(|count| count.checked_mul(repeats.max(1) as i64).is_some());
    reader.diagnostics.keep(count.ok_or_else(|| overflow(span))).unwrap_or(1)
}

pub fn compile(
    reader: &mut Reader,
    sections: &Sections,
    written: Vec<WrittenLimit>,
    Units { weight, time }: Units,
    parameters: &[Parameter],
) -> Vec<Limit> {
    let mut limits = Vec::new();
    let is_rivercrossings =
        reader.fleet.entries.is_empty() && reader.names.kinds.iter().all(|kind| kind.id.is_some());
    if is_rivercrossings && sections.crossing.get(Key::RaftCapacity).is_none() {
        limits.push(implied_capacity(reader, sections));
    }
    for WrittenLimit { measure, raft, amount, field } in written {
        let named =
            parameters.iter().position(|parameter| field.string().is_ok_and(|text| text == parameter.name));
        let source =
            LimitSource { key: field.name, raft, origin: named.map_or(Origin::Written, Origin::Parameter) };
        let owner =
            raft.map(|raft| format!(" of the {}", reader.fleet.vessels[raft].name())).unwrap_or_default();
        let unit = match measure {
            Measure::Seats(_) | Measure::Crossings => Unit::default(),
            Measure::Load(_) => weight,
            Measure::Time => time,
        };
        let rule =
            reader.add_rule(format!("{} {amount}{owner}", field.name), field.span(), RuleKind::Limit(source));
        limits.push(Limit { rule, measure, most: counted(reader, unit, amount, 1, field.span()) });
    }
    limits
}

/// The seats of the largest raft.
pub fn most_seats(limits: &[Limit], rafts: usize) -> usize {
    let seats = |raft| {
        let own =
            limits.iter().filter(|limit| matches!(limit.measure, Measure::Seats(rafts) if rafts.has(raft)));
        own.map(|limit| limit.most as usize).min().unwrap_or(usize::MAX)
    };
    (0..rafts).map(seats).max().unwrap_or(0)
}

/// In RiverCrossing's files, where every entity has an `Id`, all but one fit unless a capacity is written.
fn implied_capacity(reader: &mut Reader, sections: &Sections) -> Limit {
    let Sections { top, crossing, .. } = sections;
    let key = if reader.fleet.vessels[0].build == Build::Bridge { "BridgeCapacity" } else { "RaftCapacity" };
    let (span, before, after) =
        match (crossing.written(Key::RaftCapacity), sections.opening(Section::Crossing)) {
            (None, Some(Opening { span, before, after })) => (span, format!("{before}\"{key}\": "), after),
            (blank, _) => (blank.map(Field::span).unwrap_or_default(), String::new(), ""),
        };
    let section = top.written(Key::CrossingConstraints).or(top.written(Key::Entities));
    let most = entity_count(reader.names.kinds).saturating_sub(1).max(1) as i64;
    let source = LimitSource { key, raft: None, origin: Origin::Implied { span, before, after } };
    let rule = reader.add_rule(
        format!("{key} {most} (implied)"),
        section.map_or(span, |field| field.key_span),
        RuleKind::Limit(source),
    );
    Limit { rule, measure: Measure::Seats(RaftSet::ALL), most }
}
