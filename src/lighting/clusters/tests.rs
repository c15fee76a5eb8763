//! Reads the bricks as the shader does, and holds them to what really reaches each point. The cells are the GPU's
//! work, which `tests/browser/many_lights.rs` holds to a ray caster.

use super::*;
use crate::LightKind;
use crate::geometry::Bounds;
use crate::lighting::grid_for;
use crate::{Camera, Light};
use fastrand::Rng;
// Also run as wasm, whose SIMD treats NaN differently.
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn view(camera: &Camera) -> View {
    crate::frame::view_of(camera, crate::frame::Viewport { width: 900, height: 600, pixel_ratio: 1.0, aspect: 1.5 })
}

/// The candidates of the brick that holds `point`, if its cells do too.
fn listed_at(clusters: &Clusters, grid: usize, point: Vec3A) -> &[u16] {
    let GridRows { corners, bricks_per_metre, sizes } = &clusters.grid_rows;
    let [corner, scale, size] = [corners, bricks_per_metre, sizes].map(|rows| Vec3A::from_slice(&rows[grid]));
    let at = ((point - corner) * scale).clamp(Vec3A::ZERO, size - 0.5).floor();
    let brick = clusters.bricks[(sizes[grid][3] + at.x + size.x * (at.z + size.z * at.y)) as usize];
    let cells = Vec3A::from([0, 10, 20].map(|shift| (brick.last_cell >> shift & 1023) as f32)) + 1.0;
    let cell = (point - Vec3A::from(brick.corner)) * Vec3A::from(brick.cells_per_metre);
    let is_in_a_cell = cell.cmpge(Vec3A::splat(-0.001)).all() && cell.cmple(cells + 0.001).all();
    &clusters.lists[brick.first_candidate as usize..]
        [..if is_in_a_cell { brick.points + brick.spots } else { 0 } as usize]
}

fn inputs(lights: &[Light], surfaces: &[Bounds]) -> (Vec<LightProps>, Surfaces) {
    let mut by_grid = Surfaces::default();
    surfaces.iter().for_each(|surface| by_grid.add(grid_for(surface), *surface));
    (lights.iter().map(LightProps::from).collect(), by_grid)
}

fn build(lights: &[Light], surfaces: &[Bounds], view: &View) -> Clusters {
    let ((packed, by_grid), mut cells) = (inputs(lights, surfaces), Clusters::default());
    cells.build(&packed, &by_grid, view, Packing::default());
    cells
}

fn reaches(light: &Light, point: Vec3A) -> bool {
    let (way, distance) = (point - Vec3A::from(light.position)).normalize_and_length();
    light.falloff(distance) * light.cone(way.dot(light.direction())) > 0.0
}

fn in_cube(random: &mut Rng) -> Vec3A {
    Vec3A::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

#[test]
fn a_light_that_reaches_a_point_is_a_candidate_of_its_brick() {
    let (mut reached, mut held) = (0, 0);
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let scale = 10f32.powi(random.i32(-3..4));
        let origin = in_cube(random) * scale * if seed % 3 == 0 { 1000.0 } else { 1.0 };
        let place = |random: &mut Rng| origin + in_cube(random) * 10.0 * scale;
        let light = |random: &mut Rng| Light {
            kind: if random.bool() { LightKind::Point } else { LightKind::Spot },
            position: place(random).into(),
            target: place(random).into(),
            range: scale * 0.3 * 100f32.powf(random.f32().powi(3)),
            outer_angle: [0.5, 90.0, 90.0 * random.f32()][random.usize(..3)],
            ..Light::default()
        };
        let mut lights: Vec<_> = (0..random.usize(1..400)).map(|_| light(random)).collect();
        let surface = |random: &mut Rng| {
            let flat = Vec3A::from(std::array::from_fn(|_| f32::from(random.u8(..5) > 0)));
            Bounds::around(place(random), in_cube(random).abs().powf(3.0) * 20.0 * scale * flat)
        };
        let surfaces: Vec<_> = (0..random.usize(1..30)).map(|_| surface(random)).collect();
        let (position, target) = ((place(random) + Vec3A::Z * 10.0 * scale).into(), origin.into());
        let view = view(&Camera { position, target, fov_y: 80.0, near: 0.01 * scale, far: 100.0 * scale });
        let cells = build(&lights, &surfaces, &view);

        // Some then move, as far as the bricks say that they may.
        let (mut packed, by_grid) = inputs(&lights, &surfaces);
        for index in (0..lights.len()).step_by(2) {
            let position = (Vec3A::from(lights[index].position) + in_cube(random) * lights[index].range).into();
            let moved = Light { position, ..lights[index].clone() };
            packed[index] = LightProps::from(&moved);
            if cells.hold(&packed, index as u16, &by_grid, &view) {
                (lights[index], held) = (moved, held + 1);
            }
        }

        for surface in surfaces.iter().cycle().take(300) {
            // Pushed outwards, so that many lie on the box's faces, edges and corners.
            let point =
                surface.centre() + (in_cube(random) * 1.3).clamp(-Vec3A::ONE, Vec3A::ONE) * surface.size() / 2.0;
            if view.frustum.may_see(&Bounds::around(point, Vec3A::ZERO)) {
                let listed = listed_at(&cells, grid_for(surface), point);
                for index in (0..lights.len()).filter(|&index| reaches(&lights[index], point)) {
                    let times = listed.iter().filter(|&&entry| usize::from(entry) == index).count();
                    assert_eq!(times, 1, "seed {seed}: light {index} at {point}");
                    reached += 1;
                }
            }
        }
    }
    assert!(reached > 50_000 && held > 5000, "only {reached} pairs were tried, after {held} moves");
}

#[test]
fn candidates_stay_few_beside_a_far_reaching_light_on_a_vast_ground_and_anywhere_in_the_air() {
    let random = &mut Rng::with_seed(1);
    let on_floor = |random: &mut Rng| in_cube(random) * Vec3A::new(20.0, 0.0, 20.0);
    let light = |_| Light { position: (on_floor(random) + 0.3 * Vec3A::Y).into(), range: 1.0, ..Light::default() };
    let moon = Light { position: [0.0, 100.0, 0.0], range: 1e4, ..Light::default() };
    let lights: Vec<_> = (0..4096).map(light).chain([moon]).collect();
    let view = view(&Camera { position: [0.0, 50.0, 1.0], far: 1e5, ..Camera::default() });
    for surface in [Vec3A::new(1e4, 0.0, 1e4), Vec3A::splat(1e4)].map(|size| Bounds::around(Vec3A::ZERO, size)) {
        let clusters = build(&lights, &[surface], &view);
        let most = (0..200).map(|_| listed_at(&clusters, grid_for(&surface), on_floor(random)).len()).max().unwrap();
        assert!((8..128).contains(&most), "{most} candidates");
        let beyond_the_lamps = Vec3A::new(27.0, 0.0, 5.0);
        assert!(view.frustum.may_see(&Bounds::point(beyond_the_lamps)));
        assert_eq!(listed_at(&clusters, grid_for(&surface), beyond_the_lamps).last(), Some(&4096));
    }
}

#[test]
fn when_every_light_reaches_everything_bricks_grow_and_none_is_lost() {
    let random = &mut Rng::with_seed(2);
    let light = |_| Light { position: in_cube(random).into(), range: 30.0, ..Light::default() };
    let lights: Vec<_> = (0..crate::limits::LIGHTS).map(light).collect();
    let sizes = [Vec3A::splat(9.0), Vec3A::new(0.0, 9.0, 9.0), Vec3A::new(9.0, 0.0, 9.0), Vec3A::new(9.0, 9.0, 0.0)];
    let cells = build(&lights, &sizes.map(|size| Bounds::around(Vec3A::ZERO, size)), &view(&Camera::default()));
    assert!(cells.rows() <= ROW);
    (0..GRIDS).for_each(|grid| assert_eq!(listed_at(&cells, grid, Vec3A::ZERO).len(), lights.len()));
}

#[test]
fn a_volume_lists_each_light_that_is_on_wherever_it_reaches_in_view() {
    let mut reached = 0;
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let light = |random: &mut Rng| Light {
            kind: if random.bool() { LightKind::Point } else { LightKind::Spot },
            position: (in_cube(random) * 10.0).into(),
            range: 0.5 * 100f32.powf(random.f32().powi(3)),
            intensity: f32::from(random.u8(..4)),
            ..Light::default()
        };
        let lights: Vec<_> = (0..random.usize(1..400)).map(|_| light(random)).collect();
        let endless = LightProps { inverse_range: 0.0, ..LightProps::from(&Light::default()) };
        let packed: Vec<_> = lights.iter().map(LightProps::from).chain([endless]).collect();
        let view = view(&Camera { position: (in_cube(random) * 15.0).into(), ..Camera::default() });
        let mut clusters = Clusters::default();
        clusters.build_volume(&packed, |light| light.intensity > 0.0, &view);
        assert_eq!(clusters.lists[..clusters.suns], [lights.len() as u16]);

        let points = (0..300).map(|_| in_cube(random) * 15.0);
        for point in points.filter(|&point| view.frustum.may_see(&Bounds::point(point))) {
            let listed = listed_at(&clusters, BULKY, point);
            for (index, light) in lights.iter().enumerate().filter(|(_, light)| reaches(light, point)) {
                assert_eq!(listed.contains(&(index as u16)), light.intensity > 0.0, "seed {seed}: {index} at {point}");
                reached += 1;
            }
        }
    }
    assert!(reached > 10_000, "only {reached} pairs were tried");
}
