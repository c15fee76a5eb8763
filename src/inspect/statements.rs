//! The top level of a shader: finds constants, structs and blocks, and steps over the rest.

use super::Block;
use super::declarations::{Qualifiers, Scope};
use super::expression::Value;
use super::fault::{Fault, Result};
use super::limits::{BLOCK_BYTES, BLOCKS, NOTES};
use super::print::type_name;
use super::tokens::{Cursor, Token};
use super::types::Cost;
use crate::Code;
use crate::std140::{Field, Layout, Struct, Type, layout};
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Default)]
struct Reader<'a> {
    scope: Scope,
    /// Set by `layout(...) uniform;`.
    defaults: Qualifiers<'a>,
    blocks: Vec<Block>,
    refused: Vec<Fault>,
    block_count: usize,
    cost: Cost,
    /// The names of the structs, and the variables with no qualifier: all that a snippet with no block has.
    structs: Vec<Token<'a>>,
    loose: Vec<Token<'a>>,
    /// Whether there is more than that: a function, a block, a uniform, an input.
    is_shader: bool,
}

/// The blocks that were laid out, and the reason for each that was not.
pub fn read(tokens: &[Token]) -> Result<(Vec<Block>, Vec<Fault>)> {
    let (mut reader, mut cursor) = (Reader::default(), Cursor::new(tokens, 0));
    while !cursor.rest.is_empty() {
        reader.statement(&mut cursor)?;
    }
    if !reader.is_shader {
        reader.snippet()?;
    }
    Ok((reader.blocks, reader.refused))
}

impl<'a> Reader<'a> {
    fn statement(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let start = cursor.rest;
        let qualifiers = Qualifiers::read(cursor)?;
        let storage = qualifiers.storage.clone().map(|token| token.text).unwrap_or_default();
        let opens_block = cursor.rest.get(1).is_some_and(|token| token.is("{"));
        self.is_shader |= !matches!(&*storage, "" | "const");
        match &*storage {
            _ if cursor.eat("struct") => self.structure(cursor)?,
            "uniform" if cursor.peek().is(";") => {
                self.defaults.packing = qualifiers.packing.or(self.defaults.packing.take());
                self.defaults.order = qualifiers.order.or(self.defaults.order);
            }
            "uniform" | "buffer" if cursor.peek().is("{") => return Err(cursor.peek().expected("the block's name")),
            "uniform" | "buffer" if opens_block => return self.block(qualifiers, cursor),
            "in" | "out" if opens_block => drop((cursor.take(), cursor.group()?)),
            "const" => self.constants(cursor)?,
            "" if !cursor.peek().is("precision") => return self.unqualified(start, cursor),
            _ => {}
        }
        skip_statement(cursor)
    }

    /// A function, a variable, or members in braces. The statement began at `start`.
    fn unqualified(&mut self, start: &'a [Token<'a>], cursor: &mut Cursor<'a>) -> Result<()> {
        if cursor.peek().is("$") {
            self.refused.extend(Some(cursor.take().expected("")).filter(|_| self.refused.len() < NOTES));
            return cursor.group().map(drop);
        }
        if cursor.peek().is("{") && !self.is_shader {
            let braced = cursor.group()?;
            self.loose.extend_from_slice(&braced[1..braced.len() - 1]);
            return Ok(());
        }
        let length = cursor.rest.iter().position(|token| matches!(&*token.text, ";" | "(" | "{" | "="));
        if length.is_some_and(|length| !cursor.rest[length].is(";")) {
            self.is_shader = true;
            return skip_statement(cursor);
        }
        // As after a block, the last semicolon may be missing.
        let lacks_end = length.is_none() && !self.is_shader;
        if lacks_end {
            cursor.rest = &[]
        } else {
            skip_statement(cursor)?
        }
        if length != Some(0) {
            self.loose.extend_from_slice(&start[..start.len() - cursor.rest.len()]);
            self.loose.extend(lacks_end.then(|| Token::new(";", cursor.peek().at)));
        }
        Ok(())
    }

    /// Lays out loose members as one block or, without any, each struct that no other holds.
    fn snippet(&mut self) -> Result<()> {
        if let Some(first) = self.loose.first() {
            let [name, open, close] = ["Members", "{", "}"].map(|text| Token::new(text, first.at));
            let members = self.scope.members(&[&[open], &self.loose[..], &[close]].concat())?;
            return self.add_bare(&name, members);
        }
        let (mut held, mut outermost) = (HashSet::new(), Vec::new());
        for name in self.structs.iter().rev() {
            let (Type::Struct(declared), cost) = self.scope.structs[&*name.text].clone()? else { continue };
            if held.insert(declared.name.clone()) {
                outermost.push((name.clone(), declared.fields.clone(), cost));
            }
            held.extend(declared.fields.iter().map(|field| type_name(&field.ty).0));
        }
        outermost.into_iter().rev().try_for_each(|(name, fields, cost)| self.add_bare(&name, (fields, cost)))
    }

    fn add_bare(&mut self, name: &Token, (fields, cost): (Vec<Field>, Cost)) -> Result<()> {
        name.within(self.blocks.len() + 1, BLOCKS, "blocks")?;
        let layout = self.lay_out(name, &fields, cost.within(name.text.len(), 1))?;
        let (name, instance, lengths) = (name.text.to_string(), None, Vec::new());
        self.blocks.push(Block { name, instance, lengths, declared_std140: false, is_bare: true, fields, layout });
        Ok(())
    }

    fn lay_out(&mut self, name: &Token, fields: &[Field], cost: Cost) -> Result<Layout> {
        self.cost = self.cost.and(cost).check(name)?;
        let layout = layout(fields);
        name.within(layout.size, BLOCK_BYTES, "bytes in a block").map(|()| layout)
    }

    fn structure(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let token = if cursor.peek().is("{") {
            Token::new("Unnamed", cursor.peek().at)
        } else {
            cursor.name("the struct's name")?
        };
        let name = token.text.to_string();
        self.structs.push(token);
        if !cursor.peek().is("{") {
            return Err(cursor.peek().expected("`{`"));
        }
        let declared = self.scope.members(cursor.group()?);
        let declared =
            declared.map(|(fields, cost)| (Type::Struct(Arc::new(Struct { name: name.clone(), fields })), cost));
        self.scope.structs.insert(name, declared);
        Ok(())
    }

    fn constants(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let ty = cursor.name("a type")?;
        while cursor.peek().is_name() {
            let (name, start) = (cursor.take(), cursor.rest);
            while !matches!(&*cursor.peek().text, "," | ";" | "" | "uniform" | "const" | "struct") {
                cursor.group()?;
            }
            let value = self.initial_value(&ty, &name, &start[..start.len() - cursor.rest.len()]);
            self.scope.constants.insert(name.text.into(), value);
            if !cursor.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn initial_value(&self, ty: &Token, name: &Token, initializer: &[Token]) -> Result<Value> {
        let cursor = &mut Cursor::new(initializer, name.end());
        cursor.expect("=")?;
        let value = self.scope.evaluate(cursor)?.convert(&ty.text);
        if !cursor.rest.is_empty() {
            return Err(cursor.peek().expected("`;`"));
        }
        value.ok_or_else(|| ty.fault(Code::Unsupported, format!("a `const {}` is not evaluated here", ty.text)))
    }

    fn block(&mut self, qualifiers: Qualifiers<'a>, cursor: &mut Cursor<'a>) -> Result<()> {
        let name = cursor.name("the block's name")?;
        let body = cursor.group()?;
        let instance = cursor.peek().is_name().then(|| cursor.take());
        let lengths = if instance.is_some() { self.scope.array_lengths(cursor)? } else { Vec::new() };
        // A block that is pasted alone often lacks its last semicolon.
        if !cursor.rest.is_empty() && !cursor.eat(";") {
            return Err(body[body.len() - 1].invalid(format!("expected `;` after the block `{}`", name.text)));
        }
        let copies = lengths.iter().fold(1, |product: usize, &length| product.saturating_mul(length));
        self.block_count = self.block_count.saturating_add(copies);
        name.within(self.block_count, BLOCKS, "blocks")?;

        let packing = qualifiers.packing.clone().or(self.defaults.packing.clone());
        let members = check_supported(&qualifiers, packing.as_ref()).and_then(|()| self.scope.members(body));
        let (mut fields, cost) = match members {
            Err(fault) if fault.code == Code::Unsupported => {
                self.refused.push(Fault { cause: format!("{} (block `{}`)", fault.cause, name.text), ..fault });
                return Ok(());
            }
            members => members?,
        };
        for field in &mut fields {
            field.order = field.order.or(qualifiers.order).or(self.defaults.order);
        }
        let layout = self.lay_out(&name, &fields, cost.within(name.text.len(), copies))?;
        self.blocks.push(Block {
            name: name.text.into(),
            instance: instance.map(|instance| instance.text.into()),
            lengths,
            declared_std140: packing.is_some_and(|packing| packing.text.eq_ignore_ascii_case("std140")),
            is_bare: false,
            fields,
            layout,
        });
        self.drop_repeat();
        Ok(())
    }

    /// A vertex and a fragment shader that are pasted together declare the same block twice.
    fn drop_repeat(&mut self) {
        if let [earlier @ .., last] = &self.blocks[..]
            && earlier
                .iter()
                .any(|block| block.name == last.name && block.lengths == last.lengths && block.fields == last.fields)
        {
            self.blocks.pop();
        }
    }
}

fn check_supported(qualifiers: &Qualifiers, packing: Option<&Token>) -> Result<()> {
    if let Some(id) = packing.filter(|id| matches!(&*id.text.to_ascii_lowercase(), "std430" | "scalar")) {
        return Err(id.fault(Code::Unsupported, format!("`{}` is not laid out: WebGL2 has only std140", id.text)));
    }
    if let Some(storage) = qualifiers.storage.as_ref().filter(|storage| storage.is("buffer")) {
        return Err(storage.fault(Code::Unsupported, "storage (`buffer`) blocks are not laid out: WebGL2 has none"));
    }
    qualifiers.refusal.clone().map_or(Ok(()), Err)
}

/// Steps past the next `;` or function body, and refuses to step over anything that may be a block.
fn skip_statement(cursor: &mut Cursor) -> Result<()> {
    let (start, mut after_parameters, mut in_initializer) = (cursor.peek().clone(), false, false);
    // As after a block, the last semicolon may be missing after a struct.
    while !start.is("") && !cursor.eat(";") {
        let next = cursor.peek().clone();
        match &*next.text {
            "" | "uniform" | "struct" | "const" | "layout" => return Err(next.expected("`;`")),
            "{" if after_parameters => return cursor.group().map(drop),
            "{" if !in_initializer => return Err(start.expected("`uniform`, `struct` or a function")),
            _ => cursor.group()?,
        };
        after_parameters = next.is("(");
        in_initializer |= next.is("=");
    }
    Ok(())
}
