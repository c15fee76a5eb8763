//! Images on surfaces.

use super::property::{Legal, check_properties, choice, record};
use super::transform::Scale;
use super::{Material, Shading};
use crate::Result;
use crate::angle::sin_cos;
use glam::{Affine2, Vec2};

choice! {
    /// What a map shows outside 0 to 1.
    pub enum Wrap {
        /// The image again.
        Repeat,
        /// The edge's pixels.
        Clamp,
        /// The image again, mirrored each time.
        Mirror,
    }
}

choice! {
    /// How a map looks from close by.
    pub enum Filter {
        /// Smooth.
        Linear,
        /// Square pixels.
        Nearest,
    }
}

record! {
    /// An image laid on a surface. UVs are scaled, turned and then moved, as in glTF.
    pub struct TextureMap {
        required {
            /// The name of one of the scene's images.
            image as "image": String = String::new()
        }
        /// 0 for the mesh's `uvs`, 1 for its `uvs1`.
        pub uv_set: u32 = 0,
        /// Across and down.
        pub wrap: [Wrap; 2] = [Wrap::Repeat; 2],
        /// Smooth or square pixels.
        pub filter: Filter = Filter::Linear,
        /// Added to the UVs.
        pub offset: [f32; 2] = [0.0; 2],
        /// Degrees by which the UVs turn anticlockwise.
        pub rotation: f32 = 0.0 => ("rotation", "°", Legal::ANY, -180.0..=180.0),
        /// Multiplies the UVs.
        pub scale: [f32; 2] as Scale<2> = [1.0; 2],
    }
}

impl TextureMap {
    /// The image with this name, once over the UVs.
    pub fn new(image: impl Into<String>) -> Self {
        Self { image: image.into(), ..Self::default() }
    }

    pub(crate) fn image_from_uv(&self) -> Affine2 {
        let (sin, cos) = sin_cos(self.rotation);
        Affine2::from_cols(
            Vec2::new(cos, -sin) * self.scale[0],
            Vec2::new(sin, cos) * self.scale[1],
            self.offset.into(),
        )
    }

    pub(super) fn check(&self) -> Result<()> {
        Legal::between(0.0, 1.0).check("uvSet", &[self.uv_set as f32])?;
        Legal::ANY.check("offset", &self.offset)?;
        Legal::ANY.check("scale", &self.scale)?;
        check_properties(self)
    }
}

/// What a map changes, which decides the programs that sample it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MapRole {
    /// Where the surface has holes, so even its shadow needs the map.
    Coverage,
    /// Its colour, lit or not.
    Color,
    /// Only how it answers light.
    Lighting,
}

/// One row of [`Material::MAPS`].
pub struct MapSlot {
    /// Its key in the document, and its sampler in GLSL.
    pub name: &'static str,
    /// Its field in Rust. In capitals, this is defined in the shaders that sample it.
    pub field: &'static str,
    /// Whether its image holds colours, not data.
    pub srgb: bool,
    /// What it changes.
    pub role: MapRole,
    /// The shading model that reads it, unless all do.
    pub only_for: Option<Shading>,
    /// A texel that changes nothing, to show until the image is decoded.
    pub neutral: [u8; 4],
    /// Applies `texel`, which was read at `mapUv`, to the variables of `shaders/surface.glsl`.
    pub glsl: &'static str,
    /// The keys that lead to it in a glTF material.
    pub gltf: &'static [&'static str],
    /// Reads it.
    pub get: fn(&Material) -> &Option<TextureMap>,
    /// Reaches it for a change.
    pub get_mut: fn(&mut Material) -> &mut Option<TextureMap>,
}
