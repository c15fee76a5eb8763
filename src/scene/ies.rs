//! Reads IES LM-63 photometric files, from 1986 to 2019.
//!
//! ```text
//! labels and [KEYWORDS]
//! TILT=NONE, or TILT=INCLUDE and then: geometry, count, angles, factors
//! lamps, lumens, multiplier, vertical count, horizontal count, type, units, width, length, height
//! ballast factor, ballast-lamp factor, watts
//! vertical angles, horizontal angles, and the candela at each vertical angle of each horizontal one
//! ```

use super::Profile;
use crate::{Code, Error, Result, limits};

pub(super) fn read(text: &str) -> Result<Profile> {
    limits::check(text.len(), limits::PROFILE_BYTES, "bytes of IES")?;
    let (mut rest, mut is_early_edition) = (text.as_bytes(), true);
    let tilt = loop {
        let Some(line) = next_word(&mut rest, b"\r\n") else {
            let cause =
                if text.as_bytes().contains(&0) { "save it as plain text, not UTF-16" } else { "it has no TILT= line" };
            return Err(refusal(cause));
        };
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
        is_early_edition &= !line.windows(6).any(|letters| letters.eq_ignore_ascii_case(b"LM-63-"));
        if let Some((key, value)) = line.split_at_checked(4)
            && let (true, [b'=', value @ ..]) = (key.eq_ignore_ascii_case(b"TILT"), value.trim_ascii())
        {
            break value.trim_ascii();
        }
    };
    let mut profile = Profile { text: text.to_owned(), ..Profile::default() };
    if tilt.eq_ignore_ascii_case(b"INCLUDE") {
        let count = numbers(&mut rest, 2, "tilt")?[1] as usize;
        profile.tilt_angles = angles(&mut rest, count, "tilt angles")?;
        profile.tilt_factors = numbers(&mut rest, count, "tilt factors")?;
    } else if !tilt.eq_ignore_ascii_case(b"NONE") {
        return Err(unsupported("its tilt table is in another file: put it in with TILT=INCLUDE, or write TILT=NONE"));
    }

    let header = numbers(&mut rest, 13, "header")?;
    let (multiplier, verticals, horizontals, kind) = (header[2], header[3] as usize, header[4] as usize, header[5]);
    match kind {
        1.0 => {}
        2.0 => return Err(unsupported("it has type B photometry, and only type C is read")),
        3.0 => return Err(unsupported("it has type A photometry, and only type C is read")),
        _ => return Err(refusal("its photometric type must be 1, 2 or 3")),
    }
    // Later editions use the second factor's place for other things. Some makers write 0 for none.
    let factor = |factor: f32| if factor > 0.0 { factor } else { 1.0 };
    let scale = multiplier * factor(header[10]) * if is_early_edition { factor(header[11]) } else { 1.0 };
    profile.vertical = angles(&mut rest, verticals, "vertical angles")?;
    profile.horizontal = angles(&mut rest, horizontals, "horizontal angles")?;
    profile.candela = numbers(&mut rest, verticals.saturating_mul(horizontals), "candela values")?;
    for candela in &mut profile.candela {
        *candela = (*candela * scale).max(0.0);
        profile.peak = profile.peak.max(*candela);
    }
    if profile.peak.is_normal() { Ok(profile) } else { Err(refusal("its candela values give no light")) }
}

/// The next run of bytes that holds none of `gaps`.
fn next_word<'a>(rest: &mut &'a [u8], gaps: &[u8]) -> Option<&'a [u8]> {
    *rest = &rest[rest.iter().position(|byte| !gaps.contains(byte))?..];
    rest.split_off(..rest.iter().take_while(|byte| !gaps.contains(byte)).count())
}

fn numbers(rest: &mut &[u8], count: usize, what: &str) -> Result<Vec<f32>> {
    let mut numbers = Vec::new();
    while numbers.len() < count {
        // DOS ends a file with the last of these.
        let word = next_word(rest, b" \t\r\n,\x1a").ok_or_else(|| refusal(&format!("it ends within its {what}")))?;
        numbers
            .push(decimal(word).ok_or_else(|| refusal(&format!("there is a word that is no number in its {what}")))?);
    }
    Ok(numbers)
}

fn angles(rest: &mut &[u8], count: usize, what: &str) -> Result<Vec<f32>> {
    let angles = numbers(rest, count, what)?;
    let is_sound = !angles.is_empty() && angles.is_sorted() && angles.iter().all(|angle| angle.abs() <= 360.0);
    if is_sound {
        Ok(angles)
    } else {
        Err(refusal(&format!("its {what} must rise, up to 360 degrees, with a point for decimals")))
    }
}

/// The standard parser, which rounds perfectly, would be a tenth of the npm package's core.
fn decimal(word: &[u8]) -> Option<f32> {
    let (sign, mut rest) = match word {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] | rest => (1.0, rest),
    };
    let (mut value, mut digits, mut point) = (0.0, 0, None);
    let exponent = loop {
        match rest.split_off_first() {
            Some(digit @ b'0'..=b'9') => (value, digits) = (10.0 * value + f64::from(digit - b'0'), digits + 1),
            Some(b'.') if point.is_none() => point = Some(digits),
            Some(b'e' | b'E') if rest.len() <= 4 => break decimal(rest)? as i32,
            Some(_) => return None,
            None => break 0,
        }
    };
    let number = (sign * value * 10f64.powi(exponent.clamp(-999, 999) + point.unwrap_or(digits) - digits)) as f32;
    (digits > 0 && number.is_finite()).then_some(number)
}

fn refusal(cause: &str) -> Error {
    Error::invalid(format!("this is no sound IES file: {cause}"))
}

fn unsupported(cause: &str) -> Error {
    Error::new(Code::Unsupported, format!("this IES file cannot be used: {cause}"))
}
