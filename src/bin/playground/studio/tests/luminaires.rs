//! IES files, given to lights.

use super::{field, studio};
use crate::studio::Studio;
use crate::studio::show::Show;
use manylights::LightKind;
use manylights::scene::Profile;

/// Brightest straight down, and dark from `edge` degrees on.
pub fn downlight(candela: f32, edge: u8) -> (String, Profile) {
    let text = format!("TILT=NONE\n1 -1 1 2 1 1 2 0 0 0\n1 1 10\n0 {edge}\n0\n{candela} 0\n");
    ("Down".into(), Profile::from_ies(&text).unwrap())
}

/// A lamp 2 m over a floor, in a group that doubles it, and a sun that is off.
fn lamp(kind: &str) -> Studio {
    studio(&format!(
        r##"{{"version":2,"groups":{{"G":{{"scale":2}}}},"objects":[{{"shape":{{"type":"plane"}}}}],"lights":[
        {{"type":"{kind}","position":[0.5,1,0],"target":[0.5,0,0],"outerAngle":5,"range":1,"color":"#f80","group":"G"}},
        {{"type":"directional","enabled":false}}]}}"##
    ))
}

#[test]
fn any_lamp_gives_the_files_candela_and_is_exposed_for() {
    for (kind, candela, edge) in [("point", 0.01, 60), ("spot", 900.0, 60), ("spot", 2e5, 150), ("point", 12.0, 90)] {
        let mut studio = lamp(kind);
        studio.add_profiles(vec![downlight(candela, edge)]).unwrap();
        let (scene, light) = (studio.scene(), studio.light().unwrap().1);
        // At 45°, the floor is √8 m away.
        let aside = candela * (1.0 - 45.0 / f32::from(edge)) * 0.5f32.sqrt() / 8.0;
        for (x, lux) in [(1.0, candela / 4.0), (3.0, aside)] {
            assert!((scene.illuminance([x, 0.0, 0.0], [0.0, 1.0, 0.0]) / lux - 1.0).abs() < 0.01, "{kind} {candela}");
        }
        let exposure = scene.environment().exposure;
        assert!((0.3..=3.0).contains(&(light.intensity / 4.0 * exposure)));
        assert!((scene.lights().values().last().unwrap().intensity * exposure - 1.0).abs() < 1e-5);
        assert_eq!(light.kind == LightKind::Spot, kind == "spot" && edge < 90);
    }
}

#[test]
fn a_second_luminaire_leaves_the_first_its_candela() {
    for candela in [1.0, 1e6] {
        let mut studio = lamp("point");
        studio.add_profiles(vec![downlight(900.0, 60)]).unwrap();
        let (first, exposure) = (studio.light().unwrap().1.clone(), studio.scene().environment().exposure);
        studio.select(None);
        studio.add_profiles(vec![downlight(candela, 60)]).unwrap();
        assert_eq!(studio.scene().lights().values().next(), Some(&first));
        assert_eq!(studio.light().unwrap().1.profile.as_deref(), Some("Down 2"));
        assert!(studio.scene().environment().exposure <= exposure);
    }
}

#[test]
fn a_downlight_keeps_pointing_down_when_moved_shows_in_solo_and_takes_its_profile_when_it_goes() {
    let (mut studio, mut show) = (lamp("point"), Show::default());
    show.solo = true;
    show.with_scene(&mut studio, &mut |_| Ok(())).unwrap();
    studio.add_profiles(vec![downlight(12.0, 60)]).unwrap();
    studio.enter(&field("light.position"), [3.0, 1.0, 3.0]).unwrap();
    let mut tilts = Vec::new();
    show.with_scene(&mut studio, &mut |scene| {
        tilts.extend(scene.lights_in_world().map(|light| light.tilt()));
        Ok(())
    })
    .unwrap();
    assert_eq!(tilts, [0.0]);
    studio.delete().unwrap();
    assert_eq!(studio.scene().profiles().len(), 0);
}
