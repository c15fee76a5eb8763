//! The uniform blocks: their bytes, their GLSL and their binding points.
//!
//! All but the light block live in the ring, and GLSL gets them as whole `vec4`, `ivec4` and `mat4`, which Metal
//! takes without repacking. The light counts stay out of the light block, or D3D11 would compile it slowly.

mod light_props;
mod list;
mod rows;
mod samplers;
mod vertices;

pub(crate) use light_props::{GATHERED_TEXELS, LIGHTS_PER_ROW, TEXELS_PER_LIGHT};
pub use light_props::{LightProps, MAX_LIGHTS};
pub use list::{BlockList, BlockRange};
pub(crate) use rows::glsl_body;
pub use samplers::Sampler;
pub(crate) use vertices::MarkerVertex;
pub use vertices::{Attribute, Instance};

use crate::std140::Std140Struct;
use crate::{Material, std140_struct};

/// The grids that lights are sorted into: one for surfaces that are flat along each axis, and one for the rest.
pub(crate) const GRIDS: usize = 4;
/// The maps that share out a sun's view.
pub(crate) const CASCADES: usize = 4;
/// Directional lights that can have a shadow at once.
pub(crate) const SHADOWED_SUNS: usize = 16;

/// The rows of an IES profile's layer: one for every 2.5° round its axis.
pub(crate) const PROFILE_ROWS: u32 = 145;
/// The sides of the prism round a light, and the vertices of the one strip that covers them and its two caps.
pub(crate) const VOLUME_SIDES: usize = 6;
pub(crate) const VOLUME_VERTICES: usize = 3 * (2 * VOLUME_SIDES + 2);

/// The rows of [`FrameBlock`] that say where the grids lie.
#[derive(Default)]
pub(crate) struct GridRows {
    pub corners: [[f32; 4]; GRIDS],
    pub bricks_per_metre: [[f32; 4]; GRIDS],
    pub sizes: [[f32; 4]; GRIDS],
}

/// The block that a pass may have for itself. The pass's own module gives its fields.
pub(crate) const PASS_BLOCK_NAME: &str = "uPassBlock";
pub(crate) const PASS_BLOCK_BINDING: u32 = Block::ALL.len() as u32;

/// A uniform block. Its number is its binding point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    /// The array of [`LightProps`].
    Lights,
    /// The view and the clip plane, for every program that draws a view.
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
        match self {
            Self::Lights => "uLightBlock",
            Self::Camera => "uCameraBlock",
            Self::Frame => "uFrameBlock",
            Self::Draw => "uDrawBlock",
            Self::Suns => "uSunBlock",
        }
    }

    /// Its GLSL declaration.
    pub fn glsl(self) -> String {
        let body = match self {
            Self::Lights => "{ LightProps uLights[MAX_LIGHTS]; };\n".to_owned(),
            Self::Camera => rows::glsl_body(CameraBlock::FIELDS),
            Self::Frame => rows::glsl_body(FrameBlock::FIELDS),
            Self::Draw => rows::glsl_body(DrawBlock::FIELDS),
            Self::Suns => rows::glsl_body(SunBlock::FIELDS),
        };
        format!("layout(std140) uniform {} {body}", self.name())
    }
}

std140_struct! {
    /// The bytes of [`Block::Camera`].
    pub struct CameraBlock {
        /// Projects a point's offset from the eye, which stays precise far from the origin.
        pub clip_from_offset: [f32; 16] = "uClipFromOffset",
        /// In world space.
        pub eye: [f32; 3] = "uEye",
        /// In a lamp's shadow map, one over the distance that its depths run to.
        pub inverse_reach: f32 = "uInverseReach",
        /// Points at the side of the clip plane that is hidden.
        pub clip_normal: [f32; 3] = "uClipNormal",
        /// From the eye to the clip plane, along its normal.
        pub clip_distance: f32 = "uClipDistance",
        /// In a tube's shadow map, the way from its middle to one end.
        pub half_tube: [f32; 3] = "uHalfTube",
        /// In a lamp's shadow map, its radius.
        pub lamp_radius: f32 = "uLampRadius",
        /// One over the target's width and height.
        pub pixel_size: [f32; 2] = "uPixelSize",
        /// The radians that a pixel spans, in the middle of the target.
        pub pixel_angle: f32 = "uPixelAngle",
        /// How often the camera's near plane doubles up to its far one.
        pub depth_doublings: f32 = "uDepthDoublings",
        /// The camera's near plane.
        pub near: f32 = "uNear",
        /// The camera's far plane.
        pub far: f32 = "uFar",
        pub(crate) padding: [f32; 2],
    }
}

std140_struct! {
    /// The bytes of [`Block::Frame`].
    pub struct FrameBlock {
        /// Linear RGB.
        pub ambient: [f32; 3] = "uAmbient",
        /// Multiplies all light.
        pub exposure: f32 = "uExposure",
        /// The lights that are on.
        pub light_count: i32 = "uLightCount",
        /// How many of them are directional.
        pub sun_count: i32 = "uSunCount",
        /// A [`View`](crate::shader::View), as its number.
        pub view: i32 = "uView",
        /// The columns of pixels, from the left, that show Phong's highlight.
        pub phong_columns: i32 = "uPhongColumns",
        /// Multiplies the sky's light.
        pub sky_intensity: f32 = "uSkyIntensity",
        /// The sky's rotation, in whole turns.
        pub sky_turns: f32 = "uSkyTurns",
        /// 1 if the sky shows, or else 0.
        pub sky_visible: f32 = "uSkyVisible",
        /// The share of light that a metre of haze takes.
        pub haze_density: f32 = "uHazeDensity",
        /// Linear RGB.
        pub haze_color: [f32; 3] = "uHazeColor",
        /// The mean cosine of the angle by which the haze turns light.
        pub haze_anisotropy: f32 = "uHazeAnisotropy",
        /// Linear RGB. Black if the sky or the page shows.
        pub background: [f32; 3] = "uBackground",
        /// 0 if the page shows through, or else 1.
        pub background_alpha: f32 = "uBackgroundAlpha",
        /// Multiplies the glow, where surfaces add it themselves. Otherwise it is 0.
        pub glow_gain: f32 = "uGlowGain",
        /// Light above this glows.
        pub bloom_threshold: f32 = "uBloomThreshold",
        /// The texels across a soft layer: a small picture of haze or glow, which lies in the light texture.
        pub soft_width: f32 = "uSoftWidth",
        /// The texels up a soft layer.
        pub soft_height: f32 = "uSoftHeight",
        /// The first texel of the soft layer that holds the haze before opaque surfaces.
        pub haze_texel: i32 = "uHazeTexel",
        /// The same for blended surfaces.
        pub glass_haze_texel: i32 = "uGlassHazeTexel",
        /// The same for the glow.
        pub glow_texel: i32 = "uGlowTexel",
        /// The place of the first gathered light in the light texture, counted in lights.
        pub first_gathered: i32 = "uFirstGathered",
        /// A bit for each light in the block that is directional.
        pub sun_bits: [i32; 2] = "uSunBits",
        /// The entry at which the lists start to say which brick each page of masks belongs to.
        pub page_table: i32 = "uPageTable",
        pub(crate) spare: i32,
        /// Free for the caller's own GLSL.
        pub params: [f32; 4] = "uParams",
        /// For each grid, the lowest corner of its first brick.
        pub grid_corners: [[f32; 4]; GRIDS] = "uGridCorners",
        /// For each grid, its bricks per metre along each axis.
        pub bricks_per_metre: [[f32; 4]; GRIDS] = "uBricksPerMetre",
        /// For each grid: in `xyz` its bricks a side, and in `w` the number of its first.
        pub grid_sizes: [[f32; 4]; GRIDS] = "uGridSizes",
        /// The pixels across a light's marker, one metre away.
        pub marker_size: f32 = "uMarkerSize",
        /// The pixels across the smallest marker.
        pub smallest_marker: f32 = "uSmallestMarker",
        /// The pixels across the largest marker.
        pub largest_marker: f32 = "uLargestMarker",
        pub(crate) padding: f32,
    }
}

std140_struct! {
    /// The bytes of [`Block::Draw`].
    pub struct DrawBlock {
        /// Linear RGB.
        pub diffuse: [f32; 3] = "uDiffuse",
        /// From 0 to 1.
        pub opacity: f32 = "uOpacity",
        /// Linear RGB.
        pub specular: [f32; 3] = "uSpecular",
        /// The exponent of the highlights.
        pub shininess: f32 = "uShininess",
        /// Linear RGB.
        pub emissive: [f32; 3] = "uEmissive",
        /// The strength of the normal map.
        pub normal_scale: f32 = "uNormalScale",
        /// The opacity below which nothing is drawn.
        pub alpha_cutoff: f32 = "uAlphaCutoff",
        /// The opacity below which no shadow is cast.
        pub shadow_cutoff: f32 = "uShadowCutoff",
        /// The least alpha that is written: 1, unless it blends.
        pub least_alpha: f32 = "uLeastAlpha",
        /// The strength of the occlusion map.
        pub occlusion_strength: f32 = "uOcclusionStrength",
        /// Linear RGB.
        pub specular_color: [f32; 3] = "uSpecularColor",
        /// Multiplies all that a non-metal reflects.
        pub specular_intensity: f32 = "uSpecularIntensity",
        /// From 0 to 1.
        pub metallic: f32 = "uMetallic",
        /// From 0 to 1.
        pub roughness: f32 = "uRoughness",
        /// What a non-metal reflects head on, by its index of refraction.
        pub reflectance: f32 = "uReflectance",
        pub(crate) padding: f32,
        /// For each map, what each of the mesh's four UV numbers adds to the u that it is read at.
        pub map_u: [[f32; 4]; Material::MAPS.len()] = "uMapU",
        /// The same for v.
        pub map_v: [[f32; 4]; Material::MAPS.len()] = "uMapV",
        /// For each map, what is then added to u and v.
        pub map_offset: [[f32; 4]; Material::MAPS.len()] = "uMapOffset",
    }
}

std140_struct! {
    /// The bytes of [`Block::Suns`].
    pub struct SunBlock {
        /// For each sun and cascade: in `xyz` the way from the eye to the middle of the map's near plane, in the
        /// light's frame, and in `w` one over half the map's width.
        pub cascades: [[f32; 4]; CASCADES * SHADOWED_SUNS] = "uCascades",
        /// For each sun, one over the depth of each cascade.
        pub inverse_depths: [[f32; 4]; SHADOWED_SUNS] = "uCascadeInverseDepths",
    }
}
