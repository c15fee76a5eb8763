//! Small files that stand for large jobs. What an import allocates stands for the work that it does.

use crate::allocation::allocated;
use crate::support::*;
use base64ct::{Base64, Encoding};
use manylights::Code;
use manylights::formats::{Codec, File, Source};
use serde_json::json;

/// A PNG whose header claims this many pixels a side.
fn huge_png(side: u32) -> Vec<u8> {
    let mut png = png([0; 4]);
    png[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    png
}

#[track_caller]
fn assert_past_the_limit_with_nothing_decoded(files: Vec<File>) {
    let error = Source::open(files).unwrap().import(&|codec: Codec, _, _| panic!("{codec:?} was asked"), &mut |_| {});
    assert_eq!(error.unwrap_err().code(), Code::Limit);
}

#[test]
fn too_many_pixels_are_refused_before_any_image_is_decoded() {
    for (side, is_glass) in [(16_384, false), (16_384, true), (8192, true)] {
        let uri = format!("data:image/png;base64,{}", Base64::encode_string(&huge_png(side)));
        let material = |index| match json!({ "index": index }) {
            map if is_glass => json!({
                "pbrMetallicRoughness": { "metallicFactor": 0 },
                "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1, "transmissionTexture": map } },
            }),
            map => json!({ "emissiveTexture": map }),
        };
        let each = |make: &dyn Fn(usize) -> serde_json::Value| Vec::from_iter((0..64).map(make));
        let gltf = Gltf::triangle().with(json!({
            "images": each(&|_| json!({ "uri": uri })),
            "textures": each(&|index| json!({ "source": index })),
            "materials": each(&material),
            "meshes": [{ "primitives": each(&|index| json!({ "attributes": { "POSITION": 0 }, "material": index })) }],
        }));
        assert_past_the_limit_with_nothing_decoded(vec![gltf.file()]);
    }
    let mut tga = picture(image::ImageFormat::Tga, |_, _| [0; 4]);
    tga[12..16].copy_from_slice(&[0, 32, 0, 32]);
    for (keyword, image) in [("bump", huge_png(8192)), ("map_d", huge_png(8192)), ("map_Kd", tga)] {
        let obj = String::from_iter((0..64).map(|at| format!("usemtl {at}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")));
        let mtl = String::from_iter((0..64).map(|at| format!("newmtl {at}\n{keyword} {at}.img\n")));
        let images = (0..64).map(|at| file(&format!("{at}.img"), [&image[..], &[at]].concat()));
        assert_past_the_limit_with_nothing_decoded(images.chain([file("a.obj", obj), file("a.mtl", mtl)]).collect());
    }
}

#[test]
fn a_zips_unrelated_file_is_left_packed() {
    let mut zipped = zip("a.zip", &[file("film.mov", vec![0; 40 << 20]), Gltf::triangle().file()]);
    let before = allocated();
    assert_eq!(import([zipped.clone()]).unwrap().triangles, 1);
    assert!(allocated() - before < 10 << 20);

    let notes = zip("a.zip", &[file("notes.json", vec![b' '; 20 << 20]), Gltf::triangle().file()]);
    let before = allocated();
    assert!(import([notes]).unwrap().warnings.is_empty() && allocated() - before < 10 << 20);

    let header = zipped.bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zipped.bytes[header + 27] = 0x7f;
    assert_eq!(import([zipped]).unwrap().triangles, 1, "nor does its size count");
}

#[test]
fn ten_times_the_folders_with_the_same_names_are_ten_times_the_work() {
    let work = |folders: u32| {
        let folder = |at: u32| {
            let obj = "mtllib model.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
            let mtl = format!("newmtl a\nNs {at}\nmap_Kd C:\\Art\\WOOD.png");
            let files =
                [("model.obj", obj.into()), ("model.mtl", mtl.into_bytes()), ("maps/wood.png", png([at as u8; 4]))];
            files.map(|(name, bytes)| file(&format!("pack/{at}/{name}"), bytes))
        };
        let files = Vec::from_iter((0..folders).flat_map(folder));
        let before = allocated();
        let model = import(files).unwrap();
        let spent = allocated() - before;
        for material in model.document.materials.values() {
            assert_eq!(pixels(&model, &material.diffuse_map)[(0, 0)][0], material.shininess as u32 as u8);
        }
        assert_eq!(model.document.materials.len(), folders as usize);
        spent
    };
    let (few, many) = (work(100), work(1000));
    assert!(many < 13 * few, "{many} bytes against {few}");
}
