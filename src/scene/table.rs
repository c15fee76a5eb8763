//! The one ordered map of the scene. `BTreeMap` would add its own few kilobytes of wasm for each value type.

use std::borrow::Borrow;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{cmp, fmt};

/// A number that was never handed out before, and is above all that were.
pub(crate) fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Names a light or an object for as long as the program runs. Scene order is the order of the ids.
pub struct Id<T>(u64, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// An id that nothing has yet.
    pub fn fresh() -> Self {
        Self::from_number(fresh_number())
    }

    /// The id that [`Id::number`] came from.
    pub fn from_number(number: u64) -> Self {
        Self(number, PhantomData)
    }

    /// The id as a plain number, to pass through JavaScript or the DOM.
    pub fn number(self) -> u64 {
        self.0
    }
}

// Written out because deriving would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{}", self.0)
    }
}

/// Values sorted by key. A removal leaves a hole, so that removing many and undoing it both take linear time.
#[derive(Clone, Debug)]
pub struct Table<K, V> {
    entries: Vec<(K, Option<V>)>,
    len: usize,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), len: 0 }
    }
}

impl<K: Ord, V: PartialEq> PartialEq for Table<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<K: Ord, V> Table<K, V> {
    /// The number of values.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The value under `key`.
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.entries[self.search(key).ok()?].1.as_ref()
    }

    /// Keys and values, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> + Clone {
        self.entries.iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
    }

    /// Values, in order.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &V> + Clone {
        self.entries.iter().filter_map(|(_, value)| value.as_ref())
    }

    /// Values to change, in order.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.iter_mut().filter_map(|(_, value)| value.as_mut())
    }

    /// Adds or replaces a value, and returns the old one.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.put(key, Some(value))
    }

    /// Takes a value out.
    pub fn remove(&mut self, key: &K) -> Option<V> {
        let index = self.search(key).ok()?;
        self.entries[index].1.take().inspect(|_| self.len -= 1)
    }

    pub(crate) fn put(&mut self, key: K, value: Option<V>) -> Option<V> {
        self.len += usize::from(value.is_some());
        let old = match self.search(&key) {
            Ok(index) => std::mem::replace(&mut self.entries[index].1, value),
            Err(index) => {
                self.entries.insert(index, (key, value));
                if self.entries.len() > 2 * self.len {
                    self.entries.retain(|(_, value)| value.is_some());
                }
                None
            }
        };
        self.len -= usize::from(old.is_some());
        old
    }

    /// How many values come before `key`.
    pub(crate) fn rank(&self, key: &K) -> usize {
        self.iter().take_while(|(other, _)| *other < key).count()
    }

    fn search<Q: Ord + ?Sized>(&self, key: &Q) -> Result<usize, usize>
    where
        K: Borrow<Q>,
    {
        self.entries.binary_search_by(|(other, _)| other.borrow().cmp(key))
    }
}
