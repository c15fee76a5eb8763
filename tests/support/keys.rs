//! Shader keys to test, out of the hundreds of thousands that there are.

use manylights::blocks::LightProps;
use manylights::scene::{Shading, ToneMapping};
use manylights::shader::{Lighting, Mix, Purpose, ShaderKey};
use manylights::{Light, LightKind};
use std::collections::HashSet;

/// Few keys, among which every two features that can go together do. The flag is one more feature, for the caller.
pub fn pairwise() -> Vec<(ShaderKey, bool)> {
    let mix = Mix::of(&Vec::from_iter(
        LightKind::ALL.iter().map(|&kind| LightProps::from(&Light { kind, ..Light::default() })),
    ));
    let (mut random, mut seen, mut keys) = (fastrand::Rng::with_seed(1), HashSet::new(), Vec::new());
    for _ in 0..2000 {
        // Every field is named, so that a new one fails to compile until it is here.
        let key = ShaderKey {
            purpose: if random.bool() { Purpose::Color } else { *random.choice(Purpose::ALL).unwrap() },
            discards: random.bool(),
            lighting: random.choice([Lighting::Unlit, Lighting::Few, Lighting::Block, Lighting::Texture]).unwrap(),
            shading: *random.choice(Shading::ALL).unwrap(),
            maps: random.u8(..) >> random.u8(..8),
            tangents: random.bool(),
            solid_parts: random.bool(),
            vertex_colors: random.bool(),
            tints: random.bool(),
            mix: mix.filter(|_| random.bool()),
            sunless: random.bool(),
            tone_mapping: *random.choice(ToneMapping::ALL).unwrap(),
            sky: random.bool(),
            shadows: random.bool(),
            sizes: random.bool(),
            patterns: random.bool(),
            haze: random.bool(),
            blended_depths: random.bool(),
            bloom: random.bool(),
            bloom_source: random.bool(),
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
