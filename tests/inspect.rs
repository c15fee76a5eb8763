//! Reading GLSL, and the advice on what was read. `tests/inspector` holds the comparison with real drivers.
#![cfg(all(feature = "inspect", not(target_arch = "wasm32")))]

use manylights::Code::{Invalid, Limit, Unsupported};
use manylights::blocks::LightProps;
use manylights::inspect::{Block, Fit, Span, Switch, inspect, inspect_with, layout_of};
use manylights::std140::{Field, Std140Struct, layout};

/// `Block(size): member@offset ...` for each block.
fn summary(source: &str) -> String {
    let blocks = layout_of(source).unwrap_or_else(|error| panic!("{error}\n{source}")).into_iter().map(|block| {
        let members = block.members.iter().map(|member| format!(" {}@{}", member.name, member.offset));
        format!("{}({}):{}", block.name, block.size, members.collect::<String>())
    });
    blocks.collect::<Vec<_>>().join("; ")
}

fn block(source: &str) -> Block {
    inspect(source).unwrap().blocks.remove(0)
}

#[test]
fn reads_declarations() {
    #[rustfmt::skip]
    let cases = [
        ("uniform B { highp vec3 a, b[2]; float c; }", "B(64): a@0 b[0]@16 c@48"),
        ("uniform B { float[2] a, b; } b;", "B(64): B.a[0]@0 B.b[0]@32"),
        ("uniform B { int a; } b[2];", "B[0](16): B.a@0; B[1](16): B.a@0"),
        ("uniform B { float a[2][3]; };", "B(96): a[0][0]@0 a[1][0]@48"),
        ("struct S { vec2 x; } s; uniform B { S s[2]; bool b; };", "B(48): s[0].x@0 s[1].x@16 b@32"),
        ("layout(row_major) uniform; uniform B { mat2x4 a; layout(column_major) mat2x4 b; int c; };", "B(112): a@0 b@64 c@96"),
        ("layout(set = 0, binding = (1 + N), STD140) uniform B { int a; };", "B(16): a@0"),
        ("struct U { sampler2D t; double d; }; uniform U u; uniform B { int a; };", "B(16): a@0"),
        ("in V { vec3 n; } v[]; layout(location = 0) out vec4 c; const vec2 k[2] = { vec2(1), vec2(2) };", ""),
        ("void f(const in int a) { struct S { int x; }; } uniform B { int a; }; uniform B { int a; };", "B(16): a@0"),
        ("\u{feff}// é\r\nuniform\u{a0}B {\r/* uniform C { int c; }; */ ve\\\r\nc3 a; // \\\n int b;\n};", "B(16): a@0"),
    ];
    for (source, expected) in cases {
        assert_eq!(summary(source), expected);
    }
}

#[test]
fn reads_snippets_and_what_they_were_copied_with() {
    const BLOCK: &str = "B(16): a@0 b@12";
    #[rustfmt::skip]
    let cases = [
        ("struct I { int x; }; struct S { vec3 a; I i; }; struct T { vec2 t; }", "S(32): a@0 i.x@16; T(16): t@0"),
        ("precision highp float; const int N = 2;\nstruct S { int x; };\nvec3 a; S s[N]; float b", "Members(64): a@0 s[0].x@16 s[1].x@32 b@48"),
        ("{ layout(row_major) mat2x4 m; int i; };", "Members(80): m@0 i@64"),
        ("struct S { int x; }; vec3 global; void main() {}", ""),
        ("uniform B { f32vec3 a; float32_t b; }; uniform C { u32vec2 u; int32_t i; f32mat2 m; };", "B(16): a@0 b@12; C(48): u@0 i@8 m@16"),
        (" 9: #define T vec3\n10: uniform B {\n> 11:   T a;\n12:\n13: float b; };", BLOCK),
        ("1\tuniform B { vec3 a;\n2\tfloat b; };", BLOCK),
        ("1 | uniform B { vec3 a; float b; };", BLOCK),
        ("1\n2\nuniform B { vec3 a;\nfloat b; };", BLOCK),
        ("It's `B`, see:\n```glsl\nuniform B { vec3 a; float b; };\n```\nWhy {?", BLOCK),
        ("uniform B { vec3 a; float b; };\n```", BLOCK),
        ("```js\nlog(`a`);\n```\n```glsl\nuniform B { vec3 a; float b; };\n```", BLOCK),
        ("/* Use it so:\n```\nf();\n```\n*/\nuniform B { vec3 a; float b; };", BLOCK),
        ("log(`frame ${n}`); compile(`uniform B { vec3 a; float b; };`);", BLOCK),
        ("<script type=x-shader>\nuniform B { vec3 a; float b; };\n</script>", BLOCK),
        ("const fs = /* `glsl` */ `#version 300 es\nuniform B { vec3 a; float b; };\nvoid main() { ${body} }`;\nrun({ fs });", BLOCK),
        ("uniform B { vec3 a; float b; };`;", BLOCK),
        ("// The `B` block, and a stray `\nuniform B { vec3 a; /* ` */ float b; };", BLOCK),
        ("uniform B { vec3 a; float b; };\nvoid main() {\n#include <fog>\n}", BLOCK),
    ];
    for (source, expected) in cases {
        assert_eq!(summary(source), expected);
    }
}

#[test]
fn what_an_if_leaves_out_is_named_and_can_be_switched() {
    let source = "#define FOG 0\n#ifdef SKIN\nuniform Bones { mat4 m; };\n#endif\nuniform B {\n#if FOG\nvec4 fog[2], haze;\n\
                  #else\nint clear;\n#endif\n};\nvoid main() {\n#ifdef DEBUG\nint x;\n#endif\n}";
    let switches = |on: bool| ["SKIN", "FOG"].map(|name| Switch { name: name.into(), on });
    let found = inspect(source).unwrap();
    assert_eq!(
        found.skipped.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["line 3, column 1: `#ifdef SKIN` leaves out `Bones`", "line 7, column 1: `#if FOG` leaves out `fog`, `haze`"]
    );
    assert_eq!(found.switches, switches(false));
    let found = inspect_with(source, &switches(true)).unwrap();
    assert_eq!(found.blocks.iter().map(|block| block.layout.size).collect::<Vec<_>>(), [64, 48]);
    assert_eq!((&*found.skipped[0].cause, &*found.switches), ("`#else` leaves out `clear`", &switches(true)[..]));
}

#[test]
fn works_out_array_sizes() {
    #[rustfmt::skip]
    let cases = [
        ("", "0x10 - 010 + 2u", 10),
        ("", "1 + 2 * 3 << 1 | 1", 15),
        ("", "~0u >> 30", 3),
        ("", "1 > 2 ? 1 / 0 : max(2, int(3.5e0 * 2.))", 7),
        ("const highp int A = 2, B = A * A; const float F = 1.5;", "B + int(F)", 5),
        ("#define A 1 + 1\n#define N A * 3", "N", 4),
        ("#define SQ(x) ((x) * (x))\n#define N SQ", "N(SQ(1 + 1))", 16),
        ("#define N (2)\n#undef N\n#define N() 5", "N()", 5),
        ("#define JOIN(a, b) a ## b\n#define N4 9", "JOIN(N, 4) + JOIN(, 1)", 10),
        ("const int N = 2;\n#define N (N + 1)", "N", 3),
        ("#if 0\n#if 1\n#error no\n#else\n#bad\n#endif\n#elif defined GL_ES\n#define N 2\n#else\n#define N 3\n#endif", "N", 2),
        ("#version 330 core\n#if !defined(GL_ES) && __VERSION__ == 330 && !UNSET\n#define N 6\n#endif", "N", 6),
        ("#version 300 es\n#if defined(N) && N > 1\n#else\n # define N \\\n 8\n#endif", "N", 8),
    ];
    for (before, size, length) in cases {
        assert_eq!(
            summary(&format!("{before}\nuniform B {{ int a[{size}]; }};")),
            format!("B({}): a[0]@0", 16 * length)
        );
    }
}

#[test]
fn an_error_gives_its_place_and_cause() {
    #[rustfmt::skip]
    let cases = [
        ("uniform B {\r\n  /* é */ vec5 a;\r\n};", Invalid, "line 2, column 11: unknown type `vec5`"),
        ("#define A \\\n 1\nuniform B { int a\n int b; };", Invalid, "line 4, column 2: expected `;`, found `int`"),
        ("uniform B { int a;", Invalid, "column 11: this `{` has no `}`"),
        ("void main() {\nuniform B { int a; };", Invalid, "line 1, column 13: this `{` has no `}`"),
        ("precision highp float\nuniform B { int a; };", Invalid, "expected `;`, found `uniform`"),
        ("unifrom B { int a; };", Invalid, "found `unifrom`"),
        ("layout(std14) uniform B { int a; };", Invalid, "`std14` is not"),
        ("layout(std140) uniform B", Invalid, "but nothing follows"),
        ("uniform B { };", Invalid, "expected a member's type"),
        ("uniform B { int a, a; };", Invalid, "already a member named `a`"),
        ("uniform B { int a[N]; };", Invalid, "`N` is not defined"),
        ("uniform B { int a[]; };", Invalid, "needs a size"),
        ("uniform B { int a[1 - 2]; };", Invalid, "at least 1, got -1"),
        ("uniform B { int a[1.5]; };", Invalid, "must be an integer"),
        ("uniform B { int a[1 / 0]; };", Invalid, "`1 / 0` has no value"),
        ("uniform B { usampler2D t; };", Invalid, "`usampler2D` is opaque"),
        ("/* open", Invalid, "has no `*/`"),
        ("#ifdef A\n", Invalid, "has no `#endif`"),
        ("#version 300 es\n#if A\n#endif", Invalid, "`A` is not defined"),
        ("#include \"a.glsl\"", Unsupported, "#include"),
        ("#include <a>\nuniform B { S s; };", Invalid, "before its use. The `#include` on line 1 is not followed"),
        ("```\n1: uniform B {\n2:   vec5 a; };\n```", Invalid, "line 3, column 6: unknown type `vec5`"),
        ("x = `uniform B { int a[${count}]; };`", Unsupported, "column 24: `${...}` is filled in"),
        ("vec3 a;\nLight b;", Invalid, "line 2, column 1: unknown type `Light`"),
        ("layout(std430) buffer B { int a[]; };", Unsupported, "std430"),
        ("layout(std430) uniform; uniform B { int a; };", Unsupported, "std430"),
        ("layout(std140) buffer B { int a; };", Unsupported, "`buffer`"),
        ("layout(push_constant) uniform B { int a; };", Unsupported, "push_constant"),
        ("struct S { dvec3 d; }; uniform B { S s; };", Unsupported, "column 12: doubles (`dvec3`)"),
        ("uniform B { f16vec2 h; };", Unsupported, "f16vec2"),
        ("uniform B { layout(offset = 32) int a; };", Unsupported, "explicit offsets (`offset`)"),
        ("uniform B { int a[4294967297]; };", Limit, "elements in an array"),
        ("uniform B { mat4 a[1000000]; };", Limit, "bytes in a block"),
        ("uniform B { int a; } b[2000];", Limit, "1024 blocks"),
    ];
    for (source, code, words) in cases {
        let error = layout_of(source).expect_err(source);
        assert!(error.code == code && error.to_string().contains(words), "{source}\n{error:?}");
    }
}

#[test]
fn one_refused_block_does_not_hide_the_others() {
    let found =
        inspect("layout(std430) buffer A { int a; }; layout(std140) uniform B { int b; }; uniform C { int c; };");
    let found = found.unwrap();
    assert_eq!(found.blocks.iter().map(|block| block.declared_std140).collect::<Vec<_>>(), [true, false]);
    assert!(found.refused[0].cause.contains("block `A`"));
    let found = inspect("`#include <common>\n${more}\nuniform B { int b; };`").unwrap();
    assert_eq!((found.blocks.len(), found.refused.len()), (1, 2));
}

#[test]
fn light_props_reads_back_as_its_rust_struct() {
    let found = block(&format!("struct L {} uniform B {{ L lights[2]; }};", LightProps::glsl_body()));
    let offsets =
        [0, 112].into_iter().flat_map(|start| LightProps::FIELDS.iter().map(move |field| start + field.offset));
    assert!(found.uniforms().iter().map(|uniform| uniform.offset).eq(offsets));
    assert_eq!(found.fit(16_384), Fit { array: Some("lights".into()), elements: 146 });
}

#[test]
fn counts_waste_and_room() {
    let found = block("uniform B { float a; vec3 b; mat2 c; float d[3]; };");
    assert_eq!(found.wasted(), 112 - 4 - 12 - 16 - 12);
    assert_eq!(found.fit(16_384).elements, 1020);
    assert_eq!(block("uniform B { mat4 m; };").fit(16_384), Fit { array: None, elements: 256 });
}

#[test]
fn maps_rows_of_a_matrix_and_folds_a_long_array() {
    let data = |offset, size, label: &str, row| Span::Data { offset, size, label: label.into(), row };
    let found = block("struct S { int x; }; uniform B { layout(row_major) mat3x2 m; S s[9]; };");
    let repeat = Span::Repeat { offset: 48, size: 128, label: "s[1] to s[8]".into() };
    assert_eq!(
        found.outline(9).spans,
        [data(0, 12, "m row 0", 0), data(16, 12, "m row 1", 0), data(32, 4, "x", 2), repeat]
    );
    assert!(found.outline(2).cut_short && !found.outline(9).cut_short);
    let found = block("struct S { int x, y; }; uniform B { S s[2]; };");
    assert_eq!(found.outline(2).spans, [data(0, 4, "x", 1)], "`y` must not be drawn as padding");
}

fn smallest_of_all_orders(fields: &mut [Field], fixed: usize) -> usize {
    let sizes = (fixed..fields.len()).map(|index| {
        fields.swap(fixed, index);
        let size = smallest_of_all_orders(fields, fixed + 1);
        fields.swap(fixed, index);
        size
    });
    sizes.min().unwrap_or_else(|| layout(fields).size)
}

#[test]
fn no_order_is_tighter_than_the_one_suggested() {
    let (mut random, types) =
        (fastrand::Rng::with_seed(140), ["float", "int", "vec2", "vec3", "vec4", "mat2", "int[2]"]);
    for _ in 0..200 {
        let members: String =
            (0..random.usize(1..=6)).map(|n| format!("{} m{n};", random.choice(types).unwrap())).collect();
        let mut found = block(&format!("uniform B {{ {members} }};"));
        let suggested = found.tighter().map(|tighter| block(&tighter.glsl)).unwrap_or(found.clone());
        assert_eq!(suggested.fields.len(), found.fields.len());
        assert_eq!(suggested.layout.size, smallest_of_all_orders(&mut found.fields, 0), "{members}");
    }
    assert_eq!(block("struct S { int a; vec3 b; int c; vec3 d; }; uniform B { S s[2]; };").tighter().unwrap().size, 64);
}
