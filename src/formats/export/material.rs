//! Blinn-Phong materials as glTF's non-metals, with their textures.

use super::{GENERATOR, Writer};
use crate::formats::{images, pbr};
use crate::scene::{AlphaMode, Filter, MapRole, Wrap};
use crate::{Color, Material, TextureMap};
use glam::Vec3;
use serde_json::{Value, json};

impl<'a> Writer<'a> {
    /// glTF has no tint, so each gets a copy of the material.
    pub(super) fn material(&mut self, name: Option<&'a str>, tint: Color) -> usize {
        let key = (name, tint.0.map(f32::to_bits));
        if let Some(&index) = self.written.materials.get(&key) {
            return index;
        }
        let own = name.and_then(|name| self.scene.materials().get(name));
        let mut material = own.map(|material| Material::clone(material)).unwrap_or_default();
        let mut json = self.describe(&material, tint.0.into());
        for slot in &Material::MAPS {
            let shows = !material.unlit || slot.role != MapRole::Lighting;
            if let Some(info) = own.filter(|_| shows).and_then(|own| self.texture_info((slot.get)(own).as_ref()?)) {
                self.glb.set(&mut json, slot.gltf, info);
            }
            *(slot.get_mut)(&mut material) = None;
        }
        if let Some(info) = json.get_mut("normalTexture") {
            info["scale"] = material.normal_scale.into();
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
        let (roughness, strength) = (pbr::roughness(material.shininess), glow.max_element().max(1.0));
        let mut json = json!({
            "pbrMetallicRoughness": {
                "baseColorFactor": base.min(Vec3::ONE).extend(material.opacity).to_array(),
                "metallicFactor": 0,
                "roughnessFactor": roughness,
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
        // What glTF reflects it takes from the matte part, so a bright, broad highlight is held back.
        let tint = Vec3::from(material.specular.0) / (pbr::DIELECTRIC * pbr::highlight_gain(roughness));
        let (factor, tint) = (
            tint.max_element().min(1.0),
            tint / tint.max_element().max(f32::MIN_POSITIVE) * tint.max_element().clamp(1.0, 2.0),
        );
        let specular = json!({ "specularFactor": factor, "specularColorFactor": tint.to_array() });
        self.glb.extend(&mut json, "KHR_materials_specular", specular);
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
