//! Changes to everything of one sort that is selected, each made whole or not at all.

use super::scatter::claim;
use super::{Item, Studio};
use manylights::scene::{Edit, Environment, Group, Id, Placement};
use manylights::{Light, Object, Result, Scene};

/// It is also given the space that the light's numbers are in.
pub(super) type LightUpdate<'a> = &'a dyn Fn(&mut Light, &Placement);
pub(super) type ItemChange<'a> = &'a dyn Fn(&mut Scene, &Item) -> Result<Edit>;

impl Studio {
    pub(super) fn edit_each(&mut self, gesture: Option<&str>, items: &[Item], change: ItemChange) -> Result<()> {
        self.edit(gesture, &|scene| change_each(scene, items, change))
    }

    pub(super) fn edit_selected(&mut self, gesture: Option<&str>, change: ItemChange) -> Result<()> {
        self.edit_each(gesture, &self.work.selection.items.clone(), change)
    }

    pub(super) fn update_lights(&mut self, gesture: Option<&str>, update: LightUpdate) -> Result<()> {
        self.edit_selected(gesture, &|scene, item| match item {
            Item::Light(id) => change_light(scene, *id, update),
            _ => Ok(Edit::default()),
        })
    }

    pub(super) fn update_objects(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Object)) -> Result<()> {
        self.edit_selected(gesture, &|scene, item| match item {
            Item::Object(id) => scene.update_object(*id, update),
            _ => Ok(Edit::default()),
        })
    }

    pub(super) fn update_groups(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Group)) -> Result<()> {
        self.edit_selected(gesture, &|scene, item| match item {
            Item::Group(name) => scene.update_group(name, update),
            _ => Ok(Edit::default()),
        })
    }

    pub(super) fn update_environment(
        &mut self,
        gesture: Option<&str>,
        update: &dyn Fn(&mut Environment),
    ) -> Result<()> {
        self.edit(gesture, &|scene| scene.update_environment(update))
    }
}

pub(super) fn change_each(scene: &mut Scene, items: &[Item], change: ItemChange) -> Result<Edit> {
    let mut undo = Edit::default();
    let outcome =
        items.iter().try_for_each(|item| change(scene, item).map(|step| undo.0.extend(step.0.into_iter().rev())));
    undo.0.reverse();
    match outcome {
        Ok(()) => Ok(undo),
        Err(refusal) => scene.apply(undo).and(Err(refusal)),
    }
}

/// Every change that the user makes to a light comes through here.
pub(super) fn change_light(scene: &mut Scene, id: Id<Light>, update: LightUpdate) -> Result<Edit> {
    let mut light = claim(scene, scene.light(id)?);
    let space = scene.placement(light.group.as_deref());
    update(&mut light, &space);
    scene.update_light(id, |old| *old = light)
}
