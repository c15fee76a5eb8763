//! Random edits, undos, loads, resizes and context losses. `STRESS_STEPS=10000` at build time makes a long run.

use crate::rig::*;
use fastrand::Rng;
use manylights::scene::{AlphaMode, Change, Edit, Id, Profile, Properties, Shading};
use manylights::{Document, Group, Image, Light, LightKind, Material, Object, Result, Scene, Shape, TextureMap};
use wasm_bindgen_test::wasm_bindgen_test;

/// Sets one number to a likely value or, now and then, a wild one.
fn nudge<T: Properties>(part: &mut T, random: &mut Rng) {
    let property = &T::PROPERTIES[random.usize(..T::PROPERTIES.len())];
    let (low, high) = property.slider.clone().into_inner();
    let mut number = || match random.u8(..40) {
        0 => [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-30, 1e11][random.usize(..6)],
        _ => low + (high - low) * random.f32(),
    };
    (property.set)(part, [number(), number(), number()]);
}

/// Two times in three, a part with one number changed.
fn maybe<T: Properties + Default>(random: &mut Rng) -> Option<T> {
    let mut part = T::default();
    nudge(&mut part, random);
    (random.u8(..3) > 0).then_some(part)
}

fn some<T>(ids: impl Iterator<Item = Id<T>>, random: &mut Rng) -> Id<T> {
    random.choice(ids.collect::<Vec<_>>()).unwrap_or_else(Id::fresh)
}

fn edit(scene: &mut Scene, random: &mut Rng) -> Result<Edit> {
    let light = some(scene.lights().iter().map(|(&id, _)| id), random);
    let object = some(scene.objects().iter().map(|(&id, _)| id), random);
    let kind = [LightKind::Directional, LightKind::Point, LightKind::Spot][random.usize(..3)];
    let name = |random: &mut Rng| random.u8(..3).to_string();
    match random.u8(..27) {
        0..=2 => scene.update_light(light, |light| nudge(light, random)),
        3 => {
            scene.update_light(light, |it| (it.kind, it.shadow, it.enabled) = (kind, random.bool(), random.u8(..4) > 0))
        }
        4 => scene.apply(Change::Light(Id::fresh(), Some(Light { kind, intensity: 0.1, ..Light::default() }))),
        5 => scene.remove_light(light),
        6 | 7 => scene.update_object(object, |object| nudge(object, random)),
        8 => {
            let shape =
                [Shape::torus(1.0, 0.3), Shape::cylinder(0.5, 2.0), Shape::plane(3.0, 3.0)][random.usize(..3)].clone();
            scene.apply(Change::Object(
                Id::fresh(),
                Some(Object { shape, material: Some("n".into()), ..Object::default() }),
            ))
        }
        9 => scene.remove_object(object),
        10 => scene.set_image("i", Image::pixels(2, 1, (0..8).map(|_| random.u8(..)).collect())),
        11 => {
            let alpha_mode = [AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend][random.usize(..3)];
            let mut material = Material {
                diffuse_map: random.bool().then(|| TextureMap::new("i")),
                alpha_mode,
                shading: if random.bool() { Shading::BlinnPhong } else { Shading::MetallicRoughness },
                ..Material::default()
            };
            nudge(&mut material, random);
            scene.set_material("n", material)
        }
        12 => scene.update_environment(|environment| nudge(environment, random)),
        13 if random.u8(..4) == 0 => {
            let lights = swarm([1, 4, 30, 146, 300][random.usize(..5)], 14.0, random.u64(..));
            let objects = [floor(14.0), block([0.0, 1.0, 0.0], [1.0; 3])];
            scene
                .load(Document::from_json(&with(stage(lights), serde_json::json!({ "objects": objects })).to_string())?)
        }
        14 => {
            let mut group =
                Group { visible: random.u8(..5) > 0, group: random.bool().then(|| name(random)), ..Group::default() };
            nudge(&mut group, random);
            scene.set_group(name(random), group)
        }
        15 => scene.update_object(object, |object| object.group = Some(name(random))),
        16 => scene.update_light(light, |light| light.group = Some(name(random))),
        17 => scene.remove_group(&name(random)),
        18 => scene.update_environment(|environment| {
            environment.sky = maybe(random);
            environment.sky.iter_mut().for_each(|sky| {
                (sky.image, sky.visible) = (random.bool().then(|| "i".into()), random.bool());
            });
        }),
        19 => scene.update_environment(|it| (it.haze, it.bloom) = (maybe(random), maybe(random))),
        20 => {
            let [axis, side] = [(); 2].map(|()| random.u32(1..900));
            let file = format!("TILT=NONE\n1 -1 1 2 2 1 2 0 0 0 1 1 9\n0 90\n0 90\n{axis} {side} {axis} 0");
            scene.set_profile("p", Profile::from_ies(&file)?)
        }
        21 | 22 => {
            scene.update_light(light, |it| (it.kind, it.cookie) = (LightKind::Spot, random.bool().then(|| "i".into())))
        }
        23 => scene.update_light(light, |light| light.profile = random.bool().then(|| "p".into())),
        24 => scene.update_light(light, |it| (it.bulb, it.radius) = (random.bool(), 0.3 * random.f32())),
        _ => scene.set_camera(scene.camera().orbited(random.f32() - 0.5, random.f32() * 0.2 - 0.1)),
    }
}

#[wasm_bindgen_test]
async fn a_long_life_ends_in_the_picture_that_a_new_renderer_draws() {
    let steps: u32 = option_env!("STRESS_STEPS").map_or(300, |steps| steps.parse().unwrap());
    let (mut rig, mut random) = (Rig::new(48, 36), Rng::with_seed(9));
    let (mut scene, mut undos, mut lost) = (scene(&stage(swarm(5, 14.0, 1))), Vec::<(Edit, Document)>::new(), false);
    for step in 1..=steps {
        let before = scene.to_document();
        match random.u8(..100) {
            0..=9 => undos.pop().into_iter().for_each(|(undo, document)| {
                scene.apply(undo).unwrap();
                assert_eq!(scene.to_document(), document, "undo at step {step}");
            }),
            10..=12 => rig.spy.canvas().set_width(random.u32(1..80)),
            chance if chance == 13 || lost && chance < 50 => {
                lost = !lost;
                rig.spy.set_lost(lost).await;
            }
            _ => match edit(&mut scene, &mut random) {
                Ok(undo) => undos.push((undo, before)),
                Err(_) => assert_eq!(scene.to_document(), before, "a refusal at step {step}"),
            },
        }
        rig.renderer.render(&scene).unwrap();
        if !lost && step % 100 == 0 {
            let (ours, canvas) = (rig.draw(&scene), rig.spy.canvas());
            let saved = Scene::from_document(Document::from_json(&scene.to_document().to_json()).unwrap()).unwrap();
            let fresh = Rig::new(canvas.width() as usize, canvas.height() as usize).draw(&saved);
            assert_eq!(ours.differing(&fresh, 3), 0, "the picture at step {step}");
        }
    }
    let spare = Rig::new(1, 1);
    drop(std::mem::replace(
        &mut rig.renderer,
        manylights::Renderer::new(&spare.spy.canvas(), Default::default()).unwrap(),
    ));
    assert_eq!(rig.spy.live(), 0);
}
