//! A document with its large arrays as raw bytes, for workers and storage, where JSON would be slow.
//!
//! It is a run of blocks, each a little-endian 32-bit length and that many bytes: the JSON without mesh
//! arrays and image data, then the seven arrays of each mesh, then the data of each image, in the order of
//! their names.

use super::{Document, Image};
use crate::geometry::Mesh;
use crate::{Error, Result};
use bytemuck::{Pod, cast_slice};
use std::sync::Arc;

impl Document {
    /// Writes the packed form, which [`Document::from_packed`] reads about as fast as it can be copied.
    pub fn to_packed(&self) -> Vec<u8> {
        let mut outline = self.clone();
        outline.meshes.values_mut().for_each(|mesh| *mesh = Arc::default());
        outline.images.values_mut().for_each(|image| *image = Arc::new(Image { data: Vec::new(), size: image.size }));
        let json = outline.to_json();
        let mut blocks = vec![json.as_bytes()];
        for mesh in self.meshes.values() {
            blocks.extend(mesh.attributes().map(|(_, numbers, _)| cast_slice(numbers)));
            blocks.extend([cast_slice(&mesh.indices), cast_slice(&mesh.faces)]);
        }
        blocks.extend(self.images.values().map(|image| &*image.data));

        let mut packed = Vec::with_capacity(blocks.iter().map(|block| 4 + block.len()).sum());
        for block in blocks {
            packed.extend_from_slice(&(block.len() as u32).to_le_bytes());
            packed.extend_from_slice(block);
        }
        packed
    }

    /// Reads what [`Document::to_packed`] wrote.
    pub fn from_packed(packed: &[u8]) -> Result<Self> {
        Self::unpack(packed, Self::from_json)
    }

    pub(crate) fn unpack(mut packed: &[u8], from_json: fn(&str) -> Result<Self>) -> Result<Self> {
        let rest = &mut packed;
        let mut document = from_json(str::from_utf8(block(rest)?).map_err(|_| damaged())?)?;
        for mesh in document.meshes.values_mut() {
            *mesh = Arc::new(Mesh {
                positions: numbers(rest)?,
                normals: numbers(rest)?,
                uvs: numbers(rest)?,
                uvs1: numbers(rest)?,
                colors: numbers(rest)?,
                indices: numbers(rest)?,
                faces: numbers(rest)?,
            });
        }
        for image in document.images.values_mut() {
            *image = Arc::new(Image { data: block(rest)?.to_vec(), size: image.size });
        }
        if rest.is_empty() { Ok(document) } else { Err(damaged()) }
    }
}

fn block<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (length, after) = rest.split_first_chunk().ok_or_else(damaged)?;
    *rest = after;
    rest.split_off(..u32::from_le_bytes(*length) as usize).ok_or_else(damaged)
}

fn numbers<T: Pod>(rest: &mut &[u8]) -> Result<Vec<T>> {
    block(rest).map(bytemuck::pod_collect_to_vec)
}

fn damaged() -> Error {
    Error::invalid("the packed scene is damaged or cut short")
}
