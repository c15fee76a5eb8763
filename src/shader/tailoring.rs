//! Fits a surface's program to just what a scene has now. It draws the same picture, more quickly.

use super::{LightFeatures, Lighting, Mix, Quirks, ShaderKey};
use crate::scene::Shading;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tailoring {
    /// Of the lights that the scene has now.
    pub features: LightFeatures,
    /// Of the lights, if they are few and all are on. So switching one off needs no new program.
    pub mix: Option<Mix>,
    /// Whether a mesh in view has vertex colours.
    pub vertex_colors: bool,
    /// Whether there is bloom.
    pub bloom: bool,
}

impl Tailoring {
    /// The key of the program that is to take the place of the one for `key`, if that is worth compiling.
    pub fn fit(self, key: ShaderKey, quirks: Quirks, compiles_in_background: bool) -> Option<ShaderKey> {
        let lean = key.with_light_features(self.features);
        let mut exact = ShaderKey { mix: self.mix.filter(|_| key.lighting == Lighting::Few), ..lean };
        let is_software = quirks.branches_run_both_ways;
        if is_software && exact.mix.is_some() {
            // With few lights, these two are a twentieth of a software rasterizer's frame.
            (exact.vertex_colors, exact.bloom) = (self.vertex_colors, self.bloom);
        }
        // An exact mix has a copy of the shading for each light, and only Direct3D takes long over those.
        let fitted = if exact.compiles_quickly() || is_software && compiles_in_background { exact } else { lean };
        (fitted != key && (compiles_in_background || fitted.compiles_quickly())).then_some(fitted)
    }
}

impl ShaderKey {
    /// Whether Direct3D takes at most twice as long over it as over three.js's standard material.
    /// `./dev bench direct3d` times the slowest that pass.
    fn compiles_quickly(self) -> bool {
        let copies = self.mix.map_or(1, Mix::count);
        let is_bare = self.maps <= 1 && !self.sky && !self.discards;
        let most_copies = match (self.shadows, self.shading) {
            _ if self.sizes || self.patterns || self.diagnostic => return false,
            (true, _) => usize::from(is_bare),
            (false, _) if is_bare => Mix::MOST,
            (false, Shading::BlinnPhong) => 6,
            (false, Shading::MetallicRoughness) => 3,
        };
        copies <= most_copies
    }
}
