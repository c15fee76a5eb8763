use manylights::glam::Vec3A;
use manylights::{Object, Scene, Shape};
use std::f32::consts::PI;

#[test]
fn shapes_face_outwards_and_hold_their_volume() {
    let shapes = [
        (Shape::plane(2.0, 3.0), 0.0),
        (Shape::Box { size: [1.0, 2.0, 3.0] }, 6.0),
        (Shape::sphere(2.0), 32.0 / 3.0 * PI),
        (Shape::cylinder(2.0, 3.0), 12.0 * PI),
        (Shape::torus(2.0, 0.5), PI * PI),
    ];
    for (shape, expected) in shapes {
        let (mut scene, object) = (Scene::default(), Object { shape, ..Object::default() });
        scene.add_object(object.clone()).unwrap();
        let (mesh, mut volume) = (scene.geometry(&object).unwrap().mesh(), 0.0);
        for corners in (0..mesh.triangle_count()).map(|triangle| mesh.triangle(triangle)) {
            let [a, b, c] = corners.map(|vertex| mesh.position(vertex));
            let facing = (b - a).cross(c - a).normalize();
            assert!(
                corners.iter().all(|vertex| facing.dot(Vec3A::from_slice(&mesh.normals[3 * vertex..])) > 0.95),
                "{object:?}"
            );
            volume += a.dot(b.cross(c)) / 6.0 * object.group_from_mesh().matrix3.determinant();
        }
        assert!((volume - expected).abs() <= 0.02 * expected, "{object:?}: {volume}");
    }
}

#[test]
fn a_rotation_turns_about_z_then_y_then_x() {
    let object = Object { rotation: [90.0, 0.0, 90.0], ..Object::default() };
    assert!(object.group_from_mesh().transform_point3a(Vec3A::X).abs_diff_eq(Vec3A::Z, 1e-6));
}
