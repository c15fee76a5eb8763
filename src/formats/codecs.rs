//! The decoders that most files do without. Only numbers and bytes pass in and out, so that each can live in a
//! wasm module of its own.

use super::images::{format_of, refusal};
use super::ktx2;
use crate::{Error, Result, limits};
use bytemuck::cast_slice;
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder, png, tga::TgaDecoder, webp::WebPDecoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageFormat, ImageResult, RgbaImage};
use meshoptimizer_rs::{Limits, Workspace, codec};
use std::io::Cursor;

/// Of an image that is decoded here: 8192 a side, a quarter of a gigabyte.
const PIXELS: u64 = 1 << 26;

/// Asks for a KTX2 image as a PNG file, and not as pixels.
pub(super) const AS_PNG: &[u32] = &[1];

/// A decoder that only some files need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    /// `KHR_draco_mesh_compression`.
    Draco,
    /// `EXT_meshopt_compression` and `KHR_meshopt_compression`.
    Meshopt,
    /// For images that must be remade: TGA files, an MTL file's bump and alpha maps, and glTF's transmission and
    /// glossiness textures.
    Image,
    /// `KHR_texture_basisu`.
    Ktx2,
}

/// Passes its arguments on to [`Codec::decode`].
pub type Decode<'a> = &'a dyn Fn(Codec, &[u32], &[u8]) -> Result<Vec<u8>>;

impl Codec {
    /// Decodes `bytes`. What `request` and the answer hold is between this and the importer.
    #[inline(always)] // So that a caller who names one codec links only that one.
    pub fn decode(self, request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
        match self {
            Self::Draco => draco(request, bytes),
            Self::Meshopt => meshopt(request, bytes),
            Self::Image => match *request {
                [width, height] => to_png(bytes, width, height),
                _ => to_pixels(bytes).map(with_size),
            },
            Self::Ktx2 => match (ktx2::decode(bytes)?, request) {
                (pixels, AS_PNG) => to_png(&pixels, pixels.width(), pixels.height()),
                (pixels, _) => Ok(with_size(pixels)),
            },
        }
    }
}

/// Takes an id and a width for each attribute. Gives the number of vertices, each attribute as floats, and the indices.
fn draco(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    let damaged = |why: &dyn std::fmt::Display| Error::invalid(format!("the Draco data cannot be read: {why}"));
    let limits = DecodeLimits::default()
        .with_max_points(limits::VERTICES as u64)
        .with_max_faces(limits::TRIANGLES as u64)
        .with_max_decoded_bytes(1 << 30);
    let mut mesh = draco_core::Mesh::new();
    let mut reader = DecoderBuffer::new(bytes).with_limits(limits);
    MeshDecoder::new().decode(&mut reader, &mut mesh).map_err(|error| damaged(&error))?;
    let mut answer = (mesh.num_points() as u32).to_le_bytes().to_vec();
    for &[id, width] in request.as_chunks().0 {
        let attribute = mesh.attribute_by_unique_id(id).ok_or_else(|| damaged(&format!("it has no attribute {id}")))?;
        answer.extend_from_slice(cast_slice(&attribute.read_f32s(mesh.num_points(), width as usize)));
    }
    answer.extend(mesh.faces().iter().flatten().flat_map(|corner| corner.0.to_le_bytes()));
    Ok(answer)
}

/// A request names each by its place here.
pub(super) const MESHOPT_MODES: [&str; 3] = ["ATTRIBUTES", "TRIANGLES", "INDICES"];
pub(super) const MESHOPT_FILTERS: [&str; 5] = ["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"];

/// Takes the mode, filter, count and stride. Gives the buffer view.
fn meshopt(request: &[u32], bytes: &[u8]) -> Result<Vec<u8>> {
    let &[mode, filter, count, stride] = request else { return Err(Error::invalid("not a meshopt request")) };
    let (count, stride) = (count as usize, stride as usize);
    limits::check_memory(count.saturating_mul(stride))?;
    let workspace = &mut Workspace::new(Limits::default());
    let decoded = match mode {
        0 => codec::decode_vertex_buffer(count, stride, bytes, workspace),
        1 => codec::decode_index_buffer(count, stride, bytes, workspace),
        _ => codec::decode_index_sequence(count, stride, bytes, workspace),
    };
    let filtered = decoded.and_then(|mut view| {
        match filter {
            1 => codec::decode_filter_oct(&mut view, count, stride, workspace)?,
            2 => codec::decode_filter_quat(&mut view, count, stride, workspace)?,
            3 => codec::decode_filter_exp(&mut view, count, stride, workspace)?,
            4 => codec::decode_filter_color(&mut view, count, stride, workspace)?,
            _ => {}
        }
        Ok(view)
    });
    filtered.map_err(|error| Error::invalid(format!("the meshopt data cannot be read: {error}")))
}

/// The RGBA bytes, and then the width and the height.
fn with_size(pixels: RgbaImage) -> Vec<u8> {
    let (size, mut answer) = ([pixels.width(), pixels.height()], pixels.into_raw());
    answer.reserve_exact(8);
    answer.extend_from_slice(cast_slice(&size));
    answer
}

/// Refuses an image of more pixels than can be decoded, or than the `most` that its file could hold.
pub(super) fn check_pixels(width: u32, height: u32, most: u64, bytes_per_pixel: u64) -> Result<()> {
    let count = u64::from(width) * u64::from(height);
    if count == 0 || count > PIXELS.min(most) {
        return Err(refusal(format!("it is damaged, or too large to convert at {width} by {height} pixels")));
    }
    limits::check_memory((bytes_per_pixel * count) as usize)
}

fn to_pixels(bytes: &[u8]) -> Result<RgbaImage> {
    fn boxed<'a>(decoder: ImageResult<impl ImageDecoder + 'a>) -> Result<Box<dyn ImageDecoder + 'a>> {
        Ok(Box::new(decoder.map_err(damaged_image)?))
    }
    let (reader, format) = (Cursor::new(bytes), format_of(bytes)?);
    let decoder = match format {
        ImageFormat::Png => boxed(png::PngDecoder::new(reader)),
        ImageFormat::Jpeg => boxed(JpegDecoder::new(reader)),
        ImageFormat::Gif => boxed(GifDecoder::new(reader)),
        ImageFormat::Bmp => boxed(BmpDecoder::new(reader)),
        ImageFormat::Tga => boxed(TgaDecoder::new(reader)),
        ImageFormat::WebP => boxed(WebPDecoder::new(reader)),
        _ => Err(refusal("an AVIF image cannot be made into a map of another kind")),
    }?;
    let (width, height) = decoder.dimensions();
    // Only WebP packs more than a few thousand pixels into a byte.
    let most = if format == ImageFormat::WebP { u64::MAX } else { bytes.len() as u64 * 8192 };
    check_pixels(width, height, most, u64::from(decoder.color_type().bytes_per_pixel()) + 4)?;
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged_image)?.into_rgba8())
}

fn to_png(pixels: &[u8], width: u32, height: u32) -> Result<Vec<u8>> {
    if pixels.len() as u128 != 4 * u128::from(width) * u128::from(height) {
        return Err(refusal("its pixels do not fill its size"));
    }
    limits::check_memory(pixels.len())?;
    let mut bytes = Vec::new();
    // Choosing a filter for each row would take longer than all the rest of a KTX2 image's import.
    let encoder = png::PngEncoder::new_with_quality(&mut bytes, png::CompressionType::Fast, png::FilterType::Up);
    encoder.write_image(pixels, width, height, ExtendedColorType::Rgba8).map_err(damaged_image)?;
    Ok(bytes)
}

fn damaged_image(error: image::ImageError) -> Error {
    refusal(format!("it is damaged ({error})"))
}
