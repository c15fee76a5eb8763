//! Models from other tools' exporters, against facts that were worked out without our loader.

use crate::support::*;
use manylights::formats::{File, export_glb};
use manylights::glam::Vec3A;
use manylights::{Light, Scene};
use serde_json::Value;
use std::f32::consts::PI;
use std::{fs, path::Path};

/// Written by `make-models.js`.
pub const OURS: &str = "tests/fixtures/models";
/// Other people's models, which are not in the repository. `./dev test` runs their tests if the folder is there.
pub const PUBLIC: &str = "../shared/models";

/// Each model's path, files and facts.
pub fn samples(folder: &str) -> Vec<(String, Vec<File>, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let expected: serde_json::Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!expected.is_empty());
    let load = |(path, facts): (String, Value)| {
        let (home, name) = path.rsplit_once('/').unwrap();
        let names = facts["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).chain([name]);
        let files = names.filter_map(|name| Some(file(name, fs::read(folder.join(home).join(name)).ok()?))).collect();
        (path, files, facts)
    };
    expected.into_iter().map(load).collect()
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn vector(value: &Value) -> Vec3A {
    Vec3A::from([0, 1, 2].map(|axis| number(&value[axis])))
}

fn matches(light: &Light, facts: &Value) -> bool {
    let near = |key: &str, got: Vec3A| facts[key].is_null() || got.abs_diff_eq(vector(&facts[key]), 1e-3);
    let cone = [light.inner_angle(), light.outer_angle].map(f32::to_radians);
    serde_json::json!(light.kind) == facts["type"]
        && near("color", light.color.0.into())
        && near("position", light.position.into())
        && near("direction", light.direction())
        && (light.intensity * PI / number(&facts["intensity"]) - 1.0).abs() < 1e-5
        && (facts["range"].is_null() || (light.range / number(&facts["range"]) - 1.0).abs() < 1e-6)
        && (facts["cone"].is_null() || (0..2).all(|edge| (cone[edge] - number(&facts["cone"][edge])).abs() < 1e-3))
        && light.enabled == facts["hidden"].is_null()
}

fn check(scene: &Scene, facts: &Value) {
    let mut lights: Vec<_> = scene.lights_in_world().collect();
    for wanted in facts["lights"].as_array().into_iter().flatten() {
        let found = lights.iter().position(|light| matches(light, wanted));
        lights.remove(found.unwrap_or_else(|| panic!("{wanted} is not among {lights:?}")));
    }
    assert!(lights.is_empty());
    if !facts["bounds"].is_null() {
        let [low, high] = [0, 1].map(|corner| vector(&facts["bounds"][corner]));
        // In the one model with points and lines, those are what stands highest.
        let high = if facts["tags"].as_array().unwrap().contains(&"fan".into()) { high.with_y(-2.0) } else { high };
        assert_near(extent(scene)[0], low, 1e-3);
        assert_near(extent(scene)[1], high, 1e-3);
    }
    if !facts["area"].is_null() {
        assert!((area(scene) / number(&facts["area"]) - 1.0).abs() < 1e-3, "area {}", area(scene));
    }
}

fn check_models_and_their_exports(folder: &str) {
    for (path, files, facts) in samples(folder) {
        println!("{path}");
        let model = import(files).unwrap();
        assert_eq!(Some(model.triangles), facts["triangles"].as_u64());
        assert_eq!(model.lights, facts["lights"].as_array().map_or(0, Vec::len));
        let missing: Vec<_> = model.warnings.iter().filter(|warning| warning.contains("not among the files")).collect();
        assert_eq!(missing.len(), facts["missing"].as_array().unwrap().len(), "{missing:?}");
        let scene = scene_of(&model);
        check(&scene, &facts);

        let again = import([file("again.glb", export_glb(&scene.to_document()).unwrap().bytes)]).unwrap();
        check(&scene_of(&again), &facts);
        assert_eq!((again.document.images.len(), again.warnings), (scene.images().len(), vec![]));
    }
}

#[test]
fn our_models_match_their_facts_and_so_do_their_exports() {
    check_models_and_their_exports(OURS);
}

#[test]
#[ignore = "needs ../shared/models"]
fn public_models_match_their_facts_and_so_do_their_exports() {
    check_models_and_their_exports(PUBLIC);
}

#[test]
#[ignore = "needs ../shared/models"]
fn compressed_public_models_match_their_sources() {
    let samples = samples(PUBLIC);
    let load = |name: &str| {
        let (_, files, _) = samples.iter().find(|(path, ..)| path.ends_with(name)).expect(name);
        scene_of(&import(files.clone()).unwrap())
    };
    let (packed, source) = (load("sphere_lights_meshopt.glb"), load("sphere_lights.gltf"));
    assert!((area(&packed) / area(&source) - 1.0).abs() < 1e-3);
    assert_near(extent(&packed)[1], extent(&source)[1], 1e-3);
    for cube in ["Box_Draco.glb", "BoxMeshopt.glb"].map(load) {
        assert!((area(&cube) - 6.0).abs() < 0.01);
        assert!(triangles(&cube).into_iter().all(|triangle| normal(triangle).dot(triangle[0]) > 0.0));
    }
}
