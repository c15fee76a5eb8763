//! Edits, undo and redo, with two stacks of inverse edits.

use super::scatter::SCATTERED;
use super::{Item, Studio};
use manylights::scene::Edit;
use manylights::{Result, Scene};
use std::mem::{replace, take};

const STEPS: usize = 1000;

/// An edit, with the selection and title that hold once it is made.
struct Step {
    edit: Edit,
    selected: Option<Item>,
    title: String,
}

#[derive(Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The gesture that made the newest undo step, while it lasts.
    gesture: Option<String>,
}

impl Studio {
    /// Makes one undo step. Edits with the same `gesture` replace each other until it ends: each starts from the
    /// scene as it was before the first, so that nothing drifts and the step stays small.
    pub fn edit(&mut self, gesture: Option<&str>, change: &dyn Fn(&mut Scene) -> Result<Edit>) -> Result<()> {
        let (history, scene) = (&mut self.history, &mut self.scene);
        let goes_on = gesture.is_some() && gesture == history.gesture.as_deref();
        if let Some(step) = history.undo.last_mut().filter(|_| goes_on) {
            let again = scene.apply(take(&mut step.edit))?;
            if let Err(refusal) = change(scene).map(|edit| step.edit = edit) {
                step.edit = scene.apply(again)?;
                return Err(refusal);
            }
        } else {
            let edit = change(scene)?;
            if edit.0.is_empty() {
                return Ok(());
            }
            if history.undo.len() == STEPS {
                history.undo.remove(0);
            }
            history.undo.push(Step { edit, selected: self.selected.clone(), title: self.title.clone() });
            history.redo.clear();
            history.gesture = gesture.map(Into::into);
        }
        self.changed(gesture.is_none_or(|gesture| gesture == SCATTERED || gesture.ends_with(".name")));
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.history.gesture = None;
    }

    pub fn in_gesture(&self) -> bool {
        self.history.gesture.is_some()
    }

    pub fn undo(&mut self) -> Result<()> {
        let Some(step) = self.history.undo.pop() else { return Ok(()) };
        self.take_step(step).map(|back| self.history.redo.push(back))
    }

    pub fn redo(&mut self) -> Result<()> {
        let Some(step) = self.history.redo.pop() else { return Ok(()) };
        self.take_step(step).map(|back| self.history.undo.push(back))
    }

    /// Whether there is something to undo, and to redo.
    pub fn can_step(&self) -> [bool; 2] {
        [!self.history.undo.is_empty(), !self.history.redo.is_empty()]
    }

    /// Returns the step back.
    fn take_step(&mut self, step: Step) -> Result<Step> {
        self.end_gesture();
        let edit = self.scene.apply(step.edit)?;
        let back = Step {
            edit,
            selected: replace(&mut self.selected, step.selected),
            title: replace(&mut self.title, step.title),
        };
        self.changed(true);
        Ok(back)
    }

    fn changed(&mut self, roster: bool) {
        self.roster += u64::from(roster);
        self.version += 1;
        self.selected.take_if(|item| !item.is_in(&self.scene));
    }
}
