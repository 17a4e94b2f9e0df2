//! `Entities`.

use hashbrown::{HashMap, HashSet};

use super::fields::{Field, Fields};
use super::numbers::Arithmetic;
use super::places::Places;
use crate::decimal::Decimal;
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::scenario::condition::Condition;
use crate::scenario::json::Text;
use crate::scenario::keys::{Key, Section};
use crate::scenario::model::entity_count;
use crate::scenario::scanner::{Parsed, Scanner};
use crate::scenario::{Kind, Look, MAX_ENTITIES, Number, PlaceId};

/// The entities, with weights and times still as written: their units depend on the limits too.
#[derive(Debug, Default)]
pub struct Cast<'a> {
    pub kinds: Vec<Kind>,
    pub entries: Vec<Entry<'a>>,
    pub rowing: Vec<(Condition, Span)>,
    rowing_ids: HashMap<Condition, usize>,
    ids: HashSet<i64>,
    is_over_limit: bool,
}

#[derive(Debug)]
pub struct Entry<'a> {
    pub fields: Fields<'a>,
    pub weight: Option<(Decimal, Span)>,
    pub time: Option<(Decimal, Span)>,
}

pub fn condition(field: Field) -> Parsed<Condition> {
    Condition::parse(Scanner::new(field.text().map_err(|_| field.must_be("true, false or a condition"))?))
}

impl<'a> Cast<'a> {
    pub fn read(
        list: Field<'a>,
        places: &Places,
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
                cast.add(fields, brace, places, arithmetic, diagnostics);
            }
        }
        if list.items("an entity").len() == 0 {
            diagnostics.push(list.must_be("a list of at least one entity"));
        }
        cast.warn_of_lookalikes(diagnostics);
        cast
    }

    fn warn_of_lookalikes(&self, diagnostics: &mut Diagnostics) {
        let written = |key| self.entries.iter().filter_map(move |entry| entry.fields.get(key));
        let types = written(Key::Type).filter_map(|field| field.text().ok());
        let values =
            written(Key::Values).filter_map(|field| field.entries().ok()).flatten().map(|(key, _)| key);
        let spelling = |text: &'a Text<'a>| (text.value.trim(), text.span());
        super::lookalikes::warn(types.map(spelling), "type", diagnostics);
        super::lookalikes::warn(values.map(spelling), "value", diagnostics);
    }

    fn add(
        &mut self,
        fields: Fields<'a>,
        brace: Span,
        places: &Places,
        arithmetic: &Arithmetic,
        diagnostics: &mut Diagnostics,
    ) {
        if fields.get(Key::Name).is_none() && !fields.has_bad_key {
            diagnostics.push(Diagnostic::error(brace, "this entity has no \"Name\""));
        }
        fields.exclusive([Key::Id, Key::Count], diagnostics);
        let span = fields.get(Key::Name).map_or(brace, Field::span);
        let (from, to) = journey(&fields, places, diagnostics);
        let values =
            fields.get(Key::Values).map(|field| field.named("a value", diagnostics)).unwrap_or_default();
        let kind = Kind {
            name: fields.parse(Key::Name, diagnostics, Field::identifier).unwrap_or_default(),
            span,
            number: if fields.get(Key::Count).is_some() { Number::Family } else { Number::Single },
            members: self.members(&fields, span, arithmetic, diagnostics),
            id: fields.parse(Key::Id, diagnostics, |field| self.id(field)),
            type_name: fields.parse(Key::Type, diagnostics, Field::identifier),
            weight: 0,
            time: 0,
            has_time: fields.get(Key::Time).is_some(),
            values: values
                .into_iter()
                .map(|(name, value)| (name, diagnostics.keep(value.number()).unwrap_or_default()))
                .collect(),
            rowing: fields.parse(Key::CanRow, diagnostics, |field| self.rowing(field)).flatten(),
            from,
            to,
            guard: fields.parse(Key::Guard, diagnostics, Field::boolean).unwrap_or(false),
            look: look(&fields, diagnostics),
            shares: Vec::new(),
            role: None,
        };
        let mut amount = |key, what, test: fn(&Decimal) -> bool| {
            fields.parse(key, diagnostics, |field| {
                Ok((field.require(field.number()?, what, test)?, field.span()))
            })
        };
        let weight = amount(Key::Weight, "above 0", |weight| *weight > Decimal::ZERO);
        let time = amount(Key::Time, "0 or more", |time| *time >= Decimal::ZERO);
        self.kinds.push(kind);
        self.entries.push(Entry { fields, weight, time });
    }

    fn members(
        &mut self,
        fields: &Fields,
        span: Span,
        arithmetic: &Arithmetic,
        diagnostics: &mut Diagnostics,
    ) -> std::ops::Range<usize> {
        let first = entity_count(&self.kinds);
        let field = fields.get(Key::Count);
        let is_count = |count: Decimal| count.whole().is_some_and(|count| count >= 0);
        let count = field
            .and_then(|field| arithmetic.read(field, "a whole number, 0 or more", is_count, diagnostics));
        let count = count.and_then(Decimal::whole).unwrap_or(1);
        if count > (MAX_ENTITIES - first) as i64 {
            let message = format!(
                "this makes {} entities, over the limit of 100,000",
                crate::words::grouped(first as u64 + count as u64)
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
                self.rowing.push((condition, field.span()));
                self.rowing.len() - 1
            })
        }))
    }
}

fn journey(fields: &Fields, places: &Places, diagnostics: &mut Diagnostics) -> (PlaceId, Option<PlaceId>) {
    if fields.parse(Key::StartsFromRightBank, diagnostics, Field::boolean) == Some(true) {
        fields.exclusive([Key::StartsFromRightBank, Key::From], diagnostics);
        fields.exclusive([Key::StartsFromRightBank, Key::To], diagnostics);
        return (places.last(), Some(0));
    }
    let from = fields.parse(Key::From, diagnostics, |field| places.place(field));
    let to = fields.parse(Key::To, diagnostics, |field| places.destination(field));
    (from.unwrap_or(0), to.unwrap_or(Some(places.last())))
}

fn look(fields: &Fields, diagnostics: &mut Diagnostics) -> Look {
    let image = Fields::read(fields.get(Key::Image), Section::Image, diagnostics);
    Look {
        icon: fields.parse(Key::Icon, diagnostics, Field::identifier),
        image_url: image.parse(Key::Url, diagnostics, Field::string),
        image_origin: image.parse(Key::Origin, diagnostics, Field::string),
        size: image.parse(Key::Size, diagnostics, Field::whole).unwrap_or(0).clamp(-9, 0),
    }
}
