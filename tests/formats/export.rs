//! A scene out and in again. Pictures, the validator and three.js are in `export.test.js`.

use crate::support::*;
use manylights::formats::{Import, export_glb};
use manylights::scene::{Shading, Sky, ToneMapping};
use manylights::{Color, Document, Image, Light, Material, Mesh, Object, PointLight, Scene, Shape, TextureMap};
use serde_json::{Value, json};

pub fn studio() -> Scene {
    Scene::from_document(Document::from_json(include_str!("studio.json")).unwrap()).unwrap()
}

fn out_and_in(scene: &Scene) -> Import {
    import([file("studio.glb", export_glb(&scene.to_document()).unwrap().bytes)]).unwrap()
}

fn as_from_another_tool(scene: &Scene) -> Import {
    let mut glb = export_glb(&scene.to_document()).unwrap().bytes;
    let generator = glb.windows(13).position(|bytes| bytes == br#""generator":""#).unwrap();
    glb[generator + 13] = b'x';
    import([file("a.glb", glb)]).unwrap()
}

#[test]
fn an_empty_scene_gets_everything_back() {
    let (before, after) = (studio(), scene_of(&out_and_in(&studio())));
    assert_eq!((after.camera(), after.environment()), (before.camera(), before.environment()));
    assert_eq!(after.lights().len(), before.lights().len());
    for (after, before) in after.lights().values().zip(before.lights().values()) {
        assert_near(after.target, before.target, 1e-5);
        assert_eq!(&Light { target: before.target, group: None, ..after.clone() }, before);
    }
    for (name, material) in before.materials().iter() {
        assert_eq!(after.materials().get(name), Some(material));
    }
    let flags = |scene: &Scene| Vec::from_iter(scene.objects().values().map(|it| (it.visible, it.cast_shadow)));
    assert_eq!(flags(&after), flags(&before));
    assert!((area(&after) / area(&before) - 1.0).abs() < 1e-5);
}

#[test]
fn a_scene_in_use_keeps_its_own_camera_and_environment_and_can_undo() {
    for lights in 0..2 {
        let mut scene = Scene::default();
        (0..lights).for_each(|_| _ = scene.add_light(PointLight::default()));
        let before = scene.clone();
        let undo = out_and_in(&studio()).add_to(&mut scene).unwrap();
        assert_eq!(scene.camera() == before.camera() && scene.environment() == before.environment(), lights == 1);
        scene.apply(undo).unwrap();
        assert_eq!(scene.to_document(), before.to_document());
    }
}

#[test]
fn extras_count_for_nothing_once_another_tool_has_saved_the_file() {
    let model = as_from_another_tool(&studio());
    assert!(!model.whole_scene && model.document.lights.iter().all(|light| light.attenuation() == [0.0, 0.0, 1.0]));
}

#[test]
fn notes_name_only_what_the_scene_has() {
    let notes = |json: &str| export_glb(&Document::from_json(json).unwrap()).unwrap().notes;
    assert_eq!(notes(r#"{ "version": 1, "ambient": [0, 0, 0], "lights": [{ "type": "directional" }] }"#), [""; 0]);
    let mut scene = Scene::default();
    scene.set_image("a", Image::encoded(png([9; 4]))).unwrap();
    let (emissive, emissive_map) = (Color::WHITE, Some(TextureMap::new("a")));
    scene.set_material("sign", Material { unlit: true, emissive, emissive_map, ..Default::default() }).unwrap();
    assert!(notes(&scene.to_document().to_json()).join(" ").contains("unlit glTF material"));
    let all = notes(include_str!("studio.json")).join(" ");
    for words in ["inverse square", "shadows", "ambient", "exposure", "tone mapping", "Hidden", "Highlights"] {
        assert!(all.contains(words), "{words}");
    }
}

pub fn nested() -> Scene {
    Scene::from_document(Document::from_json(include_str!("nested.json")).unwrap()).unwrap()
}

#[test]
fn a_scene_comes_back_with_its_tree_and_is_wrapped_only_once() {
    let before = nested().to_document();
    let once = scene_of(&out_and_in(&nested()));
    let twice = import([file("again.glb", export_glb(&once.to_document()).unwrap().bytes)]).unwrap().document;
    for after in [once.to_document(), twice] {
        let wrapped = |group: &Option<String>| group.clone().or(Some("studio".into()));
        assert_eq!((after.groups.len(), after.materials.len()), (before.groups.len() + 1, before.materials.len()));
        for (name, group) in &before.groups {
            let got = &after.groups[name];
            assert_eq!((got.position, got.scale, got.visible), (group.position, group.scale, group.visible));
            assert_eq!(got.group, wrapped(&group.group));
            assert_near(got.rotation, group.rotation, 1e-4);
        }
        let lights = before.lights.iter().map(|light| Light { group: wrapped(&light.group), ..light.clone() });
        assert_eq!(after.lights, Vec::from_iter(lights));
        let facts = |it: &Object| (it.name.clone(), it.position, it.tint, it.material.clone(), wrapped(&it.group));
        assert_eq!(Vec::from_iter(after.objects.iter().map(facts)), Vec::from_iter(before.objects.iter().map(facts)));
    }
}

#[test]
fn other_tools_get_hidden_groups_tints_and_the_lights_of_scaled_groups() {
    let (scene, glb) = (nested(), export_glb(&nested().to_document()).unwrap().bytes);
    let root: Value = serde_json::Deserializer::from_slice(&glb[20..]).into_iter().next().unwrap().unwrap();
    let node = |name: &str| root["nodes"].as_array().unwrap().iter().find(|node| node["name"] == name).unwrap();
    assert_eq!(node("attic")["extensions"], json!({ "KHR_node_visibility": { "visible": false } }));

    let foreign = scene_of(&as_from_another_tool(&scene));
    let ball = foreign.objects().values().find(|object| object.name == "ball").unwrap();
    let material = foreign.materials().get(ball.material.as_ref().unwrap()).unwrap();
    assert_eq!(
        (ball.tint, material.diffuse.0, material.emissive.0),
        (Color::WHITE, [0.5, 0.25, 0.0], [0.125, 0.0, 0.0])
    );
    let shining = |scene: &Scene| Vec::from_iter(scene.lights_in_world().filter(|light| light.enabled));
    let (got, wanted) = (shining(&foreign), shining(&scene));
    assert_eq!((got.len(), wanted.len()), (2, 2));
    for wanted in wanted {
        let got = got.iter().find(|light| light.kind == wanted.kind).unwrap();
        let distance = manylights::glam::Vec3::from(wanted.position).distance(wanted.target.into());
        let arriving = |light: &Light| light.intensity * light.falloff(distance);
        assert_near(got.position, wanted.position, 1e-5);
        assert_near(got.direction(), wanted.direction(), 1e-5);
        assert!((arriving(got) / arriving(&wanted) - 1.0).abs() < 1e-4);
    }
}

#[test]
fn a_glb_from_the_first_release_opens_whole() {
    let model = import([file("old.glb", include_bytes!("../fixtures/export-v1.glb"))]).unwrap();
    let scene = scene_of(&model);
    assert_eq!((model.warnings, scene.camera().position, scene.environment().exposure), (vec![], [1.0, 2.0, 6.0], 1.5));
    let objects = scene.objects().values().map(|it| (&*it.name, it.position, it.visible, it.cast_shadow));
    assert_eq!(
        Vec::from_iter(objects),
        [("Floor", [1.0, 0.0, 0.0], true, false), ("Spare", [0.0, 1.0, 0.0], false, true)]
    );
    assert_eq!((area(&scene), scene.materials().get("red").unwrap().shininess), (9.0, 7.0));
    assert!(scene.materials().values().all(|material| material.shading == Shading::BlinnPhong));
    let [lamp, off] = &Vec::from_iter(scene.lights_in_world())[..] else { panic!("there are two lights") };
    assert_eq!((lamp.position, lamp.target, lamp.range), ([1.0, 3.0, 0.0], [1.0, 0.0, 0.0], 8.0));
    assert_eq!((lamp.attenuation, lamp.shadow, off.enabled, off.intensity), (Some([1.0, 0.5, 0.25]), true, false, 4.0));
}

#[test]
fn every_map_and_factor_goes_out_and_comes_back_whether_it_shows_or_not() {
    let metal = Material { shading: Shading::MetallicRoughness, ior: 0.5, metallic: 0.25, ..Material::default() };
    for material in [Material::default(), Material { unlit: true, ..metal.clone() }, metal] {
        for slot in &Material::MAPS {
            let (mut scene, mut material) = (Scene::default(), material.clone());
            *(slot.get_mut)(&mut material) = Some(TextureMap::new("a"));
            scene.set_image("a", Image::encoded(png([9; 4]))).unwrap();
            scene.set_material("a", material.clone()).unwrap();
            scene.add_object(Object { material: Some("a".into()), ..Object::default() }).unwrap();
            assert_eq!(*out_and_in(&scene).document.materials["a"], material, "{}", slot.name);
        }
    }
}

#[test]
fn other_tools_get_a_metallic_roughness_material_and_its_tangents_as_they_are() {
    let mut material = Material {
        shading: Shading::MetallicRoughness,
        metallic: 0.25,
        roughness: 0.5,
        ior: 0.0,
        specular_intensity: 0.75,
        specular_color: Color([2.0, 1.0, 0.0]),
        occlusion_strength: 0.125,
        ..Material::default()
    };
    Material::MAPS.iter().for_each(|slot| *(slot.get_mut)(&mut material) = Some(TextureMap::new("a")));
    let positions = vec![0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let (mut scene, tangents) = (Scene::default(), [0.0, 1.0, 0.0, -1.0].repeat(3));
    scene.set_image("a", Image::encoded(png([9; 4]))).unwrap();
    scene.set_material("a", material.clone()).unwrap();
    scene.set_mesh("a", Mesh { positions, tangents: tangents.clone(), ..Mesh::default() }).unwrap();
    scene.add_object(Object { material: Some("a".into()), shape: Shape::mesh("a"), ..Object::default() }).unwrap();
    let model = as_from_another_tool(&scene);
    assert_eq!(
        (first_material(&model), &model.document.meshes.values().next().unwrap().tangents),
        (&material, &tangents)
    );
}

#[test]
fn sizes_cookies_profiles_haze_and_bloom_come_back_and_are_noted() {
    let mut scene = Gltf::triangle().scene();
    let ies = "TILT=NONE\n1 -1 1 2 1 1 2 0 0 0 1 1 9\n0 90 0 100 0";
    scene.set_image("gobo", Image::pixels(2, 1, vec![7; 8])).unwrap();
    scene.set_profile("down", manylights::scene::Profile::from_ies(ies).unwrap()).unwrap();
    let (cookie, profile) = (Some("gobo".to_owned()), Some("down".to_owned()));
    let spot = manylights::SpotLight { cookie, profile, roll: 30.0, radius: 0.1, bulb: true, ..Default::default() };
    [spot.clone(), spot].into_iter().for_each(|spot| _ = scene.add_light(spot).unwrap());
    scene.add_light(manylights::PointLight { length: 2.0, ..Default::default() }).unwrap();
    scene.update_environment(|it| (it.haze, it.bloom) = (Some(Default::default()), Some(Default::default()))).unwrap();
    let notes = export_glb(&scene.to_document()).unwrap().notes.concat();
    assert!(["tubes", "cookies", "IES", "haze", "bloom"].iter().all(|word| notes.contains(word)), "{notes}");

    let mut back = Scene::default();
    out_and_in(&scene).add_to(&mut back).unwrap();
    let [before, after] = [&scene, &back].map(|scene| {
        let document = scene.to_document();
        let lights = document.lights.iter().map(|light| manylights::Light { group: None, ..light.clone() });
        (lights.collect::<Vec<_>>(), document.environment(), document.images, document.profiles)
    });
    assert_eq!(before, after);
}

#[test]
fn the_sky_comes_back_with_its_image_but_only_to_an_empty_scene() {
    for image in [
        Image::encoded(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81".to_vec()),
        Image::pixels(2, 1, vec![7; 8]),
    ] {
        let mut scene = Gltf::triangle().scene();
        scene.set_image("dusk", image.clone()).unwrap();
        let sky = Some(Sky { image: Some("dusk".into()), intensity: 2.0, rotation: 30.0, visible: true });
        scene.update_environment(|it| (it.sky, it.tone_mapping) = (sky, ToneMapping::Agx)).unwrap();
        assert!(export_glb(&scene.to_document()).unwrap().notes.concat().contains("no sky"));

        let mut empty = Scene::default();
        empty.set_image("dusk", Image::pixels(1, 1, vec![0; 4])).unwrap();
        let before = empty.to_document();
        let undo = out_and_in(&scene).add_to(&mut empty).unwrap();
        assert_eq!((empty.environment(), &**empty.images().get("dusk").unwrap()), (scene.environment(), &image));
        empty.apply(undo).unwrap();
        assert_eq!(empty.to_document(), before);

        let mut in_use = Gltf::triangle().scene();
        out_and_in(&scene).add_to(&mut in_use).unwrap();
        assert_eq!((&in_use.environment().sky, in_use.images().len()), (&None, 0));
    }
}
