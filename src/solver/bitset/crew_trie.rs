//! All crews applied to a tile at once.
//!
//! A crew's high entities choose which tile its positions come from, and its low entities move
//! them within the tile. High parts that go with the same low parts form a *bundle*: their tiles are
//! merged first, and each low part is then moved once. Both kinds of part are kept as tries.
//!
//! Say entities 0 and 1 are low, 9 and 10 are high, and the crews are {0, 9}, {1, 9}, {0, 10} and {1, 10}.
//! Both high parts go with the low parts {0} and {1}. So to find the arrivals in tile t, the tiles t XOR 1
//! and t XOR 2 are merged, and the result is moved by entity 0 and by entity 1: two moves for four crews.

use hashbrown::HashMap;

use super::tile::{LOW_BITS, POSITIONS, Tile};
use crate::base::order::Order;

/// A high part. Its children add one higher bit each.
#[derive(Clone, Copy, Debug, Default)]
struct High {
    /// Bundle 0 has no low parts: such a part only leads to longer ones.
    bundle: u32,
    child_bits: u32,
    /// The child that adds bit b is at `children + b`.
    children: u32,
}

/// A low part: its parent's entities and one more.
#[derive(Clone, Copy, Debug)]
struct Low {
    parent: usize,
    bit: usize,
}

/// Its low parts are those of a smaller bundle, which it joins, and some more.
#[derive(Debug)]
struct Bundle {
    joins: usize,
    lows: Vec<usize>,
}

#[derive(Debug)]
pub struct CrewTrie {
    pub crews: Vec<u32>,
    highs: Vec<High>,
    /// Parents come first, and the empty part is at 0.
    lows: Vec<Low>,
    /// Smaller bundles come first.
    bundles: Vec<Bundle>,
}

/// The layer that is being expanded: for each tile id, its index in `tiles`, or 0 if it is empty.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub slots: &'a [u32],
    pub tiles: &'a [Tile],
}

/// One thread's working space, all empty between tiles.
pub struct Scratch {
    bundles: Vec<Tile>,
    lows: Vec<Tile>,
}

fn without_top_bit(part: u32) -> u32 {
    part ^ 1 << part.ilog2()
}

/// Ascending.
fn with_prefixes(parts: impl Iterator<Item = u32>) -> Vec<u32> {
    let prefixes =
        |part| std::iter::successors(Some(part), |&part| (part > 0).then(|| without_top_bit(part)));
    let mut all: Vec<u32> = parts.flat_map(prefixes).chain([0]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

impl CrewTrie {
    pub fn new(crews: Vec<u32>) -> Self {
        let low_parts: Vec<u32> = with_prefixes(crews.iter().map(|crew| crew % POSITIONS as u32));
        let low_index = |part: u32| low_parts.partition_point(|&known| known < part);
        let low = |&part: &u32| Low {
            parent: low_index(without_top_bit(part.max(1))),
            bit: part.max(1).ilog2() as usize,
        };

        // A set of low parts fits a tile: one bit for each.
        let mut partners: HashMap<u32, Tile> = HashMap::new();
        for crew in &crews {
            *partners.entry(crew >> LOW_BITS).or_default() |= Tile::only(low_index(crew % POSITIONS as u32));
        }
        let mut sets: Vec<Tile> = partners.values().copied().chain([Tile::EMPTY]).collect();
        sets.order_by_key(|set| (set.count(), *set));
        sets.dedup();
        let bundle_ids: HashMap<Tile, u32> = sets.iter().copied().zip(0..).collect();
        let bundle = |(index, &set): (usize, &Tile)| {
            const CANDIDATES: usize = 64;
            let joins = (0..index)
                .rev()
                .take(CANDIDATES)
                .find(|&smaller| (sets[smaller] & !set).is_empty())
                .unwrap_or(0);
            Bundle { joins, lows: (set & !sets[joins]).positions().collect() }
        };

        let (mut highs, mut nodes) = (vec![High::default()], HashMap::<u32, usize>::from([(0, 0)]));
        for part in with_prefixes(partners.keys().copied()) {
            if part > 0 {
                let (parent, bit) = (nodes[&without_top_bit(part)], part.ilog2());
                if highs[parent].child_bits == 0 {
                    highs[parent].children = highs.len() as u32;
                    highs.resize(highs.len() + (u32::BITS as usize - LOW_BITS), High::default());
                }
                highs[parent].child_bits |= 1 << bit;
                nodes.insert(part, (highs[parent].children + bit) as usize);
            }
            highs[nodes[&part]].bundle = partners.get(&part).map_or(0, |set| bundle_ids[set]);
        }
        Self {
            highs,
            lows: low_parts.iter().map(low).collect(),
            bundles: sets.iter().enumerate().map(bundle).collect(),
            crews,
        }
    }

    pub fn scratch(&self) -> Scratch {
        Scratch { bundles: vec![Tile::EMPTY; self.bundles.len()], lows: vec![Tile::EMPTY; self.lows.len()] }
    }

    /// Visits `tile` with each high part within `movable` flipped, and that part's bundle.
    #[inline]
    pub fn each_neighbour(&self, tile: u32, movable: u32, visit: &mut impl FnMut(u32, u32)) {
        visit(tile, self.highs[0].bundle);
        self.descend(self.highs[0], tile, movable, visit);
    }

    fn descend(&self, part: High, tile: u32, movable: u32, visit: &mut impl FnMut(u32, u32)) {
        let mut bits = part.child_bits & movable;
        while bits != 0 {
            let bit = bits.trailing_zeros();
            bits &= bits - 1;
            let child = self.highs[(part.children + bit) as usize];
            visit(tile ^ 1 << bit, child.bundle);
            if child.child_bits & movable != 0 {
                self.descend(child, tile ^ 1 << bit, movable, visit);
            }
        }
    }

    /// The positions of a tile that one crossing from the source reaches, land rules aside.
    pub fn arrivals<const RIGHTWARDS: bool>(&self, tile: u32, source: Source, scratch: &mut Scratch) -> Tile {
        let mut any_source = 0;
        self.each_neighbour(tile, if RIGHTWARDS { tile } else { !tile }, &mut |from, bundle| {
            let slot = source.slots[from as usize];
            any_source |= slot;
            scratch.bundles[bundle as usize] |= source.tiles[slot as usize];
        });
        if any_source == 0 {
            return Tile::EMPTY;
        }
        for (index, bundle) in self.bundles.iter().enumerate().skip(1).rev() {
            let merged = std::mem::take(&mut scratch.bundles[index]);
            if !merged.is_empty() {
                scratch.bundles[bundle.joins] |= merged;
                bundle.lows.iter().for_each(|&low| scratch.lows[low] |= merged);
            }
        }
        for (index, low) in self.lows.iter().enumerate().skip(1).rev() {
            let moved = std::mem::take(&mut scratch.lows[index]).moved::<RIGHTWARDS>(low.bit);
            scratch.lows[low.parent] |= moved;
        }
        std::mem::take(&mut scratch.lows[0])
    }
}
