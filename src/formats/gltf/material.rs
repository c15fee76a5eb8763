//! glTF materials into Blinn-Phong.

use super::Reader;
use super::json::fill;
use super::schema::{self, Root, TextureInfo, Whole};
use crate::formats::export::GENERATOR;
use crate::formats::pbr;
use crate::scene::{AlphaMode, MapRole, MapSlot};
use crate::{Color, Error, Material, Result, TextureMap};
use glam::{Vec3, Vec4};

/// A texture that varies the metal, the roughness or the gloss is not read. These stand for what it usually holds.
const TYPICAL_METALLIC: f32 = 0.2;
const TYPICAL_ROUGHNESS: f32 = 0.55;
/// Blending dims the highlights too, so clearer glass would vanish.
const CLEAREST: f32 = 0.75;

/// A material in the scene, and the `TEXCOORD` sets that its meshes must have as `uvs` and `uvs1`.
#[derive(Clone)]
pub struct Surface {
    pub name: String,
    pub uv_sets: [usize; 2],
}

fn metallic(json: &schema::MetallicRoughness) -> f32 {
    json.metallic_factor.clamp(0.0, 1.0)
        * if json.metallic_roughness_texture.is_some() { TYPICAL_METALLIC } else { 1.0 }
}

/// The share of what lies behind that glass lets through. Metal lets nothing through.
pub fn clearness(json: &schema::Material) -> f32 {
    let transmission = json.extensions.transmission.transmission_factor.clamp(0.0, 1.0);
    CLEAREST * transmission * (1.0 - metallic(&json.pbr_metallic_roughness))
}

/// The keys that lead to the texture for a map. They are those of its row, unless another texture stands in.
fn texture_keys(json: &schema::Material, slot: &MapSlot) -> Option<&'static [&'static str]> {
    const GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";
    let is_glossy = json.extensions.glossy.is_some();
    Some(match slot.name {
        _ if json.extensions.unlit.is_some() && slot.role == MapRole::Lighting => return None,
        "diffuseMap" if is_glossy => &["extensions", GLOSSY, "diffuseTexture"],
        "specularMap" if is_glossy => &["extensions", GLOSSY, "specularGlossinessTexture"],
        "specularMap" if metallic(&json.pbr_metallic_roughness) > 0.5 => &["pbrMetallicRoughness", "baseColorTexture"],
        _ => slot.gltf,
    })
}

/// A material, with the texture for each of [`Material::MAPS`].
#[derive(Default)]
pub struct Textured {
    pub json: schema::Material,
    pub textures: Vec<(&'static MapSlot, Option<TextureInfo>)>,
}

impl Root {
    pub(super) fn textured(&self, index: Whole) -> Result<Textured> {
        let (value, mut material) = (index.of(&self.materials, "materials")?, Textured::default());
        let here = |error: Error| error.at_index("materials", index.0);
        fill(&mut material.json, value).map_err(here)?;
        for slot in &Material::MAPS {
            let mut texture = None;
            if let Some(keys) = texture_keys(&material.json, slot) {
                let info = keys.iter().fold(value, |owner, key| &owner[key]);
                fill(&mut texture, info).map_err(|error| here(error.at(&keys.join("."))))?;
            }
            material.textures.push((slot, texture));
        }
        Ok(material)
    }
}

/// The material without its maps.
fn convert(json: &schema::Material) -> Material {
    let (metal, extensions) = (&json.pbr_metallic_roughness, &json.extensions);
    let (base, (diffuse, specular), roughness) = match &extensions.glossy {
        Some(glossy) => {
            let typical = if glossy.specular_glossiness_texture.is_some() { 1.0 - TYPICAL_ROUGHNESS } else { 1.0 };
            let roughness = 1.0 - glossy.glossiness_factor.clamp(0.0, 1.0) * typical;
            let (base, specular) = (Vec4::from(glossy.diffuse_factor), Vec3::from(glossy.specular_factor));
            let colors = (base.truncate(), specular * pbr::highlight_gain(roughness).min(2.0));
            (base, colors, roughness)
        }
        None => {
            let (varies, metallic) = (metal.metallic_roughness_texture.is_some(), metallic(metal));
            let roughness = metal.roughness_factor.clamp(0.0, 1.0) * if varies { TYPICAL_ROUGHNESS } else { 1.0 };
            let (ior, tint) = (extensions.refraction.ior.max(0.0), &extensions.specular);
            let reflectance = Vec3::from(tint.specular_color_factor) * ((ior - 1.0) / (ior + 1.0)).powi(2);
            let base = Vec4::from(metal.base_color_factor);
            let colors =
                pbr::colors(base.truncate(), metallic, roughness, reflectance.min(Vec3::ONE) * tint.specular_factor);
            (base, colors, roughness)
        }
    };
    let color = |color: Vec3| Color(color.max(Vec3::ZERO).into());
    let clear = clearness(json);
    let alpha = if clear > 0.0 && !json.has_alpha() { 1.0 } else { base.w.clamp(0.0, 1.0) };
    let material = Material {
        diffuse: color(diffuse),
        specular: color(specular),
        shininess: pbr::shininess(roughness),
        emissive: color(Vec3::from(json.emissive_factor) * extensions.glow.emissive_strength),
        opacity: alpha * (1.0 - clear),
        alpha_mode: match &*json.alpha_mode {
            _ if clear > 0.0 => AlphaMode::Blend,
            "BLEND" => AlphaMode::Blend,
            "MASK" => AlphaMode::Mask,
            _ => AlphaMode::Opaque,
        },
        alpha_cutoff: json.alpha_cutoff.max(0.0),
        double_sided: json.double_sided,
        normal_scale: json.normal_texture.as_ref().map_or(1.0, |texture| texture.scale),
        ..Material::default()
    };
    match extensions.unlit {
        Some(_) => Material { unlit: true, diffuse: color(base.truncate()), emissive: Color::BLACK, ..material },
        None => material,
    }
}

impl schema::Material {
    /// Whether the base colour's alpha counts.
    pub fn has_alpha(&self) -> bool {
        matches!(&*self.alpha_mode, "BLEND" | "MASK")
    }

    /// The texture that says which parts are glass.
    pub fn glass_texture(&self) -> Option<&TextureInfo> {
        self.extensions.transmission.transmission_texture.as_ref().filter(|_| clearness(self) > 0.0)
    }
}

impl Reader<'_, '_> {
    pub(super) fn material(&mut self, index: Option<Whole>) -> Result<Surface> {
        let json = |index: Whole| index.of(&self.root.materials, "materials");
        // The exporter works a tint into a copy of the material, for other tools.
        let untinted =
            |index| json(index).ok()?["extras"][GENERATOR]["untinted"].as_u64().filter(|_| self.root.is_own());
        let index = index.map(|index| untinted(index).map_or(index, |original| Whole(original as usize)));
        let key = index.map(|index| index.0);
        if let Some(surface) = self.materials.get(&key) {
            return Ok(surface.clone());
        }
        let surface = match index {
            Some(index) => {
                let locate =
                    |error: Error| if error.path().is_empty() { error.at_index("materials", index.0) } else { error };
                self.surface(&self.root.textured(index)?).map_err(locate)?
            }
            None => self.surface(&Textured::default())?,
        };
        self.materials.insert(key, surface.clone());
        Ok(surface)
    }

    fn surface(&mut self, Textured { json, textures }: &Textured) -> Result<Surface> {
        self.name_losses(json);
        let mut material = self.root.own(&json.extras)?.unwrap_or_else(|| convert(json));
        let mut uv_sets = [None; 2];
        for (slot, info) in textures {
            // Which parts are glass goes into the alpha of the map that says where the surface has holes.
            let glass_texture = json.glass_texture().filter(|_| slot.role == MapRole::Coverage);
            let glass = glass_texture.map_or(Ok(None), |glass| self.glass_map(json, info.as_ref(), glass))?;
            if glass.is_some() {
                material.opacity = (material.opacity / (1.0 - clearness(json))).min(1.0);
            }
            let Some(info) = info.as_ref().or(glass_texture.filter(|_| glass.is_some())) else { continue };
            let set = Some(info.uv_set());
            let mut free = if set == Some(1) { [1, 0] } else { [0, 1] }.into_iter().filter(|&at| uv_sets[at].is_none());
            let Some(place) = uv_sets.iter().position(|taken| *taken == set).or_else(|| free.next()) else {
                self.builder.warn(format!("A texture of \"{}\" was left out: it needs a third UV set.", json.name));
                continue;
            };
            uv_sets[place] = set;
            let map = if glass.is_some() { glass } else { self.map(info)? };
            *(slot.get_mut)(&mut material) = map.map(|map| TextureMap { uv_set: place as u32, ..map });
        }
        // The factor of a glow map is usually white, which without the map would light up the whole surface.
        if json.emissive_texture.is_some() && material.emissive_map.is_none() {
            material.emissive = Color::BLACK;
        }
        let uv_sets = [0, 1].map(|place| uv_sets[place].unwrap_or(place));
        Ok(Surface { name: self.builder.add_material(&json.name, material)?, uv_sets })
    }

    fn name_losses(&mut self, json: &schema::Material) {
        let extensions = &json.extensions;
        let losses = [
            (json.occlusion_texture.is_some(), "Occlusion textures were left out."),
            (extensions.specular.specular_texture.is_some(), "Textures of specular strength were left out."),
            (
                json.pbr_metallic_roughness.metallic_roughness_texture.is_some(),
                "Metallic-roughness textures were left out: each material has one gloss all over.",
            ),
            (clearness(json) > 0.0, "Glass is blended, and bends no light."),
        ];
        losses.into_iter().filter(|(lost, _)| *lost).for_each(|(_, warning)| self.builder.warn(warning));
    }
}
