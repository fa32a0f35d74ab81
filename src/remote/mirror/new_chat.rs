//! Which lines of chat are new, since every `state` repeats them.

use super::lists::keep_latest;
use crate::protocol::Chat;

#[derive(Clone, Debug, Default)]
pub(super) struct NewChat {
    pub lines: Vec<Chat>,
    /// The numbers of the asides heard. A `state` leaves them out while the client competes, and
    /// afterwards has them between lines that are known.
    asides: Vec<u64>,
}

impl NewChat {
    /// Takes those of `fresh` as new that do not repeat `known`.
    pub fn sift(&mut self, known: &[Chat], fresh: &[Chat]) {
        let repeated = fresh.iter().rposition(|line| known.contains(line)).map_or(0, |at| at + 1);
        let is_new = |&(index, line): &(usize, &Chat)| match line.aside {
            true => !self.asides.contains(&line.line),
            false => index >= repeated,
        };
        let lines: Vec<_> =
            fresh.iter().enumerate().filter(is_new).map(|(_, line)| line.clone()).collect();
        lines.into_iter().for_each(|line| self.push(line));
    }

    pub fn push(&mut self, line: Chat) {
        self.asides.extend(line.aside.then_some(line.line));
        keep_latest(&mut self.asides);
        self.lines.push(line);
    }
}
