//! Lights, objects, materials and the camera, and the edits that change them.

mod bulk;
mod camera;
mod document;
mod edit;
mod environment;
mod group;
mod image;
pub(crate) mod json;
mod light;
mod material;
mod object;
mod orbit;
mod packed;
mod property;
mod reference;
mod shape;
mod shapes;
mod staging;
mod table;

pub use camera::Camera;
pub use document::{Document, Named};
pub use edit::{Change, Edit};
pub use environment::{ClipPlane, Environment, ToneMapping};
pub use group::Group;
pub use image::Image;
pub use light::{DirectionalLight, Light, LightKind, PointLight, SpotLight};
pub use material::{AlphaMode, Filter, MapSlot, Material, TextureMap, Wrap};
pub use object::{Object, degrees_from_quat, quat_from_degrees};
pub use orbit::Orbit;
pub(crate) use property::choice;
pub use property::{Legal, Properties, Property, PropertyKind, Vector};
pub use shape::Shape;
pub use table::{Id, Table};

use crate::geometry::{Bounds, Geometry, Mesh};
use crate::{Code, Error, Result};
use shape::Source;
use std::sync::Arc;

/// Everything that is drawn. It is always valid: every change is checked, and a refused one changes nothing.
///
/// Methods that change it return the [`Edit`] that undoes the change, unless they return a new id.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    camera: Camera,
    environment: Environment,
    lights: Table<Id<Light>, Light>,
    objects: Table<Id<Object>, Object>,
    materials: Named<Material>,
    meshes: Table<String, Geometry>,
    images: Named<Image>,
    groups: Named<Group>,
    uses: reference::Uses,
    shapes: shapes::Shapes,
    revisions: Revisions,
}

/// Numbers that change with the scene. Equal numbers mean equal contents, even between two scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// Of the lights.
    pub lights: u64,
    /// Of the objects, materials, meshes and images.
    pub objects: u64,
    /// Of everything.
    pub any: u64,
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
    pub fn lights(&self) -> &Table<Id<Light>, Light> {
        &self.lights
    }

    /// The objects, in scene order.
    pub fn objects(&self) -> &Table<Id<Object>, Object> {
        &self.objects
    }

    /// The materials.
    pub fn materials(&self) -> &Named<Material> {
        &self.materials
    }

    /// The caller's own meshes.
    pub fn meshes(&self) -> &Table<String, Geometry> {
        &self.meshes
    }

    /// The images.
    pub fn images(&self) -> &Named<Image> {
        &self.images
    }

    /// The groups.
    pub fn groups(&self) -> &Named<Group> {
        &self.groups
    }

    /// Tells cheaply whether anything changed.
    pub fn revisions(&self) -> Revisions {
        self.revisions
    }

    /// A light, or an error if it was removed.
    pub fn light(&self, id: Id<Light>) -> Result<&Light> {
        self.lights.get(&id).ok_or_else(|| removed("light"))
    }

    /// An object, or an error if it was removed.
    pub fn object(&self, id: Id<Object>) -> Result<&Object> {
        self.objects.get(&id).ok_or_else(|| removed("object"))
    }

    /// The triangles of one of the scene's objects, which [`Object::world_from_mesh`] places.
    pub fn geometry(&self, object: &Object) -> Option<&Geometry> {
        match object.shape.source().0 {
            Source::Unit(shape) => self.shapes.get(shape),
            Source::Mesh(name) => self.meshes.get(name),
        }
    }

    /// The box around one of the scene's objects.
    pub fn bounds_of(&self, object: &Object) -> Bounds {
        let bounds = self.geometry(object).map(Geometry::bounds).filter(|bounds| !bounds.is_empty());
        bounds.map_or(Bounds::EMPTY, |bounds| bounds.transformed(&object.world_from_mesh()))
    }

    /// The box around all visible objects.
    pub fn bounds(&self) -> Bounds {
        let visible = self.objects.values().filter(|object| object.visible);
        visible.fold(Bounds::EMPTY, |bounds, object| bounds.union(self.bounds_of(object)))
    }

    /// Adds a [`PointLight`], [`SpotLight`], [`DirectionalLight`] or [`Light`].
    pub fn add_light(&mut self, light: impl Into<Light>) -> Result<Id<Light>> {
        let id = Id::fresh();
        self.apply(Change::Light(id, Some(light.into()))).map(|_| id)
    }

    /// Changes a light.
    pub fn update_light(&mut self, id: Id<Light>, update: impl FnOnce(&mut Light)) -> Result<Edit> {
        self.apply(Change::Light(id, Some(updated(self.light(id)?, update))))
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
