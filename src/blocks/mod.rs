//! The uniform blocks: their bytes, their GLSL and their binding points.
//!
//! All but the light block live in the ring and hold only `vec4`, `ivec4` and `mat4`, which Metal takes
//! without repacking. The light counts stay out of the light block, or D3D11 would compile it slowly.

mod light_props;
mod list;

pub use light_props::{LightProps, MAX_LIGHTS};
pub use list::{BlockList, BlockRange};

use crate::std140::Std140Struct;
use crate::{Material, std140_struct};

/// The grids that lights are sorted into: one for surfaces that are flat along each axis, and one for the rest.
pub(crate) const GRIDS: usize = 4;
/// The maps that share out a sun's view.
pub(crate) const CASCADES: usize = 4;
/// Directional lights that can have a shadow at once.
pub(crate) const SHADOWED_SUNS: usize = 16;

/// A uniform block. Its number is its binding point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// The array of [`LightProps`].
    Lights,
    /// The view and the clip plane, for every program.
    Camera,
    /// Ambient light, exposure, light counts and the grids.
    Frame,
    /// One draw's material.
    Draw,
    /// Where the suns' shadow maps lie.
    Suns,
}

impl Block {
    /// In the order of their binding points.
    pub const ALL: [Self; 5] = [Self::Lights, Self::Camera, Self::Frame, Self::Draw, Self::Suns];

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        ["uLightBlock", "uCameraBlock", "uFrameBlock", "uDrawBlock", "uSunBlock"][self as usize]
    }

    /// Its GLSL declaration.
    pub fn glsl(self) -> String {
        let body = match self {
            Self::Lights => "{ LightProps uLights[MAX_LIGHTS]; };\n".to_owned(),
            Self::Camera => CameraBlock::glsl_body(),
            Self::Frame => FrameBlock::glsl_body(),
            Self::Draw => DrawBlock::glsl_body(),
            Self::Suns => SunBlock::glsl_body(),
        };
        format!("layout(std140) uniform {} {body}", self.name())
    }
}

/// A texture that programs read. The material's maps take the first units, and these the ones after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampler {
    /// A copy of the light buffer, for when there are many.
    Lights,
    /// The bricks and cells.
    Cells,
    /// The cells' lists of lights.
    Lists,
    /// The shadow atlas.
    Shadows,
}

impl Sampler {
    /// In the order of their units.
    pub const ALL: [Self; 4] = [Self::Lights, Self::Cells, Self::Lists, Self::Shadows];

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        ["uLightTexels", "uCells", "uLists", "uShadowAtlas"][self as usize]
    }

    /// Its texture unit.
    pub fn unit(self) -> u32 {
        Material::MAPS.len() as u32 + self as u32
    }
}

std140_struct! {
    /// The bytes of [`Block::Camera`].
    pub struct CameraBlock {
        /// Projects a point's offset from the eye, which stays precise far from the origin.
        pub clip_from_offset: [f32; 16] = "uClipFromOffset",
        /// The eye, in world space. In a lamp's shadow map, then one over the lamp's reach.
        pub eye: [f32; 4] = "uEye",
        /// A normal and a distance from the eye. What lies beyond is hidden.
        pub clip_plane: [f32; 4] = "uClipPlane",
    }
}

std140_struct! {
    /// The bytes of [`Block::Frame`].
    pub struct FrameBlock {
        /// Ambient RGB.
        pub ambient: [f32; 4] = "uAmbient",
        /// The exposure, and the brightness at which tone mapping sets in.
        pub tone: [f32; 4] = "uTone",
        /// How far vertices must keep from the eye's plane on this driver, over their distance from the eye.
        pub driver: [f32; 4] = "uDriver",
        /// The numbers of lights and of directional lights, the view, and half the canvas's width.
        pub counts: [i32; 4] = "uCounts",
        /// The size of a light's marker in pixels: at a distance of 1, at least, and at most.
        pub marker: [f32; 4] = "uMarker",
        /// Free for the caller's own GLSL.
        pub params: [f32; 4] = "uParams",
        /// For each grid: its corner, its bricks per metre, and its bricks a side with the first one's texel.
        pub grids: [[f32; 4]; 3 * GRIDS] = "uGrids",
    }
}

std140_struct! {
    /// The bytes of [`Block::Draw`].
    pub struct DrawBlock {
        /// Diffuse RGB and opacity.
        pub diffuse: [f32; 4] = "uDiffuse",
        /// Specular RGB and shininess.
        pub specular: [f32; 4] = "uSpecular",
        /// Emissive RGB and the normal map's strength.
        pub emissive: [f32; 4] = "uEmissive",
        /// The opacity below which nothing is drawn, the same for shadows, and the least that is written.
        pub alpha: [f32; 4] = "uAlpha",
        /// For each map, the two rows of its UV transform. The first ends in its UV set.
        pub maps: [[f32; 4]; 2 * Material::MAPS.len()] = "uMapRows",
    }
}

std140_struct! {
    /// The bytes of [`Block::Suns`].
    pub struct SunBlock {
        /// For each sun and cascade: the way from the eye to the middle of the map's near plane, in the light's
        /// frame, and one over half its width. Then one more row with one over each cascade's depth.
        pub maps: [[f32; 4]; (CASCADES + 1) * SHADOWED_SUNS] = "uSunMaps",
    }
}
