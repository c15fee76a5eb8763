//! The texture units, of which WebGL2 promises a fragment shader 16.
//!
//! ```text
//! unit     0 to 6             7        8        9             10    11        12 to 15
//! flat     a material's maps  Lights   Bricks   BufferCopy    Sky   Lists     free
//! array                                Shadows  ShadowDepths        Patterns  free
//! ```
//!
//! A unit holds both a flat texture and an array, and a program reads only one of them. A pass that draws no material
//! has the first units for its inputs.

use crate::Material;

/// A texture that programs read, other than a material's map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    /// The light texture: the cells' masks, the bricks, the gathered lights and the haze's light.
    Lights,
    /// The shadow atlas.
    Shadows,
    /// The shadow atlas again, read as depths.
    ShadowDepths,
    /// The sky, blurred for each roughness.
    Sky,
    /// The cookies and the profiles.
    Patterns,
    /// A copy of the light buffer, for the passes that read a light by its place there.
    BufferCopy,
    /// The bricks again, for the pass that draws into the light texture and so cannot read it.
    Bricks,
    /// The bricks' lists of candidates.
    Lists,
    /// What an earlier pass drew.
    Input0,
    /// A second such input.
    Input1,
    /// A third such input.
    Input2,
}

impl Sampler {
    /// Every one.
    pub const ALL: [Self; 11] = [
        Self::Lights,
        Self::Shadows,
        Self::ShadowDepths,
        Self::Sky,
        Self::Patterns,
        Self::BufferCopy,
        Self::Bricks,
        Self::Lists,
        Self::Input0,
        Self::Input1,
        Self::Input2,
    ];

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lights => "uLightTexels",
            Self::Shadows => "uShadowAtlas",
            Self::ShadowDepths => "uShadowDepths",
            Self::Sky => "uSky",
            Self::Patterns => "uPatterns",
            Self::BufferCopy => "uBufferTexels",
            Self::Bricks => "uBricks",
            Self::Lists => "uLists",
            Self::Input0 => "uInput0",
            Self::Input1 => "uInput1",
            Self::Input2 => "uInput2",
        }
    }

    /// Its texture unit.
    pub const fn unit(self) -> u32 {
        const AFTER_MAPS: u32 = Material::MAPS.len() as u32;
        match self {
            Self::Input0 => 0,
            Self::Input1 => 1,
            Self::Input2 => 2,
            Self::Lights => AFTER_MAPS,
            Self::Shadows | Self::Bricks => AFTER_MAPS + 1,
            Self::ShadowDepths | Self::BufferCopy => AFTER_MAPS + 2,
            Self::Sky => AFTER_MAPS + 3,
            Self::Patterns | Self::Lists => AFTER_MAPS + 4,
        }
    }
}

const _: () = assert!(Sampler::Patterns.unit() < 16, "WebGL2 promises only 16 texture units");
