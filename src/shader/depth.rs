//! The programs that draw only a mesh's depth: in a shadow map, for the haze, or before the picture.

use super::key::maps_where;
use super::{Options, Recipe, ShaderBuilder, glsl};
use crate::blocks::Block;
use crate::scene::MapRole;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct DepthKey {
    /// Whether it is for a point or spot light's map, which holds distances.
    pub is_lamp: bool,
    /// Whether a lamp may have a size, within which nothing casts.
    pub sizes: bool,
    /// Whether it cuts holes, for the material's opacity or the clip plane.
    pub discards: bool,
    /// A bit for each of the material's maps that it samples.
    pub maps: u8,
}

impl DepthKey {
    /// For a material with these maps, and without what it has no use for.
    pub fn with_maps(self, maps: u8) -> Self {
        let maps = if self.discards { maps & maps_where(&|slot| slot.role == MapRole::Coverage) } else { 0 };
        Self { maps, sizes: self.sizes && self.is_lamp, ..self }
    }
}

impl Recipe for DepthKey {
    fn purpose(&self) -> &'static str {
        if self.is_lamp { "shadows" } else { "depth" }
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        let flags = [
            ("MESH", true),
            ("LAMP", self.is_lamp),
            ("SIZES", self.sizes),
            ("DISCARDS", self.discards),
            ("VERTEX_COLORS", self.discards),
            ("UVS", self.maps != 0),
        ];
        let [mut vertex, mut fragment] = options.start(&flags, &[Block::Camera]);
        vertex.attributes();
        vertex.file(glsl!("mesh.vert"), &[]);
        fragment.file(glsl!("position.glsl"), &[]);
        if self.discards {
            fragment.surface(self.maps);
        }
        fragment.file(glsl!("depth.frag"), &[]);
        [vertex, fragment]
    }
}
