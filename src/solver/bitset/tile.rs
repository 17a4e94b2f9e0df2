//! Sets of positions: a tile has 512 of them in 64 bytes, and a layer is a sparse row of tiles.
//!
//! A position has a bit for each entity, set on the right bank. Its low nine bits pick a bit of a
//! tile, and the rest pick the tile. The loops are written so that the compiler vectorises them.
//!
//! A crossing flips its crew's bits, so it takes position p to p XOR crew. For entity 1 going right, that
//! takes positions 0, 1, 4, 5, … to 2, 3, 6, 7, …: the whole word is shifted by 2 and masked with 0b…11001100.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use crate::search::{Meter, Stop};

pub const LOW_BITS: usize = 9;
pub const POSITIONS: usize = 1 << LOW_BITS;
const WORDS: usize = POSITIONS / 64;
/// For each of the six bits within a word, the positions where it is set.
const WITH_BIT: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile([u64; WORDS]);

impl Tile {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self([u64::MAX; WORDS]);

    pub fn of(has: impl Fn(usize) -> bool) -> Self {
        Self(std::array::from_fn(|word| (0..64).map(|bit| u64::from(has(word * 64 + bit)) << bit).sum()))
    }

    pub fn only(position: usize) -> Self {
        let mut tile = Self::EMPTY;
        tile.0[position / 64] = 1 << (position % 64);
        tile
    }

    #[inline]
    pub fn has(&self, position: usize) -> bool {
        self.0[position / 64] >> (position % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn positions(self) -> impl Iterator<Item = usize> {
        let in_word = |(index, word): (usize, u64)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        };
        self.0.into_iter().enumerate().flat_map(in_word)
    }

    /// The positions after the entity of a low bit crosses, of those where it can.
    #[inline]
    pub fn moved<const RIGHTWARDS: bool>(&self, bit: usize) -> Self {
        if let Some(&on_right) = WITH_BIT.get(bit) {
            let distance = 1 << bit;
            return Self(self.0.map(|word| {
                if RIGHTWARDS { (word << distance) & on_right } else { (word & on_right) >> distance }
            }));
        }
        let across = |distance: usize| {
            Self(std::array::from_fn(|word| {
                if (word & distance != 0) == RIGHTWARDS { self.0[word ^ distance] } else { 0 }
            }))
        };
        match bit {
            6 => across(1),
            7 => across(2),
            _ => across(4),
        }
    }

    /// The positions with the banks swapped.
    pub fn mirrored(&self) -> Self {
        Self(std::array::from_fn(|word| self.0[WORDS - 1 - word].reverse_bits()))
    }
}

impl BitAnd for Tile {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Tile {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitOrAssign for Tile {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Tile {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// The positions first reached by one number of crossings. Only tiles that hold one are kept, so a thin layer is small.
#[derive(Debug)]
pub struct Layer {
    /// Ascending.
    pub ids: Vec<u32>,
    /// An empty tile, then one for each id.
    pub tiles: Vec<Tile>,
}

pub fn position(id: u32, low: usize) -> u32 {
    id << LOW_BITS | low as u32
}

#[inline]
pub fn split(position: u32) -> (u32, usize) {
    (position >> LOW_BITS, position as usize % POSITIONS)
}

impl Layer {
    pub fn new() -> Self {
        Self { ids: Vec::new(), tiles: vec![Tile::EMPTY] }
    }

    pub fn push(&mut self, id: u32, tile: Tile, meter: &mut Meter) -> Result<(), Stop> {
        meter.push(&mut self.ids, id)?;
        meter.push(&mut self.tiles, tile)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Tile)> {
        self.ids.iter().copied().zip(&self.tiles[1..])
    }

    pub fn positions(&self) -> impl Iterator<Item = u32> {
        self.iter().flat_map(|(id, tile)| tile.positions().map(move |low| position(id, low)))
    }

    /// What [`Self::push`] has booked.
    pub fn bytes(&self) -> usize {
        self.ids.capacity() * size_of::<u32>() + (self.tiles.capacity() - 1) * size_of::<Tile>()
    }

    pub fn tile(&self, id: u32) -> Tile {
        self.ids.binary_search(&id).map_or(Tile::EMPTY, |index| self.tiles[index + 1])
    }

    pub fn has(&self, position: u32) -> bool {
        let (id, low) = split(position);
        self.tile(id).has(low)
    }
}
