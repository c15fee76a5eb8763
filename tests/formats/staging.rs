//! The view, the rig, the exposure and the light meter, against Blinn-Phong's matte term worked out here.

use crate::support::*;
use manylights::glam::Vec3A;
use manylights::scene::AlphaMode;
use manylights::{Camera, Color, DirectionalLight, Light, Material, Object, PointLight, Scene, Shape, SpotLight};
use std::f32::consts::PI;

fn with(shape: Shape) -> Scene {
    let mut scene = Scene::default();
    scene.add_object(Object { shape, ..Object::default() }).unwrap();
    scene
}

fn brightness(scene: &Scene, point: Vec3A, normal: Vec3A) -> f32 {
    let shine = |light: &Light| {
        let (way, distance) = (Vec3A::from(light.position) - point).normalize_and_length();
        light.intensity * light.falloff(distance) * light.cone(-way.dot(light.direction())) * way.dot(normal).max(0.0)
    };
    scene.environment().exposure * scene.lights().values().map(shine).sum::<f32>()
}

#[test]
fn the_rig_lights_all_that_the_camera_sees_alike_at_any_scale_and_exposure() {
    for (radius, exposure) in [(1e-4, 1.0), (1.0, 0.01), (1e5, 8.0)] {
        let mut scene = with(Shape::sphere(radius));
        scene.update_environment(|environment| environment.exposure = exposure).unwrap();
        scene.set_camera(scene.camera().orbited(2.0, 0.3).framing(scene.bounds(), 1.0)).unwrap();
        scene.three_point_rig(scene.bounds()).into_iter().for_each(|light| _ = scene.add_light(light).unwrap());
        let back = scene.camera().axes().z_axis;
        let normals = triangles(&scene).into_iter().map(|[corner, ..]| corner / radius);
        let seen = normals.filter(|normal| normal.dot(back) > 0.7).map(|it| brightness(&scene, it * radius, it));
        let (darkest, brightest) = seen.fold((f32::MAX, 0f32), |(low, high), it| (low.min(it), high.max(it)));
        assert!(darkest > 0.1 && (0.8..1.25).contains(&brightest), "{darkest} to {brightest}");
    }
}

#[test]
fn the_exposure_suits_a_spot_of_any_strength_on_a_floor_of_any_size() {
    for (intensity, side) in [(0.01, 10.0), (3183.0, 10.0), (3183.0, 100.0), (1e6, 5000.0)] {
        let mut scene = with(Shape::plane(side, side));
        let attenuation = Some([0.0, 0.0, 1.0]);
        scene.add_light(SpotLight { intensity, attenuation, range: 100.0, ..SpotLight::default() }).unwrap();
        let ambient = scene.environment().ambient.0[0];
        scene.expose().unwrap();
        let peak = brightness(&scene, Vec3A::ZERO, Vec3A::Y);
        assert!((0.8..1.25).contains(&peak), "{peak}");
        assert!((scene.environment().ambient.0[0] * scene.environment().exposure / ambient - 1.0).abs() < 1e-5);
    }
}

#[test]
fn a_small_hot_spot_does_not_darken_the_rest_and_no_light_changes_nothing() {
    let mut scene = with(Shape::plane(10.0, 10.0));
    assert_eq!(scene.suited_exposure(), None);
    scene.add_light(PointLight { position: [0.0, 6.0, 0.0], range: 40.0, ..PointLight::default() }).unwrap();
    let before = scene.suited_exposure().unwrap();
    scene
        .add_light(PointLight { position: [4.0, 0.1, 4.0], intensity: 1e3, range: 0.3, ..PointLight::default() })
        .unwrap();
    assert!(scene.suited_exposure().unwrap() > 0.85 * before);
}

#[test]
fn a_glow_outlasts_the_exposure_for_lamps_of_any_strength() {
    for intensity in [0.01, 54_351.0] {
        let mut scene = with(Shape::plane(4.0, 4.0));
        scene.add_light(PointLight { intensity, ..PointLight::default() }).unwrap();
        for (name, red, unlit) in [("dim", 0.25, false), ("sign", 1.0, false), ("sun", 1e6, false), ("flat", 0.5, true)]
        {
            scene
                .set_material(name, Material { emissive: Color([red, 0.0, 0.0]), unlit, ..Material::default() })
                .unwrap();
        }
        let before = scene.to_document();
        let undo = scene.expose().unwrap();
        let (exposure, glow) =
            (scene.environment().exposure, |name| scene.materials().get(name).unwrap().emissive.0[0]);
        assert_near([glow("dim") * exposure, glow("sign") * exposure, glow("flat")], [0.25, 1.0, 0.5], 1e-5);
        assert!(glow("sun") <= 1e6 && glow("sun") * exposure > 1.0);
        scene.apply(undo).unwrap();
        assert_eq!(scene.to_document(), before);
    }
}

#[test]
fn a_flat_model_is_framed_from_its_face_and_any_other_along_the_line_of_sight() {
    let level = Camera { position: [0.0, 0.0, 5.0], ..Camera::default() };
    for size in [1e-4, 1.0, 1e5] {
        for rotation in [[0.0; 3], [0.0, 0.0, 90.0], [0.0, 0.0, -90.0], [0.0, 0.0, 135.0], [-90.0, 0.0, 0.0]] {
            let mut scene = Scene::default();
            scene.set_camera(level.clone()).unwrap();
            scene.add_object(Object { shape: Shape::plane(size, size), rotation, ..Object::default() }).unwrap();
            let (camera, face) = (scene.framing(scene.bounds(), 1.0), normal(triangles(&scene)[0]) / (size * size));
            assert!(camera.axes().z_axis.dot(face.normalize()) > 0.7, "{rotation:?}");

            let ball = scene.add_object(Object { shape: Shape::sphere(size / 20.0), ..Object::default() }).unwrap();
            for bounds in [scene.bounds(), scene.bounds_of(scene.object(ball).unwrap())] {
                assert_eq!(scene.framing(bounds, 1.0), level.framing(bounds, 1.0));
            }
        }
    }
    let panel = scene_of(&import([file("panel.obj", "v 0 -1 1\nv 0 -1 -1\nv 0 1 0\nf 1 2 3")]).unwrap());
    assert!(panel.framing(panel.bounds(), 1.0).axes().z_axis.x.abs() > 0.7);
    let floor = with(Shape::plane(2.0, 2.0));
    assert_eq!(floor.framing(floor.bounds(), 1.0), floor.camera().framing(floor.bounds(), 1.0));
}

#[test]
fn the_meter_reads_lux_and_only_what_casts_a_shadow_blocks_a_light_that_has_one() {
    let mut scene = with(Shape::plane(10.0, 10.0));
    let lux = |scene: &Scene| scene.illuminance([0.0; 3], [0.0, 2.0, 0.0]);
    let (attenuation, color) = (Some([0.0, 0.0, 1.0]), Color([0.0, 1.0, 0.0]));
    let lamp = PointLight { intensity: 90.0 / PI, attenuation, color, range: 1e3, shadow: true, ..Default::default() };
    let lamp = scene.add_light(lamp).unwrap();
    let sun = DirectionalLight { position: [3.0, 4.0, 0.0], intensity: 5.0 / PI, ..Default::default() };
    scene.add_light(sun).unwrap();
    let (lit, shaded) = (7.152 + 4.0, 4.0);
    assert_near([lux(&scene), scene.illuminance([0.0; 3], [0.0, -1.0, 0.0]), 0.0], [lit, 0.0, 0.0], 1e-3);

    scene
        .set_material("glass", Material { alpha_mode: AlphaMode::Blend, opacity: 0.2, ..Material::default() })
        .unwrap();
    let roof = Object { shape: Shape::plane(10.0, 10.0), position: [0.0, 1.0, 0.0], ..Object::default() };
    for (roof, wanted) in [
        (roof.clone(), shaded),
        (Object { position: [0.0, 3.5, 0.0], ..roof.clone() }, lit),
        (Object { cast_shadow: false, ..roof.clone() }, lit),
        (Object { visible: false, ..roof.clone() }, lit),
        (Object { material: Some("glass".into()), ..roof }, lit),
    ] {
        let mut scene = scene.clone();
        scene.add_object(roof).unwrap();
        assert!((lux(&scene) - wanted).abs() < 1e-3, "{}", lux(&scene));
    }
    scene.update_light(lamp, |lamp| lamp.enabled = false).unwrap();
    assert!((lux(&scene) - shaded).abs() < 1e-3);
}

#[test]
fn the_rig_brings_a_sky_unless_there_is_one_and_an_exposure_keeps_its_look() {
    let look = |scene: &Scene| scene.environment().sky.as_ref().unwrap().intensity * scene.environment().exposure;
    let mut scene = with(Shape::sphere(1.0));
    scene.update_environment(|environment| environment.exposure = 0.01).unwrap();
    let undo = scene.add_rig(scene.bounds()).unwrap();
    assert!((0.2..0.6).contains(&look(&scene)) && scene.lights().len() == 3);
    scene.apply(undo).unwrap();
    assert!(scene.environment().sky.is_none() && scene.lights().is_empty());

    scene.update_environment(|environment| environment.sky = Some(Default::default())).unwrap();
    scene.add_rig(scene.bounds()).unwrap();
    scene.add_light(PointLight { intensity: 1e6, ..PointLight::default() }).unwrap();
    scene.expose().unwrap();
    assert!((look(&scene) - 0.01).abs() < 1e-6 && scene.environment().exposure < 1e-4);
}
