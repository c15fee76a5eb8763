//! The lines and words of OBJ and MTL, read straight from the bytes.

use crate::formats::input;
use crate::formats::paths::lossless;
use crate::{Error, Result};

pub struct Words<'a> {
    text: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Words<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        input::text(bytes).map(|text| Self { text, rest: text })
    }

    /// Bytes read so far.
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// An error on the line that holds `offset`.
    pub fn fault_at(&self, offset: usize, cause: &str) -> Error {
        let before = &self.text[..offset];
        let line = 1 + memchr::memchr_iter(b'\n', before).count().max(memchr::memchr_iter(b'\r', before).count());
        Error::invalid(format!("line {line}: {cause}"))
    }

    /// An error about the next word.
    #[cold]
    pub fn expected(&mut self, what: &str) -> Error {
        let word = self.word();
        let got = if word.is_empty() { "nothing".into() } else { format!("\"{:.40}\"", String::from_utf8_lossy(word)) };
        self.fault_at(self.offset(), &format!("expected {what}, got {got}"))
    }

    /// Refuses a keyword with a no-break space, as text from a web page has. It would pass for an unknown statement.
    #[cold]
    pub fn check_blanks(&self, keyword: &[u8]) -> Result<()> {
        match memchr::memmem::find(keyword, "\u{a0}".as_bytes()) {
            Some(_) => Err(self.fault_at(self.offset(), "has a no-break space where a plain one must be")),
            None => Ok(()),
        }
    }

    /// The first word of the next line that has one.
    #[inline]
    pub fn keyword(&mut self) -> Option<&'a [u8]> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            match self.word() {
                // ZBrush hides a statement in a comment.
                [] if self.rest.starts_with(b"#MRGB ") => self.rest = &self.rest[1..],
                _ if self.rest.starts_with(b"#") => self.skip_line(),
                [] if self.rest.is_empty() => return None,
                [] => self.rest = &self.rest[1..],
                word => return Some(word),
            }
        }
    }

    #[inline]
    pub fn skip_line(&mut self) {
        if !matches!(self.rest, [b'\n' | b'\r', ..]) {
            self.rest = &self.rest[memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len())..];
        }
    }

    /// Skips blanks, and the line breaks that follow a backslash. True if the line has no more words.
    #[inline(always)]
    pub fn at_end(&mut self) -> bool {
        loop {
            match self.rest {
                [b' ' | b'\t', rest @ ..] => self.rest = rest,
                [b'\\', b'\r', b'\n', rest @ ..] | [b'\\', b'\n' | b'\r', rest @ ..] => self.rest = rest,
                rest => return matches!(rest, [] | [b'\n' | b'\r' | b'#', ..]),
            }
        }
    }

    /// Empty at the end of the line.
    #[inline]
    pub fn word(&mut self) -> &'a [u8] {
        let length = if self.at_end() { 0 } else { self.rest.iter().take_while(|&&byte| byte > b' ').count() };
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        word
    }

    /// Reads the next word if it is one of `choices`.
    pub fn one_of(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        let (before, word) = (self.rest, self.word());
        let choice = choices.iter().copied().find(|choice| word.eq_ignore_ascii_case(choice.as_bytes()));
        if choice.is_none() {
            self.rest = before;
        }
        choice
    }

    /// The rest of the line, which may hold blanks. So may it hold `#`, as 3ds Max's `Material #25` does.
    pub fn name(&mut self) -> String {
        self.at_end();
        let start = self.rest;
        self.skip_line();
        let line = lossless(&start[..start.len() - self.rest.len()]);
        let name = line.split(" # ").next().unwrap_or_default();
        name.trim().trim_matches('"').replace('\t', " ")
    }

    /// Reads the next word if it is a finite number.
    #[inline]
    pub fn number(&mut self) -> Option<f64> {
        self.at_end();
        let (number, length) = fast_float2::parse_partial::<f64, _>(self.rest).ok()?;
        let rest = &self.rest[length..];
        (number.is_finite() && ends_word(rest)).then(|| {
            self.rest = rest;
            number
        })
    }

    /// Reads a number that may be left out, or be the NaN that exporters write, in many spellings, for the normals
    /// and UVs of faces with no area.
    #[inline]
    pub fn number_or_zero(&mut self) -> Result<f64> {
        self.number().map_or_else(|| self.skip_nan().map(|()| 0.0), Ok)
    }

    #[cold]
    fn skip_nan(&mut self) -> Result<()> {
        let (before, word) = (self.rest, self.word().to_ascii_lowercase());
        if word.is_empty() || word.windows(3).any(|letters| matches!(letters, b"nan" | b"inf")) {
            return Ok(());
        }
        self.rest = before;
        Err(self.expected("a number such as -1.5"))
    }

    /// Reads up to three numbers. Other words may follow them, but not one that is a number with a decimal comma.
    pub fn some_numbers(&mut self) -> Result<[Option<f64>; 3]> {
        let numbers = [(); 3].map(|()| self.number());
        let (before, word) = (self.rest, self.word());
        self.rest = before;
        if word.contains(&b',') && word.iter().all(|byte| b"0123456789+-.,eE".contains(byte)) {
            return Err(self.expected("a number such as -1.5"));
        }
        Ok(numbers)
    }

    /// Reads a face's corner: `v`, `v/vt`, `v//vn` or `v/vt/vn`. What it leaves out is 0.
    #[inline(always)]
    pub fn corner(&mut self) -> Option<[i64; 3]> {
        let (mut rest, mut indices) = (self.rest, [0i64; 3]);
        for index in &mut indices {
            let negative = matches!(rest, [b'-', ..]);
            rest = &rest[usize::from(negative)..];
            while let [digit @ b'0'..=b'9', after @ ..] = rest {
                (*index, rest) = ((*index * 10 + i64::from(digit - b'0')).min(1 << 40), after);
            }
            *index = if negative { -*index } else { *index };
            let [b'/', after @ ..] = rest else { break };
            rest = after;
        }
        (indices[0] != 0 && ends_word(rest)).then(|| {
            self.rest = rest;
            indices
        })
    }
}

#[inline(always)]
fn ends_word(rest: &[u8]) -> bool {
    matches!(rest, [] | [..=b' ' | b'#' | b'\\', ..])
}
