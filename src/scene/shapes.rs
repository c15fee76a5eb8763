//! The meshes of the built-in shapes that are in use.

use super::id::fresh_number;
use crate::geometry::{Geometry, UnitShape};
use crate::{Result, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
struct Shared {
    geometry: Geometry,
    objects: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shapes {
    shared: FxHashMap<UnitShape, Shared>,
    /// Those that lost their last object in this edit. They stay to its end, so that taking it back needs no memory.
    unused: Vec<UnitShape>,
    /// Of those in use.
    pub vertices: usize,
    /// A fresh number from when one was last dropped.
    pub revision: u64,
}

impl Shapes {
    pub fn get(&self, shape: UnitShape) -> Option<&Geometry> {
        self.shared.get(&shape).map(|shared| &shared.geometry)
    }

    /// Notes that one more object has this shape.
    pub fn retain(&mut self, shape: UnitShape) -> Result<()> {
        if !self.shared.contains_key(&shape) {
            limits::check(self.shared.len().saturating_sub(self.unused.len()) + 1, limits::NAMES, "different shapes")?;
            self.shared.insert(shape, Shared { geometry: Geometry::new(Arc::new(shape.mesh()?))?, objects: 0 });
        }
        if let Some(shared) = self.shared.get_mut(&shape) {
            shared.objects += 1;
            if shared.objects == 1 {
                self.vertices += shared.geometry.mesh.vertex_count();
            }
        }
        Ok(())
    }

    /// Notes that one object fewer has this shape.
    pub fn release(&mut self, shape: UnitShape) {
        if let Some(shared) = self.shared.get_mut(&shape) {
            shared.objects -= 1;
            if shared.objects == 0 {
                self.vertices -= shared.geometry.mesh.vertex_count();
                self.unused.push(shape);
            }
        }
    }

    pub fn drop_unused(&mut self) {
        while let Some(shape) = self.unused.pop() {
            if self.shared.get(&shape).is_some_and(|shared| shared.objects == 0) {
                self.shared.remove(&shape);
                self.revision = fresh_number();
            }
        }
    }
}
