//! Cookies that are made in code. Each is small and has few shades, so that a scene with it still fits in a link.

use manylights::Image;
use manylights::glam::Vec2;

/// Whether light passes at a point of the square, which runs from -1 to 1.
type Stencil = fn(Vec2) -> bool;

/// Each with the name that it takes in a scene, and its pixels a side.
const ALL: [(&str, u32, Stencil); 3] = [(BLINDS, 64, blinds), (LEAVES, 128, leaves), (WINDOW, 64, window)];

pub const BLINDS: &str = "Blinds cookie";
pub const LEAVES: &str = "Leaves cookie";
pub const WINDOW: &str = "Window cookie";

pub fn is_ours(name: &str) -> bool {
    ALL.iter().any(|cookie| cookie.0 == name)
}

pub fn make(name: &str) -> Option<Image> {
    let (_, side, stencil) = ALL.into_iter().find(|cookie| cookie.0 == name)?;
    let mut pixels = Vec::new();
    for at in 0..side * side {
        let corner = Vec2::new((at % side) as f32, (at / side) as f32);
        let passes = |sample: &&[f32; 2]| stencil((corner + Vec2::from(**sample)) * 2.0 / side as f32 - 1.0);
        let grey = [0, 188, 255][[[0.25, 0.25], [0.75, 0.75]].iter().filter(passes).count()];
        pixels.extend([grey, grey, grey, 255]);
    }
    Some(Image::pixels(side, side, pixels))
}

fn blinds(at: Vec2) -> bool {
    let is_cord = (at.x.abs() - 0.4).abs() < 0.015;
    at.abs().max_element() < 0.69 && ((at.y + 1.0) * 32.0 / 5.0).fract() < 0.6 && !is_cord
}

/// Six panes.
fn window(at: Vec2) -> bool {
    let Vec2 { x, y } = at.abs();
    (0.03..0.53).contains(&x) && y < 0.75 && (y - 0.25).abs() > 0.03
}

/// A leaf lies at a chance angle near each crossing of a grid.
fn leaves(at: Vec2) -> bool {
    let at = at * 6.0;
    !(0..9u8).any(|neighbour| {
        let crossing = at.round() + Vec2::new(f32::from(neighbour % 3), f32::from(neighbour / 3)) - 1.0;
        let seed = ((crossing.dot(Vec2::new(1.0, 57.0)) + 999.0) as u32).wrapping_mul(2_654_435_761);
        let [x, y, turn, size] =
            (seed ^ seed >> 15).wrapping_mul(2_246_822_519).to_le_bytes().map(|it| f32::from(it) / 255.0);
        let on_leaf = Vec2::from_angle(3.0 * turn).rotate(at - crossing - Vec2::new(x, y) + 0.5) / (0.7 + 0.4 * size);
        on_leaf.y.abs() < 0.45 * (1.0 - on_leaf.x * on_leaf.x)
    })
}
