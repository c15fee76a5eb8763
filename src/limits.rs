//! What a scene may hold. Input past a limit is refused with [`Code::Limit`].

use crate::{Code, Error, Result};

/// Lights in a scene: as many as a 16-bit index can name.
pub const LIGHTS: usize = 1 << 16;
/// Objects in a scene.
pub const OBJECTS: usize = 1 << 20;
/// Materials in a scene, and likewise meshes, images and groups.
pub const NAMES: usize = 1 << 16;
/// Vertices in a scene, each mesh or shape counted once: half a gigabyte with normals and UVs.
pub const VERTICES: usize = 1 << 24;
/// Triangles in a mesh. A closed mesh has two for each vertex.
pub const TRIANGLES: usize = 2 * VERTICES;
/// Segments or rings of a shape.
pub const SEGMENTS: usize = 1024;
/// Pixels along one side of an image. One that is too large for the GPU is scaled down to fit.
pub const IMAGE_SIDE: usize = 16_384;
/// Bytes of JSON in a document: about the longest string that browsers make.
pub const DOCUMENT_BYTES: usize = 1 << 29;

/// Refuses a `count` of `things` that is above `limit`.
pub fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(Code::Limit, format!("{count} {things} are past the limit of {limit}")));
    }
    Ok(())
}
