//! One file of an import. If it lies in a zip, it is unpacked only once it is read.

use super::bytes::Bytes;
use super::paths::name_of;
use crate::{Error, Result};
use std::cell::OnceCell;

/// Bytes that are enough to tell a file's kind.
pub(super) const HEAD: usize = 32;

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
    /// The first [`HEAD`] bytes.
    pub(super) head: Vec<u8>,
    /// As it was handed over. What is unpacked counts when that happens.
    pub(super) loose_size: u64,
    read: Box<dyn Fn() -> Result<Bytes>>,
    bytes: OnceCell<Result<Bytes>>,
}

impl From<File> for Input {
    fn from(File { path, bytes }: File) -> Self {
        Self::new(path, bytes.into())
    }
}

impl Input {
    pub fn new(path: String, bytes: Bytes) -> Self {
        let (head, loose_size) = (bytes.head(HEAD), bytes.len() as u64);
        Self { loose_size, ..Self::packed(path, head, Box::new(move || Ok(bytes.clone()))) }
    }

    pub(super) fn packed(path: String, head: Vec<u8>, read: Box<dyn Fn() -> Result<Bytes>>) -> Self {
        Self { path, head, loose_size: 0, read, bytes: OnceCell::new() }
    }

    pub(super) fn bytes(&self) -> Result<&Bytes> {
        self.bytes.get_or_init(&self.read).as_ref().map_err(Error::clone)
    }

    /// All its bytes, inside the wasm.
    pub(super) fn whole(&self) -> Result<&[u8]> {
        self.bytes()?.as_slice()
    }

    pub(super) fn name(&self) -> &str {
        name_of(&self.path)
    }

    pub(super) fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    /// Its extension in lower case. A GLB is known by its first bytes, as a download may have any name.
    pub(super) fn format(&self) -> String {
        let extension = self.name().rsplit_once('.').map_or("", |(_, extension)| extension);
        if self.head.starts_with(b"glTF") { "glb".into() } else { extension.to_ascii_lowercase() }
    }

    /// The extension that its contents call for.
    pub(super) fn format_by_content(&self) -> Option<&'static str> {
        let start = self.bytes().ok()?.head(1 << 16);
        let mut lines = text(&start).unwrap_or_default().split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii);
        match lines.clone().find(|line| !line.is_empty()) {
            _ if start.starts_with(b"PK\x03\x04") => Some("zip"),
            Some([b'{', ..]) => Some("gltf"),
            _ => lines.any(|line| matches!(line, [b'v', b' ' | b'\t', ..])).then_some("obj"),
        }
    }

    /// macOS keeps each file's attributes in a namesake that starts like this.
    pub(super) fn is_clutter(&self) -> bool {
        self.name().starts_with("._")
    }

    /// Puts the file's name in front of an error.
    pub(super) fn blame(&self, error: &Error) -> Error {
        Error::new(error.code(), format!("{}: {error}", self.name()))
    }
}

/// Bytes that should be UTF-8, without their byte order mark.
pub(super) fn text(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.is_empty() {
        return Err(Error::invalid("is empty"));
    }
    if bytes.iter().take(64).any(|&byte| byte == 0) {
        return Err(Error::invalid("is binary or UTF-16, and must be text in UTF-8"));
    }
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if text.trim_ascii_start().starts_with(b"<") {
        return Err(Error::invalid("is a web page, as many servers send for a file that they do not have"));
    }
    Ok(text)
}
