//! What glam's `Vec4` lacks, for working on four things at once.

use glam::{Mat4, Vec4};

/// Converts whole numbers below 2^23 by one addition, where `as` would take a branch for each.
#[inline(always)]
pub(super) fn whole_numbers(numbers: Vec4) -> [u32; 4] {
    const SHIFT: f32 = (1 << 23) as f32;
    let [x, y, z, w]: [u32; 4] = bytemuck::cast(numbers + SHIFT);
    [x ^ SHIFT.to_bits(), y ^ SHIFT.to_bits(), z ^ SHIFT.to_bits(), w ^ SHIFT.to_bits()]
}

/// Clamps, and takes NaN for `low`, which `min` and `max` do on some targets only. Extreme scenes overflow into NaN.
#[inline(always)]
pub(super) fn within(numbers: Vec4, low: Vec4, high: Vec4) -> Vec4 {
    Vec4::select(numbers.cmpgt(low), numbers, low).min(high)
}

/// glam takes the roots one by one, and a build for size leaves them so.
#[inline(always)]
pub(super) fn roots(numbers: Vec4) -> Vec4 {
    bytemuck::cast(bytemuck::cast::<_, wide::f32x4>(numbers).sqrt())
}

/// The x, y, z and w of four vectors, with x and z swapped if `mirror`.
#[inline(always)]
pub(super) fn side_by_side(&[a, b, c, d]: &[Vec4; 4], mirror: bool) -> [Vec4; 4] {
    let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = Mat4::from_cols(a, b, c, d).transpose();
    if mirror { [z, y, x, w] } else { [x, y, z, w] }
}
