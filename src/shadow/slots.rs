//! Shares the atlas out among the lights that ask for a shadow.

use super::atlas::{ATLAS_SIDE, Occupancy, SMALLEST, Slot, UNITS};
use crate::Light;
use crate::blocks::SHADOWED_SUNS;
use crate::scene::{Id, Table};

/// A light in view that asks for a shadow, and what it was given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub id: Id<Light>,
    /// Its place in the light buffer.
    pub index: usize,
    pub is_sun: bool,
    pub faces: u32,
    /// The level whose texels would be the size of pixels. It need not be whole.
    pub ideal: f32,
    /// The higher, the later it loses its shadow.
    pub importance: f32,
    /// The level that it asks for.
    pub wanted: u32,
    pub slot: Option<Slot>,
    /// Sums up what its maps were last checked against, and what each of them shows. 0 for nothing yet.
    pub checked: u64,
    pub shown: [u64; 6],
}

impl Claim {
    /// `pixels` is how many texels a side it could use.
    pub fn new(id: Id<Light>, index: usize, is_sun: bool, faces: u32, pixels: f32, importance: f32) -> Self {
        let largest = if faces == 6 { 1.0 } else { 0.0 };
        let ideal = (ATLAS_SIDE as f32 / pixels).log2().max(largest).min(SMALLEST as f32);
        Self {
            id,
            index,
            is_sun,
            faces,
            ideal,
            importance,
            wanted: (ideal + 0.5) as u32,
            slot: None,
            checked: 0,
            shown: [0; 6],
        }
    }

    fn units(&self, cap: u32) -> u32 {
        self.faces << (2 * (SMALLEST - self.wanted.max(cap)))
    }
}

/// Gives a slot to as many `claims` as fit, the same one as `before` where it can. Leaves them most important first.
pub(super) fn assign(claims: &mut Vec<Claim>, before: &Table<Id<Light>, Claim>) {
    let mut order = Vec::with_capacity(claims.len());
    for (number, claim) in claims.iter_mut().enumerate() {
        // In steady motion a light holds on to its level and its place for a while, so that neither flickers.
        // After a jump it does not, so that the picture is the one that a new renderer would draw.
        let old = before.get(&claim.id);
        let steady =
            |old: &&Claim| (old.ideal - claim.ideal).abs() < 0.15 && (claim.ideal - old.wanted as f32).abs() < 0.8;
        claim.wanted = old.filter(steady).map_or(claim.wanted, |old| old.wanted);
        let held = old.is_some_and(|old| old.slot.is_some() && (old.importance / claim.importance - 1.0).abs() < 0.1);
        let rank = claim.importance * if held { 1.25 } else { 1.0 };
        order.push(u64::from(!rank.to_bits()) << 32 | number as u64);
    }
    order.sort_unstable();
    *claims = order.iter().map(|&key| claims[key as u32 as usize]).collect();

    let (mut units, mut suns) = (0, 0);
    let mut served = Vec::new();
    for claim in claims {
        if units + claim.faces <= UNITS && (!claim.is_sun || suns < SHADOWED_SUNS) {
            units += claim.faces;
            suns += usize::from(claim.is_sun);
            served.push(claim);
        }
    }
    // The largest tiles shrink first, all at once: singling some out would flicker as their order changed.
    for cap in 0..=SMALLEST {
        let fits = served.iter().map(|claim| claim.units(cap)).sum::<u32>() <= UNITS;
        if fits && (place(&mut served, cap, before) || place(&mut served, cap, &Table::default())) {
            break;
        }
    }
    for claim in served {
        if let Some(old) = before.get(&claim.id).filter(|old| old.slot == claim.slot) {
            (claim.checked, claim.shown) = (old.checked, old.shown);
        }
    }
}

/// Places all with no tile larger than level `cap`, or returns false.
fn place(claims: &mut [&mut Claim], cap: u32, before: &Table<Id<Light>, Claim>) -> bool {
    let mut atlas = Occupancy::empty();
    for claim in claims.iter_mut() {
        let old = before.get(&claim.id).and_then(|old| old.slot);
        claim.slot = old.filter(|slot| (slot.level, slot.count) == (claim.wanted.max(cap), claim.faces));
        claim.slot.into_iter().for_each(|slot| atlas.take(slot));
    }
    // Large before small, so that the small fill the gaps.
    for level in cap..=SMALLEST {
        for claim in claims.iter_mut().filter(|claim| claim.slot.is_none() && claim.wanted.max(cap) == level) {
            claim.slot = atlas.allocate(level, claim.faces);
            if claim.slot.is_none() {
                return false;
            }
        }
    }
    true
}
