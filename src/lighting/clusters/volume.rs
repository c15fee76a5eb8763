//! Clusters for an engine whose surfaces may be anywhere in view: one bulky grid, through all that the lights reach.

use super::{BULKY, Clusters, cells};
use crate::blocks::LightProps;
use crate::lighting::{Surfaces, View};

/// Cells are finer than the renderer's, since three.js's materials cost more a light. Found by timing.
const DETAIL: f32 = 2.0;

impl Clusters {
    /// Gives any point in view a cell, with those of the lights that are `on`. Those with no end are listed as suns are.
    pub fn build_volume(&mut self, lights: &[LightProps], on: impl Fn(&LightProps) -> bool, view: &View) {
        self.lists.clear();
        let lights_on = || lights.iter().enumerate().filter(|(_, light)| on(light));
        let has_end = |(_, light): &(usize, &LightProps)| light.inverse_range > 0.0;
        self.lists.extend(lights_on().filter(|light| !has_end(light)).map(|(index, _)| index as u16));
        self.in_view.gather(lights_on().filter(has_end), view, &mut self.lists);
        let mut volume = Surfaces::default();
        if !self.in_view.lights.is_empty() {
            volume.add(BULKY, self.in_view.bounds);
        }
        self.lay_out_bricks(&volume, view);

        // Bricks lie behind each other, and a pixel shows only one of them.
        let lit = self.grids[BULKY].bricks.iter().filter(|brick| !brick.candidates().is_empty());
        let covered: f32 = lit.map(|brick| cells::pixels(brick, view)).sum();
        let shown = (view.width * view.height / covered).min(1.0);
        self.fit_cells(lights, view, DETAIL * shown);
    }

    /// Where the one grid lies: its corner, its bricks per metre, and its bricks a side with the number of the first.
    pub fn volume_rows(&self) -> [[f32; 4]; 3] {
        [&self.grid_rows.corners, &self.grid_rows.bricks_per_metre, &self.grid_rows.sizes].map(|rows| rows[BULKY])
    }
}
