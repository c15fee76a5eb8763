//! The GLSL that reads one light into plain variables, written from the fields of `LightProps`.

use crate::blocks::{LIGHTS_PER_ROW, LightProps};
use crate::std140::{FlatField, ROW, Scalar, Std140Struct};

const TEXELS: usize = size_of::<LightProps>() / ROW;

pub(super) fn from_block() -> String {
    let read = |FlatField { basic, name, .. }: &FlatField| format!("  {basic} {name} = uLights[index].{name};\n");
    LightProps::FIELDS.iter().map(read).collect()
}

pub(super) fn from_texture() -> String {
    let (mask, shift) = (LIGHTS_PER_ROW - 1, LIGHTS_PER_ROW.ilog2());
    let mut glsl = format!("  ivec2 texel = ivec2((index & {mask}) * {TEXELS}, index >> {shift});\n");
    for row in 0..TEXELS {
        glsl += &format!("  uvec4 row{row} = texelFetch(uLightTexels, texel + ivec2({row}, 0), 0);\n");
    }
    for field @ FlatField { basic, name, offset, .. } in LightProps::FIELDS {
        let (row, lanes) = (offset / ROW, field.swizzle());
        let cast = if basic.scalar == Scalar::Float { "uintBitsToFloat" } else { "" };
        glsl += &format!("  {basic} {name} = {basic}({cast}(row{row}.{lanes}));\n");
    }
    glsl
}
