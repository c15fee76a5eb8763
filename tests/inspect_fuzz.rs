//! No text makes the GLSL reader panic or run away. Allocation stands in for time: all its work allocates.
#![cfg(all(feature = "inspect", not(target_arch = "wasm32")))]

use manylights::Code;
use manylights::inspect::{Language, export, inspect, layout_of};

#[path = "support/allocation.rs"]
mod allocation;

/// Every byte that `work` asks for, whether or not it is given back.
fn allocated_by(work: impl FnOnce()) -> usize {
    let before = allocation::allocated();
    work();
    allocation::allocated() - before
}

const SEED_SHADER: &str =
    "#version 300 es \n #define N 3 \n #define CAT( a , b ) a ## b \n #define TWICE( x ) ( x + x ) \n
    #if defined ( N ) && N > 1 \n const int M = max ( TWICE ( N ) , 1 << 2 ) ; \n #else \n #error none \n #endif \n
    struct S { vec3 p , q [ 2 ] ; mat2x3 m ; } ; /* note */ struct T { S s [ N ] ; bool b ; } ; // note \n
    layout ( std140 , row_major ) uniform B { highp float a [ M ] ; T t ; CAT ( vec , 2 ) v ; } b [ 2 ] ;
    void main ( ) { if ( true ) { } } uniform C { int i ; vec4 v ; int j ; } ;";

const STRAYS: [&str; 16] = [
    "é",
    "😀",
    "\\\n",
    "\r",
    "\0",
    "#",
    "/*",
    "0",
    "-",
    "99999999999999999999",
    "1e",
    "0x",
    "65536",
    "%",
    "?",
    "dmat2",
];

#[test]
fn mutated_shaders_are_read_or_refused() {
    let (mut random, words) = (fastrand::Rng::with_seed(140), SEED_SHADER.split(' ').collect::<Vec<_>>());
    let mut read = 0;
    for _ in 0..20_000 {
        let mut mutant = words.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..mutant.len());
            match random.u8(..8) {
                0 => mutant.truncate(at + 4),
                1 | 2 => drop(mutant.remove(at)),
                3 | 4 => mutant.insert(at, words[random.usize(..words.len())]),
                5 => mutant[at] = words[random.usize(..words.len())],
                _ => mutant[at] = random.choice(STRAYS).unwrap(),
            }
        }
        let source = mutant.join(" ");
        let bytes = allocated_by(|| match inspect(&source) {
            Err(error) => assert!((1..=source.split(['\n', '\r']).count()).contains(&error.line), "{source}"),
            Ok(found) => {
                read += 1;
                for block in &found.blocks {
                    assert_eq!(inspect(&block.glsl()).unwrap().blocks[0].layout.size, block.layout.size, "{source}");
                    assert!(block.wasted() < block.layout.size && !block.outline(50).spans.is_empty());
                    assert!(block.tighter().is_none_or(|tighter| tighter.size < block.layout.size));
                }
                let language = random.choice([Language::Rust, Language::Cpp, Language::TypeScript]).unwrap();
                let code = export(&found.blocks, language);
                assert!(found.blocks.iter().all(|block| code.contains(&block.name)));
            }
        });
        assert!(bytes < 1 << 20, "{bytes} bytes for {source}");
    }
    assert!((1000..19_000).contains(&read), "the mutants are too alike: {read} were read");
}

fn lines(count: usize, line: impl Fn(usize, usize) -> String) -> String {
    (1..=count).map(|n| line(n, n - 1) + "\n").collect()
}

#[test]
fn runaways_meet_a_limit() {
    let nest = |open: &str, inner: &str, close: &str, n| open.repeat(n) + inner + &close.repeat(n);
    let structs = |count, members: &str| {
        let nested = lines(count, |n, before| format!("struct S{n} {{ S{before} {members}; }};"));
        format!("struct S0 {{ int x; }}; {nested} uniform B {{ S{count} s; }};")
    };
    let cases = [
        (lines(40, |n, before| format!("#define M{n} M{before} M{before}")) + "M40", "macro expansion"),
        (lines(40, |n, before| format!("#define M{n} M{before} M{before}")) + "#define M0\nM40", "macro expansion"),
        (lines(999, |n, before| format!("#define M{n} M{before}")) + "M999", "macros within"),
        (format!("#define F(x) x x\n{}", nest("F(", "1", ")", 40)), "macro expansion"),
        (format!("#define F(x) x\n{}", nest("F(", "1", ")", 999)), "macros within"),
        (format!("#define P(x) x##x\n#define F(x) P(x)\n{}", nest("F(", "a", ")", 30)), "characters in a name"),
        (format!("uniform B {{ int a[{}]; }};", nest("(", "1", ")", 50_000)), "levels in an expression"),
        (format!("uniform B {{ int a[{}1]; }};", "- ".repeat(50_000)), "levels in an expression"),
        (format!("uniform B {{ int a{}; }};", "[1]".repeat(50_000)), "levels of structs"),
        (structs(999, "a"), "levels of structs"),
        (structs(12, "a, b, c, d, e, f"), "members"),
        (structs(3, "a[1000]"), "members"),
        (structs(2, &format!("{}[300]", "a".repeat(1000))), "member names"),
        (" ".repeat(3 << 20), "bytes of source"),
    ];
    for (source, words) in cases {
        let bytes = allocated_by(|| {
            let error = layout_of(&source).expect_err(words);
            assert!(error.code == Code::Limit && error.cause.contains(words), "{words}: {error}");
        });
        assert!(bytes < 256 << 20, "{words}: {bytes} bytes");
    }
}

#[test]
fn work_grows_in_step_with_the_source() {
    let cost = |count| {
        let source =
            lines(count, |n, _| format!("#define N{n} {n}\nconst int C{n} = N{n};\nvoid f{n}() {{ g(C{n}); }}"))
                + &format!("uniform B {{ {} }};", lines(count, |n, _| format!("vec3 m{n}[C{n} % 2 + 1];")));
        allocated_by(|| assert_eq!(layout_of(&source).unwrap()[0].members.len(), count))
    };
    assert!(cost(4000) < 10 * cost(500));
}
