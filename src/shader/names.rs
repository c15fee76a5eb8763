//! Finds names in GLSL.

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// With an empty one between any two other characters.
pub(super) fn words(glsl: &str) -> impl Iterator<Item = &str> {
    glsl.split(|letter| !is_in_word(letter))
}

/// Of the variables and functions that it declares outside any function.
pub(super) fn global_names(glsl: &str) -> Vec<&str> {
    // Those of the statement so far.
    let (mut words, mut is_in_value) = (Vec::new(), false);
    let (mut names, mut depth, mut rest) = (Vec::new(), 0, glsl.as_bytes());
    while let [first, ..] = *rest {
        let until =
            |end: &[u8]| rest.windows(end.len()).position(|it| it == end).map_or(rest.len(), |at| at + end.len());
        let start = glsl.len() - rest.len();
        let word = rest.iter().take_while(|&&byte| is_in_word(byte.into())).count();
        let length = match rest {
            [b'/', b'/', ..] | [b'#', ..] => until(b"\n"),
            [b'/', b'*', ..] => until(b"*/"),
            _ => word.max(1),
        };
        match first {
            _ if depth > 0 => {}
            b'(' | b'=' | b',' | b';' => {
                if let (false, [kind, .., name]) = (is_in_value, &words[..]) {
                    names.extend((*kind != "precision").then_some(*name));
                }
                // The type holds on after a comma.
                words.truncate(usize::from(first != b';'));
                is_in_value = matches!(first, b'(' | b'=');
            }
            b'{' => (words, is_in_value) = (Vec::new(), false),
            _ if word > 0 && !is_in_value => words.extend(glsl.get(start..start + word)),
            _ => {}
        }
        depth += i32::from(b"([{".contains(&first)) - i32::from(b")]}".contains(&first));
        rest = &rest[length..];
    }
    names
}

#[test]
fn only_what_is_declared_at_the_top_is_found() {
    let glsl = "precision highp float; // float é, no;
        #define TWICE(x) float no = x
        const vec3[2] ends = vec3[2](vec3(0), vec3(max(1, 2))), more[2] = ends; /* int no; */
        struct Pair { float no; };
        float wave(float no) { float no = sin(no); return no; }
        highp float a = uParams.x * wave(1.0), b;";
    assert_eq!(global_names(glsl), ["ends", "more", "wave", "a", "b"]);
}
