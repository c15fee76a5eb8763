//! The GLSL that reads the light at `index` into plain variables, written from the fields of `LightProps`.

use crate::blocks::{GATHERED_TEXELS, LIGHTS_PER_ROW, LightProps, Sampler, TEXELS_PER_LIGHT};
use crate::std140::{FlatField, ROW, Scalar, Std140Struct};

pub(crate) fn from_block() -> String {
    let read = |FlatField { basic, name, .. }: &FlatField| format!("  {basic} {name} = uLights[index].{name};\n");
    LightProps::FIELDS.iter().map(read).collect()
}

pub(crate) fn from_buffer_copy() -> String {
    from_texture(Sampler::BufferCopy, TEXELS_PER_LIGHT)
}

/// With `is_packed`, the colour and the attenuation come from one texel, and the colour has the intensity in it.
pub(super) fn from_gathered(is_packed: bool) -> String {
    const UNPACK: &str = "  color = unpackColor(row7);\n  intensity = 1.0;\n  attenuation = unpackAttenuation(row7);\n";
    from_texture(Sampler::Lights, GATHERED_TEXELS) + if is_packed { UNPACK } else { "" }
}

/// In the fragment shader of a light's volume.
pub(crate) fn from_varyings() -> String {
    from_rows(String::new(), TEXELS_PER_LIGHT, &|row| format!("vRows[{row}]"))
}

/// The compiler drops each fetch that nothing uses.
fn from_texture(sampler: Sampler, texels: usize) -> String {
    let (mask, shift, sampler) = (LIGHTS_PER_ROW - 1, LIGHTS_PER_ROW.ilog2(), sampler.name());
    let glsl = format!("  ivec2 firstTexel = ivec2((index & {mask}) * {texels}, index >> {shift});\n");
    from_rows(glsl, texels, &|row| format!("texelFetch({sampler}, firstTexel + ivec2({row}, 0), 0)"))
}

/// Appends to `glsl`.
fn from_rows(mut glsl: String, rows: usize, read: &dyn Fn(usize) -> String) -> String {
    for row in 0..rows {
        glsl += &format!("  uvec4 row{row} = {};\n", read(row));
    }
    for field @ FlatField { basic, name, offset, .. } in LightProps::FIELDS {
        let (row, lanes) = (offset / ROW, field.swizzle());
        let cast = if basic.scalar == Scalar::Float { "uintBitsToFloat" } else { "" };
        glsl += &format!("  {basic} {name} = {basic}({cast}(row{row}.{lanes}));\n");
    }
    glsl
}
