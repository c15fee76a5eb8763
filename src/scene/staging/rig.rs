//! Lights a model that brings no lights.

use crate::geometry::Bounds;
use crate::scene::{Change, Edit, Environment, Id, Sky};
use crate::{Color, Light, LightKind, Result, Scene};
use glam::Vec3A;

impl Scene {
    /// Adds [`Scene::three_point_rig`] and, unless the scene has a sky, [`Scene::rig_sky`].
    pub fn add_rig(&mut self, bounds: Bounds) -> Result<Edit> {
        let sky = Some(self.environment.sky.clone().unwrap_or_else(|| self.rig_sky()));
        let mut changes = vec![Change::Environment(Environment { sky, ..self.environment.clone() })];
        changes.extend(self.three_point_rig(bounds).map(|light| Change::Light(Id::fresh(), Some(light))));
        self.apply(Edit(changes))
    }

    /// The studio, for the scene's exposure: enough for metals to show, and too little to flatten the rig's shading.
    pub fn rig_sky(&self) -> Sky {
        Sky { intensity: 0.3 / self.usable_exposure(), ..Sky::default() }
    }

    /// Key, fill and rim spots for what lies in `bounds`, placed for the scene's camera and exposure.
    pub fn three_point_rig(&self, bounds: Bounds) -> [Light; 3] {
        let radius = if !bounds.is_empty() && bounds.radius() > 0.0 { bounds.radius() } else { 1.0 };
        let spot = |name: &str, in_view: [f32; 3], color, intensity: f32| Light {
            kind: LightKind::Spot,
            name: name.into(),
            color: Color(color),
            intensity: intensity / self.usable_exposure(),
            position: (bounds.centre() + self.camera.axes() * Vec3A::from(in_view) * radius).into(),
            target: bounds.centre().into(),
            // Each stands three radii away: at a quarter of its range, where half of it arrives.
            range: 12.0 * radius,
            ..Light::default()
        };
        [
            Light { shadow: true, ..spot("Key", [-1.7, 1.4, 2.0], [1.0, 0.95, 0.88], 1.7) },
            spot("Fill", [2.1, -0.5, 2.1], [0.85, 0.92, 1.0], 0.6),
            spot("Rim", [1.4, 1.4, -2.2], [1.0; 3], 1.1),
        ]
    }
}
