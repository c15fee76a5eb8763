//! Passes over a mesh's millions of numbers. They take eight at a time, because a browser runs a function's first
//! call unoptimised, however long it takes.

use bytemuck::cast;
use wide::u32x4;

/// The lowest and the highest of `words`, under `mask`.
#[inline(never)]
pub(crate) fn span(words: &[u32], mask: u32) -> (u32, u32) {
    let masks = u32x4::new([mask; 4]);
    let (mut lows, mut highs, mut rest) = (u32x4::new([u32::MAX; 4]), u32x4::new([0; 4]), words);
    while let Some((eight, after)) = rest.split_first_chunk::<8>() {
        let [left, right]: [u32x4; 2] = cast(*eight);
        let (left, right) = (left & masks, right & masks);
        (lows, highs, rest) = (lows.min(left.min(right)), highs.max(left.max(right)), after);
    }
    let (lows, highs): ([u32; 4], [u32; 4]) = (cast(lows), cast(highs));
    let start = (lows.into_iter().fold(u32::MAX, u32::min), highs.into_iter().fold(0, u32::max));
    rest.iter().fold(start, |(low, high), word| (low.min(word & mask), high.max(word & mask)))
}

/// Whether none of `numbers` is infinite or NaN.
pub(crate) fn all_finite(numbers: &[f32]) -> bool {
    // Without its sign, a float's bits are below infinity's just if it is finite.
    span(bytemuck::cast_slice(numbers), u32::MAX >> 1).1 < f32::INFINITY.to_bits()
}
