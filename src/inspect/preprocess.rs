//! The directives: from the tokens as written to those that the compiler sees.

use super::branches::{Place, Switch};
use super::expression::{Value, evaluate};
use super::fault::{Fault, Result};
use super::limits::NOTES;
use super::macros::Macros;
use super::tokens::{Cursor, Token};
use crate::Code;

/// An `#if` that is still open.
struct Condition<'a> {
    opener: Token<'a>,
    /// The directive that has turned this branch off, as it was written. `None` if the branch is live.
    off_by: Option<String>,
    /// No later branch can be live.
    settled: bool,
    had_else: bool,
    /// How many of the preprocessor's `tested` there were before it.
    tested_before: usize,
}

#[derive(Default)]
pub struct Output<'a> {
    pub tokens: Vec<Token<'a>>,
    /// Those outside functions, which may hold blocks.
    pub includes: Vec<Fault>,
    pub skipped: Vec<Fault>,
    pub switches: Vec<Switch>,
}

#[derive(Default)]
struct Preprocessor<'a> {
    macros: Macros<'a>,
    forced: &'a [Switch],
    open: Vec<Condition<'a>>,
    /// The macros that the open conditions test, and that are not yet known to matter.
    tested: Vec<Switch>,
    place: Place,
    /// GLSL ES refuses an undefined name in `#if`, where desktop GLSL reads 0.
    strict: bool,
    out: Output<'a>,
}

pub fn run<'a>(mut tokens: &[Token<'a>], forced: &'a [Switch]) -> Result<Output<'a>> {
    let is_directive = |token: &Token| token.starts_line && token.is("#");
    let mut state = Preprocessor { forced, ..Preprocessor::default() };
    state.set_version(Token::new("300", 0), true);
    forced.iter().filter(|it| it.on).for_each(|it| state.macros.predefine(&it.name, Token::new("1", 0)));
    while let Some(first) = tokens.first() {
        let ends = |token: &Token| if is_directive(first) { token.starts_line } else { is_directive(token) };
        let (run, rest) = tokens.split_at(tokens[1..].iter().position(ends).map_or(tokens.len(), |index| index + 1));
        match run {
            [_, name, line @ ..] if is_directive(first) => state.directive(name, line)?,
            _ if is_directive(first) => {}
            text => state.text(text)?,
        }
        tokens = rest;
    }
    match state.open.pop() {
        Some(Condition { opener, .. }) => Err(opener.invalid(format!("this `#{}` has no `#endif`", opener.text))),
        None => Ok(state.out),
    }
}

/// The start of a directive, to quote.
fn spelt(directive: &Token, line: &[Token]) -> String {
    let mut words = format!("#{}", directive.text);
    for (before, token) in [directive].into_iter().chain(line).zip(line).take(40) {
        words.extend([if token.at > before.end() { " " } else { "" }, &*token.text]);
    }
    words.chars().take(200).collect()
}

impl<'a> Preprocessor<'a> {
    fn off_by(&self) -> Option<&String> {
        self.open.last()?.off_by.as_ref()
    }

    fn is_forced(&self, name: &Token) -> bool {
        self.forced.iter().any(|switch| name.is(&switch.name))
    }

    fn text(&mut self, text: &[Token<'a>]) -> Result<()> {
        let mut place = self.place.clone();
        let names = place.pass(text);
        match self.off_by() {
            None => {
                self.place = place;
                self.macros.expand(text, &mut self.out.tokens)?;
            }
            Some(directive) if !names.is_empty() && self.out.skipped.len() < NOTES => {
                let more = if names.len() > 8 { " and more" } else { "" };
                let cause = format!("`{directive}` leaves out `{}`{more}", names[..names.len().min(8)].join("`, `"));
                self.out.skipped.push(text[0].fault(Code::Unsupported, cause));
            }
            Some(_) => {}
        }
        if !names.is_empty() {
            self.offer_switches();
        }
        Ok(())
    }

    fn offer_switches(&mut self) {
        for switch in self.tested.drain(..) {
            if self.out.switches.len() < NOTES && self.out.switches.iter().all(|known| known.name != switch.name) {
                self.out.switches.push(switch);
            }
        }
        for condition in self.open.iter_mut().rev().take_while(|condition| condition.tested_before > 0) {
            condition.tested_before = 0;
        }
    }

    /// Opens the next branch of a condition.
    fn branch(&mut self, mut condition: Condition<'a>, directive: &Token<'a>, line: &[Token<'a>]) -> Result<()> {
        let is_switch =
            |it: &&Token| it.is_name() && !it.is("defined") && !it.is("__VERSION__") && !it.text.starts_with("GL_");
        for name in line.iter().filter(is_switch) {
            self.tested.push(Switch { name: name.text.to_string(), on: self.macros.is_on(&name.text) });
        }
        let live = !condition.settled && (directive.is("else") || self.holds(directive, line)?);
        condition.off_by = (!live).then(|| self.off_by().cloned().unwrap_or_else(|| spelt(directive, line)));
        self.open.push(Condition { settled: condition.settled || live, had_else: directive.is("else"), ..condition });
        Ok(())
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
                let (settled, tested_before) = (self.off_by().is_some(), self.tested.len());
                let opened =
                    Condition { opener: directive.clone(), off_by: None, settled, had_else: false, tested_before };
                self.branch(opened, directive, line)?;
            }
            name @ ("elif" | "else" | "endif") => {
                let last = self.open.pop().ok_or_else(|| directive.invalid(format!("`#{name}` has no `#if`")))?;
                match name {
                    "endif" => self.tested.truncate(last.tested_before),
                    _ if last.had_else => return Err(directive.invalid(format!("`#{name}` comes after `#else`"))),
                    _ => self.branch(last, directive, line)?,
                }
            }
            _ if self.off_by().is_some() => {}
            "define" | "undef" if self.is_forced(macro_name(directive, line)?) => {}
            "define" => self.macros.define(&line[0], &line[1..])?,
            "undef" => self.macros.undefine(&line[0].text),
            "version" => {
                let number = line.first().ok_or_else(|| directive.invalid("`#version` needs a number"))?;
                self.strict = number.is("100") || line.get(1).is_some_and(|profile| profile.is("es"));
                self.set_version(number.clone(), self.strict);
            }
            "extension" | "pragma" | "line" => {}
            "error" => return Err(directive.invalid(spelt(directive, line))),
            "include" if self.place.in_function() => {}
            "include" => {
                let fault =
                    directive.fault(Code::Unsupported, "`#include` is not followed: paste the file in its place");
                if self.place.in_members {
                    return Err(fault);
                }
                self.out.includes.extend(Some(fault).filter(|_| self.out.includes.len() < NOTES));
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
        let undefined = |name: &Token| match self.strict && !self.is_forced(name) {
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
