//! Where one scene is saved, and how far behind storage is.

use super::entry::{Entry, Save, selection_key};
use super::parts::{Packed, Part};
use crate::studio::{Item, Work};
use manylights::scene::Id;
use manylights::{Camera, Scene};
use std::rc::Rc;

/// To be made whole or not at all.
pub struct Write {
    pub entry: Entry,
    /// The save that the slot must still hold. `None` for a new slot, which no one else knows of.
    pub over: Option<Save>,
    /// Whether to empty the slot first.
    pub whole: bool,
    pub parts: Vec<Part>,
}

/// How a write ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Written,
    /// The slot was deleted or written by someone else, and was left alone.
    Conflict,
    Failed,
}

#[derive(Default)]
pub struct Record {
    /// More than one if it was opened again while it was still in the history.
    pub scenes: Vec<Id<Scene>>,
    /// The scene while it is closed but not yet saved.
    pub closed: Option<Rc<Work>>,
    pub worked: bool,
    /// The newest save that it is known to have.
    pub saved: Option<Save>,
    /// Whether the next write may go over `saved`.
    pub owns_slot: bool,
    /// Whether it has changed since the last write began.
    pub due: bool,
    pub writing: Option<Save>,
    /// The version, camera and selection when last looked at.
    seen: Option<(u64, Camera, Option<Item>)>,
    packed: Packed,
    /// Whether the slot will hold the parts that `packed` has given out, once `writing` is done. That is not known of a
    /// save that was only read, so the first write is whole, and leaves no part of an older version.
    is_in_step: bool,
    replaces: Vec<String>,
}

impl Record {
    pub fn of(scene: Id<Scene>) -> Self {
        Self { scenes: vec![scene], ..Self::default() }
    }

    /// Says whether the scene has changed since the last look.
    pub fn look_at(&mut self, work: &Work) -> bool {
        let now = Some((work.version, work.scene.camera().clone(), work.selection.active.clone()));
        self.worked = work.identity.worked;
        std::mem::replace(&mut self.seen, now) != self.seen
    }

    pub fn is_behind(&self) -> bool {
        self.due || self.writing.is_some()
    }

    /// The next write goes to a new slot, and takes the place of this one unless another tab has written it since.
    pub fn move_out(&mut self) {
        let owned = std::mem::take(&mut self.owns_slot).then(|| self.saved.clone()).flatten();
        self.replaces.extend([owned, self.writing.take()].into_iter().flatten().map(|save| save.stamp));
        self.due = true;
    }

    /// Does a little of the next write's packing, and says whether it is all done.
    pub fn prepare(&mut self, scene: &Scene) -> bool {
        self.packed.pack_some(scene)
    }

    pub fn start_write(&mut self, work: &Work, stamp: String, time: f64) -> Write {
        let over = self.saved.clone().filter(|_| self.owns_slot);
        let whole = !std::mem::replace(&mut self.is_in_step, true) || over.is_none();
        let save = Save { slot: over.as_ref().map_or(&stamp, |over| &over.slot).clone(), stamp };
        (self.due, self.writing) = (false, Some(save.clone()));
        let entry = Entry {
            save,
            title: work.identity.title.clone(),
            selection: selection_key(&work.scene, work.selection.active.as_ref()),
            time,
            worked: self.worked,
            replaces: self.replaces.clone(),
            source: work.identity.source.clone(),
            thumbnail: work.identity.thumbnail.clone(),
        };
        Write { entry, over, whole, parts: self.packed.catch_up(&work.scene, whole) }
    }

    pub fn end_write(&mut self, ending: Ending) {
        let save = self.writing.take();
        match ending {
            Ending::Written => (self.saved, self.owns_slot) = (save, true),
            Ending::Conflict => (self.due, self.owns_slot) = (true, false),
            Ending::Failed => (self.due, self.is_in_step) = (true, false),
        }
        if self.closed.is_some() && !self.due {
            self.release();
        }
    }

    /// Frees the copies of a scene that is closed.
    pub fn release(&mut self) {
        (self.closed, self.packed, self.is_in_step) = Default::default();
    }
}
