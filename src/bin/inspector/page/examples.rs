//! The menu of examples.

use crate::core_fields::core_fields;
use crate::dom::{append_template, get, set_attribute};
use manylights::blocks::MAX_LIGHTS;
use web_sys::HtmlSelectElement;

/// Characters that the editor shows across a phone.
const COLUMNS: usize = 33;

/// Name, lesson and GLSL.
#[rustfmt::skip]
const TRAPS: [(&str, &str, &str); 8] = [
    ("A float after a vec3",
        "A vec3 is aligned to 16 but takes 12, so b is at 12, not 16.",
        "layout(std140) uniform Trap {\n  vec3 a;\n  float b;\n};"),
    ("A vec3 after a float",
        "w cannot start at 4, but s fits behind it.",
        "layout(std140) uniform Trap {\n  float v;\n  vec3 w;\n  float s;\n  mat4 m;\n};"),
    ("An array of floats, and a bool",
        "Each float in the array takes 16 bytes, and a bool takes 4. The last member ends at 152: allocate 160.",
        "layout(std140) uniform Trap {\n  float v;\n  vec3 w;\n  mat4 m;\n  float a[3];\n  bool b;\n  int i;\n};"),
    ("A matrix after a vec2",
        "m is aligned to 16, not to its size, so it is at 32, not 64.",
        "layout(std140) uniform Trap {\n  vec3 p;\n  float e;\n  vec2 s;\n  mat4 m;\n};"),
    ("A struct of one float",
        "Even the smallest struct has a row of 16 bytes to itself.",
        "struct One {\n  float x;\n};\n\nlayout(std140) uniform Trap {\n  float a;\n  One s;\n  float b;\n};"),
    ("Small matrices",
        "Every column takes 16 bytes: a mat2 takes 32, and a mat3 48.",
        "layout(std140) uniform Trap {\n  mat2 a;\n  mat3 b;\n  layout(row_major) mat2x3 c;\n};"),
    ("An array of vec3",
        "The stride is 16, not 12. It would be 16 under std430 too.",
        "layout(std140) uniform Trap {\n  vec3 corners[4];\n};"),
    ("An instance name",
        "With an instance name, ask the driver for \"Camera.eye\", not for \"camera.eye\" or \"eye\".",
        "layout(std140) uniform Camera {\n  vec3 eye;\n  float exposure;\n} camera;"),
];

/// Puts the lesson on top as a comment. The editor does not wrap lines, so this does.
fn with_lesson(lesson: &str, glsl: &str) -> String {
    let mut lines = vec![String::from("//")];
    for word in lesson.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < COLUMNS) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("// {word}")),
        }
    }
    format!("{}\n{glsl}", lines.join("\n"))
}

fn light_props() -> String {
    let lesson = "Why 112 bytes? Each vec3 starts a row of 16, so the last member ends at 100. \
                  An array's elements take whole rows, and seven rows are 112. The renderer fills the gaps with more fields.";
    let members: String = core_fields().map(|field| format!("  {} {};\n", field.basic, field.name)).collect();
    let glsl = format!(
        "#define MAX_LIGHTS {MAX_LIGHTS}\n\nstruct LightProps {{\n{members}}};\n\n\
         layout(std140) uniform uLightBlock {{\n  LightProps uLights[MAX_LIGHTS];\n}};\n"
    );
    with_lesson(lesson, &glsl)
}

/// Fills the menu. An option's value is its GLSL.
pub fn list() {
    let menu = get("#example");
    let traps = TRAPS.map(|(name, lesson, glsl)| (name, with_lesson(lesson, glsl)));
    for (name, glsl) in [("LightProps", light_props())].into_iter().chain(traps) {
        let option = append_template(&menu, "option");
        option.set_text_content(Some(name));
        set_attribute(&option, "value", glsl);
    }
}

/// The GLSL that the page opens with.
pub fn first() -> String {
    light_props()
}

/// Shows in the menu which example `glsl` is, or that it is none.
pub fn select(glsl: &str) {
    let menu = get::<HtmlSelectElement>("#example");
    menu.set_value(glsl);
    menu.set_selected_index(menu.selected_index().max(0));
}

pub fn chosen() -> Option<String> {
    Some(get::<HtmlSelectElement>("#example").value()).filter(|glsl| !glsl.is_empty())
}
