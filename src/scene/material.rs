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

choice! {
    /// How a surface answers light.
    #[derive(Default, PartialOrd, Ord)]
    pub enum Shading {
        /// A matte part and a highlight, by `diffuse`, `specular` and `shininess`.
        #[default]
        #[serde(rename = "blinn-phong")]
        BlinnPhong,
        /// glTF's model, with `diffuse` as its base colour.
        #[serde(rename = "metallic-roughness")]
        MetallicRoughness,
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
            /// Its maps, the most usual first. This is the order of their texture units.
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
    /// How a surface answers light. Each map multiplies the value that it is named after.
    pub struct Material {
        /// Which of the other fields count.
        pub shading: Shading = Shading::BlinnPhong,
        /// The colour of the matte part, or the base colour.
        pub diffuse: Color = Color::grey(0.8) => ("diffuse", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Blinn-Phong: the colour of the highlights.
        pub specular: Color = Color::grey(0.2) => ("specular", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Blinn-Phong: the higher, the smaller the highlights.
        pub shininess: f32 = 32.0 => ("shininess", "", Legal::FROM_ZERO, 0.0..=256.0),
        /// Metallic-roughness: 1 for bare metal, 0 for anything else.
        pub metallic: f32 = 1.0 => ("metallic", "", Legal::SHARE, 0.0..=1.0),
        /// Metallic-roughness: 0 for a mirror, 1 for chalk.
        pub roughness: f32 = 1.0 => ("roughness", "", Legal::SHARE, 0.0..=1.0),
        /// Metallic-roughness: the index of refraction, which sets how much a non-metal reflects. At 0, it is all.
        pub ior: f32 = 1.5 => ("ior", "", Legal::FROM_ZERO, 1.0..=3.0),
        /// Metallic-roughness: multiplies all that a non-metal reflects.
        pub specular_intensity: f32 = 1.0 => ("specularIntensity", "", Legal::SHARE, 0.0..=1.0),
        /// Metallic-roughness: multiplies what a non-metal reflects head on.
        pub specular_color: Color = Color::WHITE => ("specularColor", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// A glow that lights nothing else.
        pub emissive: Color = Color::BLACK => ("emissive", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// Counts only if the alpha mode is not opaque.
        pub opacity: f32 = 1.0 => ("opacity", "", Legal::SHARE, 0.0..=1.0),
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
        /// The strength of the occlusion map.
        pub occlusion_strength: f32 = 1.0 => ("occlusionStrength", "", Legal::SHARE, 0.0..=1.0),
    }

    maps {
        /// In sRGB. Its alpha multiplies the opacity.
        diffuse_map {
            name: "diffuseMap", srgb: true, role: MapRole::Coverage, neutral: [255; 4], only_for: None,
            glsl: "diffuse *= texel.rgb; opacity *= mapAlpha(diffuseMap, mapUv, texel.a);",
            gltf: &["pbrMetallicRoughness", "baseColorTexture"],
        }
        /// Roughness in green, and metal in blue.
        metallic_roughness_map {
            name: "metallicRoughnessMap", srgb: false, role: MapRole::Lighting, neutral: [255; 4],
            only_for: Some(Shading::MetallicRoughness),
            glsl: "roughness *= texel.g; metallic *= texel.b;",
            gltf: &["pbrMetallicRoughness", "metallicRoughnessTexture"],
        }
        /// Tangent-space normals, with green up.
        normal_map {
            name: "normalMap", srgb: false, role: MapRole::Lighting, neutral: [128, 128, 255, 255], only_for: None,
            glsl: "N = mappedNormal(texel.xyz, mapUv);",
            gltf: &["normalTexture"],
        }
        /// Its red dims the ambient light and the sky.
        occlusion_map {
            name: "occlusionMap", srgb: false, role: MapRole::Lighting, neutral: [255; 4], only_for: None,
            glsl: "occlusion = mix(1.0, texel.r, uOcclusionStrength);",
            gltf: &["occlusionTexture"],
        }
        /// In sRGB.
        emissive_map {
            name: "emissiveMap", srgb: true, role: MapRole::Color, neutral: [255; 4], only_for: None,
            glsl: "emissive *= texel.rgb;",
            gltf: &["emissiveTexture"],
        }
        /// In sRGB. With metallic-roughness, it multiplies the specular colour.
        specular_map {
            name: "specularMap", srgb: true, role: MapRole::Lighting, neutral: [255; 4], only_for: None,
            glsl: "specular *= texel.rgb;",
            gltf: &["extensions", "KHR_materials_specular", "specularColorTexture"],
        }
        /// In its alpha.
        specular_intensity_map {
            name: "specularIntensityMap", srgb: false, role: MapRole::Lighting, neutral: [255; 4],
            only_for: Some(Shading::MetallicRoughness),
            glsl: "specularIntensity *= texel.a;",
            gltf: &["extensions", "KHR_materials_specular", "specularTexture"],
        }
    }
}

impl Material {
    /// The maps that it has, each with its place in [`Material::MAPS`].
    pub fn maps(&self) -> impl Iterator<Item = (usize, &TextureMap)> {
        (0..Self::MAPS.len()).filter_map(|slot| Some((slot, (Self::MAPS[slot].get)(self).as_ref()?)))
    }

    /// With another shading model, and highlights about as wide and as bright as before. Its own model's fields stay,
    /// so a metal that goes to Blinn-Phong and back is a metal again.
    pub fn with_shading(&self, shading: Shading) -> Self {
        let mut switched = Self { shading, ..self.clone() };
        let is_unset = (self.metallic, self.roughness) == (1.0, 1.0) && self.metallic_roughness_map.is_none();
        match shading {
            _ if shading == self.shading => {}
            Shading::BlinnPhong => {
                // What a map usually leaves of the factors.
                let share = if self.metallic_roughness_map.is_some() { 0.5 } else { 1.0 };
                let (alpha, metallic) = ((self.roughness * share).powi(2), self.metallic * share);
                let peak = (0.01 / (alpha * alpha)).min(1.0) * self.specular_intensity;
                switched.shininess = (2.0 / (alpha * alpha) - 2.0).clamp(1.0, 1024.0);
                switched.specular = Color(self.diffuse.0.map(|base| peak + (base - peak) * metallic));
            }
            Shading::MetallicRoughness if self.metallic_roughness_map.is_some() => {}
            Shading::MetallicRoughness => {
                switched.roughness = Self::roughness_of(self.shininess);
                switched.metallic = if is_unset { 0.0 } else { self.metallic };
            }
        }
        switched
    }

    /// The roughness whose highlight is as wide as that of this Blinn-Phong exponent.
    pub fn roughness_of(shininess: f32) -> f32 {
        (2.0 / (shininess + 2.0)).sqrt().sqrt()
    }

    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        self.maps().try_for_each(|(slot, map)| map.check().map_err(|error: Error| error.at(Self::MAPS[slot].name)))
    }
}
