use crate::rig::*;
use manylights::blocks::{BlockList, MAX_LIGHTS};
use manylights::gl::{Buffer, Gl, Ring};
use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen_test]
fn lights_are_uploaded_once_when_their_bytes_change_and_never_otherwise() {
    for count in [3, MAX_LIGHTS, MAX_LIGHTS + 1, 1000] {
        let mut rig = Rig::new(32, 24);
        let mut scene = scene(&stage(swarm(count, 14.0, 1)));
        let lamp = *scene.lights().iter().nth(1).unwrap().0;
        let mut uploads = |scene: &manylights::Scene| {
            rig.draw(scene);
            let bytes: &[u8] = bytemuck::cast_slice(rig.renderer.light_props());
            assert_eq!((bytes.len(), &rig.spy.light_bytes(bytes.len())[..]), (112 * count, bytes));
            // Metal repacks a bound block, so there is none where the lights are read from their texture.
            assert_eq!(rig.spy.lights_are_bound(), count <= MAX_LIGHTS);
            let uploads = rig.spy.take("light upload");
            assert_eq!(rig.renderer.stats().uploads, uploads);
            uploads
        };
        assert_eq!(uploads(&scene), 1);
        assert_eq!(uploads(&scene), 0);
        scene.set_camera(scene.camera().orbited(0.3, 0.1)).unwrap();
        scene.update_environment(|environment| environment.exposure = 2.0).unwrap();
        scene.update_light(lamp, |light| light.name = "renamed".into()).unwrap();
        assert_eq!(uploads(&scene), 0);
        scene.update_light(lamp, |light| light.intensity = 7.0).unwrap();
        scene.set_light_colors(&vec![0.5; 3 * count]).unwrap();
        assert_eq!(uploads(&scene), 1);
        assert_eq!(rig.spy.light_bytes(224)[112 + 28..][..4], 7f32.to_le_bytes());
    }
}

#[wasm_bindgen_test]
fn a_first_frame_with_many_lights_that_are_all_off_has_its_buffer() {
    let (mut rig, mut lights) = (Rig::new(16, 12), swarm(200, 14.0, 1));
    lights.iter_mut().for_each(|light| light["enabled"] = false.into());
    rig.draw(&scene(&stage(lights)));
    assert_eq!(rig.spy.take("light upload"), 1);
}

#[wasm_bindgen_test]
fn a_frame_with_many_materials_grows_the_ring_and_uploads_it_once() {
    let mut rig = Rig::new(250, 4);
    rig.shoot(&stage(vec![]));
    let mut document = with(
        stage(vec![]),
        json!({ "objects": [], "camera": { "position": [0, 0, 1000], "fovY": 0.22918, "far": 2000, "near": 500 } }),
    );
    for grey in 0..250u8 {
        document["materials"][grey.to_string()] = json!({ "unlit": true, "diffuse": format!("#{grey:02x}0000") });
        let bar = block([f64::from(grey) - 124.5, 0.0, 0.0], [1.0, 9.0, 0.01]);
        document["objects"].as_array_mut().unwrap().push(with(bar, json!({ "material": grey.to_string() })));
    }
    let scene = scene(&document);
    for frame in 0..4 {
        rig.spy.take("bufferSubData");
        let picture = rig.draw(&scene);
        assert!((0..250).all(|x| usize::from(picture.at(x, 2)[0]) == x));
        assert!(frame == 0 || rig.spy.take("bufferSubData") == 1);
    }
}

#[wasm_bindgen_test]
fn the_wrappers_serve_on_their_own() {
    let rig = Rig::new(1, 1);
    let gl = rig.gl();
    let mut buffer = Buffer::uniform(&gl).unwrap();
    buffer.upload(&[1; 32]);
    buffer.update(16, &[2; 4]).unwrap();
    assert!(buffer.update(30, &[3; 4]).is_err());
    buffer.bind_range(0, 0, 32);
    assert!(rig.spy.lights_are_bound());
    assert_eq!(rig.spy.light_bytes(32), [&[1; 16][..], &[2; 4], &[1; 12]].concat());
    let bound = |name| gl.get_indexed_parameter(name, 5).unwrap();
    buffer.bind_base(5);
    assert!(bound(Gl::UNIFORM_BUFFER_BINDING).is_object());

    let mut ring = Ring::new(&gl).unwrap();
    let mut blocks = BlockList::new(ring.alignment());
    let ranges = [blocks.push(&[1f32; 4]), blocks.push(&[2f32; 4])];
    let starts = [(); 4].map(|()| {
        ring.upload(&blocks).unwrap();
        ring.bind(5, ranges[1]);
        bound(Gl::UNIFORM_BUFFER_START).as_f64().unwrap()
    });
    assert!(starts[0] != starts[1] && starts[1] != starts[2] && starts[0] != starts[2] && starts[0] == starts[3]);
    drop((buffer, ring));
    assert_eq!(rig.spy.live(), 0);
}

#[wasm_bindgen_test]
async fn a_renderer_that_starts_on_a_lost_context_draws_once_it_is_restored() {
    let (mut rig, document) = (Rig::new(32, 24), stage(swarm(200, 14.0, 1)));
    rig.spy.set_lost(true).await;
    rig.renderer = manylights::Renderer::new(&rig.spy.canvas(), Default::default()).unwrap();
    rig.renderer.prepare(&scene(&document)).unwrap();
    rig.renderer.render(&scene(&document)).unwrap();
    rig.spy.set_lost(false).await;
    assert!(rig.check(&document).lit() > 0.3);
}
