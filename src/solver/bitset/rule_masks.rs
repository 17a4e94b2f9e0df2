//! The [ground rules](Classic::ground_rules), tested on a whole tile at once.
//!
//! A tally is what the tile's own entities add, which is the same in every tile, plus what the
//! others add, which is the same all over one tile. So a comparison of sums is one look-up.
//!
//! Take `Cannibal > Missionary` on the right bank. The tile's 512 positions are sorted once by their own
//! cannibals less missionaries. In a tile whose other entities put 2 more missionaries than cannibals
//! there, the rule is broken by the positions above level 2, and that mask is ready.

use std::rc::Rc;

use super::tile::{LOW_BITS, POSITIONS, Tile};
use crate::game::{self, Classic, Comparison, EntityId, GroundTerm, Operator, PlaceId};
use crate::search::{Meter, Stop};

/// A count is what the entity of each bit adds to it.
type Expr = game::Expr<GroundTerm<Rc<[i128]>>>;

/// A constant, plus an amount for each bit that is set.
#[derive(Clone, Debug)]
struct Linear {
    constant: i128,
    amounts: Vec<i128>,
}

/// A [`Linear`], split by the bits that pick a tile and those that pick a position in it.
#[derive(Debug)]
struct Sum {
    constant: i128,
    /// Bits of a tile's id, each with its amount.
    high: Vec<(usize, i128)>,
    /// By position in a tile.
    low: Vec<i128>,
}

#[derive(Debug)]
enum Test {
    /// Compares a sum with 0. `below[n]` holds the positions whose low part is among the first n `levels`.
    Level {
        sum: Sum,
        comparison: Comparison,
        levels: Vec<i128>,
        below: Vec<Tile>,
    },
    Columns(Comparison, [Column; 2]),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Arithmetic that is not linear, worked out position by position.
#[derive(Debug)]
enum Column {
    Linear(Sum),
    Truth(Box<Test>),
    Chain(Operator, Vec<Column>),
    If(Box<[Column; 3]>),
    Abs(Box<Column>),
}

#[derive(Debug)]
pub struct RuleMasks {
    broken: Test,
    /// About how much work one tile takes.
    pub work: u64,
    /// What is booked for its tables.
    pub bytes: usize,
}

/// What the leaves of a rule mean on one bank.
struct Bank {
    bits: usize,
    place: PlaceId,
    has_raft: bool,
}

/// The memory of the tables so far. One comparison can take 40 KiB, so one long rule can take more than the layers.
struct Tables<'a> {
    meter: &'a mut Meter,
    bytes: usize,
}

impl Tables<'_> {
    fn book<T>(&mut self, table: &mut Vec<T>) -> Result<(), Stop> {
        table.shrink_to_fit();
        self.bytes += size_of_val(&table[..]);
        self.meter.claim(size_of_val(&table[..]))
    }
}

impl RuleMasks {
    pub fn new(
        classic: &Classic,
        entities: &[EntityId],
        raft: PlaceId,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut tests, mut tables) = (Vec::new(), Tables { meter, bytes: 0 });
        let by_bit = |addends: &[(EntityId, i64)]| -> Rc<[i128]> {
            let amount = |entity: &EntityId| {
                addends.iter().find(|(own, _)| own == entity).map_or(0, |&(_, amount)| amount.into())
            };
            entities.iter().map(amount).collect()
        };
        for place in [0, 1] {
            let bank = Bank { bits: entities.len(), place, has_raft: place == raft };
            for rule in classic.ground_rules(by_bit).filter(|rule| rule.scope.covers(place)) {
                tables.meter.check()?;
                tests.push(bank.test(&rule.forbidden, &mut tables)?);
            }
        }
        let broken = Test::Any(tests);
        Ok(Self { work: broken.work(), broken, bytes: tables.bytes })
    }

    pub fn in_tile(&self, tile: usize) -> Tile {
        !self.broken.in_tile(tile)
    }
}

impl Linear {
    fn plus(mut self, other: &Self, factor: i128) -> Self {
        self.constant += other.constant * factor;
        self.amounts.iter_mut().zip(&other.amounts).for_each(|(amount, more)| *amount += more * factor);
        self
    }

    fn constant(&self) -> Option<i128> {
        self.amounts.iter().all(|&amount| amount == 0).then_some(self.constant)
    }

    fn split(&self) -> Sum {
        let mut low = vec![0];
        for bit in 0..LOW_BITS {
            let amount = self.amounts.get(bit).copied().unwrap_or(0);
            low.extend_from_within(..);
            low[1 << bit..].iter_mut().for_each(|sum| *sum += amount);
        }
        let high = self
            .amounts
            .iter()
            .copied()
            .skip(LOW_BITS)
            .enumerate()
            .filter(|&(_, amount)| amount != 0)
            .collect();
        Sum { constant: self.constant, high, low }
    }
}

impl Sum {
    fn offset(&self, tile: usize) -> i128 {
        self.constant
            + self
                .high
                .iter()
                .map(|&(bit, amount)| if tile >> bit & 1 == 1 { amount } else { 0 })
                .sum::<i128>()
    }
}

impl Bank {
    fn number(&self, constant: i128) -> Linear {
        Linear { constant, amounts: vec![0; self.bits] }
    }

    fn total(&self, amounts: &[i128]) -> Linear {
        let on_right = Linear { constant: 0, amounts: amounts.into() };
        if self.place == 1 {
            on_right
        } else {
            self.number(on_right.amounts.iter().sum()).plus(&on_right, -1)
        }
    }

    fn linear(&self, expr: &Expr) -> Option<Linear> {
        match expr {
            Expr::Constant(value) => Some(self.number((*value).into())),
            Expr::Leaf(GroundTerm::Raft) => Some(self.number(self.has_raft.into())),
            Expr::Leaf(GroundTerm::Sum(amounts)) => Some(self.total(amounts)),
            Expr::Chain(Operator::Plus, terms) => {
                terms.iter().try_fold(self.number(0), |sum, term| Some(sum.plus(&self.linear(term)?, 1)))
            }
            Expr::Chain(Operator::Times, factors) => {
                factors.iter().try_fold(self.number(1), |product, factor| {
                    let factor = self.linear(factor)?;
                    let (constant, other) = product
                        .constant()
                        .map(|constant| (constant, &factor))
                        .or(factor.constant().map(|constant| (constant, &product)))?;
                    Some(self.number(0).plus(other, constant))
                })
            }
            Expr::Chain(Operator::Max | Operator::Min | Operator::Mod, _) | Expr::If(_) | Expr::Abs(_) => {
                None
            }
            Expr::Compare(..) | Expr::Not(_) | Expr::And(_) | Expr::Or(_) => None,
        }
    }

    fn test(&self, expr: &Expr, tables: &mut Tables) -> Result<Test, Stop> {
        let mut each =
            |parts: &[Expr]| parts.iter().map(|part| self.test(part, tables)).collect::<Result<_, _>>();
        match expr {
            Expr::Not(inner) => Ok(Test::Not(Box::new(self.test(inner, tables)?))),
            Expr::And(parts) => each(parts).map(Test::All),
            Expr::Or(parts) => each(parts).map(Test::Any),
            Expr::Compare(comparison, sides) => self.comparison(*comparison, &sides[0], &sides[1], tables),
            Expr::Constant(_) | Expr::Leaf(_) | Expr::Chain(..) | Expr::If(_) | Expr::Abs(_) => {
                self.comparison(Comparison::Unequal, expr, &Expr::Constant(0), tables)
            }
        }
    }

    fn comparison(
        &self,
        comparison: Comparison,
        left: &Expr,
        right: &Expr,
        tables: &mut Tables,
    ) -> Result<Test, Stop> {
        let Some((left, right)) = self.linear(left).zip(self.linear(right)) else {
            return Ok(Test::Columns(comparison, [self.column(left, tables)?, self.column(right, tables)?]));
        };
        let mut sum = left.plus(&right, -1).split();
        let mut ranked: Vec<(i128, usize)> = std::mem::take(&mut sum.low).into_iter().zip(0..).collect();
        ranked.sort_unstable();
        let (mut levels, mut below) = (Vec::new(), vec![Tile::EMPTY]);
        for level in ranked.chunk_by(|(one, _), (other, _)| one == other) {
            levels.push(level[0].0);
            below.push(level.iter().fold(below[below.len() - 1], |tile, &(_, low)| tile | Tile::only(low)));
        }
        tables.book(&mut levels)?;
        tables.book(&mut below)?;
        Ok(Test::Level { sum, comparison, levels, below })
    }

    fn column(&self, expr: &Expr, tables: &mut Tables) -> Result<Column, Stop> {
        if let Some(linear) = self.linear(expr) {
            let mut sum = linear.split();
            tables.book(&mut sum.low)?;
            return Ok(Column::Linear(sum));
        }
        let mut column = |part: &Expr| self.column(part, tables);
        Ok(match expr {
            Expr::Chain(operator, parts) => {
                Column::Chain(*operator, parts.iter().map(column).collect::<Result<_, _>>()?)
            }
            Expr::If(parts) => {
                Column::If(Box::new([column(&parts[0])?, column(&parts[1])?, column(&parts[2])?]))
            }
            Expr::Abs(inner) => Column::Abs(Box::new(column(inner)?)),
            Expr::Compare(..) | Expr::Not(_) | Expr::And(_) | Expr::Or(_) => {
                Column::Truth(Box::new(self.test(expr, tables)?))
            }
            Expr::Constant(_) | Expr::Leaf(_) => unreachable!("constants and leaves are linear"),
        })
    }
}

impl Test {
    fn in_tile(&self, tile: usize) -> Tile {
        match self {
            Self::Level { sum, comparison, levels, below } => {
                let zero = -sum.offset(tile);
                let lower = levels.partition_point(|&level| level < zero);
                let (less, at_most) =
                    (below[lower], below[lower + usize::from(levels.get(lower) == Some(&zero))]);
                match comparison {
                    Comparison::Less => less,
                    Comparison::AtMost => at_most,
                    Comparison::Equal => at_most & !less,
                    Comparison::Unequal => less | !at_most,
                    Comparison::AtLeast => !less,
                    Comparison::More => !at_most,
                }
            }
            Self::Columns(comparison, sides) => {
                let [left, right] = sides.each_ref().map(|side| side.in_tile(tile));
                Tile::of(|position| comparison.holds(left[position], right[position]))
            }
            Self::Not(inner) => !inner.in_tile(tile),
            Self::All(tests) => tests
                .iter()
                .fold(Tile::FULL, |all, test| if all.is_empty() { all } else { all & test.in_tile(tile) }),
            Self::Any(tests) => {
                tests.iter().fold(
                    Tile::EMPTY,
                    |any, test| if (!any).is_empty() { any } else { any | test.in_tile(tile) },
                )
            }
        }
    }

    fn work(&self) -> u64 {
        match self {
            Self::Level { sum, .. } => 4 + sum.high.len() as u64 / 2,
            Self::Columns(_, sides) => sides.iter().map(Column::work).sum(),
            Self::Not(inner) => inner.work(),
            Self::All(tests) | Self::Any(tests) => 1 + tests.iter().map(Self::work).sum::<u64>(),
        }
    }
}

impl Column {
    /// Reading has checked that every value fits 64 bits.
    fn in_tile(&self, tile: usize) -> Vec<i64> {
        fn fold(parts: &[Column], tile: usize, step: impl Fn(i64, i64) -> i64) -> Vec<i64> {
            let combine = |mut so_far: Vec<i64>, part: Vec<i64>| {
                so_far.iter_mut().zip(part).for_each(|(so_far, part)| *so_far = step(*so_far, part));
                so_far
            };
            parts.iter().map(|part| part.in_tile(tile)).reduce(combine).unwrap_or_default()
        }
        match self {
            Self::Linear(sum) => {
                let offset = sum.offset(tile);
                sum.low.iter().map(|low| (low + offset) as i64).collect()
            }
            Self::Truth(test) => {
                let truth = test.in_tile(tile);
                (0..POSITIONS).map(|position| truth.has(position).into()).collect()
            }
            // A loop for each of the common operators, so that it is vectorised.
            Self::Chain(Operator::Plus, terms) => fold(terms, tile, i64::wrapping_add),
            Self::Chain(Operator::Times, factors) => fold(factors, tile, i64::wrapping_mul),
            Self::Chain(operator, parts) => fold(parts, tile, |left, right| operator.apply(left, right)),
            Self::If(parts) => {
                let [test, then, otherwise] = parts.each_ref().map(|part| part.in_tile(tile));
                (0..POSITIONS).map(|at| if test[at] != 0 { then[at] } else { otherwise[at] }).collect()
            }
            Self::Abs(inner) => inner.in_tile(tile).into_iter().map(i64::wrapping_abs).collect(),
        }
    }

    fn work(&self) -> u64 {
        200 + match self {
            Self::Linear(_) => 0,
            Self::Truth(test) => test.work(),
            Self::Chain(_, parts) => parts.iter().map(Self::work).sum(),
            Self::If(parts) => parts.iter().map(Self::work).sum(),
            Self::Abs(inner) => inner.work(),
        }
    }
}
