//! Materials, with their textures. A Blinn-Phong one becomes the non-metal that is most like it.

use super::{GENERATOR, UNSHOWN_MAPS, Writer};
use crate::formats::images;
use crate::scene::{AlphaMode, Filter, MapRole, Shading, Wrap};
use crate::{Color, Material, TextureMap};
use glam::Vec3;
use serde_json::{Value, json};

/// What glass, plastic and paint reflect head on.
const DIELECTRIC: f32 = 0.04;

/// With the metallic-roughness fields that other tools are to show.
fn physical(material: &Material) -> Material {
    if material.shading == Shading::MetallicRoughness {
        return material.clone();
    }
    let roughness = Material::roughness_of(material.shininess);
    // The peak of a dielectric's highlight, up to white.
    let peak = (DIELECTRIC * 0.25 / roughness.powi(4)).min(1.0);
    let tint = Vec3::from(material.specular.0) / peak;
    let strength = tint.max_element();
    Material {
        metallic: 0.0,
        roughness,
        ior: Material::default().ior,
        specular_intensity: strength.min(1.0),
        // What glTF reflects it takes from the matte part, so a bright, broad highlight is held back.
        specular_color: Color((tint / strength.max(f32::MIN_POSITIVE) * strength.clamp(1.0, 2.0)).into()),
        ..material.clone()
    }
}

impl<'a> Writer<'a> {
    /// glTF has no tint, so each gets a copy of the material.
    pub(super) fn material(&mut self, name: Option<&'a str>, tint: Color) -> usize {
        let key = (name, tint.0.map(f32::to_bits));
        if let Some(&index) = self.written.materials.get(&key) {
            return index;
        }
        let own = name.and_then(|name| self.scene.materials().get(name));
        let mut material = own.map(|material| Material::clone(material)).unwrap_or_default();
        let mut json = self.describe(&physical(&material), tint.0.into());
        for slot in &Material::MAPS {
            let shows = (!material.unlit || slot.role != MapRole::Lighting)
                && slot.only_for.is_none_or(|shading| shading == material.shading);
            if let Some(info) = own.and_then(|own| self.texture_info((slot.get)(own).as_ref()?)) {
                let unshown = ["extras", UNSHOWN_MAPS, slot.name];
                self.glb.set(&mut json, if shows { slot.gltf } else { &unshown }, info);
            }
            *(slot.get_mut)(&mut material) = None;
        }
        if let Some(info) = json.get_mut("normalTexture") {
            info["scale"] = material.normal_scale.into();
        }
        if let Some(info) = json.get_mut("occlusionTexture") {
            info["strength"] = material.occlusion_strength.into();
        }
        json["name"] = name.unwrap_or("default").into();
        json["extras"][GENERATOR] = match tint {
            Color::WHITE => json!(material),
            _ => json!({ "untinted": self.material(name, Color::WHITE) }),
        };
        let index = self.glb.add("materials", json);
        self.written.materials.insert(key, index);
        index
    }

    /// All but its maps.
    fn describe(&mut self, material: &Material, tint: Vec3) -> Value {
        let (diffuse, emissive) = (Vec3::from(material.diffuse.0) * tint, Vec3::from(material.emissive.0) * tint);
        let base = if material.unlit && material.emissive_map.is_none() { diffuse + emissive } else { diffuse };
        let glow = if material.unlit { Vec3::ZERO } else { emissive * self.scene.environment().exposure };
        let strength = glow.max_element().max(1.0);
        let mut json = json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": base.min(Vec3::ONE).extend(material.opacity).to_array(),
                "metallicFactor": material.metallic,
                "roughnessFactor": material.roughness,
            },
            "emissiveFactor": (glow / strength).to_array(),
            "doubleSided": material.double_sided,
        });
        match material.alpha_mode {
            AlphaMode::Opaque => {}
            AlphaMode::Blend => json["alphaMode"] = "BLEND".into(),
            AlphaMode::Mask => (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), material.alpha_cutoff.into()),
        }
        if strength > 1.0 {
            self.glb.extend(&mut json, "KHR_materials_emissive_strength", json!({ "emissiveStrength": strength }));
        }
        if material.unlit {
            self.glb.extend(&mut json, "KHR_materials_unlit", json!({}));
            return json;
        }
        let &Material { ior, specular_intensity, specular_color, .. } = material;
        if (specular_intensity, specular_color) != (1.0, Color::WHITE) {
            let specular = json!({ "specularFactor": specular_intensity, "specularColorFactor": specular_color.0 });
            self.glb.extend(&mut json, "KHR_materials_specular", specular);
        }
        if ior != Material::default().ior {
            // glTF has no index between 0 and 1. Its inverse reflects as much.
            let ior = if ior > 0.0 && ior < 1.0 { 1.0 / f64::from(ior) } else { ior.into() };
            self.glb.extend(&mut json, "KHR_materials_ior", json!({ "ior": ior }));
        }
        json
    }

    fn texture_info(&mut self, map: &'a TextureMap) -> Option<Value> {
        let mut info = json!({ "index": self.texture(map)?, "texCoord": map.uv_set });
        if (map.offset, map.rotation, map.scale) != ([0.0; 2], 0.0, [1.0; 2]) {
            let rotation = f64::from(map.rotation).to_radians();
            let transform = json!({ "offset": map.offset, "rotation": rotation, "scale": map.scale });
            self.glb.extend(&mut info, "KHR_texture_transform", transform);
        }
        Some(info)
    }

    fn texture(&mut self, map: &'a TextureMap) -> Option<usize> {
        let (image, media_type) = self.image(&map.image)?;
        let [wrap_s, wrap_t] = map.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 10497,
            Wrap::Clamp => 33071,
            Wrap::Mirror => 33648,
        });
        let filter = if map.filter == Filter::Nearest { 9728 } else { 9729 };
        let sampler = json!({ "wrapS": wrap_s, "wrapT": wrap_t, "magFilter": filter, "minFilter": 9987 });
        let glb = &mut self.glb;
        Some(*self.written.textures.entry(format!("{image}{sampler}")).or_insert_with(|| {
            let mut texture = json!({ "sampler": glb.add("samplers", sampler) });
            let extension = match media_type {
                "image/webp" => "EXT_texture_webp",
                "image/avif" => "EXT_texture_avif",
                _ => "",
            };
            if extension.is_empty() {
                texture["source"] = image.into();
            } else {
                glb.extend(&mut texture, extension, json!({ "source": image }));
                glb.required.insert(extension);
                self.notes.push(format!("The image \"{}\" opens only in tools that read {extension}.", map.image));
            }
            glb.add("textures", texture)
        }))
    }

    fn image(&mut self, name: &'a str) -> Option<(usize, &'static str)> {
        *self.written.images.entry(name).or_insert_with(|| {
            let converted = images::for_gltf(self.scene.images().get(name)?, self.decode);
            let left_out = |error| self.notes.push(format!("The image \"{name}\" was left out: {error}."));
            let (bytes, media_type) = converted.map_err(left_out).ok()?;
            let view = self.glb.view(&bytes, None);
            Some((
                self.glb.add("images", json!({ "name": name, "mimeType": media_type, "bufferView": view })),
                media_type,
            ))
        })
    }
}
