//! Knows what each shadow map shows, and so which part of it must be drawn again.

use super::atlas::{Rect, Slot, Tile};
use super::projection::{MapView, Projection};
use crate::geometry::{Bounds, BoxIndex, Frustum};
use glam::{BVec3A, Mat4, Vec2, Vec3A, Vec4Swizzles};
use std::ops::Range;

/// What blocks light.
pub(crate) struct Casters<'a> {
    pub index: &'a BoxIndex,
    /// Where any of them came, went or changed since the last frame.
    pub changed: &'a [Bounds],
}

/// A map, or a part of one, to clear and draw.
pub(crate) struct Redraw {
    pub tile: Tile,
    /// The part of the tile, in the layer's texels.
    pub region: Rect,
    pub view: MapView,
    /// In [`Redraws::casters`].
    pub casters: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Redraws {
    pub maps: Vec<Redraw>,
    /// By their numbers in [`Casters::index`].
    pub casters: Vec<u32>,
}

impl Redraws {
    pub fn clear(&mut self) {
        self.maps.clear();
        self.casters.clear();
    }
}

/// One light's maps: a spot's one, a sun's four or a point light's six.
pub(super) struct Maps {
    slot: Slot,
    projection: Projection,
    /// What the tiles were last drawn with. `None` if they hold something else.
    drawn_with: Option<Projection>,
    /// Whether each tile is known to show no caster.
    is_blank: [bool; 6],
}

impl Maps {
    /// `old` are the light's maps from the last frame, which are worth something if they lie in the same slot.
    pub fn new(slot: Slot, projection: Projection, old: Option<&Self>) -> Self {
        match old.filter(|old| old.slot == slot) {
            Some(old) => Self { projection, ..*old },
            None => Self { slot, projection, drawn_with: None, is_blank: [false; 6] },
        }
    }

    /// Adds what is out of date to `redraws`, and counts it as drawn.
    pub fn refresh(&mut self, casters: &Casters, redraws: &mut Redraws) {
        let drawn_with = self.drawn_with.replace(self.projection);
        let in_reach = |bounds: &&Bounds| self.projection.may_light(bounds);
        let mut changed = None;
        if drawn_with == Some(self.projection)
            && changed.insert(Vec::from_iter(casters.changed.iter().filter(in_reach))).is_empty()
        {
            return;
        }
        for face in 0..self.slot.count {
            let Some(view) = self.projection.view(face) else { continue };
            let tile = self.slot.tile(face);
            let region = if drawn_with.is_some_and(|old| old.shows_alike(&self.projection, face)) {
                let changed = changed.get_or_insert_with(|| casters.changed.iter().filter(in_reach).collect());
                region_of(changed, &view, tile)
            } else {
                Some(tile.rect)
            };
            let Some(region) = region else { continue };

            let (frustum, first) = (frustum_of(region, tile, &view), redraws.casters.len());
            let may_cast = |bounds: &Bounds| self.projection.may_light(bounds) && frustum.may_see(bounds);
            casters.index.search(&may_cast, &mut |number, _| redraws.casters.push(number as u32));
            let (found, is_blank) = (first..redraws.casters.len(), &mut self.is_blank[face as usize]);
            // A blank map is the same from anywhere.
            if !(found.is_empty() && *is_blank) {
                *is_blank = found.is_empty() && region == tile.rect;
                redraws.maps.push(Redraw { tile, region, view, casters: found });
            }
        }
    }
}

/// The texels that these boxes may cover, or `None` if the map sees none of them.
fn region_of(boxes: &[&Bounds], view: &MapView, tile: Tile) -> Option<Rect> {
    let frustum = Frustum::new(view.eye, &view.clip_from_offset);
    let seen = boxes.iter().copied().copied().filter(|bounds| frustum.may_see(bounds)).reduce(Bounds::union)?;
    let (mut low, mut high) = (Vec2::ONE, Vec2::NEG_ONE);
    for corner in 0..8 {
        let corner = Vec3A::select(BVec3A::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0), seen.max, seen.min);
        let clip = view.clip_from_offset * (corner - view.eye).extend(1.0);
        if !(clip.w > 0.0 && clip.is_finite()) {
            return Some(tile.rect);
        }
        (low, high) = (low.min(clip.xy() / clip.w), high.max(clip.xy() / clip.w));
    }
    // Two texels more, for the rasterizer's rounding.
    let side = tile.rect.width as f32;
    let texel = |ndc: Vec2, margin: f32| ((ndc + 1.0) / 2.0 * side + margin).clamp(Vec2::ZERO, Vec2::splat(side));
    let (low, high) = (texel(low, -2.0).floor().as_uvec2(), texel(high, 2.0).ceil().as_uvec2());
    let (x, y) = (tile.rect.x + low.x, tile.rect.y + low.y);
    low.cmplt(high).all().then(|| Rect { x, y, width: high.x - low.x, height: high.y - low.y })
}

/// The part of a map's view that falls on `region`.
fn frustum_of(region: Rect, tile: Tile, view: &MapView) -> Frustum {
    let side = tile.rect.width as f32;
    let size = Vec2::new(region.width as f32, region.height as f32);
    let corner = Vec2::new((region.x - tile.rect.x) as f32, (region.y - tile.rect.y) as f32);
    let (centre, zoom) = ((2.0 * corner + size) / side - 1.0, side / size);
    let region_from_clip = Mat4::from_scale(zoom.extend(1.0)) * Mat4::from_translation(-centre.extend(0.0));
    Frustum::new(view.eye, &(region_from_clip * view.clip_from_offset))
}
