//! Counts the reachable positions with everyone named, from a search that only counts like entities.

use num_bigint::BigUint;

use crate::game::{Game, Likeness, Position};
use crate::insight::binomials::{Binomials, keep};
use crate::search::{self, Limits, Meter, Objective, StateStore, Stop};
use crate::solver::{self, CountSpace, Layout, Reachable};

#[derive(Clone, Debug, Default)]
pub struct Positions {
    /// How many are first reached by each number of crossings.
    pub by_distance: Vec<BigUint>,
    /// How many states a search keeps for them, counting like entities instead of naming them.
    pub states: usize,
}

impl Positions {
    pub fn total(&self) -> BigUint {
        self.by_distance.iter().sum()
    }
}

pub fn count(game: &Game, start: &Position, meter: &mut Meter) -> Result<Positions, Stop> {
    if start.violation(game).is_some() {
        return Ok(Positions::default());
    }
    let layout = Layout::new(game, start, Likeness::Full);
    if let Some(Reachable { by_distance, states }) = solver::count_by_bitset(game, &layout, start, meter)? {
        let by_distance = by_distance.into_iter().map(BigUint::from).collect();
        return Ok(Positions { by_distance, states: states as usize });
    }
    meter.begin("breadth-first");
    let tree =
        search::explore(&CountSpace::new(game, &layout, start), Objective::Steps, Limits::NONE, meter)?;
    let (mut counted, mut binomials) = (StateStore::new(layout.words), Binomials::default());
    let (mut by_distance, mut batches) = (Vec::<BigUint>::new(), Vec::new());
    // Nodes come nearest first, so a position that several states share is counted at its least distance.
    for node in tree.undominated() {
        meter.tick(20 + layout.classes.len() as u64)?;
        let (position, distance) = (layout.without_memory(tree.state(node)), tree.cost(node).steps as usize);
        let known = counted.count();
        if layout.has_memory() && (counted.intern(&position, meter)? as usize) < known {
            continue;
        }
        batches.clear();
        layout.each_batch(&position, |batch| batches.push(Batch { class: batch.class, count: batch.count }));
        let namings = namings(&batches, &mut binomials, meter)?;
        if by_distance.len() <= distance {
            keep(&namings, meter)?;
            by_distance.resize(distance + 1, BigUint::ZERO);
        }
        by_distance[distance] += namings;
    }
    Ok(Positions { by_distance, states: tree.states.count() })
}

struct Batch {
    class: usize,
    count: usize,
}

/// The ways to deal each class's units to its batches. Five missionaries in batches of 2 and 3 have
/// (2 choose 2) × (5 choose 3) = 10.
fn namings(batches: &[Batch], binomials: &mut Binomials, meter: &mut Meter) -> Result<BigUint, Stop> {
    let mut namings = BigUint::from(1_u8);
    for of_class in batches.chunk_by(|one, other| one.class == other.class) {
        let mut units = 0;
        for batch in of_class {
            units += batch.count;
            binomials.scale(&mut namings, units, batch.count, meter)?;
        }
    }
    Ok(namings)
}
