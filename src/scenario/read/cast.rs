//! `Entities`.

use std::ops::Range;

use hashbrown::{HashMap, HashSet};

use super::fields::{Field, Fields};
use super::numbers::{Arithmetic, MAX_COUNTER_VALUE};
use super::places::Places;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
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
    pub entries: Vec<Entry<'a>>,
    pub rowing: Vec<Rowing>,
    rowing_ids: HashMap<Condition, usize>,
    ids: HashSet<i64>,
    is_over_limit: bool,
}

#[derive(Debug)]
pub struct Entry<'a> {
    pub fields: Fields<'a>,
}

/// Reads the keys of one entry that may have a list, with an item for each member.
pub struct Lists<'a> {
    /// `None` outside a family.
    pub family_size: Option<usize>,
    pub diagnostics: &'a mut Diagnostics,
}

pub fn condition(field: Field) -> Parsed<Condition> {
    Condition::parse(Scanner::new(
        field.node.scalar().ok_or_else(|| field.must_be("true, false or a condition"))?,
    ))
}

impl Lists<'_> {
    /// `read` gives `None` where it has reported an error.
    fn read<'f, T: Clone>(
        &mut self,
        field: Option<Field<'f>>,
        default: T,
        mut read: impl FnMut(Field<'f>, &mut Diagnostics) -> Option<T>,
    ) -> PerMember<T> {
        let Some(field) = field else { return PerMember::All(default) };
        let Json::List(items) = &field.node.json else {
            return PerMember::All(read(field, self.diagnostics).unwrap_or(default));
        };
        let misfit = match self.family_size {
            None => field.must_be("one value").help("a list is for a family, which has a \"Count\""),
            Some(size) if size != items.len() => field.must_be(&format!(
                "one value, or a list with an item for each of {}, but has {}",
                count(size, "member"),
                items.len()
            )),
            Some(_) => {
                let each = |item: Field<'f>| {
                    let value = if item.is_blank() { None } else { read(item, self.diagnostics) };
                    value.unwrap_or_else(|| default.clone())
                };
                return PerMember::Each(field.items(field.name).map(each).collect());
            }
        };
        self.diagnostics.push(misfit);
        PerMember::All(default)
    }

    fn parse<'f, T: Clone>(
        &mut self,
        field: Option<Field<'f>>,
        default: T,
        mut parse: impl FnMut(Field<'f>) -> Parsed<T>,
    ) -> PerMember<T> {
        self.read(field, default, |item, diagnostics| diagnostics.keep(parse(item)))
    }

    /// For a key whose value is a list anyway. Only a list of lists has an item for each member.
    pub fn several<'f, T: Clone + Default>(
        &mut self,
        field: Option<Field<'f>>,
        mut parse: impl FnMut(Field<'f>) -> Parsed<T>,
    ) -> PerMember<T> {
        match field {
            Some(whole) if !whole.node.items().iter().any(|item| matches!(item.json, Json::List(_))) => {
                PerMember::All(self.diagnostics.keep(parse(whole)).unwrap_or_default())
            }
            _ => self.parse(field, T::default(), parse),
        }
    }

    /// A bad amount still counts as given, so that its uses add no errors of their own.
    fn amount(
        &mut self,
        field: Option<Field>,
        parse: impl Fn(Field) -> Parsed<Decimal>,
    ) -> PerMember<Option<Decimal>> {
        let stand_in = Decimal::from(1);
        let read = |item: Field, diagnostics: &mut Diagnostics| {
            let amount = diagnostics.keep(parse(item)).unwrap_or(stand_in);
            Some(Some(amount))
        };
        match self.read(field, None, read) {
            PerMember::All(None) if field.is_some() => PerMember::All(Some(stand_in)),
            amounts => amounts,
        }
    }
}

impl<'a> Cast<'a> {
    /// `goal` is the `To` of whoever has none.
    pub fn read(
        list: Field<'a>,
        places: &Places,
        goal: Option<PlaceId>,
        arithmetic: &Arithmetic,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut cast = Self::default();
        for item in list.items("an entity") {
            let fields = Fields::read(Some(item), Section::Entity, diagnostics);
            if diagnostics.is_full() {
                break;
            }

            if let Some(brace) = fields.brace {
                let kind = cast.kind(&fields, brace, places, goal, arithmetic, diagnostics);
                diagnostics.keep(has_a_destination(&kind, &fields, places));
                cast.kinds.push(kind);
                cast.entries.push(Entry { fields });
            }
        }
        if list.items("an entity").len() == 0 {
            diagnostics.push(list.must_be("a list of at least one entity"));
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
        diagnostics: &mut Diagnostics,
    ) -> Kind {
        if fields.get(Key::Name).is_none() && !fields.has_bad_key {
            diagnostics.push(Diagnostic::error(brace, "this entity has no \"Name\""));
        }
        fields.exclusive([Key::Id, Key::Count], diagnostics);
        let span = fields.get(Key::Name).map_or(brace, Field::span);
        let number = if fields.get(Key::Count).is_some() { Number::Family } else { Number::Single };
        let members = self.members(fields, span, arithmetic, diagnostics);
        let is_reversed = fields.parse(Key::StartsFromRightBank, diagnostics, Field::boolean) == Some(true);
        if is_reversed {
            fields.exclusive([Key::StartsFromRightBank, Key::From], diagnostics);
            fields.exclusive([Key::StartsFromRightBank, Key::To], diagnostics);
        }
        let (from, to) = if is_reversed { (places.last(), Some(0)) } else { (0, goal) };
        let values =
            fields.object(Key::Values).map(|field| field.named("a value", diagnostics)).unwrap_or_default();
        let is_trips = |trips: Decimal| {
            trips.whole().is_some_and(|trips| (0..=MAX_COUNTER_VALUE.into()).contains(&trips))
        };
        let mut lists =
            Lists { family_size: (number == Number::Family).then_some(members.len()), diagnostics };
        Kind {
            weight: lists.amount(fields.get(Key::Weight), |field| field.amount()),
            time: lists.amount(fields.get(Key::Time), |field| field.amount()),
            values: values
                .into_iter()
                .map(|(name, value)| (name, lists.amount(Some(value), |field| field.number())))
                .collect(),
            rowing: lists.parse(fields.get(Key::CanRow), None, |field| self.rowing(field)),
            from: lists.parse(fields.get(Key::From), from, |field| places.place(field)),
            to: lists.parse(fields.get(Key::To), to, |field| places.destination(field)),
            max_trips: lists.read(fields.get(Key::MaxTrips), None, |field, diagnostics| {
                let trips =
                    arithmetic.read(field, "a whole number from 0 to 1,000,000", is_trips, diagnostics)?;
                Some(trips.whole().map(|trips| trips as u32))
            }),
            guard: lists.parse(fields.get(Key::Guard), false, |field| field.boolean()),
            types: lists.several(fields.get(Key::Type), |names| {
                let mut names = names
                    .items(names.name)
                    .filter(|name| !name.is_blank())
                    .map(Field::identifier)
                    .collect::<Parsed<Vec<_>>>()?;
                names.sort_unstable();
                names.dedup();
                Ok(names)
            }),
            name: fields.parse(Key::Name, diagnostics, Field::identifier).unwrap_or_default(),
            span,
            number,
            members,
            id: fields.parse(Key::Id, diagnostics, |field| self.id(field)),

            look: look(fields, diagnostics),
        }
    }

    fn members(
        &mut self,
        fields: &Fields,
        span: Span,
        arithmetic: &Arithmetic,
        diagnostics: &mut Diagnostics,
    ) -> Range<usize> {
        let first = entity_count(&self.kinds);
        let field = fields.get(Key::Count);
        let is_count = |count: Decimal| count.whole().is_some_and(|count| count >= 0);
        let count = field
            .and_then(|field| arithmetic.read(field, "a whole number, 0 or more", is_count, diagnostics));
        let count = count.and_then(Decimal::whole).unwrap_or(1);
        if count > (MAX_ENTITIES - first) as i64 {
            let message = format!(
                "this makes {} entities, over the limit of 100,000",
                grouped(first as u64 + count as u64)
            );
            if !std::mem::replace(&mut self.is_over_limit, true) {
                diagnostics.push(Diagnostic::error(field.map_or(span, Field::span), message));
            }
            return first..first;
        }
        first..first + count as usize
    }

    fn id(&mut self, field: Field) -> Parsed<i64> {
        let id = field.require(field.whole()?, "0 or more", |&id| id >= 0)?;
        if self.ids.insert(id) {
            Ok(id)
        } else {
            Err(Diagnostic::error(field.span(), format!("the id {id} is used twice")))
        }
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

fn look(fields: &Fields, diagnostics: &mut Diagnostics) -> Look {
    let image = Fields::read(fields.object(Key::Image), Section::Image, diagnostics);
    Look {
        icon: fields.parse(Key::Icon, diagnostics, Field::identifier),
        image_url: image.parse(Key::Url, diagnostics, Field::string),
        image_origin: image.parse(Key::Origin, diagnostics, Field::string),
        size: image.parse(Key::Size, diagnostics, Field::whole).unwrap_or(0).clamp(-9, 0),
    }
}
