//! What each shadow map looks at. `shaders/shadow_maps.glsl` reads the maps with the same projections.

use super::atlas::Slot;
use crate::LightKind;
use crate::blocks::{CASCADES, LightProps, SunBlock};
use crate::geometry::Bounds;
use crate::lighting::{DepthRange, Reach, View};
use glam::{Mat3A, Mat4, Vec3A, Vec4};

/// Texels round the edge of a tile that only the filter reads, so that no seam shows and nothing bleeds in.
pub(crate) const MARGIN: u32 = 2;
/// The cosine of the widest spot that gets one map, just over 60 degrees. A wider one gets six.
pub(crate) const WIDEST_SPOT: f32 = 0.499;
/// The square of the sine of the narrowest view that a spot's map takes.
pub(crate) const NARROWEST_SPOT: f32 = 0.0001;
/// A lamp's reach over its near plane: four millimetres to a kilometre.
pub(crate) const DEPTH_RATIO: u32 = 1 << 18;

/// The view of one map.
#[derive(Clone, Copy)]
pub(crate) struct MapView {
    pub eye: Vec3A,
    pub clip_from_offset: Mat4,
    /// One over the distance that a lamp's depths run to. `None` for a sun.
    pub inverse_reach: Option<f32>,
    /// Of a lamp, the way from its middle to the end of its tube, and its radius. Nothing within them casts.
    pub body: Vec4,
}

impl MapView {
    /// Whether a lamp is outside this box, with all of its near plane. A sun's near plane may cut any.
    pub fn is_outside(&self, bounds: &Bounds) -> bool {
        // The corners of the widest spot's near plane are under four times as far as its middle.
        let corner = |inverse_reach: f32| {
            4.0 / (inverse_reach * DEPTH_RATIO as f32) + self.body.truncate().length() + self.body.w
        };
        self.inverse_reach.is_some_and(|it| bounds.distance_squared(self.eye) > corner(it) * corner(it))
    }

    /// Whether front faces run clockwise in it. An ordinary view turns a right-handed space into a left-handed one.
    pub fn is_mirrored(&self) -> bool {
        Mat3A::from_mat4(self.clip_from_offset).determinant() > 0.0
    }
}

/// The views of all of a light's maps.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Projection {
    Lamp(Lamp),
    Sun(Cascades),
}

impl Projection {
    /// `None` for a map that is never read.
    pub fn view(&self, face: u32) -> Option<MapView> {
        match self {
            Self::Lamp(lamp) => Some(lamp.view(face)),
            Self::Sun(cascades) => cascades.view(face as usize),
        }
    }

    /// False only if the light reaches nothing in `bounds`.
    #[inline]
    pub fn may_light(&self, bounds: &Bounds) -> bool {
        match self {
            Self::Lamp(lamp) => lamp.reach.may_touch(bounds),
            Self::Sun(_) => true,
        }
    }

    /// Whether one map shows the same with both. A sun's far cascades stay as the camera moves.
    pub fn shows_alike(&self, other: &Self, face: u32) -> bool {
        match (self, other) {
            (Self::Sun(a), Self::Sun(b)) => a.frame == b.frame && a.read(face as usize) == b.read(face as usize),
            _ => self == other,
        }
    }
}

/// The tiles that a light needs.
pub(super) fn face_count(light: &LightProps) -> u32 {
    match light.kind {
        kind if kind == LightKind::Directional as i32 => CASCADES as u32,
        kind if kind == LightKind::Spot as i32 && light.outer_cutoff > WIDEST_SPOT => 1,
        _ => 6,
    }
}

/// Two unit vectors across `axis`, and the axis.
fn frame_along(axis: Vec3A) -> Mat3A {
    let right = if axis.y.abs() < 0.9 { Vec3A::new(axis.z, 0.0, -axis.x) } else { Vec3A::new(0.0, -axis.z, axis.y) };
    Mat3A::from_cols(right.normalize(), axis.cross(right.normalize()), axis)
}

/// The share of a tile that lies within its margin.
fn inside(slot: Slot) -> f32 {
    1.0 - 2.0 * MARGIN as f32 / slot.side() as f32
}

/// Rounds up to one of `steps` values per doubling, so that small changes change nothing.
pub(super) fn round_up(value: f32, steps: f32) -> f32 {
    ((value.max(1e-20).log2() * steps).ceil() / steps).exp2()
}

/// A point or spot light's maps: one along a narrow spot's axis, or the six faces of a cube. They have no far plane.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lamp {
    reach: Reach,
    outer_cutoff: f32,
    near: f32,
    body: Vec4,
    slot: Slot,
}

impl Lamp {
    pub fn new(light: &LightProps, near: f32, slot: Slot) -> Self {
        let body = (Vec3A::from(light.normed_direction) * light.half_length).extend(light.radius);
        Self { reach: Reach::new(light), outer_cutoff: light.outer_cutoff, near, body, slot }
    }

    fn view(&self, face: u32) -> MapView {
        let (frame, zoom) = if self.slot.count == 1 {
            let cos = self.outer_cutoff;
            (frame_along(self.reach.axis), cos / (1.0 - cos * cos).max(NARROWEST_SPOT).sqrt())
        } else {
            let axis = |turns: u32| Vec3A::AXES[((face / 2 + turns) % 3) as usize];
            (Mat3A::from_cols(axis(1), axis(2), axis(0) * if face.is_multiple_of(2) { 1.0 } else { -1.0 }), 1.0)
        };
        let zoom = zoom * inside(self.slot);
        let clip_from_frame =
            Mat4::from_cols(Vec4::X * zoom, Vec4::Y * zoom, Vec4::Z + Vec4::W, Vec4::Z * (-2.0 * self.near));
        MapView {
            eye: self.reach.position,
            clip_from_offset: clip_from_frame * Mat4::from_mat3a(frame.transpose()),
            inverse_reach: Some(1.0 / (self.near * DEPTH_RATIO as f32)),
            body: self.body,
        }
    }
}

/// A sun's maps: squares round ever longer slices of the view. Their sizes move in steps and their centres by
/// whole texels, so that edges do not shimmer.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cascades {
    frame: Mat3A,
    maps: [Cascade; CASCADES],
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Cascade {
    /// The middle of the map's near plane.
    eye: Vec3A,
    inverse_half_width: f32,
    inverse_depth: f32,
}

impl Cascades {
    /// `world` is the box around the casters, and `receivers` are the depths of the lit surfaces in view.
    pub fn new(sun: &LightProps, slot: Slot, world: Bounds, view: &View, receivers: DepthRange) -> Self {
        let frame = frame_along(sun.normed_direction.into());
        let casters = world.transformed(&glam::Affine3A { matrix3: frame.transpose(), translation: Vec3A::ZERO });
        let whole = round_up(casters.size().truncate().max_element() / 2.0, 4.0);
        let far = round_up(receivers.far, 2.0);
        let near = round_up(receivers.near.max(far / 65_536.0), 1.0).min(far) / 2.0;
        let split = |cascade: usize| near * (far / near).powf(cascade as f32 / CASCADES as f32);
        let spread = view.corner_slope * view.corner_slope;

        let mut maps = [Cascade::default(); CASCADES];
        for (cascade, map) in maps.iter_mut().enumerate() {
            let (from, to) = (split(cascade), split(cascade + 1));
            // The smallest sphere round this slice of the view.
            let middle = ((from + to) / 2.0 * (1.0 + spread)).min(to);
            let radius = ((to - middle).powi(2) + to * to * spread).sqrt();
            let centre = frame.transpose() * (view.eye + view.forward * middle);
            let (centre, radius) = if radius < whole { (centre, radius) } else { (casters.centre(), whole) };
            // Three margins: for the filter, for the lift off the surface, and for the step to a whole texel.
            let half_width = radius / (3.0 * inside(slot) - 2.0);
            let texel = 2.0 * half_width / slot.side() as f32;
            let centre = (centre / texel).round() * texel;
            // Depths span only where the map's column runs through the casters, which keeps them fine on a vast ground.
            let (through, way) = (frame * centre.with_z(0.0), frame.z_axis + 1e-20);
            let margin = 1.5 * half_width;
            let (low, high) = ((world.min - margin - through) / way, (world.max + margin - through) / way);
            let first = low.min(high).max_element().max(casters.min.z).min(casters.max.z);
            let last = low.max(high).min_element().min(casters.max.z);
            // No finer than the far corners of a caster are rounded.
            let span = round_up((last - first).max(radius).max(whole / 8.0), 1.0);
            let eye = frame * centre.with_z(((first / span).floor() - 1.0) * span);
            *map = Cascade { eye, inverse_half_width: 1.0 / half_width, inverse_depth: 0.25 / span };
        }
        Self { frame, maps }
    }

    /// Writes them as those of sun number `sun`.
    pub fn write(&self, block: &mut SunBlock, sun: usize, camera: Vec3A) {
        const { assert!(CASCADES <= 4, "their depths share one row") };
        for cascade in 0..CASCADES {
            // One that is not read has no width.
            let map = self.read(cascade).unwrap_or_default();
            let origin = self.frame.transpose() * (map.eye - camera);
            block.cascades[sun * CASCADES + cascade] = origin.extend(map.inverse_half_width).into();
            block.inverse_depths[sun][cascade] = map.inverse_depth;
        }
    }

    /// `None` for a cascade that is the same as the one before, and so is never read.
    fn read(&self, cascade: usize) -> Option<Cascade> {
        Some(self.maps[cascade]).filter(|map| cascade == 0 || self.maps[cascade - 1] != *map)
    }

    fn view(&self, cascade: usize) -> Option<MapView> {
        let Cascade { eye, inverse_half_width: zoom, inverse_depth } = self.read(cascade)?;
        let clip_from_frame =
            Mat4::from_cols(Vec4::X * zoom, Vec4::Y * zoom, Vec4::Z * 2.0 * inverse_depth, Vec4::W - Vec4::Z);
        let clip_from_offset = clip_from_frame * Mat4::from_mat3a(self.frame.transpose());
        Some(MapView { eye, clip_from_offset, inverse_reach: None, body: Vec4::ZERO })
    }
}
