//! Rust and C++ structs, in which all padding is spelt out.

use super::super::outline::vectors;
use super::super::print::{brackets, type_name};
use super::super::types::unwrap_arrays;
use super::{IsReserved, Names, Records, is_among};
use crate::std140::{Layout, Member, ROW, Scalar, Type};

const RUST_RESERVED: &str = "_ Self abstract as async await become box break bytemuck const continue core crate do \
    dyn else enum extern f32 false final fn for gen i32 if impl in let loop macro match mod move mut override priv pub \
    ref return self static struct super trait true try type typeof u32 u8 unsafe unsized use usize virtual where \
    while yield";

const CPP_RESERVED: &str = "NULL alignas alignof and and_eq asm auto bitand bitor break case catch char char16_t \
    char32_t char8_t class co_await co_return co_yield compl concept const_cast consteval constexpr constinit \
    continue decltype default delete do dynamic_cast else enum explicit export extern far for friend goto if inline \
    int32_t linux long mutable namespace near new noexcept not not_eq nullptr offsetof operator or or_eq private \
    protected public register reinterpret_cast requires return short signed size_t sizeof static static_assert \
    static_cast std switch template this thread_local throw try typedef typeid typename typeof uint32_t union unix \
    unsigned using virtual void wchar_t while xor xor_eq";

pub fn is_rusts(name: &str) -> bool {
    is_among(RUST_RESERVED, name)
}

/// Keywords, and what looks like a macro of the compiler's or of `<cstdint>`.
pub fn is_cpps(name: &str) -> bool {
    let is_capitals = name == name.to_ascii_uppercase();
    let is_limit = ["_MIN", "_MAX", "_WIDTH"].iter().any(|end| name.ends_with(end));
    is_among(CPP_RESERVED, name) || name.starts_with("__") || (is_capitals && (is_limit || name.starts_with('_')))
}

const WORD: usize = size_of::<u32>();

/// A field of a generated struct: an array, of any number of dimensions, of a scalar or a record.
struct Slot<'a> {
    name: String,
    element: Result<Scalar, &'a str>,
    lengths: Vec<usize>,
    offset: usize,
    /// The GLSL type. Padding has none.
    glsl: Option<String>,
}

fn slots<'a>(records: &'a Records, layout: &Layout, is_reserved: IsReserved) -> Vec<Slot<'a>> {
    let mut names = Names::avoiding(is_reserved);
    // Members choose first, so that one named like our padding keeps its name.
    let members: Vec<_> =
        layout.members.iter().map(|member| slot(records, member, names.claim(&member.name))).collect();
    let mut padding = |from: usize, to: usize| {
        let (element, lengths) = (Ok(Scalar::Uint), vec![(to - from) / WORD]);
        (from < to).then(|| Slot {
            name: names.claim(&format!("_pad{from}")),
            element,
            lengths,
            offset: from,
            glsl: None,
        })
    };
    let (mut all, mut end) = (Vec::new(), 0);
    for (slot, member) in members.into_iter().zip(&layout.members) {
        all.extend(padding(end, member.offset).into_iter().chain([slot]));
        end = member.offset + member.size;
    }
    all.extend(padding(end, layout.size));
    all
}

fn slot<'a>(records: &'a Records, member: &Member, name: String) -> Slot<'a> {
    let (element, mut lengths) = unwrap_arrays(&member.ty);
    let (glsl, brackets) = type_name(&member.ty);
    let mut glsl = glsl + &brackets;
    let element = if let Type::Basic(basic) = *element {
        let (count, _, noun) = vectors(basic, member.order);
        if basic.is_matrix() {
            lengths.push(count);
            glsl += &format!(", by {noun}");
        }
        let components = if lengths.is_empty() { basic.rows } else { ROW / WORD };
        lengths.extend((components > 1).then_some(components));
        Ok(basic.scalar)
    } else {
        Err(records.name_of(member))
    };
    Slot { name, element, lengths, offset: member.offset, glsl: Some(glsl) }
}

impl Slot<'_> {
    fn element_name(&self, [float, int, uint]: [&'static str; 3]) -> &str {
        match self.element {
            Ok(Scalar::Float) => float,
            Ok(Scalar::Int) => int,
            Ok(Scalar::Uint | Scalar::Bool) => uint,
            Err(record) => record,
        }
    }

    fn comment(&self) -> String {
        self.glsl.as_ref().map_or(String::new(), |glsl| format!(" // {glsl}"))
    }
}

pub fn rust(records: &Records) -> String {
    let mut code = String::from("// Needs bytemuck with the features \"derive\" and \"min_const_generics\".\n");
    for (record, layout) in &records.list {
        let (mut fields, mut checks) = (String::new(), String::new());
        for slot @ Slot { name, lengths, offset, .. } in &slots(records, layout, is_rusts) {
            let element = slot.element_name(["f32", "i32", "u32"]).to_owned();
            let ty = lengths.iter().rev().fold(element, |element, length| format!("[{element}; {length}]"));
            fields += &format!("    pub {name}: {ty},{}\n", slot.comment());
            if slot.glsl.is_some() {
                checks += &format!("    assert!(core::mem::offset_of!({record}, {name}) == {offset});\n");
            }
        }
        code += &format!(
            "\n#[repr(C)]\n#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]\n\
             #[allow(non_snake_case, non_camel_case_types)]\npub struct {record} {{\n{fields}}}\n\n\
             const _: () = {{\n{checks}    assert!(core::mem::size_of::<{record}>() == {});\n}};\n",
            layout.size
        );
    }
    code
}

pub fn cpp(records: &Records) -> String {
    let mut code = String::from("#include <cstddef>\n#include <cstdint>\n");
    for (record, layout) in &records.list {
        let (mut fields, mut checks) = (String::new(), String::new());
        for slot @ Slot { name, lengths, offset, .. } in &slots(records, layout, is_cpps) {
            // `struct` lets a member share the name of a type.
            let keyword = if slot.element.is_err() { "struct " } else { "" };
            let element = slot.element_name(["float", "std::int32_t", "std::uint32_t"]);
            fields += &format!("  {keyword}{element} {name}{};{}\n", brackets(lengths), slot.comment());
            if slot.glsl.is_some() {
                checks += &format!("static_assert(offsetof({record}, {name}) == {offset}, \"std140\");\n");
            }
        }
        code += &format!(
            "\nstruct alignas({ROW}) {record} {{\n{fields}}};\n{checks}static_assert(sizeof({record}) == {}, \"std140\");\n",
            layout.size
        );
    }
    code
}
