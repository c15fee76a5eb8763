//! The scene as a program in JavaScript or Rust.

use super::fields::words;
use manylights::scene::{Properties, PropertyKind};
use manylights::{Light, LightKind, Scene};

/// Up to this many lights are written as calls, to be read and changed. More stay in the document.
const SPELT_OUT: usize = 32;

pub fn javascript(scene: &Scene) -> String {
    let (document, lights) = split(scene);
    let class = |light: &Light| ["DirectionalLight", "PointLight", "SpotLight"][light.kind as usize];
    let mut imports = vec!["createRenderer"];
    let mut calls = String::new();
    for light in &lights {
        if !imports.contains(&class(light)) {
            imports.push(class(light));
        }
        calls += &format!("scene.add(new {}({{\n{}}}));\n", class(light), fields(light, false));
    }
    format!(
        "import {{ {} }} from 'manylights';\n\nconst renderer = await createRenderer(document.querySelector('canvas'));\n\
         const {{ scene }} = renderer;\nscene.load({document});\n{calls}await renderer.ready();\nrenderer.render();\n",
        imports.join(", "),
    )
    // A name must not end the script that this is pasted into, or turn into a prototype.
    .replace('<', "\\u003c")
    .replace("\"__proto__\":", "[\"__proto__\"]:")
}

pub fn rust(scene: &Scene) -> String {
    let (document, lights) = split(scene);
    let fence = "#"
        .repeat(1 + document.split('"').map(|rest| rest.len() - rest.trim_start_matches('#').len()).max().unwrap_or(0));
    let mut calls = String::new();
    for light in &lights {
        let kind = match light.kind {
            LightKind::Directional => "Directional",
            LightKind::Point => "Point",
            LightKind::Spot => "Spot",
        };
        let fields = fields(light, true);
        calls += &format!(
            "    scene.add_light(Light {{\n        kind: LightKind::{kind},\n{fields}        ..Default::default()\n    }})?;\n"
        );
    }
    let mutable = if lights.is_empty() { "" } else { "mut " };
    format!(
        "use manylights::*;\n\n/// Draw it with `Renderer::new(&canvas, Options::default())?.render(&scene()?)`.\n\
         pub fn scene() -> Result<Scene> {{\n    let document = Document::from_json(r{fence}\"{document}\"{fence})?;\n    \
         let {mutable}scene = Scene::from_document(document)?;\n{calls}    Ok(scene)\n}}\n"
    )
}

/// The document's JSON, and the lights that were taken out of it.
fn split(scene: &Scene) -> (String, Vec<Light>) {
    let mut document = scene.to_document();
    let lights = if document.lights.len() <= SPELT_OUT { std::mem::take(&mut document.lights) } else { Vec::new() };
    (in_lines(&document.to_json()), lights)
}

/// A line for each field that differs from the default.
fn fields(light: &Light, rust: bool) -> String {
    let (usual, mut lines) = (Light::default(), String::new());
    let mut line = |key: &str, value: String| {
        lines +=
            &if rust { format!("        {}: {value},\n", words(key, '_')) } else { format!("  {key}: {value},\n") };
    };
    let text =
        |text: &str| if rust { format!("{text:?}.into()") } else { serde_json::to_string(text).unwrap_or_default() };
    let some = |value: String| if rust { format!("Some({value})") } else { value };
    if !light.name.is_empty() {
        line("name", text(&light.name));
    }
    for property in Light::PROPERTIES {
        let usual = (property.get)(&usual);
        let Some(numbers) = (property.get)(light).filter(|numbers| Some(*numbers) != usual) else { continue };
        let [x, y, z] =
            numbers.map(|number| format!("{number}{}", if rust && number.fract() == 0.0 { ".0" } else { "" }));
        let value = match property.kind {
            PropertyKind::Number => x,
            PropertyKind::Color if rust => format!("Color([{x}, {y}, {z}])"),
            _ => format!("[{x}, {y}, {z}]"),
        };
        line(property.name, if usual.is_none() { some(value) } else { value });
    }
    for (key, value, usual) in [
        ("enabled", light.enabled, usual.enabled),
        ("shadow", light.shadow, usual.shadow),
        ("bulb", light.bulb, usual.bulb),
        ("mirrored", light.mirrored, usual.mirrored),
    ] {
        if value != usual {
            line(key, value.to_string());
        }
    }
    for (key, name) in [("cookie", &light.cookie), ("profile", &light.profile), ("group", &light.group)] {
        name.iter().for_each(|name| line(key, some(text(name))));
    }
    lines
}

/// Compact JSON with a line for each key of the document, and for each material, object and light.
pub fn in_lines(json: &str) -> String {
    let mut lines = String::with_capacity(json.len() * 9 / 8);
    // For each open bracket, whether its entries get lines of their own.
    let mut open: Vec<bool> = Vec::new();
    let (mut quoted, mut escaped) = (false, false);
    for (at, letter) in json.char_indices() {
        let plain = !quoted;
        (quoted, escaped) = (quoted != (letter == '"' && !escaped), letter == '\\' && !escaped);
        if plain && matches!(letter, '}' | ']') && open.pop() == Some(true) {
            lines.extend(["\n", &"  ".repeat(open.len())]);
        }
        lines.push(letter);
        if plain && matches!(letter, '{' | '[') {
            open.push(open.len() < 2 && json[at + 1..].starts_with(['{', '"']));
        }
        if plain && matches!(letter, '{' | '[' | ',') && open.last() == Some(&true) {
            lines.extend(["\n", &"  ".repeat(open.len())]);
        }
    }
    lines
}
