//! Blurs a panorama as a rough surface does, seen head on.

use super::resize::add_weighted;
use super::{Panorama, sin_cos};

/// The share of its peak at which the highlight ends. It is taken off everywhere, so that a sun's glow has no edge.
const FAINTEST: f32 = 0.002;

impl Panorama {
    /// Convolves it with the GGX distribution. At a roughness of 1 that is even, and leaves Lambert's cosine. All
    /// texels of a row take their neighbours with the same weights, so whole rows are added at a time.
    pub(super) fn blurred(&self, roughness: f32) -> Self {
        let (rows, width, alpha2) = (self.rows, 2 * self.rows, roughness.powi(4));
        let lobe = |cosine: f32| {
            let spread = 1.0 + (alpha2 - 1.0) * (1.0 + cosine) / 2.0;
            ((alpha2 / spread).powi(2) - FAINTEST).max(0.0) * cosine
        };
        let mut blurred = Self::black(rows);
        for (target, sums) in blurred.texels.chunks_mut(width).enumerate() {
            // The first and last rows lie on the poles, so that no seam shows there.
            let (target_ring, target_height) = sin_cos(target as f32 / (width - 2) as f32);
            for source in 0..rows {
                let (ring, height) = sin_cos((source as f32 + 0.5) / width as f32);
                let row = self.row(source);
                for aside in 0..=width / 2 {
                    let cosine = target_height * height + target_ring * ring * sin_cos(aside as f32 / width as f32).1;
                    // A texel's solid angle goes with the radius of its ring.
                    let weight = lobe(cosine) * ring;
                    if weight <= 0.0 {
                        break;
                    }
                    let both_ways = [aside, width - aside];
                    for &shift in &both_ways[..if aside % (width / 2) == 0 { 1 } else { 2 }] {
                        add_weighted(sums, &row[shift..], weight);
                        add_weighted(&mut sums[width - shift..], row, weight);
                    }
                }
            }
        }
        blurred.normalized()
    }
}
