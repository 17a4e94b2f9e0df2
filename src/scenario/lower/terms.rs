//! The leaves of an expression: what each name means, and whether it may be read where it stands.

use super::{Durations, Expr, Lowering, ReadValue, Scaled, Setting};
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::quoted;
use crate::game::{Among, CrewPart, Fold, Groups, Interval, Quantity, Term};
use crate::scenario::formula::{Atom, DURATION, LegPart, Name, Over};
use crate::scenario::names::{Meaning, Ownership, is_both};
use crate::scenario::scanner::{Parsed, overflow};
use crate::scenario::tally::{ALL, Who};
use crate::scenario::{Kind, KindId, PerMember};

fn term(term: Term) -> Scaled {
    Expr::Leaf(term).into()
}

impl Lowering<'_> {
    pub(super) fn atom(&mut self, atom: &Atom, span: Span) -> Parsed<Scaled> {
        let lowered = match atom {
            Atom::Number(number) => {
                let count = number.unit().count(*number).ok_or_else(|| overflow(span))?;
                return Ok(Scaled { expr: Expr::Constant(count), unit: number.unit() });
            }
            Atom::Name(name) => match self.names.resolve(name, span) {
                Ok(Meaning::Parameter(value)) => return Ok(Expr::Constant(value).into()),
                Ok(Meaning::Entities(set)) => {
                    term(Term::Tally(self.readings.tallies.count(&set, span)?, self.groups))
                }
                Ok(Meaning::Counter(counter, Ownership::Shared)) => term(Term::SharedCounter(counter)),
                Ok(Meaning::Counter(_, Ownership::Own)) => {
                    return Err(Diagnostic::error(span, format!("each entity has its own {}", quoted(name)))
                        .help(format!("write sum({name}), most({name}) or, in a counter, my({name})")));
                }
                Err(_) if name == DURATION && self.names.is_unused(name) => self.duration(span)?,
                Err(error) => return Err(error),
            },
            Atom::Mine(value) => return self.mine(value, span),
            Atom::Indexed(name) => term(Term::Member(self.index(name, span)?, self.groups)),
            Atom::All => term(Term::Tally(ALL, self.groups)),
            Atom::Raft => term(Term::Rafts(self.groups)),
            Atom::Folded { fold, value, over } => {
                self.may_read_the_position(span)?;
                self.folded(*fold, value, over)?
            }
            Atom::Leg(part, name) => {
                self.must_be_midstream(&format!("{part}(…)"), span)?;
                term(match part {
                    LegPart::From => Term::From(self.names.place(name)?),
                    LegPart::To => Term::To(self.names.place(name)?),
                    LegPart::By => Term::By(self.names.raft(name)?),
                })
            }
        };
        self.may_read_the_position(span).map(|()| lowered)
    }

    fn may_read_the_position(&self, span: Span) -> Parsed<()> {
        let usable = match self.setting {
            Setting::Constant | Setting::Bound(Ownership::Shared) => "numbers and parameters",
            Setting::Bound(Ownership::Own) => "numbers, parameters and my(…) of a value",
            _ => return Ok(()),
        };
        Err(Diagnostic::error(span, format!("only {usable} can be used here")))
    }

    fn must_be_midstream(&self, what: &str, span: Span) -> Parsed<()> {
        let to_the_raft = self
            .names
            .format
            .pick("add \"Where\": \"raft\"", "write \"never aboard:\" or \"always aboard:\"");
        let (when, help) = match self.setting {
            Setting::RaftRule | Setting::Duration | Setting::Update(_) => return Ok(()),
            Setting::LandRule => ("this rule is also judged ashore", to_the_raft),
            Setting::EndWhen | Setting::Maximize => {
                ("the end is judged ashore", "a rule for the raft can read it, and a counter can remember it")
            }
            Setting::Constant | Setting::Bound(_) => return self.may_read_the_position(span),
        };
        Err(Diagnostic::error(span, format!("{what} exists only during a crossing, but {when}")).help(help))
    }

    fn duration(&self, span: Span) -> Parsed<Scaled> {
        self.must_be_midstream(DURATION, span)?;
        match self.readings.durations {
            _ if self.setting == Setting::Duration => {
                Err(Diagnostic::error(span, "this gives the duration, and so cannot read it"))
            }
            Some(Durations { unit, .. }) => Ok(Scaled { expr: Expr::Leaf(Term::Duration), unit }),
            None => Err(Diagnostic::error(span, "there is no duration, since nothing takes time")
                .help("give the entities times")),
        }
    }

    pub(super) fn listed_groups(&self, groups: &[Name]) -> Parsed<Groups> {
        let (mut places, mut parts) = (0, 0);
        for group in groups {
            match (self.names.place(group), CrewPart::NAMED.iter().find(|(word, _)| *word == group.text)) {
                (Ok(place), _) => places |= 1 << place,
                (Err(_), Some((word, part))) => {
                    self.must_be_midstream(&format!("the group {word}"), group.span)?;
                    parts |= part.bit();
                }
                (Err(_), None) => {
                    return Err(Diagnostic::unknown(group.span, "group", &group.text, self.names.groups()));
                }
            }
        }
        Ok(Groups::Listed { places, parts })
    }

    fn index(&mut self, name: &str, span: Span) -> Parsed<KindId> {
        let (names, error) = (self.names, |message: &str| Diagnostic::error(span, message));
        let Some(family) = names.family(name) else {
            names.resolve(name, span)?;
            return Err(error(&format!("{} is not a family, so it has no [i]", quoted(name))).help(
                names.format.pick(
                    "a family is an entry of Entities with a \"Count\"",
                    "a family has a count, as in \"cast: 3 wives\"",
                ),
            ));
        };
        if ![Setting::LandRule, Setting::RaftRule, Setting::EndWhen].contains(&self.setting) {
            return Err(error("[i] makes a claim about every i, and this must be one number")
                .help(format!("write {name} for how many there are, or {name}1 for one of them")));
        }
        let size = |kind: KindId| names.kinds[kind].members.len();
        if let Some(&other) = self.indexed.first().filter(|&&other| size(other) != size(family)) {
            let [own, other] =
                [family, other].map(|kind| format!("{} has {}", names.kinds[kind].name, size(kind)));
            return Err(error(&format!("families with [i] must be equally large, but {own} and {other}")));
        }
        if !self.indexed.contains(&family) {
            self.indexed.push(family);
        }
        Ok(family)
    }

    fn mine(&mut self, value: &Name, span: Span) -> Parsed<Scaled> {
        if ![Setting::Bound(Ownership::Own), Setting::Update(Ownership::Own)].contains(&self.setting) {
            let error =
                Diagnostic::error(span, "my(…) belongs in a counter of which each holder has their own");
            return Err(error.help(format!("elsewhere, write sum({0}) or most({0})", value.text)));
        }
        let (quantity, unit) = self.quantity(value)?;
        if let Quantity::Counter(_) = quantity {
            self.may_read_the_position(span)?;
        }
        Ok(Scaled { expr: Expr::Leaf(Term::Mine(quantity)), unit })
    }

    fn folded(&mut self, fold: Fold, value: &Name, over: &Over) -> Parsed<Scaled> {
        let (kinds, groups, span) = (self.names.kinds, self.groups, value.span);
        self.readings.tallies.mentions.add(kinds.len(), span)?;
        let is_plain_sum = fold == Fold::Sum && self.own_counter(value)?.is_none();
        let set = match over {
            Over::Everyone => (0..kinds.len()).map(Who::Kind).collect(),
            Over::Set(name) => self.names.entities(&name.text, name.span)?,
            Over::Indexed(name) => {
                let family = self.index(&name.text, name.span)?;
                let differs = kinds[family].value(&value.text).is_some_and(PerMember::differs);
                if is_plain_sum && !differs {
                    return self.same_for_each_member(family, value);
                }
                // Over one member, every fold is the same as a sum.
                let ((quantity, unit), among) = (self.quantity(value)?, Among::Member(family));
                return Ok(Scaled {
                    expr: Expr::Leaf(Term::Folded { fold: Fold::Sum, quantity, among, groups }),
                    unit,
                });
            }
        };
        if is_plain_sum {
            return self.total(value, set);
        }
        let (quantity, unit) = self.quantity(value)?;
        let among = Among::Set(self.readings.tallies.count(&set, span)?);
        Ok(Scaled { expr: Expr::Leaf(Term::Folded { fold, quantity, among, groups }), unit })
    }

    /// `sum(value, Family[i])` where all members have the same amount: that amount if member i is there.
    fn same_for_each_member(&mut self, family: KindId, value: &Name) -> Parsed<Scaled> {
        let unit = self.unit_of(value)?;
        let amount = self.names.kinds[family].value(&value.text).and_then(|amounts| amounts.written()[0]);
        let amount = unit.count(amount.unwrap_or_default()).ok_or_else(|| overflow(value.span))?;
        Ok(Scaled { expr: Expr::Leaf(Term::Member(family, self.groups)).times(amount), unit })
    }

    /// The sum of a value is a tally, which costs the judge one look-up.
    fn total(&mut self, value: &Name, set: Vec<Who>) -> Parsed<Scaled> {
        let (kinds, unit, mut terms) = (self.names.kinds, self.unit_of(value)?, Vec::new());
        for who in set {
            let kind = &kinds[who.kind()];
            let Some(amounts) = kind.value(&value.text) else { continue };
            for who in who.parted(kinds, amounts.differs()) {
                let amount = amounts.of(kind, who.first(kinds)).filter(|&amount| amount != Decimal::ZERO);
                if let Some(amount) = amount {
                    terms.push((who, unit.count(amount).ok_or_else(|| overflow(value.span))?));
                }
            }
        }
        let tally = self.readings.tallies.sum(terms, value.span)?;
        Ok(Scaled { expr: Expr::Leaf(Term::Tally(tally, self.groups)), unit })
    }

    fn own_counter(&self, Name { text, span }: &Name) -> Parsed<Option<usize>> {
        let is_a_value = || self.names.kinds.iter().any(|kind| kind.value(text).is_some());
        match self.names.counter(text) {
            None => Ok(None),
            Some((_, Ownership::Shared)) if is_a_value() => Ok(None),
            Some((_, Ownership::Shared)) => Err(Diagnostic::error(
                *span,
                format!("the counter {} is the whole puzzle's, not an entity's", quoted(text)),
            )
            .help(format!("write just {text}, or say whose the counter is"))),
            Some((_, Ownership::Own)) if is_a_value() => Err(is_both(text, *span, "a counter", "a value")),
            Some((counter, Ownership::Own)) => Ok(Some(counter)),
        }
    }

    /// A counter or value that is read member by member.
    fn quantity(&mut self, value: &Name) -> Parsed<(Quantity, Unit)> {
        if let Some(counter) = self.own_counter(value)? {
            return Ok((Quantity::Counter(counter), Unit::default()));
        }
        if let Some(id) = self.readings.values.iter().position(|read| read.name == value.text) {
            return Ok((Quantity::Value(id), self.readings.values[id].unit));
        }
        // Every profile will hold it.
        let profiles =
            self.names.kinds.iter().map(|kind| if kind.differs() { kind.members.len() } else { 1 });
        self.readings.tallies.mentions.add(profiles.sum(), value.span)?;
        let (unit, mut range) = (self.unit_of(value)?, Interval::exactly(0));
        for amount in amounts(self.names.kinds, &value.text) {
            range =
                range.hull(Interval::exactly(unit.count(amount).ok_or_else(|| overflow(value.span))?.into()));
        }
        self.readings.values.push(ReadValue { name: value.text.clone(), unit, range });
        Ok((Quantity::Value(self.readings.values.len() - 1), unit))
    }

    /// The unit that holds everyone's amount of a value, if somebody has one.
    fn unit_of(&mut self, Name { text: value, span }: &Name) -> Parsed<Unit> {
        let kinds = self.names.kinds;

        let is_named = kinds.iter().any(|kind| kind.values.contains_key(value));
        match (is_named, kinds.iter().any(|kind| kind.built_in_value(value).is_some())) {
            (true, true) => Err(is_both(value, *span, "built in", "the name of a value")),
            (false, false) => {
                let values = kinds.iter().flat_map(|kind| kind.values.keys()).map(String::as_str);
                let known = values.chain(self.names.counter_names()).chain(["Weight", "Time"]);
                let error = Diagnostic::error(*span, format!("nobody has a value called {}", quoted(value)));
                Err(error.suggest(value, known.filter(|known| !known.eq_ignore_ascii_case(value))))
            }
            (true, false) | (false, true) => Ok(Unit::common(amounts(kinds, value))),
        }
    }
}

fn amounts(kinds: &[Kind], value: &str) -> impl Iterator<Item = Decimal> {
    kinds.iter().filter_map(|kind| kind.value(value)).flat_map(PerMember::written).flatten().copied()
}
