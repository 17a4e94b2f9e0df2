//! One class of like units, packed into fields.
//!
//! The state of one unit is a row of *digits*: for each member its location, then its own counters. Like
//! units are not told apart, so a class is stored as a multiset of such rows, in one of two ways.
//!
//! - *Counted*: a field for each possible row, holding how many units have it. Three couples on two banks
//!   have the rows LL, RL, LR and RR, so "two wives across" is the fields 1, 0, 2, 0 of two bits each. Ten
//!   thousand missionaries take 28 bits.
//! - *Listed*: the units' rows one after another, sorted. This serves a lone unit, and a few units with
//!   large counters.
//!
//! Either way each multiset has exactly one packing, so equal states have equal words.

use super::SortId;
use crate::base::order::Order;
use crate::game::{Class, Game, Location, PlaceId};
use crate::search::{Allocator, Field};

/// Past this many rows, a class is listed.
const MAX_COUNTED_ROWS: usize = 1024;

#[derive(Debug)]
pub(super) enum Storage {
    /// `rows` holds the digits of each field's row, one row after another.
    Counted { fields: Vec<Field>, rows: Vec<u32> },
    /// A field for each digit of each unit.
    Listed(Vec<Field>),
}

/// What the bounds read of one role of a class.
#[derive(Clone, Copy, Debug)]
pub struct RoleInfo {
    pub sort: SortId,
    pub goal: Option<PlaceId>,
    pub may_row: bool,
    pub weight: i64,
    /// Which digit is its location.
    digit: usize,
}

#[derive(Debug)]
pub struct PackedClass {
    pub class: Class,
    pub roles: Vec<RoleInfo>,
    /// How many values each digit can take.
    radices: Vec<u32>,
    pub(super) storage: Storage,
}

#[derive(Clone, Copy)]
enum Row<'a> {
    Known(&'a [u32]),
    InState(&'a [Field], &'a [u64]),
}

/// Those units of a class that have one row of digits.
#[derive(Clone, Copy)]
pub struct PackedBatch<'a> {
    pub class: usize,
    pub count: usize,
    row: Row<'a>,
}

impl PackedBatch<'_> {
    #[inline]
    fn digit(&self, index: usize) -> u32 {
        match self.row {
            Row::Known(digits) => digits[index],
            Row::InState(fields, state) => fields[index].get(state) as u32,
        }
    }

    /// The [`Location::index`] of its members in a role.
    #[inline]
    pub fn location(&self, role: RoleInfo) -> usize {
        self.digit(role.digit) as usize
    }

    /// One of the own counters of its members in a role, by its index among those.
    #[inline]
    pub fn counter(&self, role: RoleInfo, index: usize) -> u32 {
        self.digit(role.digit + 1 + index)
    }
}

impl PackedClass {
    pub(super) fn new(game: &Game, class: Class, first_sort: SortId, allocator: &mut Allocator) -> Self {
        let (mut roles, mut radices, units) = (Vec::new(), Vec::new(), class.leaders.len());
        for profile in game.cast.unit(class.leaders[0]).map(|entity| game.cast.profile(entity)) {
            roles.push(RoleInfo {
                sort: first_sort + roles.len(),
                goal: profile.goal,
                may_row: profile.rowing.is_some(),
                weight: profile.weight,
                digit: radices.len(),
            });
            radices.push(Location::count(game) as u32);
            radices.extend(profile.counters.iter().map(|own| own.bounds.max + 1));
        }
        let row_count = radices.iter().fold(1_usize, |count, &radix| count.saturating_mul(radix as usize));
        // Counting is quicker to update, so it is used unless most of its fields would stay 0.
        let storage = if units > 1 && row_count <= MAX_COUNTED_ROWS.min(16 * units) {
            let row = |mut index: usize| {
                radices.iter().map(move |&radix| {
                    let digit = index % radix as usize;
                    index /= radix as usize;
                    digit as u32
                })
            };
            Storage::Counted {
                fields: (0..row_count).map(|_| allocator.field(units as u64)).collect(),
                rows: (0..row_count).flat_map(row).collect(),
            }
        } else {
            Storage::Listed(
                (0..units)
                    .flat_map(|_| &radices)
                    .map(|&radix| allocator.field(u64::from(radix) - 1))
                    .collect(),
            )
        };
        Self { class, roles, radices, storage }
    }

    /// The field of a member's location, in a class of one unit.
    pub(super) fn lone_field(&self, role: RoleInfo) -> Option<Field> {
        match &self.storage {
            Storage::Listed(fields) if self.class.leaders.len() == 1 => Some(fields[role.digit]),
            Storage::Listed(_) | Storage::Counted { .. } => None,
        }
    }

    /// `class` is this one's index in the layout.
    #[inline(always)]
    pub(super) fn each_batch<'a>(
        &'a self,
        class: usize,
        state: &'a [u64],
        visit: &mut impl FnMut(PackedBatch<'a>),
    ) {
        let width = self.radices.len();
        match &self.storage {
            Storage::Listed(fields) if fields.len() == width => {
                visit(PackedBatch { class, count: 1, row: Row::InState(fields, state) })
            }
            Storage::Listed(fields) => {
                let (mut rows, mut count) = (fields.chunks_exact(width).peekable(), 0);
                while let Some(row) = rows.next() {
                    count += 1;
                    let differs = |next: &&[Field]| {
                        row.iter().zip(*next).any(|(one, other)| one.get(state) != other.get(state))
                    };
                    if rows.peek().is_none_or(differs) {
                        visit(PackedBatch { class, count, row: Row::InState(row, state) });
                        count = 0;
                    }
                }
            }
            Storage::Counted { fields, rows } => {
                for (index, field) in fields.iter().enumerate() {
                    let count = field.get(state) as usize;
                    if count > 0 {
                        visit(PackedBatch { class, count, row: Row::Known(&rows[index * width..][..width]) });
                    }
                }
            }
        }
    }

    /// The row of one of its batches.
    #[inline]
    pub(super) fn digits<'a>(&self, batch: PackedBatch<'a>) -> impl Iterator<Item = u32> + use<'a> {
        (0..self.radices.len()).map(move |index| batch.digit(index))
    }

    /// Copies the class from one state to another, with each location mapped and every counter at 0.
    pub(super) fn store_locations(
        &self,
        class: usize,
        from: &[u64],
        to: &mut [u64],
        map: impl Fn(u32) -> u32,
    ) {
        let mut batches = Vec::new();
        self.each_batch(class, from, &mut |batch| {
            let mut row = vec![0; self.radices.len()];
            self.roles.iter().for_each(|role| row[role.digit] = map(batch.digit(role.digit)));
            batches.push((row, batch.count));
        });
        self.store(batches.into_iter(), to);
    }

    /// The row as a number in mixed radix, its first digit lowest.
    #[inline]
    pub(super) fn row_index(&self, row: &[u32]) -> usize {
        row.iter()
            .zip(&self.radices)
            .rev()
            .fold(0, |index, (&digit, &radix)| index * radix as usize + digit as usize)
    }

    /// Writes the whole class, from rows and how many units have each.
    pub(super) fn store(&self, batches: impl Iterator<Item = (Vec<u32>, usize)>, state: &mut [u64]) {
        match &self.storage {
            Storage::Counted { fields, .. } => {
                fields.iter().for_each(|field| field.set(state, 0));
                batches.for_each(|(row, count)| fields[self.row_index(&row)].add(state, count as i64));
            }
            Storage::Listed(fields) => {
                let mut batches: Vec<_> = batches.collect();
                batches.order_by(|(one, _), (other, _)| one.iter().rev().cmp(other.iter().rev()));
                let digits =
                    batches.iter().flat_map(|(row, count)| std::iter::repeat_n(row, *count)).flatten();
                fields.iter().zip(digits).for_each(|(field, &digit)| field.set(state, digit.into()));
            }
        }
    }
}
