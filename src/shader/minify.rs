//! Takes the comments and indentation out of a shader file while the crate compiles.

/// The text of a file in `shaders/`. The npm core, which has a size budget, is built with `MINIFY_GLSL` set.
macro_rules! glsl {
    ($file:literal) => {{
        const WHOLE: &str = include_str!(concat!("../../shaders/", $file));
        const LENGTH: usize = $crate::shader::minify::minify::<0>(WHOLE).1;
        const BYTES: [u8; LENGTH] = $crate::shader::minify::minify(WHOLE).0;
        const TEXT: &str = match str::from_utf8(&BYTES) {
            Ok(minified) if option_env!("MINIFY_GLSL").is_some() => minified,
            _ => WHOLE,
        };
        TEXT
    }};
}
pub(super) use glsl;

/// The first `N` bytes of the result, and its whole length. Each line keeps its number.
pub(super) const fn minify<const N: usize>(glsl: &str) -> ([u8; N], usize) {
    let (mut rest, mut kept, mut length) = (glsl.as_bytes(), [0; N], 0);
    let (mut in_indent, mut in_comment) = (true, false);
    while let [byte, after @ ..] = rest {
        in_comment = *byte != b'\n' && (in_comment || matches!(rest, [b'/', b'/', ..]));
        if !(in_comment || in_indent && *byte == b' ') {
            if length < N {
                kept[length] = *byte;
            }
            length += 1;
            in_indent = *byte == b'\n';
        }
        rest = after;
    }
    (kept, length)
}

#[test]
fn comments_and_indentation_go_and_lines_stay() {
    let (kept, length) = minify::<32>("// é\n  a = b / c;// d // e\n    f g\n");
    assert_eq!(&kept[..length], b"\na = b / c;\nf g\n");
}
