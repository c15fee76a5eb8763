//! From text to tokens, and from a token back to its line and column.

use super::fault::{Fault, GlslError, Result};
use super::limits::{SOURCE_BYTES, TOKEN_BYTES};
use super::paste;
use crate::Code;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// Empty only for the token that ends a list.
    pub text: Cow<'a, str>,
    /// Its byte offset, or that of the macro call that made it.
    pub at: usize,
    pub starts_line: bool,
    /// Names a macro, but was met inside that macro, and so is never expanded.
    pub frozen: bool,
}

impl<'a> Token<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, at: usize) -> Self {
        Self { text: text.into(), at, starts_line: false, frozen: false }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn fault(&self, code: Code, cause: impl Into<String>) -> Fault {
        Fault { code, at: self.at, cause: cause.into() }
    }

    pub fn invalid(&self, cause: impl Into<String>) -> Fault {
        self.fault(Code::Invalid, cause)
    }

    /// Passes if `count` of `what` is within `limit`.
    pub fn within(&self, count: usize, limit: usize, what: &str) -> Result<()> {
        if count > limit { Err(self.fault(Code::Limit, format!("past the limit of {limit} {what}"))) } else { Ok(()) }
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        match &*self.text {
            "" => self.invalid(format!("expected {wanted}, but nothing follows")),
            "$" => self.fault(Code::Unsupported, "`${...}` is filled in by JavaScript: put its value in its place"),
            found => self.invalid(format!("expected {wanted}, found `{}`", found.escape_debug())),
        }
    }
}

/// A place in a list of tokens. Past the last, it gives an empty token for ever.
pub struct Cursor<'a> {
    pub rest: &'a [Token<'a>],
    end: Token<'a>,
}

impl<'a> Cursor<'a> {
    /// `start` is where to blame a list that is empty.
    pub fn new(tokens: &'a [Token<'a>], start: usize) -> Self {
        Self { rest: tokens, end: Token::new("", tokens.last().map_or(start, Token::end)) }
    }

    pub fn peek(&self) -> &Token<'a> {
        self.rest.first().unwrap_or(&self.end)
    }

    pub fn take(&mut self) -> Token<'a> {
        self.rest.split_off_first().unwrap_or(&self.end).clone()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.peek().is(text) && self.rest.split_off_first().is_some()
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.peek().expected(&format!("`{text}`"))) }
    }

    pub fn name(&mut self, wanted: &str) -> Result<Token<'a>> {
        if self.peek().is_name() { Ok(self.take()) } else { Err(self.peek().expected(wanted)) }
    }

    /// Takes one token, or a bracket and everything up to its partner.
    pub fn group(&mut self) -> Result<&'a [Token<'a>]> {
        let (all, mut open) = (self.rest, Vec::new());
        loop {
            let token = self.take();
            match (&*token.text, open.last()) {
                ("(", _) => open.push((")", token)),
                ("[", _) => open.push(("]", token)),
                ("{", _) => open.push(("}", token)),
                (text, Some((closer, _))) if text == *closer => drop(open.pop()),
                // A block never lies within brackets, so it must not be skipped with them.
                ("" | "uniform", Some((closer, opener))) => {
                    return Err(opener.invalid(format!("this `{}` has no `{closer}`", opener.text)));
                }
                (")" | "]" | "}", Some((closer, _))) => return Err(token.expected(&format!("`{closer}`"))),
                (text @ (")" | "]" | "}"), None) => return Err(token.invalid(format!("this `{text}` closes nothing"))),
                _ => {}
            }
            if open.is_empty() {
                return Ok(&all[..all.len() - self.rest.len()]);
            }
        }
    }
}

/// Text with plain line ends, and with continued lines joined.
pub struct Source {
    text: String,
    /// Where each line of the original begins in `text`.
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(original: &str) -> std::result::Result<Self, GlslError> {
        if original.len() > SOURCE_BYTES {
            let cause = format!("past the limit of {SOURCE_BYTES} bytes of source");
            return Err(GlslError { code: Code::Limit, line: 1, column: 1, cause });
        }
        let (mut text, mut line_starts) = (String::with_capacity(original.len() + 1), Vec::new());
        let plain = original.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        for line in paste::unwrap(&plain).split('\n') {
            line_starts.push(text.len());
            match line.strip_suffix('\\') {
                Some(continued) => text += continued,
                None => text.extend([line, "\n"]),
            }
        }
        Ok(Self { text, line_starts })
    }

    pub fn locate(&self, Fault { code, at, cause }: Fault) -> GlslError {
        let line = self.line_starts.partition_point(|&start| start <= at);
        let start = self.line_starts[line - 1];
        let before = self.text[start..].char_indices().take_while(|&(index, _)| start + index < at).count();
        GlslError { code, line, column: before + 1, cause }
    }

    pub fn tokens(&self) -> Result<Vec<Token<'_>>> {
        let (mut tokens, mut at, mut starts_line) = (Vec::new(), 0, true);
        while let Some(first) = self.text[at..].chars().next() {
            let rest = &self.text[at..];
            at += if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}') {
                starts_line |= first == '\n';
                first.len_utf8()
            } else if rest.starts_with("//") {
                rest.find('\n').unwrap_or(rest.len())
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.find("*/").ok_or_else(|| Token::new("", at).invalid("this comment has no `*/`"))? + 4
            } else {
                let length = token_length(rest.as_bytes()).unwrap_or(first.len_utf8());
                let token = Token { starts_line: std::mem::take(&mut starts_line), ..Token::new(&rest[..length], at) };
                token.within(length, TOKEN_BYTES, "characters in a name")?;
                tokens.push(token);
                length
            };
        }
        Ok(tokens)
    }
}

/// The length of the name, number or two-character operator that `text` starts with.
fn token_length(text: &[u8]) -> Option<usize> {
    let in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run = |goes_on: &dyn Fn(usize) -> bool| (1..text.len()).find(|&index| !goes_on(index)).or(Some(text.len()));
    match text {
        [b'0', b'x' | b'X', ..] | [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => run(&|index| in_name(text[index])),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => run(&|index| {
            in_name(text[index]) || matches!(text[index - 1..=index], [_, b'.'] | [b'e' | b'E', b'+' | b'-'])
        }),
        [b'<' | b'>' | b'=' | b'!', b'=', ..] => Some(2),
        [first @ (b'<' | b'>' | b'&' | b'|' | b'^' | b'#'), second, ..] if first == second => Some(2),
        _ => None,
    }
}
