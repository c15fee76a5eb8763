//! IES files.

use manylights::scene::{Change, Profile};
use manylights::{Code, Document, Light, Scene};

/// Vertical angles 0, 45 and 90, with 100, 50 and 0 times each plane's own number.
fn file(horizontal: &[u32], planes: &[u32]) -> String {
    let line = |numbers: &mut dyn Iterator<Item = u32>| numbers.map(|it| format!("{it} ")).collect::<String>();
    let (angles, count) = (line(&mut horizontal.iter().copied()), horizontal.len());
    let candela = line(&mut planes.iter().flat_map(|plane| [100 * plane, 50 * plane, 0]));
    format!(
        "IESNA:LM-63-2002\n[TEST] TILT=0\nTILT=NONE\n1 1000 1 3 {count} 1 2 0 0 0\n1 1 20\n0 45 90\n{angles}\n{candela}\n"
    )
}

#[test]
fn each_symmetry_fills_the_whole_way_round() {
    for (horizontal, planes, at_each_45) in [
        (&[0][..], &[2][..], [2.0; 8]),
        (&[0, 90], &[1, 3], [1.0, 2.0, 3.0, 2.0, 1.0, 2.0, 3.0, 2.0]),
        (&[0, 180], &[1, 5], [1.0, 2.0, 3.0, 4.0, 5.0, 4.0, 3.0, 2.0]),
        (&[90, 270], &[1, 5], [3.0, 2.0, 1.0, 2.0, 3.0, 4.0, 5.0, 4.0]),
        (&[0, 90, 360], &[1, 7, 1], [1.0, 4.0, 7.0, 6.0, 5.0, 4.0, 3.0, 2.0]),
        (&[0, 270], &[1, 7], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 4.0]),
    ] {
        let profile = Profile::from_ies(&file(horizontal, planes)).unwrap();
        for (step, wanted) in (0u8..).zip(at_each_45) {
            assert!(
                (profile.candela(22.5, 45.0 * f32::from(step)) - 75.0 * wanted).abs() < 1e-3,
                "{horizontal:?} at {step}"
            );
        }
        assert_eq!(profile.candela(91.0, 0.0), 0.0);
    }
    // 100 (1 - θ / 90°) over a hemisphere.
    assert!(
        (Profile::from_ies(&file(&[0], &[1])).unwrap().lumens() - 100.0 * (std::f32::consts::TAU - 4.0)).abs() < 0.1
    );
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let clean = file(&[0, 90], &[1, 3]);
    for saved in [
        format!("\u{feff}{}\u{1a}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r").replace("TILT=NONE", " tilt = None "),
        clean.replace("0 45 90", "0,45.,\t+9.0E+01").replace("[TEST]", "[TEST] Lumière à 30°") + "END\n",
        clean.replace("IESNA:LM-63-2002\n[TEST] TILT=0\n", "\u{feff}"),
        clean.replace("1 1000 1 3", "1 -1 .25 3").replace("1 1 20", "4 1 20"),
        // The second factor counts until 1991, and says how the file was made from 2019.
        clean.replace("IESNA:LM-63-2002", "IESNA91").replace("1 1 20", "0.5 2 20"),
        clean.replace("IESNA:LM-63-2002", "IES:LM-63-2019").replace("1 1 20", "1 1.10010 20"),
    ] {
        let profile = Profile::from_ies(&saved).unwrap();
        assert_eq!((profile.peak_candela(), profile.candela(45.0, 45.0)), (300.0, 100.0), "{saved}");
    }
}

#[test]
fn what_is_not_read_is_named() {
    let clean = file(&[0, 90], &[1, 3]);
    for (from, to, code, cause) in [
        ("3 2 1 2", "3 2 2 2", Code::Unsupported, "type B"),
        ("3 2 1 2", "3 2 3 2", Code::Unsupported, "type A"),
        ("=NONE", "=lamp.tlt", Code::Unsupported, "another file"),
        ("TILT=NONE", "", Code::Invalid, "no TILT= line"),
        ("T", "T\0", Code::Invalid, "UTF-16"),
        ("150 0", "150", Code::Invalid, "ends within its candela values"),
        ("0 45 90", "0 45,5 90", Code::Invalid, "vertical angles must rise"),
        ("0 45 90", "0 4x 90", Code::Invalid, "no number in its vertical angles"),
        ("1000 1 3", "1000 0 3", Code::Invalid, "give no light"),
        ("1000 1 3", "1000 1 4e30", Code::Invalid, "ends within its vertical angles"),
    ] {
        let error = Profile::from_ies(&clean.replace(from, to)).unwrap_err();
        assert!(error.code() == code && error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_profile_is_saved_merged_and_kept_while_a_light_has_it() {
    let mut scene = Scene::default();
    let lamp = Light { profile: Some("down".into()), ..Light::default() };
    assert_eq!(scene.add_light(lamp.clone()).unwrap_err().code(), Code::NotFound);
    scene.set_profile("down", Profile::from_ies(&file(&[0], &[1])).unwrap()).unwrap();
    scene.add_light(lamp).unwrap();
    assert!(scene.apply(Change::Profile("down".into(), None)).is_err());
    let document = Document::from_json(&scene.to_document().to_json()).unwrap();
    assert_eq!(Document::from_packed(&document.to_packed()).unwrap(), scene.to_document());
    scene.merge(document).unwrap();
    assert_eq!(scene.lights().values().last().unwrap().profile.as_deref(), Some("down 2"));
}

#[test]
fn the_light_meter_follows_a_mirrored_group() {
    let mut scene = Scene::default();
    scene.set_profile("wash", Profile::from_ies(&file(&[0, 90, 180, 270], &[1, 3, 9, 5])).unwrap()).unwrap();
    scene.set_group("g", Default::default()).unwrap();
    scene.add_light(Light { profile: Some("wash".into()), group: Some("g".into()), ..Light::default() }).unwrap();
    let plain = scene.illuminance([2.0, 0.0, 1.0], [0.0, 1.0, 0.0]);
    scene.update_group("g", |group| group.scale = [-1.0, 1.0, 1.0]).unwrap();
    assert!((scene.illuminance([-2.0, 0.0, 1.0], [0.0, 1.0, 0.0]) / plain - 1.0).abs() < 1e-4);
}

#[test]
fn the_light_meter_reads_the_files_candela() {
    let mut scene = Scene::default();
    scene.set_profile("down", Profile::from_ies(&file(&[0, 90], &[1, 3])).unwrap()).unwrap();
    let (intensity, attenuation) = (300.0 / std::f32::consts::PI, Some([0.0, 0.0, 1.0]));
    scene
        .add_light(Light { profile: Some("down".into()), intensity, attenuation, range: 1e3, ..Light::default() })
        .unwrap();
    // From 3 m up, at 45°: the candela, over 18 m², times the cosine.
    for (point, candela) in [([3.0, 0.0, 0.0], 50.0), ([0.0, 0.0, -3.0], 150.0)] {
        assert!((scene.illuminance(point, [0.0, 1.0, 0.0]) - candela / 18.0 * 0.5f32.sqrt()).abs() < 1e-3);
    }
}
