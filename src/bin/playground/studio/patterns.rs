//! The cookies of the selected lights. A cookie or a profile that nothing uses any more leaves the scene.

use super::scatter::claim;
use super::update::change_each;
use super::{Item, Studio};
use crate::presets::cookies;
use manylights::scene::{Change, Edit, Id, free_name};
use manylights::{Error, Image, Light, LightKind, Result, Scene};

/// A light keeps what its type has no use for. These give only what shows.
pub fn cookie_of(light: &Light) -> Option<&str> {
    light.cookie.as_deref().filter(|_| light.kind == LightKind::Spot)
}

pub fn profile_of(light: &Light) -> Option<&str> {
    light.profile.as_deref().filter(|_| light.kind != LightKind::Directional)
}

impl Studio {
    pub fn can_project(&self) -> bool {
        self.light().is_some_and(|(_, light)| light.kind == LightKind::Spot)
    }

    /// One of the scene's images, one that is made in code or, with an empty name, none.
    pub(super) fn choose_cookie(&mut self, name: &str) -> Result<()> {
        self.project(name, if self.work.scene.images().get(name).is_some() { None } else { cookies::make(name) })
    }

    /// Returns the name that the image has in the scene.
    pub fn set_cookie_image(&mut self, name: &str, image: Image) -> Result<String> {
        if !self.can_project() {
            return Err(Error::invalid("select a spot light first"));
        }
        let name = free_name(name, &|name| self.work.scene.images().get(name).is_some());
        self.project(&name, Some(image)).map(|()| name)
    }

    fn project(&mut self, name: &str, image: Option<Image>) -> Result<()> {
        let add: Edit = image.into_iter().map(|image| Change::Image(name.into(), Some(image.into()))).collect();
        let (cookie, items) =
            (Some(name.to_owned()).filter(|name| !name.is_empty()), self.work.selection.items.clone());
        self.edit(None, &|scene| {
            after(scene, add.clone(), &|scene| {
                change_each(scene, &items, &|scene, item| match *item {
                    Item::Light(id) if scene.light(id)?.kind == LightKind::Spot => {
                        let light = Light { cookie: cookie.clone(), ..claim(scene, scene.light(id)?) };
                        replace_light(scene, id, Some(light))
                    }
                    _ => Ok(Edit::default()),
                })
            })
        })
    }
}

/// Makes `first` and then `change`, both or neither.
pub(super) fn after(scene: &mut Scene, first: Edit, change: &dyn Fn(&mut Scene) -> Result<Edit>) -> Result<Edit> {
    let undo_first = scene.apply(first)?;
    match change(scene) {
        Ok(undo) => Ok(undo.then(undo_first)),
        Err(refusal) => scene.apply(undo_first).and(Err(refusal)),
    }
}

/// Adds, changes or removes a light. The cookie and the profile that it had go too, unless they are still in use.
pub(super) fn replace_light(scene: &mut Scene, id: Id<Light>, light: Option<Light>) -> Result<Edit> {
    let old = scene.lights().get(&id).map(|old| (old.cookie.clone(), old.profile.clone()));
    let (cookie, profile) = old.unwrap_or_default();
    let mut undo = scene.apply(Change::Light(id, light))?;
    for removal in [cookie.map(|name| Change::Image(name, None)), profile.map(|name| Change::Profile(name, None))] {
        // The scene refuses to remove what is in use.
        undo = removal.and_then(|removal| scene.apply(removal).ok()).unwrap_or_default().then(undo);
    }
    Ok(undo)
}
