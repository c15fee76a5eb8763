//! What earlier builds stored. The fixtures were written by the page itself.

use super::studio;
use crate::saves::Saves;
use crate::saves::entry::{Entry, Save};
use crate::saves::parts::assemble;
use crate::studio::{Identity, Studio};
use base64ct::{Base64, Encoding};
use manylights::glam::Vec3A;
use manylights::{Document, Scene};
use std::collections::BTreeMap;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn autosaved(name: &str) -> Scene {
    #[derive(serde::Deserialize)]
    struct Autosave {
        parts: BTreeMap<String, String>,
    }
    let Autosave { parts } = serde_json::from_str(&fixture(name)).unwrap();
    assemble(&mut parts.values().map(|part| Base64::decode_vec(part).unwrap())).unwrap()
}

#[test]
fn the_members_of_moved_groups_of_version_1_stay_where_they_were() {
    // Version 1 holds members in world space, so its numbers are the answer.
    let written = Document::from_json(&fixture("groups-scene-v1.json")).unwrap();
    let scene = autosaved("groups-autosave-v1.json");
    assert!(scene.to_document() == studio(&fixture("groups-scene-v1.json")).scene().to_document());
    assert_eq!((written.version, &scene.to_document().groups), (1, &written.groups));
    assert_eq!((scene.lights().len(), scene.objects().len()), (written.lights.len(), written.objects.len()));
    for (now, then) in scene.lights_in_world().zip(&written.lights) {
        for (now, then) in [(now.position, then.position), (now.target, then.target)] {
            assert!(Vec3A::from(now).distance(then.into()) < 1e-4);
        }
        assert!((now.falloff(then.range / 2.0) / then.falloff(then.range / 2.0) - 1.0).abs() < 1e-4);
    }
    for (now, then) in scene.objects().values().zip(&written.objects) {
        assert!(scene.world_from_mesh(now).abs_diff_eq(then.group_from_mesh(), 1e-4));
    }
}

#[test]
fn the_first_write_over_a_save_of_version_1_is_whole() {
    let mut studio = Studio::new(autosaved("groups-autosave-v1.json"), Identity::new("Old"));
    let save = Save { slot: "slot".into(), stamp: "old".into() };
    let mut saves = Saves::new(&studio);
    saves.resume(&mut studio, &Entry { save: save.clone(), worked: true, ..Entry::default() }, false);
    studio.set("environment.toneMapping", "0").unwrap();
    saves.follow(&mut studio);
    let write = saves.writes(&studio, 1.0, &mut || "new".into()).remove(0);
    assert_eq!((write.whole, write.over), (true, Some(save)));
    let parts = BTreeMap::from_iter(write.parts);
    assert!(
        assemble(&mut parts.into_values().flatten().map(|bytes| bytes.to_vec())).unwrap().to_document()
            == studio.scene().to_document()
    );
}

#[test]
fn the_file_the_autosave_and_the_copied_rust_of_version_2_hold_one_scene() {
    let written = Document::from_json(&fixture("scene-v2.json")).unwrap();
    assert!(autosaved("autosave-v2.json").to_document() == written);
    assert!(super::copied::scene().unwrap().to_document() == written);
}
