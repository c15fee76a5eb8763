//! A scene document among the files, as when it was zipped or comes with its picture.

use super::builder::Builder;
use super::files::Files;
use super::input::{self, Input};
use super::source::Model;
use super::{Codec, Companion, take_sky_image};
use crate::scene::Change;
use crate::{Document, Result, Scene};
use std::sync::Arc;

/// Other JSON seldom has a number as its `version`. Broken JSON counts unless it is glTF, so that its fault is named.
pub(super) fn is_one(file: &Input) -> bool {
    #[derive(serde::Deserialize)]
    struct Versioned {
        #[serde(rename = "version")]
        _version: f64,
    }
    let Ok(text) = file.whole().and_then(input::text) else { return true };
    let is_broken = |error: serde_json::Error| !error.is_data() && memchr::memmem::find(text, b"\"asset\"").is_none();
    serde_json::from_slice::<Versioned>(text).map_or_else(is_broken, |_| true)
}

pub(super) fn open(file: &Input) -> Result<Box<dyn Model>> {
    Ok(Box::new(Scene::from_document(Document::from_json(&String::from_utf8_lossy(input::text(file.whole()?)?))?)?))
}

impl Model for Scene {
    fn companions(&self, _: &Input, _: &Files) -> Vec<Companion> {
        Vec::new()
    }

    fn needs(&self, _: Codec) -> bool {
        false
    }

    fn read(&self, _: &Input, builder: &mut Builder, _: &mut dyn FnMut(f32)) -> Result<()> {
        let (mut document, mut environment) = (self.to_document(), self.environment().clone());
        if let Some(((name, image), sky)) = take_sky_image(&mut document).zip(environment.sky.as_mut()) {
            sky.image = Some(builder.add_image(&name, Arc::unwrap_or_clone(image))?);
        }
        builder.set_settings(self.camera().clone(), environment)?;
        let geometries = self.objects().values().filter_map(|object| self.geometry(object));
        builder.triangles += geometries.map(|geometry| geometry.mesh().triangle_count() as u64).sum::<u64>();

        let (scene, top) = (&mut builder.scene, &builder.top);
        let adopt = |parent: &mut Option<String>| _ = parent.get_or_insert_with(|| top.clone());
        for added in scene.merge(document)?.0 {
            match added {
                Change::Object(id, _) => drop(scene.update_object(id, |object| adopt(&mut object.group))?),
                Change::Light(id, _) => drop(scene.update_light(id, |light| adopt(&mut light.group))?),
                Change::Group(name, _) => drop(scene.update_group(&name, |group| adopt(&mut group.group))?),
                _ => {}
            }
        }
        Ok(())
    }
}
