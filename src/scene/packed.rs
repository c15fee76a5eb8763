//! A document with its large arrays as raw bytes, for workers and storage, where JSON would be slow.
//!
//! It is a run of blocks, each a little-endian 32-bit length and that many bytes: the JSON without mesh
//! arrays and image data, then seven arrays of each mesh, then the data of each image, in the order of their names.
//! If any mesh has tangents, those of each mesh follow.

use super::{Document, Image};
use crate::geometry::Mesh;
use crate::{Error, Result, limits};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use std::sync::Arc;

impl Document {
    /// Writes the packed form, which [`Document::from_packed`] reads about as fast as it can be copied.
    pub fn to_packed(&self) -> Vec<u8> {
        self.pack(|pieces| pieces.concat())
    }

    /// What the meshes and images take.
    pub fn asset_bytes(&self) -> usize {
        let words = |mesh: &Mesh| {
            mesh.attributes().iter().map(|(_, numbers, _)| numbers.len()).sum::<usize>() + mesh.indices.len()
        };
        let meshes: usize = self.meshes.values().map(|mesh| 4 * words(mesh)).sum();
        meshes + self.images.values().map(|image| image.data.len()).sum::<usize>()
    }

    /// Lends `take` the packed form in pieces, which lie where the meshes and images do.
    pub(crate) fn pack<T>(&self, take: impl FnOnce(&[&[u8]]) -> T) -> T {
        let mut outline = self.clone();
        outline.meshes.values_mut().for_each(|mesh| *mesh = Arc::default());
        outline.images.values_mut().for_each(|image| *image = Arc::new(Image { data: Vec::new(), size: image.size }));
        let json = outline.to_json();
        let mut blocks = vec![json.as_bytes()];
        for mesh in self.meshes.values() {
            let Mesh { positions, normals, uvs, uvs1, colors, indices, faces, tangents: _ } = &**mesh;
            blocks.extend([positions, normals, uvs, uvs1, colors].map(|floats| cast_slice(floats)));
            blocks.extend([indices, faces].map(|integers| cast_slice(integers)));
        }
        blocks.extend(self.images.values().map(|image| &*image.data));
        if self.meshes.values().any(|mesh| !mesh.tangents.is_empty()) {
            blocks.extend(self.meshes.values().map(|mesh| cast_slice(&mesh.tangents)));
        }

        let lengths: Vec<_> = blocks.iter().map(|block| (block.len() as u32).to_le_bytes()).collect();
        let mut pieces = Vec::new();
        for (length, block) in lengths.iter().zip(blocks) {
            pieces.extend([length, block]);
        }
        take(&pieces)
    }

    /// Reads what [`Document::to_packed`] wrote.
    pub fn from_packed(packed: &[u8]) -> Result<Self> {
        let mut rest = packed;
        let mut fill = |out: &mut [u8]| out.copy_from_slice(rest.split_off(..out.len()).unwrap_or_default());
        Self::unpack(packed.len(), &mut fill, Self::from_json)
    }

    /// `fill` gives the next bytes. So they can stay outside the wasm, whose memory never shrinks.
    pub(crate) fn unpack(
        length: usize,
        fill: &mut dyn FnMut(&mut [u8]),
        from_json: fn(&str) -> Result<Self>,
    ) -> Result<Self> {
        limits::check_memory(length)?;
        let mut blocks = Blocks { unread: length, fill };
        let mut document = from_json(str::from_utf8(&blocks.next()?).map_err(|_| damaged())?)?;
        for mesh in document.meshes.values_mut() {
            *mesh = Arc::new(Mesh {
                positions: blocks.next()?,
                normals: blocks.next()?,
                uvs: blocks.next()?,
                uvs1: blocks.next()?,
                colors: blocks.next()?,
                indices: blocks.next()?,
                faces: blocks.next()?,
                tangents: Vec::new(),
            });
        }
        for image in document.images.values_mut() {
            *image = Arc::new(Image { data: blocks.next()?, size: image.size });
        }
        if blocks.unread > 0 {
            for mesh in document.meshes.values_mut().filter_map(Arc::get_mut) {
                mesh.tangents = blocks.next()?;
            }
        }
        if blocks.unread == 0 { Ok(document) } else { Err(damaged()) }
    }
}

struct Blocks<'a> {
    unread: usize,
    fill: &'a mut dyn FnMut(&mut [u8]),
}

impl Blocks<'_> {
    fn next<T: Pod>(&mut self) -> Result<Vec<T>> {
        let length = u32::from_le(self.take(4)?[0]);
        self.take(length as usize)
    }

    fn take<T: Pod>(&mut self, bytes: usize) -> Result<Vec<T>> {
        if bytes > self.unread || !bytes.is_multiple_of(size_of::<T>()) {
            return Err(damaged());
        }
        let mut values = vec![T::zeroed(); bytes / size_of::<T>()];
        (self.fill)(cast_slice_mut(&mut values));
        self.unread -= bytes;
        Ok(values)
    }
}

fn damaged() -> Error {
    Error::invalid("these bytes are a damaged packed scene, or none at all")
}
