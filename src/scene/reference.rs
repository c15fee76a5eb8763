//! Parts of the scene refer to each other by name. No name may lead nowhere.

use super::{Change, Light, Material, Object, Scene, Shape, Table};
use crate::{Code, Error, Result};

/// The sorts of thing that have a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Image,
    Mesh,
    Material,
    Group,
}

/// For each sort, the names that are referred to, and how often.
pub(super) type Uses = [Table<String, i32>; 4];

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

    /// Notes that `new` took the place of `old`.
    pub(super) fn count_uses<T: Refers>(uses: &mut Uses, old: Option<&T>, new: Option<&T>) {
        for (part, step) in [(new, 1), (old, -1)] {
            for Reference { sort, name, .. } in part.into_iter().flat_map(T::references) {
                count_use(&mut uses[sort as usize], name, step);
            }
        }
    }

    pub(super) fn is_used(&self, sort: Sort, name: &str) -> bool {
        self.uses[sort as usize].get(name).is_some()
    }
}

fn count_use(uses: &mut Table<String, i32>, name: &str, step: i32) {
    let count = uses.get(name).unwrap_or(&0) + step;
    uses.put(name.to_owned(), (count > 0).then_some(count));
}
