//! From a formula over names and decimals to an [`Expr`] over tallies and integers.

use super::formula::{Formula, Term};
use super::names::{Meaning, Names};
use super::scanner::{Parsed, overflow};
use super::tally::{ALL, Tallies, Who};
use super::{Expr, Interval, Kind, KindId, Leaves};
use crate::decimal::{Decimal, Unit};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::words::quoted;

/// The units in which kinds hold their weights and times.
#[derive(Clone, Copy, Debug, Default)]
pub struct Units {
    pub weight: Unit,
    pub time: Unit,
}

pub struct Lowering<'a> {
    names: &'a Names<'a>,
    tallies: &'a mut Tallies,
    units: Units,
    diagnostics: &'a mut Diagnostics,
    /// The families that have `[i]`. Until parties are formed, `Expr::Member` holds one of these.
    pub indexed: Vec<KindId>,
    pub reads_weight: bool,
}

/// An expression that counts in some unit.
type Scaled = (Expr, Unit);

fn plain(expr: Expr) -> Scaled {
    (expr, Unit::default())
}

impl<'a> Lowering<'a> {
    pub fn new(
        names: &'a Names<'a>,
        tallies: &'a mut Tallies,
        units: Units,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self { names, tallies, units, diagnostics, indexed: Vec::new(), reads_weight: false }
    }

    /// A whole formula. `None` means that errors were reported.
    pub fn checked(&mut self, formula: &Formula) -> Option<Scaled> {
        let (expr, unit) = self.lower(formula)?;
        let range = expr.range(&|leaf| match leaf {
            Expr::Tally(tally) => self.tallies.ranges[*tally],
            _ => Interval::EITHER,
        });
        self.diagnostics.keep(range.ok_or_else(|| overflow(formula.span))).map(|_| (expr, unit))
    }

    /// The value of arithmetic over parameters.
    pub fn constant(&mut self, formula: &Formula) -> Option<Decimal> {
        let (expr, unit) = self.checked(formula)?;
        if expr.any(&|part| matches!(part, Expr::Tally(_) | Expr::Raft)) {
            self.diagnostics
                .push(Diagnostic::error(formula.span, "only numbers and parameters can be used here"));
            return None;
        }
        Some(unit.amount(expr.value(&Leaves { tallies: &[], members: 0, raft: false })))
    }

    fn lower(&mut self, formula: &Formula) -> Option<Scaled> {
        let truths = |parts: Vec<Scaled>| parts.into_iter().map(|part| part.0).collect();
        match &formula.term {
            Term::Minus(inner) => self.lower(inner).map(|(expr, unit)| (expr.times(-1), unit)),
            Term::Not(inner) => Some(plain(self.lower(inner)?.0.negated())),
            Term::And(parts) => Some(plain(Expr::And(truths(self.each(parts)?)))),
            Term::Or(parts) => Some(plain(Expr::Or(truths(self.each(parts)?)))),
            Term::Sum(terms) => self.aligned(terms).map(|(terms, unit)| (Expr::Sum(terms), unit)),
            Term::Compare(comparison, sides) => {
                Some(plain(Expr::Compare(*comparison, self.aligned(&sides[..])?.0.try_into().ok()?)))
            }
            Term::Product(factors) => {
                let factors = self.each(factors)?;
                let unit = factors.iter().try_fold(Unit::default(), |unit, factor| unit.times(factor.1));
                let unit = self.diagnostics.keep(unit.ok_or_else(|| overflow(formula.span)))?;
                Some((Expr::Product(truths(factors)), unit))
            }
            _ if self.diagnostics.is_full() => None,
            _ => {
                let leaf = self.leaf(formula);
                self.diagnostics.keep(leaf)
            }
        }
    }

    /// Lowers every part even after one fails, to report all their errors.
    fn each(&mut self, parts: &[Formula]) -> Option<Vec<Scaled>> {
        let lowered: Vec<_> = parts.iter().map(|part| self.lower(part)).collect();
        lowered.into_iter().collect()
    }

    fn aligned(&mut self, parts: &[Formula]) -> Option<(Vec<Expr>, Unit)> {
        let parts = self.each(parts)?;
        let finest = parts.iter().map(|part| part.1).max()?;
        Some((parts.into_iter().map(|(expr, unit)| expr.times(unit.ratio_to(finest))).collect(), finest))
    }

    fn leaf(&mut self, formula: &Formula) -> Parsed<Scaled> {
        let span = formula.span;
        Ok(match &formula.term {
            Term::Number(number) => {
                (Expr::Constant(number.unit().count(*number).ok_or_else(|| overflow(span))?), number.unit())
            }
            Term::Name(name) => plain(match self.names.resolve(name, span)? {
                Meaning::Entities(set) => Expr::Tally(self.tallies.count(&set, span)?),
                Meaning::Parameter(value) => Expr::Constant(value),
            }),
            Term::Indexed(name) => plain(Expr::Member(self.index(name, span)?)),
            Term::Total { value, value_span, over } => self.total(value, *value_span, over.as_deref())?,
            Term::Raft => plain(Expr::Raft),
            _ => plain(Expr::Tally(ALL)),
        })
    }

    fn index(&mut self, name: &str, span: Span) -> Parsed<KindId> {
        let Some(family) = self.names.family(name) else {
            self.names.resolve(name, span)?;
            return Err(Diagnostic::error(
                span,
                format!("{} is not a family, so it has no [i]", quoted(name)),
            )
            .help("a family is an entry of Entities with a \"Count\""));
        };
        let size = |kind: KindId| self.names.kinds[kind].members.len();
        if let Some(&other) = self.indexed.first().filter(|&&other| size(other) != size(family)) {
            let sizes = format!(
                "{name} has {} and {} has {}",
                size(family),
                self.names.kinds[other].name,
                size(other)
            );
            return Err(Diagnostic::error(
                span,
                format!("families with [i] must be equally large, but {sizes}"),
            ));
        }
        if !self.indexed.contains(&family) {
            self.indexed.push(family);
        }
        Ok(family)
    }

    fn total(&mut self, value: &str, span: Span, over: Option<&Formula>) -> Parsed<Scaled> {
        self.tallies.mention(self.names.kinds.len(), span)?;
        let amounts = self.amounts(value, span)?;
        let unit = Unit::common(amounts.iter().copied());
        let amount = |kind: KindId| unit.count(amounts[kind]).ok_or_else(|| overflow(span));
        let set = match over {
            Some(Formula { term: Term::Indexed(name), span }) => {
                let family = self.index(name, *span)?;
                return Ok((Expr::Member(family).times(amount(family)?), unit));
            }
            Some(Formula { term: Term::Name(name), span }) => self.names.entities(name, *span)?,
            _ => (0..amounts.len()).map(Who::Kind).collect(),
        };
        let holders = set.into_iter().filter(|who| amounts[who.kind()] != Decimal::ZERO);
        let terms = holders.map(|who| Ok((who, amount(who.kind())?))).collect::<Parsed<_>>()?;
        Ok((Expr::Tally(self.tallies.sum(terms, span)?), unit))
    }

    /// How much of a value each kind has.
    fn amounts(&mut self, value: &str, span: Span) -> Parsed<Vec<Decimal>> {
        let (kinds, units) = (self.names.kinds, self.units);
        let named = |kind: &Kind| kind.values.get(value).copied();
        let built_in = |kind: &Kind| match value {
            "Weight" if kind.weight > 0 => Some(units.weight.amount(kind.weight)),
            "Time" if kind.has_time => Some(units.time.amount(kind.time)),
            _ => None,
        };
        self.reads_weight |= value == "Weight";
        match (
            kinds.iter().any(|kind| named(kind).is_some()),
            kinds.iter().any(|kind| built_in(kind).is_some()),
        ) {
            (true, true) => {
                Err(Diagnostic::error(span, format!("{} is both a key and one of the Values", quoted(value)))
                    .help("rename the one in \"Values\""))
            }
            (false, false) => {
                let known = kinds.iter().flat_map(|kind| &kind.values).map(|named| named.0.as_str());
                Err(Diagnostic::error(span, format!("nobody has a value called {}", quoted(value)))
                    .suggest(value, known.chain(["Weight", "Time"]).filter(|known| *known != value)))
            }
            _ => Ok(kinds.iter().map(|kind| named(kind).or(built_in(kind)).unwrap_or_default()).collect()),
        }
    }
}
