//! Decides what is saved where. It knows no DOM and no database: it hands out writes, and is told how they ended.
//!
//! Each scene has its own record, found by its identity, so undo and redo cannot carry a slot to another scene. A
//! write names the save that it goes over. If the slot no longer holds that one, the scene moves whole to a new slot.

pub mod entry;
pub mod parts;
mod record;
#[cfg(test)]
mod tests;

pub use record::{Ending, Write};

use crate::studio::{Studio, Work};
use entry::{Entry, Save, selected_by};
use manylights::Scene;
use manylights::scene::Id;
use record::Record;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Saved,
    Due,
    Failed,
}

/// One tab's saves.
#[derive(Default)]
pub struct Saves {
    records: Vec<Record>,
    /// The place in `records` of the scene that is open.
    open: usize,
    /// From a failure until storage has caught up.
    pub failing: bool,
}

impl Saves {
    /// The scene that a page starts on is not saved until it changes.
    pub fn new(studio: &Studio) -> Self {
        let mut saves = Self::default();
        saves.open = saves.place_of(studio.identity().id);
        saves.records[saves.open].look_at(studio.work());
        saves
    }

    /// Says that the scene just opened was read from `entry`. If that is `held` by another tab, it goes on in a copy.
    pub fn resume(&mut self, studio: &mut Studio, entry: &Entry, held: bool) {
        studio.select(selected_by(&entry.selection, studio.scene()));
        studio.set_worked(entry.worked && !held);
        self.follow_closed(studio);
        let id = studio.identity().id;
        let same = |record: &Record| record.owns_slot && record.saved.as_ref() == Some(&entry.save);
        match self.records.iter_mut().find(|record| same(record) && !record.is_behind() && !held) {
            Some(record) => record.scenes.push(id),
            None => {
                let place = self.place_of(id);
                (self.records[place].saved, self.records[place].owns_slot) = (Some(entry.save.clone()), !held);
            }
        }
        self.open = self.place_of(id);
        self.records[self.open].look_at(studio.work());
    }

    /// Catches up with the studio, and says whether anything has changed.
    pub fn follow(&mut self, studio: &mut Studio) -> bool {
        let closed = self.follow_closed(studio);
        let changed;
        (self.open, changed) = self.look_at(studio.work());
        self.records[self.open].closed = None;
        closed || changed
    }

    fn follow_closed(&mut self, studio: &mut Studio) -> bool {
        let closed = studio.take_closed();
        for scene in &closed {
            let (place, _) = self.look_at(scene);
            let record = &mut self.records[place];
            if record.worked && record.is_behind() {
                record.closed = Some(scene.clone());
            } else {
                record.release();
            }
        }
        !closed.is_empty()
    }

    fn look_at(&mut self, work: &Work) -> (usize, bool) {
        let place = self.place_of(work.identity.id);
        let changed = self.records[place].look_at(work);
        self.records[place].due |= changed;
        (place, changed)
    }

    fn place_of(&mut self, scene: Id<Scene>) -> usize {
        self.records.iter().rposition(|record| record.scenes.contains(&scene)).unwrap_or_else(|| {
            self.records.push(Record::of(scene));
            self.records.len() - 1
        })
    }

    /// Visits the records that could start a write now, each with its scene.
    fn each_due(&mut self, studio: &Studio, visit: &mut dyn FnMut(&mut Record, &Work)) {
        for record in self.records.iter_mut().filter(|record| record.due && record.writing.is_none()) {
            let closed = record.closed.clone();
            let open = record.scenes.contains(&studio.identity().id).then(|| studio.work());
            open.or(closed.as_deref()).iter().for_each(|work| visit(record, work));
        }
    }

    /// Does a little of the packing that [`Saves::writes`] would do at once, and says whether it is all done.
    pub fn prepare(&mut self, studio: &Studio) -> bool {
        let mut is_done = true;
        self.each_due(studio, &mut |record, work| is_done = is_done && record.prepare(&work.scene));
        is_done
    }

    /// The writes to start now. `stamp` must never repeat, in any tab.
    pub fn writes(&mut self, studio: &Studio, time: f64, stamp: &mut dyn FnMut() -> String) -> Vec<Write> {
        let mut writes = Vec::new();
        self.each_due(studio, &mut |record, work| writes.push(record.start_write(work, stamp(), time)));
        writes
    }

    /// A page that is closing gets no answers, so it cannot check a slot. This sends what is unsaved to new ones.
    pub fn prepare_to_close(&mut self) {
        self.records.iter_mut().filter(|record| record.is_behind()).for_each(Record::move_out);
    }

    /// Says whether it still mattered, which it does not if a later write has taken its place.
    pub fn ended(&mut self, save: &Save, ending: Ending) -> bool {
        let Some(record) = self.records.iter_mut().find(|record| record.writing.as_ref() == Some(save)) else {
            return false;
        };
        record.end_write(ending);
        self.failing = ending == Ending::Failed || (self.failing && self.unsaved().next().is_some());
        true
    }

    /// Stops trying to save the scenes that are closed. One that comes back by undo or redo is tried again.
    pub fn give_up(&mut self, studio: &mut Studio) {
        self.follow_closed(studio);
        self.records.iter_mut().filter(|record| record.closed.is_some()).for_each(Record::release);
    }

    fn unsaved(&self) -> impl Iterator<Item = &Record> {
        let wanted = self.records.iter().enumerate().filter(|(place, it)| *place == self.open || it.closed.is_some());
        wanted.map(|(_, record)| record).filter(|record| record.is_behind())
    }

    pub fn state(&self) -> State {
        match self.unsaved().next() {
            _ if self.failing => State::Failed,
            Some(_) => State::Due,
            None => State::Saved,
        }
    }

    /// Whether there is work that storage has refused.
    pub fn is_at_risk(&self) -> bool {
        self.failing && self.unsaved().any(|record| record.worked)
    }

    /// The slot that this tab keeps the open scene in.
    pub fn own_slot(&self) -> Option<&str> {
        let record = &self.records[self.open];
        let save = record.writing.as_ref().or(record.saved.as_ref().filter(|_| record.owns_slot));
        save.map(|save| &*save.slot)
    }

    pub fn is_kept_in(&self, scene: Id<Scene>, slot: &str) -> bool {
        let is_in_slot = |record: &Record| record.saved.iter().chain(&record.writing).any(|save| save.slot == slot);
        self.records.iter().any(|record| record.scenes.contains(&scene) && is_in_slot(record))
    }

    /// Where a reload should look for the open scene, the best first.
    pub fn last_slots(&self) -> Vec<&str> {
        let record = &self.records[self.open];
        record.writing.iter().chain(&record.saved).map(|save| &*save.slot).collect()
    }
}
