//! Draws when something has changed, and at no other time.

use super::browser::{Timer, now, update_text};
use super::compiling::Wait;
use super::export::WantedPicture;
use super::{App, Outcome, act, with_app};
use crate::dom::{get, listen, show, window};
use crate::studio::Subject;
use crate::studio::labels::counted;
use js_sys::Function;
use manylights::{Camera, Display, Stats};
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Milliseconds between updates of the readout, while lights move.
const READOUT_EVERY: f64 = 400.0;

/// All that a picture follows from, but for motion.
#[derive(PartialEq)]
struct Picture {
    revision: u64,
    display: Display,
    solo: Option<Subject>,
    camera: Option<Camera>,
}

pub struct Frames {
    callback: Function,
    requested: bool,
    /// Whether the panel may be out of date.
    touched: bool,
    drawn: Option<Picture>,
    /// When the frame before began, if it asked for this one.
    previous: Option<f64>,
    /// When the readout last changed, and the frames since.
    tally: (f64, u32),
    /// The last frame's milliseconds in the renderer, and its lights.
    work: f64,
    lights: usize,
    wait: Wait,
    /// The pictures to save when a frame can next be drawn.
    pub wanted: Vec<WantedPicture>,
    idle: Timer,
}

impl Frames {
    pub fn new() -> Self {
        let resized = Closure::<dyn Fn()>::new(|| act(App::redraw)).into_js_value();
        ResizeObserver::new(resized.unchecked_ref()).unwrap_throw().observe(&get("canvas"));
        watch_pixel_ratio();
        let callback = Closure::<dyn Fn(f64)>::new(|time| with_app(Box::new(move |app| app.frame(time))));
        Self {
            callback: callback.into_js_value().unchecked_into(),
            requested: false,
            touched: true,
            drawn: None,
            previous: None,
            tally: (0.0, 0),
            work: 0.0,
            lights: 0,
            wait: Wait::default(),
            wanted: Vec::new(),
            idle: Timer::new(App::warm_up),
        }
    }

    fn request(&mut self) {
        self.requested = self.requested || window().request_animation_frame(&self.callback).is_ok();
    }

    /// While lights move it waits for some frames to count, unless their number has changed.
    fn read_out(&mut self, stats: &Stats, time: f64) {
        let (since, frames) = (time - self.tally.0, self.tally.1 + 1);
        self.tally.1 = frames;
        let is_as_many = std::mem::replace(&mut self.lights, stats.lights) == stats.lights;
        if self.previous.is_some() && since < READOUT_EVERY && is_as_many {
            return;
        }
        let mut text =
            format!("{} · {} ms CPU", counted(stats.lights, "light"), (self.work * 10.0).round() as f32 / 10.0);
        if self.previous.is_some() {
            text += &format!(" · {} fps", (1000.0 * f64::from(frames) / since.max(1.0)).round() as u32);
        }
        update_text(&get("#readout"), &text);
        self.tally = (time, 0);

        let (names, note) = (&stats.without_shadow, get::<Element>("#unshadowed"));
        let more = if names.len() > 6 { format!(" and {} more", names.len() - 6) } else { String::new() };
        update_text(&note, &format!("No room for the shadow of {}{more}.", names[..names.len().min(6)].join(", ")));
        show(&note, !names.is_empty());
        show(&get("#degraded"), stats.degraded.is_some());
        update_text(&get("#degraded span"), stats.degraded.unwrap_or_default());
    }
}

/// A move to another screen can change the ratio and nothing else.
fn watch_pixel_ratio() {
    let query = format!("(resolution: {}dppx)", window().device_pixel_ratio() as f32);
    let Ok(Some(media)) = window().match_media(&query) else { return };
    let first = std::cell::Cell::new(true);
    listen(&media, "change", move |_| {
        if first.take() {
            watch_pixel_ratio();
            act(App::redraw);
        }
    });
}

impl App {
    pub(super) fn touch(&mut self) {
        self.frames.touched = true;
        self.frames.request();
        self.autosave.follow(&mut self.studio);
    }

    /// For when the picture is out of date though the scene is the same.
    pub(super) fn redraw(&mut self) -> Outcome {
        self.frames.drawn = None;
        Ok(())
    }

    pub(super) fn draw(&mut self) -> Outcome {
        Ok(self.show.with_scene(&mut self.studio, &mut |scene| self.renderer.render(scene))?)
    }

    /// Draws unless a program is missing, and says whether it did.
    fn draw_if_compiled(&mut self) -> Outcome<bool> {
        let mut is_compiled = false;
        self.show.with_scene(&mut self.studio, &mut |scene| {
            is_compiled = self.frames.wait.is_over(&mut self.renderer, scene)?;
            if is_compiled { self.renderer.render(scene) } else { Ok(()) }
        })?;
        Ok(is_compiled)
    }

    /// A driver that cannot compile in the background would stop the page for programs that it may never need.
    fn warm_up(&mut self) -> Outcome {
        if self.renderer.compiles_in_background() {
            self.renderer.warm_up()?;
        }
        Ok(())
    }

    /// Brings all but the picture up to date.
    pub(super) fn show_panel(&mut self) -> Outcome {
        self.follow_tour();
        self.show_buttons();
        let has_outline = self.renderer.display.markers && !self.viewport.through;
        self.renderer.display.selected = self.studio.light().map(|(id, _)| id).filter(|_| has_outline);
        self.show.camera = self.viewport.through.then(|| self.lens().camera);
        self.show_overlay();
        self.list.show(&self.studio);
        self.drop_stale_input()?;
        if self.panel.show(&self.studio, &self.list.listing, self.input.typed.as_ref())
            || self.list.listing.is_searching()
        {
            self.frames.touched = true;
            self.frames.request();
        }
        Ok(())
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture {
            revision: self.studio.scene().revisions().any,
            display: self.renderer.display.clone(),
            solo: self.show.solo.then(|| self.studio.selection_subject()),
            camera: self.show.camera.clone(),
        })
    }

    fn frame(&mut self, time: f64) -> Outcome {
        self.frames.requested = false;
        let touched = std::mem::take(&mut self.frames.touched);
        if touched {
            self.show_panel()?;
        }
        let seconds = self.frames.previous.map_or(0.016, |previous| (time - previous).max(1.0) / 1000.0);
        let moved = self.show.advance(&self.studio, seconds as f32);
        let (changed, stopped) =
            (self.frames.drawn != self.picture(), self.frames.previous.take_if(|_| !moved).is_some());
        if moved || changed {
            let start = now();
            // Motion alone needs no new program.
            if !changed {
                self.draw()?;
            } else if !self.draw_if_compiled()? {
                (self.frames.drawn, self.frames.previous) = (None, None);
                self.frames.request();
                return Ok(());
            }
            self.frames.work = now() - start;
        }
        if moved || changed || stopped {
            self.frames.read_out(self.renderer.stats(), time);
        }
        if changed {
            self.frames.idle.restart(1000);
        }
        if moved || changed || touched {
            self.bytes.show(&self.studio, &self.renderer, self.show.solo, moved || changed);
            self.show_meter()?;
        }
        // Last, since posing the lights for a look moves the scene's revision.
        self.frames.drawn = self.picture();
        self.frames.previous = moved.then_some(time);
        if moved {
            self.frames.request();
        }
        for wanted in std::mem::take(&mut self.frames.wanted) {
            self.snap(wanted).err().iter().for_each(super::notice::failure);
            self.frames.request();
        }
        Ok(())
    }
}
