use super::property::{Legal, check_properties, choice, record};
use super::{MapRole, MapSlot, TextureMap};
use crate::{Color, Error, Result};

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

/// Declares the material. Each row of its table of maps becomes a field, and an entry of `Material::MAPS`.
macro_rules! material {
    ($(#[$meta:meta])* pub struct Material { $($fields:tt)* }
    maps { $($(#[$map_meta:meta])* $map:ident { $($column:ident: $value:expr,)* })* }) => {
        record! {
            $(#[$meta])*
            pub struct Material {
                $($fields)*
                $($(#[$map_meta])*
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $map: Option<TextureMap> = None,)*
            }
        }

        impl Material {
            /// Its maps, in the order of their texture units.
            pub const MAPS: [MapSlot; [$(stringify!($map)),*].len()] = [$(MapSlot {
                $($column: $value,)*
                field: stringify!($map),
                get: |material| &material.$map,
                get_mut: |material| &mut material.$map,
            }),*];
        }
    };
}

material! {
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
        /// The strength of the normal map.
        pub normal_scale: f32 = 1.0 => ("normalScale", "", Legal::ANY, 0.0..=2.0),
    }

    maps {
        /// In sRGB. Its alpha multiplies the opacity.
        diffuse_map {
            name: "diffuseMap", srgb: true, role: MapRole::Coverage, neutral: [255; 4],
            glsl: "diffuse *= texel.rgb; opacity *= texel.a;",
            gltf: &["pbrMetallicRoughness", "baseColorTexture"],
        }
        /// In sRGB.
        specular_map {
            name: "specularMap", srgb: true, role: MapRole::Lighting, neutral: [255; 4],
            glsl: "specular *= texel.rgb;",
            gltf: &["extensions", "KHR_materials_specular", "specularColorTexture"],
        }
        /// In sRGB.
        emissive_map {
            name: "emissiveMap", srgb: true, role: MapRole::Color, neutral: [255; 4],
            glsl: "emissive *= texel.rgb;",
            gltf: &["emissiveTexture"],
        }
        /// Tangent-space normals, with green up.
        normal_map {
            name: "normalMap", srgb: false, role: MapRole::Lighting, neutral: [128, 128, 255, 255],
            glsl: "N = mappedNormal(texel.xyz, mapUv);",
            gltf: &["normalTexture"],
        }
    }
}

impl Material {
    /// The maps that it has, each with its place in [`Material::MAPS`].
    pub fn maps(&self) -> impl Iterator<Item = (usize, &TextureMap)> {
        (0..Self::MAPS.len()).filter_map(|slot| Some((slot, (Self::MAPS[slot].get)(self).as_ref()?)))
    }

    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        self.maps().try_for_each(|(slot, map)| map.check().map_err(|error: Error| error.at(Self::MAPS[slot].name)))
    }
}
