//! Load, save and edits from native Rust. scene.js times the same from JavaScript.

use manylights::{Document, Light, Object, Result, Scene};
use std::hint::black_box;
use std::time::{Duration, Instant};

fn median<T>(repeats: u32, mut action: impl FnMut() -> T) -> Duration {
    let mut rounds = [(); 7].map(|()| {
        let start = Instant::now();
        (0..repeats).for_each(|_| drop(black_box(action())));
        start.elapsed() / repeats
    });
    rounds.sort();
    rounds[3]
}

fn main() -> Result<()> {
    let at = |index: u32| [(index % 100) as f32 / 3.0, 0.5, (index / 100) as f32 / 3.0];
    for count in [10, 10_000, 100_000] {
        let objects = (0..count).map(|index| Object { position: at(index), ..Object::default() }).collect();
        let lights =
            (0..count / 10).map(|index| Light { position: at(index), range: 2.0, ..Light::default() }).collect();
        let json = Document { objects, lights, ..Document::default() }.to_json();
        let mut scene = Scene::default();
        let load = median(1, || Document::from_json(&json).and_then(|document| scene.load(document)));
        let save = median(1, || scene.to_document().to_json());
        let lamp = scene.add_light(Light::default())?;
        let edit = median(2000, || scene.update_light(lamp, |light| light.intensity += 1.0));
        println!("{count} objects: load {load:.1?}, save {save:.1?}, write a number {edit:.1?}");
    }
    Ok(())
}
