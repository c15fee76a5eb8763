//! Bloom. The picture is drawn once, into two targets: its pixels, and the light that exceeds the threshold. The excess
//! is blurred down a pyramid and back up, which sums the levels, and a last pass adds that glow to the picture.

use super::light_texture::{add_soft_layer, soft_size};
use super::{PassWriter, ProgramKey, Setting, picture};
use crate::blocks::Sampler;
use crate::frame::{Clear, Draw, Output, Pass, Target, TargetId, Texel, Viewport, Writes};
use crate::scene::{Bloom, ToneMapping};
use crate::shader::{Options, Recipe, ShaderBuilder, View, glsl};
use crate::std140::Std140Struct;
use crate::std140_struct;
use glam::{UVec2, Vec2, Vec3A};

/// The widest glow is blurred from a level with no more rows than these.
const FEWEST_ROWS: u32 = 8;

/// The bloom that shows. A view of one part of the work shows none.
pub(super) fn of<'a>(setting: &Setting<'a>) -> Option<&'a Bloom> {
    setting.scene.environment().bloom.as_ref().filter(|bloom| bloom.strength > 0.0 && setting.display.view == View::Lit)
}

/// The `output` chunk runs last, on a pixel that has its glow. So with one, the scene is drawn a second time, and each
/// program adds the glow itself.
fn draws_twice(setting: &Setting) -> bool {
    of(setting).is_some() && setting.shader_options.chunks.has_output()
}

pub(super) fn soft_layers(setting: &Setting) -> usize {
    draws_twice(setting).into()
}

/// Whether even a plain background needs its program: to glow, or to take the glow.
pub(super) fn needs_background(setting: &Setting) -> bool {
    let peak = setting.scene.environment().background.map_or(0.0, |color| Vec3A::from(color.0).max_element());
    of(setting).is_some_and(|bloom| peak > bloom.threshold) || draws_twice(setting)
}

/// Draws the picture with its glow on the canvas. Gives the picture's depths, if the canvas does not have them.
pub(super) fn add_passes(writer: &mut PassWriter, bloom: &Bloom) -> Option<TargetId> {
    let viewport = writer.setting.viewport;
    let [pixels, excess, depths] =
        [("picture", Texel::Color), ("excess", Texel::Light), ("picture depths", Texel::Depth)].map(|(name, texel)| {
            writer.add_target(Target { antialiased: true, ..Target::flat(name, texel, viewport.size()) })
        });
    picture::add_passes(writer, Output::layers(&[pixels.layer(0), excess.layer(0), depths.layer(0)]));
    writer.frame_block.bloom_threshold = bloom.threshold;

    let levels = (viewport.height / FEWEST_ROWS).max(2).ilog2();
    let (sum, gain) = (add_pyramid(writer, excess, levels), bloom.strength / levels as f32);
    if draws_twice(&writer.setting) {
        let size = soft_size(viewport);
        let glow = add_last_blur(
            writer,
            sum,
            Target::array("glow", Texel::Light, size, 1),
            as_vec2(viewport.size()) / as_vec2(size),
        );
        writer.frame_block.glow_texel = add_soft_layer(writer, glow.target, [0, 0]);
        writer.frame_block.glow_gain = gain;
        picture::add_passes(writer, Output::Canvas);
        return None;
    }
    let glow = add_last_blur(writer, sum, Target::flat("glow", Texel::Light, sum.size), sum.pixels_per_texel);
    let mut pass = Pass { clear: Clear::Depth, ..Pass::new(Output::Canvas, viewport.size()) };
    pass.inputs.extend([(Sampler::Input0, pixels), (Sampler::Input1, excess), (Sampler::Input2, glow.target)]);
    pass.own_block = writer.add_block(&GlowBlock { glow_from_pixel: glow.uv_from_pixel().into(), gain, padding: 0.0 });
    let program = Program::AddGlow(writer.setting.scene_key.tone_mapping);
    writer.add_draw(Draw::full_screen(ProgramKey::Bloom(program), Writes::Color));
    writer.add_pass(pass);
    Some(depths)
}

fn as_vec2(size: [u32; 2]) -> Vec2 {
    UVec2::from(size).as_vec2()
}

/// A picture of glow.
#[derive(Clone, Copy)]
struct Level {
    target: TargetId,
    size: [u32; 2],
    /// The canvas's pixels. Where that does not divide its size, the level reaches a little past its edge.
    pixels_per_texel: Vec2,
}

impl Level {
    /// Level 0 has half the picture's size, and each other has half that of the one before.
    fn new(writer: &mut PassWriter, viewport: Viewport, number: u32) -> Self {
        let size = viewport.size().map(|side| side.div_ceil(2 << number));
        let target = writer.add_target(Target { number, ..Target::flat("glow level", Texel::Light, size) });
        Self { target, size, pixels_per_texel: Vec2::splat((2 << number) as f32) }
    }

    fn uv_from_pixel(self) -> Vec2 {
        (self.pixels_per_texel * as_vec2(self.size)).recip()
    }
}

/// Gives level 1, with the sum of this many levels in it.
fn add_pyramid(writer: &mut PassWriter, excess: TargetId, levels: u32) -> Level {
    let viewport = writer.setting.viewport;
    let pyramid = Vec::from_iter((0..=levels).map(|number| Level::new(writer, viewport, number)));
    let whole = Level { target: excess, size: viewport.size(), pixels_per_texel: Vec2::ONE };
    add_step(writer, Program::Halve, whole, pyramid[0], Writes::Color);
    for pair in pyramid.windows(2) {
        add_step(writer, Program::Blur, pair[0], pair[1], Writes::Color);
    }
    for pair in pyramid[1..].windows(2).rev() {
        add_step(writer, Program::Blur, pair[1], pair[0], Writes::AddedColor);
    }
    pyramid[1]
}

fn add_last_blur(writer: &mut PassWriter, sum: Level, target: Target, pixels_per_texel: Vec2) -> Level {
    let glow = Level { target: writer.add_target(target), size: target.size, pixels_per_texel };
    add_step(writer, Program::Blur, sum, glow, Writes::Color);
    glow
}

fn add_step(writer: &mut PassWriter, program: Program, from: Level, to: Level, writes: Writes) {
    let source_from_pixel = (to.pixels_per_texel * from.uv_from_pixel()).into();
    let mut pass = Pass::new(Output::layers(&[to.target.layer(0)]), to.size);
    pass.inputs.push((Sampler::Input0, from.target));
    pass.own_block = writer.add_block(&StepBlock { source_from_pixel, padding: [0.0; 2] });
    writer.add_draw(Draw::full_screen(ProgramKey::Bloom(program), writes));
    writer.add_pass(pass);
}

std140_struct! {
    struct StepBlock {
        source_from_pixel: [f32; 2] = "uSourceFromPixel",
        padding: [f32; 2],
    }
}

std140_struct! {
    struct GlowBlock {
        glow_from_pixel: [f32; 2] = "uGlowFromPixel",
        gain: f32 = "uGain",
        padding: f32,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    Halve,
    Blur,
    AddGlow(ToneMapping),
}

impl Recipe for Program {
    fn purpose(&self) -> &'static str {
        "bloom"
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        let [vertex, mut fragment] = options.start_full_screen(&[], &[]);
        match *self {
            Self::Halve | Self::Blur => {
                fragment.pass_block(StepBlock::FIELDS);
                fragment.input(Sampler::Input0, "sampler2D", "uSource");
                fragment.file(if *self == Self::Halve { glsl!("halve.frag") } else { glsl!("blur.frag") }, &[]);
            }
            Self::AddGlow(tone_mapping) => {
                fragment.pass_block(GlowBlock::FIELDS);
                fragment.input(Sampler::Input0, "sampler2D", "uPicture");
                fragment.input(Sampler::Input1, "sampler2D", "uExcess");
                fragment.input(Sampler::Input2, "sampler2D", "uGlow");
                fragment.tone_mapper(tone_mapping);
                fragment.file(glsl!("add_glow.frag"), &[]);
            }
        }
        [vertex, fragment]
    }
}
