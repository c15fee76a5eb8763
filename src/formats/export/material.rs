//! Blinn-Phong materials as glTF's non-metals, with their textures.

use super::{GENERATOR, Writer};
use crate::formats::{images, pbr};
use crate::scene::{AlphaMode, Filter, Wrap};
use crate::{Material, TextureMap};
use glam::Vec3;
use serde_json::{Value, json};

impl<'a> Writer<'a> {
    pub(super) fn material(&mut self, name: Option<&'a str>) -> usize {
        if let Some(&index) = self.written.materials.get(&name) {
            return index;
        }
        let own = name.and_then(|name| self.scene.materials().get(name));
        let maps = Material::MAPS.map(|slot| self.texture_info((slot.get)(own?).as_ref()?));
        let mut material = own.map(|material| Material::clone(material)).unwrap_or_default();
        Material::MAPS.iter().for_each(|slot| *(slot.get_mut)(&mut material) = None);
        let mut json = self.describe(&material, maps);
        json["name"] = name.unwrap_or("default").into();
        json["extras"][GENERATOR] = json!(material);
        let index = self.glb.add("materials", json);
        self.written.materials.insert(name, index);
        index
    }

    fn describe(&mut self, material: &Material, maps: [Option<Value>; 4]) -> Value {
        let [diffuse_map, specular_map, emissive_map, normal_map] = maps;
        let (diffuse, emissive) = (Vec3::from(material.diffuse.0), Vec3::from(material.emissive.0));
        let base = if material.unlit && emissive_map.is_none() { diffuse + emissive } else { diffuse };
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
        set(&mut json["pbrMetallicRoughness"], "baseColorTexture", diffuse_map);
        set(&mut json, "emissiveTexture", emissive_map);
        if let Some(mut map) = normal_map {
            map["scale"] = material.normal_scale.into();
            json["normalTexture"] = map;
        }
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
        let mut specular = json!({ "specularFactor": factor, "specularColorFactor": tint.to_array() });
        set(&mut specular, "specularColorTexture", specular_map);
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

fn set(owner: &mut Value, key: &str, value: Option<Value>) {
    if let Some(value) = value {
        owner[key] = value;
    }
}
