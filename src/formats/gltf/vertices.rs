//! A primitive's attributes, from the file's accessors or from Draco.

use super::accessor::{self, Accessor};
use super::buffers::Buffers;
use super::schema::{Attributes, Draco};
use crate::formats::Codec;
use crate::formats::bytes::Bytes;
use crate::formats::export::UNCLAMPED_COLOR;
use crate::geometry::scan::all_finite;
use crate::{Error, Mesh, Result};
use std::ops::Range;

/// The attributes of the vertices that a mesh uses.
pub struct Vertices<'a> {
    pub buffers: &'a Buffers<'a>,
    attributes: &'a Attributes,
    /// What Draco gave, by name.
    decoded: Vec<(&'a str, Bytes)>,
    pub range: Range<usize>,
}

impl<'a> Vertices<'a> {
    pub fn new(buffers: &'a Buffers<'a>, attributes: &'a Attributes) -> Self {
        Self { buffers, attributes, decoded: Vec::new(), range: 0..0 }
    }

    /// Takes in the compressed attributes, and gives the indices.
    pub fn decode(&mut self, draco: &'a Draco, keeps_tangents: bool) -> Result<Vec<u32>> {
        let (mut request, mut names) = (Vec::new(), Vec::new());
        let is_read = |name: &str| (keeps_tangents || name != "TANGENT") && !name.starts_with('_');
        for (name, id) in draco.attributes.iter().filter(|(name, _)| is_read(name)) {
            let Some(index) = self.attributes.get(name) else { continue };
            let width = accessor::width(index.of(&self.buffers.root.accessors, "accessors")?)?;
            request.extend([id.0 as u32, width as u32]);
            names.push((name, width));
        }
        let answer = (self.buffers.decode)(Codec::Draco, &request, &self.buffers.view(draco.buffer_view)?.0.read()?)?;
        let short = || Error::invalid("the Draco decoder's answer is cut short");
        let (count, mut rest) = answer.split_first_chunk().ok_or_else(short)?;
        for (name, width) in names {
            let bytes = rest.split_off(..4 * width * u32::from_le_bytes(*count) as usize).ok_or_else(short)?;
            self.decoded.push((name, bytes.to_vec().into()));
        }
        Ok(bytemuck::pod_collect_to_vec(rest))
    }

    pub fn accessor(&self, name: &str) -> Result<Option<Accessor>> {
        let Some(&index) = self.attributes.get(name) else { return Ok(None) };
        match self.decoded.iter().find(|(decoded, _)| *decoded == name) {
            Some((_, floats)) => Accessor::decoded(&self.buffers.root.accessors[index.0], floats).map(Some),
            None => Accessor::new(self.buffers, index).map(Some),
        }
    }

    /// Empty if there is no such attribute.
    pub fn floats(&self, name: &str, width: usize) -> Result<Vec<f32>> {
        let floats = self.accessor(name)?.map(|accessor| accessor.floats(self.range.clone(), width));
        floats.unwrap_or(Ok(Vec::new())).map_err(|error| error.at(name))
    }

    pub fn fill(&self, mesh: &mut Mesh, uv_sets: [usize; 2], keeps_tangents: bool) -> Result<()> {
        // Exporters leave NaN in the normals and UVs of faces with no area. Only a position must be right.
        let lenient = |name: &str, width| {
            let mut floats = self.floats(name, width)?;
            if !all_finite(&floats) {
                floats.iter_mut().filter(|float| !float.is_finite()).for_each(|float| *float = 0.0);
            }
            Result::<_>::Ok(floats)
        };
        let uvs = |set: usize| lenient(&format!("TEXCOORD_{set}"), 2);
        mesh.positions = self.floats("POSITION", 3)?;
        mesh.normals = lenient("NORMAL", 3)?;
        (mesh.uvs, mesh.uvs1) = (uvs(uv_sets[0])?, uvs(uv_sets[1])?);
        if keeps_tangents {
            mesh.tangents = lenient("TANGENT", 4)?;
        }
        mesh.colors =
            lenient(if self.attributes.contains_key(UNCLAMPED_COLOR) { UNCLAMPED_COLOR } else { "COLOR_0" }, 4)?;
        Ok(())
    }
}
