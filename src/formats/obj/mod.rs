//! Wavefront OBJ, with its MTL files. The parsers on crates.io lack smoothing groups, and refuse files as people
//! really save them.

mod material;
mod mesh;
mod parse;
mod polygon;
mod texture;
mod welder;
mod words;

use super::builder::Builder;
use super::files::Input;
use crate::{Material, Object, Result};

/// Whether it is an MTL file that may have a bump map or an alpha map.
pub(super) fn remakes_images(file: &Input) -> bool {
    let mentions = |word: &[u8]| file.bytes.as_slice().windows(word.len()).any(|text| text.eq_ignore_ascii_case(word));
    file.format() == "mtl" && (mentions(b"bump") || mentions(b"map_d"))
}

pub(super) fn read(file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()> {
    let mut obj = parse::parse(file.bytes.as_slice(), &mut |share| progress(0.8 * share))?;
    for kind in &obj.left_out {
        builder.warn(format!("{kind} were left out."));
    }
    // OBJ does not say which side is the front, and many files are wound both ways, so both sides show. A room
    // is the exception: its near wall would hide everything.
    let is_room = mesh::orient(&mut obj);
    let plain = Material { double_sided: !is_room, ..Material::default() };
    let mut library = material::Library::read(file, &obj.libraries, plain, builder)?;
    mesh::add_missing_normals(&mut obj, builder);
    let (parts, origin) = (std::mem::take(&mut obj.parts), mesh::origin(&obj));
    let mut welder = welder::Welder::new(obj.positions.len());
    for part in parts {
        builder.triangles += part.faces.iter().map(|face| u64::from(face.corners - 2)).sum::<u64>();
        let mesh = mesh::build(&obj, &part, origin, &mut welder)?;
        if mesh.indices.is_empty() {
            continue;
        }
        let material = Some(library.material(&part.material, !mesh.colors.is_empty(), builder)?);
        let name = if part.name.is_empty() { file.stem().into() } else { part.name };
        let shape = builder.add_mesh(mesh)?;
        let group = Some(builder.top.clone());
        builder.add_object(Object { name, shape, material, group, ..Object::default() }, origin)?;
    }
    Ok(())
}
