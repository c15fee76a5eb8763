//! How a model arrives: framed, lit if it is dark, and exposed.

use super::Item;
use super::actions::bounds_of;
use manylights::scene::ToneMapping;
use manylights::{Camera, Color, Document, Result, Scene};

/// An empty scene that suits any model.
pub fn empty_stage() -> Result<Scene> {
    Scene::from_document(Document {
        camera: Camera { position: [3.5, 3.0, 8.0], fov_y: 35.0, ..Camera::default() },
        background: Some(Color::srgb(0x15171d)),
        ambient: Color::grey(0.05),
        tone_mapping: ToneMapping::Soft,
        ..Document::default()
    })
}

/// Adds a model to `scene`, and returns its group.
pub fn arrive(scene: &mut Scene, model: Document, aspect: f32) -> Result<Option<Item>> {
    let (before, shines) = (scene.groups().clone(), model.lights.iter().any(|light| light.enabled));
    scene.merge(model)?;
    let group = scene.groups().iter().find(|(name, _)| before.get(*name).is_none());
    let group = group.map(|(name, _)| Item::Group(name.clone()));
    let bounds = group.as_ref().map_or_else(|| scene.bounds(), |group| bounds_of(scene, group));
    scene.set_camera(scene.camera().framing(bounds, aspect))?;
    if shines {
        scene.expose()?;
    } else if !scene.lights().values().any(|light| light.enabled) {
        for light in scene.three_point_rig(bounds) {
            scene.add_light(light)?;
        }
    }
    Ok(group)
}
