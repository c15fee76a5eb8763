//! OBJ and MTL.

use crate::support::*;
use image::ImageFormat;
use manylights::Color;
use manylights::formats::{File, Import};
use manylights::glam::{Quat, Vec3A};
use manylights::scene::{AlphaMode, Wrap};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nf 1/1 2/1 3/1\n";

fn obj(text: &str) -> Import {
    import([file("a.obj", text)]).unwrap()
}

fn with_mtl(statements: &str, images: impl IntoIterator<Item = File>) -> Import {
    let model = file("a.obj", format!("mtllib b.mtl\nusemtl Material #1\n{TRIANGLE}"));
    import([model, file("b.mtl", format!("newmtl Material #1\n{statements}"))].into_iter().chain(images)).unwrap()
}

#[test]
fn an_l_shaped_face_with_negative_indices_has_no_holes_and_nothing_outside() {
    for start in 0..6 {
        let corners: Vec<_> = (0..6).map(|corner| ((corner + start) % 6 - 6).to_string()).collect();
        let text = format!("v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf {}", corners.join(" "));
        let (model, scene) = (obj(&text), scene_of(&obj(&text)));
        assert_eq!((model.triangles, area(&scene)), (4, 3.0));
        assert!(triangles(&scene).into_iter().all(|[a, b, c]| ((a + b + c) / 3.0).truncate().min_element() < 1.0));
    }
}

#[test]
fn any_star_shaped_face_keeps_its_area_and_its_side() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let corners = random.usize(4..12);
        let turn = Quat::from_scaled_axis([(); 3].map(|()| random.f32() * 4.0).into());
        let point = |at: usize| {
            let angle = (at as f32 + random.f32() * 0.9) / corners as f32 * std::f32::consts::TAU;
            turn * Vec3A::new(angle.cos(), angle.sin(), 0.0) * (0.1 + random.f32())
        };
        let points: Vec<_> = (0..corners).map(point).collect();
        let mut text: String = points.iter().map(|point| format!("v {} {} {}\n", point.x, point.y, point.z)).collect();
        text += &(1..=corners).fold("f".to_owned(), |face, corner| format!("{face} {corner}"));
        let wanted: Vec3A = (0..corners).map(|at| points[at].cross(points[(at + 1) % corners]) / 2.0).sum();
        let scene = scene_of(&obj(&text));
        assert!((area(&scene) - wanted.length()).abs() < 1e-4, "{text}");
        assert_near(triangles(&scene).into_iter().map(normal).sum::<Vec3A>(), wanted, 1e-4);
    }
}

#[test]
fn faces_are_smooth_only_within_a_smoothing_group_whatever_their_materials() {
    let ridge_normal = |first: &str, second: &str| {
        let model = obj(&format!("v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n{first}\nf 1 2 3\nusemtl b\n{second}\nf 2 1 4"));
        Vec3A::from_slice(&model.document.meshes.values().next().unwrap().normals)
    };
    assert_near(ridge_normal("s 1", ""), Vec3A::Y, 1e-6);
    for (first, second) in [("", ""), ("s off", ""), ("s 1", "s 2"), ("s 1", "s 0")] {
        assert_near(ridge_normal(first, second), Vec3A::new(1.0, 1.0, 0.0).normalize(), 1e-6);
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    let model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nmtllib théière.mtl\nusemtl crème brûlée\nf 1 2 3\n";
    let materials = "newmtl crème brûlée\nKd 1 0 0\nmap_Kd mes images\\café.png\n";
    let read = |change: &dyn Fn(&str) -> String| {
        let image = file("Mes Images/CAFE\u{301}.PNG", png([1; 4]));
        import([file("a.obj", change(model)), file("théière.mtl", change(materials)), image]).unwrap()
    };
    let clean = read(&str::to_owned);
    assert_eq!((first_material(&clean).diffuse, clean.document.images.len()), (Color([1.0, 0.0, 0.0]), 1));
    let changes: [&dyn Fn(&str) -> String; 8] = [
        &|text| format!("\u{feff}{text}"),
        &|text| text.replace('\n', "\r\n"),
        &|text| text.replace('\n', "\r"),
        &|text| text.replace(' ', "\t"),
        &|text| text.replace('\n', "  \n\n  "),
        &|text| text.replace('\n', " # a note\n# another \\\n"),
        &|text| text.replace(" 1 ", " \\\r\n +1.0e0 ").replace("f \\\r\n +1.0e0", "f \\\n1"),
        &|text| text.trim_end().replace("Kd", "KD"),
    ];
    for change in changes {
        assert_eq!(
            (read(change).document, read(change).warnings),
            (clean.document.clone(), vec![]),
            "{}",
            change(model)
        );
    }
    let latin1 = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    let old = import([file("a.obj", latin1(model)), file("a.mtl", latin1(materials))]).unwrap();
    assert_eq!(first_material(&old).diffuse, Color([1.0, 0.0, 0.0]));
    assert_warned(&old, "caf%E9.png\" is not among the files, and its name is not UTF-8");
}

#[test]
fn names_that_differ_only_in_latin_1_letters_stay_apart() {
    let model = [&b"mtllib b.mtl\nusemtl b\xe4r\n"[..], TRIANGLE.as_bytes(), b"usemtl b\xf6r\nf 3 2 1"].concat();
    let library = b"newmtl b\xe4r\nKd 1 0 0\nnewmtl b\xf6r\nKd 0 1 0";
    let materials = import([file("a.obj", model), file("b.mtl", library)]).unwrap().document.materials;
    assert_eq!(
        materials.values().map(|material| material.diffuse.0).collect::<Vec<_>>(),
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    );
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (text, words) in [
        ("v 0 0 0\r\nv 1,5 0 0", "a.obj: line 2: expected a number such as -1.5, got \"1,5\""),
        ("v 0 0 0\nvt 0,5 0,25", "line 2: expected a number such as -1.5, got \"0,5\""),
        ("vt 1 0.5f", "got \"0.5f\""),
        ("vn 0 0 -1,0", "got \"-1,0\""),
        ("v 0 0 0 1 0,5 0", "got \"0,5\""),
        ("v 0 nan 0", "line 1: expected a number"),
        ("v 0 0 0\n\nf 1 2 3\nv 1 1 1", "line 3: a face uses vertex 3, and the file has 2"),
        ("v 0 0 0\nf 0 1 1", "line 2: expected a corner"),
        ("v 0 0 0\nf 1 1 -2", "line 2: -2 reaches back"),
        ("v 0 0 0\nusemtl\u{a0}red", "line 2: has a no-break space"),
        ("v 0 0 0", "only points"),
        ("", "a.obj: is empty"),
        ("Not found", "no vertices"),
        ("<html>Not found</html>", "is a web page"),
        ("v\0 \x000\0", "UTF-16"),
    ] {
        assert_refused(import([file("a.obj", text)]), words);
    }
}

#[test]
fn what_is_missing_is_named_and_the_rest_loads() {
    assert_warned(&obj(&format!("mtllib gone.mtl\n{TRIANGLE}")), "\"gone.mtl\" is not among the files");
    assert_warned(&obj(&format!("usemtl oak\n{TRIANGLE}")), "\"oak\"");
    assert_warned(&obj(&format!("{TRIANGLE}l 1 2")), "lines");
    assert_warned(&with_mtl("map_Kd C:\\art\\gone.png", []), "gone.png\" is not among the files");
    assert_warned(&with_mtl("Kd spectral gold.rfl", []), "\"spectral\"");
    assert_warned(&with_mtl("Kd xyz 0.4 0.2 0", []), "\"xyz\"");
    assert_warned(&with_mtl("newmtl\u{a0}red", []), "b.mtl: line 2: has a no-break space");
    for options in ["-s 0,5 0,5 a.png", "-bm 0,5 a.png", "a.png -bm 0,5"] {
        assert_warned(&with_mtl(&format!("bump {options}"), []), "got \"0,5\"");
    }
    assert_eq!(obj(&format!("vt -nan(ind) NaN\nvt 1\nvn 1.#QNAN inf -Infinity\n{TRIANGLE}")).triangles, 1);
    let with_commas = with_mtl("Ks 0,5 0 0\nKd 1 0 0", []);
    assert_warned(&with_commas, "b.mtl: line 2");
    assert_eq!(first_material(&with_commas).diffuse, Color([1.0, 0.0, 0.0]));
}

#[test]
fn what_has_no_place_is_named_unless_it_changes_nothing() {
    let read = |statements| with_mtl(statements, [file("a.png", png([1; 4]))]);
    for (statements, words) in [
        ("Tf 1 0.2 0.2\nd 0.2", "(Tf)"),
        ("Tf 0.4", "(Tf)"),
        ("map_Kd -mm 0.2 1 a.png", "-mm"),
        ("map_Kd -mm 0 2 a.png", "-mm"),
        ("map_Kd -t 0.5 a.png", "-t"),
        ("Pm 1", "Pm"),
        ("disp a.png", "disp"),
    ] {
        assert_warned(&read(statements), words);
    }
    for idle in ["Tf 1 1 1", "Tf 0 0 0", "Tf 0.3\nd 0.3", "d 0.3\nTf 0.7", "map_Kd -mm 0 1 -t 0 0 0 a.png", "Pm 0"] {
        assert_eq!(read(idle).warnings, [""; 0], "{idle}");
    }
    assert_warned(&obj(&format!("#MRGB ffffffffffff0000ffffffff\n{TRIANGLE}")), "#MRGB");
    assert_eq!(obj(&format!("#MRGB ffffffff00FFFFFFffffffff\n{TRIANGLE}")).warnings, [""; 0]);
}

#[test]
fn every_illumination_model_is_lit_and_the_first_two_are_matte() {
    for (model, specular, warnings) in [(0, Color::BLACK, 1), (1, Color::BLACK, 0), (2, Color::WHITE, 0)] {
        let model = with_mtl(&format!("Ks 1 1 1\nillum {model}"), []);
        let material = first_material(&model);
        assert_eq!((material.unlit, material.specular, model.warnings.len()), (false, specular, warnings));
    }
}

#[test]
fn materials_bring_their_colours_and_map_options() {
    let statements = "Kd 0.5\nKs 1 0 0\nNs 10\nTr 0.25\nmap_Ke -s 2 4 -o 0.5 0.25 0 -clamp on -blendu off my glow.png";
    let model = with_mtl(statements, [file("my glow.png", png([1; 4]))]);
    let (material, mesh) = (first_material(&model), model.document.meshes.values().next().unwrap());
    assert_eq!((material.diffuse.to_hex(), material.specular.0), ("#808080".into(), [1.0, 0.0, 0.0]));
    assert_eq!((material.shininess, material.opacity, material.alpha_mode), (10.0, 0.75, AlphaMode::Blend));
    let map = material.emissive_map.as_ref().unwrap();
    assert_eq!((material.emissive, map.wrap, map.scale[0], map.offset[0]), (Color::WHITE, [Wrap::Clamp; 2], 2.0, 0.5));
    // From the bottom, v is 0.25 × 4 + 0.25.
    assert_eq!(mesh.uvs[1] * map.scale[1] + map.offset[1], 1.0 - 1.25);
}

#[test]
fn a_tga_is_converted_and_an_alpha_map_joins_the_diffuse_map() {
    let leaf = || file("leaf.tga", picture(ImageFormat::Tga, |x, y| [x as u8, y as u8, 7, 255]));
    let model = with_mtl("map_Kd leaf.tga", [leaf()]);
    assert_eq!(pixels(&model, &first_material(&model).diffuse_map)[(1, 6)].0, [1, 6, 7, 255]);

    let mask = file("mask.bmp", picture(ImageFormat::Bmp, |x, _| if x < 4 { [0, 0, 0, 255] } else { [255; 4] }));
    let model = with_mtl("map_Kd leaf.tga\nmap_d mask.bmp", [leaf(), mask]);
    let joined = pixels(&model, &first_material(&model).diffuse_map);
    assert_eq!([joined[(1, 6)].0, joined[(5, 6)].0], [[1, 6, 7, 0], [5, 6, 7, 255]]);
    assert_eq!(first_material(&model).alpha_mode, AlphaMode::Mask);
}

#[test]
fn a_bump_map_may_hold_normals_or_heights() {
    let read = |bytes| {
        let model = with_mtl("map_Bump -bm 0.5 b.png", [file("b.png", bytes)]);
        assert_eq!(first_material(&model).normal_scale, 0.5);
        pixels(&model, &first_material(&model).normal_map)[(4, 4)].0
    };
    assert_eq!(read(png([100, 128, 250, 255])), [100, 128, 250, 255]);
    // Ground that rises to the right and towards the bottom faces left and up.
    let [red, green, blue, _] = read(picture(ImageFormat::Png, |x, y| [(16 * (x + y)) as u8; 4]));
    assert!(red < 120 && green > 136 && blue > 240);
}

#[test]
fn vertex_colours_and_map_coordinates_survive() {
    let model =
        obj("v 500000.01 4500000.01 0 1 0.5 0\nv 500000.11 4500000.01 0 1 0 0\nv 500000.01 4500000.11 0\nf 1 2 3");
    let mesh = model.document.meshes.values().next().unwrap();
    assert_near(mesh.position(2) - mesh.position(0), [0.0, 0.1, 0.0], 1e-6);
    let colors: Vec<_> = mesh.colors.as_chunks().0.iter().map(|&[r, g, b, _]| Color([r, g, b]).to_hex()).collect();
    assert_eq!(colors, ["#ff8000", "#ff0000", "#ffffff"]);
}

#[test]
fn both_sides_show_except_in_a_room() {
    let corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n";
    let double_sided = |faces: &str| first_material(&obj(&format!("{corners}{faces}"))).double_sided;
    assert!(!double_sided("f 1 2 3 4\nf 1 5 6 2\nf 1 4 8 5\nf 2 6 7 3"));
    assert!(double_sided("f 4 3 2 1\nf 2 6 5 1\nf 5 8 4 1\nf 3 7 6 2"));
    assert!(double_sided("f 1 2 3 4"));
}

#[test]
fn a_face_looks_where_its_normals_do_whichever_way_it_runs() {
    let corners = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\n";
    for faces in ["f 1//1 2//1 3//1\nf 4//1 3//1 1//1", "f 4//1 3//1 2//1 1//1"] {
        let scene = scene_of(&obj(&format!("{corners}{faces}")));
        assert_eq!(triangles(&scene).into_iter().map(normal).collect::<Vec<_>>(), [Vec3A::Z / 2.0; 2]);
    }
}

#[test]
fn a_lost_glow_map_does_not_leave_the_surface_glowing() {
    assert_eq!(first_material(&with_mtl("Ke 1 1 1\nmap_Ke gone.png", [])).emissive, Color::BLACK);
    assert_eq!(first_material(&with_mtl("Ke 1 1 1", [])).emissive, Color::WHITE);
}

#[test]
fn the_first_library_to_have_a_material_wins() {
    for names in ["my z.MTL my b.mtl", "\"my z.mtl\" \"my b.mtl\"", "my z.mtl\nmtllib my b.mtl", "a.mtl my b.mtl"] {
        let red = ["my z.mtl", "a.mtl"].map(|name| file(name, "newmtl m\nKd 1 0 0"));
        let model = file("model.obj", format!("mtllib {names}\nusemtl m\n{TRIANGLE}"));
        let model = import([model, file("my b.mtl", "newmtl m\nKd 0 1 0")].into_iter().chain(red)).unwrap();
        assert_eq!((first_material(&model).diffuse, &*model.warnings), (Color([1.0, 0.0, 0.0]), &[][..]), "{names}");
    }
}

#[test]
fn all_vertex_colours_of_a_file_have_one_scale() {
    let colors = |[a, b, c]: [&str; 3]| {
        let model = obj(&format!("v 0 0 0 {a}\nv 1 0 0 {b}\nv 0 1 0 {c}\nf 1 2 3"));
        let colors = model.document.meshes.values().next().unwrap().colors.as_chunks().0;
        colors.iter().map(|&[r, g, b, _]| Color([r, g, b]).to_hex()).collect::<Vec<_>>()
    };
    assert_eq!(colors(["1 0 1", "255 128 0", "0 0 0"]), ["#010001", "#ff8000", "#000000"]);
    assert_eq!(colors(["1 0 1", "2 0.5 0", "0.2 0 0"]), ["#ff00ff", "#ff8000", "#330000"]);
}

#[test]
fn alpha_and_bump_maps_are_read_from_the_channel_that_they_name_or_by_luminance() {
    for (option, wanted) in [("-imfchan r", 200), ("-imfchan b", 10), ("-imfchan m", 255), ("-imfchan l", 43), ("", 43)]
    {
        let model = with_mtl(&format!("map_d {option} m.png"), [file("m.png", png([200, 0, 10, 255]))]);
        assert_eq!(pixels(&model, &first_material(&model).diffuse_map)[(0, 0)][3], wanted, "{option}");
    }
    let ramp = file("b.png", picture(ImageFormat::Png, |x, _| [32 * x as u8, 0, 0, 255]));
    let model = with_mtl("bump -imfchan r b.png", [ramp]);
    assert!(pixels(&model, &first_material(&model).normal_map)[(4, 4)][0] < 100);
}

#[test]
fn an_alpha_map_keeps_its_detail_on_a_smaller_diffuse_map() {
    let mut swatch = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(1, 1, image::Rgb([9, 8, 7])).write_to(&mut swatch, ImageFormat::Png).unwrap();
    let stripes = file("m.png", picture(ImageFormat::Png, |x, _| [255 * (x % 2) as u8; 4]));
    let model = with_mtl("map_Kd c.png\nmap_d m.png", [file("c.png", swatch.into_inner()), stripes]);
    let joined = pixels(&model, &first_material(&model).diffuse_map);
    assert_eq!([joined[(2, 5)].0, joined[(3, 5)].0], [[9, 8, 7, 0], [9, 8, 7, 255]]);
}

#[test]
fn a_highlight_too_broad_to_be_one_fades_out() {
    let specular = |exponent: f32| first_material(&with_mtl(&format!("Ks 1 1 1\nNs {exponent}"), [])).specular.0[0];
    assert_near([0.0, 1.0, 10.0].map(specular), [0.0, 0.01, 1.0], 1e-6);
}

#[test]
fn a_face_that_is_given_for_each_side_shows_only_its_own() {
    let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
    for (front, back) in [
        ("f 1 2 3 4", "f 4 3 2 1"),
        ("f 1 2 3\nf 1 3 4", "f 4 3 2\nf 4 2 1"),
        ("f 1 2 3 4", "v -0 0 0\nv 1.0 0 0\nv 1 1 -0\nv 0 1 0\nf -2 -3 -4 -1"),
        ("s 1\nf 1 2 3 4", "f 4 3 2 1"),
        ("f 1//1 2//1 3//1 4//1", "f 4//2 3//2 2//2 1//2"),
        ("f 1//1 2//1 3//1 4//1", "f 4//1 3//1 2//1 1//1"),
        ("f 1//1 2//1 3//1 4//1", "f 1//2 2//2 3//2 4//2"),
    ] {
        // Beside them lie two single faces that are wound against each other.
        let singles = "v 2 0 0\nv 2 1 0\nusemtl front\nf 2 -2 -1\nf 2 3 -1";
        let scene = scene_of(&obj(&format!(
            "{square}vn 0 0 1\nvn 0 0 -1\nusemtl front\n{front}\nusemtl back\n{back}\n{singles}"
        )));
        let sides = scene.objects().values().map(|object| {
            let (mesh, name) = (scene.geometry(object).unwrap().mesh(), object.material.as_ref().unwrap());
            let both = scene.materials().get(name).unwrap().double_sided;
            let facing = normal(mesh.corners(0)).normalize();
            assert!(both || mesh.normals.chunks(3).all(|it| Vec3A::from_slice(it) == facing), "{back}");
            (&name[..4], both, mesh.triangle_count(), facing.z)
        });
        assert_eq!(
            Vec::from_iter(sides),
            [("fron", true, 2, 1.0), ("fron", false, 2, 1.0), ("back", false, 2, -1.0)],
            "{back}"
        );
    }
}
