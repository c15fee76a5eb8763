//! The files that were handed over, and the search for a model's companions among them.

use super::input::Input;
use super::paths::{Paths, decoded, is_not_utf8, spellings, steps};
use crate::{Code, Error, Result, limits};
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

/// Bytes in the files of one import, once unzipped: with the meshes made of them, what fits in wasm's 4 GiB.
pub const BYTES: u64 = 3 << 29;
/// Files in one import.
const FILES: usize = 1 << 16;

/// Refuses files of more than [`BYTES`] in all. Call it before reading them.
pub fn check_size(bytes: u64) -> Result<()> {
    if bytes > BYTES {
        let cause = format!("{} MiB of files are past the limit of {} MiB", bytes.div_ceil(1 << 20), BYTES >> 20);
        return Err(Error::new(Code::Limit, cause));
    }
    Ok(())
}

pub(super) fn check_count(files: usize) -> Result<()> {
    limits::check(files, FILES, "files")
}

/// The bytes of the files, and of what has been unpacked or decoded from them. Clones share the count.
#[derive(Clone, Default)]
pub(crate) struct Total(Rc<Cell<u64>>);

impl Total {
    pub(super) fn get(&self) -> u64 {
        self.0.get()
    }

    /// Call it before the bytes are made.
    pub(super) fn add(&self, bytes: u64) -> Result<()> {
        self.0.set(self.get().saturating_add(bytes));
        check_size(self.get())
    }
}

/// A file that a model names: a buffer, a texture or an MTL file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Companion {
    /// The path of the file that names it.
    pub from: String,
    /// As that file spells it.
    pub reference: String,
    /// The reference as a URI, relative to `from`. It is the file's word, and may point anywhere.
    pub uri: String,
}

impl Companion {
    /// Its path, beside `from`'s and with no `..` in it. `None` if the URI has a scheme or starts at a root.
    pub fn path(&self) -> Option<String> {
        let decoded = decoded(self.uri.split(['?', '#']).next()?);
        (!decoded.contains(':') && !decoded.starts_with(['/', '\\'])).then(|| steps(&self.from, &decoded).join("/"))
    }

    /// What it is called once it is supplied.
    pub(crate) fn path_or_uri(&self) -> String {
        self.path().unwrap_or_else(|| self.uri.clone())
    }
}

pub(super) struct Files {
    files: Vec<Input>,
    paths: Paths,
    has_names_not_in_utf8: bool,
    /// What the caller answered for each companion, by the path that names it and the reference.
    supplied: HashMap<(String, String), Result<Input>>,
    pub total: Total,
}

impl Files {
    pub fn new(files: Vec<Input>, total: Total) -> Self {
        let paths = Paths::new(files.iter().map(|file| &*file.path));
        let has_names_not_in_utf8 = files.iter().any(|file| is_not_utf8(file.name()));
        Self { files, paths, has_names_not_in_utf8, supplied: HashMap::new(), total }
    }

    /// Those that were handed over in order, and then those that were supplied.
    pub fn iter(&self) -> impl Iterator<Item = &Input> {
        self.files.iter().chain(self.supplied.values().flatten())
    }

    pub fn get(&self, index: usize) -> &Input {
        &self.files[index]
    }

    pub fn supply(&mut self, companion: Companion, file: Result<Input>) -> Result<()> {
        check_count(self.files.len() + self.supplied.len() + 1)?;
        self.total.add(file.as_ref().map_or(0, |file| file.loose_size))?;
        self.supplied.insert((companion.from, companion.reference), file);
        Ok(())
    }

    /// Whether it is neither here, nor known to be missing.
    pub fn lacks(&self, Companion { from, reference, .. }: &Companion) -> bool {
        !self.supplied.contains_key(&(from.clone(), reference.clone())) && self.search(from, reference).is_none()
    }

    fn search(&self, from: &str, reference: &str) -> Option<&Input> {
        spellings(reference).iter().find_map(|reference| Some(self.get(self.paths.best(&steps(from, reference))?)))
    }

    /// The file that `from` means by `reference`: of those with that name, the one whose folders agree best.
    pub fn find(&self, from: &Input, reference: &str) -> Result<&Input> {
        if let Some(answer) = self.supplied.get(&(from.path.clone(), reference.into())) {
            return answer.as_ref().map_err(Error::clone);
        }
        self.search(&from.path, reference).ok_or_else(|| {
            let name = decoded(reference);
            let why = match reference {
                _ if reference.contains("://") => ", and nothing is fetched",
                _ if is_not_utf8(reference) => ", and its name is not UTF-8",
                _ if !name.is_ascii() && self.has_names_not_in_utf8 => {
                    ", or its name in the zip is not UTF-8; unzip it first"
                }
                _ => "",
            };
            Error::new(Code::NotFound, format!("\"{name}\" is not among the files{why}"))
        })
    }
}
