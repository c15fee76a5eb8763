//! Between the picture and the world: where a point shows, and what lies under the pointer.

use super::{Item, Studio};
use manylights::geometry::Bounds;
use manylights::glam::{Vec2, Vec3A};
use manylights::scene::Id;
use manylights::{Camera, Object, Scene};

/// A camera on a canvas. Places on it are CSS pixels from the top left.
pub struct Lens {
    pub camera: Camera,
    pub size: Vec2,
}

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Vec3A,
    pub direction: Vec3A,
}

pub struct Hit {
    pub object: Id<Object>,
    pub face: usize,
    pub point: Vec3A,
}

impl Lens {
    /// Metres to a pixel at `point`. Not above 0 behind the eye.
    pub fn pixel_at(&self, point: Vec3A) -> f32 {
        let depth = (Vec3A::from(self.camera.position) - point).dot(self.camera.axes().z_axis);
        depth * 2.0 * self.camera.half_height() / self.size.y
    }

    pub fn project(&self, point: Vec3A) -> Option<Vec2> {
        let seen = self.camera.axes().transpose() * (point - Vec3A::from(self.camera.position));
        let pixel = self.pixel_at(point);
        (pixel > 0.0).then(|| self.size / 2.0 + Vec2::new(seen.x, -seen.y) / pixel).filter(|place| place.is_finite())
    }

    pub fn ray(&self, place: Vec2) -> Ray {
        let across = (place - self.size / 2.0) * (2.0 * self.camera.half_height() / self.size.y);
        let direction = self.camera.axes() * Vec3A::new(across.x, -across.y, -1.0);
        Ray { origin: self.camera.position.into(), direction }
    }

    /// The point under `place` that is as far from the picture as `like`.
    pub fn at_depth_of(&self, like: Vec3A, place: Vec2) -> Vec3A {
        let ray = self.ray(place);
        ray.at((ray.origin - like).dot(self.camera.axes().z_axis))
    }
}

impl Ray {
    pub fn at(&self, length: f32) -> Vec3A {
        self.origin + self.direction * length
    }

    fn enters(&self, bounds: Bounds, before: f32) -> bool {
        let inverse = Vec3A::select(self.direction.cmpeq(Vec3A::ZERO), Vec3A::splat(1e-20), self.direction).recip();
        let (a, b) = ((bounds.min - self.origin) * inverse, (bounds.max - self.origin) * inverse);
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(before) * 1.0001
    }

    /// How far along it meets a triangle, and whether from the front.
    fn meets(&self, [a, b, c]: [Vec3A; 3]) -> Option<(f32, bool)> {
        let (normal, to_a) = ((b - a).cross(c - a), a - self.origin);
        let (facing, swept) = (self.direction.dot(normal), self.direction.cross(to_a));
        let (u, v, length) = ((a - c).dot(swept) / facing, (b - a).dot(swept) / facing, to_a.dot(normal) / facing);
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && length > 0.0).then_some((length, facing < 0.0))
    }

    /// The nearest surface that shows.
    pub fn cast(&self, scene: &Scene) -> Option<Hit> {
        let clip = scene.environment().clip_plane.as_ref();
        let clipped =
            |point: Vec3A| clip.is_some_and(|clip| point.dot(Vec3A::from(clip.normal).normalize()) > clip.distance);
        let (mut nearest, mut hit) = (f32::MAX, None);
        for (&id, object) in scene.objects().iter().filter(|(_, object)| object.visible) {
            let Some(geometry) = scene.geometry(object).filter(|_| self.enters(scene.bounds_of(object), nearest))
            else {
                continue;
            };
            let (mesh, world_from_mesh) = (geometry.mesh(), object.world_from_mesh());
            let mirrored = world_from_mesh.matrix3.determinant() < 0.0;
            for (face, triangles) in mesh.face_ranges().enumerate() {
                let material = object.material_of_face(face).and_then(|name| scene.materials().get(name));
                let two_sided = material.is_some_and(|material| material.double_sided);
                for triangle in triangles {
                    let corners =
                        mesh.triangle(triangle).map(|at| world_from_mesh.transform_point3a(mesh.position(at)));
                    let Some((length, front)) = self.meets(corners) else { continue };
                    if length < nearest && (two_sided || front != mirrored) && !clipped(self.at(length)) {
                        (nearest, hit) = (length, Some(Hit { object: id, face, point: self.at(length) }));
                    }
                }
            }
        }
        hit
    }
}

impl Studio {
    /// Selects the light whose dot is within `reach` pixels of `place`, or else the surface there. In a group, the
    /// first click takes the whole and the next one a part. `lights` says where the dots are.
    pub fn pick(&mut self, lens: &Lens, place: Vec2, reach: f32, lights: &[(Item, Vec3A)]) {
        let hit = lens.ray(place).cast(&self.scene);
        let surface = hit.as_ref().map_or(f32::MAX, |hit| lens.pixel_at(hit.point));
        let (mut nearest, mut light) = (reach, None);
        for (item, position) in lights {
            let distance = lens.project(*position).map_or(f32::MAX, |dot| dot.distance(place));
            if distance < nearest && lens.pixel_at(*position) < surface * 1.1 {
                (nearest, light) = (distance, Some(item.clone()));
            }
        }
        let Some(hit) = hit.filter(|_| light.is_none()) else { return self.select(light) };
        let group = self.scene.object(hit.object).ok().and_then(|object| object.group.clone());
        let current =
            self.group().map(|(name, _)| name).or(self.object().and_then(|(_, object)| object.group.as_deref()));
        let whole = group.filter(|group| current != Some(group)).map(Item::Group);
        self.select(whole.or(Some(Item::Object(hit.object))));
        self.face = hit.face;
    }
}
