//! Counts the reachable positions, layer by layer.

use super::TwoBanks;
use super::breadth_first::{BreadthFirst, Stepping};
use super::tile::{LOW_BITS, Layer, Tile};
use crate::game::{Game, Position};
use crate::search::{Meter, Stop};
use crate::solver::layout::Layout;

/// With fewer states than this, a search on the layout is over before the tiles are ready.
const FEW_STATES: f64 = 1_000.0;

#[derive(Debug, Default)]
pub struct Reachable {
    /// How many positions are first reached by each number of crossings.
    pub by_distance: Vec<u64>,
    /// How many states of the layout they make.
    pub states: u64,
}

/// The positions that can be reached from a lawful start, where the bitset method counts them quicker than a
/// search on the layout would.
pub fn count_by_bitset(
    game: &Game,
    layout: &Layout,
    start: &Position,
    meter: &mut Meter,
) -> Result<Option<Reachable>, Stop> {
    let merges_parties =
        layout.classes.iter().any(|packed| packed.roles.len() > 1 && packed.class.leaders.len() > 1);
    if merges_parties || layout.most_states() < FEW_STATES {
        return Ok(None);
    }
    let untimed = game.without_times();
    let game = Some(untimed.as_ref().unwrap_or(game)).filter(|game| !game.is_timed());
    let Some(banks) = game.and_then(|game| TwoBanks::if_worthwhile(game, layout, &meter.budget)) else {
        return Ok(None);
    };
    match count(&banks, layout, start, meter) {
        Err(Stop::Effort) => Ok(None),
        reachable => reachable.map(Some),
    }
}

/// `start` must be lawful, and every unit that the layout merges must be one entity.
fn count(
    TwoBanks(classic): &TwoBanks,
    layout: &Layout,
    start: &Position,
    meter: &mut Meter,
) -> Result<Reachable, Stop> {
    meter.begin("bitset breadth-first");
    let mut search = BreadthFirst::new(classic, Stepping::Quickest, start, meter)?;
    count_layers(&mut search, layout, meter).map_err(|stop| search.discard(stop, meter))
}

fn count_layers(search: &mut BreadthFirst, layout: &Layout, meter: &mut Meter) -> Result<Reachable, Stop> {
    // Of the positions that a state stands for, just one has those of each class on the right in a row from the first.
    let bit = |entity| search.bits().of(|other| other == entity).trailing_zeros() as usize;
    let neighbours: Vec<[usize; 2]> = layout
        .classes
        .iter()
        .flat_map(|packed| packed.class.leaders.windows(2))
        .map(|pair| [bit(pair[0]), bit(pair[1])])
        .collect();
    let low_bits: Vec<Tile> = (0..LOW_BITS).map(|bit| Tile::of(|low| low >> bit & 1 == 1)).collect();
    let on_right = |id: u32, bit: usize| match bit.checked_sub(LOW_BITS) {
        Some(high) => [Tile::EMPTY, Tile::FULL][id as usize >> high & 1],
        None => low_bits[bit],
    };
    // With phases, a position can be in several layers.
    let tiles =
        if layout.has_memory() { 1 << search.bits().entities.len().saturating_sub(LOW_BITS) } else { 0 };
    meter.claim(2 * tiles * size_of::<Tile>())?;
    let (mut counted, mut reachable) = ([(); 2].map(|()| vec![Tile::EMPTY; tiles]), Reachable::default());
    loop {
        let (depth, mut positions) = (search.layers.len() - 1, 0);
        for (id, &tile) in search.layers[depth].iter() {
            meter.tick(10 + 4 * neighbours.len() as u64)?;
            let in_a_row = |tile: Tile, &[first, second]: &[usize; 2]| {
                tile & (on_right(id, first) | !on_right(id, second))
            };
            reachable.states += neighbours.iter().fold(tile, in_a_row).count();
            positions += match counted[search.turn(depth).raft].get_mut(id as usize) {
                Some(counted) => (tile & !std::mem::replace(counted, *counted | tile)).count(),
                None => tile.count(),
            };
        }
        reachable.by_distance.push(positions);
        if !search.advance(meter)? {
            break;
        }
        meter.release(std::mem::replace(&mut search.layers[depth], Layer::new()).bytes());
    }
    while reachable.by_distance.pop_if(|last| *last == 0).is_some() {}
    Ok(reachable)
}
