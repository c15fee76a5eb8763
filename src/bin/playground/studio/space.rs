//! Between a group's space, which its members' numbers are in, and the world, which the pointer is in.

use super::{Item, Studio};
use manylights::glam::{DVec3, Vec3A};
use manylights::scene::{Placement, Vector};
use manylights::{Light, LightKind, Scene};

/// A light as it shines, in no group.
pub(super) fn in_world(scene: &Scene, light: &Light) -> Light {
    let mut light = Light { name: light.name.clone(), ..scene.placement(light.group.as_deref()).light(light) };
    if light.kind != LightKind::Point {
        part_from_target(&mut light);
    }
    light
}

/// A light that sits on its target shines down, but a scene takes that only of a point light.
pub(super) fn part_from_target(light: &mut Light) {
    if light.position == light.target {
        light.target[1] -= (light.target[1].abs() / 1000.0).max(1.0);
    }
}

/// A point in a group's space, after a `step` in the world. In a flattened group it goes as near as it can.
pub(super) fn carried(space: &Placement, point: Vector, step: Vec3A) -> Vector {
    // Gram-Schmidt, since a flattened group has no inverse: ways at right angles in the world, each with the same way
    // in the group.
    let mut ways: Vec<(DVec3, DVec3)> = Vec::new();
    let within = |ways: &[(DVec3, DVec3)], step: DVec3| -> DVec3 {
        ways.iter().map(|&(world, local)| local * step.dot(world) / world.length_squared()).sum()
    };
    let world_from_group = space.world_from_group.matrix3.as_dmat3();
    for axis in DVec3::AXES {
        let local = axis - within(&ways, world_from_group * axis);
        let world = world_from_group * local;
        if world.length() > 1e-6 * f64::from(space.growth) * local.length() {
            ways.push((world, local));
        }
    }
    (Vec3A::from(point) + within(&ways, step.as_dvec3()).as_vec3a()).into()
}

/// Moves a light's target to a point in the world.
pub(super) fn aim_at(space: &Placement, light: &mut Light, point: Vec3A) {
    light.target = carried(space, light.target, point - Vec3A::from(space.light(light).target));
}

impl Item {
    /// The name of the group that it is in.
    pub fn parent<'a>(&self, scene: &'a Scene) -> Option<&'a str> {
        match self {
            Self::Light(id) => scene.light(*id).ok()?.group.as_deref(),
            Self::Object(id) => scene.object(*id).ok()?.group.as_deref(),
            Self::Group(name) => scene.group(name).ok()?.group.as_deref(),
        }
    }
}

impl Studio {
    /// The group that the selection is in.
    pub fn parent(&self) -> Option<&str> {
        self.selected.as_ref()?.parent(&self.scene)
    }

    /// The space that the selection's numbers are read and written in.
    pub(super) fn space(&self) -> Placement {
        match self.claimed_light() {
            Some(light) => self.scene.placement(light.group.as_deref()),
            None => self.scene.placement(self.parent()),
        }
    }

    /// The selected light as it shines.
    pub fn light_in_world(&self) -> Option<Light> {
        Some(in_world(&self.scene, self.light()?.1))
    }

    /// The selected light's place in the light buffer, which holds only those that shine.
    pub fn buffer_index(&self) -> Option<usize> {
        let ((id, light), mut placements) = (self.light()?, self.scene.placements());
        let is_on = light.enabled && placements.of(light.group.as_deref()).visible;
        let before = self.scene.lights().iter().take_while(|(other, _)| **other < id);
        is_on
            .then(|| before.filter(|(_, light)| light.enabled && placements.of(light.group.as_deref()).visible).count())
    }
}
