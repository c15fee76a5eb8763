//! Draws the shadow maps that are out of date into their tiles of the atlas.

use super::PassWriter;
use crate::blocks::{Sampler, SunBlock};
use crate::frame::draws::DrawWriter;
use crate::frame::{Clear, Output, Pass, Target, Texel, uniforms};
use crate::lighting::shadows::ATLAS_SIDE;
use bytemuck::Zeroable;

pub(super) fn add_passes(writer: &mut PassWriter) {
    let (key, shadows) = (writer.setting.scene_key, writer.contents.shadows);
    if !key.shadows {
        return;
    }
    // A program with shadows must be given an atlas and a block of suns, even while no light has one.
    let (side, layers) = if shadows.layers == 0 { (1, 1) } else { (ATLAS_SIDE, shadows.layers) };
    let atlas = writer.add_target(Target::array("shadow atlas", Texel::ShadowDepth, [side; 2], layers));
    writer.list.sun_block = writer.add_block(&shadows.suns.unwrap_or_else(SunBlock::zeroed));
    writer.shadow_inputs.push((Sampler::Shadows, atlas));
    if key.sizes {
        writer.shadow_inputs.push((Sampler::ShadowDepths, atlas));
    }

    // Layer by layer: each change of framebuffer makes a tiled GPU store and load one.
    for layer in 0..shadows.layers {
        for map in shadows.redraws.maps.iter().filter(|map| map.tile.layer == layer) {
            let PassWriter { setting, world, materials, caster_instances, list, .. } = writer;
            let casters = &shadows.redraws.casters[map.casters.clone()];
            DrawWriter { scene: setting.scene, world, materials, list }.casters(
                casters,
                &map.view,
                key.sizes,
                caster_instances,
            );
            let camera_block = writer.add_block(&uniforms::map_block(&map.view));
            writer.add_pass(Pass {
                viewport: map.tile.rect,
                scissor: Some(map.region),
                clear: Clear::Depth,
                camera_block,
                ..Pass::new(Output::layers(&[atlas.layer(layer)]), [side; 2])
            });
        }
    }
}
