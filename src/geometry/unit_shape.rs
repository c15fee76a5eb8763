//! The built-in shapes at unit size. An object's matrix carries the size, so all spheres share one mesh.

use super::Mesh;
use crate::angle::sin_cos;
use crate::{Result, limits};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnitShape {
    Plane,
    Box,
    Sphere {
        segments: u32,
        rings: u32,
    },
    Cylinder {
        segments: u32,
    },
    /// `tube_bits` are those of the tube's radius over the ring's.
    Torus {
        segments: u32,
        rings: u32,
        tube_bits: u32,
    },
}

impl UnitShape {
    pub fn mesh(self) -> Result<Mesh> {
        let vertices = self.vertex_count();
        // A position, a normal, a UV and two triangles for each vertex.
        limits::check_memory(vertices * (3 + 3 + 2 + 6) * size_of::<f32>())?;
        let mut mesh = Mesh {
            positions: Vec::with_capacity(3 * vertices),
            normals: Vec::with_capacity(3 * vertices),
            uvs: Vec::with_capacity(2 * vertices),
            indices: Vec::with_capacity(6 * vertices),
            ..Mesh::default()
        };
        match self {
            Self::Plane => square(&mut mesh, Vec3::Y, 0.0),
            Self::Box => {
                for normal in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z, -Vec3::Z] {
                    square(&mut mesh, normal, 0.5);
                }
            }
            Self::Sphere { segments, rings } => face(&mut mesh, segments, rings, &|u, v| {
                let normal = around(u) * sin_cos(180.0 * v.min(1.0 - v)).0 + Vec3::Y * sin_cos(180.0 * v).1;
                (normal, normal, [u, v])
            }),
            Self::Cylinder { segments } => {
                face(&mut mesh, segments, 1, &|u, v| (around(u) + Vec3::Y * (0.5 - v), around(u), [u, v]));
                for up in [1.0, -1.0] {
                    face(&mut mesh, segments, 1, &|u, v| {
                        let spoke = around(u) * if up > 0.0 { v } else { 1.0 - v };
                        (spoke + Vec3::Y * up * 0.5, Vec3::Y * up, [0.5 + spoke.x / 2.0, 0.5 + up * spoke.z / 2.0])
                    });
                }
            }
            Self::Torus { segments, rings, tube_bits } => face(&mut mesh, segments, rings, &|u, v| {
                let turn = around(v);
                let normal = around(u) * turn.z - Vec3::Y * turn.x;
                (around(u) + normal * f32::from_bits(tube_bits), normal, [u, v])
            }),
        }
        Ok(mesh)
    }

    fn vertex_count(self) -> usize {
        let (faces, columns, rows) = match self {
            Self::Plane => (1, 1, 1),
            Self::Box => (6, 1, 1),
            Self::Cylinder { segments } => (3, segments, 1),
            Self::Sphere { segments, rings } | Self::Torus { segments, rings, .. } => (1, segments, rings),
        };
        (faces * (columns + 1) * (rows + 1)) as usize
    }
}

/// A point on the unit circle round Y, starting at the back. Both ends of the seam are the very same point.
fn around(turns: f32) -> Vec3 {
    let (sin, cos) = sin_cos(360.0 * turns);
    Vec3::new(-sin, 0.0, -cos)
}

fn square(mesh: &mut Mesh, normal: Vec3, distance: f32) {
    let down = if normal.y == 0.0 { -Vec3::Y } else { Vec3::Z * normal.y };
    let right = normal.cross(down);
    face(mesh, 1, 1, &|u, v| (normal * distance + right * (u - 0.5) + down * (v - 0.5), normal, [u, v]));
}

/// The position, normal and UV at a point of a grid that runs right and down, as seen from outside.
type Surface<'a> = &'a dyn Fn(f32, f32) -> (Vec3, Vec3, [f32; 2]);

fn face(mesh: &mut Mesh, columns: u32, rows: u32, surface: Surface) {
    let (first_vertex, first_index) = (mesh.vertex_count() as u32, mesh.indices.len());
    for row in 0..=rows {
        for column in 0..=columns {
            let (position, normal, uv) = surface(column as f32 / columns as f32, row as f32 / rows as f32);
            mesh.positions.extend_from_slice(&position.to_array());
            mesh.normals.extend_from_slice(&normal.to_array());
            mesh.uvs.extend_from_slice(&uv);
        }
    }
    for top in (0..rows * columns).map(|cell| first_vertex + cell + cell / columns) {
        let bottom = top + columns + 1;
        for triangle in [[top, bottom, top + 1], [top + 1, bottom, bottom + 1]] {
            let [a, b, c] = triangle.map(|vertex| mesh.position(vertex as usize));
            // At a pole, one triangle of each pair has no area.
            if a != c && b != c {
                mesh.indices.extend_from_slice(&triangle);
            }
        }
    }
    mesh.faces.push((mesh.indices.len() - first_index) as u32 / 3);
}
