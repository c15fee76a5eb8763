//! Groups, and the edits that work on a group with all that is in it.

use super::property::{Legal, Vector, check_properties, record};
use super::reference::{Reference, Refers, Sort, User};
use super::transform::{Rotation, Scale, compose, write_scale};
use super::{Change, Edit, Handle, Id, Light, Object, Scene, updated};
use crate::{Error, Result, limits};
use glam::Affine3A;
use rustc_hash::FxHashSet;
use std::sync::Arc;

record! {
    /// A parent of lights, objects and other groups, which lie in its space.
    pub struct Group {
        /// Where its origin is, in its parent's space.
        pub position: Vector = [0.0; 3] => ("position", "m", Legal::ANY, -10.0..=10.0),
        /// XYZ Euler angles, in degrees. A document may give a quaternion.
        pub rotation: Vector as Rotation = [0.0; 3] => ("rotation", "°", Legal::ANY, -180.0..=180.0),
        /// Along its own axes. A light's range grows by the largest. In a document, one number if all are equal.
        #[serde(serialize_with = "write_scale")]
        #[cfg_attr(feature = "typescript", ts(type = "number | [number, number, number]"))]
        pub scale: Vector as Scale<3> = [1.0; 3] => ("scale", "", Legal::ANY, 0.1..=5.0),
        /// A hidden group hides its objects and switches off its lights, however deep they lie.
        pub visible: bool = true,
        /// The name of the group that it is in.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub group: Option<String> = None,
    }
}

impl Group {
    /// Places its members in its parent's space.
    pub fn parent_from_group(&self) -> Affine3A {
        compose(self.position, self.rotation, self.scale.into())
    }
}

/// Some groups and all that is in them.
#[derive(Default)]
pub(crate) struct Members {
    /// Each with how far it lies below the first group that it was found in. That one comes before it.
    pub groups: Vec<(Handle, usize)>,
    pub objects: Vec<Handle>,
    pub lights: Vec<Handle>,
}

impl Scene {
    /// A group, or an error if there is none of that name.
    pub fn group(&self, name: &str) -> Result<&Group> {
        self.groups.get(name).map(|group| &**group).ok_or_else(|| Sort::Group.not_found(name))
    }

    /// Adds or replaces a group.
    pub fn set_group(&mut self, name: impl Into<String>, group: Group) -> Result<Edit> {
        self.apply(Change::Group(name.into(), Some(Arc::new(group))))
    }

    /// Changes a group.
    pub fn update_group(&mut self, name: &str, update: impl FnOnce(&mut Group)) -> Result<Edit> {
        self.set_group(name, updated(self.group(name)?, update))
    }

    /// Gives a group the position, rotation and scale of `to`.
    pub fn move_group(&mut self, name: &str, to: Group) -> Result<Edit> {
        self.update_group(name, |group| *group = Group { visible: group.visible, group: group.group.take(), ..to })
    }

    /// Copies a group with all that is in it, into the same parent. Meshes, materials and images are shared. Returns
    /// the copy's name, and the edit that removes it again.
    pub fn copy_group(&mut self, name: &str) -> Result<(String, Edit)> {
        let members = self.members_of(name)?;
        let groups = members.groups.iter().filter_map(|&(handle, _)| self.groups.entry(handle));
        let mut edit: Edit = groups.map(|entry| Change::Group(entry.key.clone(), Some(entry.value.clone()))).collect();
        let objects = self.objects.in_order(&members.objects);
        edit.0.extend(objects.map(|object| Change::Object(Id::fresh(), Some(Object::clone(object)))));
        let lights = self.lights.in_order(&members.lights);
        edit.0.extend(lights.map(|light| Change::Light(Id::fresh(), Some(Light::clone(light)))));

        let mut new_names = self.make_names_free(&mut edit);
        let copy = new_names.remove(&(Sort::Group, name.to_owned())).unwrap_or_default();
        Ok((copy, self.apply(edit)?))
    }

    /// Removes a group, all that is in it, and the meshes, materials and images that only they used.
    pub fn remove_group(&mut self, name: &str) -> Result<Edit> {
        let members = self.members_of(name)?;
        let lights = members.lights.iter().filter_map(|&handle| self.lights.entry(handle));
        let objects = members.objects.iter().filter_map(|&handle| self.objects.entry(handle));
        let groups = members.groups.iter().rev().filter_map(|&(handle, _)| self.groups.entry(handle));
        let mut edit: Edit = lights.map(|entry| Change::Light(entry.key, None)).collect();
        edit.0.extend(objects.map(|entry| Change::Object(entry.key, None)));
        edit.0.extend(groups.map(|entry| Change::Group(entry.key.clone(), None)));

        let undo = self.apply(edit)?;
        // Images take a second round, once their materials have gone.
        let undo_materials = self.apply(self.orphans(&undo))?;
        let undo_images = self.apply(self.orphans(&undo_materials))?;
        Ok(undo_images.then(undo_materials).then(undo))
    }

    /// Removes the meshes, materials and images that nothing uses but what `undo` would put back.
    fn orphans(&self, undo: &Edit) -> Edit {
        let mut orphans = Edit::default();
        let mut note = |Reference { sort, name, .. }| {
            if sort != Sort::Group && !self.is_used(sort, name) {
                orphans.0.push(sort.removal(name.to_owned()));
            }
        };
        for change in &undo.0 {
            match change {
                Change::Light(_, Some(light)) => light.references().into_iter().for_each(&mut note),
                Change::Object(_, Some(object)) => object.references().into_iter().for_each(&mut note),
                Change::Material(_, Some(material)) => material.references().into_iter().for_each(&mut note),
                _ => {}
            }
        }
        orphans
    }

    pub(super) fn members_of(&self, name: &str) -> Result<Members> {
        Ok(self.members(&[self.groups.handle(name).ok_or_else(|| Sort::Group.not_found(name))?]))
    }

    /// `groups` and all that is in them. Each thing comes once.
    pub(crate) fn members(&self, groups: &[Handle]) -> Members {
        let (mut members, mut starts) = (Members::default(), FxHashSet::default());
        members
            .groups
            .extend(groups.iter().filter(|&&group| starts.insert(User::Group(group))).map(|&group| (group, 0)));
        let mut next = 0;
        while let Some(&(group, depth)) = members.groups.get(next) {
            for user in self.users(Sort::Group, group) {
                match user {
                    User::Group(_) if starts.contains(&user) => {}
                    User::Group(child) => members.groups.push((child, depth + 1)),
                    User::Object(object) => members.objects.push(object),
                    User::Light(light) => members.lights.push(light),
                    User::Material(_) | User::Environment => {}
                }
            }
            next += 1;
        }
        members
    }

    /// The group with this name, then its parent, and so on to the top.
    pub fn ancestors<'a>(&'a self, group: Option<&'a str>) -> impl Iterator<Item = (&'a str, &'a Group)> {
        let find = |name: Option<&'a str>| Some((name?, &**self.groups.get(name?)?));
        std::iter::successors(find(group), move |(_, group)| find(group.group.as_deref()))
    }

    pub(super) fn check_group(&self, name: &str, group: &Group) -> Result<()> {
        check_properties(group)?;
        self.check_references(group)?;
        if self.groups.get(name).is_some_and(|old| old.group == group.group) {
            return Ok(());
        }
        let mut above = 0;
        for (ancestor, _) in self.ancestors(group.group.as_deref()) {
            if ancestor == name {
                return Err(Error::invalid("would put the group inside itself").at("group"));
            }
            above += 1;
        }
        let below = self.members_of(name).ok().and_then(|members| members.groups.last().map(|&(_, depth)| depth));
        limits::check(above + 1 + below.unwrap_or(0), limits::GROUP_DEPTH, "levels of groups")
    }
}
