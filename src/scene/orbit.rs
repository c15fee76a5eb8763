//! Turns pointer input into camera moves. It knows nothing of the DOM.

use super::Camera;
use crate::angle::turn_about;
use glam::{Vec2, Vec3, Vec3A};
use std::f32::consts::{FRAC_PI_2, PI};

impl Camera {
    /// Swung round its target by these radians, to the right and upwards. It stops short of the poles.
    pub fn orbited(&self, right: f32, up: f32) -> Self {
        const STEEPEST: f32 = FRAC_PI_2 - 0.01;
        let axes = self.axes();
        let height = axes.z_axis.y.atan2(axes.y_axis.y);
        let rise = (height + up).clamp(-STEEPEST, STEEPEST) - height;
        let turn = turn_about(Vec3::Y, right.to_degrees()) * turn_about(axes.x_axis.into(), -rise.to_degrees());
        Self { position: (Vec3A::from(self.target) + turn * self.arm()).into(), ..*self }
    }

    /// Slid to the right and upwards, by shares of the picture's height.
    pub fn panned(&self, right: f32, up: f32) -> Self {
        let step = self.axes() * Vec3A::new(right, up, 0.0) * (2.0 * self.half_height() * self.arm().length());
        let slide = |point| (Vec3A::from(point) + step).into();
        Self { position: slide(self.position), target: slide(self.target), ..*self }
    }

    /// `factor` times as far from its target. The near and far planes go along, so that nothing is cut off.
    pub fn zoomed(&self, factor: f32) -> Self {
        let (target, distance) = (Vec3A::from(self.target), self.arm().length());
        // Any closer, and rounding would merge the eye with the target.
        let closest = target.abs().max_element().max(self.far * 0.01) * 1e-4;
        let factor = factor.max((closest / distance).min(1.0));
        let near = self.near * factor;
        let far = (self.far + distance * (factor - 1.0)).max(2.0 * near);
        Self { position: (target + self.arm() * factor).into(), near, far, ..*self }
    }

    fn arm(&self) -> Vec3A {
        Vec3A::from(self.position) - Vec3A::from(self.target)
    }
}

/// Orbit controls: one pointer orbits or pans, two pan and pinch. Positions are in heights of the canvas.
#[derive(Debug, Default)]
pub struct Orbit {
    pointers: Vec<(i32, Vec2)>,
    pans: bool,
}

impl Orbit {
    /// A pointer went down. If it `pans`, it slides the camera instead of swinging it.
    pub fn press(&mut self, pointer: i32, x: f32, y: f32, pans: bool) {
        self.release(pointer);
        self.pointers.push((pointer, Vec2::new(x, y)));
        self.pans = pans;
    }

    /// A pointer went up, or was cancelled.
    pub fn release(&mut self, pointer: i32) {
        self.pointers.retain(|(id, _)| *id != pointer);
    }

    /// A pointer moved. Gives the new camera if that pointer is down.
    pub fn drag(&mut self, camera: &Camera, pointer: i32, x: f32, y: f32) -> Option<Camera> {
        let to = Vec2::new(x, y);
        let from = std::mem::replace(&mut self.pointers.iter_mut().find(|(id, _)| *id == pointer)?.1, to);
        let step = to - from;
        Some(match self.pointers.iter().find(|(id, _)| *id != pointer) {
            Some(&(_, other)) => {
                let pinch = from.distance(other).max(0.01) / to.distance(other).max(0.01);
                camera.panned(-step.x / 2.0, step.y / 2.0).zoomed(pinch)
            }
            None if self.pans => camera.panned(-step.x, step.y),
            None => camera.orbited(-step.x * PI, step.y * PI),
        })
    }

    /// The camera after a wheel event with this `deltaY` and `deltaMode`.
    pub fn wheel(camera: &Camera, delta: f32, mode: u32) -> Camera {
        let pixels = if mode == 0 { delta } else { delta * 30.0 };
        camera.zoomed(1.0015f32.powf(pixels.clamp(-300.0, 300.0)))
    }
}
