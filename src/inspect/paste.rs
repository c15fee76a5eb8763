//! Blanks what comes along when GLSL is copied out of a page, a log or a program. Lines and columns stay as they were.

/// `text` has plain line ends.
pub fn unwrap(text: &str) -> String {
    without_javascript(&without_line_numbers(&without_markdown(text)))
}

fn blank(text: &str, out: &mut String) {
    out.extend(text.chars().map(|letter| if letter == '\n' { letter } else { ' ' }));
}

/// The numbers of the lines that open and close code: fences and `script` tags, but not those in a shader's comment.
fn fences(lines: &[&str]) -> Vec<usize> {
    let (mut fences, mut in_comment) = (Vec::new(), false);
    for (number, line) in lines.iter().enumerate() {
        if !in_comment && ["```", "~~~", "<script", "</script"].iter().any(|mark| line.trim_start().starts_with(mark)) {
            fences.push(number);
        } else if line.rfind("/*") != line.rfind("*/") {
            in_comment = line.rfind("/*") > line.rfind("*/");
        }
    }
    fences
}

/// Keeps what lies between fences: those that say that they hold a shader, if any do.
fn without_markdown(text: &str) -> String {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let fences = fences(&lines);
    let is_shader = |open: usize| ["glsl", "shader"].iter().any(|word| lines[open].to_ascii_lowercase().contains(word));
    let any_is_shader = fences.iter().step_by(2).any(|&open| is_shader(open));
    // One alone may be the first or the last.
    let mut is_code = vec![fences.len() < 2; lines.len()];
    for pair in fences.chunks(2).filter(|pair| !any_is_shader || is_shader(pair[0])) {
        is_code[pair[0]..*pair.get(1).unwrap_or(&lines.len())].fill(true);
    }
    fences.iter().for_each(|&fence| is_code[fence] = false);
    let mut out = String::with_capacity(text.len());
    for (line, is_code) in lines.iter().zip(is_code) {
        if is_code { out += line } else { blank(line, &mut out) }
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
        // One with no statement and no directive is some other string.
        let literal = &inside[..close.unwrap_or(inside.len())];
        if literal.contains([';', '#']) {
            out += literal
        } else {
            blank(literal, &mut out)
        }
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
