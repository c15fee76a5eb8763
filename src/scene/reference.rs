//! Parts of the scene refer to each other by name. No name may lead nowhere.

use super::{Change, Edit, Environment, Group, Handle, Light, Material, Object, Scene, Shape};
use crate::{Code, Error, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use std::sync::Arc;

/// The sorts of thing that have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Image,
    Profile,
    Mesh,
    Material,
    Group,
}

impl Sort {
    pub(crate) fn not_found(self, name: &str) -> Error {
        let sort = match self {
            Self::Image => "image",
            Self::Profile => "profile",
            Self::Mesh => "mesh",
            Self::Material => "material",
            Self::Group => "group",
        };
        Error::new(Code::NotFound, format!("the scene has no {sort} named \"{name}\""))
    }

    pub(super) fn removal(self, name: String) -> Change {
        match self {
            Self::Image => Change::Image(name, None),
            Self::Profile => Change::Profile(name, None),
            Self::Mesh => Change::Mesh(name, None),
            Self::Material => Change::Material(name, None),
            Self::Group => Change::Group(name, None),
        }
    }
}

/// Something that refers to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum User {
    Light(Handle),
    Object(Handle),
    Material(Handle),
    Group(Handle),
    Environment,
}

/// The users of each named thing that has any.
pub(super) type Uses = FxHashMap<(Sort, Handle), FxHashSet<User>>;

#[derive(PartialEq)]
pub(super) struct Reference<'a> {
    /// The key that holds it.
    key: &'static str,
    pub sort: Sort,
    pub name: &'a str,
}

pub(super) type References<'a> = SmallVec<[Reference<'a>; 4]>;
/// The name that takes the place of another.
pub(super) type NewNames = FxHashMap<(Sort, String), String>;

pub(super) trait Refers {
    fn references(&self) -> References<'_>;
    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String));
}

fn add<'a>(references: &mut References<'a>, key: &'static str, sort: Sort, names: &'a [String]) {
    for name in names {
        references.push(Reference { key, sort, name });
    }
}

fn parent(group: &Option<String>) -> References<'_> {
    let mut references = References::new();
    add(&mut references, "group", Sort::Group, group.as_slice());
    references
}

impl Refers for Light {
    fn references(&self) -> References<'_> {
        let mut references = parent(&self.group);
        add(&mut references, "cookie", Sort::Image, self.cookie.as_slice());
        add(&mut references, "profile", Sort::Profile, self.profile.as_slice());
        references
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        self.cookie.iter_mut().for_each(|name| rename(Sort::Image, name));
        self.profile.iter_mut().for_each(|name| rename(Sort::Profile, name));
        self.group.iter_mut().for_each(|name| rename(Sort::Group, name));
    }
}

impl Refers for Group {
    fn references(&self) -> References<'_> {
        parent(&self.group)
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        self.group.iter_mut().for_each(|name| rename(Sort::Group, name));
    }
}

impl Refers for Object {
    fn references(&self) -> References<'_> {
        let mut references = parent(&self.group);
        if let Shape::Mesh { mesh } = &self.shape {
            add(&mut references, "shape.mesh", Sort::Mesh, std::slice::from_ref(mesh));
        }
        add(&mut references, "material", Sort::Material, self.material.as_slice());
        add(&mut references, "faceMaterials", Sort::Material, &self.face_materials);
        references
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        if let Shape::Mesh { mesh } = &mut self.shape {
            rename(Sort::Mesh, mesh);
        }
        self.material.iter_mut().chain(&mut self.face_materials).for_each(|name| rename(Sort::Material, name));
        self.group.iter_mut().for_each(|name| rename(Sort::Group, name));
    }
}

impl Refers for Material {
    fn references(&self) -> References<'_> {
        let mut references = References::new();
        for (slot, map) in self.maps() {
            add(&mut references, Self::MAPS[slot].name, Sort::Image, std::slice::from_ref(&map.image));
        }
        references
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        for slot in &Self::MAPS {
            (slot.get_mut)(self).iter_mut().for_each(|map| rename(Sort::Image, &mut map.image));
        }
    }
}

impl Refers for Environment {
    fn references(&self) -> References<'_> {
        let mut references = References::new();
        self.sky.iter().for_each(|sky| add(&mut references, "sky.image", Sort::Image, sky.image.as_slice()));
        references
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        self.sky.iter_mut().flat_map(|sky| &mut sky.image).for_each(|name| rename(Sort::Image, name));
    }
}

impl Scene {
    fn handle(&self, sort: Sort, name: &str) -> Option<Handle> {
        match sort {
            Sort::Image => self.images.handle(name),
            Sort::Profile => self.profiles.handle(name),
            Sort::Mesh => self.meshes.handle(name),
            Sort::Material => self.materials.handle(name),
            Sort::Group => self.groups.handle(name),
        }
    }

    pub(super) fn check_references(&self, part: &dyn Refers) -> Result<()> {
        match part.references().iter().find(|reference| self.handle(reference.sort, reference.name).is_none()) {
            Some(Reference { key, sort, name }) => Err(sort.not_found(name).at(key)),
            None => Ok(()),
        }
    }

    /// Notes what `user` refers to now, in place of what it referred to as `old`.
    pub(super) fn relink(&mut self, user: Option<User>, old: Option<&dyn Refers>) {
        let Some(user) = user else { return };
        let new: Option<&dyn Refers> = match user {
            User::Light(handle) => self.lights.entry(handle).map(|entry| &entry.value as _),
            User::Object(handle) => self.objects.entry(handle).map(|entry| &entry.value as _),
            User::Material(handle) => self.materials.entry(handle).map(|entry| &*entry.value as _),
            User::Group(handle) => self.groups.entry(handle).map(|entry| &*entry.value as _),
            User::Environment => Some(&self.environment),
        };
        let [old, new] = [old, new].map(|part| part.map(Refers::references).unwrap_or_default());
        if old == new {
            return;
        }
        let [old, new] = [old, new].map(|references| -> Vec<_> {
            references.iter().filter_map(|it| Some((it.sort, self.handle(it.sort, it.name)?))).collect()
        });
        for used in &old {
            if self.uses.get_mut(used).is_some_and(|users| users.remove(&user) && users.is_empty()) {
                self.uses.remove(used);
            }
        }
        for used in new {
            self.uses.entry(used).or_default().insert(user);
        }
    }

    /// What refers to a named thing, in no order.
    pub(crate) fn users(&self, sort: Sort, handle: Handle) -> impl Iterator<Item = User> {
        self.uses.get(&(sort, handle)).into_iter().flatten().copied()
    }

    pub(super) fn is_used(&self, sort: Sort, name: &str) -> bool {
        self.handle(sort, name).is_some_and(|handle| self.uses.contains_key(&(sort, handle)))
    }

    /// Numbers each name that `edit` adds and the scene has already, and has the rest of the edit follow.
    pub(super) fn make_names_free(&self, edit: &mut Edit) -> NewNames {
        let (mut new_names, mut old_names) = (NewNames::default(), NewNames::default());
        for change in &mut edit.0 {
            let rename = |sort: Sort, name: &mut String| {
                if let Some(new) = new_names.get(&(sort, name.clone())) {
                    name.clone_from(new);
                }
            };
            match change {
                Change::Light(_, Some(light)) => light.rename(&rename),
                Change::Object(_, Some(object)) => object.rename(&rename),
                Change::Material(_, Some(material)) => Arc::make_mut(material).rename(&rename),
                Change::Group(_, Some(group)) => Arc::make_mut(group).rename(&rename),
                _ => {}
            }
            let (sort, name) = match change {
                Change::Image(name, _) => (Sort::Image, name),
                Change::Profile(name, _) => (Sort::Profile, name),
                Change::Mesh(name, _) => (Sort::Mesh, name),
                Change::Material(name, _) => (Sort::Material, name),
                Change::Group(name, _) => (Sort::Group, name),
                _ => continue,
            };
            let is_taken =
                |name: &str| self.handle(sort, name).is_some() || old_names.contains_key(&(sort, name.to_owned()));
            let free = free_name(name, &is_taken);
            old_names.insert((sort, free.clone()), name.clone());
            new_names.insert((sort, std::mem::replace(name, free.clone())), free);
        }
        new_names
    }
}

/// `wanted`, or else `wanted 2`, `wanted 3` and so on.
pub fn free_name(wanted: &str, is_taken: &dyn Fn(&str) -> bool) -> String {
    let numbered = |number: usize| if number == 1 { wanted.to_owned() } else { format!("{wanted} {number}") };
    // By doubling and then halving, so that the thousandth copy need not try a thousand names.
    let (mut taken, mut free) = (0, 1);
    while is_taken(&numbered(free)) {
        (taken, free) = (free, 2 * free);
    }
    while free - taken > 1 {
        let between = (taken + free) / 2;
        if is_taken(&numbered(between)) { taken = between } else { free = between }
    }
    numbered(free)
}
