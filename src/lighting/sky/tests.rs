use super::*;
use glam::Vec3;

fn way(across: f32, down: f32) -> Vec3 {
    let ((z, x), (ring, y)) = (sin_cos(across - 0.5), sin_cos(down / 2.0));
    Vec3::new(ring * x, y, ring * z)
}

/// Each texel's way, solid angle and light.
fn texels(panorama: &Panorama) -> impl Iterator<Item = (Vec3, f32, Vec3)> {
    let (rows, step) = (panorama.rows, std::f32::consts::PI / panorama.rows as f32);
    panorama.texels.iter().enumerate().map(move |(at, texel)| {
        let way =
            way(((at % (2 * rows)) as f32 + 0.5) / (2 * rows) as f32, ((at / (2 * rows)) as f32 + 0.5) / rows as f32);
        (way, step * step * (1.0 - way.y * way.y).sqrt(), texel.truncate())
    })
}

#[test]
fn an_even_sky_of_any_size_stays_even() {
    for size @ [width, height] in [[1, 1], [3, 7], [700, 333], [5000, 4]] {
        let pixels = [255, 128, 0, 9].repeat((width * height) as usize);
        let levels: Vec<_> = Panorama::from_pixels(size, &pixels).unwrap().prefiltered().collect();
        assert_eq!(levels.last().unwrap().rows, LEAST_ROWS);
        let even = Vec4::new(1.0, 0.21586, 0.0, 1.0);
        assert!(levels.iter().flat_map(|level| &level.texels).all(|texel| texel.abs_diff_eq(even, 1e-3)), "{size:?}");
    }
}

#[test]
fn each_level_is_the_integral_over_all_of_the_sharp_sky() {
    let (studio, mut random) = (Panorama::studio(), fastrand::Rng::with_seed(1));
    let sharp: Vec<_> = texels(&studio).collect();
    let mean = sharp.iter().map(|(_, angle, light)| angle * light.x).sum::<f32>() / (4.0 * std::f32::consts::PI);
    assert!((0.9..1.1).contains(&mean), "{mean}");
    for level in studio.prefiltered().filter(|level| level.rows <= 64) {
        let alpha = (LEAST_ROWS as f32 / level.rows as f32).powi(2);
        for row in
            [0, level.rows - 1].into_iter().chain((0..12).map(|_| random.usize(..level.rows))).collect::<Vec<_>>()
        {
            let column = random.usize(..2 * level.rows);
            let normal = way((column as f32 + 0.5) / (2 * level.rows) as f32, row as f32 / (level.rows - 1) as f32);
            let (mut sum, mut weights) = (0.0, 0.0);
            for &(to_light, angle, light) in sharp.iter().filter(|(to_light, ..)| to_light.dot(normal) > 0.0) {
                let cosine = (to_light + normal).normalize().dot(normal);
                let weight = angle * to_light.dot(normal) / (cosine * cosine * (alpha * alpha - 1.0) + 1.0).powi(2);
                (sum, weights) = (sum + weight * light.x, weights + weight);
            }
            let (got, wanted) = (level.row(row)[column].x, sum / weights);
            let tolerance = if alpha == 1.0 { 0.04 } else { 0.08 + 0.08 * wanted };
            assert!((got - wanted).abs() < tolerance, "{got} for {wanted} in row {row} of {}", level.rows);
        }
    }
}
