//! The GPU's part of clustering: it gathers each brick's candidates, and marks the cells that each of them reaches.

use super::light_texture::{Rows, pass_over_rows};
use super::{PassWriter, ProgramKey};
use crate::blocks::{Block, GATHERED_TEXELS, LIGHTS_PER_ROW, Sampler};
use crate::frame::{Draw, Pass, PassList, TargetId, Texel, TexelUpload, Writes};
use crate::lighting::Clusters;
use crate::lighting::clusters::ROW;
use crate::shader::{Lighting, Options, Recipe, ShaderBuilder, ShaderKey, glsl, light_reads};

/// The heights of the textures that the clusters lie in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::frame) struct Heights {
    light_texture: Rows,
    bricks: Rows,
    lists: Rows,
}

/// The marking pass draws into the light texture and so cannot read it. It has the bricks from a texture of their own.
#[derive(Clone, Copy)]
pub(in crate::frame) struct Targets {
    pub light_texture: TargetId,
    bricks: TargetId,
    lists: TargetId,
}

impl Heights {
    /// With room for these clusters, and for `soft_rows` after them.
    pub fn grown_for(self, clusters: Option<&Clusters>, soft_rows: usize) -> Self {
        let Some(clusters) = clusters else {
            return Self { light_texture: self.light_texture.grown_to(soft_rows), ..self };
        };
        Self {
            light_texture: self.light_texture.grown_to(clusters.rows() + soft_rows),
            bricks: self.bricks.grown_to(clusters.gathered_row() - clusters.brick_row()),
            lists: self.lists.grown_to(clusters.lists.len().div_ceil(ROW)),
        }
    }

    pub fn add_targets(self, list: &mut PassList) -> Targets {
        Targets {
            light_texture: list.add_target(self.light_texture.target("lights", Texel::Words)),
            bricks: list.add_target(self.bricks.target("bricks", Texel::Words)),
            lists: list.add_target(self.lists.target("lists", Texel::Index)),
        }
    }
}

impl Targets {
    pub fn uploads(self, clusters: &Clusters) -> Vec<TexelUpload<'_>> {
        let bytes: &[u8] = bytemuck::cast_slice(&clusters.bricks);
        let texels = bytes.len() / size_of::<[u32; 4]>();
        let lists = bytemuck::cast_slice(&clusters.lists);
        vec![
            TexelUpload { target: self.light_texture, first_row: clusters.brick_row(), texels, bytes },
            TexelUpload { target: self.bricks, first_row: 0, texels, bytes },
            TexelUpload { target: self.lists, first_row: 0, texels: clusters.lists.len(), bytes: lists },
        ]
    }
}

pub(super) fn add_passes(writer: &mut PassWriter) {
    let Some(clusters) = writer.contents.clusters else { return };
    let key = writer.setting.scene_key;
    fill_frame_block(writer, clusters);
    writer.free_row = clusters.rows();
    writer.list.reads_buffer_copy |= key.lighting == Lighting::Texture;

    if key.lighting == Lighting::Texture && writer.contents.must_gather {
        let candidates = clusters.candidates;
        let size = [candidates.min(LIGHTS_PER_ROW) * GATHERED_TEXELS, candidates.div_ceil(LIGHTS_PER_ROW)];
        add_pass(writer, Program::Gather, pass_over_rows(writer, clusters.gathered_row(), size));
    }
    if writer.contents.must_mark {
        add_pass(writer, Program::marking(key), pass_over_rows(writer, 0, clusters.mask_size()));
    }
}

fn add_pass(writer: &mut PassWriter, program: Program, mut pass: Pass) {
    let Targets { bricks, lists, .. } = writer.cell_targets;
    pass.inputs.extend([(Sampler::Bricks, bricks), (Sampler::Lists, lists)]);
    writer.add_draw(Draw::full_screen(ProgramKey::Cells(program), Writes::Color));
    writer.add_pass(pass);
}

fn fill_frame_block(writer: &mut PassWriter, clusters: &Clusters) {
    let block = &mut writer.frame_block;
    block.sun_count = clusters.suns as i32;
    block.page_table = clusters.candidates as i32;
    block.first_gathered = (clusters.gathered_row() * LIGHTS_PER_ROW) as i32;
    block.grid_corners = clusters.grid_rows.corners;
    block.bricks_per_metre = clusters.grid_rows.bricks_per_metre;
    block.grid_sizes = clusters.grid_rows.sizes;
    for [.., first_brick] in &mut block.grid_sizes {
        *first_brick += clusters.first_brick() as f32;
    }
    if clusters.packing.bit_per_light {
        for &sun in &clusters.lists[..clusters.suns] {
            block.sun_bits[usize::from(sun / 32)] |= 1 << (sun % 32);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    Gather,
    Mark { lights_in_block: bool, sizes: bool },
}

impl Program {
    /// For surfaces with this key.
    pub fn marking(key: ShaderKey) -> Self {
        Self::Mark { lights_in_block: key.lighting == Lighting::Block, sizes: key.sizes }
    }
}

impl Recipe for Program {
    fn purpose(&self) -> &'static str {
        "many lights"
    }

    fn write(&self, options: Options) -> [ShaderBuilder; 2] {
        let (lights_in_block, sizes) = match *self {
            Self::Gather => (false, false),
            Self::Mark { lights_in_block, sizes } => (lights_in_block, sizes),
        };
        let flags = [("LIGHTS_IN_BLOCK", lights_in_block), ("SIZES", sizes)];
        let [vertex, mut fragment] = options.start_full_screen(&flags, &[Block::Frame]);
        fragment.candidates();
        let light_fields = if lights_in_block {
            fragment.light_struct();
            fragment.line(Block::Lights.glsl());
            light_reads::from_block()
        } else {
            fragment.data_sampler(Sampler::BufferCopy);
            light_reads::from_buffer_copy()
        };
        let inserts = [("light_fields", light_fields)];
        match self {
            Self::Gather => {
                fragment.define("LIGHTS_PER_ROW", &LIGHTS_PER_ROW);
                fragment.file(glsl!("brightness.glsl"), &[]);
                fragment.file(glsl!("gather_lights.frag"), &inserts);
            }
            Self::Mark { .. } => {
                fragment.data_sampler(Sampler::Bricks);
                fragment.file(glsl!("bricks.glsl"), &[]);
                fragment.file(glsl!("mark_cells.frag"), &inserts);
            }
        }
        [vertex, fragment]
    }
}
