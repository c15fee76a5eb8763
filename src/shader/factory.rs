use super::builder::ShaderBuilder;
use super::key::SOLID_OPACITY;
use super::minify::glsl;
use super::{Chunks, Lighting, Mix, Purpose, Quirks, ShaderKey, View, light_reads};
use crate::blocks::{
    Attribute, Block, CASCADES, LIGHTS_PER_ROW, LightProps, MAX_LIGHTS, PROFILE_ROWS, Sampler, VOLUME_SIDES,
};
use crate::lighting::{clusters, shadows, sky};
use crate::scene::json::shown;
use crate::scene::{MapSlot, Shading, ToneMapping};
use crate::std140::Std140Struct;
use crate::{LightKind, Material};

/// A matching pair of shaders.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShaderSource {
    /// GLSL ES 3.00.
    pub vertex: String,
    /// GLSL ES 3.00.
    pub fragment: String,
}

impl ShaderKey {
    /// Writes the plain shaders for this key.
    pub fn source(self, chunks: &Chunks) -> ShaderSource {
        self.source_for(chunks, Quirks::default())
    }

    /// Writes the shaders for this key, with what a driver needs to get round its faults.
    pub fn source_for(self, chunks: &Chunks, quirks: Quirks) -> ShaderSource {
        let key = self.trimmed();
        let mut vertex = key.preamble("VERTEX_STAGE", chunks, quirks);
        let mut fragment = key.preamble("FRAGMENT_STAGE", chunks, quirks);
        match key.purpose {
            Purpose::Color | Purpose::Depth | Purpose::LampDepth => {
                declare_attributes(&mut vertex);
                vertex.file(glsl!("mesh.vert"), &[]);
                key.mesh_fragment(&mut fragment, chunks);
            }
            Purpose::Background => {
                vertex.file(glsl!("rays.glsl"), &[]);
                vertex.file(glsl!("background.vert"), &[]);
                key.declare_sky(&mut fragment);
                key.declare_finish(&mut fragment);
                fragment.file(glsl!("background.frag"), &[]);
            }
            Purpose::Bulbs | Purpose::Haze => key.light_volume(&mut vertex, &mut fragment),
            Purpose::HazeBounds | Purpose::Blur => {
                vertex.file(glsl!("cover.vert"), &[]);
                fragment.file(
                    if key.purpose == Purpose::Blur { glsl!("blur.frag") } else { glsl!("haze_bounds.frag") },
                    &[],
                );
            }
            Purpose::Sprites | Purpose::Lines => {
                declare_attributes(&mut vertex);
                vertex.file(glsl!("marker.vert"), &[]);
                fragment.file(glsl!("marker.frag"), &[]);
            }
            Purpose::MarkCells => {
                vertex.file(glsl!("cover.vert"), &[]);
                declare_bricks(&mut fragment);
                let fields = key.declare_lights(&mut fragment, false);
                fragment.file(glsl!("mark_cells.frag"), &[("light_fields", fields)]);
            }
            Purpose::GatherLights => {
                vertex.file(glsl!("cover.vert"), &[]);
                declare_bricks(&mut fragment);
                declare_sampler(&mut fragment, Sampler::BufferCopy);
                fragment.define("LIGHTS_PER_ROW", &LIGHTS_PER_ROW);
                fragment.file(glsl!("brightness.glsl"), &[]);
                fragment.file(glsl!("gather_lights.frag"), &[("light_fields", light_reads::from_buffer_copy())]);
            }
        }
        ShaderSource { vertex: vertex.finish(), fragment: fragment.finish() }
    }

    /// What both stages start with. A block is declared only by a program that reads it: Metal repacks one that is
    /// merely declared, and WebGL2 wants it bound.
    fn preamble(self, stage: &str, chunks: &Chunks, quirks: Quirks) -> ShaderBuilder {
        let chunks_read = |name| self.purpose == Purpose::Color && chunks.mention(name);
        let is_lit = self.purpose == Purpose::Color && self.lighting != Lighting::Unlit;
        let mut glsl = ShaderBuilder::new();
        let has_normal_map = self.map_slots().any(|(_, slot)| slot.name == "normalMap");
        let flags = [
            (stage, true),
            ("MESH", matches!(self.purpose, Purpose::Color | Purpose::Depth | Purpose::LampDepth)),
            ("PICTURE", self.purpose == Purpose::Color),
            ("LIT", is_lit),
            ("METALLIC_ROUGHNESS", self.shading == Shading::MetallicRoughness),
            ("LIGHTS_IN_BLOCK", self.lighting == Lighting::Block),
            ("EXACT_MIX", self.mix.is_some()),
            ("SUNS", self.lighting.has_cells() && !self.sunless),
            ("SKY", self.sky),
            ("SOFT_TONE_MAPPING", self.tone_mapping == ToneMapping::Soft),
            ("NEUTRAL_TONE_MAPPING", self.tone_mapping == ToneMapping::Neutral),
            ("AGX_TONE_MAPPING", self.tone_mapping == ToneMapping::Agx),
            ("CELLS", self.lighting.has_cells()),
            ("UVS", self.maps != 0 || chunks_read("uv") || chunks_read("uv1")),
            ("TANGENTS", self.tangents),
            ("DERIVED_TANGENTS", has_normal_map && !self.tangents),
            ("VERTEX_COLORS", self.vertex_colors),
            ("TINTS", self.tints),
            ("DISCARDS", self.discards),
            ("SOLID_PARTS", self.solid_parts),
            ("SHADOWS", self.shadows),
            ("SIZES", self.sizes),
            ("PATTERNS", self.patterns),
            ("AIR", self.has_air()),
            ("HAZE", self.haze),
            ("BLENDED_DEPTHS", self.blended_depths),
            ("BLOOM", self.bloom),
            ("BLOOM_SOURCE", self.bloom_source),
            ("BULBS", self.purpose == Purpose::Bulbs),
            ("DIAGNOSTIC", self.diagnostic),
            ("LAMP", self.purpose == Purpose::LampDepth),
            ("SPRITES", self.purpose == Purpose::Sprites),
        ];
        flags.iter().for_each(|&(name, on)| glsl.flag(name, on));
        self.map_slots().for_each(|(_, slot)| glsl.flag(&slot.field.to_ascii_uppercase(), true));
        quirks.flags().into_iter().for_each(|(name, on)| glsl.flag(name, on));
        if !matches!(self.purpose, Purpose::MarkCells | Purpose::GatherLights) {
            glsl.line(Block::Camera.glsl());
        }
        let reads_frame = matches!(
            self.purpose,
            Purpose::Background | Purpose::Bulbs | Purpose::Haze | Purpose::Sprites | Purpose::MarkCells
        );
        if is_lit || reads_frame || self.has_air() || chunks_read("uParams") {
            glsl.line(Block::Frame.glsl());
        }
        glsl.file(glsl!("common.glsl"), &[]);
        if quirks != Quirks::default() {
            glsl.file(glsl!("quirks.glsl"), &[]);
        }
        glsl
    }

    fn map_slots(self) -> impl Iterator<Item = (usize, &'static MapSlot)> {
        Material::MAPS.iter().enumerate().filter(move |(index, _)| self.maps >> index & 1 != 0)
    }

    fn mesh_fragment(self, glsl: &mut ShaderBuilder, chunks: &Chunks) {
        let (mut inserts, [before, after]) = (Vec::new(), chunks.renaming());
        for (number, (name, text)) in (1..).zip(chunks.named()).filter(|(_, (_, text))| !text.is_empty()) {
            inserts.push((name, format!("{before}#line 1 {number}\n{text}\n\n{after}#line 1 0\n")));
        }
        for (index, MapSlot { name, glsl: apply, .. }) in self.map_slots() {
            glsl.line(format_args!("uniform highp sampler2D {name};"));
            inserts
                .push(("maps", format!("  mapUv = uvOfMap({index});\n  texel = texture({name}, mapUv);\n  {apply}\n")));
        }
        glsl.file(glsl!("position.glsl"), &[]);
        if self.reads_material() {
            glsl.line(Block::Draw.glsl());
            glsl.file(glsl!("surface.glsl"), &inserts);
        }
        if self.purpose != Purpose::Color {
            return glsl.file(glsl!("depth.frag"), &[]);
        }
        glsl.file("#pragma insert declarations", &inserts);
        self.declare_sky(glsl);
        if self.lighting != Lighting::Unlit || self.has_air() {
            self.declare_finish(glsl);
        }
        if self.lighting != Lighting::Unlit {
            self.lighting(glsl, &mut inserts, chunks);
        }
        if self.solid_parts {
            glsl.define("SOLID_OPACITY", &shown(SOLID_OPACITY));
        }
        glsl.file(glsl!("mesh.frag"), &inserts);
    }

    /// Declares where the lights lie, and returns the lines that read one.
    fn declare_lights(self, glsl: &mut ShaderBuilder, may_be_packed: bool) -> String {
        glsl.define("MAX_LIGHTS", &MAX_LIGHTS);
        glsl.line(format_args!("\nstruct LightProps {}", LightProps::glsl_body()));
        if self.lighting != Lighting::Texture {
            glsl.line(Block::Lights.glsl());
            return light_reads::from_block();
        }
        declare_sampler(glsl, Sampler::Lights);
        if may_be_packed {
            glsl.file(glsl!("brightness.glsl"), &[]);
        }
        light_reads::from_gathered(may_be_packed)
    }

    fn lighting(self, glsl: &mut ShaderBuilder, inserts: &mut Vec<(&str, String)>, chunks: &Chunks) {
        define_light_constants(glsl);
        // A chunk may read the colour and the intensity apart.
        inserts.push(("light_fields", self.declare_lights(glsl, chunks.light.is_empty())));
        if self.diagnostic {
            use View::{Culling, Diffuse, Lights, Lux, Normals, Specular};
            let views = [
                ("DIFFUSE", Diffuse),
                ("SPECULAR", Specular),
                ("NORMALS", Normals),
                ("LUX", Lux),
                ("LIGHTS", Lights),
                ("CULLING", Culling),
            ];
            views.into_iter().for_each(|(name, view)| glsl.define(&format!("VIEW_{name}"), &(view as usize)));
        }
        self.declare_light_functions(glsl);
        match self.shading {
            Shading::BlinnPhong => glsl.file(glsl!("shading_blinn_phong.glsl"), &[]),
            Shading::MetallicRoughness => glsl.file(glsl!("shading_metallic_roughness.glsl"), &[]),
        }
        if self.sizes {
            glsl.file(glsl!("sized_light.glsl"), &[]);
        }
        if self.sizes && self.shadows {
            glsl.file(glsl!("soft_shadow.glsl"), &[]);
        }
        if self.shadows {
            glsl.file(glsl!("shadow.glsl"), &[]);
        }
        glsl.file(glsl!("lighting.glsl"), inserts);
        if self.lighting.has_cells() {
            declare_bricks(glsl);
            declare_sampler(glsl, Sampler::Masks);
            glsl.file(glsl!("cell_masks.glsl"), &[]);
            glsl.file(glsl!("cell_lights.glsl"), &[]);
        } else {
            glsl.file(glsl!("all_lights.glsl"), &[("each_light", self.mix.map(Mix::calls).unwrap_or_default())]);
        }
        if self.diagnostic {
            glsl.file(glsl!("views.glsl"), &[]);
        }
    }

    fn light_volume(self, vertex: &mut ShaderBuilder, fragment: &mut ShaderBuilder) {
        define_light_constants(vertex);
        vertex.define("VOLUME_SIDES", &VOLUME_SIDES);
        declare_sampler(vertex, Sampler::BufferCopy);
        vertex.file(glsl!("rays.glsl"), &[]);
        vertex.file(glsl!("light_volume.vert"), &[("light_fields", light_reads::from_buffer_copy())]);
        define_light_constants(fragment);
        self.declare_light_functions(fragment);
        let fields = [("light_fields", light_reads::from_varyings())];
        if self.purpose == Purpose::Haze {
            return fragment.file(glsl!("haze.frag"), &fields);
        }
        self.declare_sky(fragment);
        self.declare_finish(fragment);
        fragment.file(glsl!("bulb.frag"), &fields);
    }

    /// What a light does on its way to any point, on a surface or in the air.
    fn declare_light_functions(self, glsl: &mut ShaderBuilder) {
        glsl.file(glsl!("falloff.glsl"), &[]);
        if self.patterns {
            glsl.define("PATTERN_BITS", &LightProps::PATTERN_BITS);
            glsl.define("PATTERN_MASK", &((1 << LightProps::PATTERN_BITS) - 1));
            glsl.define("MIRRORED", &LightProps::MIRRORED);
            glsl.define("PROFILE_ROWS", &PROFILE_ROWS);
            glsl.file(glsl!("patterns.glsl"), &[]);
        }
        if self.shadows {
            glsl.define("ATLAS_SIDE", &format_args!("{}.0", shadows::ATLAS_SIDE));
            glsl.define("ATLAS_MARGIN", &format_args!("{}.0", shadows::MARGIN));
            glsl.define("WIDEST_SPOT", &shown(shadows::WIDEST_SPOT));
            glsl.define("NARROWEST_SPOT", &shown(shadows::NARROWEST_SPOT));
            glsl.define("DEPTH_RATIO", &format_args!("{}.0", shadows::DEPTH_RATIO));
            glsl.define("CASCADES", &CASCADES);
            glsl.line(Block::Suns.glsl());
            glsl.file(glsl!("shadow_maps.glsl"), &[]);
        }
    }

    fn declare_sky(self, glsl: &mut ShaderBuilder) {
        if self.sky {
            glsl.define("SKY_LEAST_ROWS", &format_args!("{}.0", sky::LEAST_ROWS));
            glsl.file(glsl!("sky.glsl"), &[]);
        }
    }

    /// From light to a pixel.
    fn declare_finish(self, glsl: &mut ShaderBuilder) {
        glsl.file(glsl!("tone.glsl"), &[]);
        if self.has_air() {
            glsl.file(glsl!("air.glsl"), &[]);
        }
    }
}

fn declare_attributes(glsl: &mut ShaderBuilder) {
    for attribute in Attribute::OF_MESH.into_iter().chain([Attribute::Instance]) {
        let (names, floats) = attribute.layout();
        for (location, name) in (attribute as usize..).zip(names) {
            glsl.line(format_args!("layout(location = {location}) in vec{floats} {name};"));
        }
    }
}

pub(super) fn declare_sampler(glsl: &mut ShaderBuilder, sampler: Sampler) {
    glsl.line(format_args!("uniform highp usampler2D {};", sampler.name()));
}

pub(super) fn declare_bricks(glsl: &mut ShaderBuilder) {
    glsl.define("ROW", &clusters::ROW);
    glsl.define("ROW_BITS", &clusters::ROW.ilog2());
    glsl.file(glsl!("bricks.glsl"), &[]);
}

pub(super) fn define_light_constants(glsl: &mut ShaderBuilder) {
    glsl.define("LIGHT_DIRECTIONAL", &(LightKind::Directional as usize));
    glsl.define("LIGHT_POINT", &(LightKind::Point as usize));
    glsl.define("LIGHT_SPOT", &(LightKind::Spot as usize));
    glsl.define("PATTERN_LAYERS", &LightProps::PATTERNS);
    glsl.define("BULB", &LightProps::BULB);
}
