//! How a model arrives: framed, lit if it is dark, and exposed.

use super::Item;
use super::actions::bounds_of;
use manylights::scene::{Change, Group, ToneMapping};
use manylights::{Camera, Color, Document, Result, Scene};

/// An empty scene that suits any model.
pub fn empty_stage() -> Result<Scene> {
    Scene::from_document(Document {
        camera: Camera { position: [3.5, 3.0, 8.0], fov_y: 35.0, ..Camera::default() },
        background: Some(Color::srgb(0x252830)),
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
    if let Some(Item::Group(name)) = group.as_ref().filter(|_| !bounds.is_empty()) {
        // The file's origin may lie far from the model, and would be a poor place to hold it by.
        let handle = Group { position: bounds.centre().into(), ..Group::default() };
        scene.apply(Change::Group(name.clone(), Some(handle.into())))?;
    }
    if shines {
        scene.expose()?;
    } else if !scene.lights().values().any(|light| light.enabled) {
        for light in scene.three_point_rig(bounds) {
            scene.add_light(light)?;
        }
    }
    Ok(group)
}
