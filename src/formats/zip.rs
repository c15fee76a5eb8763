//! Replaces each zip with what it holds.

use super::files::{FILES, Input, check_size};
use crate::{Code, Error, Result, limits};
use rawzip::{CompressionMethod, ZipArchive};
use std::io::Read;

/// Model sites wrap the artist's own zip in one of theirs.
const DEPTH: usize = 2;

pub(super) fn unpack(mut files: Vec<Input>) -> Result<Vec<Input>> {
    let mut total = Total { files: files.len(), bytes: files.iter().map(|file| file.bytes.len() as u64).sum() };
    total.check()?;
    for _ in 0..DEPTH {
        files.retain(|file| !is_clutter(file));
        for file in std::mem::take(&mut files) {
            if file.format() == "zip" {
                files.extend(entries(&file, &mut total).map_err(|error| file.blame(&error))?);
            } else {
                files.push(file);
            }
        }
    }
    files.retain(|file| !is_clutter(file));
    Ok(files)
}

/// macOS keeps each file's attributes in a namesake that starts like this.
fn is_clutter(file: &Input) -> bool {
    file.name().starts_with("._")
}

struct Total {
    files: usize,
    bytes: u64,
}

impl Total {
    fn check(&self) -> Result<()> {
        limits::check(self.files, FILES, "files").and(check_size(self.bytes))
    }
}

fn entries(zip: &Input, total: &mut Total) -> Result<Vec<Input>> {
    let damaged = |error: &dyn std::fmt::Display| Error::invalid(format!("the zip is damaged or cut short ({error})"));
    let archive = ZipArchive::from_slice(zip.bytes.as_slice()).map_err(|error| damaged(&error))?;
    let (mut directory, mut headers) = (archive.entries(), Vec::new());
    // The sizes are added up first, so that too much is refused before any is unpacked.
    while let Some(header) = directory.next_entry().map_err(|error| damaged(&error))? {
        total.files += 1;
        total.bytes = total.bytes.saturating_add(header.uncompressed_size_hint());
        total.check()?;
        headers.extend((!header.is_dir()).then_some(header));
    }
    let unzipped = headers.iter().map(|header| {
        let name = String::from_utf8_lossy(header.file_path().as_bytes());
        let entry = archive.get_entry(header.wayfinder()).map_err(|error| damaged(&error))?;
        let unsupported = |why| Err(Error::new(Code::Unsupported, format!("\"{name}\" {why}")));
        let reader: Box<dyn Read> = match header.compression_method() {
            _ if header.flags().is_encrypted() => return unsupported("needs a password; unzip it first"),
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(flate2::bufread::DeflateDecoder::new(entry.data())),
            _ => return unsupported("is not compressed with Deflate; unzip it first"),
        };
        // Deflate cannot shrink anything by more than this.
        let size = header.uncompressed_size_hint().min(1032 * entry.data().len() as u64);
        let mut bytes = Vec::with_capacity(size as usize);
        entry.verifying_reader(reader.take(size)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(Input { path: format!("{}/{name}", zip.path), bytes: bytes.into() })
    });
    unzipped.collect()
}
