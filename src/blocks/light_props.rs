use crate::std140_struct;
use std::mem::offset_of;

/// The length of `uLights`, and so the most lights that are read from the block. More are read from a texture that is
/// filled from the same buffer; see [`Lighting`](crate::shader::Lighting).
///
/// WebGL2 promises room for 146, but a texture is quicker for that many, and Direct3D is slow to compile an array of
/// fewer than 50.
pub const MAX_LIGHTS: usize = 50;
const _: () = assert!(MAX_LIGHTS * size_of::<LightProps>() <= 16_384);

/// Lights in a row of a texture: 256 of 8 texels fit in the 2048 that WebGL2 promises.
pub(crate) const LIGHTS_PER_ROW: usize = 256;
pub(crate) const TEXELS_PER_LIGHT: usize = size_of::<LightProps>() / crate::std140::ROW;
/// A gathered light has one more: see `shaders/gather_lights.frag`.
pub(crate) const GATHERED_TEXELS: usize = 8;
const _: () = assert!(GATHERED_TEXELS == TEXELS_PER_LIGHT + 1);

std140_struct! {
    /// One light as the GPU sees it, in world space. All of its words are taken, but for the top bits of `extras`.
    ///
    /// ```text
    ///      +0            +4            +8            +12
    ///   0  type          shadowSlot    shadowNear    extras
    ///  16  color                                     intensity
    ///  32  normedDirection                           radius
    ///  48  position                                  inverseRange
    ///  64  attenuation                               halfLength
    ///  80  normedConeDirection                       innerCutoff
    ///  96  outerCutoff   rightX        rightY        rightZ
    /// ```
    #[derive(Default)]
    pub struct LightProps {
        /// A [`LightKind`](crate::LightKind), as its number.
        pub kind: i32 = "type",
        /// Where its shadow map lies in the atlas, or 0 for none.
        pub shadow_slot: i32 = "shadowSlot",
        /// The near plane of a point or spot light's shadow map.
        pub shadow_near: f32 = "shadowNear",
        /// Its cookie's layer plus one in the low 12 bits, its profile's in the next 12, and then a bit for a bulb and
        /// one for mirroring the two.
        pub extras: i32 = "extras",
        /// Linear RGB.
        pub color: [f32; 3] = "color",
        /// Multiplies `color`.
        pub intensity: f32 = "intensity",
        /// The way that a directional light travels, or the axis of a point light's tube or profile.
        pub normed_direction: [f32; 3] = "normedDirection",
        /// The size of the source: in metres or, for a directional light, as the sine of its half-angle.
        pub radius: f32 = "radius",
        /// Where the light is.
        pub position: [f32; 3] = "position",
        /// One over the range. It shares a row with `position`, so that one fetch gives both.
        pub inverse_range: f32 = "inverseRange",
        /// The constant, linear and quadratic terms.
        pub attenuation: [f32; 3] = "attenuation",
        /// Half the length of a tube.
        pub half_length: f32 = "halfLength",
        /// A spot's axis.
        pub normed_cone_direction: [f32; 3] = "normedConeDirection",
        /// The cosine of a spot's inner angle.
        pub inner_cutoff: f32 = "innerCutoff",
        /// The cosine of a spot's outer angle.
        pub outer_cutoff: f32 = "outerCutoff",
        /// The right of its cookie. A `vec3` could not start here.
        pub right_x: f32 = "rightX",
        /// See `right_x`.
        pub right_y: f32 = "rightY",
        /// See `right_x`.
        pub right_z: f32 = "rightZ",
    }
}

impl LightProps {
    /// Of `extras`, for each of the two layers.
    pub(crate) const PATTERN_BITS: i32 = 12;
    /// Both layers' bits.
    pub(crate) const PATTERNS: i32 = (1 << (2 * Self::PATTERN_BITS)) - 1;
    pub(crate) const BULB: i32 = 1 << (2 * Self::PATTERN_BITS);
    pub(crate) const MIRRORED: i32 = Self::BULB << 1;

    /// Each is a layer plus one, or 0 for none.
    pub(crate) fn set_patterns(&mut self, cookie: usize, profile: usize) {
        self.extras |= (cookie | profile << Self::PATTERN_BITS) as i32 & Self::PATTERNS;
    }

    #[inline(always)]
    pub(crate) fn has_bulb(&self) -> bool {
        self.extras & Self::BULB != 0
    }
}

// Programs outside the project are written against these.
const _: () = {
    assert!(size_of::<LightProps>() == 112);
    assert!(offset_of!(LightProps, kind) == 0);
    assert!(offset_of!(LightProps, color) == 16);
    assert!(offset_of!(LightProps, intensity) == 28);
    assert!(offset_of!(LightProps, normed_direction) == 32);
    assert!(offset_of!(LightProps, position) == 48);
    assert!(offset_of!(LightProps, attenuation) == 64);
    assert!(offset_of!(LightProps, normed_cone_direction) == 80);
    assert!(offset_of!(LightProps, inner_cutoff) == 92);
    assert!(offset_of!(LightProps, outer_cutoff) == 96);
};
