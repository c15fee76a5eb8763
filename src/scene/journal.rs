//! Says what was touched lately, to any number of readers that each remember how far they have read.

use super::Handle;
use std::collections::VecDeque;

/// The least that is remembered, however few things there are.
const SHORTEST: usize = 256;

/// How far a reader has read. A new one has missed everything.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor(Option<u64>);

/// What a reader has to look at again.
pub(crate) enum Touched {
    /// These were added, changed or removed. One may be named twice.
    Some(Vec<Handle>),
    /// So much that looking at everything is no slower.
    All,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    recent: VecDeque<Handle>,
    /// How many entries there ever were.
    end: u64,
}

impl Journal {
    /// Notes a touch of one of `count` things. It forgets the touches before the last `count`.
    pub fn note(&mut self, handle: Handle, count: usize) {
        while self.recent.len() >= count.max(SHORTEST) {
            self.recent.pop_front();
        }
        self.recent.push_back(handle);
        self.end += 1;
    }

    pub fn note_all(&mut self) {
        self.recent.clear();
        self.end += 1;
    }

    /// What was touched since `cursor`, which moves on to now.
    pub fn read(&self, cursor: &mut Cursor) -> Touched {
        let unread = cursor.0.replace(self.end).map_or(u64::MAX, |read| self.end - read);
        if unread > self.recent.len() as u64 {
            return Touched::All;
        }
        Touched::Some(self.recent.range(self.recent.len() - unread as usize..).copied().collect())
    }
}
