//! Keeps the page alive while the driver compiles. The last picture stays, and a notice says what the page waits for.

use super::browser::{now, update_text};
use crate::dom::{get, set_attribute, show};
use crate::studio::labels::counted;
use manylights::{Compiling, Renderer, Result, Scene};

/// A wait in the background that is shorter than this many milliseconds is not worth a notice.
const UNNOTICED: f64 = 150.0;
/// A driver that cannot compile in the background stops the page. So the notice gets this many frames to be painted.
const FRAMES_TO_PAINT: u32 = 2;
/// Such a driver is given no further program once a frame has taken this many milliseconds.
const LONGEST_FRAME: f64 = 30.0;

#[derive(Default)]
pub struct Wait {
    /// When it began, and the frames since.
    progress: Option<(f64, u32)>,
}

impl Wait {
    /// Whether the scene can be drawn now without a stall. If not, ask again in the next frame.
    pub fn is_over(&mut self, renderer: &mut Renderer, scene: &Scene) -> Result<bool> {
        let (start, (since, frames)) = (now(), self.progress.unwrap_or((now(), 0)));
        let mut compiling = renderer.compiling(scene)?;
        let is_blocking = !renderer.compiles_in_background();
        while compiling.is_some() && is_blocking && frames >= FRAMES_TO_PAINT && now() - start < LONGEST_FRAME {
            renderer.compile_next(scene).inspect_err(|_| show_notice(None))?;
            compiling = renderer.compiling(scene)?;
        }
        if compiling.is_some() || self.progress.is_some() {
            set_attribute(&get("canvas"), "aria-busy", compiling.is_some());
            show_notice(compiling.as_ref().filter(|_| is_blocking || start - since >= UNNOTICED));
        }
        self.progress = compiling.is_some().then_some((since, frames + 1));
        Ok(compiling.is_none())
    }
}

fn show_notice(compiling: Option<&Compiling>) {
    let notice = get("#compiling");
    if let Some(Compiling { purpose, programs }) = compiling {
        update_text(&notice, &format!("Compiling the shaders for {purpose}: {} to go.", counted(*programs, "program")));
    }
    show(&notice, compiling.is_some());
}
