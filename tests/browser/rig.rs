//! The test rig: a renderer on a watched canvas, and the pictures that it takes.

use manylights::{Document, Options, Renderer, Scene};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(module = "/tests/browser/spy.js")]
extern "C" {
    pub type Spy;
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, height: usize, antialias: bool) -> Spy;
    #[wasm_bindgen(method, getter)]
    pub fn canvas(this: &Spy) -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    pub fn live(this: &Spy) -> i32;
    #[wasm_bindgen(method, setter, js_name = driverName)]
    pub fn set_driver_name(this: &Spy, name: &str);
    #[wasm_bindgen(method, setter, js_name = hasFloatTargets)]
    pub fn set_has_float_targets(this: &Spy, has: bool);
    #[wasm_bindgen(method, setter, js_name = roundsDepthsApart)]
    pub fn set_rounds_depths_apart(this: &Spy, apart: bool);
    #[wasm_bindgen(method)]
    pub async fn sleep(this: &Spy, milliseconds: u32);
    #[wasm_bindgen(method, js_name = lightsAreBound)]
    pub fn lights_are_bound(this: &Spy) -> bool;
    #[wasm_bindgen(method, js_name = passTime)]
    pub fn pass_time(this: &Spy, milliseconds: f64);
    #[wasm_bindgen(method, js_name = compileInBackground)]
    pub fn compile_in_background(this: &Spy);
    #[wasm_bindgen(method, js_name = finishCompiling)]
    pub fn finish_compiling(this: &Spy);
    #[wasm_bindgen(method, js_name = programSource)]
    pub fn program_source(this: &Spy) -> String;
    #[wasm_bindgen(method)]
    pub fn take(this: &Spy, call: &str) -> usize;
    #[wasm_bindgen(method)]
    pub fn pixels(this: &Spy) -> Vec<u8>;
    #[wasm_bindgen(method, js_name = lightBytes)]
    pub fn light_bytes(this: &Spy, length: usize) -> Vec<u8>;
    #[wasm_bindgen(method)]
    pub fn offset(this: &Spy, program: &web_sys::WebGlProgram, name: &str) -> i32;
    #[wasm_bindgen(method, js_name = setLost)]
    pub async fn set_lost(this: &Spy, lost: bool);
    #[wasm_bindgen(method)]
    fn release(this: &Spy);
}

pub struct Rig {
    pub renderer: Renderer,
    pub spy: Spy,
}

impl Rig {
    pub fn new(width: usize, height: usize) -> Self {
        Self::on(Spy::new(width, height, false))
    }

    pub fn on(spy: Spy) -> Self {
        Self { renderer: Renderer::new(&spy.canvas(), Options::default()).unwrap(), spy }
    }

    pub fn gl(&self) -> manylights::gl::Gl {
        self.spy.canvas().get_context("webgl2").unwrap().unwrap().unchecked_into()
    }

    pub fn draw(&mut self, scene: &Scene) -> Picture {
        self.renderer.render(scene).unwrap();
        Picture { width: self.spy.canvas().width() as usize, bytes: self.spy.pixels() }
    }

    pub fn shoot(&mut self, document: &Value) -> Picture {
        self.draw(&scene(document))
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        self.spy.release();
    }
}

pub struct Picture {
    pub width: usize,
    /// RGBA, from the bottom row.
    pub bytes: Vec<u8>,
}

impl Picture {
    pub fn height(&self) -> usize {
        self.bytes.len() / 4 / self.width
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.bytes.as_chunks().0[y * self.width + x]
    }

    pub fn centre(&self) -> [u8; 4] {
        self.at(self.width / 2, self.height() / 2)
    }

    /// The pixels with a channel more than `tolerance` from the other's.
    pub fn differing(&self, other: &Self, tolerance: u8) -> usize {
        assert_eq!(self.bytes.len(), other.bytes.len());
        let pairs = self.bytes.chunks(4).zip(other.bytes.chunks(4));
        pairs.filter(|(ours, theirs)| ours.iter().zip(*theirs).any(|(a, b)| a.abs_diff(*b) > tolerance)).count()
    }

    /// The share of pixels that are not black.
    pub fn lit(&self) -> f64 {
        let lit = self.bytes.chunks(4).filter(|pixel| pixel[..3].iter().any(|&channel| channel > 8)).count();
        lit as f64 / (self.bytes.len() / 4) as f64
    }
}

pub fn scene(document: &Value) -> Scene {
    Scene::from_document(Document::from_json(&document.to_string()).unwrap()).unwrap()
}

/// `base` with the keys of `changes` in place of its own.
pub fn with(mut base: Value, changes: Value) -> Value {
    changes.as_object().unwrap().iter().for_each(|(key, value)| base[key] = value.clone());
    base
}

pub fn sphere(position: [f64; 3], radius: f64) -> Value {
    json!({ "shape": { "type": "sphere", "radius": radius, "segments": 192, "rings": 96 }, "position": position, "material": "m" })
}

pub fn block(position: [f64; 3], size: [f64; 3]) -> Value {
    json!({ "shape": { "type": "box", "size": size }, "position": position, "material": "m" })
}

pub fn floor(side: f64) -> Value {
    json!({ "shape": { "type": "plane", "width": side, "depth": side }, "position": [0, 0, 0], "material": "m" })
}

pub fn camera(position: [f64; 3], target: [f64; 3]) -> Value {
    json!({ "position": position, "target": target, "fovY": 50, "near": 0.01, "far": 400 })
}

pub fn point(position: [f64; 3], range: f64, intensity: f64) -> Value {
    json!({ "type": "point", "position": position, "range": range, "intensity": intensity, "color": [1, 1, 1], "attenuation": [0, 0, 1] })
}

pub fn spot(position: [f64; 3], target: [f64; 3], inner: f64, outer: f64) -> Value {
    with(
        point(position, 15.0, 12.0),
        json!({ "type": "spot", "target": target, "innerAngle": inner, "outerAngle": outer }),
    )
}

pub fn sun(position: [f64; 3], intensity: f64) -> Value {
    json!({ "type": "directional", "position": position, "target": [0, 0, 0], "intensity": intensity, "color": [1, 0.9, 0.8] })
}

/// A floor, a ball and a box under `lights`, with every value that the reference needs spelt out.
pub fn stage(lights: Vec<Value>) -> Value {
    json!({
        "version": 2,
        "camera": camera([0.0, 4.0, 8.0], [0.0; 3]),
        "ambient": [0.01, 0.01, 0.02],
        "exposure": 1,
        "materials": { "m": { "diffuse": [0.7, 0.6, 0.5], "specular": [0.3, 0.3, 0.3], "shininess": 16, "emissive": [0, 0, 0] } },
        "objects": [floor(14.0), sphere([-1.0, 1.0, 0.0], 1.0), block([2.0, 0.5, 1.0], [1.0; 3])],
        "lights": lights,
    })
}

/// Lights of all kinds over a square floor, with about six reaching each point.
pub fn swarm(count: usize, side: f64, seed: u64) -> Vec<Value> {
    let mut random = fastrand::Rng::with_seed(seed);
    let typical = side * (2.0 / count as f64).sqrt();
    let light = |index: usize| {
        let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
        let range = typical * between(0.5, 1.5);
        let [x, y, z] = [between(-0.5, 0.5) * side, between(0.2, 0.6) * range, between(-0.5, 0.5) * side];
        let color = [between(0.1, 1.0), between(0.1, 1.0), between(0.1, 1.0)];
        let own = json!({ "color": color, "range": range, "intensity": 0.05 * range * range });
        let aim = [x + between(-1.0, 1.0), y - between(0.2, 1.0), z + between(-1.0, 1.0)];
        match index % 50 {
            7 if index < 200 => sun([x, 3.0, z], 0.02),
            _ if index.is_multiple_of(3) => with(spot([x, y, z], aim, 5.0, between(25.0, 90.0)), own),
            _ => with(point([x, y, z], range, 0.0), own),
        }
    };
    (0..count).map(light).collect()
}
