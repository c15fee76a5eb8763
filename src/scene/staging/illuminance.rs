//! A light meter.

use super::Arrival;
use crate::geometry::{Bounds, Geometry, Ray};
use crate::scene::AlphaMode;
use crate::{Object, Scene};
use glam::{Affine3A, Vec3A};

/// Rec. 709's.
const LUMINANCE: Vec3A = Vec3A::new(0.2126, 0.7152, 0.0722);

impl Scene {
    /// The lux that the lights bring to a surface at `point`, without the ambient light or the sky. A light with a
    /// shadow is blocked by whatever casts one, though not let through by the holes of a mask. Lights
    /// count as points, with their profiles and without their cookies.
    pub fn illuminance(&self, point: [f32; 3], normal: [f32; 3]) -> f32 {
        let (point, normal) = (Vec3A::from(point), Vec3A::from(normal).normalize_or_zero());
        let lux = |arrival: &Arrival| {
            std::f32::consts::PI * arrival.light.dot(LUMINANCE) * super::facing(normal, arrival.towards_light, false)
        };
        let (mut sum, mut blockable) = (0.0, Vec::new());
        for light in self.lights_in_world().filter(|light| light.enabled) {
            let arrival = light.arrival(self, point);
            if light.shadow && lux(&arrival) > 0.0 {
                blockable.push(arrival);
            } else {
                sum += lux(&arrival);
            }
        }
        for (object, geometry, world_from_mesh) in self.objects_in_world().filter(|(object, ..)| object.cast_shadow) {
            if blockable.is_empty() {
                break;
            }
            // A point on a surface is only known to its rounding, and must not be shaded by that surface.
            let Bounds { min, max } = geometry.bounds_in(&world_from_mesh);
            let lift = 1e-5 * min.abs().max(max.abs()).max_element();
            let ray_from_mesh = Affine3A::from_translation((-point - normal * lift).into()) * world_from_mesh;
            blockable.retain(|arrival| !self.blocks(object, geometry, &ray_from_mesh, arrival));
        }
        sum + blockable.iter().map(lux).sum::<f32>()
    }

    /// Both sides of a triangle cast. A mesh that there is no memory to search casts nothing.
    fn blocks(&self, object: &Object, geometry: &Geometry, ray_from_mesh: &Affine3A, arrival: &Arrival) -> bool {
        let (ray, mesh, mut is_blocked) = (Ray::new(arrival.towards_light), &geometry.mesh, false);
        let is_on_the_way =
            |bounds: &Bounds| ray.enters(&bounds.transformed(ray_from_mesh)).is_some_and(|at| at < arrival.distance);
        if is_on_the_way(&geometry.bounds()) {
            _ = geometry.search(&is_on_the_way, &mut |triangle| {
                let hit = ray.meets(mesh.corners(triangle).map(|corner| ray_from_mesh.transform_point3a(corner)));
                if hit.is_some_and(|hit| hit.distance < arrival.distance) {
                    let face = mesh.face_ranges().take_while(|triangles| triangles.end <= triangle).count();
                    let material = object.material_of_face(face).and_then(|name| self.materials.get(name));
                    is_blocked |=
                        material.is_none_or(|it| it.alpha_mode == AlphaMode::Opaque || it.opacity >= it.alpha_cutoff);
                }
            });
        }
        is_blocked
    }
}
