//! The positions in which the [ground rules](Classic::ground_rules) hold, tile by tile.
//!
//! A count is what a tile's own entities add, which is the same in every tile, plus what the others add, which is the
//! same all over one tile. So a rule is judged on a tile's positions only once for each way that the others add up.
//!
//! Take `Cannibal > Missionary` with 22 entities. Of the 13 who are not a tile's own, it reads only how many cannibals and
//! missionaries are on the bank. That makes at most 56 different tiles among the 8,192.

use std::rc::Rc;

use hashbrown::HashMap;

use super::Bits;
use super::tile::{LOW_BITS, POSITIONS, Tile};
use crate::game::{Classic, EntityId, Expr, GroundTerm, PlaceId};
use crate::search::{Meter, Stop};

/// The tiles of one rule are forgotten once they take this many bytes.
const MOST_REMEMBERED: usize = 2 << 20;

/// A weighted count of those on one bank.
struct Sum {
    /// By position in a tile.
    low: Vec<i64>,
    /// Bits of a tile's id, each with its amount.
    high: Vec<(usize, i64)>,
    place: PlaceId,
}

impl Sum {
    fn new(bits: Bits, addends: &[(EntityId, i64)], place: PlaceId) -> Self {
        let bit = |entity| bits.of(|other| other == entity).trailing_zeros() as usize;
        let (high, low): (Vec<_>, Vec<_>) = addends
            .iter()
            .map(|&(entity, amount)| (bit(entity), amount))
            .partition(|&(bit, _)| bit >= LOW_BITS);
        Self { low: (0..POSITIONS).map(|position| total(&low, position, place)).collect(), high, place }
    }

    fn of_others(&self, id: usize) -> i64 {
        total(&self.high, id << LOW_BITS, self.place)
    }
}

fn total(amounts: &[(usize, i64)], position: usize, place: PlaceId) -> i64 {
    amounts.iter().map(|&(bit, amount)| amount * i64::from(position >> bit & 1 == place)).sum()
}

/// With the raft on one side.
pub fn tiles(classic: &Classic, bits: Bits, raft: PlaceId, meter: &mut Meter) -> Result<Vec<Tile>, Stop> {
    let (mut tiles, count) = (Vec::new(), 1 << bits.entities.len().saturating_sub(LOW_BITS));
    meter.reserve(&mut tiles, count)?;
    // Filling them all at once would delay a cancel.
    while tiles.len() < count {
        meter.check()?;
        tiles.resize(count.min(tiles.len() + (1 << 15)), Tile::FULL);
    }
    for place in [0, 1] {
        let rules = classic.ground_rules(|addends| Rc::new(Sum::new(bits, addends, place)));
        for rule in rules.filter(|rule| rule.scope.covers(place)) {
            // A list of patterns is one rule, but each of them reads far fewer.
            let parts = if let Expr::Or(parts) = rule.forbidden { parts } else { vec![rule.forbidden] };
            parts.iter().try_for_each(|part| forbid(part, place == raft, &mut tiles, meter))?;
        }
    }
    Ok(tiles)
}

fn forbid(
    rule: &Expr<GroundTerm<Rc<Sum>>>,
    has_raft: bool,
    tiles: &mut [Tile],
    meter: &mut Meter,
) -> Result<(), Stop> {
    let mut sums = Vec::new();
    let numbered = rule.map(|term| match term {
        GroundTerm::Sum(sum) => {
            sums.push(sum.clone());
            Some(sums.len() - 1)
        }
        GroundTerm::Raft => None,
    });
    let (mut known, mut others) = (HashMap::<Vec<i64>, Tile>::new(), Vec::new());
    let (size, bytes_each) = (rule.size() as u64, 8 * sums.len() + 2 * size_of::<Tile>());
    for (id, tile) in tiles.iter_mut().enumerate().filter(|(_, tile)| !tile.is_empty()) {
        others.clear();
        others.extend(sums.iter().map(|sum| sum.of_others(id)));
        if known.len() * bytes_each > MOST_REMEMBERED {
            known.clear();
        }
        let mut work = 4 + size;
        let lawful = known.entry_ref(&others[..]).or_insert_with(|| {
            work += size * POSITIONS as u64;
            Tile::of(|low| {
                !numbered.holds(&|leaf| leaf.map_or(has_raft.into(), |sum| sums[sum].low[low] + others[sum]))
            })
        });
        *tile = *tile & *lawful;
        meter.tick(work)?;
    }
    Ok(())
}
