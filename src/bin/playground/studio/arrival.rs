//! How a model arrives: on a stage of its own that is exposed for it, or in a scene that keeps its look.

use super::actions::{bounds_of, gap};
use super::{Item, Studio, usable};
use manylights::geometry::Bounds;
use manylights::glam::Vec3A;
use manylights::scene::{Change, ToneMapping};
use manylights::{Camera, Color, Document, Result, Scene};
use std::cell::Cell;
use std::sync::Arc;

/// The share of white that a model's lights bring to a scene that is lit already.
const GUEST_LIGHT: f32 = 0.2;

/// A model that is this many times as large as the scene was likely made in other units.
const OUT_OF_SCALE: f32 = 8.0;

/// What the user should hear of a model that was added.
pub struct Arrival {
    /// What its lights were multiplied by.
    pub gain: f32,
    /// Its size over that of what the camera took in, if it is so large that the scene's lights will not do.
    pub odd_size: Option<f32>,
}

/// A new scene of a model, framed, lit if it is dark, and exposed. With it comes the model's group.
pub fn stage(model: Document, aspect: f32) -> Result<(Scene, Option<Item>)> {
    let mut scene = Scene::from_document(Document {
        camera: Camera { position: [3.5, 3.0, 8.0], fov_y: 35.0, ..Camera::default() },
        background: Some(Color::srgb(0x252830)),
        ambient: Color::grey(0.05),
        tone_mapping: ToneMapping::Soft,
        ..Document::default()
    })?;
    let (group, bounds) = merge(&mut scene, model)?;
    scene.set_camera(scene.framing(bounds, aspect))?;
    if is_lit(&scene) {
        scene.expose()?;
    } else {
        scene.add_rig(bounds)?;
    }
    Ok((scene, group))
}

impl Studio {
    /// Adds a model and selects it, as one undo step.
    pub fn add_model(&mut self, mut model: Document, has_exposure: bool, aspect: f32) -> Result<Arrival> {
        let (in_view, needs_ours) = (4.0 * self.unit(), model.lights.is_empty() && is_lit(&self.work.scene));
        let gain = self.adapt(&mut model, has_exposure)?;
        let mut scene = self.work.scene.clone();
        let (group, bounds) = merge(&mut scene, model)?;
        if let Some(Item::Group(name)) =
            group.as_ref().filter(|_| (0.0..gap(bounds)).contains(&(bounds.max.y - bounds.min.y)))
        {
            // A flat model is likely to lie in the very plane of the floor.
            scene.update_group(name, |group| group.position[1] += gap(bounds))?;
        }
        if !shows_well(scene.camera(), bounds, aspect) {
            scene.set_camera(scene.framing(bounds, aspect))?;
        }
        if !is_lit(&scene) {
            scene.add_rig(bounds)?;
        }
        let scene = Cell::new(scene);
        self.edit(None, &|old| old.apply(Change::Scene(Box::new(scene.take()))))?;
        self.select(group);
        let size = bounds.radius() / in_view;
        Ok(Arrival { gain, odd_size: (needs_ours && size > OUT_OF_SCALE).then_some(size) })
    }

    /// Lights the selection, or everything, with key, fill and rim.
    pub fn add_rig(&mut self) -> Result<()> {
        let bounds = if self.light().is_some() { self.work.scene.bounds() } else { self.selection_bounds()? };
        self.edit(None, &|scene| scene.add_rig(bounds))?;
        let rig = self.work.scene.lights().iter().skip(self.work.scene.lights().len() - 3);
        self.select_all(rig.map(|(&id, _)| Item::Light(id)).collect());
        Ok(())
    }

    /// Adds what another scene holds, as one undo step. Returns what its lights were multiplied by.
    pub fn add_scene(&mut self, mut other: Document) -> Result<f32> {
        let gain = self.adapt(&mut other, true)?;
        self.edit(None, &|scene| scene.merge(other.clone())).map(|()| gain)
    }

    /// Brings a guest's lights and glow to this scene's exposure. Without one of its own, it is metered.
    fn adapt(&self, guest: &mut Document, has_exposure: bool) -> Result<f32> {
        // Its sky stays behind, and so does the image of it, unless something else uses that too.
        let sky = guest.sky.take().and_then(|sky| sky.image);
        let is_worn = |name: &String| guest.materials.values().any(|it| it.maps().any(|(_, map)| map.image == *name));
        let is_projected = |name: &String| guest.lights.iter().any(|light| light.cookie.as_ref() == Some(name));
        sky.filter(|name| !is_worn(name) && !is_projected(name))
            .iter()
            .for_each(|name| drop(guest.images.remove(name)));
        let ours = usable(self.work.scene.environment().exposure);
        let glow = usable(guest.exposure) / ours;
        for material in guest.materials.values_mut().map(Arc::make_mut) {
            material.emissive.0 = material.emissive.0.map(|channel| channel * glow);
        }
        if guest.lights.is_empty() {
            return Ok(1.0);
        }
        let metered = if has_exposure { None } else { Scene::from_document(guest.clone())?.suited_exposure() };
        let share = if is_lit(&self.work.scene) { GUEST_LIGHT } else { 1.0 };
        let gain = metered.map_or(glow, |exposure| share * exposure / ours);
        guest.lights.iter_mut().for_each(|light| light.intensity *= gain);
        Ok(gain)
    }
}

/// Returns the model's top-level group and its bounds.
fn merge(scene: &mut Scene, model: Document) -> Result<(Option<Item>, Bounds)> {
    let undo = scene.merge(model)?;
    // Parents are added first, so they are the last to be undone.
    let top = undo.0.into_iter().rev().find_map(|change| match change {
        Change::Group(name, _) => Some(name),
        _ => None,
    });
    let Some(name) = top else { return Ok((None, scene.bounds())) };
    let group = Item::Group(name);
    bounds_of(scene, &group).map(|bounds| (Some(group), bounds))
}

fn is_lit(scene: &Scene) -> bool {
    scene.lights_in_world().any(|light| light.enabled)
}

/// Whether its centre is in the picture, and it is neither a speck nor around the eye.
fn shows_well(camera: &Camera, bounds: Bounds, aspect: f32) -> bool {
    let in_view = camera.axes().transpose() * (bounds.centre() - Vec3A::from(camera.position));
    let (depth, radius) = (-in_view.z, bounds.radius());
    let reach = depth * camera.half_height();
    in_view.x.abs() < reach * aspect && in_view.y.abs() < reach && (reach / 20.0..depth).contains(&radius)
}
