//! Sines and cosines, four at a time. The standard ones take one, and bring a table for angles of astronomical size.

use glam::{Quat, Vec3, Vec4};

/// The sines and the cosines of angles in degrees.
#[inline(never)]
pub(crate) fn sines_cosines(degrees: Vec4) -> (Vec4, Vec4) {
    let within_a_turn = degrees - 360.0 * (degrees / 360.0 + 0.5).floor();
    let (sines, cosines) = bytemuck::cast::<_, wide::f32x4>(within_a_turn * 1f32.to_radians()).sin_cos();
    (bytemuck::cast(sines), bytemuck::cast(cosines))
}

/// The sine and the cosine of an angle in degrees.
pub(crate) fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sines, cosines) = sines_cosines(Vec4::splat(degrees));
    (sines.x, cosines.x)
}

/// An anticlockwise turn about an axis of unit length.
pub(crate) fn turn_about(axis: Vec3, degrees: f32) -> Quat {
    let (sin, cos) = sin_cos(degrees / 2.0);
    Quat::from_vec4((axis * sin).extend(cos))
}

#[test]
fn they_are_the_standard_ones_to_a_rounding() {
    for degrees in (-4000..4000).map(|step| step as f32 * 0.37).chain([1e-6, -1e-6, 1e12]) {
        let ((sin, cos), exact) = (sin_cos(degrees), f64::from(degrees).to_radians().sin_cos());
        assert!((sin * sin + cos * cos - 1.0).abs() < 1e-6);
        assert!(degrees > 1e6 || (f64::from(sin) - exact.0).abs().max((f64::from(cos) - exact.1).abs()) < 6e-7);
    }
    assert_eq!(sin_cos(-1e-6).0, -1e-6f32.to_radians());
}
