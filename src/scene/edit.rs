//! The one way in which a scene changes.

use super::id::fresh_number;
use super::reference::{Sort, User};
use super::shape::Source;
use super::{Camera, Collection, Environment, Group, Id, Image, Light, Material, Object, Profile, Scene};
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
    /// An IES profile, by name.
    Profile(String, Option<Arc<Profile>>),
    /// A group, by name. To remove one with its members, see [`Scene::remove_group`].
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
        if outcome.is_err() {
            // What was in the scene a moment ago cannot be refused.
            undo.drain(..).for_each(|change| drop(self.swap(change)));
        }
        self.shapes.drop_unused();
        outcome.map(|()| Edit(undo))
    }

    fn check(&self, change: &Change) -> Result<()> {
        let unused = |sort, name| {
            if self.is_used(sort, name) { Err(Error::invalid("cannot be removed while it is in use")) } else { Ok(()) }
        };
        match change {
            Change::Image(name, None) => unused(Sort::Image, name),
            Change::Profile(name, None) => unused(Sort::Profile, name),
            Change::Mesh(name, None) => unused(Sort::Mesh, name),
            Change::Material(name, None) => unused(Sort::Material, name),
            Change::Group(name, None) => unused(Sort::Group, name),
            Change::Light(id, Some(light)) => {
                light.check()?;
                self.check_references(light)?;
                self.check_as_map("cookie", light.cookie.as_deref())?;
                check_room(&self.lights, id, BYTES_PER_LIGHT)
            }
            Change::Object(id, Some(object)) => {
                object.check()?;
                self.check_references(object)?;
                check_room(&self.objects, id, BYTES_PER_OBJECT)
            }
            Change::Material(_, Some(material)) => {
                material.check()?;
                self.check_references(&**material)?;
                material
                    .maps()
                    .try_for_each(|(slot, map)| self.check_as_map(Material::MAPS[slot].name, Some(&map.image)))
            }
            Change::Image(name, Some(image)) => {
                let mut users = self.images.handle(name).into_iter().flat_map(|image| self.users(Sort::Image, image));
                if users.any(|user| user != User::Environment) {
                    image.check_as_map()?;
                }
                image.check()
            }
            Change::Group(name, Some(group)) => self.check_group(name, group),
            Change::Camera(camera) => camera.check(),
            Change::Environment(environment) => environment.check().and_then(|()| self.check_references(environment)),
            _ => Ok(()),
        }
    }

    fn check_as_map(&self, key: &str, image: Option<&str>) -> Result<()> {
        image
            .and_then(|name| self.images.get(name))
            .map_or(Ok(()), |image| image.check_as_map().map_err(|error| error.at(key)))
    }

    /// Gives `error` the path that the changed part has in the document.
    fn locate(&self, change: &Change, error: Error) -> Error {
        match change {
            Change::Light(id, _) => error.at_index("lights", self.lights.index_of(id)),
            Change::Object(id, _) => error.at_index("objects", self.objects.index_of(id)),
            Change::Material(name, _) => error.at(name).at("materials"),
            Change::Mesh(name, _) => error.at(name).at("meshes"),
            Change::Image(name, _) => error.at(name).at("images"),
            Change::Profile(name, _) => error.at(name).at("profiles"),
            Change::Group(name, _) => error.at(name).at("groups"),
            Change::Camera(_) => error.at("camera"),
            _ => error,
        }
    }

    fn check_limits(&self) -> Result<()> {
        let names = self.materials.len().max(self.meshes.len()).max(self.images.len()).max(self.groups.len());
        limits::check(self.lights.len(), limits::LIGHTS, "lights")?;
        limits::check(self.objects.len(), limits::OBJECTS, "objects")?;
        limits::check(names.max(self.profiles.len()), limits::NAMES, "materials, meshes, images, profiles or groups")?;
        limits::check(self.shapes.vertices + self.mesh_vertices, limits::VERTICES, "vertices")?;
        limits::check_pixels(self.image_pixels)
    }

    /// Makes a change and returns its inverse. Triangles are checked here, where they are measured.
    fn swap(&mut self, change: Change) -> Result<Change> {
        Ok(match change {
            Change::Light(id, light) => {
                let (handle, old) = self.lights.put(&id, light);
                self.relink(handle.map(User::Light), old.as_ref().map(|old| old as _));
                Change::Light(id, old)
            }
            Change::Object(id, object) => {
                if let Some(Source::Unit(shape)) = object.as_ref().map(|object| object.shape.source().0) {
                    self.shapes.retain(shape)?;
                }
                let (handle, old) = self.objects.put(&id, object);
                if let Some(Source::Unit(shape)) = old.as_ref().map(|object| object.shape.source().0) {
                    self.shapes.release(shape);
                }
                self.relink(handle.map(User::Object), old.as_ref().map(|old| old as _));
                Change::Object(id, old)
            }
            Change::Material(name, material) => {
                let (handle, old) = self.materials.put(&name, material);
                self.relink(handle.map(User::Material), old.as_deref().map(|old| old as _));
                Change::Material(name, old)
            }
            Change::Group(name, group) => {
                let (handle, old) = self.groups.put(&name, group);
                self.relink(handle.map(User::Group), old.as_deref().map(|old| old as _));
                Change::Group(name, old)
            }
            Change::Mesh(name, mesh) => {
                let new = mesh.map(Geometry::new).transpose().map_err(|error| error.at(&name).at("meshes"))?;
                self.mesh_vertices += new.as_ref().map_or(0, |new| new.mesh.vertex_count());
                let old = self.meshes.put(&name, new).1.map(|old| old.mesh);
                self.mesh_vertices -= old.as_ref().map_or(0, |old| old.vertex_count());
                Change::Mesh(name, old)
            }
            Change::Image(name, image) => {
                self.image_pixels += image.as_deref().map_or(0, Image::pixel_count);
                let (_, old) = self.images.put(&name, image);
                self.image_pixels -= old.as_deref().map_or(0, Image::pixel_count);
                Change::Image(name, old)
            }
            Change::Profile(name, profile) => {
                let (_, old) = self.profiles.put(&name, profile);
                Change::Profile(name, old)
            }
            Change::Camera(camera) => {
                self.settings_revision = fresh_number();
                Change::Camera(replace(&mut self.camera, camera))
            }
            Change::Environment(environment) => {
                self.settings_revision = fresh_number();
                let old = replace(&mut self.environment, environment);
                self.relink(Some(User::Environment), Some(&old));
                Change::Environment(old)
            }
            Change::Scene(scene) => Change::Scene(Box::new(replace(self, *scene))),
        })
    }
}

// In the scene, the world and the frame together.
const BYTES_PER_LIGHT: usize = 300;
const BYTES_PER_OBJECT: usize = 1000;

/// Lists double as they grow. Each time that a long one is about to, this asks for what the new half will take.
fn check_room<T>(list: &Collection<Id<T>, T>, id: &Id<T>, bytes_each: usize) -> Result<()> {
    let count = list.len();
    let will_double = count >= 1 << 14 && count.is_power_of_two() && list.get(id).is_none();
    if will_double { limits::check_memory(count * bytes_each) } else { Ok(()) }
}
