//! Values that are each stored as a part of their room, and charged to whoever last changed them.

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    game::Payer,
    store::{
        Part, StoreError,
        format::{from_json, to_json},
    },
};

pub(super) trait Row: Serialize + DeserializeOwned {
    /// A part's key is this, a slash and the id.
    const KIND: &str;

    fn id(&self) -> u64;
}

/// Told of each change in the bytes of memory that an address holds.
pub(crate) type Charge<'a> = &'a mut dyn FnMut(Payer, isize);

pub(super) struct Table<T> {
    /// In order of the ids.
    rows: Vec<Stored<T>>,
    /// The ids that have changed since the last `settle`, each with what it was charged before.
    changed: Vec<(u64, Payer, u32)>,
}

struct Stored<T> {
    value: T,
    payer: Payer,
    bytes: u32,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), changed: Vec::new() }
    }
}

impl<T: Row> Table<T> {
    /// From those of `parts` that are of its kind.
    pub fn load(parts: &[Part]) -> Result<Self, StoreError> {
        let own = parts
            .iter()
            .filter(|part| part.key.split_once('/').is_some_and(|(kind, _)| kind == T::KIND));
        let read = |part: &Part| {
            Ok(Stored {
                value: from_json(&part.data)?,
                payer: part.payer,
                bytes: Self::bytes(&part.data),
            })
        };
        let mut rows = own.map(read).collect::<Result<Vec<Stored<T>>, StoreError>>()?;
        rows.sort_unstable_by_key(|row| row.value.id());
        rows.shrink_to_fit();
        Ok(Self { rows, changed: Vec::new() })
    }

    /// A value's text takes no more memory than its JSON does.
    fn bytes(json: &[u8]) -> u32 {
        (size_of::<Stored<T>>() + json.len()) as u32
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.rows.iter().map(|row| &row.value)
    }

    pub fn get(&self, id: u64) -> Option<&T> {
        self.find(id).ok().map(|index| &self.rows[index].value)
    }

    /// The value is stored again, whether or not it is then changed.
    pub fn get_mut(&mut self, id: u64) -> Option<&mut T> {
        let index = self.find(id).ok()?;
        self.note_change(index);
        Some(&mut self.rows[index].value)
    }

    /// Changes each value that `applies` to.
    pub fn update_where(&mut self, applies: impl Fn(&T) -> bool, mut change: impl FnMut(&mut T)) {
        for index in 0..self.rows.len() {
            if applies(&self.rows[index].value) {
                self.note_change(index);
                change(&mut self.rows[index].value);
            }
        }
    }

    pub fn insert(&mut self, value: T) {
        self.remove(value.id());
        let (Ok(index) | Err(index)) = self.find(value.id());
        // Most rooms have a few rows, and most of a server's memory is such rooms.
        if self.rows.len() == self.rows.capacity() {
            self.rows.reserve_exact(1 + self.rows.len() / 4);
        }
        self.rows.insert(index, Stored { value, payer: None, bytes: 0 });
        self.note_change(index);
    }

    pub fn remove(&mut self, id: u64) -> Option<T> {
        let index = self.find(id).ok()?;
        self.note_change(index);
        Some(self.rows.remove(index).value)
    }

    fn find(&self, id: u64) -> Result<usize, usize> {
        self.rows.binary_search_by_key(&id, |row| row.value.id())
    }

    fn note_change(&mut self, index: usize) {
        let Stored { value, payer, bytes } = &mut self.rows[index];
        self.changed.push((value.id(), *payer, std::mem::take(bytes)));
    }

    /// Puts what has changed into `parts`, at the cost of `payer`.
    #[inline]
    pub fn settle(&mut self, payer: Payer, parts: &mut Vec<Part>, charge: Charge) {
        if !self.changed.is_empty() {
            self.settle_changes(payer, parts, charge);
        }
    }

    fn settle_changes(&mut self, payer: Payer, parts: &mut Vec<Part>, charge: Charge) {
        let mut changed = std::mem::take(&mut self.changed);
        changed.iter().for_each(|&(_, earlier, bytes)| charge(earlier, -(bytes as isize)));
        changed.sort_unstable_by_key(|&(id, ..)| id);
        changed.dedup_by_key(|&mut (id, ..)| id);
        let already_there = parts.len();
        for (id, ..) in changed {
            let mut part = Part { key: format!("{}/{id}", T::KIND), data: Vec::new(), payer };
            if let Ok(index) = self.find(id) {
                let row = &mut self.rows[index];
                part.data = to_json(&row.value);
                (row.payer, row.bytes) = (payer, Self::bytes(&part.data));
                charge(payer, row.bytes as isize);
            }
            match parts[..already_there].iter_mut().find(|earlier| earlier.key == part.key) {
                Some(earlier) => *earlier = part,
                None => parts.push(part),
            }
        }
    }

    /// Charges all that is settled, as for a room that has just been loaded.
    pub fn charge_all(&self, charge: Charge) {
        self.rows.iter().for_each(|row| charge(row.payer, row.bytes as isize));
        self.changed.iter().for_each(|&(_, payer, bytes)| charge(payer, bytes as isize));
    }
}
