use crate::{SAMPLE, load};
use manylights::glam::Vec3;
use manylights::scene::{Change, Edit, Group, Id};
use manylights::{Code, Light, Object, PointLight, Scene, limits};

#[test]
fn an_edit_is_made_whole_or_not_at_all() {
    let mut scene = load(SAMPLE).unwrap();
    let before = scene.to_document();
    let first = *scene.lights().iter().next().unwrap().0;
    let good = vec![Change::Light(first, None), Change::Object(Id::fresh(), Some(Object::default()))];
    for bad in [
        Change::Light(Id::fresh(), Some(Light { range: f32::NAN, ..Light::default() })),
        Change::Material("clay".into(), None),
    ] {
        assert!(scene.apply(Edit(good.clone()).then(bad.into())).is_err());
        assert_eq!(scene.to_document(), before);
    }
    let undo = scene.apply(Edit(good)).unwrap();
    let after = scene.to_document();
    let redo = scene.apply(undo).unwrap();
    assert_eq!(scene.to_document(), before);
    scene.apply(redo).unwrap();
    assert!(scene.to_document() == after && after != before);
    assert_eq!(scene.update_light(first, |_| {}).unwrap_err().code(), Code::NotFound);
}

#[test]
fn a_point_light_may_sit_on_its_target() {
    assert!(Scene::default().add_light(PointLight { position: [0.0; 3], ..Default::default() }).is_ok());
}

#[test]
fn one_light_past_the_limit_is_refused_by_name() {
    let mut scene = Scene::default();
    let ids: Vec<_> = (0..limits::LIGHTS).map(|_| scene.add_light(PointLight::default()).unwrap()).collect();
    assert_eq!(
        scene.add_light(PointLight::default()).unwrap_err().to_string(),
        "65537 lights are past the limit of 65536"
    );
    let undo = scene.apply(ids.iter().map(|&id| Change::Light(id, None)).collect::<Edit>()).unwrap();
    // Adding one sweeps out the holes that undoing would have filled.
    let spare = scene.add_light(PointLight::default()).unwrap();
    scene.remove_light(spare).unwrap();
    scene.apply(undo).unwrap();
    assert!(scene.lights().iter().map(|(id, _)| id).eq(&ids));
}

#[test]
fn bulk_setters_share_the_checks_and_move_targets_along() {
    let mut scene = load(SAMPLE).unwrap();
    let before = scene.to_document();
    let mut xyz = [1.0; 9];
    xyz[7] = f32::NAN;
    assert_eq!(
        scene.set_light_positions(&xyz).unwrap_err().to_string(),
        "lights[2].position: must be a number, got NaN"
    );
    assert_eq!(scene.set_light_colors(&[-1.0; 9]).unwrap_err().path(), "lights[0].color");
    assert_eq!(
        scene.set_object_transforms(&[1.0; 9]).unwrap_err().cause(),
        "need 9 numbers for each of 4 objects, got 9"
    );
    assert_eq!(scene.to_document(), before);
    scene.set_light_positions(&[1.0; 9]).unwrap();
    assert_eq!(scene.to_document().lights[2].target, [1.0, -4.0, 1.0]);
}

#[test]
fn a_group_moves_as_one_and_takes_its_own_things_with_it() {
    let mut scene = load(SAMPLE).unwrap();
    let before = scene.to_document();
    let undo = scene.move_group("boat", Group { position: [0.0; 3], rotation: [0.0, 90.0, 0.0], scale: 2.0 }).unwrap();
    let moved = scene.to_document();
    assert!(Vec3::from(moved.objects[3].position).abs_diff_eq(Vec3::new(2.0, 0.0, 0.0), 1e-5));
    assert!(Vec3::from(moved.lights[1].position).abs_diff_eq(Vec3::new(2.0, 4.0, -2.0), 1e-5));
    assert_eq!(moved.lights[1].falloff(6.0), before.lights[1].falloff(3.0));
    scene.apply(undo).unwrap();

    let undo = scene.remove_group("boat").unwrap();
    assert_eq!([scene.objects().len(), scene.lights().len(), scene.materials().len()], [3, 2, 1]);
    assert!(scene.meshes().is_empty() && scene.images().is_empty());
    scene.apply(undo).unwrap();
    assert_eq!(scene.to_document(), before);
}
