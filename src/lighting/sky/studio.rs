//! A photographer's studio: soft boxes in a grey room. Its mean radiance is about 1.

use super::{MOST_BLURRED_ROWS, Panorama};
use glam::{Vec2, Vec4};

/// Each one's middle and half its size, across and down the panorama, and its radiance. The default camera stands at
/// 0.75 across.
const SOFT_BOXES: [([f32; 2], [f32; 2], f32); 4] = [
    ([0.86, 0.31], [0.055, 0.085], 11.0), // Key
    ([0.58, 0.43], [0.035, 0.12], 4.0),   // Fill
    ([0.21, 0.37], [0.02, 0.14], 9.0),    // Rim
    ([0.5, 0.0], [1.0, 0.11], 4.5),       // Ceiling
];
/// How wide the edges are, as a share of the panorama's height.
const SOFTNESS: f32 = 0.02;

impl Panorama {
    pub fn studio() -> Self {
        let rows = 2 * MOST_BLURRED_ROWS;
        let mut studio = Self::black(rows);
        for (number, texel) in studio.texels.iter_mut().enumerate() {
            let at =
                Vec2::new(((number % (2 * rows)) as f32 + 0.5) / 2.0, (number / (2 * rows)) as f32 + 0.5) / rows as f32;
            // The walls darken towards a lighter floor, so that a mirror shows a horizon.
            let floor = ((at.y - 0.53) / SOFTNESS).clamp(0.0, 1.0);
            let mut radiance = 0.55 - 0.65 * at.y.min(0.55) + 0.2 * floor;
            for (middle, half_size, brightness) in SOFT_BOXES {
                let inside = (Vec2::from(half_size) - (at - Vec2::from(middle)).abs()) * Vec2::new(2.0, 1.0) / SOFTNESS;
                let lit = (inside + 0.5).clamp(Vec2::ZERO, Vec2::ONE).element_product();
                radiance += brightness * lit * lit;
            }
            *texel = Vec4::splat(radiance).with_w(1.0);
        }
        studio
    }
}
