//! Sorts things by a number, such as their depth.

/// One thing's place in an order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rank {
    /// The value, and under it the tie-breaker. One integer compares quicker than two fields.
    key: u64,
    /// The caller's number for the thing.
    pub item: u32,
}

impl Rank {
    /// After all that have a lower `value`, or the same one and a lower `tie`. Values below 0 count as 0.
    #[inline]
    pub fn lowest_first(value: f32, tie: u32, item: usize) -> Self {
        Self { key: u64::from(ordered_bits(value)) << 32 | u64::from(tie), item: item as u32 }
    }

    /// After all that have a higher `value`, or the same one and a lower `tie`.
    #[inline]
    pub fn highest_first(value: f32, tie: u32, item: usize) -> Self {
        Self { key: u64::from(!ordered_bits(value)) << 32 | u64::from(tie), item: item as u32 }
    }

    /// After all that have a lower number.
    pub fn by_number(number: usize, item: usize) -> Self {
        Self { key: number as u64, item: item as u32 }
    }

    /// For another thing: in the same band of values, of which there are two to a doubling, and within it by `group`.
    ///
    /// ```text
    /// bits  54..   38..54  0..38
    ///       band   group   the rest of the value, and the low bits of the tie-breaker
    /// ```
    pub fn grouped(self, group: u16, item: usize) -> Self {
        let (band, rest, tie) = (self.key >> 54, self.key >> 32 & 0x3f_ffff, self.key & 0xffff);
        Self { key: band << 54 | u64::from(group) << 38 | rest << 16 | tie, item: item as u32 }
    }

    pub fn sort(ranks: &mut [Self]) {
        ranks.sort_unstable_by_key(|rank| rank.key);
    }
}

/// The bits of a float that is not negative sort as it does.
#[inline]
fn ordered_bits(value: f32) -> u32 {
    if value > 0.0 { value.to_bits() } else { 0 }
}
