//! What the handles in `npm/handle.js` call. A part is found by its sort, and by its id or its name.

use super::core::Core;
use super::value::Value;
use crate::scene::json::{self, Source};
use crate::scene::{Change, Id, Properties, Property, PropertyKind};
use crate::{Code, Error, Light, Object, Result};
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
    Group,
    Camera,
    Environment,
}

/// JavaScript's numbers hold every id below 2^53.
fn id<T>(number: f64) -> Id<T> {
    Id::from_number(number as u64)
}

fn missing(name: &str) -> Error {
    Error::new(Code::NotFound, format!("the scene has no \"{name}\" of this sort"))
}

/// The property, if it takes `count` numbers.
fn numeric<T: Properties>(key: &str, count: u32) -> Option<&'static Property<T>> {
    T::property(key).filter(|property| count == if property.kind == PropertyKind::Number { 1 } else { 3 })
}

#[wasm_bindgen]
impl Core {
    pub fn fresh_id() -> f64 {
        Id::<Light>::fresh().number() as f64
    }

    /// Those of the lights, or else of the objects.
    pub fn ids(&self, sort: Sort) -> Vec<f64> {
        match sort {
            Sort::Light => self.scene.lights().iter().map(|(id, _)| id.number() as f64).collect(),
            _ => self.scene.objects().iter().map(|(id, _)| id.number() as f64).collect(),
        }
    }

    /// A light's unset fields are filled in if it is `resolved`.
    pub fn read(&self, sort: Sort, number: f64, name: &str, resolved: bool) -> Result<String> {
        let scene = &self.scene;
        Ok(match sort {
            Sort::Light if resolved => json::write(&scene.light(id(number))?.resolved()),
            Sort::Light => json::write(scene.light(id(number))?),
            Sort::Object => json::write(scene.object(id(number))?),
            Sort::Material => json::write(&**scene.materials().get(name).ok_or_else(|| missing(name))?),
            Sort::Group => json::write(&**scene.groups().get(name).ok_or_else(|| missing(name))?),
            Sort::Camera => json::write(scene.camera()),
            _ => json::write(scene.environment()),
        })
    }

    pub fn write(&mut self, sort: Sort, number: f64, name: String, value: &Value) -> Result<()> {
        let change = match sort {
            Sort::Light => Change::Light(id(number), Some(value.read()?)),
            Sort::Object => Change::Object(id(number), Some(value.read()?)),
            Sort::Material => Change::Material(name, Some(Arc::new(value.read()?))),
            Sort::Group if self.scene.groups().get(&name).is_some() => {
                return self.scene.move_group(&name, value.read()?).map(drop);
            }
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

    pub fn remove(&mut self, sort: Sort, number: f64, name: String) -> Result<()> {
        let scene = &mut self.scene;
        match sort {
            Sort::Light => scene.remove_light(id(number)),
            Sort::Object => scene.remove_object(id(number)),
            Sort::Material => scene.apply(Change::Material(name, None)),
            Sort::Mesh => scene.apply(Change::Mesh(name, None)),
            Sort::Image => scene.apply(Change::Image(name, None)),
            _ => scene.remove_group(&name),
        }
        .map(drop)
    }
}
