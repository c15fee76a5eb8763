//! Finds what the camera sees, and the order to draw it in.

use super::instances::{OpaqueInstances, SortedInstances};
use crate::lighting::{DepthRange, Surfaces, View, grid_for};
use crate::rank::Rank;
use crate::scene::{AlphaMode, MeshHandle};
use crate::world::{BatchKey, Part, World};
use glam::Vec3Swizzles;

/// While the view is still and at most one part in this many has changed, only those are looked at again.
const FEW: usize = 64;

#[derive(Default)]
pub(super) struct Visible {
    /// Front to back, so that the depth test spares the shading of what is hidden.
    pub opaque: OpaqueInstances,
    /// Back to front, whatever their batch.
    pub blended: SortedInstances,
    /// The opaque parts that are worth a depth pre-pass.
    pub occluders: SortedInstances,
    /// Of the lit parts.
    pub surfaces: Surfaces,
    pub lit_depths: DepthRange,
    /// The depth at which the parts start, lit or not.
    pub nearest: f32,
    view: Option<View>,
    /// Parts that were looked at again since all were. Order and boxes slacken with each.
    patched: usize,
}

impl Visible {
    /// Returns whether the surfaces or the view have changed.
    pub fn update(&mut self, world: &World, view: &View) -> bool {
        let changed = &world.changes.parts;
        self.patched += changed.len();
        let is_still = self.view.replace(*view) == Some(*view);
        if is_still && changed.len() * FEW <= world.parts.len() && self.patched <= world.parts.len() {
            !changed.is_empty() && self.patch(world, view)
        } else {
            self.rebuild(world, view);
            true
        }
    }

    fn rebuild(&mut self, world: &World, view: &View) {
        self.opaque.clear();
        self.blended.parts.clear();
        self.occluders.parts.clear();
        self.surfaces.clear();
        (self.lit_depths, self.patched) = (DepthRange { near: view.far, far: view.near }, 0);
        self.nearest = view.far;
        for (number, part) in world.parts.iter().filter(|(_, part)| view.frustum.may_see(&part.bounds)) {
            let (material, depths) = (&world.batches.get(part.batch).key, view.depths_of(&part.bounds));
            if !material.unlit {
                self.surfaces.add(grid_for(&part.bounds), part.bounds);
            }
            self.widen_depths(part, depths, !material.unlit, view);
            match material.alpha_mode {
                AlphaMode::Blend => self.blended.parts.push(back_to_front(number, part, depths)),
                _ => self.opaque.gather(part.batch, front_to_back(number, part, depths)),
            }
            if is_occluder(part, material, view) {
                self.occluders.parts.push(front_to_back(number, part, depths));
            }
        }
        self.surfaces.merge_crowds();
        self.opaque.lay_out(world);
        self.occluders.lay_out(world);
        self.blended.lay_out(world);
    }

    /// Returns whether the surfaces have changed.
    fn patch(&mut self, world: &World, view: &View) -> bool {
        let mut changed =
            Vec::from_iter(world.changes.parts.iter().map(|&it| Rank::by_number(it as usize, it as usize)));
        Rank::sort(&mut changed);
        changed.dedup_by_key(|part| part.item);
        let is_unchanged = |part: &Rank| changed.binary_search_by_key(&part.item, |it| it.item).is_err();
        changed.iter().for_each(|part| self.opaque.remove(part.item));
        self.occluders.parts.retain(is_unchanged);
        let blended_before = self.blended.parts.len();
        self.blended.parts.retain(is_unchanged);
        let (mut blended_changed, mut surfaces_changed) = (self.blended.parts.len() < blended_before, false);

        for number in changed.iter().map(|part| part.item as usize) {
            let Some(part) = world.parts.get(number).filter(|part| view.frustum.may_see(&part.bounds)) else {
                continue;
            };
            let (material, depths) = (&world.batches.get(part.batch).key, view.depths_of(&part.bounds));
            if !material.unlit {
                surfaces_changed |= self.surfaces.cover(grid_for(&part.bounds), part.bounds);
            }
            self.widen_depths(part, depths, !material.unlit, view);
            if material.alpha_mode == AlphaMode::Blend {
                self.blended.parts.push(back_to_front(number, part, depths));
                blended_changed = true;
            } else {
                self.opaque.insert(part, front_to_back(number, part, depths));
            }
            if is_occluder(part, material, view) {
                self.occluders.parts.push(front_to_back(number, part, depths));
            }
        }
        self.occluders.lay_out(world);
        if surfaces_changed {
            self.surfaces.merge_crowds();
        }
        if blended_changed {
            self.blended.lay_out(world);
        }
        surfaces_changed
    }

    #[inline]
    fn widen_depths(&mut self, part: &Part, depths: DepthRange, is_lit: bool, view: &View) {
        // A floor passes under the eye, but what shows of it is no nearer than this.
        let distance_squared = part.bounds.distance_squared(view.eye);
        let nearest_in_view = (distance_squared / (1.0 + view.corner_slope * view.corner_slope)).sqrt();
        let start = depths.near.max(nearest_in_view).max(view.near);
        self.nearest = self.nearest.min(start);
        if is_lit {
            let DepthRange { near, far } = &mut self.lit_depths;
            // The box of a terrain or a building holds the eye, and tells nothing of how near its surfaces are.
            let guess = (16.0 * view.near).min(depths.far / 64.0);
            let start = if distance_squared > 0.0 { start } else { start.max(guess) };
            (*near, *far) = (near.min(start), far.max(depths.far).min(view.far));
        }
    }
}

/// Sorting cannot keep a mesh from being shaded over itself, as a building's rooms are. A pre-pass can, and pays if
/// the mesh fills much of the picture with triangles that are large in it. The built-in shapes hide little of
/// themselves.
#[inline]
fn is_occluder(part: &Part, batch: &BatchKey, view: &View) -> bool {
    const LEAST_SHARE_OF_PICTURE: f32 = 0.25;
    const LEAST_PIXELS_A_TRIANGLE: f32 = 8.0;
    let pays = || {
        let (size, picture) = (part.bounds.size(), view.width * view.height);
        let area = (size * size.yzx()).max_element() * view.focal_length * view.focal_length;
        let pixels = (area / part.bounds.distance_squared(view.eye)).min(picture);
        pixels >= LEAST_SHARE_OF_PICTURE * picture && pixels >= LEAST_PIXELS_A_TRIANGLE * batch.triangles.len() as f32
    };
    let is_solid = matches!(batch.mesh, MeshHandle::Named(_)) && batch.alpha_mode == AlphaMode::Opaque;
    is_solid && part.bounds.size().min_element() > 0.0 && pays()
}

/// Going by where a part ends puts floors and walls last.
#[inline]
fn front_to_back(number: usize, part: &Part, depths: DepthRange) -> Rank {
    Rank::lowest_first(depths.far, part.order, number)
}

fn back_to_front(number: usize, part: &Part, depths: DepthRange) -> Rank {
    Rank::highest_first((depths.near + depths.far) / 2.0, part.order, number)
}
