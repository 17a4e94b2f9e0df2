//! Every state stored once, under a 32-bit id.
//!
//! A state costs its words plus 10 to 20 bytes of index. The index holds whole hashes only to skip
//! comparisons: equality is always decided on the words, so a collision cannot fake a proof. It is
//! cut into shards so that no single rehash is long enough to delay a cancel.

use hashbrown::HashTable;

use super::{Meter, Stop};

const SHARDS: usize = 256;

#[derive(Clone, Copy, Debug)]
struct Slot {
    id: u32,
    hash: u32,
}

#[derive(Debug)]
pub struct StateStore {
    width: usize,
    words: Vec<u64>,
    shards: Vec<HashTable<Slot>>,
}

fn locate(state: &[u64]) -> (usize, u32) {
    let mix = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let hash = mix(state.iter().fold(0x243f_6a88_85a3_08d3, mix), &0);
    (hash as usize % SHARDS, (hash >> 32) as u32)
}

/// The table reads both the low and the high bits of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl StateStore {
    pub fn new(width: usize) -> Self {
        Self { width, words: Vec::new(), shards: (0..SHARDS).map(|_| HashTable::new()).collect() }
    }

    pub fn count(&self) -> usize {
        self.words.len() / self.width
    }

    pub fn get(&self, id: u32) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.width)
    }

    pub fn find(&self, state: &[u64]) -> Option<u32> {
        let (shard, hash) = locate(state);
        let same = |slot: &Slot| slot.hash == hash && self.get(slot.id).iter().eq(state);
        self.shards[shard].find(widened(hash), same).map(|slot| slot.id)
    }

    /// The state's id. Ids count up from 0, so a new state's is the former [`Self::count`].
    pub fn intern(&mut self, state: &[u64], meter: &mut Meter) -> Result<u32, Stop> {
        if let Some(id) = self.find(state) {
            return Ok(id);
        }
        let id = u32::try_from(self.count()).map_err(|_| Stop::Overflow)?;
        meter.reserve(&mut self.words, self.width)?;
        let (shard, hash) = locate(state);
        let table = &mut self.shards[shard];
        if table.len() == table.capacity() {
            meter.claim(table.allocation_size().max(64))?;
            table.try_reserve(1, |slot| widened(slot.hash)).map_err(|_| Stop::Memory)?;
        }
        table.insert_unique(widened(hash), Slot { id, hash }, |slot| widened(slot.hash));
        self.words.extend_from_slice(state);
        Ok(id)
    }
}
