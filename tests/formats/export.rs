//! A scene out and in again. Pictures, the validator and three.js are in `export.test.js`.

use crate::support::*;
use manylights::formats::{Import, export_glb};
use manylights::{Document, Light, PointLight, Scene};

pub fn studio() -> Scene {
    Scene::from_document(Document::from_json(include_str!("studio.json")).unwrap()).unwrap()
}

fn out_and_in(scene: &Scene) -> Import {
    import([file("studio.glb", export_glb(&scene.to_document()).unwrap().bytes)]).unwrap()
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
    let mut glb = export_glb(&studio().to_document()).unwrap().bytes;
    let generator = glb.windows(13).position(|bytes| bytes == br#""generator":""#).unwrap();
    glb[generator + 13] = b'x';
    let model = import([file("a.glb", glb)]).unwrap();
    assert!(!model.whole_scene && model.document.lights.iter().all(|light| light.attenuation() == [0.0, 0.0, 1.0]));
}

#[test]
fn notes_name_only_what_the_scene_has() {
    let notes = |json: &str| export_glb(&Document::from_json(json).unwrap()).unwrap().notes;
    assert_eq!(notes(r#"{ "version": 1, "ambient": [0, 0, 0], "lights": [{ "type": "directional" }] }"#), [""; 0]);
    let mut scene = Scene::default();
    scene.set_image("a", manylights::Image::encoded(png([9; 4]))).unwrap();
    let (emissive, emissive_map) = (manylights::Color::WHITE, Some(manylights::TextureMap::new("a")));
    scene
        .set_material("sign", manylights::Material { unlit: true, emissive, emissive_map, ..Default::default() })
        .unwrap();
    assert!(notes(&scene.to_document().to_json()).join(" ").contains("unlit glTF material"));
    let all = notes(include_str!("studio.json")).join(" ");
    for words in ["inverse square", "shadows", "ambient", "exposure", "tone mapping", "Hidden", "Highlights"] {
        assert!(all.contains(words), "{words}");
    }
}
