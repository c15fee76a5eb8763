//! KTX2 textures, against what the format's own decoder gives. `make-ktx2.js` writes both.

use crate::allocation::allocated;
use crate::samples::PUBLIC;
use crate::support::*;
use base64ct::{Base64, Encoding};
use manylights::formats::{Codec, Import, Source, export_glb};
use manylights::{Code, Result};
use serde_json::json;

const NAMES: [&str; 4] = ["etc1s", "etc1s-alpha-mips-odd", "uastc-normals", "uastc-zstd-alpha-mips-odd"];

fn fixture(name: &str, extension: &str) -> Vec<u8> {
    std::fs::read(format!("tests/fixtures/ktx2/{name}.{extension}")).unwrap()
}

/// Each image is that of a texture, and of a material.
fn with_images(images: &[Vec<u8>]) -> Gltf {
    let each = |make: &dyn Fn(usize) -> serde_json::Value| Vec::from_iter((0..images.len()).map(make));
    Gltf::triangle().with(json!({
        "extensionsRequired": ["KHR_texture_basisu"],
        "images": each(&|at| json!({ "uri": format!("data:;base64,{}", Base64::encode_string(&images[at])) })),
        "textures": each(&|at| json!({ "extensions": { "KHR_texture_basisu": { "source": at } } })),
        "materials": each(&|at| json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": at } } })),
        "meshes": [{ "primitives": each(&|at| json!({ "attributes": { "POSITION": 0 }, "material": at })) }],
    }))
}

fn read(image: Vec<u8>) -> Result<Import> {
    with_images(&[image]).import()
}

fn diffuse(model: &Import) -> image::RgbaImage {
    pixels(model, &first_material(model).diffuse_map)
}

fn with_word(mut file: Vec<u8>, at: usize, word: u32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    file
}

#[test]
fn each_kind_gives_the_very_pixels_and_goes_out_as_a_plain_png() {
    for name in NAMES {
        let model = read(fixture(name, "ktx2")).unwrap();
        let wanted = image::load_from_memory(&fixture(name, "png")).unwrap().into_rgba8();
        assert_eq!((diffuse(&model), &*model.warnings), (wanted.clone(), &[][..]), "{name}");

        let glb = export_glb(&model.document).unwrap().bytes;
        assert!(!String::from_utf8_lossy(&glb).contains("extensionsRequired"));
        assert_eq!(diffuse(&import([file("a.glb", glb)]).unwrap()), wanted);
    }
}

#[test]
fn the_decoder_is_needed_only_without_a_fallback() {
    let mut gltf = with_images(&[fixture("etc1s", "ktx2"), png([9; 4])]);
    gltf.0["textures"][1] = json!({ "source": 1 });
    let needs = |gltf: &Gltf| [Codec::Ktx2, Codec::Image].map(|it| Source::open(vec![gltf.file()]).unwrap().needs(it));
    assert_eq!(needs(&gltf), [true, false]);
    gltf.0["textures"][0]["source"] = 1.into();
    assert_eq!(needs(&gltf), [false, false]);
}

#[test]
fn a_normal_map_of_two_channels_gets_its_third() {
    for (name, sample, channel) in [("etc1s-alpha-mips-odd", 1, 4), ("uastc-zstd-alpha-mips-odd", 0, 5)] {
        let mut bytes = fixture(name, "ktx2");
        let [x, _, _, y] = diffuse(&read(bytes.clone()).unwrap())[(12, 3)].0;
        let description = usize::from(u16::from_le_bytes([bytes[48], bytes[49]]));
        bytes[description + 28 + 16 * sample + 3] = channel;
        let [red, green, blue, alpha] = diffuse(&read(bytes).unwrap())[(12, 3)].0;
        assert!([red, green, alpha] == [x, y, 255] && blue > 245, "{name}");
    }
}

#[test]
fn what_cannot_be_read_is_named_and_too_many_pixels_are_refused() {
    let changed = |at, word| with_word(fixture("etc1s", "ktx2"), at, word);
    assert_warned(&read(changed(36, 6)).unwrap(), "cube map");
    assert_warned(&read(changed(44, 3)).unwrap(), "only ETC1S and UASTC");
    assert_warned(&read(changed(88, 1 << 20)).unwrap(), "cut short");
    assert_warned(&read(with_word(changed(20, 16_384), 24, 16_384)).unwrap(), "too large");
    let large = with_word(changed(20, 8192), 24, 8192);
    assert_eq!(with_images(&vec![large; 17]).import().unwrap_err().code(), Code::Limit);
}

/// `FUZZ_ROUNDS` sets how many damaged copies of each file are tried.
#[test]
fn no_damage_panics_or_takes_more_memory_than_the_size_calls_for() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap());
    for name in NAMES {
        let (whole, random, mut decoded) = (fixture(name, "ktx2"), &mut fastrand::Rng::with_seed(1), 0);
        for round in 0..rounds {
            let mut bytes = whole.clone();
            for _ in 0..random.u8(1..4) {
                // The upper bytes of its width and height stay, or each round would be slow.
                let at = Some(random.usize(..whole.len())).filter(|at| !matches!(at, 21..=23 | 25..=27)).unwrap_or(20);
                bytes[at] = random.choice([0, 255, bytes[at] ^ 1 << (round % 8), round as u8]).unwrap();
            }
            let before = allocated();
            decoded += u32::from(Codec::Ktx2.decode(&[], &bytes).is_ok());
            assert!(allocated() - before < 8 << 20, "{name}, round {round}: {} bytes", allocated() - before);
        }
        assert!((rounds / 20..rounds).contains(&decoded), "{name}: {decoded} were decoded");
    }
}

#[test]
#[ignore = "needs ../shared/models"]
fn a_public_model_has_its_textures() {
    let bytes = std::fs::read(format!("{PUBLIC}/gltf/BalloonKTX2/CesiumBalloonKTX2.glb")).unwrap();
    let model = import([file("balloon.glb", bytes)]).unwrap();
    assert_eq!(model.warnings.iter().filter(|warning| warning.contains("texture")).count(), 0);
    assert!(diffuse(&model).pixels().any(|pixel| pixel[0].abs_diff(pixel[2]) > 60));
}
