//! A model that comes alone: its format, and the files that it wants.

use crate::support::*;
use manylights::formats::{Codec, Companion, File, Import, Source, export_glb};
use manylights::{Code, Error};
use serde_json::json;

const ROOF: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

/// Supplies what `model` wants from `disk`, and gives the URIs that it asked for in each round.
fn import_from(model: File, disk: &[File]) -> (Import, Vec<Vec<String>>) {
    let (mut source, mut rounds) = (Source::open(vec![model]).unwrap(), Vec::new());
    while let wanted @ [_, ..] = &*source.wanted() {
        rounds.push(wanted.iter().map(|it| it.uri.clone()).collect());
        for companion in wanted {
            let found = disk.iter().find(|file| Some(&file.path) == companion.path().as_ref());
            let bytes = found.map(|file| file.bytes.clone()).ok_or(Error::new(Code::NotFound, "it is not on the disk"));
            source.supply(companion.clone(), bytes).unwrap();
        }
    }
    (source.import(&Codec::decode, &mut |_| {}).unwrap(), rounds)
}

#[test]
fn a_gltf_wants_only_the_buffers_and_images_that_are_read() {
    let texture = |index| json!({ "index": index });
    let mut gltf = Gltf::triangle().with(json!({
        "buffers": [{ "uri": "my%20mesh.bin" }, { "uri": "walk.bin" }],
        "materials": [{
            "pbrMetallicRoughness": { "baseColorTexture": texture(0) }, "emissiveTexture": texture(1),
            "extensions": { "KHR_materials_sheen": { "sheenColorTexture": texture(2) } },
        }],
        "textures": [{ "source": 0 }, { "source": 1 }, { "source": 2 }],
        "images": [{ "uri": "../maps/a.png" }, { "uri": "glow/a.png" }, { "uri": "sheen.png" }],
    }));
    gltf.primitive()["material"] = 0.into();
    let disk = [file("pack/ship/my mesh.bin", [0; 36]), file("pack/maps/a.png", png([1; 4]))];
    let (model, rounds) = import_from(file("pack/ship/a.gltf", gltf.0.to_string()), &disk);
    assert_eq!(rounds, [["my%20mesh.bin", "../maps/a.png", "glow/a.png"]]);
    assert_eq!((model.triangles, model.document.images.len()), (1, 1), "a namesake does not stand in");
    assert_warned(&model, "it is not on the disk");
}

#[test]
fn an_obj_wants_its_mtl_and_then_the_textures_beside_that() {
    let mtl = "newmtl a\nmap_Kd -s 2 2 maps\\wood #1.png\nmap_Ks C:\\Art\\gloss.png\nnewmtl unused\nmap_Kd no.png";
    let disk = [file("m/my lib.mtl", mtl), file("m/maps/wood #1.png", png([1; 4])), file("m/gloss.png", png([2; 4]))];
    let (model, rounds) = import_from(file("a.obj", format!("mtllib m/my lib.mtl\r\nusemtl a\r\n{ROOF}")), &disk);
    assert_eq!(rounds, [vec!["m/my lib.mtl"], vec!["maps/wood %231.png", "gloss.png"]]);
    assert_eq!((model.document.images.len(), model.warnings), (2, vec![]));

    let renamed = file("new.obj", format!("mtllib old.mtl\nusemtl a\n{ROOF}"));
    let (model, rounds) = import_from(renamed, &[file("new.mtl", "newmtl a\nNs 9")]);
    assert_eq!((first_material(&model).shininess, rounds), (9.0, vec![vec!["old.mtl".into()], vec!["new.mtl".into()]]));
    assert!(import_from(file("plain.obj", ROOF), &[]).1.is_empty());
}

#[test]
fn a_companions_path_never_leaves_the_root() {
    let path = |uri: &str| Companion { from: "a/b.gltf".into(), reference: uri.into(), uri: uri.into() }.path();
    assert_eq!(path("../../..%2f../c.png?v=2").unwrap(), "c.png");
    for uri in ["/c.png", "//host/c.png", "\\\\host\\c.png", "https://host/c.png", "C:/c.png", "%2fc.png"] {
        assert_eq!(path(uri), None, "{uri}");
    }
}

#[test]
fn a_lone_file_is_known_by_its_contents() {
    let gltf = Gltf::triangle();
    let glb = export_glb(&gltf.scene().to_document()).unwrap().bytes;
    let texts = [format!("\u{feff}\r\n {}", gltf.0), format!("# made by hand\r\r  {ROOF}")].map(String::into_bytes);
    for bytes in texts.into_iter().chain([glb, zip("", &[gltf.file()]).bytes]) {
        assert_eq!(import([file("download", bytes)]).unwrap().triangles, 1);
    }
    assert_refused(import([file("a.glb", "<!doctype html>")]), "a.glb: is a web page");
}
