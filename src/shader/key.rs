use super::Mix;
use crate::Material;
use crate::blocks::MAX_LIGHTS;
use crate::scene::{MapRole, choice};

/// Up to this many lights, a pixel tries them all.
const FEW_LIGHTS: usize = Mix::MOST;
/// Up to this many, they are read from the block, and a cell's one word has a bit for each. With more, neighbouring
/// pixels often read different lights, which a texture serves faster than a block.
const BLOCK_LIGHTS: usize = 32;
const _: () = assert!(BLOCK_LIGHTS <= MAX_LIGHTS);

/// What a program draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    /// Meshes, in the picture.
    #[default]
    Color,
    /// Meshes, in a directional light's shadow map or in the depth pre-pass.
    Depth,
    /// Meshes, in a point or spot light's shadow map.
    LampDepth,
    /// A dot for each light.
    Sprites,
    /// The selected light's direction, range and cone.
    Lines,
    /// The cells' masks.
    MarkCells,
    /// The copies of the bricks' candidates.
    GatherLights,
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
    /// A bit for each of [`Material::MAPS`] that it samples.
    pub maps: u8,
    /// Whether it reads vertex colours.
    pub vertex_colors: bool,
    /// Whether it reads each instance's tint.
    pub tints: bool,
    /// With [`Lighting::Few`], the only lights that it serves. Unset, it serves any.
    pub mix: Option<Mix>,
    /// With cells, whether it leaves out the loop over directional lights.
    pub sunless: bool,
    /// Whether it rolls bright light off, as [`ToneMapping::Soft`](crate::scene::ToneMapping::Soft) asks.
    pub soft_tones: bool,
    /// Whether it reads shadow maps.
    pub shadows: bool,
    /// Whether it can show a [`View`] other than the lit one.
    pub diagnostic: bool,
}

impl ShaderKey {
    /// Whether it reads the draw block.
    pub(crate) fn reads_material(self) -> bool {
        self.purpose == Purpose::Color || self.discards
    }

    /// Without the features that its purpose and lighting have no use for.
    pub(crate) fn trimmed(self) -> Self {
        let Self { purpose, discards, vertex_colors, tints, .. } = self;
        let maps_up_to = |role: MapRole| {
            let slots = Material::MAPS.iter().enumerate().filter(|(_, slot)| slot.role <= role);
            self.maps & slots.fold(0, |bits, (index, _)| bits | 1 << index)
        };
        let bare = Self { purpose, ..Self::default() };
        match purpose {
            Purpose::Color if self.lighting == Lighting::Few => Self { sunless: false, ..self },
            Purpose::Color if self.lighting.has_cells() => Self { mix: None, ..self },
            Purpose::Color => Self { discards, maps: maps_up_to(MapRole::Color), vertex_colors, tints, ..bare },
            Purpose::Depth | Purpose::LampDepth if discards => {
                Self { discards, maps: maps_up_to(MapRole::Coverage), vertex_colors, ..bare }
            }
            Purpose::MarkCells => Self { lighting: self.lighting.max(Lighting::Block), ..bare },
            _ => bare,
        }
    }

    /// Every key that the renderer may ask for, but those with a [`Mix`].
    pub fn all() -> Vec<Self> {
        use Purpose::{Color, Depth, GatherLights, LampDepth, Lines, MarkCells, Sprites};
        let mut keys = Vec::new();
        for purpose in [Color, Depth, LampDepth, Sprites, Lines, MarkCells, GatherLights] {
            for lighting in [Lighting::Unlit].into_iter().chain(Lighting::LIT) {
                for bits in 0..1u32 << (7 + Material::MAPS.len()) {
                    let [discards, vertex_colors, tints, sunless, soft_tones, shadows, diagnostic] =
                        std::array::from_fn(|bit| bits >> bit & 1 != 0);
                    let (maps, mix) = ((bits >> 7) as u8, None);
                    keys.push(Self {
                        purpose,
                        discards,
                        lighting,
                        maps,
                        vertex_colors,
                        tints,
                        mix,
                        sunless,
                        soft_tones,
                        shadows,
                        diagnostic,
                    });
                }
            }
        }
        keys.retain(|key| key.trimmed() == *key);
        keys
    }
}
