//! Fits a surface's program to just the lights that a scene has now. It draws the same picture, more quickly.

use super::{LightFeatures, Lighting, Mix, ShaderKey};
use crate::scene::Shading;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tailoring {
    /// Of the lights that the scene has now.
    pub features: LightFeatures,
    /// Of the lights that are on, if they are few.
    pub mix: Option<Mix>,
}

impl Tailoring {
    /// The key of the fitted program, which may be `key` itself.
    pub fn fit(self, key: ShaderKey) -> ShaderKey {
        let lean = key.with_light_features(self.features);
        // An exact mix has a copy of the shading for each light.
        let exact = ShaderKey { mix: self.mix.filter(|_| key.lighting == Lighting::Few), ..lean };
        if exact.compiles_quickly() { exact } else { lean }
    }
}

impl ShaderKey {
    /// Whether Direct3D takes at most twice as long over it as over three.js's standard material: see
    /// docs/performance.md.
    pub(crate) fn compiles_quickly(self) -> bool {
        let is_plain = self.light_features() == LightFeatures::default() && !self.diagnostic;
        is_plain && (self.shading == Shading::BlinnPhong || !self.sky)
    }
}
