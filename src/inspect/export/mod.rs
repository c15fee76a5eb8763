//! Blocks as source code for the program that fills them.

mod structs;
mod typescript;

use super::Block;
use super::types::unwrap_arrays;
use crate::std140::{Layout, Member, Order, Struct, Type};
use std::collections::HashMap;
use std::sync::Arc;

/// What [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// `#[repr(C)]` structs that derive `bytemuck::Pod`, with their offsets asserted.
    Rust,
    /// C++11 structs with `static_assert`s.
    Cpp,
    /// Interfaces, and functions that write them to a `DataView`.
    TypeScript,
}

/// One source file for `blocks` and the structs in them. A name that the language reserves gains a `_`.
pub fn export(blocks: &[Block], language: Language) -> String {
    let (is_reserved, write): (IsReserved, fn(&Records) -> String) = match language {
        Language::Rust => (structs::is_rusts, structs::rust),
        Language::Cpp => (|name| structs::is_cpps(name) || name.ends_with("_t"), structs::cpp),
        Language::TypeScript => (typescript::is_reserved, typescript::write),
    };
    let mut records = Records { list: Vec::new(), by_struct: HashMap::new(), names: Names::avoiding(is_reserved) };
    for block in blocks {
        records.add(&block.name, &block.layout);
    }
    write(&records)
}

/// Hands out names that differ from each other and from a language's own.
struct Names {
    /// Each name, and how many have asked for it since.
    taken: HashMap<String, usize>,
    is_reserved: IsReserved,
}

type IsReserved = fn(&str) -> bool;

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}

impl Names {
    fn avoiding(is_reserved: IsReserved) -> Self {
        Self { taken: HashMap::new(), is_reserved }
    }

    fn claim(&mut self, wanted: &str) -> String {
        let mut name = if (self.is_reserved)(wanted) { format!("{wanted}_") } else { wanted.to_owned() };
        while let Some(repeats) = self.taken.get_mut(&name) {
            *repeats += 1;
            name = format!("{name}_{}", *repeats + 1);
        }
        self.taken.insert(name.clone(), 0);
        name
    }
}

/// The structs and blocks to write, each after those that it holds.
struct Records<'a> {
    list: Vec<(String, &'a Layout)>,
    by_struct: HashMap<StructKey, usize>,
    names: Names,
}

/// A struct is laid out differently under `row_major`, so it is a second record.
type StructKey = (*const Struct, bool);

fn struct_of(member: &Member) -> Option<(&Struct, StructKey)> {
    let Type::Struct(declared) = unwrap_arrays(&member.ty).0 else { return None };
    Some((declared, (Arc::as_ptr(declared), member.order == Order::RowMajor)))
}

impl<'a> Records<'a> {
    fn add(&mut self, name: &str, layout: &'a Layout) {
        for member in &layout.members {
            if let Some(((declared, key), inner)) = struct_of(member).zip(member.inner.as_ref())
                && !self.by_struct.contains_key(&key)
            {
                self.add(&format!("{}{}", declared.name, if key.1 { "RowMajor" } else { "" }), inner);
                self.by_struct.insert(key, self.list.len() - 1);
            }
        }
        self.list.push((self.names.claim(name), layout));
    }

    /// The name of the record that `member` holds. Empty if it holds no struct.
    fn name_of(&self, member: &Member) -> &str {
        struct_of(member).map_or("", |(_, key)| &self.list[self.by_struct[&key]].0)
    }
}
