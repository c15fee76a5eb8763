use super::property::{Legal, check_properties, choice, record};
use crate::{Color, Error, Result};
use glam::{Affine2, Vec2};

choice! {
    /// What a material does with its opacity.
    pub enum AlphaMode {
        /// Ignores it.
        Opaque,
        /// Cuts holes where it is below the cutoff.
        Mask,
        /// Lets what lies behind show through.
        Blend,
    }
}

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
            image: String = String::new()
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
        pub scale: [f32; 2] = [1.0; 2],
    }
}

impl TextureMap {
    /// The image with this name, once over the UVs.
    pub fn new(image: impl Into<String>) -> Self {
        Self { image: image.into(), ..Self::default() }
    }

    pub(crate) fn image_from_uv(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale.into(), -self.rotation.to_radians(), Vec2::from(self.offset))
    }

    fn check(&self) -> Result<()> {
        Legal::between(0.0, 1.0).check("uvSet", &[self.uv_set as f32])?;
        Legal::ANY.check("offset", &self.offset)?;
        Legal::ANY.check("scale", &self.scale)?;
        check_properties(self)
    }
}

record! {
    /// How a surface answers light, by Blinn-Phong. Each map multiplies the value that it is named after.
    pub struct Material {
        /// The colour of the matte part.
        pub diffuse: Color = Color::grey(0.8) => ("diffuse", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// The colour of the highlights.
        pub specular: Color = Color::grey(0.2) => ("specular", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// The higher, the smaller the highlights.
        pub shininess: f32 = 32.0 => ("shininess", "", Legal::FROM_ZERO, 0.0..=256.0),
        /// A glow that lights nothing else.
        pub emissive: Color = Color::BLACK => ("emissive", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Counts only if the alpha mode is not opaque.
        pub opacity: f32 = 1.0 => ("opacity", "", Legal::between(0.0, 1.0), 0.0..=1.0),
        /// What opacity does.
        pub alpha_mode: AlphaMode = AlphaMode::Opaque,
        /// The opacity below which a mask has holes, and below which a masked or blended surface casts no shadow.
        pub alpha_cutoff: f32 = 0.5 => ("alphaCutoff", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Whether back faces show too.
        pub double_sided: bool = false,
        /// Shows diffuse plus emissive, whatever the lights and the exposure.
        pub unlit: bool = false,
        /// In sRGB. Its alpha multiplies the opacity.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub diffuse_map: Option<TextureMap> = None,
        /// In sRGB.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub specular_map: Option<TextureMap> = None,
        /// In sRGB.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub emissive_map: Option<TextureMap> = None,
        /// Tangent-space normals, with green up.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub normal_map: Option<TextureMap> = None,
        /// The strength of the normal map.
        pub normal_scale: f32 = 1.0 => ("normalScale", "", Legal::ANY, 0.0..=2.0),
    }
}

/// One of a material's maps.
pub struct MapSlot {
    /// Its key in the document. The shader's names for it are made from this.
    pub name: &'static str,
    /// Whether its image holds colours, not data.
    pub srgb: bool,
    /// Reads it.
    pub get: fn(&Material) -> &Option<TextureMap>,
    /// Reaches it for a change.
    pub get_mut: fn(&mut Material) -> &mut Option<TextureMap>,
}

macro_rules! map_slot {
    ($name:literal, $field:ident, srgb: $srgb:literal) => {
        MapSlot { name: $name, srgb: $srgb, get: |material| &material.$field, get_mut: |material| &mut material.$field }
    };
}

impl Material {
    /// Its maps, in the order of their texture units.
    pub const MAPS: [MapSlot; 4] = [
        map_slot!("diffuseMap", diffuse_map, srgb: true),
        map_slot!("specularMap", specular_map, srgb: true),
        map_slot!("emissiveMap", emissive_map, srgb: true),
        map_slot!("normalMap", normal_map, srgb: false),
    ];

    /// The maps that it has, each with its place in [`Material::MAPS`].
    pub fn maps(&self) -> impl Iterator<Item = (usize, &TextureMap)> {
        (0..Self::MAPS.len()).filter_map(|slot| Some((slot, (Self::MAPS[slot].get)(self).as_ref()?)))
    }

    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        self.maps().try_for_each(|(slot, map)| map.check().map_err(|error: Error| error.at(Self::MAPS[slot].name)))
    }
}
