//! `#define`, and expansion within a budget.

use super::fault::Result;
use super::limits::{MACRO_TOKENS, NESTING, TOKEN_BYTES};
use super::tokens::Token;
use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

struct Macro<'a> {
    /// `None` for a macro that is used without brackets.
    parameter_count: Option<usize>,
    /// Each token, and which parameter it names.
    body: Vec<(Token<'a>, Option<usize>)>,
}

#[derive(Default)]
pub struct Macros<'a> {
    defined: HashMap<Cow<'a, str>, Rc<Macro<'a>>>,
    /// The macros being expanded, outermost first.
    active: Vec<Cow<'a, str>>,
    spent: usize,
}

/// Tokens still to scan, last first. `None` marks the end of the innermost active macro.
type Pending<'a> = Vec<Option<Token<'a>>>;

impl<'a> Macros<'a> {
    /// `rest` is the line after the macro's name.
    pub fn define(&mut self, name: &Token<'a>, mut rest: &[Token<'a>]) -> Result<()> {
        let (mut parameters, mut parameter_count) = (HashMap::new(), None);
        if rest.first().is_some_and(|next| next.is("(") && next.at == name.end()) {
            let close = rest.iter().position(|token| token.is(")"));
            let close = close.ok_or_else(|| rest[0].invalid("this `(` has no `)`"))?;
            for (index, token) in rest[1..close].iter().enumerate() {
                match index % 2 {
                    0 if token.is_name() => drop(parameters.insert(&*token.text, index / 2)),
                    0 => return Err(token.expected("a parameter name")),
                    _ if token.is(",") => {}
                    _ => return Err(token.expected("`,` or `)`")),
                }
            }
            (parameter_count, rest) = (Some(close / 2), &rest[close + 1..]);
        }
        let body = rest.iter().map(|token| (token.clone(), parameters.get(&*token.text).copied())).collect();
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameter_count, body }));
        Ok(())
    }

    pub fn predefine(&mut self, name: &'a str, value: Token<'a>) {
        self.defined.insert(name.into(), Rc::new(Macro { parameter_count: None, body: vec![(value, None)] }));
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    /// Whether it is defined, as anything but 0.
    pub fn is_on(&self, name: &str) -> bool {
        self.defined.get(name).is_some_and(|found| !matches!(&found.body[..], [(value, _)] if value.is("0")))
    }

    pub fn expand(&mut self, tokens: &[Token<'a>], out: &mut Vec<Token<'a>>) -> Result<()> {
        self.expand_at(0, tokens, out)
    }

    fn expand_at(&mut self, depth: usize, tokens: &[Token<'a>], out: &mut Vec<Token<'a>>) -> Result<()> {
        let mut pending: Pending = tokens.iter().rev().cloned().map(Some).collect();
        while let Some(mut token) = self.next(&mut pending) {
            let found = if token.is_name() && !token.frozen { self.defined.get(&token.text).cloned() } else { None };
            token.frozen |= found.is_some() && self.active.contains(&token.text);
            let called = || pending.iter().rev().flatten().next().is_some_and(|next| next.is("("));
            let Some(found) = found.filter(|found| !token.frozen && (found.parameter_count.is_none() || called()))
            else {
                out.push(token);
                continue;
            };
            token.within(depth + self.active.len() + 1, NESTING, "macros within each other")?;
            let arguments = match found.parameter_count {
                Some(count) => self.arguments(&token, count, &mut pending)?,
                None => Vec::new(),
            };
            let replacement = self.substitute(depth, &token, &found, &arguments)?;
            pending.push(None);
            pending.extend(replacement.into_iter().rev().map(Some));
            self.active.push(token.text);
        }
        Ok(())
    }

    fn next(&mut self, pending: &mut Pending<'a>) -> Option<Token<'a>> {
        loop {
            match pending.pop()? {
                Some(token) => return Some(token),
                None => drop(self.active.pop()),
            }
        }
    }

    fn spend(&mut self, call: &Token, tokens: usize) -> Result<()> {
        self.spent += tokens;
        call.within(self.spent, MACRO_TOKENS, "tokens of macro expansion")
    }

    fn arguments(&mut self, call: &Token, count: usize, pending: &mut Pending<'a>) -> Result<Vec<Vec<Token<'a>>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 1);
        self.next(pending);
        while depth > 0 {
            let token = self.next(pending).ok_or_else(|| call.invalid(format!("`{}(` has no `)`", call.text)))?;
            self.spend(call, 1)?;
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            if depth == 0 || (depth == 1 && token.is(",")) {
                arguments.push(std::mem::take(&mut argument));
            } else {
                argument.push(token);
            }
        }
        if arguments.len() != count && !(count == 0 && arguments.len() == 1 && arguments[0].is_empty()) {
            return Err(call.invalid(format!("`{}` takes {count} arguments, got {}", call.text, arguments.len())));
        }
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        depth: usize,
        call: &Token,
        Macro { body, .. }: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
    ) -> Result<Vec<Token<'a>>> {
        let is_paste = |index: usize| body.get(index).is_some_and(|(token, _)| token.is("##"));
        let (mut out, mut left_operand) = (Vec::new(), 0);
        for (index, (token, parameter)) in body.iter().enumerate() {
            let (start, pasted_on) = (out.len(), is_paste(index.wrapping_sub(1)));
            let argument = parameter.map(|parameter| &arguments[parameter][..]);
            self.spend(call, 1 + argument.map_or(0, <[Token]>::len))?;
            match argument {
                _ if is_paste(index) => continue,
                Some(argument) if pasted_on || is_paste(index + 1) => out.extend_from_slice(argument),
                Some(argument) => self.expand_at(depth + 1, argument, &mut out)?,
                None => out.push(Token::new(token.text.clone(), call.at)),
            }
            if !pasted_on {
                left_operand = start;
            } else if left_operand < start && start < out.len() {
                let right = out.remove(start);
                let joined = format!("{}{}", out[start - 1].text, right.text);
                call.within(joined.len(), TOKEN_BYTES, "characters in a name")?;
                out[start - 1] = Token::new(joined, call.at);
            }
        }
        // Long tokens count as several: a pasted one owns its text, and every copy costs memory.
        self.spend(call, out.iter().map(|token| token.text.len() / 32).sum())?;
        Ok(out)
    }
}
