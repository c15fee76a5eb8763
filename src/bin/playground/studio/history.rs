//! Edits, undo and redo, with two stacks of inverse steps.

use super::gizmo::DRAG;
use super::repeat::REPEAT;
use super::{Identity, Selection, Studio, Work};
use manylights::scene::{Change, Edit, Id};
use manylights::{Result, Scene};
use std::mem::{replace, take};
use std::rc::Rc;

const STEPS: usize = 1000;

enum Step {
    /// With the selection that holds once it is made.
    Edit(Edit, Selection),
    /// Goes to another scene.
    Open(Rc<Work>),
}

/// Edits that are under way. They reach the stacks only when it ends, so that it can be cancelled without a trace.
struct Gesture {
    key: String,
    undo: Edit,
    /// These two are as they were before it.
    selection: Selection,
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
        let regrouped;
        if let Some(Gesture { undo, .. }) = self.history.gesture.as_mut().filter(|it| Some(&*it.key) == gesture) {
            let again = self.work.scene.apply(take(undo))?;
            if let Err(refusal) = change(&mut self.work.scene).map(|edit| *undo = edit) {
                *undo = self.work.scene.apply(again)?;
                return Err(self.explain(refusal));
            }
            regrouped = undo.0.len() != again.0.len() || would_regroup(&again, &self.work.scene);
        } else {
            self.end_gesture();
            let undo = change(&mut self.work.scene).map_err(|refusal| self.explain(refusal))?;
            regrouped = would_regroup(&undo, &self.work.scene);
            if undo.0.is_empty() {
                return Ok(());
            }
            // Any other edit settles an array as it stands.
            self.work.selection.plan.take_if(|_| !gesture.is_some_and(|key| key == DRAG || key.starts_with(REPEAT)));
            self.work.identity.source.clear();
            let (selection, worked) = (self.work.selection.clone(), replace(&mut self.work.identity.worked, true));
            match gesture {
                Some(key) => self.history.gesture = Some(Gesture { key: key.into(), undo, selection, worked }),
                None => self.history.push(Step::Edit(undo, selection)),
            }
        }
        self.changed(regrouped);
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        let Some(Gesture { undo, selection, .. }) = self.history.gesture.take() else { return };
        match self.history.undo.last_mut() {
            // An array is one step, however often it is adjusted.
            Some(Step::Edit(making, _)) if selection.plan.is_some() => *making = undo.then(take(making)),
            _ => self.history.push(Step::Edit(undo, selection)),
        }
    }

    /// The selection as the next edit of this gesture will find it.
    pub(super) fn selection_before(&self, key: &str) -> &Selection {
        self.history
            .gesture
            .as_ref()
            .filter(|gesture| gesture.key == key)
            .map_or(&self.work.selection, |it| &it.selection)
    }

    /// Puts everything back as it was before the gesture.
    pub fn cancel_gesture(&mut self) -> Result<()> {
        let Some(gesture) = self.history.gesture.take() else { return Ok(()) };
        let regrouped = would_regroup(&gesture.undo, &self.work.scene);
        self.work.scene.apply(gesture.undo)?;
        (self.work.selection, self.work.identity.worked) = (gesture.selection, gesture.worked);
        self.changed(regrouped);
        Ok(())
    }

    pub fn in_gesture(&self) -> bool {
        self.history.gesture.is_some()
    }

    /// Goes to another scene, as one undo step, and says whether it did. One that took so long to come that a scene
    /// asked for later is open stays closed.
    pub fn open(&mut self, scene: Scene, identity: Identity) -> bool {
        let closed = Work::new(scene, identity);
        if closed.identity.id < self.work.identity.id {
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

    /// Undoes the last step, and forgets it.
    pub fn take_back(&mut self) -> Result<()> {
        self.undo().map(|()| self.history.redo.clear())
    }

    pub fn redo(&mut self) -> Result<()> {
        self.end_gesture();
        let Some(step) = self.history.redo.pop() else { return Ok(()) };
        self.take_step(step).map(|back| self.history.undo.push(back))
    }

    /// Renames the scenes that are meant, whether they are open or an undo or a redo away. That is no undo step.
    pub fn retitle(&mut self, is_meant: &dyn Fn(Id<Scene>) -> bool, title: &str) {
        let rename = |identity: &mut Identity| (identity.title, identity.source) = (title.into(), String::new());
        for step in self.history.undo.iter_mut().chain(&mut self.history.redo) {
            match step {
                Step::Open(closed) if is_meant(closed.identity.id) => rename(&mut Rc::make_mut(closed).identity),
                _ => {}
            }
        }
        if is_meant(self.work.identity.id) {
            rename(&mut self.work.identity);
            self.work.version += 1;
        }
    }

    /// Whether there is something to undo, and to redo.
    pub fn can_step(&self) -> [bool; 2] {
        [self.in_gesture() || !self.history.undo.is_empty(), !self.in_gesture() && !self.history.redo.is_empty()]
    }

    /// Returns the step back.
    fn take_step(&mut self, step: Step) -> Result<Step> {
        let regrouped = !matches!(&step, Step::Edit(edit, _) if !would_regroup(edit, &self.work.scene));
        let back = match step {
            Step::Edit(edit, selection) => {
                Step::Edit(self.work.scene.apply(edit)?, replace(&mut self.work.selection, selection))
            }
            Step::Open(closed) => self.swap_scene(Rc::unwrap_or_clone(closed)),
        };
        self.changed(regrouped);
        Ok(back)
    }

    /// The only way from one scene to another, so none is left without its identity or unknown to the autosave.
    fn swap_scene(&mut self, to: Work) -> Step {
        // The count goes on, so that no version stands for two states.
        let to =
            Work { selection: Selection::of(Vec::from_iter(to.selection.active)), version: self.work.version, ..to };
        let from = Rc::new(replace(&mut self.work, to));
        (self.face, self.numbers) = Default::default();
        self.closed.push(from.clone());
        Step::Open(from)
    }

    fn changed(&mut self, regrouped: bool) {
        self.work.version += 1;
        if regrouped {
            self.roster += 1;
            self.numbers.follow(&self.work.scene);
            if !self.work.selection.items.iter().all(|item| item.is_in(&self.work.scene)) {
                self.work.selection = self.work.selection.without(&|item| !item.is_in(&self.work.scene));
            }
        }
    }
}

/// Whether an edit would add or remove something, or move it to another group.
fn would_regroup(edit: &Edit, scene: &Scene) -> bool {
    edit.0.iter().any(|change| match change {
        Change::Light(id, new) => new.as_ref().map(|it| &it.group) != scene.lights().get(id).map(|it| &it.group),
        Change::Object(id, new) => new.as_ref().map(|it| &it.group) != scene.objects().get(id).map(|it| &it.group),
        Change::Group(name, new) => new.as_ref().map(|it| &it.group) != scene.groups().get(name).map(|it| &it.group),
        other => matches!(other, Change::Scene(_)),
    })
}
