//! Qualifiers, array sizes and the member lists of structs and blocks.

use super::expression::{Value, evaluate};
use super::fault::{Fault, Result};
use super::limits::{ARRAY_LENGTH, TYPE_DEPTH};
use super::tokens::{Cursor, Token};
use super::types::{Cost, built_in};
use crate::Code;
use crate::std140::{Field, Order, Type};
use std::collections::{HashMap, HashSet};

#[rustfmt::skip]
const STORAGE: [&str; 8] = ["uniform", "buffer", "const", "in", "out", "attribute", "varying", "shared"];
#[rustfmt::skip]
const IGNORED: [&str; 16] = [
    "highp", "mediump", "lowp", "precise", "invariant", "flat", "smooth", "noperspective", "centroid", "sample",
    "patch", "readonly", "writeonly", "coherent", "volatile", "restrict",
];

/// The qualifiers that bear on a layout.
#[derive(Clone, Default)]
pub struct Qualifiers<'a> {
    pub storage: Option<Token<'a>>,
    pub packing: Option<Token<'a>>,
    pub order: Option<Order>,
    /// Matters only if these turn out to qualify a uniform block or its member.
    pub refusal: Option<Fault>,
}

impl<'a> Qualifiers<'a> {
    pub fn read(cursor: &mut Cursor<'a>) -> Result<Self> {
        let mut qualifiers = Self::default();
        loop {
            if STORAGE.contains(&&*cursor.peek().text) {
                qualifiers.storage = Some(cursor.take());
            } else if IGNORED.contains(&&*cursor.peek().text) {
                cursor.take();
            } else if cursor.eat("layout") {
                cursor.expect("(")?;
                qualifiers.read_layout(cursor)?;
                while cursor.eat(",") {
                    qualifiers.read_layout(cursor)?;
                }
                cursor.expect(")")?;
            } else {
                return Ok(qualifiers);
            }
        }
    }

    fn read_layout(&mut self, cursor: &mut Cursor<'a>) -> Result<()> {
        let id = cursor.name("a layout qualifier")?;
        // Desktop GLSL ignores the case of these.
        match &*id.text.to_ascii_lowercase() {
            "std140" | "shared" | "packed" | "std430" | "scalar" => self.packing = Some(id),
            "row_major" => self.order = Some(Order::RowMajor),
            "column_major" => self.order = Some(Order::ColumnMajor),
            "binding" | "set" => {}
            name => {
                let (code, cause) = match name {
                    "offset" | "align" => (Code::Unsupported, format!("explicit offsets (`{name}`) are not laid out")),
                    "push_constant" => {
                        (Code::Unsupported, "`push_constant` means std430, which is not laid out".into())
                    }
                    _ => (Code::Invalid, format!("`{}` is not a layout qualifier of a uniform block", id.text)),
                };
                self.refusal.get_or_insert(id.fault(code, cause));
            }
        }
        if cursor.eat("=") {
            while !matches!(&*cursor.peek().text, "," | ")" | "") {
                cursor.group()?;
            }
        }
        Ok(())
    }
}

/// The names declared so far. One that could not be read holds its fault until a block needs it.
#[derive(Default)]
pub struct Scope {
    pub constants: HashMap<String, Result<Value>>,
    pub structs: HashMap<String, Result<(Type, Cost)>>,
}

impl Scope {
    pub fn evaluate(&self, cursor: &mut Cursor) -> Result<Value> {
        evaluate(cursor, &|name| {
            let unknown =
                || name.invalid(format!("`{}` is not defined: give it a `#define` or a `const int`", name.text));
            self.constants.get(&*name.text).cloned().unwrap_or_else(|| Err(unknown()))
        })
    }

    /// Any number of `[N]`, outermost first.
    pub fn array_lengths(&self, cursor: &mut Cursor) -> Result<Vec<usize>> {
        let mut lengths = Vec::new();
        while cursor.eat("[") {
            let start = cursor.peek().clone();
            if start.is("]") {
                return Err(start.invalid("an array in a uniform block needs a size"));
            }
            let length =
                self.evaluate(cursor)?.whole().ok_or_else(|| start.invalid("an array size must be an integer"))?;
            if length < 1 {
                return Err(start.invalid(format!("an array size must be at least 1, got {length}")));
            }
            let length = usize::try_from(length).unwrap_or(usize::MAX);
            start.within(length, ARRAY_LENGTH, "elements in an array")?;
            start.within(lengths.len() + 1, TYPE_DEPTH, "levels of structs and arrays")?;
            lengths.push(length);
            cursor.expect("]")?;
        }
        Ok(lengths)
    }

    /// Reads `{ ... }`. A field has an order only if it names one itself.
    pub fn members(&self, body: &[Token]) -> Result<(Vec<Field>, Cost)> {
        let cursor = &mut Cursor::new(body, 0);
        let (mut fields, mut names, mut total) = (Vec::new(), HashSet::new(), Cost::default());
        cursor.expect("{")?;
        while fields.is_empty() || !cursor.eat("}") {
            let Qualifiers { order, refusal, packing, .. } = Qualifiers::read(cursor)?;
            let misplaced = packing.map(|id| id.invalid(format!("`{}` belongs on the block, not a member", id.text)));
            refusal.or(misplaced).map_or(Ok(()), Err)?;
            let element = self.named_type(&cursor.name("a member's type")?)?;
            let inner_lengths = self.array_lengths(cursor)?;
            loop {
                let name = cursor.name("a member's name")?;
                if matches!(built_in(&name), Some(Ok(_))) {
                    return Err(name.expected("a member's name"));
                }
                if !names.insert(name.text.clone()) {
                    return Err(name.invalid(format!("there is already a member named `{}`", name.text)));
                }
                let lengths = [self.array_lengths(cursor)?, inner_lengths.clone()].concat();
                let (ty, cost) = lengths.into_iter().rev().fold(element.clone(), array_of);
                total = total.and(cost.within(name.text.len() + 1, 1)).check(&name)?;
                fields.push(Field { name: name.text.into(), ty, order });
                if !cursor.eat(",") {
                    break;
                }
            }
            cursor.expect(";")?;
        }
        Ok((fields, total))
    }

    fn named_type(&self, name: &Token) -> Result<(Type, Cost)> {
        if let Some(declared) = self.structs.get(&*name.text) {
            return declared.clone();
        }
        match built_in(name) {
            Some(basic) => Ok((basic?.into(), Cost::BASIC)),
            None if name.is("struct") => Err(name.invalid("a struct cannot be defined here: define it before this")),
            None => Err(name.invalid(format!("unknown type `{}`: a struct must be defined before its use", name.text))),
        }
    }
}

fn array_of((element, cost): (Type, Cost), length: usize) -> (Type, Cost) {
    // The driver lists an array of scalars, vectors or matrices once.
    let copies = if matches!(element, Type::Basic(_)) { 1 } else { length };
    (Type::Array(Box::new(element), length), cost.within("[00]".len(), copies))
}
