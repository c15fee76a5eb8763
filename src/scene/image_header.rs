//! Reads the size of an image from its file's header, so that one that is too large is never decoded. The crates
//! that do this bring `std::io`'s errors along, which would be a twentieth of the npm package's core.

/// The width and height. `None` for a file that is cut short, or of a type that is not read.
pub(crate) fn size_of_file(file: &[u8]) -> Option<[u32; 2]> {
    let big = |at, bytes| Some(file.get(at..at + bytes)?.iter().fold(0, append));
    let little = |at, bytes| Some(file.get(at..at + bytes)?.iter().rev().fold(0, append));
    let has = |at: usize, tag: &[u8]| file.get(at..).is_some_and(|rest| rest.starts_with(tag));
    Some(if has(0, b"\x89PNG") {
        [big(16, 4)?, big(20, 4)?]
    } else if has(0, b"\xff\xd8") {
        let frame = jpeg_frame(file)?;
        [big(frame + 7, 2)?, big(frame + 5, 2)?]
    } else if has(8, b"WEBPVP8X") {
        [little(24, 3)? + 1, little(27, 3)? + 1]
    } else if has(8, b"WEBPVP8L") {
        [(little(21, 4)? & 0x3fff) + 1, (little(21, 4)? >> 14 & 0x3fff) + 1]
    } else if has(8, b"WEBPVP8 ") {
        [little(26, 2)? & 0x3fff, little(28, 2)? & 0x3fff]
    } else if has(0, b"GIF8") {
        [little(6, 2)?, little(8, 2)?]
    } else if has(0, b"BM") && little(14, 4)? == 12 {
        [little(18, 2)?, little(20, 2)?]
    } else if has(0, b"BM") {
        // The height is negative if the rows run downwards.
        [little(18, 4)?, (little(22, 4)? as i32).unsigned_abs()]
    } else if has(4, b"ftyp") {
        // AVIF gives the size of each tile and thumbnail too, all before the picture's data.
        let properties = (0..file.len()).take_while(|&at| !has(at, b"mdat")).filter(|&at| has(at, b"ispe"));
        properties.filter_map(|at| Some([big(at + 8, 4)?, big(at + 12, 4)?])).max()?
    } else if super::radiance::is_radiance(file) {
        super::radiance::Reader::new(file).ok()?.size
    } else {
        return None;
    })
}

fn append(number: u32, &byte: &u8) -> u32 {
    number << 8 | u32::from(byte)
}

/// Where the segment that starts the frame lies.
fn jpeg_frame(file: &[u8]) -> Option<usize> {
    let mut at = 2;
    loop {
        at += match *file.get(at..at + 4)? {
            [0xff, 0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf, ..] => return Some(at),
            [0xff, 0xc0..=0xfe, high, low] => 2 + usize::from(u16::from_be_bytes([high, low])),
            // Padding, which decoders pass over.
            _ => 1,
        };
    }
}
