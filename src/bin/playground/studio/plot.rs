//! A light's falloff, cone and profile, as the points of SVG polygons. The first two fill a box of 100 by 40.

use manylights::Light;
use manylights::scene::Profile;

const STEPS: u8 = 50;

/// From the light out to its range.
pub fn falloff(light: &Light) -> String {
    // Measured a little way out, where an inverse square is finite.
    let peak = light.falloff(light.range / 20.0).max(f32::MIN_POSITIVE);
    area(&|share| light.falloff(share * light.range) / peak)
}

/// Across the beam, from a quarter turn on one side to a quarter turn on the other.
pub fn cone(light: &Light) -> String {
    area(&|share| light.cone(((share - 0.5) * 180.0).to_radians().cos()))
}

/// A polar plot of the plane through two opposite horizontal angles. The axis points down, and the peak is 100 out.
pub fn polar(profile: &Profile, horizontal: f32) -> String {
    let point = |degrees: i16| {
        let vertical = f32::from(degrees);
        let candela = profile.candela(vertical.abs(), horizontal + if degrees < 0 { 180.0 } else { 0.0 });
        let (sin, cos) = vertical.to_radians().sin_cos();
        let [x, y] = [sin, cos].map(|part| (1000.0 * part * candela / profile.peak_candela()).round() / 10.0 + 0.0);
        format!("{x},{y} ")
    };
    (-180..=180).map(point).collect()
}

fn area(height: &dyn Fn(f32) -> f32) -> String {
    let point = |step: u8| {
        let height = height(f32::from(step) / f32::from(2 * STEPS)).clamp(0.0, 1.0);
        format!("{step},{} ", (400.0 - 380.0 * height).round() / 10.0)
    };
    format!("0,40 {}100,40", (0..=2 * STEPS).map(point).collect::<String>())
}
