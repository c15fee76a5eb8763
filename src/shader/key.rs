use super::Mix;
use crate::Material;
use crate::blocks::MAX_LIGHTS;
use crate::scene::{MapRole, MapSlot, Shading, ToneMapping, choice};

/// Up to this many lights, a pixel tries them all.
const FEW_LIGHTS: usize = Mix::MOST;
/// Up to this many, they are read from the block, and a cell's one word has a bit for each. With more, neighbouring
/// pixels often read different lights, which a texture serves faster than a block.
const BLOCK_LIGHTS: usize = 32;
const _: () = assert!(BLOCK_LIGHTS <= MAX_LIGHTS);

/// From this opacity up, a blended surface hides what is behind it.
pub(crate) const SOLID_OPACITY: f32 = 0.99;

choice! {
    /// What a program draws.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Purpose {
        /// Meshes, in the picture.
        #[default]
        Color,
        /// Meshes, in a directional light's shadow map or in the depth pre-pass.
        Depth,
        /// Meshes, in a point or spot light's shadow map.
        LampDepth,
        /// What lies behind the meshes, if it is more than a colour: the sky, haze or a glow.
        Background,
        /// The lamps that show.
        Bulbs,
        /// The nearest and furthest depth for each texel of the haze.
        HazeBounds,
        /// The light that the haze scatters.
        Haze,
        /// A level of the bloom's pyramid.
        Blur,
        /// A dot for each light.
        Sprites,
        /// The selected light's direction, range and cone.
        Lines,
        /// The cells' masks.
        MarkCells,
        /// The copies of the bricks' candidates.
        GatherLights,
    }
}

/// How a program finds its lights. Only their number decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lighting {
    /// It uses none.
    #[default]
    Unlit,
    /// It tries every light in the block.
    Few,
    /// It reads its cell's lights from the block.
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
        Self::LIT[usize::from(lights > FEW_LIGHTS) + usize::from(lights > BLOCK_LIGHTS)]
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

/// Says which features a program has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderKey {
    /// What it draws.
    pub purpose: Purpose,
    /// Whether it cuts holes, for an alpha mask or the clip plane. That costs the early depth test.
    pub discards: bool,
    /// How it finds its lights.
    pub lighting: Lighting,
    /// How it answers them.
    pub shading: Shading,
    /// A bit for each of [`Material::MAPS`] that it samples.
    pub maps: u8,
    /// Whether its normal map uses the mesh's own tangents.
    pub tangents: bool,
    /// Whether it leaves out what is less than solid, to give the depth of a blended mesh or a bulb.
    pub solid_parts: bool,
    /// Whether it reads vertex colours.
    pub vertex_colors: bool,
    /// Whether it reads each instance's tint.
    pub tints: bool,
    /// With [`Lighting::Few`], the only lights that it serves. Unset, it serves any.
    pub mix: Option<Mix>,
    /// With cells, whether it leaves out the loop over directional lights.
    pub sunless: bool,
    /// What it does with light above 1.
    pub tone_mapping: ToneMapping,
    /// Whether the sky lights it.
    pub sky: bool,
    /// Whether it reads shadow maps.
    pub shadows: bool,
    /// Whether a light may have a radius or a length.
    pub sizes: bool,
    /// Whether a light may have a cookie or a profile.
    pub patterns: bool,
    /// Whether it draws through haze.
    pub haze: bool,
    /// For the haze's passes, whether blended surfaces have a layer of depths.
    pub blended_depths: bool,
    /// Whether it adds the bloom's glow.
    pub bloom: bool,
    /// Whether it writes the light that is to glow, in place of the picture.
    pub bloom_source: bool,
    /// Whether it can show a [`View`] other than the lit one.
    pub diagnostic: bool,
}

impl ShaderKey {
    /// Whether it reads the draw block.
    pub(crate) fn reads_material(self) -> bool {
        self.purpose == Purpose::Color || self.discards
    }

    /// Whether haze or bloom comes between its light and its output.
    pub(crate) fn has_air(self) -> bool {
        self.haze || self.bloom || self.bloom_source
    }

    /// Without the features that its purpose, lighting and shading have no use for. The renderer asks for no other key.
    pub fn trimmed(self) -> Self {
        let Self {
            purpose,
            discards,
            vertex_colors,
            tints,
            solid_parts,
            sizes,
            tone_mapping,
            sky,
            haze,
            bloom_source,
            ..
        } = self;
        let bloom = self.bloom && !bloom_source;
        let bare = Self { purpose, ..Self::default() };
        let finished = Self { tone_mapping, sky, haze, bloom, bloom_source, ..bare };
        match purpose {
            Purpose::Color if self.lighting == Lighting::Unlit => {
                let maps = self.maps & maps_where(&|slot| slot.role <= MapRole::Color);
                Self {
                    discards,
                    maps,
                    vertex_colors,
                    tints,
                    solid_parts,
                    ..if self.has_air() && !solid_parts { finished } else { bare }
                }
            }
            Purpose::Color => {
                let maps = self.lit_maps();
                Self {
                    maps,
                    tangents: self.tangents && maps & maps_where(&|slot| slot.name == "normalMap") != 0,
                    solid_parts: false,
                    blended_depths: false,
                    bloom,
                    mix: self.mix.filter(|_| !self.lighting.has_cells()),
                    sunless: self.sunless && self.lighting.has_cells(),
                    ..self
                }
            }
            Purpose::Depth | Purpose::LampDepth if discards => {
                let maps = self.maps & maps_where(&|slot| slot.role == MapRole::Coverage);
                Self { discards, maps, vertex_colors, sizes: sizes && purpose == Purpose::LampDepth, ..bare }
            }
            Purpose::LampDepth => Self { sizes, ..bare },
            Purpose::Bulbs if solid_parts => Self { solid_parts, ..bare },
            Purpose::Background | Purpose::Bulbs => finished,
            Purpose::HazeBounds => Self { blended_depths: self.blended_depths, ..bare },
            Purpose::Haze => Self {
                shadows: self.shadows,
                sizes,
                patterns: self.patterns,
                blended_depths: self.blended_depths,
                ..bare
            },
            Purpose::MarkCells => Self { lighting: self.lighting.max(Lighting::Block), sizes, ..bare },
            _ => bare,
        }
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
fn maps_where(test: &dyn Fn(&MapSlot) -> bool) -> u8 {
    Material::MAPS.iter().enumerate().fold(0, |bits, (index, slot)| bits | u8::from(test(slot)) << index)
}
