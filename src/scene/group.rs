use super::object::{degrees_from_quat, quat_from_degrees};
use super::property::{Legal, Vector, check_properties, record};
use super::reference::{Reference, Refers, Sort};
use super::{Change, Edit, Light, Object, Scene};
use crate::Result;
use glam::Vec3;
use std::sync::Arc;

record! {
    /// A handle by which lights and objects move together. Its members stay in world space: moving the group
    /// rewrites them.
    pub struct Group {
        /// The point that it turns and grows about.
        pub position: Vector = [0.0; 3] => ("position", "m", Legal::ANY, -10.0..=10.0),
        /// XYZ Euler angles, in degrees.
        pub rotation: Vector = [0.0; 3] => ("rotation", "°", Legal::ANY, -180.0..=180.0),
        /// The same along every axis.
        pub scale: f32 = 1.0 => ("scale", "", Legal::POSITIVE, 0.1..=5.0),
    }
}

impl Scene {
    /// Gives a group a new transform, and takes its members along. Its lights keep their look as it grows.
    pub fn move_group(&mut self, name: &str, to: Group) -> Result<Edit> {
        let from = self.groups.get(name).ok_or_else(|| Sort::Group.not_found(name))?;
        check_properties(&to).map_err(|error| error.at(name).at("groups"))?;
        let turn = quat_from_degrees(to.rotation) * quat_from_degrees(from.rotation).inverse();
        let growth = to.scale / from.scale;
        let carry = |point: Vector| {
            (Vec3::from(to.position) + turn * (Vec3::from(point) - Vec3::from(from.position)) * growth).to_array()
        };
        let light = |light: &Light| Light {
            position: carry(light.position),
            target: carry(light.target),
            range: light.range * growth,
            attenuation: light.attenuation.map(|[a0, a1, a2]| [a0, a1 / growth, a2 / (growth * growth)]),
            ..light.clone()
        };
        let turned = to.rotation != from.rotation;
        let object = |object: &Object| Object {
            position: carry(object.position),
            rotation: if turned {
                degrees_from_quat(turn * quat_from_degrees(object.rotation))
            } else {
                object.rotation
            },
            scale: object.scale.map(|scale| scale * growth),
            ..object.clone()
        };
        let mut edit = self.change_members(name, &|member| Some(light(member)), &|member| Some(object(member)));
        edit.0.push(Change::Group(name.into(), Some(Arc::new(to))));
        self.apply(edit)
    }

    /// Removes a group, its members, and the meshes, materials and images that only they used.
    pub fn remove_group(&mut self, name: &str) -> Result<Edit> {
        self.groups.get(name).ok_or_else(|| Sort::Group.not_found(name))?;
        let mut edit = self.change_members(name, &|_| None, &|_| None);
        // Last first, so that undoing it puts each back after the one before, and never shifts the rest along.
        edit.0.reverse();
        edit.0.push(Change::Group(name.into(), None));
        let mut undo = self.apply(edit)?;
        // The inverse holds what was removed. Images take a second round, once their materials have gone.
        for sorts in [[Sort::Mesh, Sort::Material], [Sort::Image; 2]] {
            let mut orphans = Edit::default();
            let mut note = |Reference { sort, name, .. }| {
                if sorts.contains(&sort) && !self.is_used(sort, name) {
                    orphans.0.push(sort.removal(name.to_owned()));
                }
            };
            for change in &undo.0 {
                match change {
                    Change::Object(_, Some(object)) => object.references().for_each(&mut note),
                    Change::Material(_, Some(material)) => material.references().for_each(&mut note),
                    _ => {}
                }
            }
            undo = self.apply(orphans)?.then(undo);
        }
        Ok(undo)
    }

    fn change_members(
        &self,
        name: &str,
        light: &dyn Fn(&Light) -> Option<Light>,
        object: &dyn Fn(&Object) -> Option<Object>,
    ) -> Edit {
        let lights = self.lights.iter().filter(|(_, member)| member.group.as_deref() == Some(name));
        let objects = self.objects.iter().filter(|(_, member)| member.group.as_deref() == Some(name));
        let lights = lights.map(|(&id, member)| Change::Light(id, light(member)));
        lights.chain(objects.map(|(&id, member)| Change::Object(id, object(member)))).collect()
    }
}
