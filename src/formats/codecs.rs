//! The decoders of compressed glTF geometry. Only numbers and bytes pass in and out, so that each can live in a
//! wasm module of its own.

use crate::{Error, Result, limits};
use bytemuck::cast_slice;
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use meshoptimizer_rs::{Limits, Workspace, codec};

/// A way of compressing glTF geometry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// `KHR_draco_mesh_compression`.
    Draco,
    /// `EXT_meshopt_compression` and `KHR_meshopt_compression`.
    Meshopt,
}

/// Passes its arguments on to [`Codec::decode`].
pub type Decode<'a> = &'a dyn Fn(Codec, &[u32], &[u8]) -> Result<Vec<u8>>;

impl Codec {
    /// Decodes `bytes`. What `request` and the answer hold is between this and the importer.
    #[inline(always)] // So that a caller who names one codec links only that one.
    pub fn decode(self, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::Draco => draco(request, bytes),
            Self::Meshopt => meshopt(request, bytes),
        }
    }
}

/// Takes an id and a width for each attribute. Gives the number of vertices, each attribute as floats, and the indices.
fn draco(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    let damaged = |why: &dyn std::fmt::Display| Error::invalid(format!("the Draco data cannot be read: {why}"));
    let limits = DecodeLimits::default()
        .with_max_points(limits::VERTICES as u64)
        .with_max_faces(limits::TRIANGLES as u64)
        .with_max_decoded_bytes(1 << 30);
    let mut mesh = draco_core::Mesh::new();
    let mut reader = DecoderBuffer::new(bytes).with_limits(limits);
    MeshDecoder::new().decode(&mut reader, &mut mesh).map_err(|error| damaged(&error))?;
    let mut answer = (mesh.num_points() as u32).to_le_bytes().to_vec();
    for &[id, width] in request.as_chunks().0 {
        let attribute = mesh.attribute_by_unique_id(id).ok_or_else(|| damaged(&format!("it has no attribute {id}")))?;
        answer.extend_from_slice(cast_slice(&attribute.read_f32s(mesh.num_points(), width as usize)));
    }
    answer.extend(mesh.faces().iter().flatten().flat_map(|corner| corner.0.to_le_bytes()));
    Ok(answer)
}

/// A request names each by its place here.
pub(super) const MESHOPT_MODES: [&str; 3] = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
pub(super) const MESHOPT_FILTERS: [&str; 5] = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"];

/// Takes the mode, filter, count and stride. Gives the buffer view.
fn meshopt(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    let &[mode, filter, count, stride] = request else { return Err(Error::invalid("not a meshopt request")) };
    let (count, stride) = (count as usize, stride as usize);
    let workspace = &mut Workspace::new(Limits::default());
    let decoded = match mode {
        0 => codec::decode_vertex_buffer(count, stride, bytes, workspace),
        1 => codec::decode_index_buffer(count, stride, bytes, workspace),
        _ => codec::decode_index_sequence(count, stride, bytes, workspace),
    };
    let filtered = decoded.and_then(|mut view| {
        match filter {
            1 => codec::decode_filter_oct(&mut view, count, stride, workspace)?,
            2 => codec::decode_filter_quat(&mut view, count, stride, workspace)?,
            3 => codec::decode_filter_exp(&mut view, count, stride, workspace)?,
            4 => codec::decode_filter_color(&mut view, count, stride, workspace)?,
            _ => {}
        }
        Ok(view)
    });
    filtered.map_err(|error| Error::invalid(format!("the meshopt data cannot be read: {error}")))
}
