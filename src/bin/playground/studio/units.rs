//! A lighting designer's units: kelvin, candela, lumens and lux. The scene holds none of them.

use super::Studio;
use manylights::glam::{Mat3A, Vec3A};
use manylights::scene::{Placement, Vector};
use manylights::{Light, LightKind, Result};
use std::f32::consts::{PI, TAU};

/// Where the fit in [`black_body`] holds.
pub const KELVIN: [f32; 2] = [1000.0, 15_000.0];
/// How many times as far as its subject a light must reach, for its fade-out to take only 0.05% from the inverse square.
pub(super) const REACH: f32 = 8.0;

/// In the order of the panel's choices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Relative,
    Candela,
    Lumens,
    Lux,
}

impl Unit {
    pub const ALL: [Self; 4] = [Self::Relative, Self::Candela, Self::Lumens, Self::Lux];

    /// The unit that a field of this name is in.
    pub fn of_field(name: &str) -> Option<Self> {
        Some(Self::ALL[["intensity", "candela", "lumens", "lux"].iter().position(|it| *it == name)?])
    }

    /// How many of it an intensity of 1 gives. The shader's matte part has no 1/π, which is where the π comes from.
    pub fn per_intensity(self, light: &Light, space: &Placement) -> f32 {
        let lux = PI * luminance(light.color.0);
        let candela = lux / space.light(light).attenuation()[2];
        match self {
            Self::Relative => 1.0,
            Self::Lux => lux,
            Self::Candela => candela,
            Self::Lumens => candela * solid_angle(light),
        }
    }

    /// Gives a light this much brightness, if it is of a type that the unit is for.
    pub fn set(self, light: &mut Light, space: &Placement, amount: f32) {
        if self == Self::Relative || (self == Self::Lux) == (light.kind == LightKind::Directional) {
            self.prepare(light);
            light.intensity = amount / self.per_intensity(light, space);
        }
    }

    fn needs_inverse_square(self, light: &Light) -> bool {
        matches!(self, Self::Candela | Self::Lumens)
            && light.kind != LightKind::Directional
            && !is_inverse_square(light)
    }

    /// Candela and lumens mean something only under the inverse square. What the light shines on stays as bright.
    fn prepare(self, light: &mut Light) {
        if !self.needs_inverse_square(light) {
            return;
        }
        let to_target = Vec3A::from(light.position).distance(light.target.into());
        let is_aimed = light.kind == LightKind::Spot && to_target < light.range;
        let distance = if is_aimed { to_target } else { light.range / 4.0 };
        let arriving = light.intensity * light.falloff(distance);
        (light.attenuation, light.range) = (Some([0.0, 0.0, 1.0]), light.range.max(REACH * distance));
        light.intensity = arriving / light.falloff(distance);
    }
}

pub(super) fn is_inverse_square(light: &Light) -> bool {
    matches!(light.attenuation, Some([0.0, 0.0, quadratic]) if quadratic > 0.0)
}

/// In steradians. A spot's fade is the square of a ramp in the cosine, so its rim counts for a third.
fn solid_angle(light: &Light) -> f32 {
    let cap = |degrees: f32| 2.0 * TAU * (degrees.to_radians() / 2.0).sin().powi(2);
    match light.kind {
        LightKind::Spot => (2.0 * cap(light.inner_angle()) + cap(light.outer_angle)) / 3.0,
        _ => 2.0 * TAU,
    }
}

/// By Rec. 709.
fn luminance(color: Vector) -> f32 {
    Vec3A::from(color).dot(Vec3A::new(0.2126, 0.7152, 0.0722))
}

/// Linear RGB with 1 as its largest channel, by Krystek's fit to the Planckian locus.
fn black_body(kelvin: f32) -> Vec3A {
    const RGB_FROM_XYZ: Mat3A =
        Mat3A::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570]);
    let series = |a: f32, b: f32, c: f32| a + (b + c * kelvin) * kelvin;
    let u = series(0.860_117_8, 1.541_182_5e-4, 1.286_412e-7) / series(1.0, 8.424_202e-4, 7.081_452e-7);
    let v = series(0.317_398_73, 4.228_062e-5, 4.204_817e-8) / series(1.0, -2.897_418e-5, 1.614_560_5e-7);
    let rgb = (RGB_FROM_XYZ * Vec3A::new(3.0 * u, 2.0 * v, 4.0 - u - 10.0 * v)).max(Vec3A::ZERO);
    rgb / rgb.max_element()
}

/// NaN for a colour that no hot body has, such as green.
pub fn kelvin_of(color: Vector) -> f32 {
    let color = Vec3A::from(color) / Vec3A::from(color).max_element();
    let coolness = |color: Vec3A| (color.y + color.z) / color.x;
    let [mut low, mut high] = KELVIN;
    while high - low > 0.1 {
        let middle = low.midpoint(high);
        if coolness(black_body(middle)) < coolness(color) { low = middle } else { high = middle }
    }
    if black_body(low).distance(color) < 0.1 { low.round() } else { f32::NAN }
}

/// Changes the colour, and not how much light there is.
pub fn set_kelvin(light: &mut Light, kelvin: f32) {
    let (before, color) = (luminance(light.color.0), black_body(kelvin).into());
    if before > 0.0 {
        light.intensity *= before / luminance(color);
    }
    light.color.0 = color;
}

impl Studio {
    /// What a light's brightness is shown in.
    pub(super) fn unit_of(&self, light: &Light) -> Unit {
        match (self.unit, light.kind) {
            (Some(Unit::Relative), _) | (None, LightKind::Directional) => Unit::Relative,
            (_, LightKind::Directional) => Unit::Lux,
            _ if !is_inverse_square(light) => Unit::Relative,
            // A profile has the lumens of its file, which its plot gives.
            (Some(Unit::Lumens), _) if light.profile.is_none() => Unit::Lumens,
            _ => Unit::Candela,
        }
    }

    pub(super) fn set_unit(&mut self, unit: Unit) -> Result<()> {
        if self
            .work
            .selection
            .lights()
            .any(|id| self.work.scene.light(id).is_ok_and(|light| unit.needs_inverse_square(light)))
        {
            self.update_lights(None, &|light, _| unit.prepare(light))?;
        }
        self.unit = Some(unit);
        Ok(())
    }

    /// Sets the exposure that suits the lights.
    pub fn expose(&mut self) -> Result<()> {
        self.edit(None, &manylights::Scene::expose)
    }
}
