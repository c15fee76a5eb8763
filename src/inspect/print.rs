//! Blocks and types, back as GLSL.

use super::Block;
use super::types::unwrap_arrays;
use crate::std140::{Field, Order, Struct, Type, layout};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// `[2][3]`
pub fn brackets(lengths: &[usize]) -> String {
    lengths.iter().map(|length| format!("[{length}]")).collect()
}

/// The element type's name, and the brackets that follow it.
pub fn type_name(ty: &Type) -> (String, String) {
    match ty {
        Type::Basic(basic) => (basic.to_string(), String::new()),
        Type::Struct(declared) => (declared.name.clone(), String::new()),
        Type::Array(..) => {
            let (element, lengths) = unwrap_arrays(ty);
            (type_name(element).0, brackets(&lengths))
        }
    }
}

impl Block {
    /// Its declaration as GLSL ES 3.00, after those of the structs in it, with every size worked out.
    pub fn glsl(&self) -> String {
        self.declare(&self.fields, &self.lengths)
    }

    /// The same block under names that no compiler can object to, as WebGL2 does to `sample` or `__pad`.
    pub fn with_plain_names(&self) -> Self {
        let fields = renamed(&self.fields, &mut HashMap::new());
        Self { name: "Probe".into(), instance: None, layout: layout(&fields), fields, ..self.clone() }
    }

    /// A WebGL2 vertex shader that declares the block, never as an array, and uses it.
    pub fn probe_shader(&self) -> String {
        let mut path = self.instance.as_ref().map_or(String::new(), |instance| format!("{instance}."));
        let mut fields = &self.fields[..];
        while let Some(first) = fields.first() {
            let (element, lengths) = unwrap_arrays(&first.ty);
            path += &format!("{}{}.", first.name, "[0]".repeat(lengths.len()));
            fields = if let Type::Struct(declared) = element { &declared.fields } else { &[] };
        }
        let (declaration, path) = (self.declare(&self.fields, &[]), path.trim_end_matches('.'));
        format!("#version 300 es\n{declaration}void main() {{ gl_Position = vec4(float({path})); }}\n")
    }

    pub(super) fn declare(&self, fields: &[Field], lengths: &[usize]) -> String {
        let mut glsl = String::new();
        declare_structs(fields, &mut HashSet::new(), &mut glsl);
        let instance = self.instance.as_ref().map_or(String::new(), |name| format!(" {name}{}", brackets(lengths)));
        glsl + &format!("layout(std140) uniform {} {}{instance};\n", self.name, body(fields))
    }
}

/// `structs` holds the new form of each struct that has been met.
fn renamed(fields: &[Field], structs: &mut HashMap<*const Struct, Type>) -> Vec<Field> {
    fn retyped(ty: &Type, structs: &mut HashMap<*const Struct, Type>) -> Type {
        match ty {
            Type::Basic(_) => ty.clone(),
            Type::Array(element, length) => Type::Array(Box::new(retyped(element, structs)), *length),
            Type::Struct(declared) => structs.get(&Arc::as_ptr(declared)).cloned().unwrap_or_else(|| {
                let fields = renamed(&declared.fields, structs);
                let new = Type::Struct(Arc::new(Struct { name: format!("Struct{}", structs.len()), fields }));
                structs.entry(Arc::as_ptr(declared)).or_insert(new).clone()
            }),
        }
    }
    let rename = |(index, field): (usize, &Field)| Field {
        name: format!("member{index}"),
        ty: retyped(&field.ty, structs),
        ..*field
    };
    fields.iter().enumerate().map(rename).collect()
}

fn declare_structs<'a>(fields: &'a [Field], seen: &mut HashSet<&'a str>, glsl: &mut String) {
    for field in fields {
        if let Type::Struct(declared) = unwrap_arrays(&field.ty).0
            && seen.insert(&declared.name)
        {
            declare_structs(&declared.fields, seen, glsl);
            *glsl += &format!("struct {} {};\n\n", declared.name, body(&declared.fields));
        }
    }
}

fn body(fields: &[Field]) -> String {
    let lines = fields.iter().map(|Field { name, ty, order }| {
        let (element, brackets) = type_name(ty);
        let qualifier = if *order == Some(Order::RowMajor) { "layout(row_major) " } else { "" };
        format!("  {qualifier}{element} {name}{brackets};\n")
    });
    format!("{{\n{}}}", lines.collect::<String>())
}
