//! Parts of the scene refer to each other by name. No name may lead nowhere.

use super::{Change, Light, Material, Object, Scene, Shape, Table};
use crate::{Code, Error, Result};

/// The sorts of thing that have a name.
#[derive(Clone, Copy)]
pub(super) enum Sort {
    Image,
    Mesh,
    Material,
    Group,
}

/// For each sort, some names, each with another.
pub(super) type Names = [Table<String, String>; 4];

impl Sort {
    pub fn not_found(self, name: &str) -> Error {
        let sort = ["image", "mesh", "material", "group"][self as usize];
        Error::new(Code::NotFound, format!("the scene has no {sort} named \"{name}\""))
    }

    pub fn removal(self, name: String) -> Change {
        match self {
            Self::Image => Change::Image(name, None),
            Self::Mesh => Change::Mesh(name, None),
            Self::Material => Change::Material(name, None),
            Self::Group => Change::Group(name, None),
        }
    }
}

pub(super) struct Reference<'a> {
    /// The key that holds it.
    key: &'static str,
    pub sort: Sort,
    pub name: &'a str,
}

pub(super) trait Refers {
    fn references(&self) -> impl Iterator<Item = Reference<'_>>;
    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String));
}

fn by<'a>(key: &'static str, sort: Sort) -> impl Fn(&'a String) -> Reference<'a> {
    move |name| Reference { key, sort, name }
}

impl Refers for Light {
    fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.group.iter().map(by("group", Sort::Group))
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        self.group.iter_mut().for_each(|name| rename(Sort::Group, name));
    }
}

impl Refers for Object {
    fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let mesh = if let Shape::Mesh { mesh } = &self.shape { Some(mesh) } else { None };
        let single = [
            mesh.map(by("shape.mesh", Sort::Mesh)),
            self.material.as_ref().map(by("material", Sort::Material)),
            self.group.as_ref().map(by("group", Sort::Group)),
        ];
        single.into_iter().flatten().chain(self.face_materials.iter().map(by("faceMaterials", Sort::Material)))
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
    fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        self.maps().map(|(slot, map)| by(Self::MAPS[slot].name, Sort::Image)(&map.image))
    }

    fn rename(&mut self, rename: &dyn Fn(Sort, &mut String)) {
        for slot in &Self::MAPS {
            (slot.get_mut)(self).iter_mut().for_each(|map| rename(Sort::Image, &mut map.image));
        }
    }
}

impl Scene {
    pub(super) fn holds(&self, sort: Sort, name: &str) -> bool {
        match sort {
            Sort::Image => self.images.get(name).is_some(),
            Sort::Mesh => self.meshes.get(name).is_some(),
            Sort::Material => self.materials.get(name).is_some(),
            Sort::Group => self.groups.get(name).is_some(),
        }
    }

    pub(super) fn check_references(&self, part: &impl Refers) -> Result<()> {
        match part.references().find(|reference| !self.holds(reference.sort, reference.name)) {
            Some(Reference { key, sort, name }) => Err(sort.not_found(name).at(key)),
            None => Ok(()),
        }
    }

    /// Refuses a scene from which something in use was just removed.
    pub(super) fn check_all_references(&self) -> Result<()> {
        let still_used = |list: &str, place: &dyn std::fmt::Display, error: Error| {
            Error::invalid(format!("cannot remove what {list}[{place}].{} still uses", error.path()))
        };
        for (index, light) in self.lights.values().enumerate() {
            self.check_references(light).map_err(|error| still_used("lights", &index, error))?;
        }
        for (index, object) in self.objects.values().enumerate() {
            self.check_references(object).map_err(|error| still_used("objects", &index, error))?;
        }
        for (name, material) in self.materials.iter() {
            self.check_references(&**material).map_err(|error| still_used("materials", name, error))?;
        }
        Ok(())
    }
}
