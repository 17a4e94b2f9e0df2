//! The same work on many items, shared among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{Builder, scope};

use super::order::Order;

/// The results, in the order of the items. The calling thread takes part, so it is enough if the system gives no other.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_part = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        Vec::from_iter(indices.map_while(|index| Some((index, work(items.get(index)?)))))
    };
    let mut results = scope(|scope| {
        let others =
            (1..threads.min(items.len())).filter_map(|_| Builder::new().spawn_scoped(scope, take_part).ok());
        let (others, mut results) = (Vec::from_iter(others), take_part());
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.order_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
