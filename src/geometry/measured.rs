//! A mesh, with what has been worked out about it.

use super::bvh::{Bvh, spatial_order};
use super::scan::in_stretches;
use super::{Bounds, Mesh};
use crate::{Result, limits};
use glam::Affine3A;
use std::sync::{Arc, OnceLock};

/// A mesh that has been checked and measured. Clones share the mesh.
#[derive(Clone, Debug)]
pub struct Geometry {
    pub(crate) mesh: Arc<Mesh>,
    bounds: Bounds,
    /// Built for the first ray that comes near.
    index: Arc<OnceLock<TriangleIndex>>,
}

#[derive(Debug)]
struct TriangleIndex {
    /// The triangles' numbers, in the tree's order.
    row: Vec<u32>,
    tree: Bvh,
}

impl Geometry {
    pub(crate) fn new(mesh: Arc<Mesh>) -> Result<Self> {
        mesh.check()?;
        let (points, mut bounds) = (mesh.positions.as_chunks::<3>().0, Bounds::EMPTY);
        in_stretches(points.len(), &mut |stretch| {
            bounds = points[stretch].iter().fold(bounds, |bounds, &point| bounds.union(Bounds::point(point.into())));
        });
        Ok(Self { mesh, bounds, index: Arc::default() })
    }

    /// The triangles.
    pub fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }

    /// The box around the vertices, in the mesh's own space.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The box around [`Geometry::bounds`] in another space. Empty if there are no vertices.
    pub fn bounds_in(&self, space_from_mesh: &Affine3A) -> Bounds {
        if self.bounds.is_empty() { Bounds::EMPTY } else { self.bounds.transformed(space_from_mesh) }
    }

    /// Calls `visit` with the number of each triangle that may lie where `test` passes boxes.
    pub(crate) fn search(&self, test: &dyn Fn(&Bounds) -> bool, visit: &mut dyn FnMut(usize)) -> Result<()> {
        /// While it is built: a centre and a number, the number again, and a share of the boxes.
        const BYTES_PER_TRIANGLE: usize = 16 + 4 + 5;
        if self.index.get().is_none() {
            limits::check_memory(self.mesh.triangle_count() * BYTES_PER_TRIANGLE)?;
        }
        let TriangleIndex { row, tree } = self.index.get_or_init(|| TriangleIndex::new(&self.mesh));
        tree.search(test, &mut |place| visit(row[place] as usize));
        Ok(())
    }
}

impl TriangleIndex {
    fn new(mesh: &Mesh) -> Self {
        let bounds_of = |triangle: usize| {
            let [a, b, c] = mesh.corners(triangle);
            Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }
        };
        let row = spatial_order(mesh.triangle_count(), &bounds_of);
        Self { tree: Bvh::new(row.len(), &|place| bounds_of(row[place] as usize)), row }
    }
}
