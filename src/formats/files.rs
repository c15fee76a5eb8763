//! The files that were handed over, and the search for a model's companions among them.

use super::bytes::Bytes;
use crate::{Code, Error, Result};
use percent_encoding::percent_decode_str;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// Bytes in the files of one import, once unzipped: with the meshes made of them, what fits in wasm's 4 GiB.
pub const BYTES: u64 = 3 << 29;
/// Files in one import.
pub(super) const FILES: usize = 1 << 16;

/// Refuses files of more than [`BYTES`] in all. Call it before reading them.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > BYTES {
        let cause = format!("{} MiB of files are past the limit of {} MiB", bytes.div_ceil(1 << 20), BYTES >> 20);
        return Err(Error::new(Code::Limit, cause));
    }
    Ok(())
}

/// A model, one of its companions, or a zip of them.
#[derive(Clone, Debug)]
pub struct File {
    /// Its name, after its folders if they are known.
    pub path: String,
    /// All of it.
    pub bytes: Vec<u8>,
}

/// A file as the importers hold it.
pub(crate) struct Input {
    pub path: String,
    pub bytes: Bytes,
}

impl From<File> for Input {
    fn from(File { path, bytes }: File) -> Self {
        Self { path, bytes: bytes.into() }
    }
}

impl Input {
    pub(super) fn name(&self) -> &str {
        name_of(&self.path)
    }

    pub(super) fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    /// Its extension in lower case. A GLB is known by its first bytes, as a download may have any name.
    pub(super) fn format(&self) -> String {
        let extension = self.name().rsplit_once('.').map_or("", |(_, extension)| extension);
        if self.bytes.head(4) == b"glTF" { "glb".into() } else { extension.to_ascii_lowercase() }
    }

    /// Puts the file's name in front of an error.
    pub(super) fn blame(&self, error: &Error) -> Error {
        Error::new(error.code(), format!("{}: {error}", self.name()))
    }
}

pub(super) fn name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Bytes that should be UTF-8, without their byte order mark.
pub(super) fn text(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.is_empty() {
        return Err(Error::invalid("is empty"));
    }
    if bytes.iter().take(64).any(|&byte| byte == 0) {
        return Err(Error::invalid("is binary or UTF-16, and must be text in UTF-8"));
    }
    Ok(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}

pub(super) struct Files {
    files: Vec<Input>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Files {
    pub fn new(files: Vec<Input>) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, file) in files.iter().enumerate() {
            for name in spellings(file.name()) {
                by_name.entry(folded(&name)).or_default().push(index);
            }
        }
        Self { files, by_name }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Input> {
        self.files.iter()
    }

    pub fn get(&self, index: usize) -> &Input {
        &self.files[index]
    }

    /// The file that `from` means by `reference`: of those with that name, the one whose folders agree best.
    pub fn find(&self, from: &Input, reference: &str) -> Result<&Input> {
        let spellings = spellings(reference);
        let found = spellings.iter().find_map(|reference| {
            let wanted = steps(&from.path).into_iter().rev().skip(1).rev().chain(reference.split(['/', '\\']));
            let wanted = resolved(wanted);
            let agreement = |file: &&Input| {
                let steps = steps(&file.path);
                let shared = steps.iter().rev().zip(wanted.iter().rev()).take_while(|(a, b)| folded(a) == folded(b));
                let nearby = steps.iter().zip(&wanted).take_while(|(a, b)| a == b).count();
                (steps == wanted, shared.count(), nearby)
            };
            let namesakes = self.by_name.get(&folded(wanted.last()?))?;
            namesakes.iter().map(|&index| &self.files[index]).max_by_key(agreement)
        });
        found.ok_or_else(|| {
            let why = match reference {
                _ if reference.contains("://") => ", and nothing is fetched",
                _ if reference.contains('\u{fffd}') => ", or its name was not saved as UTF-8",
                _ if !spellings[0].is_ascii() && self.files.iter().any(|file| file.name().contains('\u{fffd}')) => {
                    ", or the zip does not hold its name as UTF-8; unzip it first"
                }
                _ => "",
            };
            Error::new(Code::NotFound, format!("\"{}\" is not among the files{why}", spellings[0]))
        })
    }
}

/// With its percent-encoding undone, and then as it stands.
fn spellings(path: &str) -> [String; 2] {
    [percent_decode_str(path).decode_utf8_lossy().into(), path.into()]
}

/// The same whatever the letter case, and whether accents stand apart, as on macOS, or not.
fn folded(name: &str) -> String {
    name.nfd().flat_map(char::to_lowercase).collect()
}

fn steps(path: &str) -> Vec<&str> {
    resolved(path.split(['/', '\\']))
}

fn resolved<'a>(steps: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut path = Vec::new();
    for step in steps {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path
}
