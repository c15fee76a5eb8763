use super::fields::Field;
use super::gizmo::Handle;
use super::listing::Listing;
use super::pick::Lens;
use super::show::Show;
use super::{Identity, Item, Studio, arrival, code};
use crate::presets;
use crate::saves::parts::{Packed, assemble};
use manylights::glam::{Vec2, Vec3A};
use manylights::{Document, LightKind, Scene, Shape, limits};
use std::collections::BTreeMap;

mod groups;
mod luminaires;
mod rigs;
mod units;
mod versions;

#[rustfmt::skip]
#[path = "../../../../../tests/fixtures/copied.rs"]
mod copied;

fn studio(json: &str) -> Studio {
    Studio::new(Scene::from_document(Document::from_json(json).unwrap()).unwrap(), Identity::new("Test"))
}

fn preset(name: &str) -> manylights::Result<Scene> {
    presets::framed(presets::make(name, &presets::ALL)?, 1.5)
}

fn opening() -> Studio {
    Studio::new(preset(presets::OPENING).unwrap(), Identity::new("Opening"))
}

fn field(key: &str) -> Field {
    Field::all().into_iter().find(|field| field.key() == key).unwrap()
}

impl Studio {
    /// Writes all of a field's numbers.
    fn enter(&mut self, field: &Field, numbers: [f32; 3]) -> manylights::Result<()> {
        self.write(field, numbers.map(Some))
    }
}

fn last_light(studio: &Studio) -> Option<Item> {
    studio.scene().lights().iter().next_back().map(|(&id, _)| Item::Light(id))
}

fn lens(studio: &Studio) -> Lens {
    Lens { camera: studio.scene().camera().clone(), size: Vec2::new(800.0, 600.0) }
}

fn random_step(studio: &mut Studio, dice: &mut fastrand::Rng) -> manylights::Result<()> {
    let scene = studio.scene();
    let lights = scene.lights().iter().map(|(&id, _)| Item::Light(id));
    let objects = scene.objects().iter().map(|(&id, _)| Item::Object(id));
    let items: Vec<_> =
        lights.chain(objects).chain(scene.groups().iter().map(|it| Item::Group(it.0.clone()))).collect();
    let parent = dice.choice(scene.groups().iter().map(|it| it.0.clone()).collect::<Vec<_>>());
    let count = dice.usize(1..4);
    studio.select_all((0..count).filter_map(|_| dice.choice(&items).cloned()).collect());
    let settings = [
        "light.type",
        "light.shadow",
        "object.visible",
        "group.visible",
        "material.alphaMode",
        "material.shading",
        "light.unit",
        "group.name",
        "environment.sky",
        "environment.clipPlane",
        "environment.haze",
        "environment.bloom",
        "light.bulb",
        "light.mirrored",
    ];
    match dice.u8(..17) {
        12 => studio.set("light.cookie", dice.choice(["", presets::cookies::BLINDS, "Tiles", "Missing"]).unwrap()),
        13 => studio.add_profiles(vec![luminaires::downlight(dice.choice([1.0, 900.0]).unwrap(), 60)]).map(drop),
        0 => studio.add_light(dice.choice([LightKind::Point, LightKind::Spot]).unwrap()),
        1 => studio.add_shape("Box", Shape::cube(1.0)),
        2 => studio.duplicate(),
        3 => studio.delete(),
        4 => (0..3).try_for_each(|_| studio.scatter(dice.usize(..30))),
        5 => studio.set(dice.choice(settings).unwrap(), &dice.u8(..3).to_string()),
        6 if dice.u8(..5) == 0 => {
            preset("one-of-each").map(|scene| assert!(studio.open(scene, Identity::new("Other"))))
        }
        7 => studio.group_selection(),
        8 => studio.ungroup(),
        9 => studio.move_into(parent.as_deref()),
        10 => studio.own_materials(),
        11 => {
            studio.start_repeat()?;
            studio.set("repeat.pattern", &dice.u8(..3).to_string())?;
            studio.enter(&field("repeat.count"), [dice.u8(..6).into(); 3])
        }
        _ => {
            let field = dice.choice(Field::all()).unwrap();
            (0..3).try_for_each(|_| studio.enter(&field, [0.0; 3].map(|_| dice.i8(-2..9).into())))
        }
    }
}

#[test]
fn random_work_undoes_and_redoes_exactly_and_is_always_saved() {
    for seed in 0..20 {
        let (mut studio, dice) = (opening(), &mut fastrand::Rng::with_seed(seed));
        let (mut stored, mut storage) = (Packed::default(), BTreeMap::new());
        let (mut show, mut listing) = (Show::default(), Listing::default());
        show.playing = true;
        let mut states = vec![studio.scene().to_document()];
        for _ in 0..40 {
            let version = studio.version();
            let _ = random_step(&mut studio, dice);
            let state = studio.scene().to_document();
            let [kept, fresh] = [&mut listing, &mut Listing::default()].map(|listing| {
                listing.follow(&studio, "");
                listing.items(0, listing.len())
            });
            assert_eq!(kept, fresh, "seed {seed}");
            if studio.version() != version {
                states.push(state.clone());
            }
            show.solo = dice.bool();
            show.advance(&studio, 0.2);
            show.with_scene(&mut studio, &mut |_| Ok(())).unwrap();
            for (part, bytes) in stored.catch_up(studio.scene(), false) {
                storage.insert(part, bytes);
            }
            assert!(
                assemble(&mut storage.values().flatten().map(|bytes| bytes.to_vec())).unwrap().to_document() == state,
                "seed {seed}"
            );
        }
        for state in states.iter().rev() {
            assert!(studio.scene().to_document() == *state, "undo, seed {seed}");
            studio.undo().unwrap();
        }
        assert_eq!((studio.can_step(), &*studio.identity().title), ([false, true], "Opening"));
        for state in &states {
            assert!(studio.scene().to_document() == *state, "redo, seed {seed}");
            studio.redo().unwrap();
        }
    }
}

#[test]
fn each_cone_angle_pushes_the_other() {
    let mut studio = opening();
    let angles = |studio: &Studio| studio.light().map(|(_, light)| (light.inner_angle(), light.outer_angle));
    studio.enter(&field("light.innerAngle"), [50.0; 3]).unwrap();
    assert_eq!(angles(&studio), Some((50.0, 50.0)));
    studio.enter(&field("light.outerAngle"), [10.0; 3]).unwrap();
    assert_eq!(angles(&studio), Some((10.0, 10.0)));
}

#[test]
fn a_point_light_on_its_target_becomes_any_type() {
    for kind in ["0", "2"] {
        let mut studio = studio(r#"{"version":1,"lights":[{"type":"point","position":[0,0,0],"innerAngle":80}]}"#);
        studio.set("light.type", kind).unwrap();
        assert_eq!(studio.setting("light.type").unwrap(), kind);
        assert_eq!(studio.light().unwrap().1.direction(), Vec3A::NEG_Y);
    }
}

#[test]
fn a_refused_value_in_a_gesture_keeps_the_one_before() {
    let (mut studio, range) = (opening(), field("light.range"));
    studio.enter(&range, [4.0; 3]).unwrap();
    assert!(studio.enter(&range, [0.0; 3]).unwrap_err().to_string().starts_with("Key: Range must be above 0"));
    assert_eq!(studio.read(&range), Some([4.0; 3]));
}

#[test]
fn a_cancelled_gesture_leaves_no_trace() {
    let mut studio = opening();
    studio.scatter(20).unwrap();
    studio.cancel_gesture().unwrap();
    assert!(!studio.identity().worked);

    studio.scatter(20).unwrap();
    studio.select(last_light(&studio));
    studio.duplicate().unwrap();
    studio.undo().unwrap();
    let (before, selected) = (studio.scene().to_document(), studio.active().cloned());
    studio.scatter(7).unwrap();
    studio.cancel_gesture().unwrap();
    assert!(studio.scene().to_document() == before);
    assert_eq!((studio.can_step(), studio.active().cloned()), ([true; 2], selected));
}

#[test]
fn a_scattered_light_that_was_touched_is_left_alone() {
    let touches: [fn(&mut Studio) -> manylights::Result<()>; 6] = [
        |studio| studio.set("light.name", "Mine"),
        |studio| studio.set("light.shadow", "1"),
        |studio| studio.enter(&field("light.color"), [1.0, 0.0, 0.0]),
        |studio| studio.toggle(&studio.active().cloned().unwrap()),
        |studio| studio.move_into(None),
        Studio::duplicate,
    ];
    for (index, touch) in touches.into_iter().enumerate() {
        let mut studio = opening();
        studio.scatter(20).unwrap();
        studio.select(last_light(&studio));
        touch(&mut studio).unwrap();
        let light = studio.light().unwrap().1.clone();
        for (total, expected) in [(50, 50), (0, 6)] {
            studio.scatter(total).unwrap();
            studio.end_gesture();
            assert_eq!((studio.light().unwrap().1, studio.scene().lights().len()), (&light, expected), "{index}");
        }
    }
}

#[test]
fn what_is_added_suits_the_exposure_of_the_scene() {
    let guest = |exposure: f32| {
        let light = r#"{"type":"directional","intensity":1000,"group":"G"}"#;
        let rest = r#""groups":{"G":{}},"objects":[{"group":"G"}],"materials":{"Glow":{"emissive":[1,1,1]}}"#;
        Document::from_json(&format!(r#"{{"version":1,"exposure":{exposure},"lights":[{light}],{rest}}}"#)).unwrap()
    };
    for exposure in [0.001, 1.0] {
        let mut studio = studio(&format!(r#"{{"version":1,"exposure":{exposure},"lights":[{{"type":"point"}}]}}"#));
        let before = studio.scene().to_document();
        studio.add_model(guest(1.0), false, 1.5).unwrap();
        studio.add_scene(guest(0.002)).unwrap();
        let after = studio.scene().to_document();
        assert_eq!((after.exposure, &after.camera, &after.lights[0]), (exposure, &before.camera, &before.lights[0]));
        assert!((0.1..0.3).contains(&(after.lights[1].intensity * exposure)));
        assert!((after.lights[2].intensity * exposure - 2.0).abs() < 1e-3);
        assert!((after.materials.get("Glow").unwrap().emissive.0[0] * exposure - 1.0).abs() < 1e-3);
    }
}

#[test]
fn only_a_flat_model_is_lifted_off_the_floor() {
    for (shape, lifted) in [("plane", true), ("box", false)] {
        let model = format!(
            r#"{{"version":1,"groups":{{"G":{{}}}},"objects":[{{"shape":{{"type":"{shape}"}},"group":"G"}}]}}"#
        );
        let mut studio = studio(r#"{"version":1}"#);
        studio.add_model(Document::from_json(&model).unwrap(), false, 1.5).unwrap();
        assert_eq!(studio.scene().bounds().centre().y > 0.0, lifted);
    }
}

#[test]
fn sliders_suit_the_size_of_the_scene() {
    let tiny = studio(r#"{"version":1,"exposure":0.001,"camera":{"position":[0,0.04,0.08],"near":0.001}}"#);
    assert_eq!(opening().span(&field("light.position"), 1.0), [-10.0, 10.0, 0.1]);
    assert_eq!(opening().span(&field("light.position"), 5000.0), [4990.0, 5010.0, 0.1]);
    assert_eq!(tiny.span(&field("light.position"), 0.0), [-0.1, 0.1, 0.001]);
    assert_eq!(tiny.span(&field("light.intensity"), 800.0), [0.0, 10_000.0, 10.0]);
}

#[test]
fn every_handle_of_a_light_follows_the_pointer() {
    for &(handle, name) in &Handle::ALL[..7] {
        let mut studio = opening();
        let (lens, before) = (lens(&studio), studio.scene().to_document());
        let (point, rail) = studio.handle(&lens, handle).unwrap();
        let [from, to] = [point, point + rail.unwrap_or(Vec3A::X) * 0.4].map(|point| lens.project(point).unwrap());
        let grip = studio.grip(&lens, handle, from).unwrap();
        [from.midpoint(to), to].into_iter().for_each(|place| studio.drag(&lens, &grip, place).unwrap());
        let moved = match handle {
            // An arm keeps its length on screen, so it is the light that moves as far.
            Handle::Axis(_) => {
                point + Vec3A::from(studio.light().unwrap().1.position) - Vec3A::from(before.lights[0].position)
            }
            _ => studio.handle(&lens, handle).unwrap().0,
        };
        assert!(lens.project(moved).unwrap().distance(to) < 0.1, "{name}");
        studio.undo().unwrap();
        assert!(studio.scene().to_document() == before, "{name}");
    }
}

#[test]
fn motion_and_solo_change_only_what_shows() {
    let (mut studio, mut show) = (opening(), Show::default());
    let shown = |show: &mut Show, studio: &mut Studio| {
        let mut lights = Vec::new();
        let mut look = |scene: &Scene| {
            lights.extend(scene.lights().values().cloned());
            Ok(())
        };
        show.with_scene(studio, &mut look).unwrap();
        lights
    };
    let home = shown(&mut show, &mut studio);
    show.playing = true;
    assert!(show.advance(&studio, 1.0));
    assert_ne!(shown(&mut show, &mut studio), home);
    show.playing = false;
    assert!(show.advance(&studio, 1.0) && !show.advance(&studio, 1.0));
    assert_eq!(shown(&mut show, &mut studio), home);
    show.solo = true;
    assert_eq!(shown(&mut show, &mut studio), home[..1]);
    assert_eq!(studio.can_step(), [false; 2]);
    studio.set("light.enabled", "0").unwrap();
    assert!(!shown(&mut show, &mut studio)[0].enabled);
}

#[test]
fn the_most_lights_are_listed_searched_and_saved_in_small_parts() {
    let (mut studio, mut listing, mut stored) = (opening(), Listing::default(), Packed::default());
    studio.scatter(limits::LIGHTS).unwrap();
    assert!(studio.scatter(limits::LIGHTS + 1).is_err() && studio.add_light(LightKind::Point).is_err());
    studio.end_gesture();
    while listing.follow(&studio, " POINT 6553") {}
    assert_eq!(listing.len(), 8);
    assert_eq!(listing.row(&studio, 7).unwrap().label, "Point 65536");

    let turns = std::iter::repeat_with(|| stored.pack_some(studio.scene())).take_while(|is_done| !is_done).count();
    assert!(turns >= 16, "a few chunks at a time");
    stored.catch_up(studio.scene(), true);
    studio.select(listing.item(7));
    studio.enter(&field("light.intensity"), [2.0; 3]).unwrap();
    while listing.follow(&studio, "point 6553") {}
    studio.enter(&field("light.intensity"), [3.0; 3]).unwrap();
    assert!(!listing.follow(&studio, "point 6553"), "a slider costs the list nothing");
    let parts: Vec<_> = stored.catch_up(studio.scene(), false).into_iter().map(|write| write.0).collect();
    assert_eq!(parts, ["head", "lights/0063"]);
    studio.undo().unwrap();
    studio.scatter(0).unwrap();
    assert!(studio.scene().to_document() == opening().scene().to_document());
}

#[test]
fn presets_hold_what_their_buttons_say() {
    let html = include_str!("../../../../../www/index.html");
    for (name, _) in presets::ALL {
        assert!(preset(name).is_ok() && html.contains(&format!("thumbnails/{name}.webp")), "{name}");
    }
    let street_lamps = preset("town").unwrap().lights().values().filter(|light| light.name == "Street lamp").count();
    assert!(html.contains("4,032 street lamps") && street_lamps == 4032);
    assert_eq!(preset("fireflies").unwrap().objects().len(), 10_000);
}

#[test]
fn a_model_gets_a_rig_only_if_it_is_dark() {
    for (lights, expected) in [("", 3), (r#"{"type":"spot","intensity":10000,"position":[0,900,0],"range":2000}"#, 1)] {
        let object = r#"{"scale":[500,500,500],"group":"G"}"#;
        let model = format!(r#"{{"version":1,"groups":{{"G":{{}}}},"objects":[{object}],"lights":[{lights}]}}"#);
        let (scene, group) = arrival::stage(Document::from_json(&model).unwrap(), 1.5).unwrap();
        assert_eq!((group, scene.lights().len()), (Some(Item::Group("G".into())), expected));
        assert_eq!(
            (scene.environment().exposure < 0.01, scene.environment().sky.is_none()),
            (expected == 1, expected == 1)
        );
        assert!(Vec3A::from(scene.camera().position).length() > 500.0);
    }
}

#[test]
fn new_things_land_outside_a_model_and_a_floor_under_it() {
    for radius in [0.01, 1.0, 500.0] {
        let ball = format!(r#"{{"shape":{{"type":"sphere","radius":{radius}}},"position":[0,{radius},0]}}"#);
        let mut studio = studio(&format!(r#"{{"version":1,"objects":[{ball}]}}"#));
        studio.frame(1.5).unwrap();
        // Close up, as for work on a detail.
        studio.look(manylights::Camera { fov_y: 20.0, ..studio.scene().camera().clone() });
        let outside = |position: [f32; 3]| Vec3A::from(position).distance(Vec3A::Y * radius) > radius;
        studio.add_floor().unwrap();
        let floor = studio.scene().bounds_of(studio.object().unwrap().1);
        assert!((-0.01 * radius..0.0).contains(&floor.max.y) && floor.max.x > 3.0 * radius);
        studio.add_light(LightKind::Point).unwrap();
        assert!(outside(studio.light().unwrap().1.position));
        studio.add_shape("Box", Shape::cube(1.0)).unwrap();
        assert!(outside(studio.object().unwrap().1.position));
    }
    assert!(studio(r#"{"version":1}"#).add_floor().is_ok());
}

#[test]
fn the_copied_rust_builds_the_same_scene() {
    let fixture = include_str!("../../../../../tests/fixtures/copied.rs");
    assert_eq!(code::rust(&copied::scene().unwrap()), fixture, "open scene-v2.json and use Copy as Rust to renew it");
}

#[test]
fn a_lights_cookie_profile_and_bulb_are_saved_and_copied_as_code() {
    let mut scene = Scene::default();
    let ies = "IESNA:LM-63-2002\nTILT=NONE\n1 1000 1 2 1 1 2 0 0 0\n1 1 10\n0 90\n0\n100 0\n";
    scene.set_profile("Down", manylights::scene::Profile::from_ies(ies).unwrap()).unwrap();
    scene.set_image("Blinds", manylights::Image::pixels(1, 1, vec![255; 4])).unwrap();
    let (cookie, profile) = (Some("Blinds".into()), Some("Down".into()));
    scene
        .add_light(manylights::Light {
            kind: LightKind::Spot,
            cookie,
            profile,
            bulb: true,
            mirrored: true,
            ..Default::default()
        })
        .unwrap();
    let parts = BTreeMap::from_iter(Packed::default().catch_up(&scene, true));
    assert!(
        assemble(&mut parts.values().flatten().map(|bytes| bytes.to_vec())).unwrap().to_document()
            == scene.to_document()
    );
    assert!(
        code::javascript(&scene)
            .contains("  bulb: true,\n  mirrored: true,\n  cookie: \"Blinds\",\n  profile: \"Down\",\n")
    );
}
