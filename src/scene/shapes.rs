//! The meshes of the built-in shapes that are in use, and the count of all vertices.

use super::Table;
use crate::geometry::{Geometry, UnitShape};
use crate::{Result, limits};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(super) struct Shapes {
    /// Each with the number of objects that use it.
    in_use: Table<UnitShape, (Geometry, usize)>,
    /// Of these shapes and of the scene's own meshes.
    vertices: usize,
}

impl Shapes {
    pub fn get(&self, shape: UnitShape) -> Option<&Geometry> {
        self.in_use.get(&shape).map(|(geometry, _)| geometry)
    }

    pub fn retain(&mut self, shape: UnitShape) -> Result<()> {
        let (geometry, users) = match self.in_use.get(&shape) {
            Some(entry) => entry.clone(),
            None => {
                limits::check(self.in_use.len() + 1, limits::NAMES, "different shapes")?;
                let geometry = Geometry::new(Arc::new(shape.mesh()))?;
                self.count(None, Some(&geometry));
                (geometry, 0)
            }
        };
        self.in_use.insert(shape, (geometry, users + 1));
        Ok(())
    }

    pub fn release(&mut self, shape: UnitShape) {
        match self.in_use.put(shape, None) {
            Some((geometry, 1)) => self.count(Some(&geometry), None),
            Some((geometry, users)) => drop(self.in_use.insert(shape, (geometry, users - 1))),
            None => {}
        }
    }

    /// Notes that `new` took the place of `old`.
    pub fn count(&mut self, old: Option<&Geometry>, new: Option<&Geometry>) {
        let vertices = |geometry: Option<&Geometry>| geometry.map_or(0, |geometry| geometry.mesh.vertex_count());
        self.vertices = self.vertices + vertices(new) - vertices(old);
    }

    pub fn vertices(&self) -> usize {
        self.vertices
    }
}
