//! The passes for haze and bloom. They come before the picture, whose shaders then read what they leave in one
//! texture. So the picture itself stays on the canvas, with its antialiasing, and the `output` chunk stays last.

use super::{Clear, Draw, Planner, Target, Viewport, Writes, uniforms};
use crate::Scene;
use crate::shader::{Purpose, ShaderKey};

/// Haze and glow are soft, so about this many rows serve a picture of any size.
const AIR_ROWS: u32 = 270;
/// The widest glow is blurred from a level with no more rows than these.
const FEWEST_ROWS: u32 = 8;

/// The size of the texture of haze and glow.
fn air_size(viewport: Viewport) -> [u32; 2] {
    // Its depths take twice the width, and WebGL2 promises only 2048.
    let divisor = ((viewport.height + AIR_ROWS / 2) / AIR_ROWS).max(viewport.width.div_ceil(1024));
    [viewport.width, viewport.height].map(|side| side.div_ceil(divisor))
}

/// Level 0 is the bloom's source, at half the picture's size, and each other is half the one before.
fn glow_size(viewport: Viewport, level: u32) -> [u32; 2] {
    [viewport.width, viewport.height].map(|side| side.div_ceil(2 << level))
}

pub(super) fn glow_levels(viewport: Viewport) -> u32 {
    (viewport.height / FEWEST_ROWS).max(2).ilog2()
}

impl Planner {
    /// For each texel, the light that the haze sends to the eye from before its nearest surface, and from before its
    /// furthest. A pixel mixes the two by its own depth, which keeps edges sharp. Blended surfaces have a
    /// nearest of their own.
    pub(super) fn add_haze_passes(&mut self, scene: &Scene, viewport: Viewport, common: ShaderKey) {
        let size = air_size(viewport);
        let depth_size = size.map(|side| 2 * side);
        for layer in 0..self.followed.visible.depth_layers() {
            let first = self.draws.len();
            let (mut writer, visible) = self.writer(scene);
            writer.depths(visible, layer == 1, common.discards);
            self.add_pass(scene, viewport, Target::HazeDepths { layer }, depth_size, Clear::Depth, first);
        }
        self.draws.push(Draw::cover(ShaderKey { purpose: Purpose::HazeBounds, ..common }, Writes::ColorAndDepth));
        let first = self.draws.len() - 1;
        self.add_pass(scene, viewport, Target::HazeBounds, size, Clear::Nothing, first).input =
            Some(Target::HazeDepths { layer: 0 });

        let program = ShaderKey { purpose: Purpose::Haze, ..common };
        self.draws.push(Draw::light_volumes(program, Writes::AddedColor, self.lights().len()));
        let target = if common.blended_depths { Target::HazeWithGlass } else { Target::Haze };
        self.add_pass(scene, viewport, target, size, Clear::ColorAndDepth([0.0; 4]), first + 1).input =
            Some(Target::HazeBounds);
    }

    /// Draws what is brighter than white in linear light, and blurs it down a pyramid and back up, summing the levels.
    pub(super) fn add_bloom_passes(&mut self, scene: &Scene, viewport: Viewport, common: ShaderKey) {
        let first = self.draws.len();
        self.add_picture_draws(scene, ShaderKey { bloom: false, bloom_source: true, ..common }, None);
        self.add_pass(
            scene,
            viewport,
            Target::GlowLevel(0),
            glow_size(viewport, 0),
            Clear::ColorAndDepth([0.0; 4]),
            first,
        );

        let mut blur = |from, target, size, writes| {
            self.draws.push(Draw::cover(ShaderKey { purpose: Purpose::Blur, ..common }, writes));
            self.add_pass(scene, viewport, target, size, Clear::Nothing, self.draws.len() - 1).input =
                Some(Target::GlowLevel(from));
        };
        let last = glow_levels(viewport);
        for level in 1..=last {
            blur(level - 1, Target::GlowLevel(level), glow_size(viewport, level), Writes::ColorAndDepth);
        }
        for level in (1..last).rev() {
            blur(level + 1, Target::GlowLevel(level), glow_size(viewport, level), Writes::AddedColor);
        }
        blur(1, Target::Glow, air_size(viewport), Writes::ColorAndDepth);
    }

    /// The camera's view of the draws from `first` on, over a whole target of this size.
    pub(super) fn add_pass(
        &mut self,
        scene: &Scene,
        viewport: Viewport,
        target: Target,
        size @ [width, height]: [u32; 2],
        clear: Clear,
        first: usize,
    ) -> &mut super::Pass {
        let camera = uniforms::camera_block(scene, viewport, size, self.nearest);
        let number = self.passes.len();
        self.passes.push(super::Pass {
            target,
            input: None,
            viewport: super::Rect { x: 0, y: 0, width, height },
            scissor: None,
            clear,
            camera_block: Some(self.blocks.push(&camera)),
            draws: first..self.draws.len(),
        });
        &mut self.passes[number]
    }
}
