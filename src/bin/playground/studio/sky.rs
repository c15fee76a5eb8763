//! The sky: none, the studio or an image. An image that stops being the sky leaves the scene.

use super::Studio;
use manylights::scene::{Change, Edit, Sky, free_name};
use manylights::{Image, Result, Scene};
use std::sync::Arc;

impl Studio {
    pub(super) fn set_studio_sky(&mut self, on: bool) -> Result<()> {
        let sky = on.then(|| Sky { image: None, ..sky_of(&self.work.scene) });
        self.edit(None, &|scene| replace_sky(scene, Edit::default(), sky.clone()))
    }

    /// Returns the name that the image has in the scene.
    pub fn set_sky_image(&mut self, name: &str, image: Image) -> Result<String> {
        let (name, image) = (free_name(name, &|name| self.work.scene.images().get(name).is_some()), Arc::new(image));
        let sky = Sky { image: Some(name.clone()), visible: true, ..sky_of(&self.work.scene) };
        let add = Change::Image(name.clone(), Some(image));
        self.edit(None, &|scene| replace_sky(scene, add.clone().into(), Some(sky.clone()))).map(|()| name)
    }
}

fn sky_of(scene: &Scene) -> Sky {
    scene.environment().sky.clone().unwrap_or_else(|| scene.rig_sky())
}

fn replace_sky(scene: &mut Scene, first: Edit, sky: Option<Sky>) -> Result<Edit> {
    let mut environment = scene.environment().clone();
    let old_image = std::mem::replace(&mut environment.sky, sky).and_then(|old| old.image);
    let undo = scene.apply(first.then(Change::Environment(environment).into()))?;
    // This is refused if a material uses it too, and it then stays.
    let put_back = old_image.and_then(|name| scene.apply(Change::Image(name, None)).ok());
    Ok(put_back.unwrap_or_default().then(undo))
}
