//! Vertex data that is made on the CPU, and knows which of it the GPU lacks.

use crate::rank::Rank;
use bytemuck::Pod;
use std::ops::Range;

/// Uploads for one stream in one frame. Many small ones are slow on iOS.
const MOST_UPLOADS: usize = 64;

/// Names the buffer that a stream is kept in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StreamId {
    Opaque,
    Blended,
    Occluders,
    Casters,
    Dots,
    Outline,
}

impl StreamId {
    pub const COUNT: usize = Self::Outline as usize + 1;
}

/// All of a stream, and the bytes of it that have changed.
pub(crate) struct StreamUpload<'a> {
    pub stream: StreamId,
    pub bytes: &'a [u8],
    pub changed: Vec<Range<usize>>,
}

#[derive(Default)]
pub(super) struct Stream<T> {
    items: Vec<T>,
    /// The GPU has the items before this one, but for those in `changed`.
    sent: usize,
    changed: Vec<Rank>,
}

impl<T: Pod> Stream<T> {
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.changed.clear();
        self.sent = 0;
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Adds room at the end.
    pub fn grow(&mut self, by: usize) {
        self.items.resize(self.items.len() + by, T::zeroed());
    }

    pub fn set(&mut self, index: usize, item: T) {
        self.items[index] = item;
        if index < self.sent {
            self.changed.push(Rank::by_number(index, index));
        }
    }

    /// What the GPU lacks. It counts as sent from here on.
    pub fn upload(&mut self, stream: StreamId) -> StreamUpload<'_> {
        let (mut changed, size) = (Vec::<Range<usize>>::new(), size_of::<T>());
        let small_gap = self.sent / MOST_UPLOADS * size;
        Rank::sort(&mut self.changed);
        for start in self.changed.drain(..).map(|rank| rank.item as usize * size) {
            match changed.last_mut() {
                Some(last) if start <= last.end + small_gap => last.end = start + size,
                _ => changed.push(start..start + size),
            }
        }
        if self.sent < self.items.len() {
            changed.push(self.sent * size..self.items.len() * size);
        }
        self.sent = self.items.len();
        StreamUpload { stream, bytes: bytemuck::cast_slice(&self.items), changed }
    }
}
