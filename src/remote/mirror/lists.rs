//! The short lists of a state.

/// More chat and more hits than any screen shows.
const HISTORY: usize = 100;

/// Replaces the item that has the same key as `item`, or else appends it.
pub(super) fn upsert<T, K: PartialEq>(items: &mut Vec<T>, item: T, key: impl Fn(&T) -> K) {
    match items.iter_mut().find(|old| key(old) == key(&item)) {
        Some(old) => *old = item,
        None => items.push(item),
    }
}

pub(super) fn keep_latest<T>(items: &mut Vec<T>) {
    items.drain(..items.len().saturating_sub(HISTORY));
}
