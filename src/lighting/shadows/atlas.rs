//! The atlas is a stack of square layers, each cut into tiles whose sides are powers of two.

/// A layer's side in texels: the largest that WebGL2 promises.
pub(crate) const ATLAS_SIDE: u32 = 2048;
/// The most layers. Six hold 64 point lights at 256 texels a face. They are allocated as needed, at 16 MiB each.
const LAYERS: u32 = 6;
/// The level of the smallest tile, 64 texels a side. Level 0 is a whole layer.
pub(super) const SMALLEST_LEVEL: u32 = 5;
/// The smallest tiles that the atlas holds.
pub(super) const SMALLEST_TILES: u32 = LAYERS << (2 * SMALLEST_LEVEL);

/// A light's tiles: `count` in a row, counting across, down and then through the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub level: u32,
    pub first: u32,
    pub count: u32,
}

/// A rectangle of texels or pixels, from the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// One square of the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub layer: u32,
    pub rect: Rect,
}

impl Slot {
    pub fn side(self) -> u32 {
        ATLAS_SIDE >> self.level
    }

    pub fn tile(self, face: u32) -> Tile {
        let (number, last, side) = (self.first + face, (1 << self.level) - 1, self.side());
        let row = number >> self.level;
        let rect = Rect { x: (number & last) * side, y: (row & last) * side, width: side, height: side };
        Tile { layer: row >> self.level, rect }
    }

    pub fn last_layer(self) -> u32 {
        self.tile(self.count - 1).layer
    }

    /// As `shaders/shadow_maps.glsl` unpacks it. Never 0.
    ///
    /// ```text
    /// bits  16..      3..16       0..3
    ///       sun       first tile  level + 1
    /// ```
    pub fn packed(self, sun: usize) -> i32 {
        ((self.level + 1) | self.first << 3 | (sun as u32) << 16) as i32
    }

    /// The rows of smallest tiles that it covers, each with a bit for every tile in the row.
    fn rows(self) -> impl Iterator<Item = (usize, u64)> {
        let unit = ATLAS_SIDE >> SMALLEST_LEVEL;
        (0..self.count).map(move |face| self.tile(face)).flat_map(
            move |Tile { layer, rect: Rect { x, y, width: side, .. } }| {
                let top = (layer * ATLAS_SIDE + y) / unit;
                (top..top + side / unit).map(move |row| (row as usize, ((1 << (side / unit)) - 1) << (x / unit)))
            },
        )
    }
}

/// Which of the smallest tiles are taken.
pub(super) struct Occupancy([u64; (LAYERS << SMALLEST_LEVEL) as usize]);

impl Occupancy {
    pub fn empty() -> Self {
        Self([0; _])
    }

    pub fn take(&mut self, slot: Slot) {
        slot.rows().for_each(|(row, bits)| self.0[row] |= bits);
    }

    /// Takes the first free run of `count` tiles, from the tile `from` on.
    pub fn allocate(&mut self, level: u32, count: u32, from: u32) -> Option<Slot> {
        let mut slots =
            (from..((LAYERS << (2 * level)) + 1).saturating_sub(count)).map(|first| Slot { level, first, count });
        let slot = slots.find(|slot| slot.rows().all(|(row, bits)| self.0[row] & bits == 0))?;
        self.take(slot);
        Some(slot)
    }
}
