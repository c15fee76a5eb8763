//! Finds the values that differ among what is selected.

use super::fields::Field;
use super::units::Unit;
use super::{Selection, Studio};
use manylights::scene::Id;

/// Things compared in one frame. The rest of a vast selection waits for the next, so that the panel stays quick.
const AT_ONCE: usize = 200;

/// For each field's three numbers, and for each setting.
#[derive(Clone, Default, PartialEq)]
pub struct Differences {
    pub fields: Vec<[bool; 3]>,
    pub settings: Vec<bool>,
}

#[derive(Default)]
pub struct Mixed {
    /// While a comparison is under way, this also has what the one before found.
    pub differences: Differences,
    found: Differences,
    /// How many have been compared.
    done: usize,
    seen: Option<(Id<Selection>, u64, Option<Unit>)>,
}

impl Mixed {
    /// Compares some more, and says whether any are left.
    pub fn follow(&mut self, studio: &Studio, fields: &[Field], settings: &[String]) -> bool {
        let now = (studio.work.selection.id, studio.work.version, studio.unit);
        let before = self.seen.replace(now);
        if before != Some(now) {
            let found = Differences { fields: vec![[false; 3]; fields.len()], settings: vec![false; settings.len()] };
            (self.found, self.done) = (found, 0);
        }
        let peers = studio.work.selection.peers();
        let batch = &peers[self.done..peers.len().min(self.done + AT_ONCE)];
        self.done += batch.len();
        if peers.len() > 1 && !batch.is_empty() {
            for (field, differs) in fields.iter().zip(&mut self.found.fields) {
                let Some(shown) = studio.read(field).filter(|_| *differs != [true; 3]) else { continue };
                for value in batch.iter().filter_map(|item| studio.read_of(Some(item), field)) {
                    (0..3).for_each(|axis| differs[axis] |= are_apart(value[axis], shown[axis]));
                }
            }
            for (key, differs) in settings.iter().zip(&mut self.found.settings) {
                let Some(shown) = studio.setting(key) else { continue };
                *differs |= batch.iter().filter_map(|item| studio.setting_of(Some(item), key)).any(|it| it != shown);
            }
        }
        let is_done = self.done == peers.len();
        if is_done || before.is_none_or(|before| before.0 != now.0) {
            self.differences.clone_from(&self.found);
        }
        !is_done
    }
}

/// By more than rounding.
fn are_apart(a: f32, b: f32) -> bool {
    (a - b).abs() > 1e-6 * a.abs().max(b.abs()) || a.is_nan() != b.is_nan()
}
