use crate::{SAMPLE, load};
use manylights::glam::{Quat, Vec3, Vec3A};
use manylights::{Code, Group, Scene, Subject, limits};

/// A cube and a lamp in a hand, on an arm that is turned a quarter about Y and doubled.
const ARM: &str = r#"{
    "version": 2,
    "groups": {
        "a hand": { "group": "the arm", "position": [1, 0, 0] },
        "the arm": { "position": [0, 5, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": 2 }
    },
    "materials": { "skin": {} },
    "objects": [{ "name": "cube", "group": "a hand", "position": [0, 0, 1], "scale": 0.5, "material": "skin" }, {}],
    "lights": [{ "type": "spot", "group": "a hand", "position": [0, 1, 0], "range": 4, "attenuation": [1, 2, 3] }]
}"#;

#[track_caller]
fn assert_near(point: impl Into<Vec3A>, expected: [f32; 3]) {
    let point = point.into();
    assert!(point.abs_diff_eq(expected.into(), 1e-4), "{point} is not {expected:?}");
}

#[test]
fn members_lie_in_the_space_of_their_nested_groups() {
    let scene = load(ARM).unwrap();
    let cube = scene.bounds_around(Subject::Group("the arm")).unwrap();
    assert_near(cube.min, [1.5, 4.5, -2.5]);
    assert_near(cube.max, [2.5, 5.5, -1.5]);
    assert_eq!(scene.bounds_around(Subject::Object(*scene.objects().key_at(0).unwrap())), Ok(cube));

    let (local, lamp) = (scene.lights().values().next().unwrap(), scene.lights_in_world().next().unwrap());
    assert_near(lamp.position, [0.0, 7.0, -2.0]);
    assert_near(lamp.target, [0.0, 5.0, -2.0]);
    assert!((lamp.range - 8.0).abs() < 1e-5 && (lamp.falloff(6.0) / local.falloff(3.0) - 1.0).abs() < 1e-4);
}

#[test]
fn a_quaternion_is_read_as_the_angles_of_the_same_turn() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..500 {
        let [x, y, z, w] = [(); 4].map(|()| if round % 2 == 0 { random.f32() - 0.5 } else { random.i8(-1..2).into() });
        let Ok(scene) = load(&format!(r#"{{ "version": 2, "objects": [{{ "rotation": [{x}, {y}, {z}, {w}] }}] }}"#))
        else {
            assert_eq!([x, y, z, w], [0.0; 4]);
            continue;
        };
        let (point, matrix) =
            (Vec3::new(1.0, 2.0, 3.0), scene.world_from_mesh(scene.objects().values().next().unwrap()));
        assert_near(matrix.transform_point3(point), (Quat::from_xyzw(x, y, z, w).normalize() * point).into());
    }
}

#[test]
fn a_group_that_shrinks_to_nothing_comes_back_as_it_was() {
    let mut scene = load(ARM).unwrap();
    let (bounds, lights) = (scene.bounds(), Vec::from_iter(scene.lights_in_world()));
    for scale in [0.000_001, 0.0, 2.0] {
        scene.update_group("the arm", |arm| arm.scale = [scale; 3]).unwrap();
    }
    assert_eq!((scene.bounds(), Vec::from_iter(scene.lights_in_world())), (bounds, lights));
}

#[test]
fn a_hidden_group_hides_all_that_is_in_it() {
    let mut scene = load(ARM).unwrap();
    scene.update_group("the arm", |arm| arm.visible = false).unwrap();
    assert_eq!((scene.objects_in_world().count(), scene.lights_in_world().next().unwrap().enabled), (1, false));
    assert!(!scene.bounds_around(Subject::Group("the arm")).unwrap().is_empty());
}

#[test]
fn a_copy_has_its_own_groups_and_members_and_shares_the_rest() {
    let mut scene = load(ARM).unwrap();
    let before = scene.to_document();
    let (copy, undo) = scene.copy_group("the arm").unwrap();
    assert_eq!((&*copy, scene.group("a hand 2").unwrap().group.as_deref()), ("the arm 2", Some("the arm 2")));
    assert_eq!([scene.objects().len(), scene.lights().len(), scene.materials().len()], [3, 2, 1]);
    scene.update_group(&copy, |arm| arm.position[1] = 0.0).unwrap();
    let height = |name| scene.bounds_around(Subject::Group(name)).unwrap().centre().y;
    assert_eq!([height("the arm"), height(&copy)], [5.0, 0.0]);
    scene.apply(undo).unwrap();
    assert_eq!(scene.to_document(), before);

    let names = Vec::from_iter((0..40).map(|_| scene.copy_group("a hand").unwrap().0));
    assert_eq!(names, Vec::from_iter((2..42).map(|number| format!("a hand {number}"))));
    assert_eq!(scene.group("a hand 41").unwrap().group.as_deref(), Some("the arm"));
}

#[test]
fn removing_a_group_takes_its_groups_and_what_only_they_used() {
    for (json, name, left) in [(SAMPLE, "boat", [3, 2, 1]), (ARM, "the arm", [1, 0, 0])] {
        let mut scene = load(json).unwrap();
        let before = scene.to_document();
        let undo = scene.remove_group(name).unwrap();
        assert_eq!([scene.objects().len(), scene.lights().len(), scene.materials().len()], left);
        assert!(scene.meshes().is_empty() && scene.images().is_empty() && scene.groups().is_empty());
        scene.apply(undo).unwrap();
        assert_eq!(scene.to_document(), before);
    }
}

#[test]
fn a_group_cannot_lie_in_itself_or_too_deep() {
    let mut scene = load(ARM).unwrap();
    for parent in ["the arm", "a hand"] {
        let error = scene.update_group("the arm", |arm| arm.group = Some(parent.into())).unwrap_err();
        assert_eq!(error.to_string(), "groups.the arm.group: would put the group inside itself");
    }
    let under = |level: usize| Group { group: level.checked_sub(1).map(|it| it.to_string()), ..Group::default() };
    (0..limits::GROUP_DEPTH).for_each(|level| drop(scene.set_group(level.to_string(), under(level)).unwrap()));
    assert_eq!(scene.set_group("one more", under(limits::GROUP_DEPTH)).unwrap_err().code(), Code::Limit);
    assert_eq!(scene.set_group("the arm", under(limits::GROUP_DEPTH - 1)).unwrap_err().code(), Code::Limit);
    scene.set_group("the arm", under(limits::GROUP_DEPTH - 2)).unwrap();
    assert_eq!(Scene::from_document(scene.to_document()).unwrap().to_document(), scene.to_document());
}

#[test]
fn framing_a_small_thing_fills_the_picture_and_cuts_nothing_off_behind_it() {
    let mut scene = load(SAMPLE).unwrap();
    let id = *scene.objects().key_at(2).unwrap();
    scene.update_object(id, |cube| cube.scale = [0.001; 3]).unwrap();
    scene.frame(Subject::Object(id), 1.0).unwrap();
    let camera = scene.camera();
    assert_near(camera.target, [2.0, 0.5, 0.0]);
    assert!(Vec3::from(camera.position).distance(camera.target.into()) < 0.01 && camera.far > 7.0);
    assert_eq!(scene.frame(Subject::Group("none"), 1.0).unwrap_err().code(), Code::NotFound);
}
