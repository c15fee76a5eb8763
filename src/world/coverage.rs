//! Tells the few edits of a material that matter to its objects from the many, such as a new colour, that do not.

use crate::scene::{AlphaMode, Cursor, Handle, MapRole, Sort, User};
use crate::{Material, Scene, TextureMap};
use slotmap::SecondaryMap;

/// What decides where a material's objects are drawn in a frame, and the holes in their shadows.
#[derive(PartialEq)]
struct Coverage {
    alpha_mode: AlphaMode,
    unlit: bool,
    holes: Option<Holes>,
}

#[derive(PartialEq)]
struct Holes {
    opacity: f32,
    cutoff: f32,
    maps: Vec<TextureMap>,
}

impl Coverage {
    fn of(material: &Material) -> Self {
        let maps = material.maps().filter(|&(slot, _)| Material::MAPS[slot].role == MapRole::Coverage);
        let holes = (material.alpha_mode != AlphaMode::Opaque).then(|| Holes {
            opacity: material.opacity,
            cutoff: material.alpha_cutoff,
            maps: maps.map(|(_, map)| map.clone()).collect(),
        });
        Self { alpha_mode: material.alpha_mode, unlit: material.unlit, holes }
    }

    fn is_cut_by(&self, image: &str) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes.maps.iter().any(|map| map.image == image))
    }
}

#[derive(Default)]
pub(super) struct Coverages {
    by_material: SecondaryMap<Handle, Coverage>,
    materials: Cursor,
    images: Cursor,
}

impl Coverages {
    /// The materials whose coverage has changed since the last call.
    pub fn changed(&mut self, scene: &Scene, decoded: &[Handle]) -> Vec<Handle> {
        let mut changed = Vec::new();
        for handle in scene.materials().changed_since(&mut self.materials) {
            let Some(material) = scene.materials().entry(handle) else { continue };
            let old = self.by_material.insert(handle, Coverage::of(&material.value));
            if old.is_some_and(|old| old != self.by_material[handle]) {
                changed.push(handle);
            }
        }
        for &handle in scene.images().changed_since(&mut self.images).iter().chain(decoded) {
            let Some(image) = scene.images().entry(handle) else { continue };
            for user in scene.users(Sort::Image, handle) {
                if let User::Material(material) = user
                    && self.by_material[material].is_cut_by(&image.key)
                {
                    changed.push(material);
                }
            }
        }
        changed
    }
}
