//! Shares the atlas out among the lights that ask for a shadow.

use super::atlas::{Occupancy, SMALLEST_LEVEL, SMALLEST_TILES, Slot};
use super::claims::{Claim, SMALLEST_ASKED};
use crate::blocks::SHADOWED_SUNS;
use crate::rank::Rank;
use rustc_hash::FxHashMap;

/// The last frame's claims, by the light's id.
type Before = FxHashMap<u64, Claim>;

/// Gives a slot to as many `claims` as fit, the same one as `before` where it can.
pub(super) fn assign(claims: &mut Vec<Claim>, before: &Before) {
    sort_by_importance(claims, before);
    let mut served = those_that_fit(claims);
    let nearest = served.iter().filter_map(|claim| claim.distance).fold(f32::MAX, f32::min);
    // Tiles shrink until all fit, and the further a lamp is beyond the nearest, the sooner. So the lamps of other rooms,
    // which are in view as far as their boxes tell, do not blur this one's shadows.
    let (mut pressure, mut last_tried) = (0.0, u32::MAX);
    loop {
        let mut area = 0;
        for claim in &mut served {
            let remoteness = 0.25 + claim.distance.map_or(0.0, |distance| distance - nearest);
            let wanted = claim.ideal_level + pressure * remoteness;
            let held = claim.steady_level.filter(|&level| (wanted - level as f32).abs() < 0.8);
            claim.level = held.unwrap_or((wanted + 0.5) as u32).min(SMALLEST_LEVEL);
            area += claim.faces << (2 * (SMALLEST_LEVEL - claim.level));
        }
        // With all at the smallest, three quarters of the atlas are free, so this ends.
        let may_fit = area <= SMALLEST_TILES && area != std::mem::replace(&mut last_tried, area);
        if may_fit && (place(&mut served, before) || place(&mut served, &Before::default())) {
            return;
        }
        pressure = 1.1 * pressure + 0.05;
    }
}

/// In steady motion a light holds on to its level and its place for a while, so that neither flickers. After a jump
/// it does not, so that the picture is the one that a new renderer would draw.
fn sort_by_importance(claims: &mut Vec<Claim>, before: &Before) {
    let mut ranks = Vec::with_capacity(claims.len());
    for (number, claim) in claims.iter_mut().enumerate() {
        let mut importance = claim.importance;
        if let Some(old) = before.get(&claim.request.id) {
            let has_moved = old.distance.zip(claim.distance).is_some_and(|(old, new)| (old - new).abs() >= 0.15);
            let is_steady = (old.ideal_level - claim.ideal_level).abs() < 0.15 && !has_moved;
            claim.steady_level = old.slot.filter(|_| is_steady).map(|slot| slot.level);
            if old.slot.is_some() && (old.importance / claim.importance - 1.0).abs() < 0.1 {
                importance *= 1.25;
            }
        }
        ranks.push(Rank::highest_first(importance, number as u32, number));
    }
    Rank::sort(&mut ranks);
    *claims = ranks.iter().map(|rank| claims[rank.item as usize]).collect();
}

/// The first ones that have room with the smallest tiles that a light asks for.
fn those_that_fit(claims: &mut [Claim]) -> Vec<&mut Claim> {
    let (mut served, mut tiles, mut suns) = (Vec::new(), 0, 0);
    for claim in claims {
        if tiles + claim.faces <= SMALLEST_TILES >> (2 * (SMALLEST_LEVEL - SMALLEST_ASKED))
            && (!claim.is_sun || suns < SHADOWED_SUNS)
        {
            tiles += claim.faces;
            suns += usize::from(claim.is_sun);
            served.push(claim);
        }
    }
    served
}

/// Places all at their levels, or returns false.
fn place(claims: &mut [&mut Claim], before: &Before) -> bool {
    let mut atlas = Occupancy::empty();
    for claim in claims.iter_mut() {
        let old = before.get(&claim.request.id).and_then(|old| old.slot);
        claim.slot = old.filter(|slot| (slot.level, slot.count) == (claim.level, claim.faces));
        if let Some(slot) = claim.slot {
            atlas.take(slot);
        }
    }
    // Large before small, so that the small fill the gaps.
    for level in 0..=SMALLEST_LEVEL {
        let mut last = None::<Slot>;
        for claim in claims.iter_mut().filter(|claim| claim.slot.is_none() && claim.level == level) {
            // Before the last one, there was no room for as many.
            let from = last.filter(|last| last.count <= claim.faces).map_or(0, |last| last.first);
            claim.slot = atlas.allocate(level, claim.faces, from);
            last = claim.slot;
            if last.is_none() {
                return false;
            }
        }
    }
    true
}
