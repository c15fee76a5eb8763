use super::{Finish, Mix};
use crate::Material;
use crate::blocks::MAX_LIGHTS;
use crate::scene::{MapRole, MapSlot, Shading, ToneMapping, choice};

/// Up to this many lights, a pixel tries them all.
const FEW_LIGHTS: usize = Mix::MOST;
const _: () = assert!(MAX_LIGHTS <= 64, "`uSunBits` has two words");

/// From this opacity up, a blended surface hides what is behind it.
pub(crate) const SOLID_OPACITY: f32 = 0.99;

/// How a program finds its lights. Only their number decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lighting {
    /// It uses none.
    #[default]
    Unlit,
    /// It tries every light in the block: up to 8.
    Few,
    /// It reads its cell's lights from the block, which holds up to [`MAX_LIGHTS`].
    Block,
    /// It reads its cell's lights from a texture, into which a pass gathers them from the buffer.
    Texture,
}

const _: () = assert!(Material::MAPS.len() <= u8::BITS as usize, "`ShaderKey::maps` has a bit for each");

impl Lighting {
    /// The three ways of being lit.
    pub(crate) const LIT: [Self; 3] = [Self::Few, Self::Block, Self::Texture];

    /// The way that suits this many lights.
    pub fn for_count(lights: usize) -> Self {
        Self::LIT[usize::from(lights > FEW_LIGHTS) + usize::from(lights > MAX_LIGHTS)]
    }

    /// Whether lights are sorted into cells.
    pub(crate) fn has_cells(self) -> bool {
        self >= Self::Block
    }
}

choice! {
    /// What the picture shows.
    #[derive(Default)]
    pub enum View {
        /// The lit scene.
        #[default]
        Lit,
        /// The matte part alone.
        Diffuse,
        /// The highlights alone.
        Specular,
        /// World-space normals as colours.
        Normals,
        /// Phong on the left half, Blinn-Phong on the right.
        Phong,
        /// Three columns: Phong, Blinn-Phong and glTF's metallic-roughness.
        Models,
        /// The lights that reach each pixel: black for none, blue for 1, green for 6, red for 32.
        Lights,
        /// Lights walked per light that reaches the pixel: blue for 1, green for 2, red for 3.
        Culling,
        /// The lights' illuminance: black for none, blue for 0.1 lux, green for 30, red for 10,000.
        Lux,
    }
}

/// What some of a scene's lights need of a program, beyond the usual.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LightFeatures {
    pub shadows: bool,
    pub sizes: bool,
    pub patterns: bool,
}

impl LightFeatures {
    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            shadows: self.shadows | other.shadows,
            sizes: self.sizes | other.sizes,
            patterns: self.patterns | other.patterns,
        }
    }

    /// Each with its name in GLSL.
    pub fn flags(self) -> [(&'static str, bool); 3] {
        let Self { shadows, sizes, patterns } = self;
        [("SHADOWS", shadows), ("SIZES", sizes), ("PATTERNS", patterns)]
    }
}

/// Says which features a surface's program has. Each field may double the programs that a user waits for, so what
/// varies cheaply is a uniform instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderKey {
    // What the mesh and its material give.
    /// Whether it cuts holes, for an alpha mask or the clip plane. That costs the early depth test.
    pub discards: bool,
    /// How it answers the lights.
    pub shading: Shading,
    /// A bit for each of [`Material::MAPS`] that it samples.
    pub maps: u8,
    /// Whether its normal map uses the mesh's own tangents.
    pub tangents: bool,
    /// Whether it leaves out what is less than solid, to give the depth of a blended mesh.
    pub solid_parts: bool,

    // What the scene gives.
    /// How it finds its lights.
    pub lighting: Lighting,
    /// Whether it reads shadow maps.
    pub shadows: bool,
    /// Whether a light may have a radius or a length.
    pub sizes: bool,
    /// Whether a light may have a cookie or a profile.
    pub patterns: bool,
    /// Whether the sky lights it.
    pub sky: bool,
    /// Whether it draws through haze.
    pub haze: bool,
    /// What it does with light above 1.
    pub tone_mapping: ToneMapping,
    /// Whether it can show a [`View`] other than the lit one.
    pub diagnostic: bool,

    // What makes it serve more frames, or fewer and more quickly.
    /// Whether it reads vertex colours. A mesh with none is given white.
    pub vertex_colors: bool,
    /// Whether it has a second output, for the light that is to glow.
    pub bloom: bool,
    /// With [`Lighting::Few`], the only lights that it serves. Unset, it serves any.
    pub mix: Option<Mix>,
    /// With cells, whether it may leave out the directional lights.
    pub sunless: bool,
}

impl ShaderKey {
    pub(crate) fn light_features(self) -> LightFeatures {
        LightFeatures { shadows: self.shadows, sizes: self.sizes, patterns: self.patterns }
    }

    pub(crate) fn with_light_features(self, LightFeatures { shadows, sizes, patterns }: LightFeatures) -> Self {
        Self { shadows, sizes, patterns, ..self }
    }

    pub(crate) fn finish(self) -> Finish {
        Finish { sky: self.sky, haze: self.haze, tone_mapping: self.tone_mapping }
    }

    /// Without the features that its lighting and shading have no use for. The renderer asks for no other key.
    pub fn trimmed(self) -> Self {
        if self.lighting != Lighting::Unlit {
            let maps = self.lit_maps();
            return Self {
                maps,
                tangents: self.tangents && maps & maps_where(&|slot| slot.name == "normalMap") != 0,
                solid_parts: false,
                mix: self.mix.filter(|_| !self.lighting.has_cells()),
                sunless: self.sunless && self.lighting.has_cells(),
                ..self
            };
        }
        let Self { discards, solid_parts, vertex_colors, bloom, sky, haze, tone_mapping, .. } = self;
        let maps = self.maps & maps_where(&|slot| slot.role <= MapRole::Color);
        let unlit = Self { discards, maps, solid_parts, vertex_colors, ..Self::default() };
        if solid_parts { unlit } else { Self { sky, bloom, haze, tone_mapping, ..unlit } }
    }

    fn lit_maps(self) -> u8 {
        let maps = match self.shading {
            Shading::BlinnPhong => self.maps,
            // A model's materials have all sorts of subsets. Each samples every map up to its last, with a neutral
            // texel for those that it lacks, so that they share a few programs.
            Shading::MetallicRoughness => u8::MAX.checked_shr(self.maps.leading_zeros()).unwrap_or(0),
        };
        maps & maps_where(&|slot| slot.only_for.is_none_or(|shading| shading == self.shading))
    }
}

/// A bit for each of [`Material::MAPS`] that passes.
pub(super) fn maps_where(test: &dyn Fn(&MapSlot) -> bool) -> u8 {
    Material::MAPS.iter().enumerate().fold(0, |bits, (index, slot)| bits | u8::from(test(slot)) << index)
}
