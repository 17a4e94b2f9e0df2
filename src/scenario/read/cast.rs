//! `Entities`.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::fields::{Field, Fields};
use super::numbers::{Arithmetic, COUNT, MAX_COUNTER_VALUE, Wanted};
use super::places::Places;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::{count, grouped, quoted};
use crate::game::PlaceId;
use crate::game::condition::Condition;
use crate::scenario::json::Json;
use crate::scenario::keys::{Key, Section};
use crate::scenario::kind::entity_count;
use crate::scenario::scanner::{Parsed, Scanner};
use crate::scenario::{Kind, Look, MAX_ENTITIES, Number, PerMember};

/// A distinct `CanRow` condition, and where it is first written.
#[derive(Debug)]
pub struct Rowing {
    pub condition: Condition,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Cast<'a> {
    pub kinds: Vec<Kind>,
    /// The keys of each kind.
    pub entries: Vec<Fields<'a>>,
    pub rowing: Vec<Rowing>,
    rowing_ids: HashMap<Condition, usize>,
    ids: HashSet<i64>,
    is_over_limit: bool,
}

/// Reads the keys of one entry that may have a list, with an item for each member.
pub struct Lists<'a> {
    pub fields: &'a Fields<'a>,
    /// `None` outside a family.
    pub family_size: Option<usize>,
}

const TRIPS: Wanted = Wanted("a whole number from 0 to 1,000,000", |trips| {
    trips.whole().is_some_and(|trips| (0..=MAX_COUNTER_VALUE.into()).contains(&trips))
});

pub fn condition(field: Field) -> Parsed<Condition> {
    let text = field.node.scalar().ok_or_else(|| field.must_be("true, false or a condition"))?;
    Condition::parse(Scanner::new(text))
}

impl<'a> Lists<'a> {
    /// `read` gives `None` where it has reported an error.
    fn read<T: Clone>(
        &self,
        field: Field<'a>,
        default: T,
        mut read: impl FnMut(Field<'a>) -> Option<T>,
    ) -> PerMember<T> {
        let Json::List(items) = &field.node.json else {
            return PerMember::All(read(field).unwrap_or(default));
        };
        field.report(match self.family_size {
            None => field.must_be("one value").help("a list is for a family, which has a \"Count\""),
            Some(size) if size != items.len() => field.must_be(&format!(
                "one value, or a list with an item for each of {}, but has {}",
                count(size, "member"),
                items.len()
            )),
            Some(_) => {
                let each = |item: Field<'a>| if item.is_blank() { None } else { read(item) };
                let values = field.items(field.name).map(each);
                return PerMember::Each(
                    values.map(|value| value.unwrap_or_else(|| default.clone())).collect(),
                );
            }
        });
        PerMember::All(default)
    }

    fn parse<T: Clone>(
        &self,
        key: Key,
        default: T,
        mut parse: impl FnMut(Field<'a>) -> Parsed<T>,
    ) -> PerMember<T> {
        let Some(field) = self.fields.get(key) else { return PerMember::All(default) };
        self.read(field, default, |item| item.parse(&mut parse))
    }

    /// For a key whose value is a list anyway. Only a list of lists has an item for each member.
    pub fn several<T: Clone + Default>(
        &self,
        key: Key,
        parse: impl FnMut(Field<'a>) -> Parsed<T>,
    ) -> PerMember<T> {
        match self.fields.get(key) {
            Some(whole) if !whole.node.items().iter().any(|item| matches!(item.json, Json::List(_))) => {
                PerMember::All(whole.parse(parse).unwrap_or_default())
            }
            _ => self.parse(key, T::default(), parse),
        }
    }

    /// A bad amount still counts as given, so that its uses add no errors of their own.
    fn amount(
        &self,
        field: Option<Field<'a>>,
        parse: fn(Field<'a>) -> Parsed<Decimal>,
    ) -> PerMember<Option<Decimal>> {
        let (Some(field), stand_in) = (field, Some(Decimal::from(1))) else { return PerMember::All(None) };
        match self.read(field, None, |item| Some(item.parse(parse).or(stand_in))) {
            PerMember::All(None) => PerMember::All(stand_in),
            amounts => amounts,
        }
    }
}

impl<'a> Cast<'a> {
    /// `goal` is the `To` of whoever has none.
    pub fn read(list: Field<'a>, places: &Places, goal: Option<PlaceId>, arithmetic: &Arithmetic) -> Self {
        let (items, mut cast) = (list.items("an entity"), Self::default());
        if items.len() == 0 {
            list.report(list.must_be("a list of at least one entity"));
        }
        let size = items.len().min(MAX_ENTITIES);
        (cast.kinds, cast.ids) = (Vec::with_capacity(size), HashSet::with_capacity(size));
        for item in items.take_while(|_| !list.source.diagnostics.is_full()) {
            let fields = Fields::read(item, Section::Entity);
            if let Some(brace) = fields.brace() {
                let kind = cast.kind(&fields, brace, places, goal, arithmetic);
                item.parse(|_| has_a_destination(&kind, &fields, places));
                cast.kinds.push(kind);
                cast.entries.push(fields);
            }
        }
        cast
    }

    fn kind(
        &mut self,
        fields: &Fields,
        brace: Span,
        places: &Places,
        goal: Option<PlaceId>,
        arithmetic: &Arithmetic,
    ) -> Kind {
        let name = fields.needed(Key::Name, |brace| Diagnostic::error(brace, "this entity has no \"Name\""));
        fields.exclusive(Key::Id, Key::Count);
        let (span, count) = (name.map_or(brace, Field::span), fields.get(Key::Count));
        let size = count.and_then(|count| arithmetic.read(count, COUNT)?.whole()).unwrap_or(1);
        let members = self.members(size, count.or(name).or(fields.whole));
        let is_reversed = fields.parse(Key::StartsFromRightBank, Field::boolean) == Some(true);
        if is_reversed {
            fields.exclusive(Key::StartsFromRightBank, Key::From);
            fields.exclusive(Key::StartsFromRightBank, Key::To);
        }
        let (from, to) = if is_reversed { (places.last(), Some(0)) } else { (0, goal) };
        let (lists, image) =
            (Lists { fields, family_size: count.map(|_| members.len()) }, fields.section(Key::Image));
        let values = fields.named(Key::Values, "a value").into_iter();
        let trips =
            |field| Ok(arithmetic.read(field, TRIPS).and_then(Decimal::whole).map(|trips| trips as u32));
        Kind {
            weight: lists.amount(fields.get(Key::Weight), Field::amount),
            time: lists.amount(fields.get(Key::Time), Field::amount),
            values: values.map(|(name, value)| (name, lists.amount(Some(value), Field::number))).collect(),
            rowing: lists.parse(Key::CanRow, None, |field| self.rowing(field)),
            from: lists.parse(Key::From, from, |field| places.place(field)),
            to: lists.parse(Key::To, to, |field| places.destination(field)),
            max_trips: lists.parse(Key::MaxTrips, None, trips),
            guard: lists.parse(Key::Guard, false, Field::boolean),
            types: lists.several(Key::Type, |names| {
                let names = names.items(names.name).filter(|name| !name.is_blank()).map(Field::identifier);
                names.process_results(|names| names.sorted().dedup().collect())
            }),
            name: fields.parse(Key::Name, Field::identifier).unwrap_or_default(),
            span,
            number: if count.is_some() { Number::Family } else { Number::Single },
            members,
            id: fields.parse(Key::Id, |field| self.id(field)),
            look: Look {
                icon: fields.parse(Key::Icon, Field::identifier),
                image_url: image.parse(Key::Url, Field::string),
                image_origin: image.parse(Key::Origin, Field::string),
                size: image.parse(Key::Size, Field::whole).unwrap_or(0).clamp(-9, 0),
            },
        }
    }

    /// The next so many ids. If they pass the limit, there are none, and `culprit` is blamed.
    fn members(&mut self, count: i64, culprit: Option<Field>) -> Range<usize> {
        let first = entity_count(&self.kinds);
        if count <= (MAX_ENTITIES - first) as i64 {
            return first..first + count as usize;
        }
        let message = format!(
            "this makes {} entities, over the limit of 100,000",
            grouped(first as u64 + count as u64)
        );
        if let Some(culprit) = culprit.filter(|_| !std::mem::replace(&mut self.is_over_limit, true)) {
            culprit.report(Diagnostic::error(culprit.span(), message));
        }
        first..first
    }

    fn id(&mut self, field: Field) -> Parsed<i64> {
        let id = field.require(field.whole()?, "0 or more", |&id| id >= 0)?;
        let repeat = || Diagnostic::error(field.span(), format!("the id {id} is used twice"));
        self.ids.insert(id).then_some(id).ok_or_else(repeat)
    }

    fn rowing(&mut self, field: Field) -> Parsed<Option<usize>> {
        let condition = condition(field)?;
        Ok((condition != Condition::Fixed(false)).then(|| {
            *self.rowing_ids.entry(condition.clone()).or_insert_with(|| {
                self.rowing.push(Rowing { condition, span: field.span() });
                self.rowing.len() - 1
            })
        }))
    }
}

/// Whoever starts at the last place has the usual goal behind them, and may be meant to cross or to stay.
fn has_a_destination(kind: &Kind, fields: &Fields, places: &Places) -> Parsed<()> {
    let Some(from) = fields.get(Key::From).filter(|_| !fields.has_bad_key) else { return Ok(()) };
    let written: Vec<Field> = fields.get(Key::To).into_iter().flat_map(|to| to.items(to.name)).collect();
    let is_undecided = |(index, entity)| {
        let is_written = written.get(index).or(written.first()).is_some_and(|to: &Field| !to.is_blank());
        !is_written && *kind.from.of(kind, entity) == places.last() && kind.to.of(kind, entity).is_some()
    };
    if !kind.members.clone().enumerate().any(is_undecided) {
        return Ok(());
    }
    let [first, last] = [0, places.last()].map(|place| quoted(&places.names[place]));
    let message = format!("{} starts at {last}, so where must it end?", quoted(&kind.name));
    Err(Diagnostic::error(from.span(), message).help(format!(
        "add \"To\": {first} to send it across, \"To\": {last} to keep it there, or \"To\": \"any\""
    )))
}
