use crate::{SAMPLE, load};
use manylights::{Code, Color, Document, Scene, limits};
use serde_json::Value;

#[test]
fn what_is_saved_loads_back_whole() {
    let document = load(SAMPLE).unwrap().to_document();
    assert_eq!((document.lights.len(), document.objects.len()), (3, 4));
    assert_eq!(document.images.get("dot").unwrap().data, [255, 128, 0, 255]);
    assert_eq!(Document::from_json(&document.to_json()).unwrap(), document);
    assert_eq!(Document::from_packed(&document.to_packed()).unwrap(), document);
}

#[test]
fn the_manuals_sample_loads() {
    let sample = include_str!("../../docs/scene-format.md").split("```").nth(1).unwrap();
    assert_eq!(load(sample.strip_prefix("json").unwrap()).unwrap().lights().len(), 3);
}

#[test]
fn a_file_from_windows_reads_like_a_clean_one() {
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n").replace("  ", "\t").replace("#ffaa55", "#FA5"));
    assert_eq!(Document::from_json(&windows), Document::from_json(SAMPLE));
}

#[test]
fn every_key_but_version_and_type_has_a_default() {
    let scene = load(r#"{ "version": 1, "objects": [{}], "lights": [{ "type": "spot", "outerAngle": 6 }] }"#).unwrap();
    let light = scene.lights().values().next().unwrap();
    assert_eq!((light.color, light.direction().to_array(), light.inner_angle()), (Color::WHITE, [0.0, -1.0, 0.0], 4.0));
    assert_eq!((light.shadow, scene.environment().exposure), (false, 1.0));
    assert_eq!(load("{}").unwrap_err().to_string(), "missing field `version`");
}

#[test]
fn a_refusal_names_the_path_and_the_cause_and_changes_nothing() {
    let mut scene = load(SAMPLE).unwrap();
    let before = scene.to_document();
    for (mut document, code, message) in
        serde_json::from_str::<Vec<(Value, String, String)>>(include_str!("refusals.json")).unwrap()
    {
        document.as_object_mut().unwrap().entry("version").or_insert(2.into());
        let error = Document::from_json(&document.to_string()).and_then(|document| scene.load(document)).unwrap_err();
        assert!(error.code().as_str() == code && error.to_string().starts_with(&message), "{document}: {error:?}");
        assert_eq!(scene.to_document(), before);
    }
}

#[test]
fn input_past_a_limit_is_refused_before_the_rest_is_read() {
    let lights = r#"{"type":"point"},"#.repeat(limits::LIGHTS + 1);
    let error = load(&format!(r#"{{"version":1,"lights":[{lights} never read"#)).unwrap_err();
    assert_eq!((error.code(), error.path()), (Code::Limit, "lights"));

    let spheres: Vec<_> = (1..1000)
        .map(|rings| format!(r#"{{"shape":{{"type":"sphere","segments":1024,"rings":{}}}}}"#, 1025 - rings))
        .collect();
    assert_eq!(load(&format!(r#"{{"version":1,"objects":[{}]}}"#, spheres.join(","))).unwrap_err().code(), Code::Limit);
    assert!(load(&format!(r#"{{"version":1,"lights":{}"#, "[".repeat(100_000))).is_err());
}

#[test]
fn merging_renames_what_is_taken() {
    let mut scene = load(SAMPLE).unwrap();
    let before = scene.to_document();
    let undo = scene.merge(before.clone()).unwrap();
    let sail = scene.objects().values().last().unwrap();
    assert_eq!((sail.material.as_deref(), sail.group.as_deref()), (Some("toile écrue 2"), Some("boat 2")));
    assert_eq!(scene.materials().get("toile écrue 2").unwrap().diffuse_map.as_ref().unwrap().image, "dot 2");
    scene.apply(undo).unwrap();
    assert_eq!(scene.to_document(), before);
}

#[test]
fn damaged_documents_never_panic() {
    let packed = load(SAMPLE).unwrap().to_document().to_packed();
    let (mut random, mut opened) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..20_000 {
        let mut bytes = if round % 2 == 0 { SAMPLE.as_bytes().to_vec() } else { packed.clone() };
        for _ in 0..random.u8(1..4) {
            let at = random.usize(..bytes.len());
            match random.u8(..8) {
                0 => bytes.truncate(at + 1),
                1 => bytes[at] = random.u8(..),
                _ => bytes[at] = *random.choice(b"0123456789-e.,[]{}\"").unwrap(),
            }
        }
        let read = if round % 2 == 0 {
            Document::from_json(&String::from_utf8_lossy(&bytes))
        } else {
            Document::from_packed(&bytes)
        };
        if let Ok(scene) = read.and_then(Scene::from_document) {
            assert_eq!(load(&scene.to_document().to_json()).unwrap().to_document(), scene.to_document());
            opened += 1;
        }
    }
    assert!(opened > 100);
}

#[test]
fn every_srgb_byte_survives_the_trip_through_linear() {
    assert!((Color::from_hex("#808080").unwrap().0[0] - 0.215_860_5).abs() < 1e-6);
    for hex in (0..=255).map(|byte| format!("#{byte:02x}00ff")) {
        assert_eq!(Color::from_hex(&hex).unwrap().to_hex(), hex);
    }
}
