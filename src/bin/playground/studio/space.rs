//! Between a group's space, which its members' numbers are in, and the world, which the pointer is in.

use super::{Item, Studio};
use manylights::glam::{Affine3A, DVec3, Mat3A, Quat, Vec3, Vec3A};
use manylights::scene::{Group, Id, Placement, Vector, degrees_from_quat, quat_from_degrees};
use manylights::{Light, LightKind, Object, Scene};

/// A light as it shines, in no group.
pub(super) fn in_world(scene: &Scene, light: &Light) -> Light {
    let mut light = Light { name: light.name.clone(), ..scene.placement(light.group.as_deref()).light(light) };
    if has_axis(&light) {
        part_from_target(&mut light);
    }
    light
}

/// A point light has an axis only as a tube, or with a profile.
pub(super) fn has_axis(light: &Light) -> bool {
    light.kind != LightKind::Point || light.length > 0.0 || light.profile.is_some()
}

/// A spot or a sun keeps shining at its target. A tube or a downlight is a fitting, and keeps its direction.
pub(super) fn move_to(light: &mut Light, position: Vector) {
    if light.kind == LightKind::Point && has_axis(light) {
        light.target = (Vec3A::from(position) + (Vec3A::from(light.target) - Vec3A::from(light.position))).into();
    }
    light.position = position;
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

/// What a handle does to things, in the world.
#[derive(Clone, Copy)]
pub(super) enum Motion {
    Step(Vec3A),
    /// About a point and an axis, by radians.
    Turn(Vec3A, Vec3A, f32),
    /// From a point.
    Scale(Vec3A, f32),
}

impl Motion {
    fn carry(self, space: &Placement, point: &mut Vector) {
        let in_world = space.world_from_group.transform_point3a((*point).into());
        let step = match self {
            Self::Step(step) => step,
            Self::Turn(centre, axis, angle) => {
                Quat::from_axis_angle(axis.into(), angle) * (in_world - centre) - (in_world - centre)
            }
            Self::Scale(centre, factor) => (in_world - centre) * (factor - 1.0),
        };
        *point = carried(space, *point, step);
    }

    pub fn light(self, space: &Placement, light: &mut Light) {
        let mut position = light.position;
        self.carry(space, &mut position);
        if matches!(self, Self::Step(_)) {
            return move_to(light, position);
        }
        light.position = position;
        self.carry(space, &mut light.target);
    }

    pub fn solid(self, space: &Placement, [position, rotation, scale]: [&mut Vector; 3]) {
        self.carry(space, position);
        match self {
            Self::Step(_) => {}
            Self::Scale(_, factor) => *scale = scale.map(|axis| axis * factor),
            Self::Turn(_, axis, angle) => {
                let Some(axis) = Vec3::from(carried(space, [0.0; 3], axis)).try_normalize() else { return };
                // A mirror reverses the way round.
                let angle = angle * space.world_from_group.matrix3.determinant().signum();
                *rotation = degrees_from_quat(Quat::from_axis_angle(axis, angle) * quat_from_degrees(*rotation));
            }
        }
    }
}

fn to_from(from: &Placement, to: &Placement) -> Option<Affine3A> {
    let to_from = to.world_from_group.as_daffine3().inverse() * from.world_from_group.as_daffine3();
    Some(to_from.as_affine3a()).filter(Affine3A::is_finite)
}

/// A light in another group, shining as it did. `None` if that group is flattened.
pub(super) fn light_in(light: &Light, from: &Placement, to: &Placement, group: Option<String>) -> Option<Light> {
    let growth = from.growth.max(1e-12) / to.growth;
    let between = Placement {
        world_from_group: to_from(from, to)?,
        growth,
        visible: true,
        mirrored: from.mirrored != to.mirrored,
    };
    Some(Light { name: light.name.clone(), group, ..between.light(light) })
}

pub(super) fn object_in(it: &Object, from: &Placement, to: &Placement, group: Option<String>) -> Option<Object> {
    let [position, rotation, scale] = pose_in([it.position, it.rotation, it.scale], to_from(from, to)?)?;
    Some(Object { position, rotation, scale, group, ..it.clone() })
}

pub(super) fn group_in(it: &Group, from: &Placement, to: &Placement, group: Option<String>) -> Option<Group> {
    let [position, rotation, scale] = pose_in([it.position, it.rotation, it.scale], to_from(from, to)?)?;
    Some(Group { position, rotation, scale, group, ..*it })
}

/// A position, a rotation and a scale in another space. `None` where that would take a shear, which they cannot say.
fn pose_in([position, rotation, scale]: [Vector; 3], to_from: Affine3A) -> Option<[Vector; 3]> {
    let position = to_from.transform_point3a(position.into()).into();
    if to_from.matrix3.abs_diff_eq(Mat3A::IDENTITY, 1e-6) {
        return Some([position, rotation, scale]);
    }
    let axes = Affine3A { matrix3: to_from.matrix3 * Mat3A::from_quat(quat_from_degrees(rotation)), ..to_from };
    let (growth, turn, _) = axes.to_scale_rotation_translation();
    let unscaled = axes.matrix3 * Mat3A::from_diagonal(growth.recip());
    let is_square = unscaled.abs_diff_eq(Mat3A::from_quat(turn.normalize()), 1e-3);
    is_square.then(|| [position, degrees_from_quat(turn), (Vec3::from(scale) * growth).into()])
}

impl Studio {
    /// [`Studio::unit`] in the space that the selection's numbers are in.
    pub(super) fn unit_in_space(&self) -> f32 {
        self.unit() / Some(self.space().growth).filter(|&growth| growth > 0.0).unwrap_or(1.0)
    }

    /// The space that the active thing's numbers are read and written in.
    pub(super) fn space(&self) -> Placement {
        match self.claimed_light() {
            Some(light) => self.work.scene.placement(light.group.as_deref()),
            None => self.work.scene.placement(self.parent()),
        }
    }

    /// The selected light as it shines.
    pub fn light_in_world(&self) -> Option<Light> {
        Some(in_world(&self.work.scene, self.light()?.1))
    }

    /// The active light's place in the light buffer, which holds only those that shine, or with `solo` only the
    /// selected ones of those.
    pub fn buffer_index(&self, solo: bool) -> Option<usize> {
        let ((id, light), mut placements) = (self.light()?, self.work.scene.placements());
        // Neighbours are mostly in one group, which spares the search for it.
        let mut last = (None, true);
        let mut shines = |id: Id<Light>, light| {
            let Light { enabled, group, .. }: &Light = light;
            if last.0 != group.as_deref() {
                last = (group.as_deref(), placements.of(group.as_deref()).visible);
            }
            *enabled && last.1 && (!solo || self.work.selection.contains(&Item::Light(id)))
        };
        let before = self.work.scene.lights().iter().take_while(|(other, _)| **other < id);
        shines(id, light).then(|| before.filter(|&(&id, light)| shines(id, light)).count())
    }
}

#[test]
fn a_cookie_lies_as_it_did_when_its_light_changes_groups() {
    let mut scene = Scene::default();
    let group = Group { rotation: [20.0, 70.0, 0.0], scale: [-2.0, 2.0, 2.0], ..Group::default() };
    scene.set_group("turned", group).unwrap();
    let light = Light {
        kind: LightKind::Spot,
        cookie: Some("it".into()),
        position: [1.0, 3.0, 0.0],
        roll: 15.0,
        ..Light::default()
    };
    let [world, turned] = [None, Some("turned")].map(|group| scene.placement(group));
    let shining = turned.light(&light_in(&light, &world, &turned, None).unwrap());
    assert!(!shining.mirrored && shining.right().abs_diff_eq(light.right(), 1e-5));
}
