//! Objects as nodes, and their triangles as meshes with a primitive for each face.

use super::glb::Glb;
use super::{GENERATOR, UNCLAMPED_COLOR, Writer};
use crate::geometry::Geometry;
use crate::scene::quat_from_degrees;
use crate::{Color, Object};
use bytemuck::cast_slice;
use glam::Vec3;
use serde_json::{Value, json};
use std::ops::Range;
use std::sync::Arc;

const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// Where one mesh's numbers were put.
pub struct Accessors {
    attributes: Value,
    /// The view of all its indices, and the accessor of each run of triangles that has been asked for.
    indices: usize,
    runs: std::collections::HashMap<Range<usize>, usize>,
}

impl Accessors {
    fn new(glb: &mut Glb, geometry: &Geometry) -> Self {
        let (mesh, bounds) = (geometry.mesh(), geometry.bounds());
        let extent = json!({ "min": bounds.min.to_array(), "max": bounds.max.to_array() });
        let mut attributes = json!({ "POSITION": attribute(glb, &mesh.positions, 3, extent) });
        let unit = |normal: &[f32; 3]| Vec3::from(*normal).as_dvec3().normalize_or(glam::DVec3::Y).as_vec3().to_array();
        let normals: Vec<f32> = mesh.complete_normals().as_chunks().0.iter().flat_map(unit).collect();
        let tangents: Vec<f32> =
            mesh.tangents.as_chunks().0.iter().zip(normals.as_chunks().0).flat_map(unit_tangent).collect();
        let colors: Vec<f32> = mesh.colors.iter().map(|channel| channel.clamp(0.0, 1.0)).collect();
        let unclamped = if colors == mesh.colors { &[] } else { &*mesh.colors };
        // The sets are numbered without gaps, so the second needs the first.
        let zeros = vec![0.0; if mesh.uvs.is_empty() { mesh.uvs1.len() } else { 0 }];
        for (name, numbers, width) in [
            ("NORMAL", &*normals, 3),
            ("TANGENT", &tangents, 4),
            ("TEXCOORD_0", if zeros.is_empty() { &mesh.uvs } else { &zeros }, 2),
            ("TEXCOORD_1", &mesh.uvs1, 2),
            ("COLOR_0", &colors, 4),
            (UNCLAMPED_COLOR, unclamped, 4),
        ] {
            if !numbers.is_empty() {
                attributes[name] = attribute(glb, numbers, width, json!({})).into();
            }
        }
        let in_order = Vec::from_iter(0..if mesh.indices.is_empty() { mesh.vertex_count() as u32 } else { 0 });
        let indices = if mesh.indices.is_empty() { &in_order } else { &mesh.indices };
        Self {
            attributes,
            indices: glb.view(cast_slice(indices), Some(ELEMENT_ARRAY_BUFFER)),
            runs: Default::default(),
        }
    }

    /// glTF wants every UV set that a material reads. Where the mesh has none, the renderer reads zeros.
    fn provide_uvs(&mut self, glb: &mut Glb, sets: u32, vertices: usize) {
        for name in (0..sets).map(|set| format!("TEXCOORD_{set}")) {
            if self.attributes.get(&name).is_none() {
                self.attributes[name] = attribute(glb, &vec![0.0; 2 * vertices], 2, json!({})).into();
            }
        }
    }

    fn run(&mut self, glb: &mut Glb, triangles: Range<usize>) -> usize {
        let (offset, count) = (12 * triangles.start, 3 * triangles.len());
        *self.runs.entry(triangles).or_insert_with(|| {
            let accessor = json!({
                "bufferView": self.indices, "byteOffset": offset, "count": count, "type": "SCALAR", "componentType": 5125,
            });
            glb.add("accessors", accessor)
        })
    }
}

/// glTF allows no other length, and no other last number than 1 or -1.
fn unit_tangent((&[x, y, z, side], &normal): (&[f32; 4], &[f32; 3])) -> [f32; 4] {
    let way = Vec3::new(x, y, z).as_dvec3().normalize_or(Vec3::from(normal).any_orthonormal_vector().into());
    way.as_vec3().extend(if side < 0.0 { -1.0 } else { 1.0 }).into()
}

fn attribute(glb: &mut Glb, numbers: &[f32], width: usize, mut accessor: Value) -> usize {
    accessor["bufferView"] = glb.view(cast_slice(numbers), Some(ARRAY_BUFFER)).into();
    accessor["count"] = (numbers.len() / width).into();
    accessor["type"] = format!("VEC{width}").into();
    accessor["componentType"] = 5126.into();
    glb.add("accessors", accessor)
}

impl<'a> Writer<'a> {
    pub(super) fn object(&mut self, object: &'a Object) {
        let Some(geometry) = self.scene.geometry(object).filter(|it| it.mesh().triangle_count() > 0) else { return };
        // A shape's size is part of its matrix.
        let unturned = Object { rotation: [0.0; 3], ..object.clone() }.group_from_mesh().matrix3;
        let mut node = json!({
            "mesh": self.mesh(object, geometry),
            "translation": object.position,
            "rotation": quat_from_degrees(object.rotation).normalize().to_array(),
            "scale": unturned.diagonal().to_array(),
        });
        if !object.cast_shadow {
            node["extras"][GENERATOR]["castShadow"] = false.into();
        }
        if object.tint != Color::WHITE {
            node["extras"][GENERATOR]["tint"] = json!(object.tint);
        }
        self.node(node, &object.name, object.visible, object.group.as_deref());
    }

    fn mesh(&mut self, object: &'a Object, geometry: &Geometry) -> usize {
        let (mesh, id) = (geometry.mesh(), Arc::as_ptr(geometry.mesh()));
        let names: Vec<_> = (0..mesh.faces.len().max(1)).map(|face| object.material_of_face(face)).collect();
        let key = (id, names.iter().map(|name| self.material(*name, object.tint)).collect::<Vec<_>>());
        if let Some(&index) = self.written.meshes.get(&key) {
            return index;
        }
        let glb = &mut self.glb;
        let accessors = self.written.accessors.entry(id).or_insert_with(|| Accessors::new(glb, geometry));
        let materials = names.iter().filter_map(|name| self.scene.materials().get((*name)?));
        let sets = materials.flat_map(|material| material.maps().map(|(_, map)| map.uv_set + 1)).max();
        accessors.provide_uvs(glb, sets.unwrap_or(0), mesh.vertex_count());

        let mut runs: Vec<(Range<usize>, usize)> = Vec::new();
        for (face, &material) in mesh.face_ranges().zip(&key.1).filter(|(face, _)| !face.is_empty()) {
            match runs.last_mut() {
                Some((run, last)) if *last == material => run.end = face.end,
                _ => runs.push((face, material)),
            }
        }
        let primitives = Vec::from_iter(runs.into_iter().map(|(run, material)| {
            let indices = accessors.run(glb, run);
            json!({ "attributes": accessors.attributes, "indices": indices, "material": material })
        }));
        let index = glb.add("meshes", json!({ "primitives": primitives }));
        self.written.meshes.insert(key, index);
        index
    }
}
