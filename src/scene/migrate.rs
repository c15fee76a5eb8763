//! Brings an older document up to the version that this build writes.

use super::property::{Vector, check_properties};
use super::{Document, Group, Light, Named, Object, Placement, degrees_from_quat, quat_from_degrees};
use crate::{Code, Error, Result};
use glam::Vec3;
use std::sync::Arc;

pub(super) fn check_version(version: u32) -> Result<()> {
    let newest = Document::VERSION;
    let error = match version {
        1..=Document::VERSION => return Ok(()),
        0 => Error::invalid(format!("must be from 1 to {newest}, got 0")),
        _ => Error::new(Code::Unsupported, format!("{version} is newer than this build, which reads up to {newest}")),
    };
    Err(error.at("version"))
}

impl Document {
    /// The same picture, as a document of [`Document::VERSION`]. A scene does this to any document that it takes.
    pub fn migrated(mut self) -> Result<Self> {
        check_version(self.version)?;
        if self.version == 1 {
            self.move_members_into_groups()?;
        }
        Ok(Self { version: Self::VERSION, ..self })
    }

    /// In version 1, the members of a group stood in world space.
    fn move_members_into_groups(&mut self) -> Result<()> {
        for (name, group) in &self.groups {
            check_version_1(group).map_err(|error| error.at(name).at("groups"))?;
        }
        // A group that is tiny, or far from its members, cannot hold them to within a fraction of a pixel. It loses its
        // own transform instead, so that its space is the world's.
        let unseen = 1e-5 * Vec3::from(self.camera.position).distance(self.camera.target.into());
        let mut unfit = Named::new();
        let bare = |group: &Group| Arc::new(Group { visible: group.visible, ..Group::default() });
        for object in &self.objects {
            if let Some((name, group)) = self.parent(&object.group) {
                let local = object_within(group, object);
                if local.check().is_err() || !lands_on(object.position, group, local.position, unseen) {
                    unfit.insert(name.clone(), bare(group));
                }
            }
        }
        for light in &self.lights {
            if let Some((name, group)) = self.parent(&light.group) {
                let local = light_within(group, light);
                let lands = lands_on(light.position, group, local.position, unseen)
                    && lands_on(light.target, group, local.target, unseen);
                if local.check().is_err() || !lands {
                    unfit.insert(name.clone(), bare(group));
                }
            }
        }
        unfit.iter().for_each(|(name, group)| drop(self.groups.insert(name.clone(), group.clone())));

        for object in &mut self.objects {
            if let Some(group) = object.group.as_ref().and_then(|name| self.groups.get(name)) {
                *object = object_within(group, object);
            }
        }
        for light in &mut self.lights {
            if let Some(group) = light.group.as_ref().and_then(|name| self.groups.get(name)) {
                *light = light_within(group, light);
            }
        }
        Ok(())
    }

    fn parent(&self, group: &Option<String>) -> Option<(&String, &Arc<Group>)> {
        self.groups.get_key_value(group.as_ref()?)
    }
}

fn check_version_1(group: &Group) -> Result<()> {
    check_properties(group)?;
    let too_new = |key| Err(Error::invalid("needs version 2, in which a group's members lie in its space").at(key));
    match group.scale {
        _ if group.group.is_some() => too_new("group"),
        [x, y, z] if x != y || x != z || x <= 0.0 => too_new("scale"),
        _ => Ok(()),
    }
}

fn point_within(group: &Group, point: Vector) -> Vector {
    let offset = Vec3::from(point).as_dvec3() - Vec3::from(group.position).as_dvec3();
    let turn_back = quat_from_degrees(group.rotation).as_dquat().normalize().inverse();
    (turn_back * offset / f64::from(group.scale[0])).as_vec3().into()
}

/// Whether `group` puts `local` within `tolerance` of `point`, or as near as numbers of that size can say.
fn lands_on(point: Vector, group: &Group, local: Vector, tolerance: f32) -> bool {
    let landed = Placement::WORLD.child(group).world_from_group.transform_point3(local.into());
    landed.distance(point.into()) <= tolerance.max(4.0 * f32::EPSILON * Vec3::from(point).length())
}

fn object_within(group: &Group, object: &Object) -> Object {
    let rotation = match group.rotation {
        [0.0, 0.0, 0.0] => object.rotation,
        turn => degrees_from_quat(quat_from_degrees(turn).inverse() * quat_from_degrees(object.rotation)),
    };
    let scale = object.scale.map(|axis| axis / group.scale[0]);
    Object { position: point_within(group, object.position), rotation, scale, ..object.clone() }
}

fn light_within(group: &Group, light: &Light) -> Light {
    let growth = group.scale[0];
    Light {
        position: point_within(group, light.position),
        target: point_within(group, light.target),
        range: light.range / growth,
        attenuation: light.attenuation.map(|[a0, a1, a2]| [a0, a1 * growth, a2 * growth * growth]),
        ..light.clone()
    }
}
