//! TypeScript that writes plain objects into a buffer.

use super::super::types::unwrap_arrays;
use super::{Records, is_among};
use crate::std140::{Basic, Member, Order, Scalar, Type};

const RESERVED: &str = "ArrayLike DataView abstract any as asserts async await bigint boolean break case catch class \
    const continue debugger declare default delete do else enum export extends false finally for function if \
    implements import in infer instanceof interface intrinsic is keyof let module namespace never new null number \
    object package private protected public readonly return satisfies static string super switch symbol this throw \
    true try type typeof undefined unique unknown var void while with yield";

pub fn is_reserved(name: &str) -> bool {
    is_among(RESERVED, name)
}

const WORD: usize = size_of::<f32>();

pub fn write(records: &Records) -> String {
    let mut code = String::from("// Give a matrix column by column, even a row_major one. Arrays may be left short.\n");
    for (record, layout) in &records.list {
        let (mut fields, mut body) = (String::new(), String::new());
        for member @ Member { name, offset, .. } in &layout.members {
            fields += &format!("  {name}: {};\n", type_of(records, member));
            let place =
                Place { value: format!("value.{name}"), at: format!("at + {offset}"), size: member.size, depth: 1 };
            body += &statements(records, member, &member.ty, place);
        }
        code += &format!(
            "\nexport interface {record} {{\n{fields}}}\n\nexport const sizeOf{record} = {};\n\n\
             export function write{record}(view: DataView, value: {record}, at = 0): void {{\n{body}}}\n",
            layout.size
        );
    }
    code
}

fn type_of(records: &Records, member: &Member) -> String {
    let (element, lengths) = unwrap_arrays(&member.ty);
    let element = match element {
        Type::Basic(Basic { scalar, rows, .. }) => {
            let scalar = if *scalar == Scalar::Bool { "boolean" } else { "number" };
            if *rows == 1 { scalar.to_owned() } else { format!("ArrayLike<{scalar}>") }
        }
        _ => records.name_of(member).to_owned(),
    };
    lengths.iter().fold(element, |element, _| format!("ArrayLike<{element}>"))
}

/// The expressions for a value and its offset, its bytes, and how deep its statements are indented.
struct Place {
    value: String,
    at: String,
    size: usize,
    depth: usize,
}

fn statements(records: &Records, member: &Member, ty: &Type, Place { value, at, size, depth }: Place) -> String {
    let indent = "  ".repeat(depth);
    match ty {
        Type::Struct(_) => format!("{indent}write{}(view, {value}, {at});\n", records.name_of(member)),
        Type::Array(element, length) => {
            let (i, size) = (format!("i{depth}"), size / length);
            let head = format!("for (let {i} = 0; {i} < Math.min({value}.length, {length}); {i}++)");
            let place =
                Place { value: format!("{value}[{i}]"), at: format!("{at} + {size} * {i}"), size, depth: depth + 1 };
            format!("{indent}{head} {{\n{}{indent}}}\n", statements(records, member, element, place))
        }
        &Type::Basic(Basic { scalar, columns, rows }) => {
            let (across, down) = match member.order {
                Order::ColumnMajor => (member.matrix_stride, WORD),
                Order::RowMajor => (WORD, member.matrix_stride),
            };
            let each_row = format!("for (let r = 0; r < {rows}; r++) ");
            let (loops, at, value) = match (columns, rows) {
                (1, 1) => (String::new(), at, value),
                (1, _) => (each_row, format!("{at} + {WORD} * r"), format!("{value}[r]")),
                _ => (
                    format!("for (let c = 0; c < {columns}; c++) {each_row}"),
                    format!("{at} + {across} * c + {down} * r"),
                    format!("{value}[{rows} * c + r]"),
                ),
            };
            let (setter, conversion) = match scalar {
                Scalar::Float => ("setFloat32", ""),
                Scalar::Int => ("setInt32", ""),
                Scalar::Uint => ("setUint32", ""),
                Scalar::Bool => ("setUint32", " ? 1 : 0"),
            };
            format!("{indent}{loops}view.{setter}({at}, {value}{conversion}, true);\n")
        }
    }
}
