use super::scan::{all_finite, in_stretches, span};
use crate::fields::read_fields;
use crate::{Error, Result, limits};
use glam::Vec3A;
use serde::Serialize;
use std::{borrow::Cow, ops::Range};

/// Triangles from flat arrays. Only `positions` is needed. Front faces run anticlockwise.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mesh {
    /// x, y, z for each vertex.
    pub positions: Vec<f32>,
    /// x, y, z for each vertex. Where they are missing or zero, they are made from the triangles.
    pub normals: Vec<f32>,
    /// u, v for each vertex, from the top left of the image.
    pub uvs: Vec<f32>,
    /// A second set of u, v, for maps whose `uvSet` is 1.
    pub uvs1: Vec<f32>,
    /// Linear r, g, b and alpha for each vertex. They multiply the material's diffuse and opacity.
    pub colors: Vec<f32>,
    /// For a normal map: x, y, z of the way that u grows, and 1 or -1 as in glTF, for each vertex. Without them, it is
    /// worked out for each triangle.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<f32>>", optional))]
    pub tangents: Vec<f32>,
    /// Three vertex numbers for each triangle. Without them, every three vertices make one.
    pub indices: Vec<u32>,
    /// The number of triangles in each face, for an object's `faceMaterials`. Without them it is all one face.
    pub faces: Vec<u32>,
}

read_fields!(Mesh; positions, normals, uvs, uvs1, colors, tangents, indices, faces);

impl Mesh {
    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.positions.len() / 3
    }

    /// The number of triangles.
    pub fn triangle_count(&self) -> usize {
        self.corner_count() / 3
    }

    fn corner_count(&self) -> usize {
        if self.indices.is_empty() { self.vertex_count() } else { self.indices.len() }
    }

    /// The vertex numbers of a triangle.
    #[inline]
    pub fn triangle(&self, triangle: usize) -> [usize; 3] {
        let first = 3 * triangle;
        match self.indices.get(first..first + 3) {
            Some(&[a, b, c]) => [a as usize, b as usize, c as usize],
            _ => [first, first + 1, first + 2],
        }
    }

    /// Where a vertex lies.
    #[inline]
    pub fn position(&self, vertex: usize) -> Vec3A {
        Vec3A::from_slice(&self.positions[3 * vertex..])
    }

    /// Where a triangle's corners lie.
    #[inline]
    pub fn corners(&self, triangle: usize) -> [Vec3A; 3] {
        let [a, b, c] = self.triangle(triangle);
        [self.position(a), self.position(b), self.position(c)]
    }

    /// The triangles of each face.
    pub fn face_ranges(&self) -> impl Iterator<Item = Range<usize>> {
        let whole = self.faces.is_empty().then(|| self.triangle_count());
        self.faces.iter().map(|&count| count as usize).chain(whole).scan(0, |end, count| {
            *end += count;
            Some(*end - count..*end)
        })
    }

    /// Each array of floats, with its name and its numbers per vertex.
    pub(crate) fn attributes(&self) -> [(&'static str, &[f32], usize); 6] {
        let Self { positions, normals, uvs, uvs1, colors, tangents, .. } = self;
        [
            ("positions", positions, 3),
            ("normals", normals, 3),
            ("uvs", uvs, 2),
            ("uvs1", uvs1, 2),
            ("colors", colors, 4),
            ("tangents", tangents, 4),
        ]
    }

    /// `normals`, with each missing or zero one replaced by the mean of its triangles', weighted by area.
    pub fn complete_normals(&self) -> Cow<'_, [f32]> {
        #[inline(always)]
        fn usable(&[x, y, z]: &[f32; 3]) -> bool {
            x * x + y * y + z * z > 1e-12
        }
        let given = self.normals.as_chunks::<3>().0;
        let mut complete = given.len() == self.vertex_count();
        in_stretches(given.len(), &mut |stretch| complete &= given[stretch].iter().all(usable));
        if complete {
            return Cow::Borrowed(&self.normals);
        }
        let mut sums = vec![Vec3A::ZERO; self.vertex_count()];
        for [a, b, c] in (0..self.triangle_count()).map(|triangle| self.triangle(triangle)) {
            let normal = (self.position(b) - self.position(a)).cross(self.position(c) - self.position(a));
            [a, b, c].into_iter().for_each(|vertex| sums[vertex] += normal);
        }
        let normals = sums.iter().enumerate().map(|(vertex, sum)| match given.get(vertex) {
            Some(normal) if usable(normal) => *normal,
            _ => (*sum / sum.abs().max_element()).normalize_or(Vec3A::Y).to_array(),
        });
        Cow::Owned(normals.collect::<Vec<_>>().into_flattened())
    }

    pub(super) fn check(&self) -> Result<()> {
        let vertices = self.vertex_count();
        limits::check(vertices, limits::VERTICES, "vertices")?;
        limits::check(self.triangle_count(), limits::TRIANGLES, "triangles")?;
        for (name, numbers, width) in self.attributes() {
            if !numbers.is_empty() && numbers.len() != vertices * width {
                let cause = format!("must have {width} numbers for each of {vertices} vertices, got {}", numbers.len());
                return Err(Error::invalid(cause).at(name));
            }
            if !all_finite(numbers) {
                let index = numbers.iter().take_while(|number| number.is_finite()).count();
                return Err(Error::invalid("must be a finite number").at_index(name, index));
            }
        }
        if !self.corner_count().is_multiple_of(3) {
            return Err(Error::invalid(format!("must have 3 corners a triangle, got {} in all", self.corner_count())));
        }
        if !self.indices.is_empty() && span(&self.indices, u32::MAX).1 as usize >= vertices {
            let index = self.indices.iter().take_while(|&&index| (index as usize) < vertices).count();
            let cause = format!("must be below the {vertices} vertices, got {}", self.indices[index]);
            return Err(Error::invalid(cause).at_index("indices", index));
        }
        let in_faces = self.faces.iter().fold(0usize, |sum, &count| sum.saturating_add(count as usize));
        if !self.faces.is_empty() && in_faces != self.triangle_count() {
            let cause = format!("must add up to the {} triangles, got {in_faces}", self.triangle_count());
            return Err(Error::invalid(cause).at("faces"));
        }
        Ok(())
    }
}
