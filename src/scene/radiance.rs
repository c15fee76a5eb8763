//! Reads Radiance pictures (`.hdr`) a row at a time. The image crate's reader would bring `std::io` and a parser of
//! floats into the npm package's core.

use crate::{Error, Image, Result};
use glam::Vec4;

/// Whether a file starts as a Radiance picture does.
pub(crate) fn is_radiance(file: &[u8]) -> bool {
    file.starts_with(b"#?")
}

pub(crate) struct Reader<'a> {
    /// The width and height.
    pub size: [u32; 2],
    rest: &'a [u8],
    /// One row: the mantissas of red, green and blue, and the exponent that they share.
    rgbe: Vec<[u8; 4]>,
}

impl<'a> Reader<'a> {
    /// Reads the header. Its exposure is ignored, as in other viewers.
    pub fn new(file: &'a [u8]) -> Result<Self> {
        let mut reader = Self { size: [0; 2], rest: file, rgbe: Vec::new() };
        loop {
            match reader.line()? {
                b"" => break,
                b"FORMAT=32-bit_rle_xyze" => return Err(refusal("is in XYZ, and only RGB is read")),
                _ => {}
            }
        }
        let mut words = reader.line()?.split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        let mut side = |axis: &[u8]| {
            let digits = words.next().filter(|&word| word == axis).and(words.next())?;
            let append = |number: u32, &digit| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
            digits.iter().try_fold(0, append).filter(|&side| side > 0)
        };
        let size = side(b"-Y").zip(side(b"+X"));
        let (height, width) = size.ok_or_else(|| refusal("must give its size as \"-Y height +X width\""))?;
        Image::check_size(width, height)?;
        Ok(Self { size: [width, height], rgbe: vec![[0; 4]; width as usize], ..reader })
    }

    /// Reads to the end, to find any damage.
    pub fn check(mut self) -> Result<()> {
        (0..self.size[1]).try_for_each(|_| self.next_row(&mut []))
    }

    /// Fills `row` with linear RGB, and 1.
    pub fn next_row(&mut self, row: &mut [Vec4]) -> Result<()> {
        match *self.rest {
            [2, 2, high @ ..0x80, low, ..] if self.rgbe.len() >= 8 => {
                self.rest = &self.rest[4..];
                let has_width = usize::from(u16::from_be_bytes([high, low])) == self.rgbe.len();
                (0..4).try_for_each(|lane| self.read_runs(lane)).filter(|()| has_width)
            }
            _ => self.read_pixels(),
        }
        .ok_or_else(damaged)?;
        for (texel, &[red, green, blue, exponent]) in row.iter_mut().zip(&self.rgbe) {
            // 2 to the power of exponent - 136, kept low enough to be summed.
            let scale = f32::from_bits(u32::from(exponent.min(200).saturating_sub(9)) << 23);
            *texel = Vec4::new(f32::from(red) * scale, f32::from(green) * scale, f32::from(blue) * scale, 1.0);
        }
        Ok(())
    }

    /// One lane of a row: each count is followed by that many bytes or, above 128, by one byte to repeat.
    fn read_runs(&mut self, lane: usize) -> Option<()> {
        let mut unfilled = &mut self.rgbe[..];
        while !unfilled.is_empty() {
            let code = usize::from(*self.rest.split_off_first()?);
            let (count, step) = if code > 128 { (code - 128, 0) } else { (code, 1) };
            let bytes = self.rest.split_off(..1 + count.checked_sub(1)? * step)?;
            for (at, pixel) in unfilled.split_off_mut(..count)?.iter_mut().enumerate() {
                pixel[lane] = bytes[at * step];
            }
        }
        Some(())
    }

    /// Whole pixels, as in older files. One of 1, 1, 1 repeats the last, and each such in a row gives a higher byte of
    /// the count.
    fn read_pixels(&mut self) -> Option<()> {
        let (mut filled, mut shift) = (0, 0);
        while filled < self.rgbe.len() {
            let (count, pixel);
            (count, pixel, shift) = match *self.rest.split_off(..4)? {
                [1, 1, 1, count] if filled > 0 && shift <= 8 => {
                    (usize::from(count) << shift, self.rgbe[filled - 1], shift + 8)
                }
                ref pixel => (1, *pixel.first_chunk()?, 0),
            };
            self.rgbe.get_mut(filled..filled + count)?.fill(pixel);
            filled += count;
        }
        Some(())
    }

    fn line(&mut self) -> Result<&'a [u8]> {
        let end = self.rest.iter().position(|&byte| byte == b'\n');
        Ok(end.and_then(|end| self.rest.split_off(..=end)).ok_or_else(damaged)?.trim_ascii())
    }
}

fn refusal(cause: &str) -> Error {
    Error::invalid(format!("this Radiance picture {cause}")).at("data")
}

fn damaged() -> Error {
    refusal("is damaged, or cut short")
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "#?RADIANCE\n# Made by hand\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";

    fn read(header: &str, row: &[u8]) -> Result<[Vec4; 8]> {
        let (file, mut texels) = ([header.as_bytes(), row].concat(), [Vec4::ZERO; 8]);
        Reader::new(&file)?.next_row(&mut texels).map(|()| texels)
    }

    #[test]
    fn each_way_to_write_a_row_gives_the_same_light() {
        let (bright, dim) = ([128, 64, 32, 131], [200, 64, 0, 120]);
        let whole = [bright.repeat(7), dim.into()].concat();
        let repeated = [bright, [1, 1, 1, 6], dim].concat();
        let lanes = [2, 2, 0, 8, 135, 128, 1, 200, 136, 64, 134, 32, 2, 32, 0, 135, 131, 129, 120];
        let mut wanted = [Vec4::new(4.0, 2.0, 1.0, 1.0); 8];
        wanted[7] = Vec4::new(200.0 / 65536.0, 64.0 / 65536.0, 0.0, 1.0);
        for header in
            [HEADER.into(), HEADER.replace('\n', "\r\n"), HEADER.replace("RADIANCE", "RGBE").replace(' ', "  ")]
        {
            for row in [&whole[..], &repeated, &lanes] {
                assert_eq!(read(&header, row).unwrap(), wanted);
                assert!(read(&header, &row[..row.len() - 1]).unwrap_err().cause().contains("cut short"));
            }
        }
    }

    #[test]
    fn what_is_not_read_is_named() {
        for (from, to, cause) in [("rgbe", "xyze", "XYZ"), ("-Y", "+Y", "-Y height"), ("X 8", "X 99999", "16384")] {
            assert!(read(&HEADER.replace(from, to), &[9; 32]).unwrap_err().cause().contains(cause), "{to}");
        }
    }
}
