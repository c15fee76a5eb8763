//! Shares the atlas out among the lights that ask for a shadow.

use super::atlas::{Occupancy, SMALLEST_LEVEL, SMALLEST_TILES};
use super::claims::Claim;
use crate::blocks::SHADOWED_SUNS;
use crate::rank::Rank;
use rustc_hash::FxHashMap;

/// The last frame's claims, by the light's id.
type Before = FxHashMap<u64, Claim>;

/// Gives a slot to as many `claims` as fit, the same one as `before` where it can.
pub(super) fn assign(claims: &mut Vec<Claim>, before: &Before) {
    sort_by_importance(claims, before);
    let mut served = those_that_fit(claims);
    // The largest tiles shrink first, all at once: singling some out would flicker as their order changed.
    for largest in 0..=SMALLEST_LEVEL {
        let area = |claim: &&mut Claim| claim.faces << (2 * (SMALLEST_LEVEL - claim.level.max(largest)));
        let fits = served.iter().map(area).sum::<u32>() <= SMALLEST_TILES;
        if fits && (place(&mut served, largest, before) || place(&mut served, largest, &Before::default())) {
            return;
        }
    }
}

/// In steady motion a light holds on to its level and its place for a while, so that neither flickers. After a jump
/// it does not, so that the picture is the one that a new renderer would draw.
fn sort_by_importance(claims: &mut Vec<Claim>, before: &Before) {
    let mut ranks = Vec::with_capacity(claims.len());
    for (number, claim) in claims.iter_mut().enumerate() {
        let mut importance = claim.importance;
        if let Some(old) = before.get(&claim.request.id) {
            let is_steady = (old.ideal_level - claim.ideal_level).abs() < 0.15;
            if is_steady && (claim.ideal_level - old.level as f32).abs() < 0.8 {
                claim.level = old.level;
            }
            if old.slot.is_some() && (old.importance / claim.importance - 1.0).abs() < 0.1 {
                importance *= 1.25;
            }
        }
        ranks.push(Rank::highest_first(importance, number as u32, number));
    }
    Rank::sort(&mut ranks);
    *claims = ranks.iter().map(|rank| claims[rank.item as usize]).collect();
}

/// The first ones that have room with the smallest tiles.
fn those_that_fit(claims: &mut [Claim]) -> Vec<&mut Claim> {
    let (mut served, mut tiles, mut suns) = (Vec::new(), 0, 0);
    for claim in claims {
        if tiles + claim.faces <= SMALLEST_TILES && (!claim.is_sun || suns < SHADOWED_SUNS) {
            tiles += claim.faces;
            suns += usize::from(claim.is_sun);
            served.push(claim);
        }
    }
    served
}

/// Places all with no tile above the level `largest`, or returns false.
fn place(claims: &mut [&mut Claim], largest: u32, before: &Before) -> bool {
    let mut atlas = Occupancy::empty();
    for claim in claims.iter_mut() {
        let old = before.get(&claim.request.id).and_then(|old| old.slot);
        claim.slot = old.filter(|slot| (slot.level, slot.count) == (claim.level.max(largest), claim.faces));
        if let Some(slot) = claim.slot {
            atlas.take(slot);
        }
    }
    // Large before small, so that the small fill the gaps.
    for level in largest..=SMALLEST_LEVEL {
        for claim in claims.iter_mut().filter(|claim| claim.slot.is_none() && claim.level.max(largest) == level) {
            claim.slot = atlas.allocate(level, claim.faces);
            if claim.slot.is_none() {
                return false;
            }
        }
    }
    true
}
