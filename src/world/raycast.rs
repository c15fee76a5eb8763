//! Finds the surface that a ray meets first.

use super::World;
use crate::geometry::{Bounds, BoxIndex, Ray, TriangleHit};
use crate::rank::Rank;
use crate::scene::{Id, Legal};
use crate::{Error, Mesh, Object, Result, Scene};
use glam::{Affine3A, Mat3A, Vec2, Vec3A};
use std::cell::Cell;
use std::ops::Range;

/// Where a ray meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Whose surface it is.
    pub object: Id<Object>,
    /// Which of the object's faces, as [`Object::material_of_face`] counts them.
    pub face: usize,
    /// In the world.
    pub point: Vec3A,
    /// In the world, at unit length, on the side that was hit. Normal maps play no part.
    pub normal: Vec3A,
    /// From where the ray started.
    pub distance: f32,
}

/// What a scene keeps from one ray to the next. One that is never asked has none.
#[derive(Default)]
struct RayCache {
    world: World,
    index: Option<BoxIndex>,
}

impl Scene {
    /// The nearest surface that shows along a ray. It passes what is hidden or clipped and the backs of one-sided
    /// faces, but not glass or the holes of a mask. The first ray to come near a mesh builds an index of it.
    pub fn raycast(&self, origin: impl Into<Vec3A>, direction: impl Into<Vec3A>) -> Result<Option<Hit>> {
        self.cast(origin.into(), direction.into(), 0.0..f32::MAX)
    }

    /// What the camera sees at `place`, from the top left of a picture of this `size`.
    pub fn pick(&self, place: Vec2, size: Vec2) -> Result<Option<Hit>> {
        Legal::ANY.check("place", &place.to_array())?;
        let (camera, direction) = (self.camera(), self.camera().direction_at(place, size));
        let metres_per_depth = direction.length();
        self.cast(camera.position.into(), direction, camera.near * metres_per_depth..camera.far * metres_per_depth)
    }

    fn cast(&self, origin: Vec3A, direction: Vec3A, distances: Range<f32>) -> Result<Option<Hit>> {
        Legal::ANY.check("origin", &origin.to_array())?;
        let direction = direction.as_dvec3().try_normalize();
        let direction = direction.ok_or_else(|| Error::invalid("must be finite, and not zero").at("direction"))?;
        let cast = Cast {
            scene: self,
            origin,
            ray: Ray::new(direction.as_vec3a()),
            start: distances.start,
            end: Cell::new(distances.end),
        };
        self.with_cache(|RayCache { world, index }| {
            world.changes.clear();
            world.update(self, &[]);
            cast.nearest(world, world.index(index, |_| true))
        })
    }
}

struct Cast<'a> {
    scene: &'a Scene,
    origin: Vec3A,
    ray: Ray,
    start: f32,
    /// It comes nearer with each hit.
    end: Cell<f32>,
}

impl Cast<'_> {
    fn nearest(&self, world: &World, index: &BoxIndex) -> Result<Option<Hit>> {
        let from_origin = |bounds: &Bounds| Bounds { min: bounds.min - self.origin, max: bounds.max - self.origin };
        let mut on_the_way = Vec::new();
        index.search(&|bounds| self.enters(&from_origin(bounds)), &mut |number, bounds| {
            let distance = self.ray.enters(&from_origin(bounds)).unwrap_or_default();
            on_the_way.push(Rank::lowest_first(distance, world.parts[number].order, number));
        });
        // Near ones first, so that those behind a hit need no look, and no index.
        Rank::sort(&mut on_the_way);
        on_the_way.dedup_by_key(|rank| world.parts[rank.item as usize].object);
        let mut nearest = None;
        for part in on_the_way.iter().map(|rank| &world.parts[rank.item as usize]) {
            let Some(entry) = self.scene.objects().entry(part.object) else { continue };
            if self.enters(&from_origin(&part.bounds)) {
                let translation = part.world_from_mesh.translation - self.origin;
                let ray_from_mesh = Affine3A { translation, ..part.world_from_mesh };
                let mirrored = world.batches.get(part.batch).key.mirrored;
                nearest = self.meet(entry.key, &entry.value, &ray_from_mesh, mirrored)?.or(nearest);
            }
        }
        Ok(nearest)
    }

    fn enters(&self, bounds: &Bounds) -> bool {
        self.ray.enters(bounds).is_some_and(|distance| distance <= self.end.get())
    }

    /// Boxes and triangles are brought to the ray, not it to them: an object squashed flat has no inverse matrix.
    fn meet(&self, id: Id<Object>, object: &Object, ray_from_mesh: &Affine3A, mirrored: bool) -> Result<Option<Hit>> {
        let Some(geometry) = self.scene.geometry(object) else { return Ok(None) };
        let (mesh, mut nearest) = (&**geometry.mesh(), None);
        geometry.search(&|bounds| self.enters(&bounds.transformed(ray_from_mesh)), &mut |triangle| {
            let corners = mesh.corners(triangle).map(|corner| ray_from_mesh.transform_point3a(corner));
            let hit = self.ray.meets(corners).filter(|hit| (self.start..self.end.get()).contains(&hit.distance));
            let Some(hit @ TriangleHit { distance, .. }) = hit else { return };
            let point = self.origin + self.ray.direction * distance;
            let face = mesh.face_ranges().take_while(|triangles| triangles.end <= triangle).count();
            let is_front = hit.is_anticlockwise != mirrored;
            if (is_front || self.is_double_sided(object, face)) && !self.is_clipped(point) {
                let outwards = cofactors(ray_from_mesh.matrix3) * normal_at(mesh, triangle, hit.weights);
                let normal = if hit.is_anticlockwise { outwards } else { -outwards };
                let normal = normal.as_dvec3().normalize_or(-self.ray.direction.as_dvec3()).as_vec3a();
                nearest = Some(Hit { object: id, face, point, normal, distance });
                self.end.set(distance);
            }
        })?;
        Ok(nearest)
    }

    fn is_double_sided(&self, object: &Object, face: usize) -> bool {
        let material = object.material_of_face(face).and_then(|name| self.scene.materials().get(name));
        material.is_some_and(|material| material.double_sided)
    }

    fn is_clipped(&self, point: Vec3A) -> bool {
        let plane = self.scene.environment().clip_plane.as_ref();
        plane.is_some_and(|plane| point.dot(Vec3A::from(plane.normal).normalize()) > plane.distance)
    }
}

/// Carries normals: the inverse transpose, times the determinant.
fn cofactors(Mat3A { x_axis: x, y_axis: y, z_axis: z }: Mat3A) -> Mat3A {
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
}

/// Between the vertices' normals, or the triangle's own if they have none.
fn normal_at(mesh: &Mesh, triangle: usize, weights: Vec3A) -> Vec3A {
    let normal =
        |vertex: usize| mesh.normals.as_chunks().0.get(vertex).map_or(Vec3A::ZERO, |&it| Vec3A::from_array(it));
    let ([a, b, c], [at_a, at_b, at_c]) = (mesh.corners(triangle), mesh.triangle(triangle).map(normal));
    (Mat3A::from_cols(at_a, at_b, at_c) * weights).normalize_or((b - a).cross(c - a))
}
