//! Undo and redo, as two stacks of inverse edits.

use super::Item;
use manylights::scene::Edit;
use manylights::{Result, Scene};

const STEPS: usize = 1000;

struct Step {
    edit: Edit,
    /// What is selected once the edit is made.
    selected: Option<Item>,
}

#[derive(Default)]
pub struct History {
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// The gesture that made the newest undo step, while it lasts.
    gesture: Option<String>,
}

impl History {
    pub fn record(
        &mut self,
        scene: &mut Scene,
        selected: &Option<Item>,
        gesture: Option<&str>,
        change: &dyn Fn(&mut Scene) -> Result<Edit>,
    ) -> Result<()> {
        let goes_on = gesture.is_some() && gesture == self.gesture.as_deref();
        if let Some(step) = self.undo.last_mut().filter(|_| goes_on) {
            let again = scene.apply(std::mem::take(&mut step.edit))?;
            let outcome = change(scene).map(|edit| step.edit = edit);
            if outcome.is_err() {
                step.edit = scene.apply(again)?;
            }
            return outcome;
        }
        let edit = change(scene)?;
        if edit.0.is_empty() {
            return Ok(());
        }
        if self.undo.len() == STEPS {
            self.undo.remove(0);
        }
        self.undo.push(Step { edit, selected: selected.clone() });
        self.redo.clear();
        self.gesture = gesture.map(Into::into);
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Returns whether there was a step to take.
    pub fn undo(&mut self, scene: &mut Scene, selected: &mut Option<Item>) -> Result<bool> {
        self.end_gesture();
        step(&mut self.undo, &mut self.redo, scene, selected)
    }

    pub fn redo(&mut self, scene: &mut Scene, selected: &mut Option<Item>) -> Result<bool> {
        self.end_gesture();
        step(&mut self.redo, &mut self.undo, scene, selected)
    }

    pub fn can_step(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }
}

fn step(from: &mut Vec<Step>, to: &mut Vec<Step>, scene: &mut Scene, selected: &mut Option<Item>) -> Result<bool> {
    let Some(step) = from.pop() else { return Ok(false) };
    to.push(Step { edit: scene.apply(step.edit)?, selected: std::mem::replace(selected, step.selected) });
    Ok(true)
}
