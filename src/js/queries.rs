//! What asks where things are. An answer is a list of numbers, which is empty for none.

use super::core::Core;
use super::parts::{id, number};
use crate::geometry::Bounds;
use crate::{Hit, Result, Subject};
use wasm_bindgen::prelude::*;

/// The object's id, the face, the distance, the point and the normal.
fn numbers(hit: Option<Hit>) -> Vec<f64> {
    let Some(Hit { object, face, point, normal, distance }) = hit else { return Vec::new() };
    let floats = [distance, point.x, point.y, point.z, normal.x, normal.y, normal.z];
    [number(&object), face as f64].into_iter().chain(floats.map(f64::from)).collect()
}

fn subject(object: Option<f64>, group: Option<&str>) -> Subject<'_> {
    object.map(id).map(Subject::Object).or(group.map(Subject::Group)).unwrap_or(Subject::Scene)
}

#[wasm_bindgen]
impl Core {
    pub fn pick(&self, x: f32, y: f32) -> Result<Vec<f64>> {
        self.renderer.pick(&self.scene, x, y).map(numbers)
    }

    pub fn raycast(&self, x: f32, y: f32, z: f32, along_x: f32, along_y: f32, along_z: f32) -> Result<Vec<f64>> {
        self.scene.raycast([x, y, z], [along_x, along_y, along_z]).map(numbers)
    }

    pub fn project(&self, x: f32, y: f32, z: f32) -> Vec<f32> {
        self.renderer.project(&self.scene, [x, y, z]).map(Vec::from).unwrap_or_default()
    }

    /// The lowest corner, and the highest.
    pub fn bounds(&self, object: Option<f64>, group: Option<String>) -> Result<Vec<f32>> {
        let bounds @ Bounds { min, max } = self.scene.bounds_around(subject(object, group.as_deref()))?;
        Ok(if bounds.is_empty() { Vec::new() } else { vec![min.x, min.y, min.z, max.x, max.y, max.z] })
    }

    pub fn frame(&mut self, object: Option<f64>, group: Option<String>) -> Result<()> {
        self.scene.frame(subject(object, group.as_deref()), self.renderer.aspect()).map(drop)
    }
}
