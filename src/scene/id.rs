//! Numbers that tell things apart.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{cmp, fmt, hash};

/// A number that was never handed out before, and is above all that were.
pub(crate) fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Tells one scene from every other, its own clones included.
#[derive(Debug)]
pub(super) struct Identity(pub u64);

impl Default for Identity {
    fn default() -> Self {
        Self(fresh_number())
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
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
impl<T> hash::Hash for Id<T> {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}
