//! Gives a canvas on a page a pixel for each one that it covers.

use crate::scene::json::shown;
use glam::DVec2;
use web_sys::{CssStyleDeclaration, HtmlCanvasElement};

/// Where the picture lies in its canvas, in CSS pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ContentBox {
    /// The padding at the left and the top.
    pub corner: DVec2,
    pub size: DVec2,
}

struct Style(CssStyleDeclaration);

impl Style {
    fn of(element: &HtmlCanvasElement) -> Option<Self> {
        web_sys::window()?.get_computed_style(element).ok()?.map(Self)
    }

    fn pixels(&self, across: &str, down: &str) -> DVec2 {
        let length = |name| js_sys::parse_float(&self.0.get_property_value(name).unwrap_or_default());
        DVec2::new(length(across), length(down))
    }

    /// As `width` and `height` count it, which may be with the padding and the border.
    fn size(&self) -> DVec2 {
        self.pixels("width", "height")
    }
}

fn client_size(element: &HtmlCanvasElement) -> DVec2 {
    DVec2::new(element.client_width().into(), element.client_height().into())
}

fn pixel_size(element: &HtmlCanvasElement) -> DVec2 {
    DVec2::new(element.width().into(), element.height().into())
}

/// `None` for a canvas that is hidden, or in no page.
pub(super) fn content_box(element: &HtmlCanvasElement) -> Option<ContentBox> {
    let style = Style::of(element)?;
    let corner = style.pixels("padding-left", "padding-top");
    let size = client_size(element) - corner - style.pixels("padding-right", "padding-bottom");
    size.cmpgt(DVec2::ZERO).all().then_some(ContentBox { corner, size })
}

/// What a fit came to, and what it depended on.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// In CSS pixels.
    pub size: DVec2,
    pub pixel_ratio: f64,
    /// The canvas's size on the page, its size in pixels, and the ratio that was asked for.
    inputs: (DVec2, DVec2, f64),
}

impl Fit {
    pub fn is_resized(&self, element: &HtmlCanvasElement) -> bool {
        self.inputs.0 != client_size(element)
    }

    /// A canvas that is hidden, or in no page, keeps its size.
    pub fn update(&mut self, element: &HtmlCanvasElement, wanted_ratio: f64, largest_side: f64) {
        let inputs = || (client_size(element), pixel_size(element), wanted_ratio);
        if self.inputs == inputs() {
            return;
        }
        let (size, ratio) = content_box(element).map_or((pixel_size(element), 1.0), |shown| (shown.size, wanted_ratio));
        let pixel_ratio = ratio.min(largest_side / size.max_element());
        let pixels = (size * pixel_ratio).round().max(DVec2::ONE);
        if pixels != pixel_size(element) {
            resize(element, pixels);
        }
        *self = Self { size: size.max(DVec2::ONE), pixel_ratio, inputs: inputs() };
    }
}

/// Where CSS leaves a canvas's size open, it follows that of the pixels, and would grow again with every fit.
fn resize(element: &HtmlCanvasElement, pixels: DVec2) {
    let style = Style::of(element);
    let before = style.as_ref().map(Style::size);
    element.set_width(pixels.x as u32);
    element.set_height(pixels.y as u32);
    let Some((style, before)) = style.zip(before) else { return };
    if (style.size().x - before.x).abs() > 1.0 {
        let _ = element.style().set_property("width", &format!("{}px", shown(before.x as f32)));
    }
    if (style.size().y - before.y).abs() > 1.0 {
        let _ = element
            .style()
            .set_property("aspect-ratio", &format!("{} / {}", shown(before.x as f32), shown(before.y as f32)));
    }
}
