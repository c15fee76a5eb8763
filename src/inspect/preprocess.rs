//! The directives: from the tokens as written to those that the compiler sees.

use super::expression::{Value, evaluate};
use super::fault::Result;
use super::macros::Macros;
use super::tokens::{Cursor, Token};
use crate::Code;

/// An `#if` that is still open.
struct Condition<'a> {
    opener: Token<'a>,
    live: bool,
    /// No later branch can be live.
    settled: bool,
    had_else: bool,
}

#[derive(Default)]
struct Preprocessor<'a> {
    macros: Macros<'a>,
    open: Vec<Condition<'a>>,
    /// GLSL ES refuses an undefined name in `#if`, where desktop GLSL reads 0.
    strict: bool,
}

pub fn run<'a>(mut tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
    let is_directive = |token: &Token| token.starts_line && token.is("#");
    let (mut state, mut out) = (Preprocessor::default(), Vec::with_capacity(tokens.len()));
    state.set_version(Token::new("300", 0), true);
    while let Some(first) = tokens.first() {
        let ends = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
        let (run, rest) = tokens.split_at(tokens[1..].iter().position(ends).map_or(tokens.len(), |index| index + 1));
        match run {
            [_, name, line @ ..] if is_directive(first) => state.directive(name, line)?,
            _ if is_directive(first) || !state.live() => {}
            text => state.macros.expand(text, &mut out)?,
        }
        tokens = rest;
    }
    match state.open.pop() {
        Some(Condition { opener, .. }) => Err(opener.invalid(format!("this `#{}` has no `#endif`", opener.text))),
        None => Ok(out),
    }
}

impl<'a> Preprocessor<'a> {
    fn live(&self) -> bool {
        self.open.last().is_none_or(|condition| condition.live)
    }

    fn set_version(&mut self, number: Token<'a>, es: bool) {
        self.macros.predefine("__VERSION__", number);
        self.macros.predefine("GL_FRAGMENT_PRECISION_HIGH", Token::new("1", 0));
        self.macros.predefine(if es { "GL_ES" } else { "GL_core_profile" }, Token::new("1", 0));
        self.macros.undefine(if es { "GL_core_profile" } else { "GL_ES" });
    }

    fn directive(&mut self, directive: &Token<'a>, line: &[Token<'a>]) -> Result<()> {
        match &*directive.text {
            "if" | "ifdef" | "ifndef" => {
                let reached = self.live();
                let live = reached && self.holds(directive, line)?;
                self.open.push(Condition {
                    opener: directive.clone(),
                    live,
                    settled: live || !reached,
                    had_else: false,
                });
            }
            name @ ("elif" | "else" | "endif") => {
                let last = self.open.pop().ok_or_else(|| directive.invalid(format!("`#{name}` has no `#if`")))?;
                if name != "endif" {
                    if last.had_else {
                        return Err(directive.invalid(format!("`#{name}` comes after `#else`")));
                    }
                    let live = !last.settled && (name == "else" || self.holds(directive, line)?);
                    self.open.push(Condition { live, settled: last.settled || live, had_else: name == "else", ..last });
                }
            }
            _ if !self.live() => {}
            "define" => self.macros.define(macro_name(directive, line)?, &line[1..])?,
            "undef" => self.macros.undefine(&macro_name(directive, line)?.text),
            "version" => {
                let number = line.first().ok_or_else(|| directive.invalid("`#version` needs a number"))?;
                self.strict = number.is("100") || line.get(1).is_some_and(|profile| profile.is("es"));
                self.set_version(number.clone(), self.strict);
            }
            "extension" | "pragma" | "line" => {}
            "error" => {
                let words: Vec<_> = line.iter().take(40).map(|token| &*token.text).collect();
                return Err(directive.invalid(format!("#error {}", words.join(" "))));
            }
            "include" => {
                return Err(
                    directive.fault(Code::Unsupported, "`#include` is not followed: paste the file in its place")
                );
            }
            name => return Err(directive.invalid(format!("unknown directive `#{name}`"))),
        }
        Ok(())
    }

    fn holds(&mut self, directive: &Token<'a>, line: &[Token<'a>]) -> Result<bool> {
        if directive.is("ifdef") || directive.is("ifndef") {
            return Ok(self.macros.is_defined(&macro_name(directive, line)?.text) == directive.is("ifdef"));
        }
        let mut expanded = Vec::new();
        self.macros.expand(&self.answer_defined(line)?, &mut expanded)?;
        let undefined = |name: &Token| match self.strict {
            true => Err(name.invalid(format!("`{}` is not defined, which GLSL ES forbids in `#if`", name.text))),
            false => Ok(Value::Int(0)),
        };
        let mut cursor = Cursor::new(&expanded, directive.end());
        let value = evaluate(&mut cursor, &undefined)?;
        if cursor.rest.is_empty() { Ok(value.is_true()) } else { Err(cursor.peek().expected("the end of the line")) }
    }

    /// Replaces each `defined X` and `defined(X)` by 0 or 1.
    fn answer_defined(&self, mut line: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
        let mut answered = Vec::new();
        while let Some(token) = line.split_off_first() {
            if !token.is("defined") {
                answered.push(token.clone());
                continue;
            }
            let name;
            (name, line) = match line {
                [open, name, close, rest @ ..] if open.is("(") && close.is(")") => (name, rest),
                _ => (macro_name(token, line)?, &line[1..]),
            };
            answered.push(Token::new(if self.macros.is_defined(&name.text) { "1" } else { "0" }, token.at));
        }
        Ok(answered)
    }
}

fn macro_name<'t, 'a>(after: &Token, line: &'t [Token<'a>]) -> Result<&'t Token<'a>> {
    let name = line.first().filter(|name| name.is_name());
    name.ok_or_else(|| after.invalid(format!("expected a macro name after `{}`", after.text)))
}
