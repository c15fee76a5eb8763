//! What the GPU holds stays for as long as the scene has it, and is updated in place.

use crate::rig::*;
use manylights::scene::Change;
use manylights::{Image, Material, Mesh, Object, Scene, Shape, TextureMap};
use wasm_bindgen_test::wasm_bindgen_test;

const UPLOADS: [&str; 6] =
    ["createBuffer", "createVertexArray", "createTexture", "bufferData", "texStorage2D", "texSubImage2D"];

/// A triangle that covers the middle of the picture if `reach` is over 1.
fn sail(reach: f32) -> Mesh {
    Mesh { positions: vec![-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, reach - 1.0, 0.0], ..Mesh::default() }
}

fn textured() -> Scene {
    let mut scene = Scene::default();
    scene.set_mesh("sail", sail(3.0)).unwrap();
    scene.set_image("i", Image::pixels(1, 1, vec![255, 0, 0, 255])).unwrap();
    let diffuse = manylights::Color::WHITE;
    scene
        .set_material(
            "m",
            Material { unlit: true, diffuse, diffuse_map: Some(TextureMap::new("i")), ..Material::default() },
        )
        .unwrap();
    scene.add_object(Object { shape: Shape::mesh("sail"), material: Some("m".into()), ..Object::default() }).unwrap();
    scene
}

#[wasm_bindgen_test]
fn hiding_frees_nothing_and_removing_frees_it() {
    let (mut rig, mut scene) = (Rig::new(16, 16), textured());
    let (id, shown) = (*scene.objects().key_at(0).unwrap(), rig.draw(&scene));
    let (live, _) = (rig.spy.live(), UPLOADS.map(|call| rig.spy.take(call)));
    let undo = scene.update_object(id, |object| object.visible = false).unwrap();
    assert_eq!(rig.draw(&scene).lit(), 0.0);
    scene.apply(undo).unwrap();
    assert_eq!((rig.draw(&scene).differing(&shown, 0), UPLOADS.map(|call| rig.spy.take(call))), (0, [0; 6]));

    scene.remove_object(id).unwrap();
    for change in
        [Change::Material("m".into(), None), Change::Mesh("sail".into(), None), Change::Image("i".into(), None)]
    {
        scene.apply(change).unwrap();
    }
    rig.draw(&scene);
    // Positions, normals, their vertex array and the texture.
    assert_eq!(live - rig.spy.live(), 4);
}

#[wasm_bindgen_test]
fn a_mesh_or_an_image_that_changes_is_updated_in_place() {
    let (mut rig, mut scene) = (Rig::new(16, 16), textured());
    assert_eq!(rig.draw(&scene).centre(), [255, 0, 0, 255]);
    _ = UPLOADS.map(|call| rig.spy.take(call));
    scene.set_image("i", Image::pixels(1, 1, vec![0, 255, 0, 255])).unwrap();
    assert_eq!(rig.draw(&scene).centre(), [0, 255, 0, 255]);
    scene.set_mesh("sail", sail(0.1)).unwrap();
    assert_eq!(rig.draw(&scene).centre(), [0, 0, 0, 255]);
    assert_eq!(UPLOADS.map(|call| rig.spy.take(call)), [0, 0, 0, 0, 0, 1]);

    let with_more = Mesh { indices: vec![0, 1, 2], colors: [1.0, 0.2159, 1.0, 1.0].repeat(3), ..sail(3.0) };
    for (mesh, green) in [(with_more, 128), (sail(3.0), 255)] {
        scene.set_mesh("sail", mesh).unwrap();
        assert_eq!(rig.draw(&scene).centre(), [0, green, 0, 255]);
    }
}

#[wasm_bindgen_test]
fn two_scenes_that_take_turns_each_show_their_own() {
    let (mut rig, red) = (Rig::new(16, 16), textured());
    let mut blue = red.clone();
    blue.set_image("i", Image::pixels(1, 1, vec![0, 0, 255, 255])).unwrap();
    let mut small = textured();
    small.set_mesh("sail", sail(0.1)).unwrap();
    for (scene, centre) in [(&red, [255, 0, 0]), (&blue, [0, 0, 255]), (&small, [0; 3])].repeat(2) {
        assert_eq!(rig.draw(scene).centre()[..3], centre);
    }
}
