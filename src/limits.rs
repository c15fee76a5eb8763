//! What a scene may hold. Input past a limit is refused with [`Code::Limit`].

use crate::{Code, Error, Result};

/// Lights in a scene: as many as a 16-bit index can name.
pub const LIGHTS: usize = 1 << 16;
/// Objects in a scene.
pub const OBJECTS: usize = 1 << 20;
/// Materials in a scene, and likewise meshes, images and groups.
pub const NAMES: usize = 1 << 16;
/// Groups inside each other.
pub const GROUP_DEPTH: usize = 256;
/// Vertices in a scene, each mesh or shape counted once: half a gigabyte with normals and UVs.
pub const VERTICES: usize = 1 << 24;
/// Triangles in a mesh. A closed mesh has two for each vertex.
pub const TRIANGLES: usize = 2 * VERTICES;
/// Segments or rings of a shape.
pub const SEGMENTS: usize = 1024;
/// Pixels along one side of an image. One that is too large for the GPU is scaled down to fit.
pub const IMAGE_SIDE: usize = 16_384;
/// Pixels in all of a scene's images: 64 of 4096², which take 4 GiB once they are decoded.
pub const IMAGE_PIXELS: usize = 1 << 30;
/// Bytes of an IES file. One with a value for every degree each way has half a million.
pub const PROFILE_BYTES: usize = 1 << 24;
/// Different cookies and profiles that shine at once. A device may take fewer, but at least 256.
pub const PATTERNS: usize = 2048;
/// Bytes of JSON in a document: about the longest string that browsers make.
pub const DOCUMENT_BYTES: usize = 1 << 29;

/// Refuses a `count` of `things` that is above `limit`.
pub fn check(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        return Err(Error::new(Code::Limit, format!("{count} {things} are past the limit of {limit}")));
    }
    Ok(())
}

/// Refuses images that hold more than [`IMAGE_PIXELS`] together.
pub(crate) fn check_pixels(pixels: u64) -> Result<()> {
    let mebipixels = pixels.div_ceil(1 << 20).try_into().unwrap_or(usize::MAX);
    check(mebipixels, IMAGE_PIXELS >> 20, "megapixels of images")
}

/// Refuses a job of this many `bytes` unless they can be had, with some to spare for drawing. An allocation that
/// fails later cannot be caught, and takes the whole scene with it.
pub fn check_memory(bytes: usize) -> Result<()> {
    let spare = bytes.clamp(1 << 18, 1 << 25);
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes.saturating_add(spare));
    // Or the compiler would take the trial away.
    std::hint::black_box(&trial);
    let cause = |_| format!("this needs {} MiB more memory, which is past what there is", bytes.div_ceil(1 << 20));
    outcome.map_err(|error| Error::new(Code::Limit, cause(error)))
}
