//! KTX2 files as `KHR_texture_basisu` allows them: ETC1S, and UASTC with or without Zstandard. Only the largest
//! level is read, as the renderer makes its own mipmaps.

use super::codecs::check_pixels;
use super::images::refusal;
use crate::Result;
use basisu::basislz::etc1s::Etc1sTranscoder;
use basisu::uastc::unpack::unpack_uastc;
use image::{Rgba, RgbaImage};
use std::borrow::Cow;
use std::io::Read;

// Colour models, schemes of supercompression, and what an ETC1S slice or a UASTC block holds.
const ETC1S: u8 = 163;
const UASTC: u8 = 166;
const UNPACKED: usize = 0;
const BASIS_LZ: usize = 1;
const ZSTANDARD: usize = 2;
const GGG: u8 = 4;
const RRRG: u8 = 5;
const RG: u8 = 6;

/// The container. The `ktx2` crate panics on some damaged ones.
struct File<'a> {
    width: u32,
    height: u32,
    is_one_picture: bool,
    levels: usize,
    scheme: usize,
    model: u8,
    channels: Vec<u8>,
    global_data: &'a [u8],
    largest_level: &'a [u8],
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

impl<'a> File<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let word = |at| word(bytes, at);
        let part = |start, length| bytes.get(word(start)?..)?.get(..word(length)?);
        let description = part(48, 52)?;
        Some(Self {
            width: word(20)? as u32,
            height: word(24)? as u32,
            is_one_picture: [word(28)?, word(32)?, word(36)?].iter().all(|&count| count <= 1),
            levels: word(40)?.max(1),
            scheme: word(44)?,
            model: *description.get(12)?,
            channels: description.get(28..)?.chunks_exact(16).map(|sample| sample[3] & 15).collect(),
            global_data: part(64, 72)?,
            largest_level: part(80, 88)?,
        })
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage> {
    let damaged = || refusal("its KTX2 data is damaged or cut short");
    let file = File::read(bytes).ok_or_else(damaged)?;
    if !file.is_one_picture {
        return Err(refusal("a KTX2 cube map, array or volume cannot be a material's map"));
    }
    // A plain colour takes a few bytes at any size, so the file's length sets no bound.
    check_pixels(file.width, file.height, u64::MAX, 6)?;
    let pixels = match (file.model, file.scheme) {
        (ETC1S, BASIS_LZ) => etc1s(&file),
        (UASTC, UNPACKED | ZSTANDARD) => uastc(&file),
        _ => return Err(refusal("of KTX2 images, only ETC1S and UASTC ones are read")),
    };
    let mut pixels = pixels.ok_or_else(damaged)?;
    match (file.model, &*file.channels) {
        (ETC1S, [_, GGG]) | (UASTC, [RRRG]) => complete_normals(&mut pixels, 3),
        (UASTC, [RG]) => complete_normals(&mut pixels, 1),
        _ => {}
    }
    Ok(pixels)
}

/// The codebooks lie in the global data, after a header and a row for each level.
fn etc1s(file: &File) -> Option<RgbaImage> {
    const ROW: usize = 20;
    let File { width, height, global_data: mut rest, largest_level: level, .. } = *file;
    let words = |row| Some([word(row, 0)?, word(row, 4)?, word(row, 8)?, word(row, 12)?, word(row, 16)?]);
    let [counts, endpoint_bytes, selector_bytes, table_bytes, _] = words(rest.split_off(..ROW)?)?;
    let [_, color_start, color_bytes, alpha_start, alpha_bytes] =
        words(rest.split_off(..file.levels.checked_mul(ROW)?)?)?;
    let (endpoints, selectors) = (rest.split_off(..endpoint_bytes)?, rest.split_off(..selector_bytes)?);
    let mut decoder = Etc1sTranscoder::new();
    let has_palettes = decoder.decode_palettes(counts as u32 & 0xffff, endpoints, counts as u32 >> 16, selectors);
    (has_palettes && decoder.decode_tables(rest.get(..table_bytes)?)).then_some(())?;

    let (color, mut pixels) = (level.get(color_start..)?.get(..color_bytes)?, RgbaImage::new(width, height));
    let (across, down) = (width.div_ceil(4), height.div_ceil(4));
    if file.channels.len() > 1 {
        let alpha = level.get(alpha_start..)?.get(..alpha_bytes)?;
        decoder.transcode_image_rgba32(color, alpha, across, down, width, height, None, &mut pixels)?;
    } else {
        decoder.transcode_slice_rgba32(color, across, down, width, height, None, &mut pixels)?;
    }
    Some(pixels)
}

/// Blocks of 4 by 4 pixels in 16 bytes, row by row.
fn uastc(file: &File) -> Option<RgbaImage> {
    let File { width, height, .. } = *file;
    let across = width.div_ceil(4) as usize;
    let length = 16 * across * height.div_ceil(4) as usize;
    let mut level = Cow::Borrowed(file.largest_level);
    if file.scheme == ZSTANDARD {
        let mut inflated = Vec::new();
        ruzstd::decoding::StreamingDecoder::new(&*level).ok()?.take(length as u64).read_to_end(&mut inflated).ok()?;
        level = inflated.into();
    }
    let (blocks, mut pixels) = (level.get(..length)?.as_chunks::<16>().0, RgbaImage::new(width, height));
    let row = 4 * width as usize;
    for (strip, blocks) in pixels.chunks_mut(4 * row).zip(blocks.chunks(across)) {
        for (at, block) in blocks.iter().enumerate() {
            let texels = unpack_uastc(block, false)?.map(|texel| texel.c);
            for (line, texels) in strip.chunks_mut(row).zip(texels.as_flattened().chunks(16)) {
                let inside = (row - 16 * at).min(16);
                line[16 * at..][..inside].copy_from_slice(&texels[..inside]);
            }
        }
    }
    Some(pixels)
}

/// Two channels are a normal's x and y. Its y is in the channel `green`, and its z follows from the two.
fn complete_normals(pixels: &mut RgbaImage, green: usize) {
    for Rgba(pixel) in pixels.pixels_mut() {
        let [x, y] = [pixel[0], pixel[green]].map(|channel| f32::from(channel) / 127.5 - 1.0);
        *pixel = [pixel[0], pixel[green], ((1.0 - x * x - y * y).max(0.0).sqrt() * 127.5 + 128.0) as u8, 255];
    }
}
