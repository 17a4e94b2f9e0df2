//! Exact binomial coefficients, each worked out once.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::search::{Meter, Stop};

#[derive(Debug, Default)]
pub struct Binomials {
    rows: HashMap<usize, Vec<BigUint>>,
}

fn words(number: &BigUint) -> u64 {
    number.bits() / 64 + 1
}

/// Arithmetic leaves spare capacity, and the allocator gaps, of up to the number's own size.
pub fn bytes(number: &BigUint) -> usize {
    16 * words(number) as usize + 64
}

/// Books a number that is kept.
pub fn keep(number: &BigUint, meter: &mut Meter) -> Result<(), Stop> {
    meter.tick(words(number))?;
    meter.claim(bytes(number))
}

impl Binomials {
    /// Multiplies a number by n choose k.
    pub fn scale(&mut self, number: &mut BigUint, n: usize, k: usize, meter: &mut Meter) -> Result<(), Stop> {
        let k = k.min(n - k);
        if k == 0 {
            return Ok(());
        }
        let row = self.rows.entry(n).or_insert_with(|| vec![BigUint::from(1_u8)]);
        while row.len() <= k {
            let next = &row[row.len() - 1] * (n - row.len() + 1) / row.len();
            keep(&next, meter)?;
            row.push(next);
        }
        meter.tick(words(number) * words(&row[k]) / 4)?;
        *number *= &row[k];
        Ok(())
    }
}
