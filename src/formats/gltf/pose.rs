//! What must be worked into a mesh's vertices, because an object cannot say it: morphs, skins and shear.

use super::accessor::Accessor;
use super::schema::Attributes;
use super::vertices::Vertices;
use crate::{Error, Mesh, Result};
use glam::{DVec3, Mat3A, Mat4, Vec3, Vec3A};

/// The bits of the weights that are in use, with their places, and those of the pivot and the matrix.
pub type Key = (Vec<(usize, u32)>, [u64; 3], Option<[u32; 16]>);

#[derive(Default)]
pub struct Pose<'a> {
    /// The place in the mesh that becomes its origin.
    pub pivot: DVec3,
    /// Of the morph targets.
    pub weights: &'a [f32],
    /// For each joint of a skin, from the mesh to the world.
    pub joints: &'a [Mat4],
    /// Moves the vertices that no joint moves.
    pub matrix: Option<Mat4>,
}

impl Pose<'_> {
    /// Equal for poses that give equal meshes. `None` for a skin, which nodes seldom share.
    pub fn key(&self) -> Option<Key> {
        let weights = self.weights.iter().map(|weight| weight.to_bits()).enumerate().filter(|(_, bits)| *bits != 0);
        let matrix = self.matrix.map(|matrix| matrix.to_cols_array().map(f32::to_bits));
        self.joints.is_empty().then(|| (weights.collect(), self.pivot.to_array().map(f64::to_bits), matrix))
    }

    pub fn apply(&self, mesh: &mut Mesh, vertices: &Vertices, targets: &[Attributes]) -> Result<()> {
        if self.pivot != DVec3::ZERO {
            for position in mesh.positions.as_chunks_mut::<3>().0 {
                *position = (Vec3::from(*position).as_dvec3() - self.pivot).as_vec3().into();
            }
        }
        for (target, &weight) in targets.iter().zip(self.weights).filter(|(_, weight)| **weight != 0.0) {
            let Mesh { positions, normals, tangents, .. } = mesh;
            for (name, numbers, width) in [("POSITION", positions, 3), ("NORMAL", normals, 3), ("TANGENT", tangents, 4)]
            {
                let Some(&index) = target.get(name).filter(|_| !numbers.is_empty()) else { continue };
                let steps = Accessor::new(vertices.buffers, index)?.floats(vertices.range.clone(), 3)?;
                for (vector, step) in numbers.chunks_exact_mut(width).zip(steps.chunks_exact(3)) {
                    (Vec3::from_slice(vector) + weight * Vec3::from_slice(step)).write_to_slice(vector);
                }
            }
        }
        let Some(matrix) = self.matrix else { return Ok(()) };
        let influences = self.influences(vertices)?;
        let mut mirrored = 0;
        for vertex in 0..mesh.vertex_count() {
            let matrix = self.skin(&influences, vertex)?.unwrap_or(matrix);
            let Mat3A { x_axis: x, y_axis: y, z_axis: z } = Mat3A::from_mat4(matrix);
            let side = x.dot(y.cross(z)).signum();
            mirrored += usize::from(side < 0.0);
            let position = &mut mesh.positions[3 * vertex..];
            matrix.transform_point3(Vec3::from_slice(position)).write_to_slice(position);
            if let Some(normal) = mesh.normals.get_mut(3 * vertex..3 * vertex + 3) {
                // The cofactors turn normals as the inverse transpose does, and a flattening matrix has them too.
                let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
                (cofactors * Vec3A::from_slice(normal) * side).normalize_or_zero().write_to_slice(normal);
            }
            if let Some(tangent) = mesh.tangents.get_mut(4 * vertex..4 * vertex + 4) {
                matrix.transform_vector3(Vec3::from_slice(tangent)).normalize_or_zero().write_to_slice(tangent);
                tangent[3] *= side;
            }
        }
        if 2 * mirrored > mesh.vertex_count() {
            mesh.indices.as_chunks_mut::<3>().0.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(())
    }

    /// Each set of four joints and four weights for every vertex.
    fn influences(&self, vertices: &Vertices) -> Result<Vec<[Vec<f32>; 2]>> {
        let mut sets = Vec::new();
        while !self.joints.is_empty() {
            let [joints, weights] =
                ["JOINTS", "WEIGHTS"].map(|name| vertices.floats(&format!("{name}_{}", sets.len()), 4));
            match [joints?, weights?] {
                set if set.iter().any(Vec::is_empty) => break,
                set => sets.push(set),
            }
        }
        Ok(sets)
    }

    fn skin(&self, influences: &[[Vec<f32>; 2]], vertex: usize) -> Result<Option<Mat4>> {
        let (mut sum, mut total) = (Mat4::ZERO, 0.0);
        for [joints, weights] in influences {
            for at in (4 * vertex..4 * vertex + 4).filter(|&at| weights[at] > 0.0) {
                let missing = || Error::invalid(format!("its skin has no joint {}", joints[at] as usize));
                sum += *self.joints.get(joints[at] as usize).ok_or_else(missing)? * weights[at];
                total += weights[at];
            }
        }
        Ok((total > 0.0).then(|| sum / total))
    }
}
