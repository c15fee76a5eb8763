//! The MTL files that an OBJ names, and their textures.

use super::material::{Library, file_names};
use super::words::Words;
use crate::formats::Companion;
use crate::formats::files::Files;
use crate::formats::input::Input;
use crate::formats::paths::name_of;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::collections::BTreeSet;

/// What a path may hold, and a URI would take for something else.
const RESERVED: &AsciiSet = &CONTROLS.add(b'#').add(b'?');

fn companion(from: &Input, reference: &str) -> Companion {
    // A path on the artist's own disk means the file beside this one.
    let is_on_a_drive = matches!(reference.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    let path = if is_on_a_drive { name_of(reference) } else { reference };
    let uri = utf8_percent_encode(&path.replace('\\', "/"), RESERVED).to_string();
    Companion { from: from.path.clone(), reference: reference.into(), uri }
}

/// A fault is left for the reader to name.
pub fn of(obj: &Input, files: &Files) -> Vec<Companion> {
    let Ok(mut words) = obj.whole().and_then(Words::new) else { return Vec::new() };
    let (mut lines, mut materials) = (BTreeSet::new(), BTreeSet::new());
    while let Some(keyword) = words.keyword() {
        match keyword {
            b"mtllib" => drop(lines.insert(words.name())),
            b"usemtl" => drop(materials.insert(words.name())),
            _ => words.skip_line(),
        }
    }
    let lines = Vec::from_iter(lines);
    let mut all: Vec<_> = lines.iter().flat_map(|line| file_names(line)).map(|name| companion(obj, name)).collect();
    if !materials.is_empty() && all.iter().all(|it| !files.lacks(it) && files.find(obj, &it.reference).is_err()) {
        all.push(companion(obj, &format!("{}.mtl", obj.stem())));
    }
    if let Ok(library) = Library::read(obj, &lines, files, &mut drop) {
        all.extend(materials.iter().flat_map(|name| library.maps(name)).map(|map| companion(map.from, &map.path)));
    }
    all
}
