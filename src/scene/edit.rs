//! The one way in which a scene changes.

use super::property::check_properties;
use super::reference::Sort;
use super::shape::Source;
use super::table::fresh_number;
use super::{Camera, Environment, Group, Id, Image, Light, Material, Object, Revisions, Scene};
use crate::geometry::{Geometry, Mesh};
use crate::{Error, Result, limits};
use std::mem::replace;
use std::sync::Arc;

/// Adds or replaces one part of a scene or, given `None`, removes it.
#[derive(Clone, Debug)]
pub enum Change {
    /// A light. A new one needs [`Id::fresh`].
    Light(Id<Light>, Option<Light>),
    /// An object. A new one needs [`Id::fresh`].
    Object(Id<Object>, Option<Object>),
    /// A material, by name.
    Material(String, Option<Arc<Material>>),
    /// A mesh, by name.
    Mesh(String, Option<Arc<Mesh>>),
    /// An image, by name.
    Image(String, Option<Arc<Image>>),
    /// A group's handle, by name, without its members. See [`Scene::move_group`].
    Group(String, Option<Arc<Group>>),
    /// The camera.
    Camera(Camera),
    /// Background, ambient light, exposure and the like.
    Environment(Environment),
    /// Everything.
    Scene(Box<Scene>),
}

/// Changes that are made in order, all or none. What is referred to is added before what refers to it, and removed
/// after.
#[derive(Clone, Debug, Default)]
pub struct Edit(pub Vec<Change>);

impl Edit {
    /// This edit followed by `next`.
    pub fn then(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }
}

impl From<Change> for Edit {
    fn from(change: Change) -> Self {
        Self(vec![change])
    }
}

impl FromIterator<Change> for Edit {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl Scene {
    /// Checks and makes an edit, and returns the edit that undoes it. On an error the scene is as it was.
    pub fn apply(&mut self, edit: impl Into<Edit>) -> Result<Edit> {
        self.apply_changes(edit.into().0)
    }

    fn apply_changes(&mut self, changes: Vec<Change>) -> Result<Edit> {
        let mut undo = Vec::with_capacity(changes.len());
        let outcome = changes.into_iter().try_for_each(|change| {
            self.check(&change).map_err(|error| self.locate(&change, error))?;
            undo.push(self.swap(change)?);
            self.check_limits()
        });
        undo.reverse();
        match outcome {
            Ok(()) => Ok(Edit(undo)),
            Err(error) => {
                // What was in the scene a moment ago cannot be refused.
                undo.into_iter().for_each(|change| drop(self.swap(change)));
                Err(error)
            }
        }
    }

    fn check(&self, change: &Change) -> Result<()> {
        let unused = |sort, name| {
            if self.is_used(sort, name) { Err(Error::invalid("cannot be removed while it is in use")) } else { Ok(()) }
        };
        match change {
            Change::Image(name, None) => unused(Sort::Image, name),
            Change::Mesh(name, None) => unused(Sort::Mesh, name),
            Change::Material(name, None) => unused(Sort::Material, name),
            Change::Group(name, None) => unused(Sort::Group, name),
            Change::Light(_, Some(light)) => light.check().and_then(|()| self.check_references(light)),
            Change::Object(_, Some(object)) => object.check().and_then(|()| self.check_references(object)),
            Change::Material(_, Some(material)) => material.check().and_then(|()| self.check_references(&**material)),
            Change::Image(_, Some(image)) => image.check(),
            Change::Group(_, Some(group)) => check_properties(&**group),
            Change::Camera(camera) => camera.check(),
            Change::Environment(environment) => environment.check(),
            _ => Ok(()),
        }
    }

    /// Gives `error` the path that the changed part has in the document.
    fn locate(&self, change: &Change, error: Error) -> Error {
        match change {
            Change::Light(id, _) => error.at_index("lights", self.lights.rank(id)),
            Change::Object(id, _) => error.at_index("objects", self.objects.rank(id)),
            Change::Material(name, _) => error.at(name).at("materials"),
            Change::Mesh(name, _) => error.at(name).at("meshes"),
            Change::Image(name, _) => error.at(name).at("images"),
            Change::Group(name, _) => error.at(name).at("groups"),
            Change::Camera(_) => error.at("camera"),
            _ => error,
        }
    }

    fn check_limits(&self) -> Result<()> {
        let names = self.materials.len().max(self.meshes.len()).max(self.images.len()).max(self.groups.len());
        limits::check(self.lights.len(), limits::LIGHTS, "lights")?;
        limits::check(self.objects.len(), limits::OBJECTS, "objects")?;
        limits::check(names, limits::NAMES, "materials, meshes, images or groups")?;
        limits::check(self.shapes.vertices(), limits::VERTICES, "vertices")
    }

    /// Makes a change and returns its inverse. Triangles are checked here, where they are measured.
    fn swap(&mut self, change: Change) -> Result<Change> {
        let now = fresh_number();
        let Revisions { lights, objects, any } = &mut self.revisions;
        *any = now;
        match change {
            Change::Light(..) => *lights = now,
            Change::Object(..) | Change::Material(..) | Change::Mesh(..) | Change::Image(..) => *objects = now,
            _ => {}
        }
        Ok(match change {
            Change::Light(id, light) => {
                Self::count_uses(&mut self.uses, self.lights.get(&id), light.as_ref());
                Change::Light(id, self.lights.put(id, light))
            }
            Change::Object(id, object) => {
                if let Some(Source::Unit(shape)) = object.as_ref().map(|object| object.shape.source().0) {
                    self.shapes.retain(shape)?;
                }
                Self::count_uses(&mut self.uses, self.objects.get(&id), object.as_ref());
                let old = self.objects.put(id, object);
                if let Some(Source::Unit(shape)) = old.as_ref().map(|object| object.shape.source().0) {
                    self.shapes.release(shape);
                }
                Change::Object(id, old)
            }
            Change::Mesh(name, mesh) => {
                let new = mesh.map(Geometry::new).transpose().map_err(|error| error.at(&name).at("meshes"))?;
                self.shapes.count(self.meshes.get(&name), new.as_ref());
                Change::Mesh(name.clone(), self.meshes.put(name, new).map(|old| old.mesh))
            }
            Change::Material(name, material) => {
                Self::count_uses(&mut self.uses, self.materials.get(&name).map(|old| &**old), material.as_deref());
                Change::Material(name.clone(), self.materials.put(name, material))
            }
            Change::Image(name, image) => Change::Image(name.clone(), self.images.put(name, image)),
            Change::Group(name, group) => Change::Group(name.clone(), self.groups.put(name, group)),
            Change::Camera(camera) => Change::Camera(replace(&mut self.camera, camera)),
            Change::Environment(environment) => Change::Environment(replace(&mut self.environment, environment)),
            Change::Scene(scene) => Change::Scene(Box::new(replace(self, *scene))),
        })
    }
}
