//! What a camera sees, and how large.

use crate::geometry::{Bounds, Frustum};
use glam::Vec3A;

/// A perspective view of a picture.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    pub eye: Vec3A,
    /// The line of sight, at unit length.
    pub forward: Vec3A,
    pub frustum: Frustum,
    pub near: f32,
    pub far: f32,
    /// The tangent of the angle from the line of sight to a corner of the picture.
    pub corner_slope: f32,
    /// The pixels that one metre covers, one metre away.
    pub focal_length: f32,
    /// In pixels.
    pub width: f32,
    pub height: f32,
}

impl View {
    /// How far in front of the eye a box starts and ends.
    #[inline]
    pub fn depths_of(&self, bounds: &Bounds) -> DepthRange {
        let (near, far) = bounds.along(self.forward);
        let eye = self.eye.dot(self.forward);
        DepthRange { near: near - eye, far: far - eye }
    }
}

/// Distances in front of the eye, along the line of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DepthRange {
    pub near: f32,
    pub far: f32,
}
