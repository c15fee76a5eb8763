//! glTF primitives into meshes.

use super::Reader;
use super::accessor::Accessor;
use super::pose::Pose;
use super::schema::{self, Attributes, Draco, Primitive, Whole};
use super::vertices::Vertices;
use crate::geometry::scan::{in_stretches, span};
use crate::{Error, Mesh, Object, Result, Shape, limits};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// Primitives that share their vertices, and so become the faces of one mesh. Equal keys give equal meshes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key<'a> {
    attributes: &'a Attributes,
    targets: &'a [Attributes],
    draco: Option<&'a Draco>,
    /// The `TEXCOORD` sets that become `uvs` and `uvs1`.
    uv_sets: [usize; 2],
    keeps_tangents: bool,
    /// The indices and the mode of each.
    faces: Vec<(Option<Whole>, Whole)>,
}

impl schema::Mesh {
    pub fn has_triangles(&self) -> bool {
        self.primitives.iter().any(|primitive| matches!(primitive.mode.0, TRIANGLES | STRIP | FAN))
    }
}

impl<'a> Reader<'a, '_> {
    /// The objects that a glTF mesh becomes, yet to be placed.
    pub(super) fn objects(&mut self, mesh: &'a schema::Mesh, pose: &Pose) -> Result<Vec<Object>> {
        let mut parts: Vec<(Key, Vec<String>)> = Vec::new();
        for Primitive { attributes, indices, material, mode, targets, extensions } in &mesh.primitives {
            if !matches!(mode.0, TRIANGLES | STRIP | FAN) {
                self.builder.warn("Points and lines were left out.");
                continue;
            }
            let (surface, draco) = (self.material(*material)?, extensions.draco.as_ref());
            let uv_sets = surface.uv_sets;
            let key = Key { attributes, targets, draco, uv_sets, keeps_tangents: false, faces: Vec::new() };
            let joins = |(last, _): &(Key, _)| {
                draco.is_none() && key == Key { keeps_tangents: false, faces: Vec::new(), ..*last }
            };
            if !parts.last().is_some_and(joins) {
                parts.push((key, Vec::new()));
            }
            let last = parts.len() - 1;
            // Only a normal map has a use for them, and glTF lets them count only beside normals.
            let wants_tangents = surface.has_normal_map || self.root.is_own();
            parts[last].0.keeps_tangents |= wants_tangents && attributes.contains_key("NORMAL");
            parts[last].0.faces.push((*indices, *mode));
            parts[last].1.push(surface.name);
        }
        let mut objects = Vec::new();
        for (key, mut materials) in parts {
            let Some(shape) = self.shape(key, pose)? else { continue };
            let material = materials.pop();
            objects.push(Object { shape, material, face_materials: materials, ..Object::default() });
        }
        Ok(objects)
    }

    fn shape(&mut self, key: Key<'a>, pose: &Pose) -> Result<Option<Shape>> {
        let posed = pose.key().map(|pose| (key.clone(), pose));
        if let Some(shape) = posed.as_ref().and_then(|posed| self.shapes.get(posed)) {
            return Ok(shape.clone());
        }
        let shape = self.mesh(&key, pose)?.map(|mesh| self.builder.add_mesh(mesh)).transpose()?;
        self.shapes.extend(posed.map(|posed| (posed, shape.clone())));
        Ok(shape)
    }

    /// `None` if it has no triangles.
    fn mesh(&mut self, key: &Key, pose: &Pose) -> Result<Option<Mesh>> {
        let mut vertices = Vertices::new(&self.buffers, key.attributes);
        let mut mesh = Mesh::default();
        if let Some(draco) = key.draco {
            mesh.indices = vertices.decode(draco, key.keeps_tangents)?;
        }
        let Some(count) = vertices.accessor("POSITION")?.map(|positions| positions.count) else { return Ok(None) };
        for &(indices, mode) in key.faces.iter().filter(|_| key.draco.is_none()) {
            let indices = indices.map(|indices| Accessor::new(&self.buffers, indices)).transpose()?;
            let triangles = triangles(indices, count, mode, mesh.indices.len() / 3)?;
            mesh.faces.push(triangles.len() as u32 / 3);
            if mesh.indices.is_empty() { mesh.indices = triangles } else { mesh.indices.extend(triangles) }
        }
        if mesh.indices.is_empty() {
            return Ok(None);
        }
        // Meshes may share one long list of vertices, so each reads only its own stretch.
        let (first, last) = span(&mesh.indices, u32::MAX);
        if last as usize >= count {
            return Err(Error::invalid(format!("the index {last} is past its {count} vertices")));
        }
        vertices.range = first as usize..last as usize + 1;
        limits::check(vertices.range.len(), limits::VERTICES, "vertices")?;
        if first > 0 {
            mesh.indices.iter_mut().for_each(|index| *index -= first);
        }
        vertices.fill(&mut mesh, key.uv_sets, key.keeps_tangents)?;
        pose.apply(&mut mesh, &vertices, key.targets)?;
        let flat = mesh.normals.is_empty() && self.builder.may_shade_flat(mesh.indices.len());
        if flat {
            let floats: usize = mesh.attributes().iter().map(|(_, numbers, _)| numbers.len()).sum();
            limits::check_memory(floats / mesh.vertex_count() * size_of::<f32>() * mesh.indices.len())?;
        }
        Ok(Some(if flat { gathered(&mesh, &mesh.indices) } else { without_unused(mesh) }))
    }
}

/// Three indices for each triangle of a primitive, which follows `earlier` triangles in its mesh.
fn triangles(indices: Option<Accessor>, vertices: usize, mode: Whole, earlier: usize) -> Result<Vec<u32>> {
    let corners = indices.as_ref().map_or(vertices, |indices| indices.count);
    let count = if mode.0 == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) };
    limits::check(earlier.saturating_add(count), limits::TRIANGLES, "triangles")?;
    limits::check_memory(count * size_of::<[u32; 3]>())?;
    let mut list: Vec<u32> = match indices {
        Some(indices) if indices.width != 1 => return Err(Error::invalid("its indices must be of type SCALAR")),
        Some(indices) => indices.read(0..corners),
        None => (0..corners as u32).collect(),
    };
    Ok(match mode.0 {
        STRIP => (0..count).flat_map(|at| [list[at], list[at + 1 + at % 2], list[at + 2 - at % 2]]).collect(),
        FAN => (0..count).flat_map(|at| [list[at + 1], list[at + 2], list[0]]).collect(),
        _ => {
            list.truncate(3 * count);
            list
        }
    })
}

/// A mesh without indices, of these vertices in this order.
fn gathered(mesh: &Mesh, order: &[u32]) -> Mesh {
    fn pick<const WIDTH: usize>(numbers: &[f32], order: &[u32]) -> Vec<f32> {
        let vertices = numbers.as_chunks::<WIDTH>().0;
        let order = if vertices.is_empty() { &[] } else { order };
        order.iter().map(|&vertex| vertices[vertex as usize]).collect::<Vec<_>>().into_flattened()
    }
    Mesh {
        positions: pick::<3>(&mesh.positions, order),
        normals: pick::<3>(&mesh.normals, order),
        uvs: pick::<2>(&mesh.uvs, order),
        uvs1: pick::<2>(&mesh.uvs1, order),
        colors: pick::<4>(&mesh.colors, order),
        tangents: pick::<4>(&mesh.tangents, order),
        indices: Vec::new(),
        faces: mesh.faces.clone(),
    }
}

/// Vertices that no triangle uses would widen the mesh's bounds.
fn without_unused(mut mesh: Mesh) -> Mesh {
    let mut used = vec![false; mesh.vertex_count()];
    let (marks, indices) = (&mut used[..], &mesh.indices);
    in_stretches(indices.len(), &mut |stretch| {
        indices[stretch].iter().for_each(|&vertex| marks[vertex as usize] = true)
    });
    if memchr::memchr(0, bytemuck::cast_slice(&used)).is_none() {
        return mesh;
    }
    let order: Vec<u32> = (0..used.len() as u32).filter(|&vertex| used[vertex as usize]).collect();
    let mut places = vec![0; used.len()];
    order.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = place);
    mesh.indices.iter_mut().for_each(|vertex| *vertex = places[*vertex as usize]);
    Mesh { indices: std::mem::take(&mut mesh.indices), ..gathered(&mesh, &order) }
}
