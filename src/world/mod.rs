//! What follows from a scene's objects: matrices, boxes and batches. It is kept from one look at the scene to the
//! next, and worked out again only where an edit touched it.

mod batches;
mod coverage;
mod raycast;

pub(crate) use batches::{BatchKey, Batches};
pub use raycast::Hit;

use crate::geometry::{Bounds, BoxIndex};
use crate::scene::{Cursor, Handle, MeshHandle, Placement, Sort, Touched, User};
use crate::{Color, Object, Scene};
use coverage::Coverages;
use glam::Affine3A;
use slab::Slab;
use slotmap::SecondaryMap;
use smallvec::SmallVec;
use std::ops::Range;

/// The faces of one object that share a material. A hidden object has none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Part {
    pub world_from_mesh: Affine3A,
    /// Around the whole object.
    pub bounds: Bounds,
    pub tint: Color,
    pub batch: u32,
    pub object: Handle,
    /// Rises with the object's place in the scene, and settles ties in depth.
    pub order: u32,
    pub casts_shadow: bool,
}

/// What the updates have done since this was last cleared.
#[derive(Default)]
pub(crate) struct Changes {
    /// The parts that came, went or changed. One may be named twice.
    pub parts: Vec<u32>,
    /// Where a shadow was cast or is now, by something that changed.
    pub casters: Vec<Bounds>,
}

/// All that decides how an object is cut into parts. While it stays the same, the parts only move.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    version: u64,
    mirrored: bool,
}

struct Shown {
    recipe: Recipe,
    /// Around the vertices, in the mesh's own space.
    mesh_bounds: Bounds,
    parts: SmallVec<[u32; 4]>,
}

#[derive(Default)]
struct Cursors {
    objects: Cursor,
    groups: Cursor,
    meshes: Cursor,
}

/// Follows one scene: see [`Scene::identity`].
#[derive(Default)]
pub(crate) struct World {
    pub parts: Slab<Part>,
    pub batches: Batches,
    pub changes: Changes,
    shown: SecondaryMap<Handle, Shown>,
    coverages: Coverages,
    cursors: Cursors,
}

impl World {
    /// Catches up with the scene, and adds to [`World::changes`]. `decoded` are images that look different now, though
    /// the scene did not change.
    pub fn update(&mut self, scene: &Scene, decoded: &[Handle]) {
        let reshaped = self.reshaped_objects(scene, decoded);
        reshaped.iter().for_each(|&object| self.hide(object));

        let groups = scene.groups().changed_since(&mut self.cursors.groups);
        let objects = match scene.objects().touched_since(&mut self.cursors.objects) {
            Touched::Some(mut objects) => {
                objects.extend(reshaped);
                objects.extend(scene.members(&groups).objects);
                objects
            }
            Touched::All => {
                let gone = self.shown.keys().filter(|&object| scene.objects().entry(object).is_none());
                gone.chain(scene.objects().handles()).collect()
            }
        };
        let mut placements = scene.placements();
        for handle in objects {
            let Some(entry) = scene.objects().entry(handle) else {
                self.hide(handle);
                continue;
            };
            let (object, placement) = (&entry.value, placements.of(entry.value.group.as_deref()));
            let recipe = Recipe { version: entry.version, mirrored: placement.mirrors(object) };
            if !(object.visible && placement.visible) {
                self.hide(handle);
            } else if self.shown.get(handle).is_some_and(|shown| shown.recipe == recipe) {
                self.move_parts(handle, placement.world_from_mesh(object));
            } else {
                self.make_parts(scene, handle, entry.key.number() as u32, object, placement, recipe);
            }
        }
    }

    /// The objects whose mesh changed, or what their material covers of it.
    fn reshaped_objects(&mut self, scene: &Scene, decoded: &[Handle]) -> Vec<Handle> {
        let meshes = scene.meshes().changed_since(&mut self.cursors.meshes);
        let materials = self.coverages.changed(scene, decoded);
        let mut objects = Vec::new();
        for (sort, handles) in [(Sort::Mesh, meshes), (Sort::Material, materials)] {
            for user in handles.into_iter().flat_map(|handle| scene.users(sort, handle)) {
                if let User::Object(object) = user {
                    objects.push(object);
                }
            }
        }
        objects
    }

    fn hide(&mut self, object: Handle) {
        for number in self.shown.remove(object).into_iter().flat_map(|shown| shown.parts) {
            self.remove_part(number);
        }
    }

    fn move_parts(&mut self, object: Handle, world_from_mesh: Affine3A) {
        let shown = &self.shown[object];
        let bounds = shown.mesh_bounds.transformed(&world_from_mesh);
        for &number in shown.parts.as_slice() {
            let part = &mut self.parts[number as usize];
            if part.world_from_mesh != world_from_mesh {
                self.changes.parts.push(number);
                self.changes.note_caster(part);
                (part.world_from_mesh, part.bounds) = (world_from_mesh, bounds);
                self.changes.note_caster(part);
            }
        }
    }

    /// Each new part takes the place of an old one, so that an edit that changes nothing is no change.
    fn make_parts(
        &mut self,
        scene: &Scene,
        handle: Handle,
        order: u32,
        object: &Object,
        placement: &Placement,
        recipe: Recipe,
    ) {
        let Some(mesh) = scene.mesh_handle(object) else { return };
        let Some(geometry) = scene.geometry_at(mesh) else { return };
        let world_from_mesh = placement.world_from_mesh(object);
        let bounds = geometry.bounds_in(&world_from_mesh);
        let mut old_parts = self.shown.remove(handle).map(|shown| shown.parts).unwrap_or_default().into_iter();
        let mut parts = SmallVec::new();
        let mut add = |face: usize, triangles: Range<usize>| {
            if triangles.is_empty() {
                return;
            }
            let key = batch_key(scene, mesh, triangles, object.material_of_face(face), recipe.mirrored);
            let batch = self.batches.join(key);
            let (tint, casts_shadow) = (object.tint, object.cast_shadow);
            let part = Part { world_from_mesh, bounds, tint, batch, object: handle, order, casts_shadow };
            parts.push(match old_parts.next() {
                Some(number) => self.replace_part(number, part),
                None => self.add_part(part),
            });
        };
        // The faces without a material of their own follow each other, and are drawn as one.
        let (named, mut rest) = (object.face_materials.len(), 0);
        for (face, triangles) in geometry.mesh().face_ranges().enumerate().take(named) {
            rest = triangles.end;
            add(face, triangles);
        }
        add(named, rest..geometry.mesh().triangle_count());
        old_parts.for_each(|number| self.remove_part(number));
        self.shown.insert(handle, Shown { recipe, mesh_bounds: geometry.bounds(), parts });
    }

    fn add_part(&mut self, part: Part) -> u32 {
        let number = self.parts.insert(part) as u32;
        self.changes.parts.push(number);
        self.changes.note_caster(&part);
        number
    }

    fn replace_part(&mut self, number: u32, new: Part) -> u32 {
        let old = std::mem::replace(&mut self.parts[number as usize], new);
        if old != new {
            self.changes.parts.push(number);
        }
        let same_shadow = (old.world_from_mesh, old.casts_shadow) == (new.world_from_mesh, new.casts_shadow)
            && self.batches.get(old.batch).key.casts_like(&self.batches.get(new.batch).key);
        if !same_shadow {
            self.changes.note_caster(&old);
            self.changes.note_caster(&new);
        }
        self.batches.leave(old.batch);
        number
    }

    fn remove_part(&mut self, number: u32) {
        let part = self.parts.remove(number as usize);
        self.changes.parts.push(number);
        self.changes.note_caster(&part);
        self.batches.leave(part.batch);
    }

    /// Brings an index of the `wanted` parts up to the last update. It is made here, when it is first needed; one
    /// that is kept must be given all the changes.
    pub fn index<'a>(&self, index: &'a mut Option<BoxIndex>, wanted: fn(&Part) -> bool) -> &'a BoxIndex {
        let is_new = index.is_none();
        let index = index.get_or_insert_default();
        let mut set = |number: usize| {
            let part = self.parts.get(number).filter(|part| wanted(part));
            index.set(number, part.map_or(Bounds::EMPTY, |part| part.bounds));
        };
        if is_new {
            self.parts.iter().for_each(|(number, _)| set(number));
        } else {
            self.changes.parts.iter().for_each(|&number| set(number as usize));
        }
        index.settle();
        index
    }
}

impl Changes {
    pub fn clear(&mut self) {
        self.parts.clear();
        self.casters.clear();
    }

    fn note_caster(&mut self, part: &Part) {
        if part.casts_shadow {
            self.casters.push(part.bounds);
        }
    }
}

fn batch_key(scene: &Scene, mesh: MeshHandle, triangles: Range<usize>, name: Option<&str>, mirrored: bool) -> BatchKey {
    let material = name.and_then(|name| scene.materials().handle(name));
    let crate::Material { alpha_mode, unlit, .. } = *scene.material_at(material);
    BatchKey { mesh, triangles, material, alpha_mode, unlit, mirrored }
}
