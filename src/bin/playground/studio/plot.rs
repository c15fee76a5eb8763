//! A light's falloff and cone, as the points of SVG polylines in a box of 100 by 40.

use manylights::Light;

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

fn area(height: &dyn Fn(f32) -> f32) -> String {
    let point = |step: u8| {
        let height = height(f32::from(step) / f32::from(2 * STEPS)).clamp(0.0, 1.0);
        format!("{step},{} ", (400.0 - 380.0 * height).round() / 10.0)
    };
    format!("0,40 {}100,40", (0..=2 * STEPS).map(point).collect::<String>())
}
