//! Wavefront OBJ, with its MTL files. The parsers on crates.io lack smoothing groups, and refuse files as people
//! really save them.

mod companions;
mod material;
mod mesh;
mod parse;
mod polygon;
mod sides;
mod texture;
mod welder;
mod words;

use super::builder::Builder;
use super::files::Files;
use super::input::Input;
use super::source::Model;
use super::{Codec, Companion};
use crate::{Material, Object, Result};

/// Whether it is an MTL file that may have a bump map or an alpha map.
pub(super) fn remakes_images(file: &Input) -> bool {
    let mentions = |text: &[u8], word: &[u8]| text.windows(word.len()).any(|text| text.eq_ignore_ascii_case(word));
    file.format() == "mtl" && file.whole().is_ok_and(|text| mentions(text, b"bump") || mentions(text, b"map_d"))
}

pub(super) struct Wavefront;

impl Model for Wavefront {
    fn companions(&self, file: &Input, files: &Files) -> Vec<Companion> {
        companions::of(file, files)
    }

    /// Only its MTL files can tell: see [`remakes_images`].
    fn needs(&self, _: Codec) -> bool {
        false
    }

    fn read(&self, file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()> {
        read(file, builder, progress)
    }
}

fn read(file: &Input, builder: &mut Builder, progress: &mut dyn FnMut(f32)) -> Result<()> {
    let mut obj = parse::parse(file.whole()?, &mut |share| progress(0.8 * share))?;
    for kind in &obj.left_out {
        builder.warn(format!("{kind} were left out."));
    }
    let extent = mesh::extent(&obj);
    let (origin, is_room) = (builder.origin(extent), sides::settle(&mut obj, extent)?);
    let mut library =
        material::Library::read(file, &obj.libraries, builder.files, &mut |warning| builder.warn(warning))?;
    library.expect_images(obj.parts.iter().map(|part| &*part.material), builder)?;
    mesh::add_missing_normals(&mut obj, builder)?;
    let (parts, pivot) = (std::mem::take(&mut obj.parts), mesh::pivot(extent, origin));
    let mut welder = welder::Welder::new(obj.positions.len());
    for part in parts {
        builder.triangles += part.faces.iter().map(|face| u64::from(face.corners - 2)).sum::<u64>();
        let mesh = mesh::build(&obj, &part, pivot, &mut welder)?;
        if mesh.indices.is_empty() {
            continue;
        }
        // A room's near wall would hide everything.
        let plain = Material { double_sided: !is_room && !part.is_backed(), ..Material::default() };
        let material = Some(library.material(&part.material, !mesh.colors.is_empty(), plain, builder)?);
        let name = if part.name.is_empty() { file.stem().into() } else { part.name };
        let shape = builder.add_mesh(mesh)?;
        let group = Some(builder.top.clone());
        builder.add_object(Object { name, shape, material, group, ..Object::default() }, pivot - origin)?;
    }
    Ok(())
}
