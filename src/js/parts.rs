//! What the handles in `npm/handle.js` call. A part is found by its sort, and by its id or its name.

use super::core::Core;
use super::value::Value;
use crate::scene::json::{self, Source};
use crate::scene::{Change, Id, Properties, Property, PropertyKind, Sort as NamedSort};
use crate::{Light, Object, Result};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Sort {
    Light,
    Object,
    Material,
    Mesh,
    Image,
    Profile,
    Group,
    Camera,
    Environment,
}

/// JavaScript's numbers hold every id below 2^53.
pub(super) fn id<T>(number: f64) -> Id<T> {
    Id::from_number(number as u64)
}

pub(super) fn number<T>(id: &Id<T>) -> f64 {
    id.number() as f64
}

/// The property, if it takes `count` numbers.
fn numeric<T: Properties>(key: &str, count: u32) -> Option<&'static Property<T>> {
    T::property(key).filter(|property| count == if property.kind == PropertyKind::Number { 1 } else { 3 })
}

/// Those that take a sort and no name are about the lights, or else the objects.
#[wasm_bindgen]
impl Core {
    pub fn fresh_id() -> f64 {
        number(&Id::<Light>::fresh())
    }

    pub fn count(&self, sort: Sort) -> usize {
        match sort {
            Sort::Light => self.scene.lights().len(),
            _ => self.scene.objects().len(),
        }
    }

    pub fn ids(&self, sort: Sort) -> Vec<f64> {
        match sort {
            Sort::Light => self.scene.lights().iter().map(|(id, _)| number(id)).collect(),
            _ => self.scene.objects().iter().map(|(id, _)| number(id)).collect(),
        }
    }

    pub fn id_at(&self, sort: Sort, index: usize) -> Option<f64> {
        match sort {
            Sort::Light => self.scene.lights().key_at(index).map(number),
            _ => self.scene.objects().key_at(index).map(number),
        }
    }

    pub fn index_of(&self, sort: Sort, number: f64) -> usize {
        match sort {
            Sort::Light => self.scene.lights().index_of(&id(number)),
            _ => self.scene.objects().index_of(&id(number)),
        }
    }

    /// A light's unset fields are filled in if it is `resolved`.
    pub fn read(&self, sort: Sort, number: f64, name: &str, resolved: bool) -> Result<String> {
        let scene = &self.scene;
        let material = || scene.materials().get(name).ok_or_else(|| NamedSort::Material.not_found(name));
        Ok(match sort {
            Sort::Light if resolved => json::write(&scene.light(id(number))?.resolved()),
            Sort::Light => json::write(scene.light(id(number))?),
            Sort::Object => json::write(scene.object(id(number))?),
            Sort::Material => json::write(&**material()?),
            Sort::Group => json::write(scene.group(name)?),
            Sort::Camera => json::write(scene.camera()),
            _ => json::write(scene.environment()),
        })
    }

    pub fn write(&mut self, sort: Sort, number: f64, name: String, value: &Value) -> Result<()> {
        let change = match sort {
            Sort::Light if self.scene.light(id(number)).is_ok() => {
                let new = value.read()?;
                return self.scene.update_light(id(number), |light| *light = new).map(drop);
            }
            Sort::Light => Change::Light(id(number), Some(value.read()?)),
            Sort::Object => Change::Object(id(number), Some(value.read()?)),
            Sort::Material => Change::Material(name, Some(Arc::new(value.read()?))),
            Sort::Group => Change::Group(name, Some(Arc::new(value.read()?))),
            Sort::Camera => Change::Camera(value.read()?),
            _ => Change::Environment(value.read()?),
        };
        self.scene.apply(change).map(drop)
    }

    /// The short way, for animation. Returns false, and does nothing, unless `key` takes `count` numbers.
    #[expect(clippy::too_many_arguments, reason = "an array would be allocated on both sides")]
    pub fn write_numbers(
        &mut self,
        sort: Sort,
        number: f64,
        key: &str,
        count: u32,
        x: f32,
        y: f32,
        z: f32,
    ) -> Result<bool> {
        let edit = match sort {
            Sort::Light => numeric::<Light>(key, count)
                .map(|property| self.scene.update_light(id(number), |light| (property.set)(light, [x, y, z]))),
            Sort::Object => numeric::<Object>(key, count)
                .map(|property| self.scene.update_object(id(number), |object| (property.set)(object, [x, y, z]))),
            _ => None,
        };
        edit.transpose().map(|edit| edit.is_some())
    }

    /// Gives the ids of the lights and of the objects that went, as two lists in JSON.
    pub fn remove(&mut self, sort: Sort, number: f64, name: String) -> Result<String> {
        let scene = &mut self.scene;
        let undo = match sort {
            Sort::Light => scene.remove_light(id(number)),
            Sort::Object => scene.remove_object(id(number)),
            Sort::Material => scene.apply(Change::Material(name, None)),
            Sort::Mesh => scene.apply(Change::Mesh(name, None)),
            Sort::Image => scene.apply(Change::Image(name, None)),
            Sort::Profile => scene.apply(Change::Profile(name, None)),
            _ => scene.remove_group(&name),
        }?;
        let (mut lights, mut objects) = (Vec::new(), Vec::new());
        for change in undo.0 {
            match change {
                Change::Light(id, _) => lights.push(id.number()),
                Change::Object(id, _) => objects.push(id.number()),
                _ => {}
            }
        }
        Ok(json::write(&[lights, objects]))
    }
}
