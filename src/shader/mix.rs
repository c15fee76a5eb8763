use crate::blocks::LightProps;

/// The types of a few lights, in the order of the buffer. A program for just these needs no loop and no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mix {
    count: u8,
    /// Two bits for each light.
    types: u16,
}

impl Mix {
    /// The most lights that one holds.
    pub const MOST: usize = u16::BITS as usize / 2;

    /// `None` for more than [`Mix::MOST`].
    pub fn of(lights: &[LightProps]) -> Option<Self> {
        let types = || lights.iter().rev().fold(0, |types, light| types << 2 | light.kind as u16);
        (lights.len() <= Self::MOST).then(|| Self { count: lights.len() as u8, types: types() })
    }

    pub(super) fn count(self) -> usize {
        self.count.into()
    }

    /// A call of `addLight` for each.
    pub(super) fn calls(self) -> String {
        (0..self.count).map(|index| format!("  addLight({index}, {});\n", self.types >> (2 * index) & 3)).collect()
    }
}
