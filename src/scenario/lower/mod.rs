//! From a formula over names and decimals to an [`Expr`] over terms and integers.
//!
//! Each part counts in a power of ten that holds it exactly. In `most(Time) * 1.5 + 1`, with times in
//! tenths, the product is in hundredths, so the 1 becomes 100.

mod terms;

use super::formula::{Atom, Formula, Function, Syntax, spelling};
use super::names::{Names, Ownership};
use super::scanner::overflow;
use super::tally::Tallies;
use super::{Kind, KindId};
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::Diagnostics;
use crate::game::{self, Fold, Groups, Interval, Operator, Quantity, Term};

pub type Expr = game::Expr<Term>;

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Arithmetic over parameters.
    Constant,
    /// `Start` or `Max` of a counter.
    Bound(Ownership),
    /// A rule that covers any place.
    LandRule,
    RaftRule,
    Duration,
    /// `Next` or `Rest` of a counter.
    Update(Ownership),
    EndWhen,
    Maximize,
}

/// A value that is read member by member.
#[derive(Debug)]
pub struct ReadValue {
    pub name: String,
    pub unit: Unit,
    /// Widened to hold 0, which is what those without the value count as.
    range: Interval,
}

/// The times that a crossing can take.
#[derive(Clone, Copy, Debug)]
pub struct Durations {
    pub unit: Unit,
    pub range: Interval,
}

/// What the expressions of one scenario read, gathered as they are lowered.
#[derive(Debug)]
pub struct Readings {
    pub tallies: Tallies,
    /// By [`game::ValueId`].
    pub values: Vec<ReadValue>,
    /// The largest `Max` of each counter.
    pub counter_tops: Vec<u32>,
    /// Once they are known, and if there are times.
    pub durations: Option<Durations>,
}

/// An expression that counts in some unit.
#[derive(Clone, Debug)]
pub struct Scaled {
    pub expr: Expr,
    pub unit: Unit,
}

/// A whole expression.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// Until parties are formed, a term's role is the id of its family.
    pub expr: Expr,
    pub unit: Unit,
    pub range: Interval,
    /// The families that have `[i]`.
    pub indexed: Vec<KindId>,
    pub formula: Formula,
}

pub struct Lowering<'a> {
    names: &'a Names<'a>,
    readings: &'a mut Readings,
    setting: Setting,
    diagnostics: &'a Diagnostics,
    indexed: Vec<KindId>,
    /// Set by the innermost `at`.
    groups: Groups,
}

impl Readings {
    pub fn new(kinds: &[Kind]) -> Self {
        Self { tallies: Tallies::new(kinds), values: Vec::new(), counter_tops: Vec::new(), durations: None }
    }

    fn range(&self, term: &Term, rafts: usize) -> Interval {
        let of_one = |quantity| match quantity {
            Quantity::Value(value) => self.values[value].range,
            Quantity::Counter(counter) => Interval { least: 0, most: self.counter_tops[counter].into() },
        };
        match *term {
            Term::Tally(tally, _) => self.tallies.ranges[tally],
            Term::Folded { fold: Fold::Sum, quantity, among: game::Among::Set(set), .. } => {
                of_one(quantity).times(self.tallies.ranges[set])
            }
            Term::Folded { quantity, .. } | Term::Mine(quantity) => of_one(quantity),
            Term::SharedCounter(counter) => of_one(Quantity::Counter(counter)),
            Term::Duration => self.durations.map_or(Interval::exactly(0), |durations| durations.range),
            Term::Member(..) | Term::From(_) | Term::To(_) | Term::By(_) => Interval::EITHER,
            Term::Rafts(_) => Interval { least: 0, most: rafts.max(1) as i128 },
        }
    }
}

impl From<Expr> for Scaled {
    fn from(expr: Expr) -> Self {
        Self { expr, unit: Unit::default() }
    }
}

impl Lowered {
    /// The value of an expression that reads nothing but its owner's values.
    pub fn constant(&self, value_of: impl Fn(game::ValueId) -> i64) -> Decimal {
        self.unit.amount(self.expr.value(&|term| {
            if let Term::Mine(Quantity::Value(value)) = *term { value_of(value) } else { 0 }
        }))
    }
}

/// `None` means that errors were reported.
pub fn lower(
    formula: Formula,
    setting: Setting,
    names: &Names,
    readings: &mut Readings,
    diagnostics: &Diagnostics,
) -> Option<Lowered> {
    let mut lowering =
        Lowering { names, readings, setting, diagnostics, indexed: Vec::new(), groups: Groups::Own };
    let Scaled { expr, unit } = lowering.lower(&formula)?;
    let indexed = lowering.indexed;
    let range = expr.range(&|term| readings.range(term, names.rafts.len()));
    let range = diagnostics.keep(range.ok_or_else(|| overflow(formula.span)))?;
    Some(Lowered { expr, unit, range, indexed, formula })
}

impl Lowering<'_> {
    /// A name as the file must hold it inside an expression.
    fn spelt(&self, name: &str) -> String {
        self.names.format.escaped(&spelling(name))
    }

    fn lower(&mut self, formula: &Formula) -> Option<Scaled> {
        let exprs = |parts: Vec<Scaled>| parts.into_iter().map(|part| part.expr).collect();
        Some(match &formula.syntax {
            Syntax::Minus(inner) => {
                self.lower(inner).map(|inner| Scaled { expr: inner.expr.times(-1), ..inner })?
            }
            Syntax::Not(inner) => self.lower(inner)?.expr.negated().into(),
            Syntax::And(parts) => Expr::And(exprs(self.each(parts)?)).into(),
            Syntax::Or(parts) => Expr::Or(exprs(self.each(parts)?)).into(),
            Syntax::Compare(comparison, sides) => {
                let (sides, _) = self.aligned(&sides[..])?;
                Expr::Compare(*comparison, sides.try_into().ok()?).into()
            }
            Syntax::Sum(terms) => self.chain(Operator::Plus, terms)?,
            Syntax::Mod(sides) => self.chain(Operator::Mod, &sides[..])?,
            Syntax::Call(Function::Max, operands) => self.chain(Operator::Max, operands)?,
            Syntax::Call(Function::Min, operands) => self.chain(Operator::Min, operands)?,
            Syntax::Call(Function::Abs, operands) => self
                .lower(&operands[0])
                .map(|inner| Scaled { expr: Expr::Abs(Box::new(inner.expr)), ..inner })?,
            Syntax::Call(Function::If, operands) => {
                let (test, branches) = (self.lower(&operands[0]), self.aligned(&operands[1..]));
                let (mut parts, unit) = branches?;
                parts.insert(0, test?.expr);
                Scaled { expr: Expr::If(parts.try_into().ok()?), unit }
            }
            Syntax::Product(factors) => {
                let factors = self.each(factors)?;
                let unit = factors.iter().try_fold(Unit::default(), |unit, factor| unit.times(factor.unit));
                let unit = self.diagnostics.keep(unit.ok_or_else(|| overflow(formula.span)))?;
                Scaled { expr: Expr::Chain(Operator::Times, exprs(factors)), unit }
            }
            Syntax::At { groups, inner } => {
                let listed = self.listed_groups(groups).map_err(|error| error.spelt(|name| self.spelt(name)));
                let outer = std::mem::replace(&mut self.groups, self.diagnostics.keep(listed)?);
                let inner = self.lower(inner);
                self.groups = outer;
                inner?
            }
            Syntax::Atom(_) if self.diagnostics.is_full() => return None,
            Syntax::Atom(atom) => {
                // The span of `Wife[i]` takes in the index, which a fix must therefore put back.
                let index = if matches!(atom, Atom::Indexed(_)) { "[i]" } else { "" };
                let leaf = self
                    .atom(atom, formula.span)
                    .map_err(|error| error.spelt(|name| self.spelt(name) + index));
                self.diagnostics.keep(leaf)?
            }
        })
    }

    /// Lowers every part even after one fails, to report all their errors.
    fn each(&mut self, parts: &[Formula]) -> Option<Vec<Scaled>> {
        let mut lowered = Vec::with_capacity(parts.len());
        lowered.extend(parts.iter().filter_map(|part| self.lower(part)));
        (lowered.len() == parts.len()).then_some(lowered)
    }

    /// The parts in the finest of their units, and that unit.
    fn aligned(&mut self, parts: &[Formula]) -> Option<(Vec<Expr>, Unit)> {
        let parts = self.each(parts)?;
        let finest = parts.iter().map(|part| part.unit).max()?;
        Some((parts.into_iter().map(|part| part.expr.times(part.unit.ratio_to(finest))).collect(), finest))
    }

    fn chain(&mut self, operator: Operator, operands: &[Formula]) -> Option<Scaled> {
        self.aligned(operands).map(|(operands, unit)| Scaled { expr: Expr::Chain(operator, operands), unit })
    }
}
