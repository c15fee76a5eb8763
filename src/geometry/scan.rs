//! Passes over a mesh's millions of numbers. A browser runs a wasm function's first call unoptimised, however long
//! it takes, so these take eight numbers at a time, or make many short calls.

use bytemuck::cast;
use std::ops::Range;
use wide::u32x4;

/// Calls `work` on `0..count`, a stretch at a time.
#[inline(never)]
pub(crate) fn in_stretches(count: usize, work: &mut dyn FnMut(Range<usize>)) {
    const STRETCH: usize = 2048;
    (0..count.div_ceil(STRETCH)).for_each(|number| work(number * STRETCH..count.min((number + 1) * STRETCH)));
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_is_missed_at_any_length() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (1..40).chain([2047, 2048, 2049, 5000]) {
            let words: Vec<u32> = (0..length).map(|_| random.u32(..)).collect();
            let masked = words.iter().map(|word| word & 0x7fff_ff00);
            assert_eq!(span(&words, 0x7fff_ff00), (masked.clone().min().unwrap(), masked.max().unwrap()));
            let mut visited = Vec::new();
            in_stretches(length, &mut |stretch| visited.extend(stretch));
            assert_eq!(visited, Vec::from_iter(0..length));
        }
    }
}
