//! A list of at most eight items, which is all that a cell's neighbourhood holds.

use std::ops::Deref;

/// Kept inline, because the solver makes thousands of them for each guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Few<T> {
    len: u8,
    items: [T; 8],
}

impl<T> Few<T> {
    pub fn push(&mut self, item: T) {
        self.items[usize::from(self.len)] = item;
        self.len += 1;
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

impl<T: Copy + Default> FromIterator<T> for Few<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut few = Self::default();
        items.into_iter().for_each(|item| few.push(item));
        few
    }
}
