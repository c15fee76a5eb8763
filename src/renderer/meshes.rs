//! The GPU's copies of the meshes.

use crate::blocks::{Attribute, Instance};
use crate::frame::{MeshDraw, StreamId};
use crate::gl::{Buffer, Gl, Owned};
use crate::scene::MeshHandle;
use crate::{Mesh, Result, Scene, limits};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use web_sys::WebGlVertexArrayObject;

pub(super) struct GpuMesh {
    /// `None` before the first upload.
    version: Option<u64>,
    array: Owned<WebGlVertexArrayObject>,
    /// For each of [`Attribute::OF_MESH`] that it has.
    attributes: [Option<Buffer>; Attribute::OF_MESH.len()],
    indices: Option<Buffer>,
    /// The stream and the first instance that its vertex array points at.
    instances: Option<(StreamId, usize)>,
}

/// A mesh is uploaded when a draw first needs it, and stays for as long as the scene has it.
#[derive(Default)]
pub(super) struct Meshes {
    by_handle: FxHashMap<MeshHandle, GpuMesh>,
    /// The scene's identity, and the revision of its geometry.
    followed: (u64, u64),
}

impl Meshes {
    /// Deletes the meshes that have gone.
    pub fn follow(&mut self, scene: &Scene) {
        let (identity, revision) = std::mem::replace(&mut self.followed, (scene.identity(), scene.geometry_revision()));
        if identity != scene.identity() {
            // Another scene's handle may mean another mesh.
            self.by_handle.retain(|&handle, mesh| scene.mesh_version(handle) == mesh.version);
        } else if revision != scene.geometry_revision() {
            self.by_handle.retain(|&handle, _| scene.mesh_version(handle).is_some());
        }
    }

    /// One of the scene's meshes, uploaded first if it is out of date.
    pub fn get(&mut self, gl: &Gl, scene: &Scene, handle: MeshHandle) -> Result<&mut GpuMesh> {
        let mesh = match self.by_handle.entry(handle) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(GpuMesh::new(gl)?),
        };
        let version = scene.mesh_version(handle);
        if mesh.version != version
            && let Some(geometry) = scene.geometry_at(handle)
        {
            mesh.upload(gl, geometry.mesh())?;
            mesh.version = version;
        }
        Ok(mesh)
    }
}

fn instance_locations() -> impl Iterator<Item = u32> {
    (Attribute::Instance as u32..).take(Attribute::Instance.layout().0.len())
}

impl GpuMesh {
    fn new(gl: &Gl) -> Result<Self> {
        let array = Owned::new(gl, gl.create_vertex_array())?;
        gl.bind_vertex_array(Some(&array));
        for location in instance_locations() {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_divisor(location, 1);
        }
        Ok(Self { version: None, array, attributes: Default::default(), indices: None, instances: None })
    }

    fn upload(&mut self, gl: &Gl, mesh: &Mesh) -> Result<()> {
        if mesh.normals.is_empty() {
            // A sum and a normal for each vertex.
            limits::check_memory(mesh.vertex_count() * (16 + 12))?;
        }
        gl.bind_vertex_array(Some(&self.array));
        for attribute in Attribute::OF_MESH {
            let (location, buffer) = (attribute as u32, &mut self.attributes[attribute as usize]);
            fill(buffer, gl, Gl::ARRAY_BUFFER, bytemuck::cast_slice(&attribute.numbers(mesh)))?;
            if buffer.is_some() {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_with_i32(location, attribute.layout().1 as i32, Gl::FLOAT, false, 0, 0);
            } else if self.version.is_some() {
                gl.disable_vertex_attrib_array(location);
            }
        }
        fill(&mut self.indices, gl, Gl::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.indices))
    }

    /// `buffer` is that of the draw's stream.
    pub fn draw(&mut self, gl: &Gl, MeshDraw { triangles, stream, instances, .. }: &MeshDraw, buffer: &Buffer) {
        gl.bind_vertex_array(Some(&self.array));
        // WebGL2 has no base instance, so the pointers move instead.
        if self.instances.replace((*stream, instances.start)) != self.instances {
            buffer.bind(Gl::ARRAY_BUFFER);
            let (stride, floats) = (size_of::<Instance>(), Attribute::Instance.layout().1);
            for (row, location) in instance_locations().enumerate() {
                let offset = instances.start * stride + row * floats * size_of::<f32>();
                gl.vertex_attrib_pointer_with_i32(
                    location,
                    floats as i32,
                    Gl::FLOAT,
                    false,
                    stride as i32,
                    offset as i32,
                );
            }
        }
        let (first, count, instances) =
            (3 * triangles.start as i32, 3 * triangles.len() as i32, instances.len() as i32);
        if self.indices.is_some() {
            let offset = first * size_of::<u32>() as i32;
            gl.draw_elements_instanced_with_i32(Gl::TRIANGLES, count, Gl::UNSIGNED_INT, offset, instances);
        } else {
            gl.draw_arrays_instanced(Gl::TRIANGLES, first, count, instances);
        }
    }
}

/// Leaves `bytes` in a buffer that is bound to `target`: in place if they are as many as before. No bytes, no buffer.
fn fill(slot: &mut Option<Buffer>, gl: &Gl, target: u32, bytes: &[u8]) -> Result<()> {
    match slot {
        _ if bytes.is_empty() => *slot = None,
        Some(buffer) if buffer.size() == bytes.len() => buffer.update(0, bytes)?,
        Some(buffer) => buffer.upload(bytes),
        None => slot.insert(Buffer::new(gl, target, Gl::STATIC_DRAW)?).upload(bytes),
    }
    Ok(())
}
