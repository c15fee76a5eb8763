//! The canvas: its context, its size, and the events of losing the context.

use super::fit::{ContentBox, Fit, content_box};
use crate::frame::Viewport;
use crate::gl::{Gl, limit};
use crate::{Code, Error, Result};
use glam::DVec2;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlCanvasElement, WebGlContextAttributes};

const LOST: &str = "webglcontextlost";
const RESTORED: &str = "webglcontextrestored";

pub(super) struct Canvas {
    /// Or an `OffscreenCanvas`, which has the same context, events, width and height.
    element: HtmlCanvasElement,
    is_offscreen: bool,
    pub gl: Gl,
    /// Set when the context is lost or restored. GL objects from before are then useless.
    pub interrupted: Rc<Cell<bool>>,
    largest_side: f64,
    fit: Fit,
    listener: Closure<dyn Fn(Event)>,
}

impl Canvas {
    pub fn new(
        element: &HtmlCanvasElement,
        is_offscreen: bool,
        antialias: bool,
        on_restored: Rc<dyn Fn()>,
    ) -> Result<Self> {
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
            if event.type_() == RESTORED {
                on_restored();
            }
        });
        for name in [LOST, RESTORED] {
            let _ = element.add_event_listener_with_callback(name, listener.as_ref().unchecked_ref());
        }
        Ok(Self {
            element: element.clone(),
            is_offscreen,
            gl,
            interrupted,
            largest_side: 0.0,
            fit: Fit::default(),
            listener,
        })
    }

    /// Asks what the driver can do. A lost context cannot say, and a restored one may be on another GPU.
    pub fn read_limits(&mut self) {
        let gl = &self.gl;
        self.largest_side =
            limit(gl, Gl::MAX_RENDERBUFFER_SIZE, 2048).min(limit(gl, Gl::MAX_TEXTURE_SIZE, 2048)).into();
        self.fit = Fit::default();
    }

    /// Where the picture lies. For a canvas that is not on show, a CSS pixel is one of its own.
    pub fn content_box(&self) -> ContentBox {
        let shown = if self.is_offscreen { None } else { content_box(&self.element) };
        let size = DVec2::new(self.element.width().into(), self.element.height().into()).max(DVec2::ONE);
        shown.unwrap_or(ContentBox { corner: DVec2::ZERO, size })
    }

    pub fn is_resized(&self) -> bool {
        !self.is_offscreen && self.fit.is_resized(&self.element)
    }

    /// Gives a canvas on a page a pixel for each one that it covers. Any other keeps its size.
    pub fn fit(&mut self, pixel_ratio: Option<f32>) -> Viewport {
        let (size, pixel_ratio) = if self.is_offscreen {
            (self.content_box().size, pixel_ratio.unwrap_or(1.0))
        } else {
            let device_ratio = || web_sys::window().map_or(1.0, |window| window.device_pixel_ratio());
            self.fit.update(&self.element, pixel_ratio.map_or_else(device_ratio, f64::from), self.largest_side);
            (self.fit.size, self.fit.pixel_ratio as f32)
        };
        let [width, height] =
            [self.gl.drawing_buffer_width(), self.gl.drawing_buffer_height()].map(|it| it.max(1) as u32);
        Viewport { width, height, pixel_ratio, aspect: (size.x / size.y) as f32 }
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        for name in [LOST, RESTORED] {
            let _ = self.element.remove_event_listener_with_callback(name, self.listener.as_ref().unchecked_ref());
        }
    }
}
