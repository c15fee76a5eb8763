//! Cuts faces into triangles.

use glam::DVec3;

/// Of one face. Cutting an awkward one takes time by the square of its corners.
pub const CORNERS: usize = 1 << 16;

/// Twice as long as the face's area, whether it is convex or not.
pub fn normal(points: &[DVec3]) -> DVec3 {
    points[1..].windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0])).sum()
}

#[derive(Default)]
pub struct Cutter {
    earcut: earcut::Earcut<f64>,
    triangles: Vec<u32>,
}

impl Cutter {
    /// Three of the face's corners for each triangle, running the way that the face does.
    pub fn cut(&mut self, points: &[DVec3]) -> &[u32] {
        let normal = normal(points);
        let turn = |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]).dot(normal);
        if points.len() == 4 {
            // A dented quad must be cut through its dent.
            let first_fits = turn([0, 1, 2]) >= 0.0 && turn([0, 2, 3]) >= 0.0;
            return if first_fits { &[0, 1, 2, 0, 2, 3] } else { &[0, 1, 3, 1, 2, 3] };
        }
        let (across, up) = normal.normalize_or(DVec3::Z).any_orthonormal_pair();
        let flat = points.iter().map(|point| *point - points[0]).map(|point| [point.dot(across), point.dot(up)]);
        self.earcut.earcut(flat, &[], &mut self.triangles);
        for triangle in self.triangles.as_chunks_mut::<3>().0 {
            if turn(triangle.map(|corner| corner as usize)) < 0.0 {
                triangle.swap(1, 2);
            }
        }
        &self.triangles
    }
}
