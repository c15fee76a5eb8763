//! Images stay encoded for the browser. Only those that it cannot read, or that need changing, are decoded here.

use crate::{Code, Error, Image, Result};
use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder, png, tga::TgaDecoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageResult, RgbaImage};
use std::{borrow::Cow, io::Cursor};

/// Of an image that is decoded here: 8192 a side, a quarter of a gigabyte.
const PIXELS: u64 = 1 << 26;

fn refusal(cause: impl Into<String>) -> Error {
    Error::new(Code::Image, cause)
}

/// TGA has no signature, so it is what remains.
fn format_of(bytes: &[u8]) -> Result<ImageFormat> {
    match image::guess_format(bytes) {
        _ if bytes.starts_with(b"\xabKTX") => Err(refusal("KTX2 images are not read")),
        Ok(ImageFormat::Ico) | Err(_) => Ok(ImageFormat::Tga),
        Ok(format) => Ok(format),
    }
}

/// An image file as browsers can read it.
pub(super) fn for_browsers(bytes: &[u8]) -> Result<Image> {
    use ImageFormat::{Avif, Bmp, Gif, Jpeg, Png, WebP};
    let lacks = |ending: &[u8]| memchr::memmem::rfind(bytes, ending).is_none();
    match format_of(bytes)? {
        Png if lacks(b"IEND") => Err(refusal("it is cut short")),
        Jpeg if lacks(b"\xff\xd9") => Err(refusal("it is cut short")),
        Png | Jpeg | WebP | Gif | Bmp | Avif => Ok(Image::encoded(bytes.to_vec())),
        _ => encoded(&decode(bytes)?),
    }
}

/// An image as glTF can hold it, with its media type.
pub(super) fn for_gltf(image: &Image) -> Result<(Cow<'_, [u8]>, &'static str)> {
    let converted = match image.size {
        Some([width, height]) => png(&image.data, width, height)?,
        None => match format_of(&image.data)? {
            format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Avif) => {
                return Ok((Cow::Borrowed(&image.data), format.to_mime_type()));
            }
            _ => encoded(&decode(&image.data)?)?.data,
        },
    };
    Ok((Cow::Owned(converted), "image/png"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    fn boxed<'a>(decoder: ImageResult<impl ImageDecoder + 'a>) -> Result<Box<dyn ImageDecoder + 'a>> {
        Ok(Box::new(decoder.map_err(damaged)?))
    }
    let reader = Cursor::new(bytes);
    let decoder = match format_of(bytes)? {
        ImageFormat::Png => boxed(png::PngDecoder::new(reader)),
        ImageFormat::Jpeg => boxed(JpegDecoder::new(reader)),
        ImageFormat::Gif => boxed(GifDecoder::new(reader)),
        ImageFormat::Bmp => boxed(BmpDecoder::new(reader)),
        ImageFormat::Tga => boxed(TgaDecoder::new(reader)).map_err(|_| refusal("it is not an image of a known kind")),
        other => Err(refusal(format!("{} images are not read", other.extensions_str()[0].to_uppercase()))),
    }?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    // No format here packs more than a few thousand pixels into a byte.
    if pixels == 0 || pixels > PIXELS.min(bytes.len() as u64 * 8192) {
        return Err(refusal(format!("it is damaged, or too large to convert at {width} by {height} pixels")));
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8())
}

pub(super) fn encoded(pixels: &RgbaImage) -> Result<Image> {
    png(pixels, pixels.width(), pixels.height()).map(Image::encoded)
}

fn png(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    png::PngEncoder::new(&mut bytes).write_image(pixels, width, height, ExtendedColorType::Rgba8).map_err(damaged)?;
    Ok(bytes)
}

fn damaged(error: image::ImageError) -> Error {
    refusal(format!("it is damaged ({error})"))
}
