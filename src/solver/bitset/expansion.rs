//! Computes each layer from the one before. Every tile pulls from its neighbours, so threads share
//! no writes and the result does not depend on how many there are.

use hashbrown::HashMap;

use super::crew_trie::{CrewTrie, Source};
use super::tile::{LOW_BITS, Layer, Tile, position, split};
use super::{Bits, lawful};
use crate::base::threads;
use crate::game::{Classic, EntityId, PlaceId};
use crate::search::{Meter, Stop};

/// The work between two looks at the limits: a few milliseconds.
const BATCH_WORK: u64 = 2_000_000;
/// The tiles that a thread takes at a time.
const TILES_A_SHARE: usize = 64;
/// A layer with under this share of all tiles lists its neighbours instead of having all tiles tried.
const THIN: usize = 32;

/// What a layer's positions have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub raft: PlaceId,
    /// Of the next crossing's index.
    pub phase: u64,
}

pub struct Expansion<'a> {
    classic: &'a Classic<'a>,
    /// The entity of each bit.
    pub entities: Vec<EntityId>,
    /// For each turn, the lawful positions that are not yet reached.
    pub open: HashMap<Turn, Vec<Tile>>,
    slots: Vec<u32>,
}

impl<'a> Expansion<'a> {
    pub fn new(classic: &'a Classic<'a>, entities: Vec<EntityId>, meter: &mut Meter) -> Result<Self, Stop> {
        let tiles = 1 << entities.len().saturating_sub(LOW_BITS);
        // Slots, candidates and their marks; then one batch of results.
        meter.claim(tiles * 9 + tiles.min(1 << 15) * size_of::<Tile>())?;
        Ok(Self { classic, entities, open: HashMap::new(), slots: vec![0; tiles] })
    }

    pub fn bits(&self) -> Bits<'_> {
        Bits { game: self.classic.game, entities: &self.entities }
    }

    fn open_turn(&mut self, turn: Turn, meter: &mut Meter) -> Result<(), Stop> {
        if !self.open.contains_key(&turn) {
            self.open.insert(turn, lawful::tiles(self.classic, self.bits(), turn.raft, meter)?);
        }
        Ok(())
    }

    pub fn first_layer(
        &mut self,
        start: u32,
        turn: Turn,
        next_turn: Turn,
        meter: &mut Meter,
    ) -> Result<Layer, Stop> {
        self.open_turn(turn, meter)?;
        if !self.classic.land_rules_read_the_raft() {
            // The same positions are lawful wherever the raft is, and copying is quicker than judging.
            let mut copy = Vec::new();
            meter.reserve(&mut copy, self.slots.len())?;
            for part in self.open[&turn].chunks(1 << 15) {
                meter.check()?;
                copy.extend_from_slice(part);
            }
            self.open.insert(next_turn, copy);
        }
        let (mut layer, (id, low)) = (Layer::new(), split(start));
        layer.push(id, Tile::only(low), meter)?;
        self.close(&layer, turn, meter)?;
        Ok(layer)
    }

    pub fn next_layer(
        &mut self,
        from: &Layer,
        trie: &CrewTrie,
        turn: Turn,
        meter: &mut Meter,
    ) -> Result<Layer, Stop> {
        self.open_turn(turn, meter)?;
        let rightwards = turn.raft == 1;
        let candidates = self.candidates(from, trie, rightwards, meter)?;
        from.ids.iter().zip(1..).for_each(|(&id, slot)| self.slots[id as usize] = slot);
        let (source, open) = (Source { slots: &self.slots, tiles: &from.tiles }, &self.open[&turn]);
        let compute = |scratch: &mut _, &id: &u32| match open[id as usize] {
            open if open.is_empty() => open,
            open if rightwards => open & trie.arrivals::<true>(id, source, scratch),
            open => open & trie.arrivals::<false>(id, source, scratch),
        };
        let (mut layer, work) = (Layer::new(), 50 + trie.crews.len() as u64 / 4);
        for batch in candidates.chunks(((BATCH_WORK / work) as usize).clamp(4 * TILES_A_SHARE, 1 << 15)) {
            meter.check()?;
            let share = |ids: &&[u32]| {
                let scratch = &mut trie.scratch();
                Vec::from_iter(ids.iter().map(|id| compute(scratch, id)))
            };
            let tiles =
                threads::map(&Vec::from_iter(batch.chunks(TILES_A_SHARE)), meter.budget.threads, share)
                    .concat();
            for (&id, tile) in batch.iter().zip(tiles).filter(|(_, tile)| !tile.is_empty()) {
                layer.push(id, tile, meter)?;
            }
        }
        from.ids.iter().for_each(|&id| self.slots[id as usize] = 0);
        meter.stats.expanded += meter.stats.frontier;
        self.close(&layer, turn, meter)?;
        Ok(layer)
    }

    /// The open positions of a turn that pass a test.
    pub fn layer_where(
        &mut self,
        mut is_reached: impl FnMut(u32, &mut Meter) -> Result<bool, Stop>,
        turn: Turn,
        meter: &mut Meter,
    ) -> Result<Layer, Stop> {
        self.open_turn(turn, meter)?;
        let mut layer = Layer::new();
        for (id, open) in (0..).zip(&self.open[&turn]) {
            meter.tick(2)?;
            let mut tile = Tile::EMPTY;
            for low in open.positions() {
                if is_reached(position(id, low), meter)? {
                    tile |= Tile::only(low);
                }
            }
            if !tile.is_empty() {
                layer.push(id, tile, meter)?;
            }
        }
        meter.stats.expanded += meter.stats.frontier;
        self.close(&layer, turn, meter)?;
        Ok(layer)
    }

    pub fn open_positions(&self, turn: Turn) -> u64 {
        self.open[&turn].iter().map(Tile::count).sum()
    }

    /// The memory of the open positions.
    pub fn bytes(&self) -> usize {
        self.open.values().map(|open| size_of_val(&open[..])).sum()
    }

    /// The tiles that a crossing from the layer may reach, ascending.
    fn candidates(
        &self,
        from: &Layer,
        trie: &CrewTrie,
        rightwards: bool,
        meter: &mut Meter,
    ) -> Result<Vec<u32>, Stop> {
        let all = 0..self.slots.len() as u32;
        if from.ids.len() < self.slots.len() / THIN {
            let mut reached = vec![false; self.slots.len()];
            for &id in &from.ids {
                meter.tick(trie.crews.len() as u64 / 8 + 1)?;
                trie.each_neighbour(id, if rightwards { !id } else { id }, &mut |to, _| {
                    reached[to as usize] = true
                });
            }
            return Ok(all.filter(|&id| reached[id as usize]).collect());
        }
        let across = || from.ids.iter().map(|id| id.count_ones());
        let (fewest, most) = (across().min().unwrap_or(0), across().max().unwrap_or(0));
        let seats = trie.crews.iter().map(|crew| crew.count_ones()).max().unwrap_or(0);
        let band = if rightwards { fewest..=most + seats } else { fewest.saturating_sub(seats)..=most };
        Ok(all.filter(|id| band.contains(&id.count_ones())).collect())
    }

    fn close(&mut self, layer: &Layer, turn: Turn, meter: &mut Meter) -> Result<(), Stop> {
        let (open, mut positions) = (self.open.entry(turn).or_default(), 0);
        for (id, &tile) in layer.iter() {
            meter.tick(4)?;
            open[id as usize] = open[id as usize] & !tile;
            positions += tile.count();
        }
        meter.stats.frontier = positions;
        meter.stats.seen += positions;
        meter.stats.generated += positions;
        Ok(())
    }
}
