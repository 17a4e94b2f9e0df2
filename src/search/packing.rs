//! Small numbers packed into the words of a state.

#[derive(Clone, Copy, Debug, Default)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    mask: u64,
}

impl Field {
    pub fn is_empty(self) -> bool {
        self.mask == 0
    }

    #[inline]
    pub fn get(self, state: &[u64]) -> u64 {
        state[self.word] >> self.shift & self.mask
    }

    /// The field may leave its range on the way, as long as it is back once all changes are made.
    #[inline]
    pub fn add(self, state: &mut [u64], change: i64) {
        state[self.word] = state[self.word].wrapping_add_signed(change << self.shift);
    }

    #[inline]
    pub fn set(self, state: &mut [u64], value: u64) {
        state[self.word] = state[self.word] & !(self.mask << self.shift) | (value & self.mask) << self.shift;
    }
}

#[derive(Debug, Default)]
pub struct Allocator {
    word: usize,
    used: u32,
}

impl Allocator {
    pub fn words(&self) -> usize {
        self.word + 1
    }

    /// A field for the numbers up to `largest`. None straddles two words.
    pub fn field(&mut self, largest: u64) -> Field {
        let Some(bits) = largest.checked_ilog2().map(|log| log + 1) else { return Field::default() };
        if self.used + bits > u64::BITS {
            (self.word, self.used) = (self.word + 1, 0);
        }
        self.used += bits;
        Field { word: self.word, shift: self.used - bits, mask: u64::MAX >> (u64::BITS - bits) }
    }
}
