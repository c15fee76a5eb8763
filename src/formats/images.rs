//! Images stay encoded for the browser. Only those that it cannot read, or that need changing, are decoded.

use super::bytes::Bytes;
use super::codecs::AS_PNG;
use super::{Codec, Decode};
use crate::scene::image_header::size_of_file;
use crate::{Code, Error, Image, Result, limits};
use image::{ImageFormat, RgbaImage};
use std::borrow::Cow;

pub(super) fn refusal(cause: impl Into<String>) -> Error {
    Error::new(Code::Image, cause)
}

/// TGA has no signature, but few other files start as it does.
pub(super) fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..]) && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

pub(super) fn is_ktx2(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xabKTX 20\xbb")
}

pub(super) fn format_of(bytes: &[u8]) -> Result<ImageFormat> {
    use ImageFormat::{Avif, Bmp, Gif, Jpeg, Png, Tga, WebP};
    match image::guess_format(bytes) {
        _ if is_tga(bytes) => Ok(Tga),
        _ if bytes.starts_with(b"\xabKTX") => {
            Err(refusal("KTX images are read only from models, and only in version 2"))
        }
        Ok(format @ (Png | Jpeg | WebP | Gif | Bmp | Avif)) => Ok(format),
        Ok(other) => Err(refusal(format!("{} images are not read", other.extensions_str()[0].to_ascii_uppercase()))),
        Err(_) => Err(refusal("it is not an image of a known kind")),
    }
}

/// The pixels of an image file, as far as its header tells.
pub(super) fn pixel_count(file: &Bytes) -> u64 {
    let head = file.head(1 << 17);
    let side =
        |at: usize, bytes: usize| head[at..at + bytes].iter().rev().fold(0, |side, &byte| side << 8 | u32::from(byte));
    let [width, height] = match &*head {
        head if is_tga(head) => [side(12, 2), side(14, 2)],
        head if is_ktx2(head) && head.len() >= 28 => [side(20, 4), side(24, 4)],
        head => size_of_file(head).unwrap_or_default(),
    };
    u64::from(width) * u64::from(height)
}

/// An image file as browsers can read it.
pub(super) fn for_browsers(bytes: Cow<[u8]>, decode: Decode) -> Result<Image> {
    if is_ktx2(&bytes) {
        return decode(Codec::Ktx2, AS_PNG, &bytes).map(Image::encoded);
    }
    let lacks = |ending: &[u8]| memchr::memmem::rfind(&bytes, ending).is_none();
    match format_of(&bytes)? {
        ImageFormat::Png if lacks(b"IEND") => Err(refusal("it is cut short")),
        ImageFormat::Jpeg if lacks(b"\xff\xd9") => Err(refusal("it is cut short")),
        ImageFormat::Tga => as_png(&pixels(&bytes, decode)?, decode),
        _ => limits::check_memory(bytes.len()).map(|()| Image::encoded(bytes.into_owned())),
    }
}

/// Browsers turn a photo as its Exif data says. A model's UVs are for the pixels as they are stored.
pub(super) fn without_exif(mut image: Image) -> Image {
    let is_png = image.data.starts_with(b"\x89PNG");
    let mut at = if is_png { 8 } else { 2 };
    // Each turn is a PNG chunk, or a JPEG segment before the scan.
    while let Some(&head) = image.data.get(at..).and_then(<[u8]>::first_chunk::<8>) {
        let (length, is_exif) = match head {
            [a, b, c, d, ..] if is_png => {
                (u32::from_be_bytes([a, b, c, d]).saturating_add(12), head.ends_with(b"eXIf"))
            }
            [0xff, marker @ (0xc0..=0xcf | 0xdb..=0xfe), a, b, ..] => {
                (u32::from_be_bytes([0, 0, a, b]) + 2, marker == 0xe1 && head.ends_with(b"Exif"))
            }
            _ => break,
        };
        let end = at.saturating_add(length as usize).min(image.data.len());
        if is_exif {
            image.data.drain(at..end);
            break;
        }
        at = end;
    }
    image
}

/// Its media type, if glTF can hold it as it is.
pub(crate) fn gltf_media_type(image: &Image) -> Option<&'static str> {
    use ImageFormat::{Avif, Jpeg, Png, WebP};
    let format = format_of(&image.data).ok().filter(|_| image.size.is_none())?;
    matches!(format, Png | Jpeg | WebP | Avif).then(|| format.to_mime_type())
}

/// An image as glTF can hold it, with its media type.
pub(super) fn for_gltf<'a>(image: &'a Image, decode: Decode) -> Result<(Cow<'a, [u8]>, &'static str)> {
    let converted = match (gltf_media_type(image), image.size) {
        (Some(media_type), _) => return Ok((Cow::Borrowed(&image.data), media_type)),
        (None, Some(size)) => decode(Codec::Image, &size, &image.data)?,
        (None, None) => as_png(&pixels(&image.data, decode)?, decode)?.data,
    };
    Ok((Cow::Owned(converted), "image/png"))
}

pub(super) fn pixels(bytes: &[u8], decode: Decode) -> Result<RgbaImage> {
    let answer = decode(if is_ktx2(bytes) { Codec::Ktx2 } else { Codec::Image }, &[], bytes)?;
    // For the image that will be made of it.
    limits::check_memory(answer.len())?;
    let size = answer.last_chunk::<8>().map(|size| bytemuck::cast::<_, [u32; 2]>(*size));
    let pixels = size.and_then(|[width, height]| {
        let mut answer = answer;
        answer.truncate(answer.len() - 8);
        RgbaImage::from_raw(width, height, answer)
    });
    pixels.ok_or_else(|| refusal("the image decoder's answer is cut short"))
}

pub(super) fn as_png(pixels: &RgbaImage, decode: Decode) -> Result<Image> {
    decode(Codec::Image, &[pixels.width(), pixels.height()], pixels).map(Image::encoded)
}
