//! Scales a picture to a panorama's size, up or down, with a tent filter.

use super::Panorama;
use glam::Vec4;

pub(super) struct Resizer {
    source_rows: usize,
    /// One row of the source, at the new width.
    scaled: Vec<Vec4>,
    sums: Panorama,
}

/// Which of `sources` texels a target takes, when there are `targets` of those.
struct Tent {
    step: f32,
    radius: f32,
}

impl Tent {
    fn new(sources: usize, targets: usize) -> Self {
        let step = sources as f32 / targets as f32;
        Self { step, radius: step.max(1.0) }
    }

    #[inline(always)]
    fn centre(&self, target: usize) -> f32 {
        (target as f32 + 0.5) * self.step - 0.5
    }

    /// Not above 0 outside the tent.
    #[inline(always)]
    fn weight(&self, source: f32, target: usize) -> f32 {
        self.radius - (source - self.centre(target)).abs()
    }
}

impl Resizer {
    pub fn new(source_rows: usize, rows: usize) -> Self {
        Self { source_rows, scaled: vec![Vec4::ZERO; 2 * rows], sums: Panorama::black(rows) }
    }

    pub fn add_row(&mut self, number: usize, row: &[Vec4]) {
        let width = self.scaled.len();
        let row = if row.len() == width { row } else { scale_round(row, &mut self.scaled) };
        let tent = Tent::new(self.source_rows, self.sums.rows);
        for (target, sums) in self.sums.texels.chunks_mut(width).enumerate() {
            let weight = tent.weight(number as f32, target);
            if weight > 0.0 {
                add_weighted(sums, row, weight);
            }
        }
    }

    pub fn finish(self) -> Panorama {
        self.sums.normalized()
    }
}

/// The two ends of a row meet.
fn scale_round<'a>(row: &[Vec4], scaled: &'a mut [Vec4]) -> &'a [Vec4] {
    let (tent, width) = (Tent::new(row.len(), scaled.len()), row.len() as i32);
    for (target, texel) in scaled.iter_mut().enumerate() {
        let (mut source, mut sum) = ((tent.centre(target) - tent.radius).floor() + 1.0, Vec4::ZERO);
        while tent.weight(source, target) > 0.0 {
            sum += row[((source as i32 + width) % width) as usize] * tent.weight(source, target);
            source += 1.0;
        }
        *texel = sum;
    }
    scaled
}

/// Nearly all of the time that filtering takes is spent here.
pub(super) fn add_weighted(sums: &mut [Vec4], texels: &[Vec4], weight: f32) {
    let (count, mut at) = (sums.len().min(texels.len()), 0);
    // An iterator is not inlined in a build for size.
    while at < count {
        sums[at] += texels[at] * weight;
        at += 1;
    }
}
