//! glTF materials into metallic-roughness ones.

use super::Reader;
use super::json::fill;
use super::schema::{self, Root, TextureInfo, Whole};
use super::texture::Texture;
use crate::formats::export::{GENERATOR, UNSHOWN_MAPS};
use crate::formats::recipe::Method;
use crate::scene::{AlphaMode, MapRole, MapSlot, Shading};
use crate::{Color, Error, Material, Result, TextureMap};
use glam::{Vec3, Vec4};

/// Blending dims the highlights too, so clearer glass would vanish.
const CLEAREST: f32 = 0.75;

/// A material in the scene, and what its meshes must have.
#[derive(Clone)]
pub struct Surface {
    pub name: String,
    /// The `TEXCOORD` sets that become `uvs` and `uvs1`.
    pub uv_sets: [usize; 2],
    pub has_normal_map: bool,
}

impl schema::Material {
    /// The share of what lies behind that glass lets through. Metal lets nothing through, but where a texture says
    /// what is metal, the glass is taken to be the rest.
    fn clearness(&self) -> f32 {
        let metal = &self.pbr_metallic_roughness;
        let metallic = if metal.metallic_roughness_texture.is_some() { 0.0 } else { share(metal.metallic_factor) };
        CLEAREST * share(self.extensions.transmission.transmission_factor) * (1.0 - metallic)
    }

    /// Whether the base colour's alpha counts.
    fn has_alpha(&self) -> bool {
        matches!(&*self.alpha_mode, "BLEND" | "MASK")
    }

    /// The keys that lead to the texture for a map, and what is made of it.
    fn source_of(&self, slot: &MapSlot) -> Option<(&'static [&'static str], Method)> {
        const GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";
        const GLOSSY_TEXTURE: &[&str] = &["extensions", GLOSSY, "specularGlossinessTexture"];
        Some(match (slot.name, &self.extensions.glossy) {
            _ if self.extensions.unlit.is_some() && slot.role == MapRole::Lighting => return None,
            ("diffuseMap", Some(_)) => (&["extensions", GLOSSY, "diffuseTexture"], Method::Plain),
            ("specularMap", Some(_)) => (GLOSSY_TEXTURE, Method::Plain),
            ("metallicRoughnessMap", Some(glossy)) => {
                (GLOSSY_TEXTURE, Method::Roughness { glossiness: level(glossy.glossiness_factor) })
            }
            _ => (slot.gltf, Method::Plain),
        })
    }
}

fn share(number: f32) -> f32 {
    number.clamp(0.0, 1.0)
}

fn level(share: f32) -> u8 {
    (255.0 * share).round() as u8
}

/// A material, with the textures of its maps.
#[derive(Default)]
pub struct Textured {
    pub json: schema::Material,
    pub textures: Vec<(&'static MapSlot, Texture)>,
}

impl Root {
    pub(super) fn textured(&self, index: Whole) -> Result<Textured> {
        let (value, mut json, mut textures) =
            (index.of(&self.materials, "materials")?, schema::Material::default(), Vec::new());
        let here = |error: Error| error.at_index("materials", index.0);
        fill(&mut json, value).map_err(here)?;
        for slot in &Material::MAPS {
            let unshown = ["extras", UNSHOWN_MAPS, slot.name];
            let is_unshown = self.is_own() && json.extras[UNSHOWN_MAPS][slot.name].is_object();
            let source = if is_unshown { Some((&unshown[..], Method::Plain)) } else { json.source_of(slot) };
            let Some((keys, method)) = source else { continue };
            let mut info: Option<TextureInfo> = None;
            fill(&mut info, keys.iter().fold(value, |owner, key| &owner[key]))
                .map_err(|error| here(error.at(&keys.join("."))))?;
            // Which parts are glass goes into the alpha of the map that says where the surface has holes.
            let (glass, clearness) = (&json.extensions.transmission.transmission_texture, json.clearness());
            let texture = match glass.clone().filter(|_| clearness > 0.0 && slot.role == MapRole::Coverage) {
                Some(glass) => {
                    let method = Method::Glass { clearness: level(clearness), keeps_alpha: json.has_alpha() };
                    Some(Texture { method, info: glass, colors: info })
                }
                None => info.map(|info| Texture { method, info, colors: None }),
            };
            textures.extend(texture.map(|texture| (slot, texture)));
        }
        Ok(Textured { json, textures })
    }
}

/// The material without its maps.
fn convert(json: &schema::Material) -> Material {
    let (metal, extensions, clearness) = (&json.pbr_metallic_roughness, &json.extensions, json.clearness());
    let base = Vec4::from(extensions.glossy.as_ref().map_or(metal.base_color_factor, |glossy| glossy.diffuse_factor));
    let color = |color: Vec3| Color(color.max(Vec3::ZERO).into());
    let alpha = if clearness > 0.0 && !json.has_alpha() { 1.0 } else { share(base.w) };
    let (unlit, glow) = (extensions.unlit.is_some(), extensions.glow.emissive_strength);
    let material = Material {
        shading: Shading::MetallicRoughness,
        diffuse: color(base.truncate()),
        metallic: share(metal.metallic_factor),
        roughness: share(metal.roughness_factor),
        ior: extensions.refraction.ior.max(0.0),
        specular_intensity: share(extensions.specular.specular_factor),
        specular_color: color(extensions.specular.specular_color_factor.into()),
        emissive: if unlit { Color::BLACK } else { color(Vec3::from(json.emissive_factor) * glow) },
        opacity: alpha * (1.0 - clearness),
        alpha_mode: match &*json.alpha_mode {
            _ if clearness > 0.0 => AlphaMode::Blend,
            "BLEND" => AlphaMode::Blend,
            "MASK" => AlphaMode::Mask,
            _ => AlphaMode::Opaque,
        },
        alpha_cutoff: json.alpha_cutoff.max(0.0),
        double_sided: json.double_sided,
        unlit,
        normal_scale: json.normal_texture.as_ref().map_or(1.0, |texture| texture.scale),
        occlusion_strength: json.occlusion_texture.as_ref().map_or(1.0, |texture| share(texture.strength)),
        ..Material::default()
    };
    match &extensions.glossy {
        // An index of 0 reflects all, which leaves the specular colour to say how much.
        Some(glossy) => Material {
            metallic: 0.0,
            roughness: 1.0 - share(glossy.glossiness_factor),
            ior: 0.0,
            specular_intensity: 1.0,
            specular_color: color(glossy.specular_factor.into()),
            ..material
        },
        None => material,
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
        if json.clearness() > 0.0 {
            self.builder.warn("Glass is blended, and bends no light.");
        }
        let mut material = self.root.own(&json.extras)?.unwrap_or_else(|| convert(json));
        let mut uv_sets = [None; 2];
        for (slot, texture) in textures {
            let set = Some(texture.placing().uv_set());
            let mut free = if set == Some(1) { [1, 0] } else { [0, 1] }.into_iter().filter(|&at| uv_sets[at].is_none());
            let Some(place) = uv_sets.iter().position(|taken| *taken == set).or_else(|| free.next()) else {
                self.builder.warn(format!("A texture of \"{}\" was left out: it needs a third UV set.", json.name));
                continue;
            };
            uv_sets[place] = set;
            let mut map = self.map(texture)?;
            // A map that was made has its factor worked in.
            match (texture.method, &map, texture.colors.clone()) {
                (Method::Roughness { .. }, Some(_), _) => material.roughness = 1.0,
                (Method::Glass { .. }, Some(_), _) => {
                    material.opacity = share(material.opacity / (1.0 - json.clearness()))
                }
                (_, None, Some(info)) => map = self.map(&Texture { method: Method::Plain, info, colors: None })?,
                _ => {}
            }
            *(slot.get_mut)(&mut material) = map.map(|map| TextureMap { uv_set: place as u32, ..map });
        }
        // The factor of a glow map is usually white, which without the map would light up the whole surface.
        if json.emissive_texture.is_some() && material.emissive_map.is_none() {
            material.emissive = Color::BLACK;
        }
        let uv_sets = [0, 1].map(|place| uv_sets[place].unwrap_or(place));
        let has_normal_map = material.normal_map.is_some();
        Ok(Surface { name: self.builder.add_material(&json.name, material)?, uv_sets, has_normal_map })
    }
}
