//! What is drawn over the picture: handles, rings round the selection, the box, and the light meter.

use super::browser::{flag, update_text};
use super::{App, Outcome};
use crate::dom::{find, get, set_attribute, show};
use crate::studio::fields::significant;
use crate::studio::gizmo::Handle;
use crate::studio::labels::with_commas;
use manylights::glam::Vec2;
use manylights::shader::View;
use web_sys::Element;

/// Past this many, selected things get no ring.
const MOST_RINGS: usize = 200;

/// An SVG path that has each point between `before` and `after`.
fn path(points: &[Vec2], before: &str, after: &str) -> String {
    points.iter().map(|point| format!("{before}{} {}{after}", point.x, point.y)).collect()
}

fn line(points: &[Vec2]) -> String {
    path(points, "L", "").replacen('L', "M", 1)
}

fn put(element: &Element, place: Option<Vec2>) {
    show(element, place.is_some());
    place.iter().for_each(|place| set_attribute(element, "transform", format!("translate({} {})", place.x, place.y)));
}

impl App {
    pub(super) fn show_overlay(&self) {
        let (lens, overlay, viewport) = (self.lens(), get::<Element>("#handles"), &self.viewport);
        flag(&viewport.element, "data-aiming", viewport.aiming || viewport.selecting);
        flag(&viewport.element, "data-through", viewport.through);
        show(&get("#through"), viewport.through);
        let helps = self.renderer.display.markers && !viewport.through;
        for (handle, name) in Handle::ALL {
            let element: Element = find(&overlay, &format!("[data-handle={name}]"));
            let drawn = self.studio.drawn(&lens, handle).filter(|_| helps && !viewport.aiming);
            put(&element, drawn.as_ref().map(|drawn| drawn.place));
            let Some(drawn) = drawn else { continue };
            flag(&element, "data-away", drawn.is_away);
            if !drawn.line.is_empty() {
                set_attribute(&find(&element, "path"), "d", line(&drawn.line));
            }
        }
        let rings = self.studio.selected_places(&lens, if helps { MOST_RINGS } else { 0 });
        set_attribute(&get("#rings"), "d", path(&rings, "M", "m-8 0a8 8 0 0 0 16 0a8 8 0 0 0-16 0"));
        let corners = viewport.selection_box().map(|[a, b]| [a, a.with_x(b.x), b, a.with_y(b.y), a]);
        set_attribute(&get("#box"), "d", corners.map(|corners| line(&corners)).unwrap_or_default());
    }

    /// In the lux view, reads the surface under the pointer as it is lit at this moment.
    pub(super) fn show_meter(&mut self) -> Outcome {
        let lens = (self.renderer.display.view == View::Lux).then(|| self.lens());
        let place = lens.as_ref().map(|lens| self.viewport.pointer.unwrap_or(lens.size / 2.0));
        put(&get("#probe"), place);
        let Some((lens, place)) = lens.zip(place) else { return Ok(()) };
        let mut lux = None;
        self.show.with_scene(&mut self.studio, &mut |scene| {
            lux = lens.hit(scene, place)?.map(|hit| scene.illuminance(hit.point.into(), hit.normal.into()));
            Ok(())
        })?;
        let text = match lux {
            Some(lux @ 1000.0..) => with_commas(lux.round() as usize) + " lx",
            Some(lux) => format!("{} lx", significant(lux, 3)),
            None => "no surface".into(),
        };
        update_text(&get("#meter"), &text);
        Ok(())
    }
}
