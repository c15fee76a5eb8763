//! Many things at once: selections, groups and arrays.

use super::groups::{SCALES, ball, centre, drag, group, nested, shining};
use super::preset;
use super::{field, last_light, lens, opening, studio};
use crate::presets::{self, patch};
use crate::studio::gizmo::Handle;
use crate::studio::mixed::Mixed;
use crate::studio::{Identity, Item, Studio, pick};
use manylights::glam::{Affine3A, Quat, Vec2, Vec3A};
use manylights::{Document, Image, LightKind, Result};

fn named(studio: &Studio, name: &str) -> Item {
    let lights = studio.scene().lights().iter().map(|(&id, _)| Item::Light(id));
    let objects = studio.scene().objects().iter().map(|(&id, _)| Item::Object(id));
    lights.chain(objects).find(|item| studio.label(item) == name).unwrap()
}

fn choose(studio: &mut Studio, names: &[&str]) {
    studio.select_all(names.iter().map(|name| named(studio, name)).collect());
}

fn selected(studio: &Studio) -> Vec<String> {
    studio.selection().items.iter().map(|item| studio.label(item)).collect()
}

fn poses(studio: &Studio) -> Vec<Affine3A> {
    studio.scene().objects_in_world().map(|(.., world_from_mesh)| world_from_mesh).collect()
}

#[test]
fn whatever_is_done_to_many_is_done_to_each_as_one_step() {
    type Action = fn(&mut Studio) -> Result<()>;
    let actions: [(Action, usize); 6] = [
        (|studio| studio.write(&field("light.position"), [None, Some(5.0), None]), 5),
        (|studio| studio.set("light.enabled", "0"), 5),
        (|studio| studio.toggle(&named(studio, "Rose")), 5),
        (Studio::group_selection, 5),
        (Studio::duplicate, 7),
        (Studio::delete, 3),
    ];
    for (index, (action, count)) in actions.into_iter().enumerate() {
        let mut studio = opening();
        choose(&mut studio, &["Rose", "Key"]);
        let before = studio.scene().to_document();
        action(&mut studio).unwrap();
        let after = studio.scene().to_document();
        let untouched = before.lights.iter().filter(|light| after.lights.contains(light)).count();
        assert_eq!((after.lights.len(), untouched), (count, if count == 7 { 5 } else { 3 }), "{index}");
        studio.undo().unwrap();
        assert!(studio.scene().to_document() == before && !studio.can_step()[0], "{index}");
        assert_eq!(selected(&studio), ["Key", "Rose"]);
    }
}

#[test]
fn a_value_that_one_refuses_changes_none() {
    let lights = r#"[{"type":"point","position":[0,3,0]},{"type":"spot","name":"Lamp","position":[0,3,0]}]"#;
    let mut studio = studio(&format!(r#"{{"version":2,"lights":{lights}}}"#));
    let before = studio.scene().to_document();
    choose(&mut studio, &["Lamp", "Point 1"]);
    let refusal = studio.write(&field("light.position"), [None, Some(0.0), None]).unwrap_err();
    assert_eq!(refusal.to_string(), "Lamp: Target must differ from position.");
    let refusal = studio.write(&field("light.outerAngle"), [Some(f32::NAN), None, None]).unwrap_err();
    assert_eq!(refusal.to_string(), "Lamp and 1 more: Outer angle must be a number.");
    for (key, words) in [("environment.exposure", "Scene: Multiplier must"), ("camera.far", "Camera: Far must")] {
        assert!(studio.enter(&field(key), [-1.0; 3]).unwrap_err().to_string().starts_with(words));
    }
    assert!(studio.scene().to_document() == before);
}

#[test]
fn values_that_differ_are_found_axis_by_axis_however_many_are_selected() {
    let (mut studio, mut mixed) = (opening(), Mixed::default());
    let (fields, keys) = ([field("light.position"), field("light.range")], ["light.shadow".to_owned()]);
    studio.scatter(1000).unwrap();
    studio.select(group("Scattered lights"));
    studio.select_lights_within();
    studio.write(&fields[0], [None, Some(2.0), None]).unwrap();
    while mixed.follow(&studio, &fields, &keys) {}
    assert_eq!((&mixed.differences.fields[0], &mixed.differences.fields[1]), (&[true, false, true], &[false; 3]));
    assert_eq!(mixed.differences.settings, [false]);

    let all = studio.selection().items.to_vec();
    studio.select(last_light(&studio));
    studio.set("light.shadow", "1").unwrap();
    studio.select_all(all);
    while mixed.follow(&studio, &fields, &keys) {}
    assert_eq!(mixed.differences.settings, [true]);
}

#[test]
fn clicks_and_boxes_add_to_a_selection_that_moves_and_aims_together() {
    let mut studio = opening();
    let (lens, dots) = (lens(&studio), pick::dots(studio.scene()));
    let [key, moon] = [0, 1].map(|index| lens.project(dots[index].1).unwrap());
    studio.pick(&lens, moon, 12.0, &dots, true).unwrap();
    assert_eq!(selected(&studio), ["Key", "Moon"]);
    studio.pick(&lens, key, 12.0, &dots, true).unwrap();
    assert_eq!(selected(&studio), ["Moon"]);
    studio.pick_box(&lens, [Vec2::new(430.0, 400.0), Vec2::new(380.0, 300.0)], &dots, false);
    assert_eq!(selected(&studio), ["Pearl"], "objects, where there is no light");
    studio.pick_box(&lens, [Vec2::splat(-500.0), Vec2::splat(1500.0)], &dots, false);
    assert_eq!(selected(&studio), ["Key", "Moon", "Rose", "Aqua", "Amber"]);

    let before = shining(studio.scene());
    drag(&mut studio, Handle::Centre, key, key + 40.0);
    studio.aim(&lens, Vec2::new(400.0, 500.0)).unwrap();
    let after = shining(studio.scene());
    let step = |index: usize| Vec3A::from(after[index].position) - Vec3A::from(before[index].position);
    assert!(step(0).length() > 0.1 && (1..5).all(|index| step(index).distance(step(0)) < 1e-5));
    assert!(
        Vec3A::from(after[0].target).distance(after[1].target.into()) < 1e-5 && after[0].target != before[0].target
    );
    assert_eq!((after[2].target, after[2].range), (before[2].target, before[2].range), "a point light has no aim");
}

#[test]
fn a_member_of_a_selected_group_is_not_moved_or_copied_twice() {
    let mut studio = nested("1");
    studio.select_all([group("Top"), ball(&studio)].into_iter().flatten().collect());
    let (before, hub, pose) = (lens(&studio).project(centre(&studio)).unwrap(), centre(&studio), poses(&studio)[1]);
    drag(&mut studio, Handle::Centre, before, before + 30.0);
    assert!((poses(&studio)[1].translation - pose.translation).distance(centre(&studio) - hub) < 1e-4);
    studio.duplicate().unwrap();
    assert_eq!(studio.scene().objects().len(), 3);
}

#[test]
fn handles_turn_about_the_worlds_axes_and_scale() {
    for scale in ["1", "0.01", "[-2,2,2]"] {
        for axis in 0..3 {
            let mut studio = nested(scale);
            studio.select(ball(&studio));
            let (lens, hub, before) = (lens(&studio), centre(&studio), poses(&studio)[1]);
            let turn = Quat::from_axis_angle(Vec3A::AXES[axis].into(), 0.3);
            let arm = studio.handle(&lens, Handle::Turn(axis)).unwrap().0 - hub;
            let [from, to] = [arm, turn * arm].map(|arm| lens.project(hub + arm).unwrap());
            drag(&mut studio, Handle::Turn(axis), from, to);
            let arm = studio.handle(&lens, Handle::Scale).unwrap().0 - hub;
            let [from, to] = [arm, arm * 2.0].map(|arm| lens.project(hub + arm).unwrap());
            drag(&mut studio, Handle::Scale, from, to);
            let (after, expected) = (poses(&studio)[1], turn * before.x_axis * 2.0);
            assert!(after.x_axis.distance(expected) < 0.05 * expected.length(), "{scale}, {axis}");
            assert!(after.translation.distance(hub) < 1e-4);
        }
    }
}

#[test]
fn grouping_and_ungrouping_move_nothing() {
    for scale in SCALES {
        let mut studio = nested(scale);
        let (light, before) = (shining(studio.scene()).remove(0), poses(&studio));
        let is_even = !scale.starts_with('[');
        studio.select_all([last_light(&studio), ball(&studio)].into_iter().flatten().collect());
        studio.group_selection().unwrap();
        assert_eq!((studio.active().cloned(), studio.parent()), (group("Group"), Some("Arm")));
        studio.ungroup().unwrap();
        assert_eq!(studio.move_into(None).is_ok(), is_even, "an object cannot hold a shear");
        studio.select(last_light(&studio));
        studio.move_into(Some("Top")).unwrap();
        let now = shining(studio.scene()).remove(0);
        assert!(Vec3A::from(now.position).distance(light.position.into()) < 1e-4, "{scale}");
        assert!((now.range / light.range - 1.0).abs() < 1e-4 && now.direction().distance(light.direction()) < 1e-3);
        assert!(poses(&studio)[1].abs_diff_eq(before[1], 1e-4), "{scale}");
    }
    let mut studio = nested("1");
    studio.select(group("Top"));
    assert!(studio.move_into(Some("Arm")).is_err());
}

#[test]
fn a_group_is_renamed_letter_by_letter_in_one_step() {
    let mut studio = nested("1");
    studio.select(group("Arm"));
    let (before, subject) = (studio.scene().to_document(), studio.selection_subject());
    ["Ar", "Arm", "Truss"].into_iter().for_each(|name| studio.set("group.name", name).unwrap());
    assert!(["Top", " ", "Scattered lights"].into_iter().all(|name| studio.set("group.name", name).is_err()));
    assert!(studio.selection_subject() == subject && studio.active().cloned() == group("Truss"));
    assert_eq!(studio.scene().lights().values().next().unwrap().group.as_deref(), Some("Truss"));
    studio.undo().unwrap();
    assert!(studio.scene().to_document() == before && studio.active().cloned() == group("Arm"));
}

#[test]
fn an_array_is_one_step_however_it_is_adjusted() {
    let mut studio = opening();
    let (before, key) = (studio.scene().to_document(), shining(studio.scene()).remove(0));
    let adjust = |studio: &mut Studio, name: &str, value: f32| {
        studio.enter(&field(&format!("repeat.{name}")), [value; 3]).unwrap();
        studio.end_gesture();
        let mut lights = shining(studio.scene());
        lights.drain(1..5);
        lights
    };
    let apart = |a: [f32; 3], b: [f32; 3]| Vec3A::from(a).distance(b.into());
    studio.start_repeat().unwrap();
    adjust(&mut studio, "count", 10.0);
    let line = adjust(&mut studio, "spacing", 0.5);
    assert!(line.len() == 10 && (apart(line[0].position, line[9].position) - 4.5).abs() < 1e-5);
    assert!(line.iter().all(|light| light.direction().distance(key.direction()) < 1e-5 && light.color == key.color));

    studio.set("repeat.pattern", "1").unwrap();
    studio.set("repeat.aim", "1").unwrap();
    let slant = (key.position[1] - key.target[1]).hypot(3.0);
    for light in adjust(&mut studio, "radius", 3.0) {
        assert!(apart(light.target, key.target) < 1e-5 && (apart(light.position, key.target) - slant).abs() < 1e-4);
    }
    studio.set("repeat.pattern", "2").unwrap();
    assert_eq!(adjust(&mut studio, "rows", 2.0).len(), 20);
    assert!(studio.enter(&field("repeat.count"), [60_000.0; 3]).is_err());

    studio.undo().unwrap();
    assert!(studio.scene().to_document() == before && !studio.is_repeating());
    studio.redo().unwrap();
    assert_eq!(adjust(&mut studio, "count", 2.0).len(), 4);
    studio.cancel_repeat().unwrap();
    assert!(studio.scene().to_document() == before && studio.can_step() == [false; 2]);
}

#[test]
fn looking_through_a_light_aims_it() {
    let mut studio = opening();
    let lens = pick::Lens { camera: studio.light_camera(4.0 / 3.0).unwrap(), ..lens(&studio) };
    let (before, place) = (shining(studio.scene()).remove(0), Vec2::new(500.0, 250.0));
    assert!(lens.camera.position == before.position && lens.camera.fov_y > 2.0 * before.outer_angle);
    [Vec2::ZERO, place].into_iter().for_each(|place| studio.swing(&lens, place).unwrap());
    assert!(lens.project(shining(studio.scene())[0].target.into()).unwrap().distance(place) < 0.1);
}

#[test]
fn new_lights_lie_apart_and_every_handle_is_in_the_picture() {
    let mut studio = opening();
    for kind in [LightKind::Point, LightKind::Spot, LightKind::Directional].repeat(4) {
        studio.add_light(kind).unwrap();
    }
    let (lens, dots) = (lens(&studio), pick::dots(studio.scene()));
    for (index, (item, dot)) in dots.iter().enumerate() {
        assert!(dots[..index].iter().all(|(_, other)| other.distance(*dot) > 0.3));
        studio.select(Some(item.clone()));
        for drawn in Handle::ALL.into_iter().filter_map(|(handle, _)| studio.drawn(&lens, handle)) {
            assert!(drawn.place.min(lens.size - drawn.place).min_element() > 10.0);
        }
    }
}

#[test]
fn a_number_stays_with_its_light() {
    let mut studio = studio(r#"{"version":2,"lights":[{"type":"point"},{"type":"point"},{"type":"spot"}]}"#);
    studio.delete().unwrap();
    studio.add_light(LightKind::Point).unwrap();
    choose(&mut studio, &["Point 2", "Spot 3", "Point 4"]);
    studio.delete().unwrap();
    (0..3).for_each(|_| studio.undo().unwrap());
    choose(&mut studio, &["Point 1", "Point 2", "Spot 3"]);
    assert_eq!(studio.selection().items.len(), studio.scene().lights().len());
}

#[test]
fn a_shared_material_is_named_and_can_be_left() {
    let mut studio = opening();
    choose(&mut studio, &["Block"]);
    assert_eq!(studio.sharers().as_deref(), Some("Dais and 1 more"));
    let plaster = studio.scene().materials().get("Plaster").cloned();
    studio.own_materials().unwrap();
    studio.enter(&field("material.diffuse"), [1.0, 0.0, 0.0]).unwrap();
    assert_eq!((studio.sharers(), studio.scene().materials().get("Plaster").cloned()), (None, plaster));
    assert_eq!(studio.object().unwrap().1.face_materials[..3], ["Plaster 2", "Plaster 2", "Coral"]);

    studio.set("material.shading", "1").unwrap();
    assert_eq!(
        (studio.read(&field("material.metallic")), studio.read(&field("material.shininess"))),
        (Some([0.0; 3]), None)
    );
}

#[test]
fn an_image_is_the_sky_for_one_step_and_leaves_with_it() {
    let mut studio = opening();
    let before = studio.scene().to_document();
    for _ in 0..2 {
        studio.set_sky_image("Sky", Image::pixels(2, 1, vec![255; 8])).unwrap();
        assert_eq!((studio.scene().images().len(), studio.setting("environment.sky")), (2, Some("2".into())));
    }
    studio.set("environment.sky", "0").unwrap();
    assert!(studio.scene().to_document() == before);
    (0..3).for_each(|_| studio.undo().unwrap());
    assert!(studio.scene().to_document() == before && !studio.can_step()[0]);
}

#[test]
fn a_changed_preset_is_a_short_patch() {
    for (name, _) in presets::ALL {
        let mut studio = Studio::new(preset(name).unwrap(), Identity::new(name));
        studio.enter(&field("light.intensity"), [3.0; 3]).unwrap();
        studio.select(studio.scene().objects().key_at(2).map(|&id| Item::Object(id)));
        studio.delete().unwrap();
        studio.add_light(LightKind::Spot).unwrap();
        let document = studio.scene().to_document();
        let text = patch::write(&document).unwrap();
        assert!(text.len() < 8000 && patch::read(&text).unwrap() == document, "{name}");
        for runs in ["9 0 0 ", "0 0 99999 ", "x ", &"0 0 1 ".repeat(70_000)] {
            assert!(patch::read(&format!("{name}\n{runs}\n\n\n{{\"version\":2}}")).is_err());
        }
    }
    assert!(patch::write(&Document::default()).is_none());
}

#[test]
fn the_presets_are_those_that_links_refer_to() {
    let prints = presets::ALL.map(|(_, make)| {
        let preset = make();
        let lights = preset.lights.iter().map(|it| it.position.iter().sum::<f32>() + it.intensity + it.range);
        let objects = preset.objects.iter().map(|it| it.position.iter().sum::<f32>());
        let sum: f64 = lights.chain(objects).map(f64::from).sum();
        (preset.lights.len(), preset.objects.len(), preset.asset_bytes(), sum.round() as i64)
    });
    let known = [
        (5, 8, 29_092, 71),
        (3, 7, 29_092, 61),
        (4, 4, 612_408, 73),
        (32, 176, 435_056, 3106),
        (9, 367, 149_260, 3915),
        (4444, 7446, 524_288, -283_395),
        (501, 10_000, 0, -167_744),
    ];
    assert_eq!(prints, known, "a changed preset needs a new name");
}
