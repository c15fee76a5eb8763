//! What the page does to things that lie in moved, turned, scaled and nested groups.

use super::{field, last_light, lens, opening, studio};
use crate::presets::MOVING;
use crate::studio::gizmo::Handle;
use crate::studio::listing::Listing;
use crate::studio::scatter::SCATTERED;
use crate::studio::show::Show;
use crate::studio::{Item, Studio, arrival, pick};
use manylights::glam::{Vec2, Vec3A};
use manylights::{Document, Light, Scene, Subject};

pub const SCALES: [&str; 4] = ["1", "0.01", "[2,0.5,1.5]", "[-1,2,1]"];

/// A spot and a ball in "Arm", which is in "Top", over a floor. `scale` is that of "Top".
pub fn nested(scale: &str) -> Studio {
    studio(&format!(
        r#"{{"version":2,
        "groups":{{
            "Top":{{"position":[1,1.5,-1],"rotation":[10,70,0],"scale":{scale}}},
            "Arm":{{"position":[0.3,0,0.2],"rotation":[0,20,35],"scale":0.8,"group":"Top"}}}},
        "lights":[{{"type":"spot","position":[0,1.5,0],"target":[0.5,0,1],"range":2,"group":"Arm"}}],
        "objects":[{{"shape":{{"type":"plane"}}}},{{"shape":{{"type":"sphere","radius":0.4}},"group":"Arm"}}]}}"#
    ))
}

pub fn group(name: &str) -> Option<Item> {
    Some(Item::Group(name.into()))
}

pub fn ball(studio: &Studio) -> Option<Item> {
    studio.scene().objects().key_at(1).map(|&id| Item::Object(id))
}

pub fn centre(studio: &Studio) -> Vec3A {
    studio.handle(&lens(studio), Handle::Centre).unwrap().0
}

pub fn drag(studio: &mut Studio, handle: Handle, from: Vec2, to: Vec2) {
    let lens = lens(studio);
    let grip = studio.grip(&lens, handle, from).unwrap();
    [from.midpoint(to), to].into_iter().for_each(|place| studio.drag(&lens, &grip, place).unwrap());
    studio.end_gesture();
}

fn shown<T>(show: &mut Show, studio: &mut Studio, look: impl Fn(&Scene) -> T) -> T {
    let mut seen = None;
    let mut note = |scene: &Scene| {
        seen = Some(look(scene));
        Ok(())
    };
    show.with_scene(studio, &mut note).unwrap();
    seen.unwrap()
}

pub fn shining(scene: &Scene) -> Vec<Light> {
    scene.lights_in_world().filter(|light| light.enabled).collect()
}

#[test]
fn handles_sit_on_what_shows_and_follow_the_pointer() {
    for scale in SCALES {
        for handle in [Handle::Centre, Handle::Target, Handle::Range, Handle::Cone] {
            let mut studio = nested(scale);
            assert!(centre(&studio).distance(shining(studio.scene())[0].position.into()) < 1e-5);
            let lens = lens(&studio);
            let (point, rail) = studio.handle(&lens, handle).unwrap();
            let step = rail.unwrap_or(Vec3A::X) * 0.2 * studio.space().growth;
            let [from, to] = [point, point + step].map(|point| lens.project(point).unwrap());
            drag(&mut studio, handle, from, to);
            let landed = lens.project(studio.handle(&lens, handle).unwrap().0).unwrap();
            assert!(landed.distance(to) < 0.02 * from.distance(to), "{handle:?} at {scale}");
        }
    }
}

#[test]
fn an_axis_handle_moves_along_the_worlds_axis() {
    for scale in SCALES {
        for pick in [last_light, ball, |_: &Studio| group("Arm")] {
            let mut studio = nested(scale);
            studio.select(pick(&studio));
            let (lens, before) = (lens(&studio), centre(&studio));
            let tip = studio.handle(&lens, Handle::Axis(0)).unwrap().0;
            let [from, to] = [tip, tip + Vec3A::X].map(|point| lens.project(point).unwrap());
            drag(&mut studio, Handle::Axis(0), from, to);
            assert!(centre(&studio).distance(before + Vec3A::X) < 1e-3, "{scale}");
        }
    }
}

#[test]
fn in_a_flattened_group_a_drag_goes_as_near_as_it_can() {
    for scale in ["[1,0,1]", "[0,0,2]", "0"] {
        let mut studio = nested(scale);
        studio.select(ball(&studio));
        let (lens, before) = (lens(&studio), centre(&studio));
        let [from, to] = [Vec2::ZERO, Vec2::new(60.0, 30.0)].map(|step| lens.project(before).unwrap() + step);
        drag(&mut studio, Handle::Centre, from, to);
        let (miss, axes) = (lens.at_depth_of(before, to) - centre(&studio), studio.space().world_from_group.matrix3);
        assert!((axes.transpose() * miss).length() < 1e-4, "{scale}");
        assert_eq!(centre(&studio) == before, scale == "0");
    }
}

#[test]
fn aim_reaches_the_surface_that_was_clicked() {
    for scale in SCALES {
        let (mut studio, floor) = (nested(scale), Vec3A::new(-3.0, 0.0, 2.0));
        studio.aim(&lens(&studio), lens(&studio).project(floor).unwrap()).unwrap();
        let light = &shining(studio.scene())[0];
        assert!(floor.distance(light.target.into()) < 1e-3, "{scale}");
        assert!((light.range / floor.distance(light.position.into()) - 1.5).abs() < 1e-3, "{scale}");
    }
}

#[test]
fn a_click_takes_the_top_group_then_the_part_and_a_dot_its_light() {
    let mut studio = nested("[-1,2,1]");
    let (lens, dot) = (lens(&studio), centre(&studio));
    let click = |studio: &mut Studio, point: Vec3A| {
        studio.pick(&lens, lens.project(point).unwrap(), 12.0, &pick::dots(studio.scene()), false).unwrap();
        studio.active().cloned()
    };
    let model = studio.scene().bounds_around(Subject::Group("Top")).unwrap().centre();
    assert_eq!(click(&mut studio, model), group("Top"));
    assert_eq!(click(&mut studio, model), ball(&studio));
    assert_eq!(click(&mut studio, model), ball(&studio));
    assert_eq!(click(&mut studio, dot), last_light(&studio));
    studio.toggle(&group("Top").unwrap()).unwrap();
    assert_ne!(click(&mut studio, dot), last_light(&studio));
    assert_ne!(click(&mut studio, model), group("Top"));
}

#[test]
fn framing_looks_at_where_a_thing_shows() {
    let mut studio = nested("[2,0.5,1.5]");
    let framed = |studio: &mut Studio, item: Option<Item>| {
        studio.select(item);
        studio.frame(1.5).unwrap();
        Vec3A::from(studio.scene().camera().target)
    };
    let (light, lamp, part) = (shining(studio.scene()).remove(0), last_light(&studio), ball(&studio));
    let beam = Vec3A::from(light.position).midpoint(light.target.into());
    assert!(framed(&mut studio, lamp).distance(beam) < 1e-4);
    assert!(framed(&mut studio, part.clone()).distance(centre(&studio)) < 1e-4);
    let solid = centre(&studio);
    assert!(framed(&mut studio, group("Top")).distance(solid) < 1e-4);
    studio.toggle(&part.unwrap()).unwrap();
    assert!(framed(&mut studio, group("Top")).distance(beam) < 1e-4, "only the light is left");
}

#[test]
fn a_copy_lands_to_the_right_and_is_one_undo_step() {
    for scale in SCALES {
        for pick in [last_light, ball, |_: &Studio| group("Arm"), |_: &Studio| group("Top")] {
            let mut studio = nested(scale);
            studio.select(pick(&studio));
            let (before, document, original) =
                (centre(&studio), studio.scene().to_document(), studio.active().cloned());
            studio.duplicate().unwrap();
            assert_ne!(studio.active().cloned(), original);
            assert!(centre(&studio).distance(before + Vec3A::X * studio.unit()) < 1e-3, "{scale}");
            studio.undo().unwrap();
            assert!(studio.scene().to_document() == document);
        }
    }
}

#[test]
fn a_group_is_copied_and_deleted_with_all_that_is_in_it() {
    let mut studio = nested("1");
    let counts = |scene: &Scene| [scene.groups().len(), scene.lights().len(), scene.objects().len()];
    studio.select(group("Top"));
    studio.duplicate().unwrap();
    assert_eq!((counts(studio.scene()), &studio.active().cloned()), ([4, 2, 3], &group("Top 2")));
    studio.select(group("Top"));
    studio.delete().unwrap();
    assert_eq!(counts(studio.scene()), [2, 1, 2]);
}

#[test]
fn one_number_scales_a_group_and_keeps_its_proportions() {
    let mut studio = nested("[-1,2,1]");
    studio.select(group("Top"));
    assert_eq!(studio.read(&field("group.scale")), Some([2.0; 3]));
    // As when 0.5 is typed.
    [0.0, 0.5].into_iter().for_each(|size| studio.enter(&field("group.scale"), [size; 3]).unwrap());
    assert_eq!(studio.read(&field("group.axisScale")), Some([-0.25, 0.5, 0.25]));
    studio.enter(&field("group.axisScale"), [0.0; 3]).unwrap();
    studio.enter(&field("group.scale"), [3.0; 3]).unwrap();
    assert_eq!(studio.scene().group("Top").unwrap().scale, [3.0; 3]);
}

#[test]
fn solo_shows_a_light_as_it_shines_in_one_scene_that_is_kept() {
    for scale in ["[2,0.5,1.5]", "0"] {
        let (mut studio, mut show) = (nested(scale), Show::default());
        let light = shining(studio.scene()).remove(0);
        show.solo = true;
        let alone = shown(&mut show, &mut studio, shining).remove(0);
        assert_eq!((alone.position, alone.direction(), alone.range), (light.position, light.direction(), light.range));

        // A clone would have its objects at another address.
        let address = |scene: &Scene| scene.objects().values().next().map(std::ptr::from_ref);
        let first = shown(&mut show, &mut studio, address);
        studio.enter(&field("light.intensity"), [3.0; 3]).unwrap();
        assert_eq!(shown(&mut show, &mut studio, address), first);
    }
}

#[test]
fn lights_drift_about_their_place_in_the_world_and_not_while_hidden() {
    let (mut studio, mut show) = (opening(), Show::default());
    studio.select(group(MOVING));
    studio.enter(&field("group.position"), [50.0, 0.0, 0.0]).unwrap();
    studio.enter(&field("group.scale"), [0.01; 3]).unwrap();
    let home = shining(studio.scene());
    show.playing = true;
    assert!(show.advance(&studio, 1.0));
    let away = shown(&mut show, &mut studio, shining);
    assert_ne!(away, home);
    for (away, home) in away.iter().zip(home) {
        assert!(Vec3A::from(away.position).distance(home.position.into()) < 0.2 * home.range);
    }
    studio.set("group.visible", "0").unwrap();
    show.advance(&studio, 1.0);
    assert!(!show.advance(&studio, 1.0));
}

fn scattered_and_moved() -> Studio {
    let mut studio = opening();
    studio.scatter(20).unwrap();
    studio.select(group(SCATTERED));
    for (key, numbers) in [("position", [1.0, 2.0, 0.0]), ("rotation", [0.0, 40.0, 0.0]), ("scale", [2.0; 3])] {
        studio.enter(&field(&format!("group.{key}")), numbers).unwrap();
    }
    studio.select(last_light(&studio));
    studio
}

#[test]
fn the_slider_keeps_what_was_done_to_its_group() {
    let mut studio = scattered_and_moved();
    let before = shining(studio.scene());
    for total in [50, 20] {
        studio.scatter(total).unwrap();
        studio.end_gesture();
    }
    assert_eq!(shining(studio.scene()), before);
}

#[test]
fn a_light_that_leaves_the_scattered_ones_keeps_its_place_and_look() {
    let mut studio = scattered_and_moved();
    let before = shining(studio.scene());
    // As the panel does: it reads all three numbers, and writes them back.
    for _ in 0..2 {
        studio.enter(&field("light.position"), studio.read(&field("light.position")).unwrap()).unwrap();
        assert_eq!((studio.parent(), &shining(studio.scene())), (None, &before));
    }

    let mut studio = scattered_and_moved();
    let (lens, to) = (lens(&studio), Vec2::new(300.0, 200.0));
    let from = lens.project(centre(&studio)).unwrap();
    drag(&mut studio, Handle::Centre, from, to);
    assert!(lens.project(centre(&studio)).unwrap().distance(to) < 0.1);
}

#[test]
fn the_buffer_skips_the_lights_of_a_hidden_group() {
    let mut studio = nested("1");
    studio.add_light(manylights::LightKind::Point).unwrap();
    assert_eq!(studio.buffer_index(false), Some(1));
    studio.toggle(&group("Top").unwrap()).unwrap();
    assert_eq!(studio.buffer_index(false), Some(0));
    studio.select(studio.scene().lights().key_at(0).map(|&id| Item::Light(id)));
    assert_eq!(studio.buffer_index(false), None);
}

#[test]
fn the_list_is_a_tree_that_opens_where_there_are_lights_and_says_what_is_hidden() {
    let (mut studio, mut listing) = (nested("1"), Listing::default());
    let rows = |listing: &Listing, studio: &Studio| {
        let rows = (0..listing.len()).filter_map(|place| listing.row(studio, place));
        rows.map(|row| format!("{}{}: {}", ">".repeat(row.depth), row.label, row.off.unwrap_or("On")))
            .collect::<Vec<_>>()
    };
    studio.toggle(&group("Top").unwrap()).unwrap();
    listing.follow(&studio, "");
    let open = ["Top: Off", ">Arm: Group off", ">>Spot 1: Group off", ">>Sphere 2: Group off", "Plane 1: On"];
    assert_eq!(rows(&listing, &studio), open);
    studio.delete().unwrap();
    listing.follow(&studio, "");
    assert_eq!(rows(&listing, &studio), ["Top: Off", "Plane 1: On"]);
    listing.reveal(studio.scene(), &ball(&studio).unwrap());
    assert_eq!(listing.place_of(&ball(&studio).unwrap()), Some(2));
    listing.follow(&studio, "GROUP");
    assert_eq!(rows(&listing, &studio), ["Top: Off", "Arm: Group off"]);
}

#[test]
fn a_model_arrives_in_its_own_place_with_its_top_group_selected() {
    let mut model: Document = nested("[2,0.5,1.5]").scene().to_document();
    model.objects.remove(0);
    let place = Scene::from_document(model.clone()).unwrap().bounds();
    let (scene, top) = arrival::stage(model.clone(), 1.5).unwrap();
    assert_eq!((top, scene.bounds()), (group("Top"), place));

    let mut studio = nested("1");
    studio.add_model(model, false, 1.5).unwrap();
    assert_eq!(studio.active().cloned(), group("Top 2"));
    assert_eq!(studio.scene().bounds_around(Subject::Group("Top 2")).unwrap(), place);
}

#[test]
fn a_floor_goes_under_a_model_in_a_moved_group() {
    let mut studio = studio(r#"{"version":2,"groups":{"G":{"position":[9,5,0],"scale":4}},"objects":[{"group":"G"}]}"#);
    studio.add_floor().unwrap();
    assert!(centre(&studio).distance(Vec3A::new(9.0, 3.0, 0.0)) < 0.02);
}
