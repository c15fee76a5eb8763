//! Opens a preset, at once or when the worker has made it.

use super::browser::dialog;
use super::{App, Outcome, act, later, worker};
use crate::dom::get;
use crate::presets::{self, IN_PAGE};
use crate::studio::Identity;
use manylights::Scene;
use web_sys::Element;

fn identity(name: &str) -> Identity {
    Identity::new(&get::<Element>(&format!("[data-with={name}] b")).text_content().unwrap_or_default())
}

/// One of those that the page makes itself.
pub fn at_hand(name: &str, aspect: f32) -> Outcome<(Scene, Identity)> {
    Ok((presets::framed(presets::make(name, &IN_PAGE)?, aspect)?, identity(name)))
}

impl App {
    pub(super) fn open_preset(&mut self, name: &str) -> Outcome {
        if let Ok((scene, identity)) = at_hand(name, self.viewport.aspect()) {
            return self.begin(scene, identity).map(drop);
        }
        let (identity, name) = (identity(name), name.into());
        dialog("scenes").close();
        later(async move {
            if let Some(reply) = worker::run(&format!("Building {}", identity.title), "preset", &name).await? {
                act(move |app| {
                    app.begin(presets::framed(reply.document()?, app.viewport.aspect())?, identity).map(drop)
                });
            }
            Ok(())
        });
        Ok(())
    }
}
