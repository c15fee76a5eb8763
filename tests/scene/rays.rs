use crate::load;
use manylights::glam::{Vec2, Vec3A};
use manylights::{Group, Object, Scene, Shape};

fn some_vector(random: &mut fastrand::Rng, size: f32) -> Vec3A {
    (Vec3A::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0) * size
}

/// The nearest of some balls that a ray meets from outside, by algebra. `None` inside `Some` is a miss; a ray that
/// grazes a ball has no answer.
fn nearest_ball(balls: &[(Vec3A, f32)], origin: Vec3A, direction: Vec3A) -> Option<Option<(usize, f32)>> {
    let mut nearest: Option<(usize, f32)> = None;
    for (index, &(centre, radius)) in balls.iter().enumerate() {
        let along = (centre - origin).dot(direction);
        let aside = (origin + direction * along).distance(centre);
        let distance = along - (radius * radius - aside * aside).sqrt();
        if (0.9..1.01).contains(&(aside / radius)) || distance.abs() < 0.05 {
            return None;
        }
        if distance > 0.0 && nearest.is_none_or(|(_, nearest)| distance < nearest) {
            nearest = Some((index, distance));
        }
    }
    Some(nearest)
}

#[test]
fn rays_meet_balls_where_algebra_says_as_the_balls_move() {
    let (mut scene, random) = (Scene::default(), &mut fastrand::Rng::with_seed(1));
    scene
        .set_group("mirror", Group { scale: [-2.0, 2.0, 2.0], position: [0.0, 1.0, 0.0], ..Group::default() })
        .unwrap();
    let (mut balls, mut hits) = (Vec::new(), 0);
    for _ in 0..60 {
        let shape = Shape::Sphere { radius: 0.5, segments: 128, rings: 64 };
        scene.add_object(Object { shape, group: Some("mirror".into()), ..Object::default() }).unwrap();
        balls.push((Vec3A::Y, 1.0));
    }
    for round in 0..1500 {
        let (moved, position, rotation) = (round % 60, some_vector(random, 4.0), some_vector(random, 180.0));
        let transform = [position.to_array(), rotation.to_array(), [1.0; 3]];
        scene.set_object_transforms_from(moved, transform.as_flattened()).unwrap();
        balls[moved].0 = position * Vec3A::new(-2.0, 2.0, 2.0) + Vec3A::Y;

        let (origin, direction) = (some_vector(random, 6.0), some_vector(random, 1.0).normalize());
        let hit = scene.raycast(origin, direction * 7.0).unwrap();
        let Some(expected) = nearest_ball(&balls, origin, direction) else { continue };
        assert_eq!(hit.is_some(), expected.is_some(), "round {round}");
        let Some((hit, (_, distance))) = hit.zip(expected) else { continue };
        let (centre, _) = balls[scene.objects().index_of(&hit.object)];
        assert!((hit.distance - distance).abs() < 0.01 && hit.point.distance(origin + direction * distance) < 0.01);
        assert!(hit.normal.abs_diff_eq(hit.point - centre, 0.01), "round {round}");
        hits += 1;
    }
    assert!(hits > 200, "only {hits} rays met a ball");
}

#[test]
fn a_ray_meets_only_what_shows() {
    let mut scene = load(
        r#"{ "version": 2, "materials": { "both": { "doubleSided": true }, "one": {} }, "objects": [
            { "shape": { "type": "plane" }, "position": [0, 3, 0], "visible": false },
            { "shape": { "type": "plane" }, "position": [0, 2, 0] },
            { "position": [0, 1, 0], "scale": [1, 0, 1], "faceMaterials": ["one"] },
            { "shape": { "type": "plane" }, "material": "both" }
        ] }"#,
    )
    .unwrap();
    // Each ray runs through the edge between two triangles.
    let meet = |scene: &Scene, from: f32, way: f32| {
        let hit = scene.raycast([0.0, from, 0.0], [0.0, way, 0.0]).unwrap()?;
        Some((scene.objects().index_of(&hit.object), hit.face, hit.distance, hit.normal.y))
    };
    assert_eq!(meet(&scene, 9.0, -1.0), Some((1, 0, 7.0, 1.0)));
    assert_eq!(meet(&scene, -1.0, 1.0), Some((3, 0, 1.0, -1.0)));
    assert_eq!(meet(&scene, 1.5, 1.0), None);
    let plane = manylights::scene::ClipPlane { distance: 1.5, ..Default::default() };
    scene.update_environment(|environment| environment.clip_plane = Some(plane)).unwrap();
    assert_eq!(meet(&scene, 9.0, -1.0), Some((2, 2, 8.0, 1.0)));
    assert_eq!(scene.raycast([0.0; 3], [0.0; 3]).unwrap_err().path(), "direction");
}

#[test]
fn a_pick_and_a_projection_undo_each_other() {
    let (scene, size) = (load(crate::SAMPLE).unwrap(), Vec2::new(300.0, 200.0));
    for place in [Vec2::new(150.0, 100.0), Vec2::new(60.25, 140.5), Vec2::new(200.0, 95.0)] {
        let hit = scene.pick(place, size).unwrap().unwrap();
        assert!(scene.camera().project(hit.point, size).unwrap().abs_diff_eq(place, 1e-3));
    }
    assert_eq!(scene.pick(Vec2::ZERO, size), Ok(None));
    assert_eq!(scene.camera().project(Vec3A::new(0.0, 4.0, 9.0), size), None);
}
