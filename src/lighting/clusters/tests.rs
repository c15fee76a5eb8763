//! Reads the cells as the shader does, and holds them to what really reaches each point.

use super::*;
use crate::lighting::grid_for;
use crate::{Camera, Light};
use fastrand::Rng;
// Also run as wasm, whose SIMD treats NaN differently.
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

fn view(camera: &Camera) -> View {
    crate::frame::view_of(camera, crate::frame::Viewport { width: 900, height: 600, pixel_ratio: 1.0, aspect: 1.5 })
}

fn listed_at(cells: &Clusters, grid: usize, point: Vec3A) -> &[u16] {
    let index = |at: Vec3A, size: Vec3A| {
        let at = at.clamp(Vec3A::ZERO, size - 0.5).floor();
        (at.x + size.x * (at.z + size.z * at.y)) as usize
    };
    let [corner, scale, size] = [0, 1, 2].map(|row| Vec3A::from_slice(&cells.grids[3 * grid + row]));
    let brick = cells.grids[3 * grid + 2][3] as usize + 2 * index((point - corner) * scale, size);
    let [corner, scale] = [0, 1].map(|row| Vec3A::from_slice(&cells.texels[brick + row].map(f32::from_bits)));
    let size = Vec3A::from([0, 10, 20].map(|shift| (cells.texels[brick + 1][3] >> shift & 1023) as f32));
    let (at, turn) =
        ((point - corner) * scale, |v: Vec3A| if size.z > size.x { glam::Vec3Swizzles::zyx(v) } else { v });
    let [start, _, end, _] = cells.texels[cells.texels[brick][3] as usize + index(turn(at), turn(size))];
    &cells.lists[start as usize..end as usize]
}

fn build(lights: &[Light], surfaces: &[Bounds], view: &View) -> Clusters {
    let mut by_grid = Surfaces::default();
    surfaces.iter().for_each(|surface| by_grid.add(grid_for(surface), *surface));
    let mut cells = Clusters::default();
    cells.build(&lights.iter().map(LightProps::from).collect::<Vec<_>>(), &by_grid, view);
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
fn a_light_that_reaches_a_point_is_in_its_cell() {
    let mut reached = 0;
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
        let lights: Vec<_> = (0..random.usize(1..400)).map(|_| light(random)).collect();
        let surface = |random: &mut Rng| {
            let flat = Vec3A::from(std::array::from_fn(|_| f32::from(random.u8(..5) > 0)));
            Bounds::around(place(random), in_cube(random).abs().powf(3.0) * 20.0 * scale * flat)
        };
        let surfaces: Vec<_> = (0..random.usize(1..30)).map(|_| surface(random)).collect();
        let (position, target) = ((place(random) + Vec3A::Z * 10.0 * scale).into(), origin.into());
        let view = view(&Camera { position, target, fov_y: 80.0, near: 0.01 * scale, far: 100.0 * scale });
        let cells = build(&lights, &surfaces, &view);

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
    assert!(reached > 50_000, "only {reached} pairs were tried");
}

#[test]
fn lists_stay_tight_on_a_floor() {
    let random = &mut Rng::with_seed(1);
    let on_floor = |random: &mut Rng| in_cube(random) * Vec3A::new(20.0, 0.0, 20.0);
    let light = |_| Light { position: (on_floor(random) + Vec3A::Y).into(), range: 4.0, ..Light::default() };
    let lights: Vec<_> = (0..256).map(light).collect();
    let floor = Bounds::around(Vec3A::ZERO, Vec3A::new(20.0, 0.0, 20.0));
    let cells = build(&lights, &[floor], &view(&Camera { position: [0.0, 50.0, 1.0], ..Camera::default() }));
    let (mut walked, mut reached) = (0, 0);
    for point in (0..2000).map(|_| on_floor(random)) {
        walked += listed_at(&cells, grid_for(&floor), point).len();
        reached += lights.iter().filter(|light| reaches(light, point)).count();
    }
    assert!(walked * 10 < reached * 13, "{walked} walked for {reached}");
}

#[test]
fn when_every_light_reaches_everything_cells_grow_and_none_is_lost() {
    let random = &mut Rng::with_seed(2);
    let light = |_| Light { position: in_cube(random).into(), range: 30.0, ..Light::default() };
    let lights: Vec<_> = (0..crate::limits::LIGHTS).map(light).collect();
    let sizes = [Vec3A::splat(9.0), Vec3A::new(0.0, 9.0, 9.0), Vec3A::new(9.0, 0.0, 9.0), Vec3A::new(9.0, 9.0, 0.0)];
    let cells = build(&lights, &sizes.map(|size| Bounds::around(Vec3A::ZERO, size)), &view(&Camera::default()));
    assert!(cells.lists.len() <= MOST_TEXELS && cells.texels.len() <= MOST_TEXELS);
    (0..GRIDS).for_each(|grid| assert_eq!(listed_at(&cells, grid, Vec3A::ZERO).len(), lights.len()));
}
