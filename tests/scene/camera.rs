use manylights::geometry::Bounds;
use manylights::glam::{BVec3A, Vec3A};
use manylights::scene::Orbit;
use manylights::{Camera, Scene};

fn distance(camera: &Camera) -> f32 {
    Vec3A::from(camera.position).distance(camera.target.into())
}

#[test]
fn framing_shows_every_corner_at_any_scale_and_aspect() {
    for (scale, aspect) in [(0.001, 0.4), (1.0, 1.0), (5000.0, 2.5)] {
        let bounds = Bounds::around(Vec3A::splat(3.0 * scale), Vec3A::new(1.0, 2.0, 0.5) * scale);
        let camera = Camera::default().framing(bounds, aspect);
        let reach = (0..8).map(|corner| {
            let corner =
                Vec3A::select(BVec3A::new(corner & 1 > 0, corner & 2 > 0, corner & 4 > 0), bounds.min, bounds.max);
            let at = camera.clip_from_offset(aspect).project_point3a(corner - Vec3A::from(camera.position));
            assert!(at.abs().max_element() < 1.0);
            at.x.abs().max(at.y.abs())
        });
        assert!(reach.fold(0.0, f32::max) > 0.4);
    }
}

#[test]
fn one_pointer_orbits_and_two_pinch() {
    let (mut orbit, camera) = (Orbit::default(), Camera::default());
    assert_eq!(orbit.drag(&camera, 1, 0.5, 0.5), None);
    orbit.press(1, 0.5, 0.5, false);
    let swung = orbit.drag(&camera, 1, 0.6, 0.5).unwrap();
    assert!(swung.position[0] < -1.0 && (distance(&swung) - distance(&camera)).abs() < 1e-4);
    orbit.press(2, 0.8, 0.5, false);
    assert!((distance(&orbit.drag(&camera, 2, 1.0, 0.5).unwrap()) * 2.0 - distance(&camera)).abs() < 1e-3);
}

#[test]
fn no_run_of_moves_makes_an_illegal_camera_or_flips_it() {
    let (mut scene, mut random) = (Scene::default(), fastrand::Rng::with_seed(1));
    for step in 0..3000 {
        let turned =
            scene.camera().orbited(random.f32() * 3.0, random.f32() * 6.0 - 3.0).panned(random.f32() - 0.5, 0.0);
        scene.set_camera(Orbit::wheel(&turned, if step % 60 < 30 { -200.0 } else { 150.0 }, 0)).unwrap();
        let camera = scene.camera();
        assert!(camera.axes().y_axis.y >= 0.0 && camera.near < distance(camera) && distance(camera) < camera.far);
    }
}
