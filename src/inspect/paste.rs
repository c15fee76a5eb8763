//! Blanks what comes along when GLSL is copied out of a page, a log or a program. Lines and columns stay as they were.

/// `text` has plain line ends.
pub fn unwrap(text: &str) -> String {
    without_javascript(&without_line_numbers(&without_markdown(text)))
}

fn blank(text: &str, out: &mut String) {
    out.extend(text.chars().map(|letter| if letter == '\n' { letter } else { ' ' }));
}

/// Keeps what lies between fences, or between a shader's `script` tags.
fn without_markdown(text: &str) -> String {
    let is_fence =
        |line: &str| ["```", "~~~", "<script", "</script"].iter().any(|it| line.trim_start().starts_with(it));
    let (mut out, fences) = (String::with_capacity(text.len()), text.lines().filter(|line| is_fence(line)).count());
    // One alone may be the first or the last.
    let mut is_code = fences < 2;
    for line in text.split_inclusive('\n') {
        is_code ^= is_fence(line) && fences >= 2;
        if is_code && !is_fence(line) { out += line } else { blank(line, &mut out) }
    }
    out
}

/// The number that a line starts with, as in `12`, `12:` or `> 12 |`, and where that ends.
fn line_number(line: &str) -> Option<(u32, usize)> {
    let start = line.trim_start_matches([' ', '\t', '>']);
    let after = start.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after.trim_start_matches(' ').strip_prefix([':', '|', '.', ')']).unwrap_or(after);
    Some((start[..start.len() - after.len()].parse().ok()?, line.len() - rest.len()))
}

/// No shader starts with a number, so one that does is numbered.
fn without_line_numbers(text: &str) -> String {
    let Some((mut next, _)) = text.lines().find(|line| !line.trim().is_empty()).and_then(line_number) else {
        return text.into();
    };
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let (number, end) = line_number(line).filter(|&(number, _)| number >= next).unwrap_or((next, 0));
        next = number;
        blank(&line[..end], &mut out);
        out += &line[end..];
    }
    out
}

/// Keeps what lies in template literals, if there are any.
fn without_javascript(text: &str) -> String {
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(open) = backtick_outside_comments(rest) {
        let (before, inside) = (&rest[..=open], &rest[open + 1..]);
        let close = inside.match_indices('`').map(|(at, _)| at).find(|&at| !inside[..at].ends_with('\\'));
        if close.is_none() && out.is_empty() && !inside.contains('{') {
            // Only the literal's end was copied.
            return rest[..open].into();
        }
        blank(before, &mut out);
        out += &inside[..close.unwrap_or(inside.len())];
        out += " ";
        rest = close.map_or("", |close| &inside[close + 1..]);
    }
    if out.is_empty() { text.into() } else { out }
}

fn backtick_outside_comments(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find(['`', '/'])?;
        at += match text.as_bytes()[at..] {
            [b'`', ..] => return Some(at),
            [_, b'/', ..] => text[at..].find('\n')?,
            [_, b'*', ..] => text[at + 2..].find("*/")? + 4,
            _ => 1,
        };
    }
}
