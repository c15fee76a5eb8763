//! The GPU's copies of the meshes in use.

use crate::frame::{Batch, Instance, address};
use crate::gl::{Buffer, Gl, Owned};
use crate::scene::Table;
use crate::shader::Attribute;
use crate::{Mesh, Result};
use std::ops::Range;
use std::sync::Arc;
use web_sys::WebGlVertexArrayObject;

/// The floats in each of an instance's attributes.
const INSTANCE_WIDTHS: [i32; 4] = [4, 4, 4, 1];

struct GpuMesh {
    array: Owned<WebGlVertexArrayObject>,
    _buffers: Vec<Buffer>,
    /// Held so that its address stays its own.
    _mesh: Arc<Mesh>,
}

/// By the mesh's address.
#[derive(Default)]
pub(super) struct Meshes(Table<usize, GpuMesh>);

impl Meshes {
    /// Uploads the batches' new meshes, and deletes those that none of them uses.
    pub fn follow(&mut self, gl: &Gl, batches: &[Batch]) -> Result<()> {
        let mut old = std::mem::take(&mut self.0);
        for Batch { mesh, .. } in batches {
            if self.0.get(&address(mesh)).is_none() {
                self.0.insert(address(mesh), old.remove(&address(mesh)).map_or_else(|| upload(gl, mesh), Ok)?);
            }
        }
        Ok(())
    }

    /// Draws a batch with these `instances` of the bound array buffer.
    pub fn draw(&self, gl: &Gl, batch: &Batch, instances: &Range<usize>) {
        gl.bind_vertex_array(self.0.get(&address(&batch.mesh)).map(|mesh| &*mesh.array));
        // WebGL2 has no base instance, so the pointers move instead.
        let stride = size_of::<Instance>() as i32;
        for (row, width) in (0..).zip(INSTANCE_WIDTHS) {
            let offset = instances.start as i32 * stride + 16 * row as i32;
            gl.vertex_attrib_pointer_with_i32(
                Attribute::Instance as u32 + row,
                width,
                Gl::FLOAT,
                false,
                stride,
                offset,
            );
        }
        let (first, count) = (3 * batch.triangles.start as i32, 3 * batch.triangles.len() as i32);
        if batch.mesh.indices.is_empty() {
            gl.draw_arrays_instanced(Gl::TRIANGLES, first, count, instances.len() as i32);
        } else {
            gl.draw_elements_instanced_with_i32(
                Gl::TRIANGLES,
                count,
                Gl::UNSIGNED_INT,
                4 * first,
                instances.len() as i32,
            );
        }
    }
}

fn upload(gl: &Gl, mesh: &Arc<Mesh>) -> Result<GpuMesh> {
    let array = Owned::new(gl, gl.create_vertex_array())?;
    gl.bind_vertex_array(Some(&array));
    let mut buffers = Vec::new();
    let mut add = |target, bytes: &[u8]| {
        let mut buffer = Buffer::new(gl, target, Gl::STATIC_DRAW)?;
        buffer.upload(bytes);
        buffers.push(buffer);
        Result::<()>::Ok(())
    };
    let normals = mesh.complete_normals();
    for (location, (_, numbers, width)) in (0..).zip(mesh.attributes()) {
        let numbers = if location == Attribute::Normal as u32 { &normals } else { numbers };
        if !numbers.is_empty() {
            add(Gl::ARRAY_BUFFER, bytemuck::cast_slice(numbers))?;
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_with_i32(location, width as i32, Gl::FLOAT, false, 0, 0);
        }
    }
    if !mesh.indices.is_empty() {
        add(Gl::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.indices))?;
    }
    for location in (Attribute::Instance as u32..).take(INSTANCE_WIDTHS.len()) {
        gl.enable_vertex_attrib_array(location);
        gl.vertex_attrib_divisor(location, 1);
    }
    Ok(GpuMesh { array, _buffers: buffers, _mesh: mesh.clone() })
}
