//! Replaces each zip with the files that it holds, which stay packed until they are read.

use super::bytes::Bytes;
use super::files::{Total, check_count};
use super::input::{HEAD, Input};
use super::paths::lossless;
use crate::{Code, Error, Result, limits};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::io::Read;
use std::rc::Rc;

/// Model sites wrap the artist's own zip in one of theirs.
const DEPTH: usize = 2;

pub(super) fn open(mut files: Vec<Input>, total: &Total) -> Result<Vec<Input>> {
    for _ in 0..DEPTH {
        for file in std::mem::take(&mut files) {
            if file.format() == "zip" && !file.is_clutter() {
                list(&file, total, &mut files).map_err(|error| file.blame(&error))?;
            } else {
                files.push(file);
            }
        }
    }
    Ok(files)
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the zip is damaged or cut short ({error})"))
}

/// A zip's bytes, once they are inside the wasm.
struct Whole(Bytes);

impl AsRef<[u8]> for Whole {
    fn as_ref(&self) -> &[u8] {
        self.0.as_slice().unwrap_or_default()
    }
}

struct Entry {
    archive: Rc<ZipSliceArchive<Whole>>,
    name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    size: u64,
}

impl Entry {
    fn reader<'a>(&self, data: &'a [u8]) -> Result<Box<dyn Read + 'a>> {
        let unsupported = |why| Err(Error::new(Code::Unsupported, format!("\"{}\" {why}", self.name)));
        match self.method {
            _ if self.is_encrypted => unsupported("needs a password; unzip it first"),
            CompressionMethod::STORE => Ok(Box::new(data)),
            CompressionMethod::DEFLATE => Ok(Box::new(flate2::bufread::DeflateDecoder::new(data))),
            _ => unsupported("is not compressed with Deflate; unzip it first"),
        }
    }

    /// A fault is told only if the file is read.
    fn head(&self) -> Option<Vec<u8>> {
        let (entry, mut head) = (self.archive.get_entry(self.place).ok()?, Vec::new());
        self.reader(entry.data()).ok()?.take(HEAD as u64).read_to_end(&mut head).ok().map(|_| head)
    }

    fn unpack(&self, total: &Total) -> Result<Bytes> {
        total.add(self.size)?;
        let entry = self.archive.get_entry(self.place).map_err(damaged)?;
        // Deflate cannot shrink anything by more than this.
        let size = self.size.min(1032 * entry.data().len() as u64);
        limits::check_memory(size as usize)?;
        let mut bytes = Vec::with_capacity(size as usize);
        entry.verifying_reader(self.reader(entry.data())?.take(size)).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes.into())
    }
}

fn list(zip: &Input, total: &Total, files: &mut Vec<Input>) -> Result<()> {
    zip.whole()?;
    let archive = Rc::new(ZipArchive::from_slice(Whole(zip.bytes()?.clone())).map_err(damaged)?);
    let mut directory = archive.entries();
    while let Some(header) = directory.next_entry().map_err(damaged)? {
        if header.is_dir() {
            continue;
        }
        let entry = Entry {
            archive: archive.clone(),
            name: lossless(header.file_path().as_bytes()).into(),
            place: header.wayfinder(),
            method: header.compression_method(),
            is_encrypted: header.flags().is_encrypted(),
            size: header.uncompressed_size_hint(),
        };
        let (path, head, total) = (format!("{}/{}", zip.path, entry.name), entry.head(), total.clone());
        let zip_name = zip.name().to_owned();
        let blame = move |error: Error| Error::new(error.code(), format!("{zip_name}: {error}"));
        files.push(Input::packed(
            path,
            head.unwrap_or_default(),
            Box::new(move || entry.unpack(&total).map_err(&blame)),
        ));
        check_count(files.len())?;
    }
    Ok(())
}
