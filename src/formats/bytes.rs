//! Bytes that may lie outside the wasm, so that a mesh can be copied out of its file with no copy of the file.

use crate::{Result, limits};
use bytemuck::Pod;
use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

/// Where bytes lie.
pub(crate) trait Store {
    /// Fills `out` with those from `start`.
    fn copy(&self, start: usize, out: &mut [u8]);
    /// All of them, if they can be had without a copy.
    fn at_hand(&self) -> Option<&[u8]>;
    /// All of them, brought in if need be.
    fn whole(&self) -> Result<&[u8]>;
}

impl Store for Vec<u8> {
    fn copy(&self, start: usize, out: &mut [u8]) {
        out.copy_from_slice(&self[start..][..out.len()]);
    }

    fn at_hand(&self) -> Option<&[u8]> {
        Some(self)
    }

    fn whole(&self) -> Result<&[u8]> {
        Ok(self)
    }
}

/// A stretch of a [`Store`]. Clones share it.
#[derive(Clone)]
pub(crate) struct Bytes {
    store: Rc<dyn Store>,
    range: Range<usize>,
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::new(bytes.len(), bytes)
    }
}

impl Bytes {
    pub fn new(length: usize, store: impl Store + 'static) -> Self {
        Self { store: Rc::new(store), range: 0..length }
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Where they lie. Two that are alive have the same only if they are the same bytes.
    pub fn place(&self) -> [usize; 3] {
        [Rc::as_ptr(&self.store).addr(), self.range.start, self.range.end]
    }

    /// `None` if it reaches past the end.
    pub fn part(&self, start: usize, length: usize) -> Option<Self> {
        let end = start.checked_add(length).filter(|&end| end <= self.len())?;
        Some(Self { store: self.store.clone(), range: self.range.start + start..self.range.start + end })
    }

    /// A copy of the first `most`, or of all if there are fewer.
    pub fn head(&self, most: usize) -> Vec<u8> {
        self.copied(0, most.min(self.len()))
    }

    /// A copy of `count` numbers from the byte `start`. They must lie inside.
    pub fn copied<T: Pod>(&self, start: usize, count: usize) -> Vec<T> {
        let mut numbers = vec![T::zeroed(); count];
        self.store.copy(self.range.start + start, bytemuck::cast_slice_mut(&mut numbers));
        numbers
    }

    /// Copied only if they lie outside.
    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match self.store.at_hand() {
            Some(all) => Ok(all[self.range.clone()].into()),
            None => limits::check_memory(self.len()).map(|()| self.copied(0, self.len()).into()),
        }
    }

    /// This brings in the whole store, and so suits a whole file.
    pub fn as_slice(&self) -> Result<&[u8]> {
        Ok(&self.store.whole()?[self.range.clone()])
    }
}
