//! In version 1 a group's members stood in world space, whatever the group said.

use crate::load;
use manylights::glam::Vec3;
use manylights::{Document, Scene};
use serde_json::json;

#[test]
fn the_members_of_any_group_stay_where_they_were() {
    let (mut random, mut kept) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..2000 {
        let mut vector = |size: f32| [(); 3].map(|()| size * (random.f32() * 2.0 - 1.0));
        let (distance, scale) = ([0.0, 5.0, 5.0, 1e7][round % 4], [1.0, 0.3, 40.0, 1e-6, 1e-20][round % 5]);
        let group = json!({ "position": vector(distance), "rotation": vector(180.0), "scale": scale });
        let mut document = json!({
            "version": 1,
            "groups": { "g": group },
            "objects": [{ "position": vector(5.0), "rotation": vector(180.0), "scale": vector(2.0) }],
            "lights": [{ "type": "spot", "position": vector(5.0), "target": vector(5.0), "attenuation": [1, 2, 3] }],
        });
        let loose = load(&document.to_string()).unwrap();
        (document["objects"][0]["group"], document["lights"][0]["group"]) = ("g".into(), "g".into());
        let grouped = load(&document.to_string()).unwrap();

        let [(.., was), (.., is)] = [&loose, &grouped].map(|scene| scene.objects_in_world().next().unwrap());
        assert!(is.abs_diff_eq(was, 1e-4), "round {round}: {is} was {was}");
        let [was, is] = [&loose, &grouped].map(|scene| scene.lights_in_world().next().unwrap());
        assert!(Vec3::from(is.position).abs_diff_eq(was.position.into(), 1e-4), "round {round}");
        assert!(is.direction().abs_diff_eq(was.direction(), 1e-3), "round {round}");
        assert!((is.falloff(7.0) / was.falloff(7.0) - 1.0).abs() < 1e-4, "round {round}");
        kept += usize::from(grouped.group("g").unwrap().rotation != [0.0; 3]);
    }
    assert!(kept > 1100, "only {kept} groups kept their own transform");
}

#[test]
fn a_migrated_scene_is_saved_as_version_2_and_is_not_migrated_again() {
    let old = Document::from_json(include_str!("../fixtures/scene-v1.json")).unwrap();
    let new = Scene::from_document(old.clone()).unwrap().to_document();
    assert_eq!((old.version, new.version), (1, 2));
    assert_ne!(old.objects, new.objects);
    assert_eq!(load(&new.to_json()).unwrap().to_document(), new);
    let mut merged = Scene::default();
    merged.merge(Document::from_packed(&old.to_packed()).unwrap()).unwrap();
    assert_eq!(merged.to_document().objects, new.objects);
}
