//! glTF's materials and textures.

use crate::support::*;
use manylights::formats::Import;
use manylights::scene::{AlphaMode, Filter, Shading, Wrap};
use manylights::{Color, Material, TextureMap};
use serde_json::{Value, json};

fn with_material(material: Value, image: &[u8]) -> Import {
    let mut gltf = Gltf::triangle().with(json!({
        "materials": [material], "images": [{ "uri": "maps/a%20b.img" }], "textures": [{ "source": 0, "sampler": 0 }],
        "samplers": [{ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 }],
    }));
    gltf.primitive()["material"] = 0.into();
    (0..3).for_each(|set| gltf.attribute(&format!("TEXCOORD_{set}"), "VEC2", &[set as f32; 6]));
    import([gltf.file(), file("a b.img", image)]).unwrap()
}

#[test]
fn a_material_brings_every_factor_and_every_map() {
    let default = first_material(&Gltf::triangle().import().unwrap()).clone();
    assert_eq!(default, Material { shading: Shading::MetallicRoughness, diffuse: Color::WHITE, ..Material::default() });
    let texture = json!({ "index": 0 });
    let json = json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [1, 0.5, 0, 1], "metallicFactor": 0.25, "roughnessFactor": 7,
            "baseColorTexture": texture, "metallicRoughnessTexture": texture,
        },
        "normalTexture": texture, "emissiveTexture": texture, "occlusionTexture": { "index": 0, "strength": 0.5 },
        "extensions": {
            "KHR_materials_ior": { "ior": 2 },
            "KHR_materials_specular": {
                "specularFactor": 0.75, "specularColorFactor": [3, 1, 0], "specularTexture": texture, "specularColorTexture": texture,
            },
        },
    });
    let model = with_material(json, &png([9; 4]));
    let got = first_material(&model);
    assert_eq!((got.diffuse.0, got.specular_color.0), ([1.0, 0.5, 0.0], [3.0, 1.0, 0.0]));
    assert_eq!(
        [got.metallic, got.roughness, got.ior, got.specular_intensity, got.occlusion_strength],
        [0.25, 1.0, 2.0, 0.75, 0.5]
    );
    assert_eq!((got.maps().count(), model.document.images.len(), model.warnings.len()), (Material::MAPS.len(), 1, 0));
}

#[test]
fn specular_glossiness_reflects_its_specular_colour_and_is_as_rough_as_each_texel_says() {
    let read = |texture: Value, image: &[u8]| {
        let glossy = json!({
            "diffuseFactor": [0, 0, 1, 1], "specularFactor": [0.5, 0.25, 0], "glossinessFactor": 0.75,
            "specularGlossinessTexture": texture,
        });
        with_material(json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": glossy } }), image)
    };
    let model = read(Value::Null, &[]);
    let got = first_material(&model);
    assert_eq!((got.diffuse.0, got.specular_color.0), ([0.0, 0.0, 1.0], [0.5, 0.25, 0.0]));
    assert_eq!([got.metallic, got.roughness, got.ior], [0.0, 0.25, 0.0]);

    let image = picture(image::ImageFormat::WebP, |x, _| [200, 190, 110, if x < 4 { 0 } else { 200 }]);
    let model = read(json!({ "index": 0, "texCoord": 1 }), &image);
    let got = first_material(&model);
    let roughness = pixels(&model, &got.metallic_roughness_map);
    assert_eq!((got.roughness, roughness[(0, 0)][1], roughness[(7, 0)][1]), (1.0, 255, 105));
    assert_eq!(model.document.images[&got.specular_map.as_ref().unwrap().image].data, image);
    assert!(got.maps().all(|(_, map)| map.uv_set == 1));
    assert_eq!(first_material(&read(json!({ "index": 0 }), b"lost")).roughness, 0.25);
}

#[test]
fn tangents_are_kept_for_a_normal_map_and_follow_morphs_and_baked_mirrors() {
    let tangents = |material: Value, node: Value, normals: &str| {
        let mut gltf = Gltf::triangle().with(json!({
            "materials": [material], "images": [{ "uri": "a.png" }], "textures": [{ "source": 0 }], "nodes": [node],
        }));
        gltf.attribute(normals, "VEC3", &[0.0, 0.0, 1.0].repeat(3));
        gltf.attribute("TANGENT", "VEC4", &[1.0, 0.0, 0.0, -1.0].repeat(3));
        gltf.primitive()["targets"] = json!([{ "TANGENT": gltf.accessor("VEC3", &[-1.0, 1.0, 0.0].repeat(3)) }]);
        gltf.primitive()["material"] = 0.into();
        let model = import([gltf.file(), file("a.png", png([9; 4]))]).unwrap();
        model.document.meshes.values().next().unwrap().tangents.clone()
    };
    let (bumpy, plain) = (json!({ "normalTexture": { "index": 0 } }), json!({ "mesh": 0 }));
    let sheared_mirror = json!({ "mesh": 0, "matrix": [-2, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
    assert_eq!(tangents(bumpy.clone(), plain.clone(), "NORMAL"), [1.0, 0.0, 0.0, -1.0].repeat(3));
    assert_eq!(
        tangents(bumpy.clone(), json!({ "mesh": 0, "weights": [1] }), "NORMAL"),
        [0.0, 1.0, 0.0, -1.0].repeat(3)
    );
    assert_eq!(tangents(bumpy.clone(), sheared_mirror, "NORMAL"), [-1.0, 0.0, 0.0, 1.0].repeat(3));
    assert!(tangents(bumpy, plain.clone(), "_OTHER").is_empty() && tangents(json!({}), plain, "NORMAL").is_empty());
}

#[test]
fn textures_keep_their_samplers_transforms_and_uv_sets() {
    let transform = json!({ "offset": [0.5, 0], "rotation": std::f64::consts::PI, "scale": [2, 3], "texCoord": 2 });
    let material = json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "extensions": { "KHR_texture_transform": transform } }, "metallicFactor": 0 },
        "normalTexture": { "index": 0, "texCoord": 1, "scale": 0.5 },
        "emissiveFactor": [1, 0, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "extensions": { "KHR_materials_emissive_strength": { "emissiveStrength": 4 } },
    });
    let model = with_material(material, &png([9; 4]));
    let (material, mesh) = (first_material(&model), model.document.meshes.values().next().unwrap());
    let plain = TextureMap { wrap: [Wrap::Clamp, Wrap::Mirror], filter: Filter::Nearest, ..TextureMap::new("a b.img") };
    assert_eq!(material.normal_map, Some(TextureMap { uv_set: 1, ..plain.clone() }));
    assert_eq!(
        material.diffuse_map,
        Some(TextureMap { offset: [0.5, 0.0], rotation: 180.0, scale: [2.0, 3.0], ..plain })
    );
    assert_eq!((mesh.uvs[0], mesh.uvs1[0], model.document.images.len()), (2.0, 1.0, 1));
    assert_eq!((material.emissive, material.normal_scale), (Color([4.0, 0.0, 0.0]), 0.5));
    assert_eq!((material.alpha_mode, material.alpha_cutoff, material.double_sided), (AlphaMode::Mask, 0.25, true));
}

#[test]
fn an_unlit_material_keeps_its_colour() {
    let pbr = json!({ "baseColorFactor": [0, 1, 0, 1], "roughnessFactor": 0 });
    let unlit = with_material(json!({ "pbrMetallicRoughness": pbr, "extensions": { "KHR_materials_unlit": {} } }), &[]);
    assert_eq!((first_material(&unlit).unlit, first_material(&unlit).diffuse), (true, Color([0.0, 1.0, 0.0])));
}

#[test]
fn an_image_that_no_browser_reads_is_named_and_does_not_leave_the_surface_glowing() {
    let whole = png([9; 4]);
    for (image, why) in [
        (&b"\xabKTX 20\xbb\r\n\x1a\n"[..], "KTX2"),
        (b"DDS |", "DDS"),
        (b"version https://git-lfs", "not an image"),
        (b"", "not an image"),
        (&whole[..whole.len() / 2], "cut short"),
    ] {
        let model = with_material(json!({ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0 } }), image);
        assert_warned(&model, "\"a b.img\" was left out");
        assert_warned(&model, why);
        assert_eq!((model.document.images.len(), first_material(&model).emissive), (0, Color::BLACK));
    }
}

#[test]
fn a_photo_loses_the_exif_data_by_which_browsers_would_turn_it() {
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut jpeg = Vec::new();
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode(&[9; 3], 1, 1, image::ExtendedColorType::Rgb8).unwrap();
    for (plain, at, exif) in [
        (jpeg, 20, [&b"\xff\xe1\0\x22Exif\0\0"[..], quarter_turn].concat()),
        (png([9; 4]), 33, [&b"\0\0\0\x1aeXIf"[..], quarter_turn, &[0; 4]].concat()),
    ] {
        let photo = [&plain[..at], &exif, &plain[at..]].concat();
        let data = |model: &Import| model.document.images.values().next().unwrap().data.clone();
        let model = with_material(json!({ "emissiveTexture": { "index": 0 } }), &photo);
        assert_eq!(data(&model), plain);

        let mut scene = scene_of(&model);
        scene.set_image("a b.img", manylights::Image::encoded(photo.clone())).unwrap();
        let glb = manylights::formats::export_glb(&scene.to_document()).unwrap().bytes;
        assert_eq!(data(&import([file("a.glb", glb)]).unwrap()), photo, "an export comes back as it was");
    }
}

fn glass(pbr: Value, transmission: Value) -> Value {
    json!({ "pbrMetallicRoughness": pbr, "extensions": { "KHR_materials_transmission": transmission } })
}

#[test]
fn metal_lets_nothing_through_and_opaque_glass_ignores_its_alpha() {
    let look = |pbr| {
        let model = with_material(glass(pbr, json!({ "transmissionFactor": 1 })), &[]);
        (first_material(&model).alpha_mode, first_material(&model).opacity)
    };
    assert_eq!(look(json!({ "metallicFactor": 1 })), (AlphaMode::Opaque, 1.0));
    assert_eq!(look(json!({ "metallicFactor": 0, "baseColorFactor": [1, 1, 1, 0] })), (AlphaMode::Blend, 0.25));
}

#[test]
fn only_the_parts_that_a_transmission_texture_marks_are_glass() {
    let window = picture(image::ImageFormat::Png, |x, _| [if x < 4 { 255 } else { 0 }, 8, 7, 0]);
    let read = |base: Value| {
        let transmission = json!({ "transmissionFactor": 1, "transmissionTexture": { "index": 0, "texCoord": 1 } });
        with_material(glass(json!({ "metallicFactor": 0, "baseColorTexture": base }), transmission), &window)
    };
    for (base, frame) in [(Value::Null, [255; 4]), (json!({ "index": 0, "texCoord": 1 }), [0, 8, 7, 255])] {
        let model = read(base);
        let (material, pixels) = (first_material(&model), pixels(&model, &first_material(&model).diffuse_map));
        assert_eq!((material.opacity, pixels[(6, 0)].0, pixels[(1, 0)][3]), (1.0, frame, 64));
        assert_eq!((material.diffuse_map.as_ref().unwrap().uv_set, model.document.images.len()), (1, 1));
    }
    let apart = read(json!({ "index": 0 }));
    assert_warned(&apart, "transmission\" was left out");
    assert_eq!(first_material(&apart).opacity, 0.25);
}
