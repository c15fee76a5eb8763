//! Damaged files. In wasm a panic ends the module, and so does running out of memory.

use crate::allocation;
use crate::samples::{OURS, PUBLIC, samples};
use crate::support::*;
use fastrand::Rng;
use manylights::Scene;
use manylights::formats::{File, export_glb};
use serde_json::{Value, json};

fn odd_number(random: &mut Rng) -> Value {
    let odd = json!([
        0,
        1,
        2,
        3,
        5,
        6,
        255,
        5120,
        5123,
        5126,
        65536,
        16_000_000,
        4_294_967_295u32,
        -1,
        0.5,
        1e-30,
        1e38,
        -1e300
    ]);
    odd[random.usize(..odd.as_array().unwrap().len())].clone()
}

fn damage_json(value: &mut Value, random: &mut Rng) {
    let mut children: Vec<_> = match value {
        Value::Array(list) => list.iter_mut().collect(),
        Value::Object(keys) => keys.values_mut().collect(),
        Value::String(_) => {
            return *value = (*random.choice(&["", "VEC2", "VEC4", "MAT4", "SCALAR", "spot"]).unwrap()).into();
        }
        _ => return *value = odd_number(random),
    };
    if !children.is_empty() && random.u8(..12) > 0 {
        let child = children.swap_remove(random.usize(..children.len()));
        damage_json(child, random);
    } else if let Some(keys) = value.as_object_mut() {
        keys.retain(|_, _| random.u8(..4) > 0);
    } else {
        *value = json!([]);
    }
}

fn damage(file: &mut File, random: &mut Rng) {
    let bytes = &mut file.bytes;
    let is_glb = bytes.starts_with(b"glTF") && bytes.len() > 20;
    let span =
        if is_glb { 20..20 + bytemuck::pod_read_unaligned::<u32>(&bytes[12..16]) as usize } else { 0..bytes.len() };
    if let Some(Ok(mut value)) = bytes.get(span.clone()).filter(|_| random.u8(..3) > 0).map(serde_json::from_slice) {
        damage_json(&mut value, random);
        let text = value.to_string();
        bytes.splice(span, text.bytes());
        if is_glb {
            let length = bytes.len() as u32;
            bytes[8..16].copy_from_slice(bytemuck::cast_slice(&[length, text.len() as u32]));
        }
        return;
    }
    let at = random.usize(..=bytes.len());
    let end = (at + random.usize(..5)).min(bytes.len());
    let words = ["/", "//", "-", "\n", "\\\n", " ", "#", "\nf -1 -2 ", "\nv ", " -s ", "\u{e9}"];
    match random.u8(..10) {
        0 => bytes.truncate(at),
        1..4 => bytes[at..end].fill_with(|| random.u8(..)),
        4 => bytes[at..end].fill(255),
        5..8 => drop(bytes.splice(at..end, odd_number(random).to_string().bytes())),
        _ => drop(bytes.splice(at..end, random.choice(words).unwrap().bytes())),
    }
}

fn seeds() -> Vec<Vec<File>> {
    let obj = "mtllib a.mtl\nusemtl a\ns 1\nv 0 0 0 1 0 0\nv 2 0 0\nv 1 1 0\nv 2 2 1\nv 0 2 0\nvt 0 1\nvn 0 0 1\n\
        f 1/1/1 2/1/1 3//1\ng b\nf -1 -2 -3 -4 -5\nf 1 2 3 4";
    let mtl = "newmtl a\nKd 1 0 0\nNs 9\nd 0.5\nmap_Kd -s 1 2 -o 0 1 a.tga\nmap_d a.png\nbump -bm 2 a.webp";
    let tga = picture(image::ImageFormat::Tga, |x, _| [x as u8; 4]);
    let webp = file("a.webp", picture(image::ImageFormat::WebP, |x, y| [(x * y) as u8; 4]));
    let obj = vec![file("a.obj", obj), file("a.mtl", mtl), file("a.tga", tga), file("a.png", png([9; 4])), webp];
    let mut skinned = Gltf::triangle().with(json!({
        "skins": [{ "joints": [1], "inverseBindMatrices": 1 }],
        "nodes": [{ "mesh": 0, "skin": 0, "weights": [1], "children": [1] }, { "scale": [1, 2, 3] }],
    }));
    skinned.accessor("MAT4", &manylights::glam::Mat4::IDENTITY.to_cols_array());
    skinned.attribute("JOINTS_0", "VEC4", &[0.0; 12]);
    skinned.attribute("WEIGHTS_0", "VEC4", &[0.25; 12]);
    skinned.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    let glb = file("a.glb", export_glb(&crate::export::studio().to_document()).unwrap().bytes);
    let nested = file("a.glb", export_glb(&crate::export::nested().to_document()).unwrap().bytes);
    vec![
        vec![zip("a.zip", &obj)],
        obj,
        vec![skinned.file()],
        vec![glb],
        vec![nested],
        vec![file("a.json", include_str!("nested.json"))],
    ]
}

fn small_models(folder: &str) -> impl Iterator<Item = Vec<File>> {
    let models = samples(folder).into_iter().map(|(_, files, _)| files);
    models.filter(|files| files.iter().map(|file| file.bytes.len()).sum::<usize>() < 60_000)
}

#[test]
fn no_damage_panics_or_takes_much_memory_and_what_is_read_is_a_valid_scene() {
    fuzz(seeds().into_iter().chain(small_models(OURS)));
}

#[test]
#[ignore = "needs ../shared/models"]
fn nor_does_damage_to_public_models() {
    fuzz(small_models(PUBLIC));
}

/// `FUZZ_ROUNDS` sets how many damaged copies of each seed are tried.
fn fuzz(seeds: impl Iterator<Item = Vec<File>>) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(250, |rounds| rounds.parse().unwrap());
    let (mut read, mut refused) = (0, 0);
    for (seed, files) in seeds.enumerate() {
        for round in 0..rounds {
            let (mut files, random) = (files.clone(), &mut Rng::with_seed(round * 100 + seed as u64));
            for _ in 0..random.u8(1..4) {
                let victim = random.usize(..files.len());
                damage(&mut files[victim], random);
            }
            let before = allocation::allocated();
            _ = manylights::formats::Source::open(files.clone()).map(|source| source.wanted());
            let result = import(files);
            assert!(
                allocation::allocated() - before < 64 << 20,
                "seed {seed}, round {round}: {} bytes",
                allocation::allocated() - before
            );
            let Ok(model) = result.inspect_err(|_| refused += 1) else { continue };
            let mut scene = Scene::default();
            model.add_to(&mut scene).unwrap();
            if round % 8 == 0 {
                export_glb(&scene.to_document()).unwrap();
                _ = scene.expose();
            }
            read += 1;
        }
    }
    assert!(read > refused / 10 && refused > read / 10, "{read} were read and {refused} refused");
}
