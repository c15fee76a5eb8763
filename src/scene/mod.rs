//! Lights, objects, materials and the camera, and the edits that change them.

mod bulk;
mod camera;
mod collection;
mod document;
mod edit;
mod environment;
mod group;
mod id;
mod ies;
mod image;
pub(crate) mod image_header;
mod journal;
pub(crate) mod json;
mod light;
mod material;
mod migrate;
mod object;
mod orbit;
mod packed;
mod placement;
mod profile;
mod property;
pub(crate) mod radiance;
mod reference;
mod shape;
mod shapes;
mod staging;
mod texture_map;
mod transform;

pub use camera::Camera;
pub use collection::Collection;
pub(crate) use collection::{Entry, Handle};
pub use document::{Document, Named};
pub use edit::{Change, Edit};
pub use environment::{Bloom, ClipPlane, Environment, Haze, Sky, ToneMapping};
pub use group::Group;
pub use id::Id;
pub use image::Image;
pub(crate) use journal::{Cursor, Touched};
pub use light::{DirectionalLight, Light, LightKind, PointLight, SpotLight};
pub use material::{AlphaMode, Material, Shading};
pub use object::Object;
pub use orbit::Orbit;
pub use placement::{Placement, Placements, Subject};
pub use profile::Profile;
pub(crate) use property::choice;
pub use property::{Legal, Properties, Property, PropertyKind, Vector};
pub use reference::free_name;
pub(crate) use reference::{Sort, User};
pub use shape::Shape;
pub use texture_map::{Filter, MapRole, MapSlot, TextureMap, Wrap};
pub use transform::{degrees_from_quat, quat_from_degrees};

use crate::geometry::{Geometry, Mesh, UnitShape};
use crate::{Code, Error, Result};
use shape::Source;
use std::any::Any;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// Everything that is drawn. It is always valid: every change is checked, and a refused one changes nothing.
///
/// Methods that change it return the [`Edit`] that undoes the change, unless they return a new id.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    camera: Camera,
    environment: Environment,
    lights: Collection<Id<Light>, Light>,
    objects: Collection<Id<Object>, Object>,
    materials: Collection<String, Arc<Material>>,
    meshes: Collection<String, Geometry>,
    images: Collection<String, Arc<Image>>,
    profiles: Collection<String, Arc<Profile>>,
    groups: Collection<String, Arc<Group>>,
    uses: reference::Uses,
    shapes: shapes::Shapes,
    /// Of the meshes, without the shapes.
    mesh_vertices: usize,
    image_pixels: u64,
    /// A fresh number from the last change of the camera or the environment.
    settings_revision: u64,
    identity: id::Identity,
    cache: Cache,
}

/// Room for what a query works out from the scene and wants to find again. A clone starts with none.
#[derive(Debug, Default)]
struct Cache(Mutex<Option<Box<dyn Any + Send>>>);

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Numbers that change with the scene. Equal numbers mean equal contents, even between two scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// Of the lights, profiles and groups.
    pub lights: u64,
    /// Of the objects, materials, meshes, images and groups.
    pub objects: u64,
    /// Of everything.
    pub any: u64,
}

/// Finds an object's triangles without a search by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MeshHandle {
    Named(Handle),
    Shape(UnitShape),
}

impl Scene {
    /// The view.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Background, ambient light, exposure and the like.
    pub fn environment(&self) -> &Environment {
        &self.environment
    }

    /// The lights, in scene order.
    pub fn lights(&self) -> &Collection<Id<Light>, Light> {
        &self.lights
    }

    /// The objects, in scene order.
    pub fn objects(&self) -> &Collection<Id<Object>, Object> {
        &self.objects
    }

    /// The materials.
    pub fn materials(&self) -> &Collection<String, Arc<Material>> {
        &self.materials
    }

    /// The caller's own meshes.
    pub fn meshes(&self) -> &Collection<String, Geometry> {
        &self.meshes
    }

    /// The images.
    pub fn images(&self) -> &Collection<String, Arc<Image>> {
        &self.images
    }

    /// The IES profiles.
    pub fn profiles(&self) -> &Collection<String, Arc<Profile>> {
        &self.profiles
    }

    /// The groups.
    pub fn groups(&self) -> &Collection<String, Arc<Group>> {
        &self.groups
    }

    /// Tells cheaply whether anything changed.
    pub fn revisions(&self) -> Revisions {
        let lights = self.lights.revision().max(self.groups.revision()).max(self.profiles.revision());
        let assets = self.materials.revision().max(self.meshes.revision()).max(self.images.revision());
        let objects = self.objects.revision().max(self.groups.revision()).max(assets);
        Revisions { lights, objects, any: lights.max(objects).max(self.settings_revision) }
    }

    /// Handles and cursors hold only for as long as this stays the same.
    pub(crate) fn identity(&self) -> u64 {
        self.identity.0
    }

    /// Changes when a mesh or a shape may have gone.
    pub(crate) fn geometry_revision(&self) -> u64 {
        self.meshes.revision().max(self.shapes.revision)
    }

    /// Lends `query` the `T` that it left here the last time, or a new one.
    pub(crate) fn with_cache<T: Any + Send + Default, R>(&self, query: impl FnOnce(&mut T) -> R) -> R {
        let mut slot = self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cache: Box<T> = slot.take().and_then(|cache| cache.downcast().ok()).unwrap_or_default();
        let answer = query(&mut cache);
        *slot = Some(cache);
        answer
    }

    /// A light, or an error if it was removed.
    pub fn light(&self, id: Id<Light>) -> Result<&Light> {
        self.lights.get(&id).ok_or_else(|| removed("light"))
    }

    /// An object, or an error if it was removed.
    pub fn object(&self, id: Id<Object>) -> Result<&Object> {
        self.objects.get(&id).ok_or_else(|| removed("object"))
    }

    /// The triangles of one of the scene's objects, which [`Scene::world_from_mesh`] places.
    pub fn geometry(&self, object: &Object) -> Option<&Geometry> {
        self.geometry_at(self.mesh_handle(object)?)
    }

    pub(crate) fn mesh_handle(&self, object: &Object) -> Option<MeshHandle> {
        match object.shape.source().0 {
            Source::Unit(shape) => Some(MeshHandle::Shape(shape)),
            Source::Mesh(name) => self.meshes.handle(name).map(MeshHandle::Named),
        }
    }

    pub(crate) fn geometry_at(&self, mesh: MeshHandle) -> Option<&Geometry> {
        match mesh {
            MeshHandle::Shape(shape) => self.shapes.get(shape),
            MeshHandle::Named(handle) => self.meshes.entry(handle).map(|entry| &entry.value),
        }
    }

    /// New each time that the mesh is replaced. `None` if it has gone.
    pub(crate) fn mesh_version(&self, mesh: MeshHandle) -> Option<u64> {
        match mesh {
            MeshHandle::Shape(shape) => self.shapes.get(shape).map(|_| 0),
            MeshHandle::Named(handle) => self.meshes.entry(handle).map(|entry| entry.version),
        }
    }

    /// The material with this handle, or the light grey of an object that has none.
    pub(crate) fn material_at(&self, handle: Option<Handle>) -> &Material {
        static DEFAULT: LazyLock<Material> = LazyLock::new(Material::default);
        handle.and_then(|handle| self.materials.entry(handle)).map_or(&DEFAULT, |entry| &entry.value)
    }

    /// Adds a [`PointLight`], [`SpotLight`], [`DirectionalLight`] or [`Light`].
    pub fn add_light(&mut self, light: impl Into<Light>) -> Result<Id<Light>> {
        let id = Id::fresh();
        self.apply(Change::Light(id, Some(light.into()))).map(|_| id)
    }

    /// Changes a light. An outer angle that is lowered past the inner one takes that along.
    pub fn update_light(&mut self, id: Id<Light>, update: impl FnOnce(&mut Light)) -> Result<Edit> {
        let before = self.light(id)?;
        let mut light = updated(before, update);
        if light.inner_angle == before.inner_angle && light.outer_angle < before.outer_angle {
            light.inner_angle = light.inner_angle.map(|inner| inner.min(light.outer_angle.max(0.0)));
        }
        self.apply(Change::Light(id, Some(light)))
    }

    /// Removes a light.
    pub fn remove_light(&mut self, id: Id<Light>) -> Result<Edit> {
        self.light(id)?;
        self.apply(Change::Light(id, None))
    }

    /// Adds an object.
    pub fn add_object(&mut self, object: Object) -> Result<Id<Object>> {
        let id = Id::fresh();
        self.apply(Change::Object(id, Some(object))).map(|_| id)
    }

    /// Changes an object.
    pub fn update_object(&mut self, id: Id<Object>, update: impl FnOnce(&mut Object)) -> Result<Edit> {
        self.apply(Change::Object(id, Some(updated(self.object(id)?, update))))
    }

    /// Removes an object.
    pub fn remove_object(&mut self, id: Id<Object>) -> Result<Edit> {
        self.object(id)?;
        self.apply(Change::Object(id, None))
    }

    /// Adds or replaces a material.
    pub fn set_material(&mut self, name: impl Into<String>, material: Material) -> Result<Edit> {
        self.apply(Change::Material(name.into(), Some(Arc::new(material))))
    }

    /// Adds or replaces a mesh.
    pub fn set_mesh(&mut self, name: impl Into<String>, mesh: Mesh) -> Result<Edit> {
        self.apply(Change::Mesh(name.into(), Some(Arc::new(mesh))))
    }

    /// Adds or replaces an image.
    pub fn set_image(&mut self, name: impl Into<String>, image: Image) -> Result<Edit> {
        self.apply(Change::Image(name.into(), Some(Arc::new(image))))
    }

    /// Adds or replaces an IES profile.
    pub fn set_profile(&mut self, name: impl Into<String>, profile: Profile) -> Result<Edit> {
        self.apply(Change::Profile(name.into(), Some(Arc::new(profile))))
    }

    /// Replaces the camera.
    pub fn set_camera(&mut self, camera: Camera) -> Result<Edit> {
        self.apply(Change::Camera(camera))
    }

    /// Changes the background, ambient light, exposure and the like.
    pub fn update_environment(&mut self, update: impl FnOnce(&mut Environment)) -> Result<Edit> {
        self.apply(Change::Environment(updated(&self.environment, update)))
    }
}

fn updated<T: Clone>(value: &T, update: impl FnOnce(&mut T)) -> T {
    let mut value = value.clone();
    update(&mut value);
    value
}

fn removed(sort: &str) -> Error {
    Error::new(Code::NotFound, format!("this {sort} was removed from the scene"))
}
