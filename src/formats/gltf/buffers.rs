//! The bytes of a glTF file: its GLB chunks, its buffers and their views.

use super::schema::{Image, Meshopt, Root, Whole};
use crate::formats::bytes::Bytes;
use crate::formats::codecs::{MESHOPT_FILTERS, MESHOPT_MODES};
use crate::formats::files::Files;
use crate::formats::input::Input;
use crate::formats::{Codec, Decode};
use crate::{Error, Result, limits};
use base64ct::{Base64Unpadded, Encoding};
use std::borrow::Cow;
use std::cell::OnceCell;

/// The JSON of a file, and the binary chunk if it is a GLB with one.
pub fn chunks(file: &Bytes) -> Result<(Bytes, Option<Bytes>)> {
    let word = |at: usize| file.part(at, 4).map(|word| u32::from_le(word.copied(0, 1)[0]) as usize);
    let says = |at: usize, mark: &[u8; 4]| word(at) == Some(u32::from_le_bytes(*mark) as usize);
    if !says(0, b"glTF") {
        return Ok((file.clone(), None));
    }
    let cut_short = || Error::invalid(format!("the GLB is cut short after {} bytes", file.len()));
    let chunk = |at: usize| word(at).and_then(|length| file.part(at + 8, length)).ok_or_else(cut_short);
    match word(4).ok_or_else(cut_short)? {
        2 => {}
        version => return Err(super::old_or_new(&version)),
    }
    let json = chunk(12)?;
    let next = 20 + json.len();
    let binary = says(next + 4, b"BIN\0").then(|| chunk(next)).transpose()?;
    if binary.is_none() && word(8) > Some(file.len()) { Err(cut_short()) } else { Ok((json, binary)) }
}

/// The path of a companion file, unless the URI holds the data itself.
pub fn file_in(uri: &Option<String>) -> Option<&str> {
    uri.as_deref().map(str::trim_ascii).filter(|uri| !uri.starts_with("data:"))
}

pub struct Buffers<'a> {
    pub root: &'a Root,
    pub decode: Decode<'a>,
    file: &'a Input,
    pub files: &'a Files,
    /// A buffer that is missing is a fault only once it is needed.
    buffers: Vec<Result<Bytes>>,
    /// For each view.
    decoded: Vec<OnceCell<Result<Bytes>>>,
    /// For each image, so that a data URI is decoded once.
    images: Vec<OnceCell<Result<Bytes>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, file: &'a Input, files: &'a Files, decode: Decode<'a>) -> Result<Self> {
        let decoded = root.buffer_views.iter().map(|_| OnceCell::new()).collect();
        let images = root.images.iter().map(|_| OnceCell::new()).collect();
        let mut this = Self { root, decode, file, files, buffers: Vec::new(), decoded, images };
        let binary = chunks(file.bytes()?)?.1;
        for (index, buffer) in root.buffers.iter().enumerate() {
            let bytes = match &buffer.uri {
                Some(uri) => this.uri(uri),
                None => binary.clone().filter(|_| index == 0).ok_or_else(|| Error::invalid("has no data")),
            };
            this.buffers.push(bytes.map_err(|error| error.at_index("buffers", index)));
        }
        Ok(this)
    }

    /// A data URI's contents, or a companion file's.
    fn uri(&self, uri: &str) -> Result<Bytes> {
        // As the specification recommends. Some base64 encoders break their lines.
        let uri = uri.trim_ascii();
        let is_broken = memchr::memchr3(b'\t', b'\n', b'\r', uri.as_bytes()).is_some();
        let uri = &*if is_broken { Cow::Owned(uri.replace(['\t', '\n', '\r'], "")) } else { Cow::Borrowed(uri) };
        let Some((header, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) else {
            return self.files.find(self.file, uri)?.bytes().cloned();
        };
        limits::check_memory(data.len())?;
        let bytes = if header.ends_with(";base64") {
            Base64Unpadded::decode_vec(data.trim_end_matches('='))
                .map_err(|_| Error::invalid("its base64 is damaged"))?
        } else {
            percent_encoding::percent_decode_str(data).collect()
        };
        Ok(bytes.into())
    }

    /// A view's bytes, and its stride or 0.
    pub fn view(&self, index: Whole) -> Result<(Bytes, usize)> {
        let view = index.of(&self.root.buffer_views, "bufferViews")?;
        let bytes = match &view.extensions.meshopt {
            Some(meshopt) => self.decoded[index.0].get_or_init(|| self.meshopt(meshopt).map(Bytes::from)).clone(),
            None => self.part(view.buffer, view.byte_offset, view.byte_length),
        };
        Ok((bytes?, view.byte_stride.0))
    }

    pub fn image(&self, index: Whole) -> Result<Bytes> {
        let Image { uri, buffer_view, .. } = index.of(&self.root.images, "images")?;
        let bytes = self.images[index.0].get_or_init(|| match (uri, buffer_view) {
            (Some(uri), _) => self.uri(uri),
            (None, Some(view)) => self.view(*view).map(|(bytes, _)| bytes),
            (None, None) => Err(Error::invalid("it has no data")),
        });
        bytes.clone()
    }

    fn part(&self, buffer: Whole, offset: Whole, length: Whole) -> Result<Bytes> {
        let bytes = buffer.of(&self.buffers, "buffers")?.as_ref().map_err(Error::clone)?;
        bytes.part(offset.0, length.0).ok_or_else(|| {
            let name = file_in(&self.root.buffers[buffer.0].uri).map_or("it".into(), |uri| format!("\"{uri}\""));
            let cause = format!("{name} is cut short: a view reaches past its {} bytes", bytes.len());
            Error::invalid(cause).at_index("buffers", buffer.0)
        })
    }

    fn meshopt(&self, view: &Meshopt) -> Result<Vec<u8>> {
        let place = |names: &[&str], name: &str| {
            let place = names.iter().position(|known| *known == name);
            place.ok_or_else(|| Error::invalid(format!("meshopt has no mode or filter \"{name}\"")))
        };
        let (count, stride) = (view.count.0, view.byte_stride.0);
        let request = [place(&MESHOPT_MODES, &view.mode)?, place(&MESHOPT_FILTERS, &view.filter)?, count, stride];
        self.files.total.add(count as u64 * stride as u64)?;
        let bytes = self.part(view.buffer, view.byte_offset, view.byte_length)?;
        (self.decode)(Codec::Meshopt, &request.map(|number| number as u32), &bytes.read()?)
    }
}
