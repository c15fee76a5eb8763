//! Lights and the camera. Both look along their node's -Z, and need a target there.

use super::schema;
use super::tree::{Placed, axis_lengths};
use super::{Reader, kept_image};
use crate::formats::CANDELA_PER_INTENSITY;
use crate::formats::export::GENERATOR;
use crate::geometry::Bounds;
use crate::scene::{Id, Profile, free_name};
use crate::{Camera, Color, Error, Light, LightKind, Result, Scene};
use glam::{DAffine3, DVec3, Vec3, Vec3A};
use std::collections::hash_map::{Entry, HashMap};

/// The largest range or distance that a scene takes.
const ENDLESS: f32 = 1e12;
/// The linear light that rounds to black: half a step of 8-bit sRGB.
const UNSEEN: f32 = 0.5 / 255.0 / 12.92;

impl Placed<'_> {
    fn position(&self) -> Vec3A {
        self.world_from_node.translation.as_vec3a()
    }

    fn direction(&self) -> Vec3A {
        (-self.world_from_node.matrix3.z_axis).normalize_or(DVec3::NEG_Z).as_vec3a()
    }

    /// The middle of its way through `model`, or a point as far off as the model is.
    fn target(&self, model: Bounds) -> Vec3A {
        let (position, direction) = (self.position(), self.direction());
        let (low, high) = ((model.min - position) / direction, (model.max - position) / direction);
        let (enter, leave) = (low.min(high).max_element().max(0.0), low.max(high).min_element());
        let distance = match enter <= leave {
            _ if model.is_empty() => 1.0,
            true if leave > model.radius() * 1e-3 => (enter + leave) / 2.0,
            _ => position.distance(model.centre()).max(model.radius()),
        };
        // Any nearer, and rounding would bend the direction.
        position + direction * distance.max(position.abs().max_element() * 1e-3).max(1e-6)
    }

    /// A light that is in world units, in its group's. glTF lets no scale change its range or its brightness.
    fn aimed(&self, light: Light, model: Bounds) -> Light {
        let aims = light.kind != LightKind::Point || model.is_empty();
        let way = if aims { self.target(model) } else { model.centre() } - self.position();
        let group_from_world = self.space.world_from_group.matrix3.inverse();
        let (position, way) = (self.space.group_from_node.translation, group_from_world * way.as_dvec3());
        let way = if aims { way.clamp_length_min(position.abs().max_element() * 1e-3) } else { way };
        let (position, target) = (position.as_vec3().into(), (position + way).as_vec3().into());
        grown(Light { position, target, ..light }, 1.0 / growth(self.space.world_from_group))
    }
}

fn growth(transform: DAffine3) -> f32 {
    axis_lengths(transform.matrix3).max_element() as f32
}

/// The light that looks the same on a model that is `growth` times as large.
fn grown(light: Light, growth: f32) -> Light {
    let attenuation = light.attenuation.map(|[a0, a1, a2]| [a0, a1 / growth, a2 / (growth * growth)]);
    let radius = if light.kind == LightKind::Directional { light.radius } else { (light.radius * growth).min(ENDLESS) };
    Light {
        radius,
        length: (light.length * growth).min(ENDLESS),
        range: (light.range * growth).clamp(f32::MIN_POSITIVE, ENDLESS),
        attenuation,
        ..light
    }
}

/// A light that the exporter kept in its parent node's space, in its group's.
fn restored(light: Light, group_from_parent: DAffine3) -> Light {
    let moved = |point| group_from_parent.transform_point3(Vec3::from(point).as_dvec3()).as_vec3().into();
    grown(Light { position: moved(light.position), target: moved(light.target), ..light }, growth(group_from_parent))
}

fn convert(json: &schema::Light) -> Result<Light> {
    let kind = match &*json.kind {
        "directional" => LightKind::Directional,
        "point" => LightKind::Point,
        "spot" => LightKind::Spot,
        other => return Err(Error::invalid(format!("\"{other}\" is not a type of light"))),
    };
    let outer_angle = json.spot.outer_cone_angle.to_degrees().clamp(0.0, 90.0);
    Ok(Light {
        kind,
        color: Color(json.color),
        intensity: json.intensity / CANDELA_PER_INTENSITY,
        range: json.range.filter(|&range| range > 0.0).map_or(ENDLESS, |range| range.min(ENDLESS)),
        attenuation: Some([0.0, 0.0, 1.0]),
        // Not `clamp`, whose panic would link 6 KB that print floats.
        inner_angle: Some(json.spot.inner_cone_angle.to_degrees().max(0.0).min(outer_angle)),
        outer_angle,
        ..Light::default()
    })
}

/// Gives each of these lights the range at which it rounds to black.
pub fn end_lights(scene: &mut Scene, endless: &[(Id<Light>, f32)]) -> Result<()> {
    // Dim lights will be looked at with more exposure, and then be seen from further away.
    let exposure = endless.first().and_then(|_| scene.suited_exposure()).map_or(1.0, |exposure| exposure.max(1.0));
    for &(id, growth) in endless {
        scene.update_light(id, |light| {
            let reach = (exposure * light.intensity * Vec3::from(light.color.0).max_element() / UNSEEN).sqrt();
            light.range = (if reach > 0.0 { reach } else { Light::default().range } / growth).min(ENDLESS);
        })?;
    }
    Ok(())
}

/// For each cookie and each profile that was read, its name in the scene.
#[derive(Default)]
struct KeptNames {
    cookies: HashMap<String, String>,
    profiles: HashMap<String, String>,
}

impl Reader<'_, '_> {
    /// Adds the cookie and the profile that the exporter kept for a light, unless another light has brought them.
    fn with_patterns(&mut self, mut light: Light, kept: &mut KeptNames) -> Result<Light> {
        if let Some(name) = &mut light.cookie {
            *name = match kept.cookies.entry(name.clone()) {
                Entry::Occupied(entry) => entry.get().clone(),
                Entry::Vacant(entry) => entry.insert(kept_image(&self.buffers, self.builder, name)?).clone(),
            };
        }
        if let Some(name) = &mut light.profile {
            if !kept.profiles.contains_key(name) {
                let scene = &mut self.builder.scene;
                let free = free_name(name, &|name| scene.profiles().get(name).is_some());
                let text = self.root.extras[GENERATOR]["profiles"][&*name].as_str().unwrap_or_default();
                scene.set_profile(&free, Profile::from_ies(text)?)?;
                kept.profiles.insert(name.clone(), free);
            }
            *name = kept.profiles[name].clone();
        }
        Ok(light)
    }

    pub(super) fn read_lights(&mut self, nodes: &[Placed]) -> Result<()> {
        let (model, mut kept) = (self.builder.bounds, KeptNames::default());
        for placed in nodes {
            let Some(index) = placed.node.extensions.punctual.light else { continue };
            let json = index.of(&self.root.extensions.punctual.lights, "lights")?;
            let (light, is_endless) = match self.root.own::<Light>(&json.extras)? {
                Some(light) => (restored(self.with_patterns(light, &mut kept)?, placed.group_from_parent), false),
                None => {
                    let light = convert(json).map_err(|error| error.at_index("lights", index.0))?;
                    let name = placed.name(self.root, &json.name, &mut self.builder.light_names);
                    let is_endless = light.range == ENDLESS;
                    (placed.aimed(Light { name, ..light }, model), is_endless)
                }
            };
            let group = Some(placed.space.group.to_string());
            let id = self.builder.scene.add_light(Light { enabled: placed.space.visible, group, ..light })?;
            self.builder.endless_lights.extend(is_endless.then_some((id, growth(placed.space.world_from_group))));
        }
        Ok(())
    }

    pub(super) fn read_camera(&mut self, nodes: &[Placed]) -> Result<()> {
        let mut cameras = 0;
        for placed in nodes {
            let Some(index) = placed.node.camera else { continue };
            let Some(lens) = &index.of(&self.root.cameras, "cameras")?.perspective else {
                self.builder.warn("Orthographic cameras were left out.");
                continue;
            };
            cameras += 1;
            if cameras > 1 {
                self.builder.warn("Only the first camera was read.");
            } else if self.builder.camera.is_none() {
                let (model, position) = (self.builder.bounds, placed.position());
                let depth = if model.is_empty() { 0.0 } else { position.distance(model.centre()) + model.radius() };
                let camera = Camera {
                    position: position.into(),
                    target: placed.target(model).into(),
                    fov_y: lens.yfov.to_degrees(),
                    near: lens.znear,
                    far: lens.zfar.unwrap_or((100.0 * depth).max(1e4 * lens.znear)).min(ENDLESS),
                };
                match Scene::default().set_camera(camera.clone()) {
                    Ok(_) => self.builder.camera = Some(camera),
                    Err(error) => self.builder.warn(format!("The camera was left out: {error}.")),
                }
            }
        }
        Ok(())
    }
}
