//! Draws a lit scene on the page's first canvas.

use manylights::{Color, Object, PointLight, Result, Scene, Shape, SpotLight};

fn main() -> Result<()> {
    let mut scene = Scene::default();
    scene.add_object(Object { shape: Shape::plane(10.0, 10.0), ..Default::default() })?;
    scene.add_object(Object { shape: Shape::sphere(1.0), position: [0.0, 1.0, 0.0], ..Default::default() })?;
    scene.add_light(SpotLight { position: [3.0, 5.0, 2.0], intensity: 4.0, shadow: true, ..Default::default() })?;
    let lamp = scene.add_light(PointLight { color: Color::srgb(0xffaa55), ..Default::default() })?;
    scene.update_light(lamp, |light| light.position = [-2.0, 2.0, 1.0])?;

    #[cfg(target_arch = "wasm32")]
    {
        use web_sys::wasm_bindgen::JsCast;
        let document = web_sys::window().and_then(|window| window.document()).expect("a page");
        let canvas = document.query_selector("canvas").ok().flatten().expect("a canvas").unchecked_into();
        manylights::Renderer::new(&canvas, Default::default())?.render(&scene)?;
    }
    Ok(())
}
