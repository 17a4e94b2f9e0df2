//! The limits on seats, load, time and crossings.

use super::Sections;
use super::fields::Field;
use super::numbers::{Arithmetic, COUNT, Wanted};
use super::rafts::Fleet;
use super::reader::Reader;
use super::strangers::Opening;
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::Span;
use crate::game::{Limit, Measure, RaftId, RaftSet};
use crate::scenario::keys::{Key, Section};
use crate::scenario::kind::entity_count;
use crate::scenario::model::unit_of;
use crate::scenario::scanner::overflow;
use crate::scenario::{Build, LimitSource, Origin, RuleKind};

/// A limit before its unit is known.
pub struct WrittenLimit<'a> {
    measure: Measure,
    raft: Option<RaftId>,
    amount: Decimal,
    field: Field<'a>,
}

pub fn read<'a>(
    sections: &Sections<'a>,
    fleet: &Fleet<'a>,
    arithmetic: &Arithmetic,
) -> Vec<WrittenLimit<'a>> {
    let Sections { crossing, other, .. } = sections;
    let mut keys = vec![
        (crossing.get(Key::RaftCapacity), Measure::Seats(RaftSet::ALL), None),
        (crossing.get(Key::RaftMaxLoad), Measure::Load(RaftSet::ALL), None),
    ];
    for (raft, own) in fleet.entries.iter().enumerate() {
        keys.push((own.get(Key::Capacity), Measure::Seats(RaftSet::only(raft)), Some(raft)));
        keys.push((own.get(Key::MaxLoad), Measure::Load(RaftSet::only(raft)), Some(raft)));
    }
    keys.push((other.get(Key::TimeLimit), Measure::Time, None));
    keys.push((other.get(Key::CrossingLimit), Measure::Crossings, None));
    let limit = |(field, measure, raft): (Option<Field<'a>>, _, _)| {
        let wanted = match measure {
            Measure::Seats(_) if arithmetic.is_word(field?, "any") => return None,
            Measure::Seats(_) => Wanted("a whole number, 1 or more", |seats| seats.whole() > Some(0)),
            Measure::Load(_) => Wanted("above 0", |load| load > Decimal::ZERO),
            Measure::Time => Wanted("0 or more", |time| time >= Decimal::ZERO),
            Measure::Crossings => COUNT,
        };
        Some(WrittenLimit { measure, raft, amount: arithmetic.read(field?, wanted)?, field: field? })
    };
    keys.into_iter().filter_map(limit).collect()
}

pub fn amounts(limits: &[WrittenLimit], wanted: fn(Measure) -> bool) -> impl Iterator<Item = Decimal> {
    limits.iter().filter(move |limit| wanted(limit.measure)).map(|limit| limit.amount)
}

impl Reader<'_> {
    /// Each `Weight` or `Time` in the cast, with where it is written.
    pub fn amounts(&self, key: Key) -> Vec<(Decimal, Span)> {
        let mut amounts = Vec::new();
        for (kind, fields) in self.names.kinds.iter().zip(self.entries) {
            let (Some(field), each) =
                (fields.get(key), if key == Key::Time { &kind.time } else { &kind.weight })
            else {
                continue;
            };
            amounts.extend(each.written().iter().flatten().map(|&amount| (amount, field.span())));
        }
        amounts
    }

    /// The unit of all weights. A load of everyone at once must fit in it.
    pub fn weight_unit(&self, limits: &[WrittenLimit]) -> Unit {
        let (weights, loads) =
            (self.amounts(Key::Weight), amounts(limits, |measure| matches!(measure, Measure::Load(_))));
        let unit = Unit::common(weights.iter().map(|(weight, _)| *weight).chain(loads));
        for (weight, span) in weights {
            // Only for its report of a weight that does not fit.
            self.counted(unit, weight, entity_count(self.names.kinds), span);
        }
        unit
    }

    /// How many of the unit make an amount, which must still fit 64 bits when repeated this often.
    pub fn counted(&self, unit: Unit, amount: Decimal, repeats: usize, span: Span) -> i64 {
        let count = unit.count(amount).filter(|count| count.checked_mul(repeats.max(1) as i64).is_some());
        self.diagnostics.keep(count.ok_or_else(|| overflow(span))).unwrap_or(1)
    }

    /// Also settles [`Self::most_seats`].
    pub fn limits(&mut self, written: Vec<WrittenLimit>, weight: Unit, time: Unit) -> Vec<Limit> {
        let mut limits = Vec::from_iter(self.implied_capacity());
        for WrittenLimit { measure, raft, amount, field } in written {
            let text = field.string().unwrap_or_default();
            let named = self.names.parameters.iter().position(|parameter| parameter.name == text);
            let source = LimitSource {
                key: field.name,
                raft,
                origin: named.map_or(Origin::Written, Origin::Parameter),
            };
            let owner =
                raft.map(|raft| format!(" of the {}", self.fleet.vessels[raft].name())).unwrap_or_default();
            let rule = self.add_rule(
                format!("{} {amount}{owner}", field.name),
                field.span(),
                RuleKind::Limit(source),
            );
            let most = self.counted(unit_of(measure, weight, time), amount, 1, field.span());
            limits.push(Limit { rule, measure, most });
        }
        let seats = |raft| {
            let own = limits
                .iter()
                .filter(|limit| matches!(limit.measure, Measure::Seats(rafts) if rafts.has(raft)));
            own.map(|limit| limit.most as usize).min().unwrap_or(usize::MAX)
        };
        self.most_seats = (0..self.fleet.rafts.len()).map(seats).max().unwrap_or(0);
        limits
    }

    /// In RiverCrossing's files, where every entity has an `Id`, all but one fit unless a capacity is written.
    fn implied_capacity(&mut self) -> Option<Limit> {
        let Sections { top, crossing, .. } = self.sections;
        let have_ids = self.fleet.entries.is_empty() && self.names.kinds.iter().all(|kind| kind.id.is_some());
        if !have_ids || crossing.get(Key::RaftCapacity).is_some() {
            return None;
        }
        let key =
            if self.fleet.vessels[0].build == Build::Bridge { "BridgeCapacity" } else { "RaftCapacity" };
        let (span, before, after) =
            match (crossing.written(Key::RaftCapacity), self.sections.opening(Section::Crossing)) {
                (None, Some(Opening { span, before, after })) => {
                    (span, format!("{before}\"{key}\": "), after)
                }
                (blank, _) => (blank.map(Field::span).unwrap_or_default(), String::new(), ""),
            };
        let section = top.written(Key::CrossingConstraints).or(top.written(Key::Entities))?;
        let most = entity_count(self.names.kinds).saturating_sub(1).max(1) as i64;
        let source = LimitSource { key, raft: None, origin: Origin::Implied { span, before, after } };
        let rule =
            self.add_rule(format!("{key} {most} (implied)"), section.key_span, RuleKind::Limit(source));
        Some(Limit { rule, measure: Measure::Seats(RaftSet::ALL), most })
    }
}
