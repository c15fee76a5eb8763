//! Edits, undo and redo, with two stacks of inverse steps.

use super::scatter::SCATTERED;
use super::{Closed, Identity, Item, Studio, first_item};
use manylights::scene::Edit;
use manylights::{Result, Scene};
use std::mem::{replace, take};
use std::rc::Rc;

const STEPS: usize = 1000;

enum Step {
    /// With the selection that holds once it is made.
    Edit(Edit, Option<Item>),
    /// Goes to another scene.
    Open(Rc<Closed>),
}

/// Edits that are under way. They reach the stacks only when it ends, so that it can be cancelled without a trace.
struct Gesture {
    key: String,
    undo: Edit,
    /// These two are as they were before it.
    selected: Option<Item>,
    worked: bool,
}

#[derive(Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    gesture: Option<Gesture>,
}

impl History {
    fn push(&mut self, step: Step) {
        if self.undo.len() == STEPS {
            self.undo.remove(0);
        }
        self.undo.push(step);
        self.redo.clear();
    }
}

impl Studio {
    /// Makes one undo step. Edits with the same `gesture` replace each other until it ends: each starts from the
    /// scene as it was before the first, so that nothing drifts and the step stays small.
    pub fn edit(&mut self, gesture: Option<&str>, change: &dyn Fn(&mut Scene) -> Result<Edit>) -> Result<()> {
        if let Some(Gesture { undo, .. }) = self.history.gesture.as_mut().filter(|it| Some(&*it.key) == gesture) {
            let again = self.scene.apply(take(undo))?;
            if let Err(refusal) = change(&mut self.scene).map(|edit| *undo = edit) {
                *undo = self.scene.apply(again)?;
                return Err(refusal);
            }
        } else {
            self.end_gesture();
            let undo = change(&mut self.scene)?;
            if undo.0.is_empty() {
                return Ok(());
            }
            let (selected, worked) = (self.selected.clone(), replace(&mut self.identity.worked, true));
            match gesture {
                Some(key) => self.history.gesture = Some(Gesture { key: key.into(), undo, selected, worked }),
                None => self.history.push(Step::Edit(undo, selected)),
            }
        }
        self.changed(gesture.is_none_or(changes_roster));
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        if let Some(gesture) = self.history.gesture.take() {
            self.history.push(Step::Edit(gesture.undo, gesture.selected));
        }
    }

    /// Puts everything back as it was before the gesture.
    pub fn cancel_gesture(&mut self) -> Result<()> {
        let Some(gesture) = self.history.gesture.take() else { return Ok(()) };
        self.scene.apply(gesture.undo)?;
        (self.selected, self.identity.worked) = (gesture.selected, gesture.worked);
        self.changed(changes_roster(&gesture.key));
        Ok(())
    }

    pub fn in_gesture(&self) -> bool {
        self.history.gesture.is_some()
    }

    /// Goes to another scene, as one undo step, and says whether it did. One that took so long to come that a scene
    /// asked for later is open stays closed.
    pub fn open(&mut self, scene: Scene, identity: Identity) -> bool {
        let closed = Closed { selected: first_item(&scene), scene, identity, version: 0 };
        if closed.identity.id < self.identity.id {
            self.closed.push(Rc::new(closed));
            return false;
        }
        self.end_gesture();
        let back = self.swap_scene(closed);
        self.history.push(back);
        self.changed(true);
        true
    }

    pub fn undo(&mut self) -> Result<()> {
        self.end_gesture();
        let Some(step) = self.history.undo.pop() else { return Ok(()) };
        self.take_step(step).map(|back| self.history.redo.push(back))
    }

    pub fn redo(&mut self) -> Result<()> {
        self.end_gesture();
        let Some(step) = self.history.redo.pop() else { return Ok(()) };
        self.take_step(step).map(|back| self.history.undo.push(back))
    }

    /// Whether there is something to undo, and to redo.
    pub fn can_step(&self) -> [bool; 2] {
        [self.in_gesture() || !self.history.undo.is_empty(), !self.in_gesture() && !self.history.redo.is_empty()]
    }

    /// Returns the step back.
    fn take_step(&mut self, step: Step) -> Result<Step> {
        let back = match step {
            Step::Edit(edit, selected) => Step::Edit(self.scene.apply(edit)?, replace(&mut self.selected, selected)),
            Step::Open(closed) => self.swap_scene(Rc::unwrap_or_clone(closed)),
        };
        self.changed(true);
        Ok(back)
    }

    /// The only way from one scene to another, so none is left without its identity or unknown to the autosave.
    fn swap_scene(&mut self, to: Closed) -> Step {
        let from = Rc::new(Closed {
            scene: replace(&mut self.scene, to.scene),
            identity: replace(&mut self.identity, to.identity),
            selected: replace(&mut self.selected, to.selected),
            version: self.version,
        });
        self.face = 0;
        self.closed.push(from.clone());
        Step::Open(from)
    }

    fn changed(&mut self, roster: bool) {
        self.roster += u64::from(roster);
        self.version += 1;
        self.selected.take_if(|item| !item.is_in(&self.scene));
    }
}

fn changes_roster(gesture: &str) -> bool {
    gesture == SCATTERED || gesture.ends_with(".name")
}
