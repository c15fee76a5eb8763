//! Programs to test, out of the hundreds of thousands that there are.

use manylights::blocks::LightProps;
use manylights::scene::{Shading, ToneMapping};
use manylights::shader::{Chunks, Lighting, Mix, Quirks, ShaderKey, ShaderSource};
use manylights::{Display, Document, Light, LightKind, Scene};
use serde_json::json;
use std::collections::{BTreeMap, HashSet};

/// Few keys, among which every two features that can go together do. The flag is one more feature, for the caller.
pub fn pairwise() -> Vec<(ShaderKey, bool)> {
    let mix = Mix::of(&Vec::from_iter(
        LightKind::ALL.iter().map(|&kind| LightProps::from(&Light { kind, ..Light::default() })),
    ));
    let (mut random, mut seen, mut keys) = (fastrand::Rng::with_seed(1), HashSet::new(), Vec::new());
    for _ in 0..2000 {
        // Every field is named, so that a new one fails to compile until it is here.
        let key = ShaderKey {
            discards: random.bool(),
            lighting: random.choice([Lighting::Unlit, Lighting::Few, Lighting::Block, Lighting::Texture]).unwrap(),
            shading: *random.choice(Shading::ALL).unwrap(),
            maps: random.u8(..) >> random.u8(..8),
            tangents: random.bool(),
            solid_parts: random.bool(),
            mix: mix.filter(|_| random.bool()),
            sunless: random.bool(),
            tone_mapping: *random.choice(ToneMapping::ALL).unwrap(),
            sky: random.bool(),
            shadows: random.bool(),
            sizes: random.bool(),
            patterns: random.bool(),
            haze: random.bool(),
            vertex_colors: random.bool(),
            bloom: random.bool(),
            diagnostic: random.bool(),
        }
        .trimmed();
        let flag = random.bool();
        let fields = format!("{:?}, mix: {}, flag: {flag}", ShaderKey { maps: 0, mix: None, ..key }, key.mix.is_some());
        let maps = (0..8).map(|map| format!("map {map}: {}", key.maps >> map & 1));
        let features: Vec<_> = fields.split(", ").map(str::to_owned).chain(maps).collect();
        let before = seen.len();
        seen.extend(
            features.iter().enumerate().flat_map(|(at, a)| features[at..].iter().map(move |b| [&**a, b].concat())),
        );
        if seen.len() > before {
            keys.push((key, flag));
        }
    }
    keys
}

/// By key, the programs of every pass: those of scenes with every effect, and each number and feature of lights.
pub fn of_passes(chunks: &Chunks, quirks: Quirks) -> BTreeMap<String, ShaderSource> {
    let display = Display { markers: true, ..Display::default() };
    let mut programs = BTreeMap::new();
    for (lights, has_features) in [(3, false), (20, false), (20, true), (200, false), (200, true)] {
        let lamp = json!({ "type": "spot", "shadow": true, "radius": 0.1, "bulb": true, "cookie": "dot" });
        let sun = json!({ "type": "directional", "shadow": has_features });
        let plain = std::iter::repeat_n(json!({ "type": "point" }), lights);
        let object = |material| json!({ "shape": { "type": "box" }, "material": material });
        let document = json!({
            "version": 2,
            "haze": {},
            "bloom": {},
            "sky": has_features.then(|| json!({ "visible": true })),
            "images": { "dot": manylights::Image::pixels(1, 1, vec![255; 4]) },
            "materials": { "solid": {}, "cut": { "alphaMode": "mask", "diffuseMap": { "image": "dot" } } },
            "objects": [object("solid"), object("cut")],
            "lights": Vec::from_iter(plain.chain([sun]).chain(has_features.then_some(lamp))),
        });
        let scene = Scene::from_document(Document::from_json(&document.to_string()).unwrap()).unwrap();
        programs.extend(manylights::shaders_for(&scene, &display, chunks, quirks));
    }
    programs.retain(|key, _| !key.starts_with("Surface"));
    programs
}
