//! The numbers that deduction has still to look at.

use super::cell_id::CellId;

/// The numbers whose surroundings have changed since they were last looked at.
#[derive(Clone)]
pub(super) struct Worklist {
    pub alone: Queue,
    pub in_pairs: Queue,
}

impl Worklist {
    pub fn new(squares: usize) -> Self {
        let queue = Queue { ids: Vec::new(), holds: vec![false; squares] };
        Self { alone: queue.clone(), in_pairs: queue }
    }

    pub fn add(&mut self, number: CellId) {
        self.alone.push(number);
    }

    pub fn heap_bytes(&self) -> usize {
        let bytes = |it: &Queue| it.ids.capacity() * size_of::<CellId>() + it.holds.capacity();
        bytes(&self.alone) + bytes(&self.in_pairs)
    }
}

#[derive(Clone)]
pub(super) struct Queue {
    ids: Vec<CellId>,
    holds: Vec<bool>,
}

impl Queue {
    pub fn push(&mut self, id: CellId) {
        if !std::mem::replace(&mut self.holds[id.index()], true) {
            self.ids.push(id);
        }
    }

    pub fn pop(&mut self) -> Option<CellId> {
        self.ids.pop().inspect(|id| self.holds[id.index()] = false)
    }
}
