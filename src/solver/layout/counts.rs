//! From a packed state to the counts that the judge reads, and back after a crossing.

use super::Layout;
use super::class::Storage;
use crate::game::{Counts, Game, Leg};

/// Working space for [`Layout::write`].
#[derive(Debug, Default)]
pub struct Scratch {
    row: Vec<u32>,
    /// The listed classes that have changed, and so must be sorted again.
    relisted: Vec<usize>,
}

impl Layout {
    /// Counts a state for the judge.
    pub fn read(&self, game: &Game, state: &[u64], counts: &mut Counts) {
        counts.clear(self.shared_counters(state));
        self.read_rafts_and_history(game, state, counts);
        self.each_batch(state, |batch| {
            let packed = &self.classes[batch.class];
            counts.add(game, batch.class, packed.class.leaders[0], packed.digits(batch), batch.count);
        });
    }

    /// Whether [`Self::read_changes`] applies: each class is one batch, and only its locations change.
    pub fn has_fixed_batches(&self) -> bool {
        !self.merges() && self.shared_counters.is_empty()
    }

    /// The same as [`Self::read`], for counts that were last read from `before`. In a large cast, states that are
    /// expanded in a row differ in very few.
    pub fn read_changes(&self, game: &Game, before: &[u64], state: &[u64], counts: &mut Counts) {
        counts.disembark(game);
        self.read_rafts_and_history(game, state, counts);
        for (class, packed) in self.classes.iter().enumerate() {
            let Storage::Listed(fields) = &packed.storage else { unreachable!("a lone unit is listed") };
            for (role, field) in
                fields.iter().enumerate().filter(|(_, field)| field.get(before) != field.get(state))
            {
                counts.relocate(game, class, role, field.get(state) as usize);
            }
        }
    }

    #[inline]
    fn read_rafts_and_history(&self, game: &Game, state: &[u64], counts: &mut Counts) {
        (0..self.rafts.len()).for_each(|raft| counts.rafts[raft] = self.raft(state, raft));
        counts.history = self.history.get(game, state);
    }

    /// Turns the state that the counts were read from into the one after a crossing that the judge has passed.
    #[inline]
    pub fn write(
        &self,
        game: &Game,
        counts: &Counts,
        leg: Leg,
        state: &mut [u64],
        Scratch { row, relisted }: &mut Scratch,
    ) {
        self.rafts[leg.raft].iter().for_each(|field| field.set(state, leg.to as u64));
        self.history.set(game, state, counts.history.index + 1, Some(counts.load));
        self.shared_counters
            .iter()
            .zip(counts.shared_counters_after(game))
            .for_each(|(field, &value)| field.set(state, value.into()));
        for batch in counts.changed(game) {
            let packed = &self.classes[batch.class];
            match &packed.storage {
                Storage::Counted { fields, .. } => {
                    counts.digits_before(game, batch, leg, row);
                    fields[packed.row_index(row)].add(state, -(batch.count as i64));
                    counts.digits_after(game, batch, leg, row);
                    fields[packed.row_index(row)].add(state, batch.count as i64);
                }
                Storage::Listed(fields) if packed.class.leaders.len() == 1 => {
                    counts.digits_after(game, batch, leg, row);
                    fields.iter().zip(&*row).for_each(|(field, &digit)| field.set(state, digit.into()));
                }
                Storage::Listed(_) if relisted.contains(&batch.class) => {}
                Storage::Listed(_) => relisted.push(batch.class),
            }
        }
        for class in relisted.drain(..) {
            let batches =
                counts.batches.iter().filter(|batch| batch.class == class && batch.count > 0).map(|batch| {
                    counts.digits_after(game, batch, leg, row);
                    (row.clone(), batch.count)
                });
            self.classes[class].store(batches, state);
        }
    }
}
