//! A frame does what an edit touched and no more, and still comes to what a new planner would.

use super::*;
use crate::Color;
use crate::scene::MeshHandle;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// A planner, with the vertex buffers that its uploads would leave on a GPU.
struct Mirror {
    planner: Planner,
    buffers: [Vec<u8>; StreamId::COUNT],
}

/// What one frame drew, and what it took.
struct Outcome {
    /// The bytes of each instance in the picture, after what it was drawn with.
    instances: Vec<(String, Vec<u8>)>,
    lights: Vec<LightProps>,
    stats: Stats,
    vertex_bytes: usize,
    shadow_casters: usize,
    clustered: bool,
}

impl Mirror {
    fn new() -> Self {
        Self { planner: Planner::new(256), buffers: Default::default() }
    }

    fn draw(&mut self, scene: &Scene) -> Outcome {
        let frame = plan(&mut self.planner, scene);
        let mut vertex_bytes = 0;
        for StreamUpload { stream, bytes, changed } in &frame.uploads.streams {
            let buffer = &mut self.buffers[*stream as usize];
            buffer.resize(buffer.len().max(bytes.len()), 0xff);
            changed.iter().for_each(|part| buffer[part.clone()].copy_from_slice(&bytes[part.clone()]));
            vertex_bytes += changed.iter().map(|part| part.len()).sum::<usize>();
        }
        let (mut instances, mut shadow_casters) = (Vec::new(), 0);
        for (draw, MeshDraw { mesh, triangles, material, stream, instances: range, .. }) in meshes(&frame) {
            let Some(material) = material else {
                shadow_casters += range.len();
                continue;
            };
            let mesh = if let MeshHandle::Shape(shape) = mesh { format!("{shape:?}") } else { "mesh".into() };
            let block = &frame.list.blocks.bytes()[material.block.offset..][..64];
            let how = format!("{mesh} {triangles:?} {:?} {block:?}", draw.state);
            let bytes = self.buffers[*stream as usize].chunks(size_of::<Instance>());
            if matches!(draw.program, ProgramKey::Surface(_)) {
                instances.extend(bytes.take(range.end).skip(range.start).map(|it| (how.clone(), it.to_vec())));
            }
        }
        instances.sort();
        let (stats, clustered) = (frame.stats.clone(), !frame.uploads.texels.is_empty());
        Outcome { instances, stats, vertex_bytes, shadow_casters, clustered, lights: self.planner.lights().to_vec() }
    }
}

/// Boxes a metre apart, under shadowed spots.
fn field(side: usize, spots: usize) -> Scene {
    let mut scene = Scene::default();
    scene.set_material("paint", Material::default()).unwrap();
    let at = |index: usize, y| [(index % side) as f32, y, -((index / side) as f32)];
    for index in 0..side * side {
        let object = Object { position: at(index, 0.0), scale: [0.5; 3], ..Object::default() };
        scene.add_object(Object { material: Some("paint".into()), ..object }).unwrap();
    }
    for index in (0..spots).map(|spot| spot * 7919 % (side * side)) {
        let spot =
            crate::SpotLight { position: at(index, 3.0), target: at(index, 0.0), range: 5.0, ..Default::default() };
        scene.add_light(crate::SpotLight { shadow: true, ..spot }).unwrap();
    }
    let middle = side as f32 / 2.0;
    let camera =
        Camera { position: [middle, 3.0 * middle, middle], target: [middle, 0.0, -middle], ..Camera::default() };
    scene.set_camera(camera).unwrap();
    scene
}

#[test]
fn moving_one_object_or_changing_one_material_touches_next_to_nothing() {
    let (mut scene, mut mirror) = (field(100, 200), Mirror::new());
    scene.add_light(crate::DirectionalLight { position: [1.0, 2.0, 1.0], shadow: true, ..Default::default() }).unwrap();
    let first = mirror.draw(&scene);
    assert!(first.instances.len() == 10_000 && first.shadow_casters > 10_000);

    let moved = *scene.objects().key_at(5050).unwrap();
    scene.update_object(moved, |object| object.position[0] += 0.25).unwrap();
    let next = mirror.draw(&scene);
    assert!((1..=12).contains(&next.stats.shadow_maps), "{} maps", next.stats.shadow_maps);
    assert!(next.shadow_casters * 50 < first.shadow_casters, "{} casters", next.shadow_casters);
    assert!(next.vertex_bytes * 50 < first.vertex_bytes && !next.clustered && next.stats.uploads == 0);

    scene.set_material("paint", Material { diffuse: Color::BLACK, ..Material::default() }).unwrap();
    let next = mirror.draw(&scene);
    assert_eq!((next.vertex_bytes, next.stats.shadow_maps, next.clustered), (0, 0, false));

    scene.update_object(moved, |object| object.tint = Color::BLACK).unwrap();
    let next = mirror.draw(&scene);
    assert_eq!((next.stats.draws, next.stats.shadow_maps), (1, 0));
}

fn edit(scene: &mut Scene, random: &mut Rng) -> crate::Result<crate::scene::Edit> {
    let object = scene.objects().key_at(random.usize(..=scene.objects().len())).copied().unwrap_or_else(Id::fresh);
    let light = scene.lights().key_at(random.usize(..=scene.lights().len())).copied().unwrap_or_else(Id::fresh);
    let name = |random: &mut Rng| ["a", "b", "c", "d"][random.usize(..4)].to_owned();
    let place = |random: &mut Rng| [random.f32() * 90.0 - 30.0, random.f32(), -random.f32() * 30.0];
    match random.u8(..17) {
        0..=2 => scene.update_object(object, |object| object.position = place(random)),
        3 => scene.update_object(object, |object| object.visible ^= true),
        4 => scene.update_object(object, |it| (it.group, it.material) = (Some(name(random)), Some(name(random)))),
        5 => scene.update_object(object, |object| object.face_materials = vec![name(random); random.usize(..3)]),
        6 => scene.update_object(object, |it| (it.tint, it.shape) = (Color::grey(random.f32()), Shape::mesh("mesh"))),
        7 => scene.remove_object(object),
        8 => scene.apply(Change::Object(Id::fresh(), Some(Object { position: place(random), ..Object::default() }))),
        9 => {
            let alpha_mode = [AlphaMode::Opaque, AlphaMode::Mask, AlphaMode::Blend][random.usize(..3)];
            let material = Material { alpha_mode, unlit: random.bool(), opacity: random.f32(), ..Material::default() };
            scene.set_material(name(random), material)
        }
        10 | 11 => {
            let (group, scale) = (random.bool().then(|| name(random)), [1.0, random.f32() * 2.0 - 0.5, 1.0]);
            let visible = random.u8(..4) > 0;
            scene.set_group(
                name(random),
                Group { position: [random.f32(); 3], scale, visible, group, ..Group::default() },
            )
        }
        12 => scene.update_light(light, |light| (light.group, light.shadow) = (Some(name(random)), random.bool())),
        13 => scene.update_light(light, |light| (light.enabled, light.position) = (random.bool(), place(random))),
        14 => scene.set_mesh("mesh", Mesh { positions: (0..9).map(|_| random.f32()).collect(), ..Mesh::default() }),
        15 if random.u8(..4) == 0 => scene.remove_group(&name(random)),
        _ => {
            let transform = [place(random), [0.0; 3], [1.0; 3]];
            scene.set_object_transforms_from(random.usize(..400), transform.as_flattened()).map(|()| Default::default())
        }
    }
}

#[test]
fn after_any_edits_a_frame_is_the_one_that_a_new_planner_makes() {
    let (mut scene, mut mirror, random) = (field(30, 12), Mirror::new(), &mut Rng::with_seed(3));
    let (mut undos, mut patched) = (Vec::new(), 0);
    for step in 0..500 {
        // Now and then more than the journals hold.
        for _ in 0..if step % 100 == 99 { 3000 } else { random.usize(1..4) } {
            match random.u8(..8) {
                0 => undos.pop().into_iter().for_each(|undo| _ = scene.apply(undo)),
                _ => undos.extend(edit(&mut scene, random)),
            }
        }
        let (ours, fresh) = (mirror.draw(&scene), Mirror::new().draw(&scene));
        assert!(ours.instances == fresh.instances, "the instances at step {step}");
        let unshadowed = |light: &LightProps| LightProps { shadow_slot: light.shadow_slot.min(1), ..*light };
        assert!(
            ours.lights.iter().map(unshadowed).eq(fresh.lights.iter().map(unshadowed)),
            "the lights at step {step}"
        );
        patched += usize::from(ours.vertex_bytes * 4 < fresh.vertex_bytes);
    }
    assert!(patched > 150, "only {patched} frames were patched");
}
