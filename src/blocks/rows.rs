//! Declares a block as whole rows of 16 bytes, and names the lanes of each.
//!
//! ```text
//! vec4 uEye_uInverseReach;
//! #define uEye uEye_uInverseReach.xyz
//! #define uInverseReach uEye_uInverseReach.w
//! ```

use crate::std140::{Basic, FlatField, ROW};

/// The declarations, braces included. Fields that share a row must be all floats or all integers.
pub(crate) fn glsl_body(fields: &[FlatField]) -> String {
    let (mut rows, mut lanes) = (String::new(), String::new());
    for shared in fields.chunk_by(|a, b| a.offset / ROW == b.offset / ROW) {
        let FlatField { basic, name, length, offset } = shared[0];
        if shared[0].extent().size >= ROW {
            let length = length.map_or(String::new(), |length| format!("[{length}]"));
            rows += &format!("  {basic} {name}{length}; // at {offset}\n");
            continue;
        }
        let row = shared.iter().map(|field| field.name).collect::<Vec<_>>().join("_");
        rows += &format!("  {} {row}; // at {offset}\n", Basic::vector(basic.scalar, 4));
        for field in shared {
            lanes += &format!("#define {} {row}.{}\n", field.name, field.swizzle());
        }
    }
    format!("{{\n{rows}}};\n{lanes}")
}
