//! Which sides of the faces show. OBJ does not say, and many files are wound both ways, so as a rule both do.

use super::mesh::gather;
use super::parse::{NONE, Obj, Part};
use super::polygon;
use crate::formats::origin::Extent;
use crate::{Result, limits};
use glam::{DVec3, Vec3};

/// Of the faces along one edge, only so many are compared.
const CROWD: usize = 16;

/// Turns each face to its front, and gives the faces that have another on their back parts of their own. Tells
/// whether the model is a room, whose faces look inwards at much of the space that it takes up.
pub fn settle(obj: &mut Obj, extent: Extent) -> Result<bool> {
    mark_backed(obj)?;
    let (volume, has_turned) = orient(obj, extent.centre());
    if has_turned {
        mark_backed(obj)?;
    }
    obj.parts = std::mem::take(&mut obj.parts).into_iter().flat_map(split).collect();
    let size = extent.size();
    Ok(size.min_element() > size.max_element() / 100.0 && volume < -0.4 * size.element_product())
}

/// Turns each face that runs against its own normals, as mirrored parts do: it would be lit from behind. Gives the
/// volume that the faces enclose, and whether any was turned.
fn orient(obj: &mut Obj, centre: DVec3) -> (f64, bool) {
    let (mut volume, mut has_turned, mut points) = (0.0, false, Vec::new());
    for part in &mut obj.parts {
        let mut rest = &mut *part.corners;
        for face in &part.faces {
            let corners = rest.split_off_mut(..face.corners as usize).unwrap_or_default();
            gather(&mut points, &obj.positions, corners);
            let given = corners.iter().filter_map(|corner| obj.normals.get(corner[2] as usize));
            let given: Vec3 = given.map(|&normal| Vec3::from(normal)).sum();
            let mut normal = polygon::normal(&points);
            let is_opposed = normal.dot(given.as_dvec3()) < 0.0;
            if is_opposed && face.is_backed {
                // They are the other side's.
                corners.iter_mut().for_each(|corner| corner[2] = NONE);
            } else if is_opposed {
                corners[1..].reverse();
                (normal, has_turned) = (-normal, true);
            }
            volume += normal.dot(points[0] - centre) / 6.0;
        }
    }
    (volume, has_turned)
}

/// Marks the faces that are given once for each side, as SketchUp writes them: another face looks the opposite way
/// and runs back along one of their edges. The two need not share vertices, nor be cut into the same triangles.
fn mark_backed(obj: &mut Obj) -> Result<()> {
    // For each place, a bit for each way along an axis that a face there looks. It rules out most faces cheaply.
    let places = Vec::from_iter(obj.positions.iter().map(hash));
    let mut ways = vec![0u8; (4 * places.len()).next_power_of_two()];
    let (slots, place) = (ways.len(), |corner: &[u32; 3]| places[corner[0] as usize]);
    let slot = |corner: &[u32; 3]| place(corner) as usize & (slots - 1);
    let way = |normal: Vec3, least: f32| {
        (normal.cmpgt(Vec3::splat(least)).bitmask() | (-normal).cmpgt(Vec3::splat(least)).bitmask() << 3) as u8
    };
    let (mut normals, mut points) = (Vec::new(), Vec::new());
    limits::check_memory(obj.parts.iter().map(|part| part.faces.len() * size_of::<Vec3>()).sum())?;
    for corners in obj.parts.iter().flat_map(Part::polygons) {
        gather(&mut points, &obj.positions, corners);
        let normal = polygon::normal(&points).normalize_or_zero().as_vec3();
        corners.iter().for_each(|corner| ways[slot(corner)] |= way(normal, 0.5));
        normals.push(normal);
    }
    let mut edges = Vec::new();
    for (face, corners) in obj.parts.iter().flat_map(Part::polygons).enumerate() {
        let opposite = way(-normals[face], 0.57);
        if corners.iter().all(|corner| ways[slot(corner)] & opposite != 0) {
            if edges.capacity() - edges.len() < corners.len() {
                limits::check_memory(2 * edges.capacity() * size_of::<(u64, u64, u32)>())?;
            }
            edges.extend(
                corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .map(|(from, to)| (place(from), place(to), face as u32)),
            );
        }
    }
    edges.sort_unstable();
    let mut is_backed = vec![false; normals.len()];
    for &(from, to, face) in &edges {
        let back = edges[edges.partition_point(|edge| (edge.0, edge.1) < (to, from))..].iter().take(CROWD);
        let mut back = back.take_while(|edge| (edge.0, edge.1) == (to, from));
        is_backed[face as usize] |= back.any(|edge| normals[edge.2 as usize].dot(normals[face as usize]) < -0.999);
    }
    obj.parts.iter_mut().flat_map(|part| &mut part.faces).zip(is_backed).for_each(|(face, it)| face.is_backed |= it);
    Ok(())
}

fn hash(position: &[f64; 3]) -> u64 {
    // Adding zero makes -0 into 0.
    position.iter().fold(0, |hash, part| {
        let mixed = (hash ^ (part + 0.0).to_bits()).swap_bytes().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
    })
}

/// Parts whose faces are all backed, or none.
fn split(part: Part) -> Vec<Part> {
    if part.faces.iter().all(|face| face.is_backed == part.is_backed()) {
        return vec![part];
    }
    let mut parts = vec![Part { name: part.name.clone(), material: part.material.clone(), ..Part::default() }; 2];
    for (face, corners) in part.faces.iter().zip(part.polygons()) {
        let part = &mut parts[usize::from(face.is_backed)];
        part.faces.push(*face);
        part.corners.extend(corners);
    }
    parts
}
