//! The rig and the exposure, against Blinn-Phong's matte term worked out here.

use crate::support::*;
use manylights::glam::Vec3A;
use manylights::{Light, Object, PointLight, Scene, Shape, SpotLight};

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
