//! A stable sort that is compiled only once.
//!
//! The standard library compiles about 10 kB of sorting for each type and comparison, and a hundred of those are a tenth
//! of the release build. This sorts the indices instead, and then moves the items. Hot loops and plain numbers still use
//! the standard sorts.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each key is worked out once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (one, other) in swaps(self.len(), &mut |one, other| compare(&self[one], &self[other])) {
            self.swap(one, other);
        }
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        for (one, other) in swaps(self.len(), &mut |one, other| keys[one].cmp(&keys[other])) {
            self.swap(one, other);
        }
    }
}

/// The swaps that sort so many items. For `c a b` the indices sort to 1, 2, 0, so they are (0, 1) and (1, 2).
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps) = (Vec::from_iter(0..count), Vec::new());
    sources.sort_by(|&one, &other| compare(one, other));
    for first in 0..count {
        let mut at = first;
        while sources[at] != first && sources[at] != at {
            swaps.push((at, sources[at]));
            at = std::mem::replace(&mut sources[at], at);
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::Order;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for mut items in (0..6).permutations(6) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item / 2);
            items.order_by_key(|item| item / 2);
            assert_eq!(items, expected);
        }
    }
}
