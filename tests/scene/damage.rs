//! Damaged IES and Radiance files. `FUZZ_ROUNDS` sets how many copies of each are tried.

use crate::allocation::allocated;
use fastrand::Rng;
use manylights::scene::Profile;
use manylights::{Image, Scene};

const ODD_WORDS: [&str; 12] = ["0", "9", "16384", "4294967296", "1e38", "-", ".", "e", " ", ",", "\n", "\0"];

/// `read` says whether it took the file.
fn fuzz(clean: &[u8], read: impl Fn(Vec<u8>, &mut Rng) -> bool) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let taken = (0..rounds).filter(|&round| {
        let (mut bytes, random) = (clean.to_vec(), &mut Rng::with_seed(round));
        for _ in 0..random.u8(1..4) {
            let start = random.usize(..bytes.len());
            let stretch = start..bytes.len().min(start + random.usize(..3));
            match random.bool() {
                true => bytes[stretch].fill_with(|| random.u8(..)),
                false => drop(bytes.splice(stretch, random.choice(ODD_WORDS).unwrap().bytes())),
            }
        }
        let before = allocated();
        let is_taken = read(bytes, random);
        assert!(allocated() - before < 1 << 20, "round {round}: {} bytes", allocated() - before);
        is_taken
    });
    assert!((rounds / 50..rounds * 49 / 50).contains(&(taken.count() as u64)), "nearly all have one outcome");
}

#[test]
fn no_damaged_profile_panics_takes_much_memory_or_gives_wild_light() {
    let clean =
        "IESNA91\nTILT=INCLUDE\n1 2 0 90 1 .5\n1 1000 1 3 2 1 2 0 0 0\n1 1 20\n0 45 90\n0 90\n100 50 0 300 150 0\n";
    fuzz(clean.as_bytes(), |bytes, random| {
        let Ok(profile) = Profile::from_ies(&String::from_utf8_lossy(&bytes)) else { return false };
        let candela = profile.candela(180.0 * random.f32(), 720.0 * random.f32() - 360.0);
        assert!((0.0..=1.001).contains(&(candela / profile.peak_candela())));
        assert!((0.0..=1001.0).contains(&profile.tilt_factor(180.0 * random.f32())));
        true
    });
}

#[test]
fn no_damaged_sky_panics_or_takes_much_memory() {
    let lanes = [2, 2, 0, 8, 135, 128, 1, 200, 136, 64, 134, 32, 2, 32, 0, 135, 131, 129, 120];
    let repeats = [9, 9, 9, 130, 1, 1, 1, 7];
    let clean = [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 8\n"[..], &lanes, &repeats, &[128; 32]].concat();
    fuzz(&clean, |bytes, _| Scene::default().set_image("sky", Image::encoded(bytes)).is_ok());
}
