//! Scenes, models and GLSL from native Rust. scene.js, formats.js and inspector.js time the like from JavaScript.

use manylights::formats::{File, export_glb, import};
use manylights::inspect::layout_of;
use manylights::{Document, Light, Mesh, Object, Result, Scene, Shape};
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
    scenes()?;
    models()?;
    for blocks in [1, 100, 1000] {
        let block = |number| format!("layout(std140) uniform B{number} {{ vec3 a{number}; mat4 b{number}[3]; }};\n");
        let glsl: String = (0..blocks).map(block).collect();
        println!("{blocks} blocks: lay out {:.1?}", median(10, || layout_of(&glsl).expect("it is legal")));
    }
    Ok(())
}

/// A sphere with normals and UVs, out as a GLB, and in as that and as an OBJ.
fn models() -> Result<()> {
    for segments in [100, 1000] {
        let mut scene = Scene::default();
        let ball = Object { shape: Shape::Sphere { radius: 1.0, segments, rings: segments / 2 }, ..Object::default() };
        scene.add_object(ball.clone())?;
        let (document, mesh) = (scene.to_document(), scene.geometry(&ball).expect("it was added").mesh());
        let export = median(1, || export_glb(&document).expect("it is small"));
        let [glb, obj] =
            [("a.glb", export_glb(&document)?.bytes), ("a.obj", as_obj(mesh).into())].map(|(path, bytes)| {
                let file = File { path: path.into(), bytes };
                let mut copies = vec![vec![file]; 7];
                median(1, || import(copies.pop().unwrap_or_default(), &mut |_| {}).expect("it is whole"))
            });
        println!("{} triangles: import GLB {glb:.1?}, OBJ {obj:.1?}, export {export:.1?}", mesh.triangle_count());
    }
    Ok(())
}

fn as_obj(mesh: &Mesh) -> String {
    let mut text = String::new();
    for (keyword, numbers, width) in [("v", &mesh.positions, 3), ("vn", &mesh.normals, 3), ("vt", &mesh.uvs, 2)] {
        for row in numbers.chunks(width) {
            text += keyword;
            text.extend(row.iter().map(|number| format!(" {number:.6}")));
            text += "\n";
        }
    }
    for [a, b, c] in mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|corner| corner + 1)) {
        text += &format!("f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}\n");
    }
    text
}

fn scenes() -> Result<()> {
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
