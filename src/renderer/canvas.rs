//! The canvas: its context, its size, and the events of losing the context.

use crate::frame::Viewport;
use crate::gl::{Gl, is_swiftshader, limit};
use crate::{Code, Error, Result};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlCanvasElement, WebGlContextAttributes};

const EVENTS: [&str; 2] = ["webglcontextlost", "webglcontextrestored"];

pub(super) struct Canvas {
    element: HtmlCanvasElement,
    pub gl: Gl,
    /// Set when the context is lost or restored. GL objects from before are then useless.
    pub interrupted: Rc<Cell<bool>>,
    largest_side: f64,
    eye_plane_gap: f32,
    listener: Closure<dyn Fn(Event)>,
}

impl Canvas {
    pub fn new(element: &HtmlCanvasElement, antialias: bool, on_restored: Rc<dyn Fn()>) -> Result<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_antialias(antialias);
        let context = element.get_context_with_context_options("webgl2", &attributes).ok().flatten();
        let cause =
            "WebGL2 is not available: this browser lacks it or has it turned off, or the canvas has another context";
        let gl: Gl = context.ok_or_else(|| Error::new(Code::Context, cause))?.unchecked_into();

        let interrupted = Rc::new(Cell::new(false));
        let flag = interrupted.clone();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // Or the context would never be restored.
            event.prevent_default();
            flag.set(true);
            if event.type_() == EVENTS[1] {
                on_restored();
            }
        });
        for name in EVENTS {
            let _ = element.add_event_listener_with_callback(name, listener.as_ref().unchecked_ref());
        }
        Ok(Self { element: element.clone(), gl, interrupted, largest_side: 0.0, eye_plane_gap: 0.0, listener })
    }

    /// Asks what the driver can do. A lost context cannot say, and a restored one may be on another GPU.
    pub fn read_limits(&mut self) {
        let gl = &self.gl;
        self.largest_side =
            limit(gl, Gl::MAX_RENDERBUFFER_SIZE, 2048).min(limit(gl, Gl::MAX_TEXTURE_SIZE, 2048)).into();
        self.eye_plane_gap = if is_swiftshader(gl) { 0.003 } else { 0.0 };
    }

    /// Gives the canvas a pixel for each one that it covers. One that is hidden or in no page keeps its size.
    pub fn fit(&self, pixel_ratio: Option<f32>) -> Viewport {
        let element = &self.element;
        let device_ratio = || web_sys::window().map_or(1.0, |window| window.device_pixel_ratio());
        let mut pixel_ratio = pixel_ratio.map_or_else(device_ratio, f64::from);
        let (mut width, mut height) = (f64::from(element.client_width()), f64::from(element.client_height()));
        let shown = width > 0.0 && height > 0.0;
        if !shown {
            (width, height, pixel_ratio) = (element.width().into(), element.height().into(), 1.0);
        }
        pixel_ratio = pixel_ratio.min(self.largest_side / width.max(height));
        let [columns, rows] = [width, height].map(|side| ((side * pixel_ratio + 0.5) as u32).max(1));
        if (columns, rows) != (element.width(), element.height()) {
            element.set_width(columns);
            element.set_height(rows);
            // With no CSS size, a canvas takes that of its pixels, and would grow again in every frame.
            if shown && (f64::from(element.client_width()) - width).abs() > 1.0 {
                let _ = element.style().set_property("width", &format!("{}px", width as u32));
            }
        }
        let (columns, rows) = (self.gl.drawing_buffer_width().max(1), self.gl.drawing_buffer_height().max(1));
        let aspect = (width.max(1.0) / height.max(1.0)) as f32;
        Viewport {
            width: columns as u32,
            height: rows as u32,
            pixel_ratio: pixel_ratio as f32,
            aspect,
            eye_plane_gap: self.eye_plane_gap,
        }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        for name in EVENTS {
            let _ = self.element.remove_event_listener_with_callback(name, self.listener.as_ref().unchecked_ref());
        }
    }
}
