//! Folders, zips and companions.

use crate::samples::{OURS, PUBLIC, samples};
use crate::support::*;
use manylights::Code;
use manylights::formats::{BYTES, Codec, File, Source, check_size};
use serde_json::json;

fn model(path: &str, texture: &str) -> [File; 2] {
    let obj = "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    [file(&format!("{path}.obj"), obj), file(&format!("{path}/../m.mtl"), format!("newmtl m\nmap_Kd {texture}"))]
}

#[test]
fn a_companion_is_found_by_its_path_or_else_by_its_name() {
    let paths = ["pack/old/wood.png", "pack/maps/wood.png", "pack/maps/Wood.png", "pack/ship/wood.png", "50%25.png"];
    for (reference, wanted) in [
        ("wood.png", 3),
        ("../maps/wood.png", 1),
        ("..\\maps\\Wood.png", 2),
        ("D:\\Art\\OLD\\WOOD.PNG", 0),
        ("../ol%64/wood.png", 0),
        ("50%25.png", 4),
    ] {
        let images = paths.iter().zip(0..).map(|(path, shade)| file(path, png([shade; 4])));
        let found = import(model("pack/ship/a", reference).into_iter().chain(images)).unwrap();
        assert_eq!(found.document.images.values().next().unwrap().data, png([wanted; 4]), "{reference}");
    }
}

#[test]
fn a_zip_reads_like_its_files_even_inside_another() {
    let [obj, _] = model("ship/a", "");
    let files = [obj, file("ship/m.mtl", "newmtl m\nmap_Kd wood.png"), file("textures/wood.png", png([1; 4]))];
    let loose = import(files.clone()).unwrap();
    let clutter = file("__MACOSX/ship/._a.obj", [0, 5, 22, 7]);
    for zipped in [zip("A.ZIP", &files), zip("b.zip", &[zip("source/c.zip", &files[..2]), files[2].clone(), clutter])] {
        assert_eq!(import([zipped]).unwrap().document, loose.document);
    }
    assert_eq!(loose.document.images.len(), 1);
}

#[test]
fn a_damaged_or_oversized_zip_is_refused() {
    let whole = zip("a.zip", &[Gltf::triangle().file()]);
    assert_refused(import([file("a.zip", &whole.bytes[..100])]), "a.zip: the zip is damaged");
    let mut flipped = whole.clone();
    flipped.bytes[90] ^= 4;
    assert_refused(import([flipped]), "a.zip: the zip is damaged");

    let mut swollen = whole;
    let header = swollen.bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    swollen.bytes[header + 27] = 0x7f;
    assert_eq!(import([swollen]).unwrap_err().code(), Code::Limit);
    assert!(check_size(BYTES).is_ok() && check_size(BYTES + 1).is_err());
}

#[test]
fn several_models_make_one_group_and_one_in_two_formats_counts_once() {
    let files = [Gltf::triangle().file()].into_iter().chain(model("obj/Model", "")).chain(model("other", ""));
    let mut shares = Vec::new();
    let both = manylights::formats::import(files.collect(), &mut |share| shares.push(share)).unwrap();
    assert_eq!((both.triangles, both.document.groups.len()), (2, 1));
    assert_warned(&both, "\"Model.obj\" was left out");
    assert!(shares.is_sorted() && shares.len() > 2 && shares.last() == Some(&1.0));
}

#[test]
fn namesakes_are_one_model_only_if_their_folders_differ_by_no_more_than_the_format() {
    for (obj, gltf, models) in [
        ("chair/model", "table/model", 2),
        ("chair_obj/model", "table_gltf/model", 2),
        ("1/model", "2/model", 2),
        ("pack/OBJ format/chair", "pack/glTF-Embedded/chair", 1),
        ("robot/source/robot/Old chair/old_chair", "robot/old_chair", 1),
        ("chair_obj/model", "Chair (glTF)/model", 1),
    ] {
        let gltf = file(&format!("{gltf}.gltf"), Gltf::triangle().0.to_string());
        assert_eq!(import(model(obj, "").into_iter().chain([gltf])).unwrap().triangles, models, "{obj}");
    }
}

#[test]
fn a_scene_file_opens_zipped_or_among_other_files() {
    let mut scene = crate::export::nested();
    scene.set_image("dusk", manylights::Image::pixels(1, 1, vec![9; 4])).unwrap();
    let sky = manylights::scene::Sky { image: Some("dusk".into()), ..Default::default() };
    scene.update_environment(|environment| environment.sky = Some(sky)).unwrap();
    let text = format!("\u{feff}{}", scene.to_document().to_json());
    let files =
        [file("Stage.JSON", &text), file("Stage.png", png([1; 4])), file("package.json", r#"{ "version": "1" }"#)];
    for files in [vec![file("download", &text)], vec![zip("a.zip", &files)], files.to_vec()] {
        let model = import(files).unwrap();
        let after = scene_of(&model);
        assert_eq!((after.camera(), after.environment()), (scene.camera(), scene.environment()));
        assert_eq!(
            (triangles(&after), model.lights, model.warnings),
            (triangles(&scene), scene.lights().len(), vec![])
        );
        assert_eq!(after.groups().values().filter(|group| group.group.is_none()).count(), 1);
        assert!(after.objects().values().all(|object| object.group.is_some()));
    }
    let broken = file("notes.json", r#"{ "version": 1, "author": "me" }"#);
    assert_refused(import([zip("a.zip", std::slice::from_ref(&broken))]), "notes.json: ");
    assert_refused(import([file("a.json", r#"{ "version": 2, "lights": [], }"#)]), "a.json: ");
    assert_warned(&import([broken, Gltf::triangle().file()]).unwrap(), "notes.json");
    assert_eq!(import([file("model.json", Gltf::triangle().0.to_string())]).unwrap().triangles, 1);
}

#[test]
fn a_source_asks_only_for_the_decoders_that_it_said_it_needs() {
    check_decoders(OURS);
}

#[test]
#[ignore = "needs ../shared/models"]
fn a_public_model_asks_only_for_the_decoders_that_it_said_it_needs() {
    check_decoders(PUBLIC);
}

fn check_decoders(folder: &str) {
    for (path, files, _) in samples(folder) {
        let source = Source::open(files).unwrap();
        let needed = [Codec::Draco, Codec::Meshopt, Codec::Image, Codec::Ktx2].map(|codec| source.needs(codec));
        let asked = std::cell::RefCell::new([false; 4]);
        let decode = |codec: Codec, request: &[u32], bytes: &[u8]| {
            asked.borrow_mut()[codec as usize] = true;
            codec.decode(request, bytes)
        };
        source.import(&decode, &mut |_| {}).unwrap();
        assert_eq!(asked.into_inner(), needed, "{path}");
    }
}

#[test]
fn a_name_that_is_not_utf_8_is_found_by_its_bytes_or_else_is_named_as_the_cause() {
    // The é of Latin-1, and that of a zip from Windows.
    let read = |in_mtl: &[u8], in_zip: u8| {
        let [obj, _] = model("a", "");
        let mtl = file("m.mtl", [b"newmtl m\nmap_Kd caf", in_mtl, b".png"].concat());
        let mut zipped = zip("a.zip", &[obj, mtl, file("caf^.png", png([2; 4])), file("caf~.png", png([1; 4]))]);
        for (stand_in, byte) in [(b"caf^", 0xe8), (b"caf~", in_zip)] {
            while let Some(at) = zipped.bytes.windows(4).position(|bytes| bytes == stand_in) {
                zipped.bytes[at + 3] = byte;
            }
        }
        import([zipped]).unwrap()
    };
    let same = read(b"\xe9", 0xe9);
    assert_eq!((&same.document.images["caf%E9.png"].data, same.warnings), (&png([1; 4]), vec![]));
    assert_warned(&read(b"\xe9", 0x82), "its name is not UTF-8");
    assert_warned(&read("é".as_bytes(), 0x82), "its name in the zip is not UTF-8");
}

#[test]
fn models_share_an_image_that_has_the_same_bytes_and_it_counts_once_towards_the_limit() {
    let mut huge = png([1; 4]);
    huge[16..24].copy_from_slice(&[8192u32.to_be_bytes(); 2].concat());
    let mut gltf = Gltf::triangle().with(json!({
        "materials": [{ "emissiveTexture": { "index": 0 } }], "textures": [{ "source": 0 }], "images": [{ "uri": "copy.png" }],
    }));
    gltf.primitive()["material"] = 0.into();
    let mut files = vec![file("maps/wood.png", &huge)];
    for number in 0..25 {
        files.extend(model(&format!("{number}/a"), "../maps/wood.png"));
        files.extend([
            file(&format!("{number}/b.gltf"), gltf.0.to_string()),
            file(&format!("{number}/copy.png"), &huge),
        ]);
    }
    let all = import(files).unwrap().document;
    let textured = all.materials.values().filter(|material| material.maps().count() == 1);
    assert_eq!((all.objects.len(), textured.count(), all.images.len()), (50, 50, 1));
}
