mod edits;

use super::*;
use crate::scene::{AlphaMode, Change, Properties};
use crate::{Group, Light, LightKind, Material, Mesh, Object, Shape};
use fastrand::Rng;
// Also run as wasm, whose SIMD treats NaN differently.
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const VIEWPORT: Viewport = Viewport { width: 640, height: 480, pixel_ratio: 1.0, aspect: 4.0 / 3.0 };

fn plan<'a>(planner: &'a mut Planner, scene: &Scene) -> Frame<'a> {
    planner.plan(
        scene,
        &[],
        VIEWPORT,
        &Display::default(),
        Options { chunks: &Default::default(), quirks: Default::default() },
    )
}

fn meshes<'a>(frame: &Frame<'a>) -> impl Iterator<Item = (&'a Draw, &'a MeshDraw)> + use<'a> {
    frame
        .list
        .draws
        .iter()
        .filter_map(|draw| if let Primitives::Mesh(mesh) = &draw.primitives { Some((draw, mesh)) } else { None })
}

#[test]
fn only_a_mesh_that_fills_much_of_the_picture_has_a_depth_pre_pass() {
    let mut scene = Scene::default();
    scene.set_mesh("house", crate::geometry::UnitShape::Box.mesh().unwrap()).unwrap();
    for (shape, scale) in [(Shape::mesh("house"), 30.0), (Shape::mesh("house"), 0.5), (Shape::cube(1.0), 30.0)] {
        scene.add_object(Object { shape, scale: [scale; 3], ..Object::default() }).unwrap();
    }
    let mut planner = Planner::new(256);
    let mut pre_pass = |scene: &Scene| {
        let frame = plan(&mut planner, scene);
        meshes(&frame)
            .filter(|(draw, _)| draw.state.writes == Writes::DepthBehind)
            .map(|(_, it)| it.instances.len())
            .sum::<usize>()
    };
    assert_eq!(pre_pass(&scene), 0);
    (0..20).for_each(|_| _ = scene.add_light(Light::default()).unwrap());
    assert_eq!(pre_pass(&scene), 1);
    scene.update_environment(|environment| environment.clip_plane = Some(Default::default())).unwrap();
    assert_eq!(pre_pass(&scene), 0);
}

#[test]
fn draws_go_by_program_and_then_front_to_back_with_blended_ones_last() {
    let mut scene = Scene::default();
    scene
        .set_material("glass", Material { alpha_mode: AlphaMode::Blend, opacity: 0.5, ..Material::default() })
        .unwrap();
    for (name, z) in
        [("glass", 1.0), ("lit", -2.0), ("unlit", 0.0), ("glass", -1.0), ("lit too", 2.0), ("unlit too", 3.0)]
    {
        if name != "glass" {
            scene.set_material(name, Material { unlit: name.starts_with("unlit"), ..Material::default() }).unwrap();
        }
        scene.add_object(Object { material: Some(name.into()), position: [0.0, 0.0, z], ..Object::default() }).unwrap();
    }
    scene.add_object(Object { position: [0.0, 0.0, 50.0], ..Object::default() }).unwrap();
    let mut planner = Planner::new(256);
    let frame = plan(&mut planner, &scene);
    let stream =
        |draw: &MeshDraw| bytemuck::cast_slice::<_, Instance>(frame.uploads.streams[draw.stream as usize].bytes);
    let instances = meshes(&frame).flat_map(|(_, mesh)| &stream(mesh)[mesh.instances.clone()]);
    assert_eq!(instances.map(|instance| instance.rows[2][3]).collect::<Vec<_>>(), [2.0, -2.0, 3.0, 0.0, -1.0, 1.0]);
    assert_eq!(frame.list.draws.len(), 5);
}

#[test]
fn many_meshes_change_their_material_seldom() {
    let mut scene = Scene::default();
    (0..8).for_each(|number| _ = scene.set_material(number.to_string(), Material::default()).unwrap());
    for number in 0..800 {
        let shape = crate::Shape::Sphere { radius: 0.1, segments: 3 + number % 40, rings: 2 + number / 40 };
        let (material, position) = (Some((number % 8).to_string()), [0.0, 0.0, number as f32 / -400.0]);
        scene.add_object(Object { shape, material, position, ..Object::default() }).unwrap();
    }
    let mut planner = Planner::new(256);
    let materials: Vec<_> =
        meshes(&plan(&mut planner, &scene)).map(|(_, mesh)| mesh.material.unwrap().handle).collect();
    assert_eq!(materials.len(), 800);
    assert!(materials.chunk_by(PartialEq::eq).count() <= 16);
}

#[test]
fn a_frame_in_which_nothing_moved_sends_only_its_blocks() {
    let mut scene = Scene::default();
    scene.add_object(Object::default()).unwrap();
    (0..20).for_each(|_| _ = scene.add_light(Light { shadow: true, ..Light::default() }).unwrap());
    let mut planner = Planner::new(256);
    let mut sent = || {
        let Frame { uploads, list, .. } = plan(&mut planner, &scene);
        let vertices = uploads.streams.iter().any(|stream| !stream.changed.is_empty());
        [uploads.lights.is_some(), !uploads.texels.is_empty(), vertices, list.passes.len() > 1]
    };
    assert_eq!([sent(), sent()], [[true; 4], [false; 4]]);
}

#[test]
fn cookies_keep_their_layers_until_a_smaller_texture_would_do() {
    let (mut planner, mut scene) = (Planner::new(256), Scene::default());
    let lights = ["a", "b", "c", "d"].map(|name| {
        scene.set_image(name, crate::Image::pixels(1, 1, vec![0; 4])).unwrap();
        scene.add_light(Light { kind: LightKind::Spot, cookie: Some(name.into()), ..Light::default() }).unwrap()
    });
    let all = plan(&mut planner, &scene).patterns.to_vec();
    let mut switch = |light: usize, enabled| {
        scene.update_light(lights[light], |light| light.enabled = enabled).unwrap();
        plan(&mut planner, &scene).patterns.to_vec()
    };
    assert_eq!(switch(0, false), [None, all[1], all[2], all[3]]);
    assert_eq!(switch(0, true), all);
    assert_eq!([switch(1, false).len(), switch(2, false).len()], [4, 2]);
}

#[test]
fn no_draw_has_more_corners_than_firefox_takes() {
    let mut scene = Scene::default();
    let mesh = Mesh { positions: vec![0.0; 3], indices: vec![0; 3 * 10_000_001], ..Mesh::default() };
    scene.set_mesh("vast", mesh).unwrap();
    scene.add_object(Object { shape: Shape::mesh("vast"), ..Object::default() }).unwrap();
    let (mut planner, mut next) = (Planner::new(256), 0);
    for (_, MeshDraw { triangles, .. }) in meshes(&plan(&mut planner, &scene)) {
        assert!(triangles.start == next && 3 * triangles.len() <= 30_000_000);
        next = triangles.end;
    }
    assert_eq!(next, 10_000_001);
}

#[test]
fn shadow_tiles_never_overlap() {
    let (mut planner, random) = (Planner::new(256), &mut Rng::with_seed(1));
    let mut scene = Scene::default();
    scene.add_object(Object { shape: Shape::cube(40.0), ..Object::default() }).unwrap();
    for _ in 0..60 {
        for _ in 0..8 {
            let kind =
                [LightKind::Directional, LightKind::Point, LightKind::Spot][random.usize(..12).min(random.usize(1..3))];
            let position = [random.f32() * 4.0, 1.0, random.f32() * -15.0];
            scene
                .add_light(Light { kind, position, range: 0.5 + 9.0 * random.f32(), shadow: true, ..Light::default() })
                .unwrap();
        }
        scene.set_camera(scene.camera().zoomed(0.9 + 0.2 * random.f32())).unwrap();
        plan(&mut planner, &scene);
        // From the slots in the light buffer, as the shader reads them.
        let mut taken = std::collections::HashSet::new();
        for light in planner.lights().iter().filter(|light| light.shadow_slot != 0) {
            let (level, first) = ((light.shadow_slot & 7) - 1, light.shadow_slot >> 3 & 4095);
            let (faces, side) = ([4, 6, 1][light.kind as usize], 16 >> level);
            for tile in first..first + faces {
                let (x, y) = ((tile & ((1 << level) - 1)) * side, (tile >> level) * side);
                assert!(y + side <= 6 * 16 && (0..side * side).all(|at| taken.insert((x + at % side, y + at / side))));
            }
        }
    }
    assert!(!planner.stats.without_shadow.is_empty());
}

#[test]
fn a_suns_texels_stay_put_as_the_camera_moves_and_turns() {
    let (mut planner, mut scene) = (Planner::new(256), Scene::default());
    scene.add_object(Object { shape: Shape::plane(900.0, 900.0), ..Object::default() }).unwrap();
    scene
        .add_light(Light { kind: LightKind::Directional, position: [3.0, 1.0, 2.0], shadow: true, ..Light::default() })
        .unwrap();
    scene.set_camera(Camera { far: 200.0, ..Camera::default() }).unwrap();
    let (axis, right) = (glam::vec3(-3.0, -1.0, -2.0).normalize(), glam::vec3(-2.0, 0.0, 3.0).normalize());
    let mut seen = Vec::new();
    for _ in 0..50 {
        scene.set_camera(scene.camera().orbited(0.013, 0.0).panned(0.007, 0.0)).unwrap();
        plan(&mut planner, &scene);
        let eye = glam::Vec3::from(scene.camera().position);
        for [x, y, _, zoom] in &planner.shadows.suns.unwrap().cascades[..crate::blocks::CASCADES] {
            let texels = glam::Vec2::new(x + eye.dot(right), y + eye.dot(axis.cross(right))) * zoom * 512.0;
            assert!(texels.abs_diff_eq(texels.round(), 0.01), "{texels}");
        }
        seen.push(planner.shadows.suns.unwrap().cascades[0]);
    }
    assert!(seen.iter().all(|map| map[3] == seen[0][3]) && seen[49] != seen[0]);
}

/// Sets some numbers to the ends of what is legal.
fn extreme<T: Properties>(mut part: T, random: &mut Rng) -> T {
    for property in T::PROPERTIES {
        let mut number =
            || [0.0, 1e-38, 1e-20, 1e-6, 1.0, 1e6, property.legal.max, property.legal.min][random.usize(..8)];
        let numbers = [number(), number(), number()];
        if random.u8(..3) == 0 {
            (property.set)(&mut part, numbers);
        }
    }
    part
}

#[test]
fn no_legal_scene_panics_hangs_or_outgrows_the_textures() {
    let mut planned = 0;
    for seed in 0..3000 {
        let (random, mut scene) = (&mut Rng::with_seed(seed), Scene::default());
        let outer = extreme(Group::default(), random);
        scene.set_group("outer", outer).unwrap();
        scene.set_group("inner", extreme(Group { group: Some("outer".into()), ..Group::default() }, random)).unwrap();
        let group = |random: &mut Rng| (random.u8(..3) == 0).then(|| "inner".to_owned());
        for _ in 0..16 {
            let kind = [LightKind::Directional, LightKind::Point, LightKind::Spot][random.usize(..3)];
            let light =
                extreme(Light { kind, shadow: random.bool(), group: group(random), ..Light::default() }, random);
            _ = scene.apply(Change::Light(Id::fresh(), Some(light)));
        }
        (0..3)
            .for_each(|_| _ = scene.add_object(extreme(Object { group: group(random), ..Object::default() }, random)));
        _ = scene.set_camera(extreme(Camera::default(), random));
        _ = scene.pick(glam::Vec2::ONE, glam::Vec2::splat(2.0));
        let mut planner = Planner::new(256);
        plan(&mut planner, &scene);
        if let Some(clusters) = &planner.clusters {
            assert!(clusters.rows() <= 2048 && clusters.lists.len() <= 2048 * 2048, "seed {seed}");
            planned += 1;
        }
    }
    assert!(planned > 1000);
}
