use crate::{SAMPLE, load};
use manylights::scene::{Change, Edit, Id};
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
fn bulk_setters_take_a_part_from_any_place() {
    let mut scene = Scene::default();
    (0..3000).for_each(|_| _ = scene.add_light(PointLight::default()).unwrap());
    let (mut expected, mut random) = (vec![1.0; 3000], fastrand::Rng::with_seed(1));
    for round in 0..400 {
        let first = random.usize(..=expected.len());
        let count = random.usize(..=(expected.len() - first).min(600));
        scene.set_light_intensities_from(first, &vec![round as f32; count]).unwrap();
        expected[first..][..count].fill(round as f32);
        let gone = random.usize(..expected.len());
        scene.remove_light(*scene.lights().key_at(gone).unwrap()).unwrap();
        expected.remove(gone);
        assert!(scene.lights().values().map(|light| light.intensity).eq(expected.iter().copied()));
    }
    let error = scene.set_light_colors_from(2599, &[0.0; 6]).unwrap_err();
    assert_eq!(error.cause(), "got numbers for 2 lights from number 2599 on, but there are 2600");
    assert_eq!(scene.set_light_colors_from(7, &[0.0, 0.0, 0.0, -1.0, 0.0, 0.0]).unwrap_err().path(), "lights[8].color");
    assert_eq!(scene.to_document().lights[7].color, manylights::Color::WHITE);
}

#[test]
fn an_outer_angle_that_is_lowered_takes_the_inner_one_along() {
    let mut scene = load(SAMPLE).unwrap();
    let spot = *scene.lights().key_at(2).unwrap();
    scene.update_light(spot, |light| light.outer_angle = 10.0).unwrap();
    assert_eq!(scene.light(spot).unwrap().inner_angle, Some(10.0));
    assert!(scene.update_light(spot, |light| light.inner_angle = Some(11.0)).is_err());
}
