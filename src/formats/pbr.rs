//! Between glTF's physical units and Blinn-Phong's.

use glam::Vec3;

/// glTF's matte term is divided by π, and Blinn-Phong's is not.
pub(super) const CANDELA_PER_INTENSITY: f32 = std::f32::consts::PI;

/// What glass, plastic and paint reflect head on.
pub(super) const DIELECTRIC: f32 = 0.04;

/// The exponent whose highlight is as wide as that of a surface this rough.
pub(super) fn shininess(roughness: f32) -> f32 {
    (2.0 / roughness.powi(4) - 2.0).clamp(1.0, 1024.0)
}

pub(super) fn roughness(shininess: f32) -> f32 {
    (2.0 / (shininess + 2.0)).powf(0.25)
}

/// The peak of a highlight over the surface's reflectance. It stops where a dielectric's highlight reaches white.
pub(super) fn highlight_gain(roughness: f32) -> f32 {
    (0.25 / roughness.powi(4)).min(1.0 / DIELECTRIC)
}

/// The diffuse and specular colours of a metallic-roughness surface, whose non-metal part has this `reflectance`.
///
/// A real metal has no matte part, and shows its surroundings. With none to show it would be black, so a rough
/// metal keeps all its colour as matte, and a polished one keeps some.
pub(super) fn colors(base: Vec3, metallic: f32, roughness: f32, reflectance: Vec3) -> (Vec3, Vec3) {
    let (polish, gain) = (metallic * (1.0 - roughness * roughness), highlight_gain(roughness));
    (base * (1.0 - 0.6 * polish), reflectance * gain * (1.0 - metallic) + base * polish * gain.min(2.0))
}
