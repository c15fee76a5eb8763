//! Takes the comments and spare spaces out of a shader file while the crate compiles.

/// The text of a file in `shaders/`.
macro_rules! glsl {
    ($file:literal) => {{
        const WHOLE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $file));
        const LENGTH: usize = $crate::shader::minify::minify::<0>(WHOLE).1;
        const BYTES: [u8; LENGTH] = $crate::shader::minify::minify(WHOLE).0;
        const TEXT: &str = match str::from_utf8(&BYTES) {
            Ok(minified) if $crate::shader::minify::is_minified($file) => minified,
            _ => WHOLE,
        };
        TEXT
    }};
}
pub(crate) use glsl;

/// Builds with a size budget set `MINIFY_GLSL`: the npm core to `all`, and the site to `unshown`, which keeps the files
/// of a mesh's fragment shader readable.
pub(crate) const fn is_minified(file: &str) -> bool {
    let Some(which) = option_env!("MINIFY_GLSL") else { return false };
    let is_shown = matches!(file.as_bytes(), b"mesh.frag" | [.., b'g', b'l', b's', b'l']);
    matches!(which.as_bytes(), b"all") || !is_shown
}

/// The first `N` bytes of the result, and its whole length. A directive keeps its line and its spaces.
pub(crate) const fn minify<const N: usize>(glsl: &str) -> ([u8; N], usize) {
    let (mut rest, mut kept, mut length) = (glsl.as_bytes(), [0; N], 0);
    let (mut last, mut in_comment, mut in_directive) = (b'\n', false, false);
    while let [byte, after @ ..] = rest {
        in_comment = *byte != b'\n' && (in_comment || matches!(rest, [b'/', b'/', ..]));
        in_directive |= *byte == b'#' && !in_comment;
        let next = if let [next, ..] = after { *next } else { b'#' };
        let is_needed = match *byte {
            b'\n' if in_directive || next == b'#' => last != b'\n',
            b' ' | b'\n' => in_directive || would_join(last, next),
            _ => true,
        };
        if is_needed && !in_comment {
            if length < N {
                kept[length] = *byte;
            }
            (last, length) = (*byte, length + 1);
        }
        in_directive &= *byte != b'\n';
        rest = after;
    }
    (kept, length)
}

/// Whether the two would read as one token with no space between them.
const fn would_join(left: u8, right: u8) -> bool {
    const fn is_word(byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || byte == b'_'
    }
    is_word(left) && is_word(right) || left == right && matches!(left, b'+' | b'-')
}

#[test]
fn comments_and_spare_spaces_go() {
    let (kept, length) = minify::<64>("// é #\n  a = b / c - -1;// d // e\n    f\n  g\n\n#define A (b) c\n#if\n  h;\n");
    assert_eq!(str::from_utf8(&kept[..length]), Ok("a=b/c- -1;f g\n#define A (b) c\n#if\nh;\n"));
}
