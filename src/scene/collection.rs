//! The things of one sort in a scene.

use super::id::fresh_number;
use super::journal::{Cursor, Journal, Touched};
use crate::rank::Rank;
use slotmap::SlotMap;
use std::borrow::Borrow;

slotmap::new_key_type! {
    /// Finds a thing in its collection without a search, for as long as it stays there.
    pub(crate) struct Handle;
}

#[derive(Clone, Debug)]
pub(crate) struct Entry<K, T> {
    pub key: K,
    pub value: T,
    /// New each time that the value is replaced. Equal versions mean equal values, even between two scenes, apart
    /// from what the bulk setters write.
    pub version: u64,
}

/// A scene's lights, objects, materials, meshes, images or groups, in the order of their ids or names.
#[derive(Clone, Debug)]
pub struct Collection<K: Ord, T> {
    entries: SlotMap<Handle, Entry<K, T>>,
    /// Unlike the standard map, it finds the nth key and a key's place without counting.
    order: indexset::BTreeMap<K, Handle>,
    journal: Journal,
    revision: u64,
}

impl<K: Ord, T> Default for Collection<K, T> {
    fn default() -> Self {
        Self { entries: SlotMap::default(), order: Default::default(), journal: Journal::default(), revision: 0 }
    }
}

impl<K: Ord + Clone, T> Collection<K, T> {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The one with this id or name.
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&T>
    where
        K: Borrow<Q>,
    {
        self.handle(key).map(|handle| &self.entries[handle].value)
    }

    /// The id or name of the one at this place in the order.
    pub fn key_at(&self, index: usize) -> Option<&K> {
        self.order.get_index(index).map(|(key, _)| key)
    }

    /// How many come before this id or name.
    pub fn index_of(&self, key: &K) -> usize {
        self.order.rank(key)
    }

    /// Each with its id or name, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &T)> {
        self.order.iter().map(|(key, &handle)| (key, &self.entries[handle].value))
    }

    /// Each, in order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.iter().map(|(_, value)| value)
    }

    pub(crate) fn handle<Q: Ord + ?Sized>(&self, key: &Q) -> Option<Handle>
    where
        K: Borrow<Q>,
    {
        self.order.get(key).copied()
    }

    /// In order.
    pub(crate) fn handles(&self) -> impl Iterator<Item = Handle> {
        self.order.values().copied()
    }

    pub(crate) fn entry(&self, handle: Handle) -> Option<&Entry<K, T>> {
        self.entries.get(handle)
    }

    /// The values of these handles, in order.
    pub(super) fn in_order(&self, handles: &[Handle]) -> impl Iterator<Item = &T> {
        let rank = |(at, &handle)| Rank::by_number(self.index_of(&self.entries[handle].key), at);
        let mut ranks: Vec<_> = handles.iter().enumerate().map(rank).collect();
        Rank::sort(&mut ranks);
        ranks.into_iter().map(|rank| &self.entries[handles[rank.item as usize]].value)
    }

    /// A fresh number from the last change.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn touched_since(&self, cursor: &mut Cursor) -> Touched {
        self.journal.read(cursor)
    }

    /// Those that were added or changed since `cursor`, for a reader that need not hear of removals.
    pub(crate) fn changed_since(&self, cursor: &mut Cursor) -> Vec<Handle> {
        match self.touched_since(cursor) {
            Touched::Some(handles) => handles,
            Touched::All => self.handles().collect(),
        }
    }

    /// Adds, replaces or, given `None`, removes. Returns the handle, unless there was nothing to remove, and the
    /// value from before.
    pub(super) fn put(&mut self, key: &K, value: Option<T>) -> (Option<Handle>, Option<T>) {
        let version = fresh_number();
        let (handle, old) = match (self.handle(key), value) {
            (None, None) => return (None, None),
            (None, Some(value)) => {
                let handle = self.entries.insert(Entry { key: key.clone(), value, version });
                self.order.insert(key.clone(), handle);
                (handle, None)
            }
            (Some(handle), Some(value)) => {
                let entry = &mut self.entries[handle];
                entry.version = version;
                (handle, Some(std::mem::replace(&mut entry.value, value)))
            }
            (Some(handle), None) => {
                self.order.remove(key);
                (handle, self.entries.remove(handle).map(|entry| entry.value))
            }
        };
        self.journal.note(handle, self.len());
        self.revision = version;
        (Some(handle), old)
    }

    /// Those from this place in the order on.
    pub(super) fn values_from(&self, first: usize) -> impl Iterator<Item = &T> {
        handles_from(&self.order, first).map(|handle| &self.entries[handle].value)
    }

    /// Writes one of `rows` into each value from `first` on. The versions stay, so what is written must be no name,
    /// shape or switch.
    pub(super) fn write_rows<Row>(&mut self, first: usize, rows: &[Row], write: impl Fn(&mut T, &Row)) {
        let (count, is_all) = (self.len(), rows.len() == self.len());
        for (handle, row) in handles_from(&self.order, first).zip(rows) {
            write(&mut self.entries[handle].value, row);
            if !is_all {
                self.journal.note(handle, count);
            }
        }
        if is_all {
            self.journal.note_all();
        }
        self.revision = fresh_number();
    }
}

fn handles_from<K: Ord>(order: &indexset::BTreeMap<K, Handle>, first: usize) -> impl Iterator<Item = Handle> {
    let rest = (first < order.len()).then(|| order.range_idx(first..));
    rest.into_iter().flatten().map(|(_, &handle)| handle)
}
