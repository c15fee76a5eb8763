//! An OBJ file's faces into meshes.

use super::parse::{NONE, Obj, Part};
use super::polygon::{self, Cutter};
use super::welder::Welder;
use crate::formats::builder::Builder;
use crate::formats::origin::Extent;
use crate::{Color, Mesh, Result, limits};
use glam::{DVec3, Vec3};

/// A position, a normal and a UV.
const VERTEX_BYTES: usize = size_of::<[f32; 8]>();

/// The box around the faces.
pub fn extent(obj: &Obj) -> Extent {
    let corners = obj.parts.iter().flat_map(|part| &part.corners);
    let points = corners.map(|corner| DVec3::from(obj.positions[corner[0] as usize]));
    points.fold(Extent::EMPTY, |extent, point| extent.union(Extent { low: point, high: point }))
}

/// Where the meshes' own space lies, given the import's `origin`. Far from that, 32-bit floats would lose their shape.
pub fn pivot(extent: Extent, origin: DVec3) -> DVec3 {
    let offset = extent.centre() - origin;
    if offset.length() > 1000.0 * extent.size().length() { origin + offset.as_vec3().as_dvec3() } else { origin }
}

pub fn gather(points: &mut Vec<DVec3>, positions: &[[f64; 3]], corners: &[[u32; 3]]) {
    points.clear();
    points.extend(corners.iter().map(|corner| DVec3::from(positions[corner[0] as usize])));
}

/// Gives each corner without a normal its face's own, or the mean of its smoothing group's faces there.
pub fn add_missing_normals(obj: &mut Obj, builder: &mut Builder) -> Result<()> {
    let missing = obj.parts.iter().flat_map(|part| &part.corners).filter(|corner| corner[2] == NONE).count();
    if missing == 0 {
        return Ok(());
    }
    let flat_faces = obj.parts.iter().flat_map(|part| &part.faces).filter(|face| face.smoothing == 0);
    let flat_corners = missing.min(flat_faces.map(|face| face.corners as usize).sum());
    let may_be_flat = builder.may_shade_flat(flat_corners);
    if may_be_flat {
        // Each will be a vertex of its own.
        limits::check_memory(flat_corners * VERTEX_BYTES)?;
    }
    let (mut welder, mut shared, mut points) = (Welder::new(obj.positions.len()), Vec::new(), Vec::new());
    let Obj { normals, parts, positions, .. } = obj;
    let given = normals.len();
    for part in parts {
        let mut rest = &mut *part.corners;
        for face in &part.faces {
            let corners = rest.split_off_mut(..face.corners as usize).unwrap_or_default();
            gather(&mut points, positions, corners);
            let (normal, flat) = (polygon::normal(&points).as_vec3(), face.smoothing == 0 && may_be_flat);
            if flat {
                normals.push(normal.into());
            }
            for [position, _, index] in corners.iter_mut().filter(|corner| corner[2] == NONE) {
                if flat {
                    *index = normals.len() as u32 - 1;
                    continue;
                }
                let mut meeting = welder.number([*position, face.smoothing, 0]) as usize;
                // The two sides of a sheet would cancel out.
                let is_opposed = |&sum: &u32| Vec3::from(normals[sum as usize]).dot(normal) < 0.0;
                if face.is_backed && shared.get(meeting).is_some_and(is_opposed) {
                    meeting = welder.number([*position, face.smoothing, 1]) as usize;
                }
                if meeting == shared.len() {
                    shared.push(normals.len() as u32);
                    normals.push([0.0; 3]);
                }
                *index = shared[meeting];
                normals[*index as usize] = (Vec3::from(normals[*index as usize]) + normal).into();
            }
        }
    }
    for normal in &mut normals[given..] {
        *normal = Vec3::from(*normal).as_dvec3().normalize_or(DVec3::Y).as_vec3().into();
    }
    Ok(())
}

pub fn build(obj: &Obj, part: &Part, pivot: DVec3, welder: &mut Welder) -> Result<Mesh> {
    welder.clear();
    let corners = 3 * (part.corners.len() - 2 * part.faces.len());
    limits::check_memory(corners * size_of::<u32>())?;
    let mut indices = Vec::with_capacity(corners);
    let (mut cutter, mut points) = (Cutter::default(), Vec::new());
    for corners in part.polygons() {
        if let &[a, b, c] = corners {
            indices.extend_from_slice(&[welder.number(a), welder.number(b), welder.number(c)]);
        } else {
            gather(&mut points, &obj.positions, corners);
            indices.extend(cutter.cut(&points).iter().map(|&corner| welder.number(corners[corner as usize])));
        }
    }
    let vertices = welder.entries();
    limits::check(vertices.len(), limits::VERTICES, "vertices")?;
    limits::check_memory(vertices.len() * VERTEX_BYTES)?;
    let position = |[at, ..]: [u32; 3]| (DVec3::from(obj.positions[at as usize]) - pivot).as_vec3().to_array();
    let color = |[at, ..]: [u32; 3]| *obj.colors.get(at as usize)?;
    let opaque = |Color([r, g, b])| [r, g, b, 1.0];
    Ok(Mesh {
        positions: attribute(vertices, [0.0; 3], |vertex| Some(position(vertex))),
        uvs: attribute(vertices, [0.0; 2], |[_, at, _]| obj.uvs.get(at as usize).copied()),
        normals: attribute(vertices, [0.0; 3], |[.., at]| obj.normals.get(at as usize).copied()),
        colors: attribute(vertices, [1.0; 4], |vertex| color(vertex).map(opaque)),
        indices,
        ..Mesh::default()
    })
}

/// Empty if no vertex has it.
fn attribute<const WIDTH: usize>(
    vertices: &[[u32; 3]],
    default: [f32; WIDTH],
    get: impl Fn([u32; 3]) -> Option<[f32; WIDTH]>,
) -> Vec<f32> {
    let vertices = if vertices.iter().any(|&vertex| get(vertex).is_some()) { vertices } else { &[] };
    vertices.iter().map(|&vertex| get(vertex).unwrap_or(default)).collect::<Vec<_>>().into_flattened()
}
