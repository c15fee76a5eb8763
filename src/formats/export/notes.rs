//! What other tools will show differently.

use crate::scene::{Shading, ToneMapping};
use crate::{Color, LightKind, Material, Object, Scene};
use glam::Vec3;

pub fn differences(scene: &Scene) -> Vec<String> {
    let environment = scene.environment();
    let lights = || scene.lights_in_world().filter(|light| light.enabled);
    let materials = || scene.materials().values();
    let notes = [
        (
            lights().any(|light| light.kind != LightKind::Directional && light.attenuation()[..2] != [0.0; 2]),
            "glTF lights fade by the inverse square. Each is as bright at its target, but brighter nearer by.",
        ),
        (lights().any(|light| light.shadow), "glTF does not say which lights cast shadows. Each tool decides."),
        (
            materials().any(|it| it.shading == Shading::BlinnPhong && !it.unlit && it.specular != Color::BLACK),
            "Highlights will differ in shape and strength, as glTF has no Blinn-Phong material.",
        ),
        (scene.objects().values().any(|object| is_too_bright(scene, object)), "Diffuse colours above 1 are cut to 1."),
        (
            materials().any(|it| {
                it.unlit && it.emissive != Color::BLACK && (it.emissive_map.is_some() || it.diffuse_map.is_some())
            }),
            "An unlit glTF material has no glow of its own, so one with both a glow and a map will look different.",
        ),
        (environment.ambient != Color::BLACK, "glTF has no ambient light, so unlit sides will be darker."),
        (
            lights().any(|light| light.radius > 0.0 || light.length > 0.0 || light.bulb),
            "glTF lights are points: sizes, tubes and bulbs will not show, and shadows will be hard.",
        ),
        (lights().any(|light| light.cookie.is_some()), "glTF has no cookies, so those spots will be plain."),
        (
            lights().any(|light| light.profile.is_some()),
            "glTF has no IES profiles, so those lights will be as bright all ways as at their peak.",
        ),
        (environment.haze.is_some(), "glTF has no haze, so no beams will show."),
        (environment.bloom.is_some(), "Each tool uses its own bloom, or none."),
        (environment.sky.is_some(), "glTF has no sky. Each tool lights the model with its own, or with none."),
        (
            environment.exposure != 1.0,
            "The exposure is worked into the lights and the glowing materials. View the file at an exposure of 1.",
        ),
        (environment.tone_mapping != ToneMapping::None, "Each tool uses its own tone mapping."),
        (environment.background.is_some_and(|color| color != Color::BLACK), "Each tool shows its own background."),
        (environment.clip_plane.is_some(), "What the clip plane hides will show."),
        (
            scene.objects().values().any(|object| !object.visible)
                || scene.groups().values().any(|group| !group.visible),
            "Hidden objects will show in tools that do not read KHR_node_visibility.",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.into()).collect()
}

/// Whether one of its diffuse colours is above 1, once it is tinted.
fn is_too_bright(scene: &Scene, object: &Object) -> bool {
    (0..=object.face_materials.len()).any(|face| {
        let material = object.material_of_face(face).and_then(|name| scene.materials().get(name));
        let diffuse = material.map_or(Material::default().diffuse, |material| material.diffuse);
        (Vec3::from(diffuse.0) * Vec3::from(object.tint.0)).max_element() > 1.0
    })
}
