use super::property::{Legal, Vector, choice};
use crate::fields::read_fields;
use crate::geometry::UnitShape;
use crate::{Error, Result, limits};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What an object is made of, centred on its position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", try_from = "FlatShape")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(tag = "type", rename_all = "camelCase"))]
pub enum Shape {
    /// Faces +Y.
    Plane {
        /// Along X.
        width: f32,
        /// Along Z.
        depth: f32,
    },
    /// Its faces are +X, -X, +Y, -Y, +Z and -Z.
    Box {
        /// Along X, Y and Z.
        size: Vector,
    },
    /// Its poles lie on Y.
    Sphere {
        /// From the centre.
        radius: f32,
        /// Steps round the equator.
        segments: u32,
        /// Steps from pole to pole.
        rings: u32,
    },
    /// Stands along Y. Its faces are the side, the top and the bottom.
    Cylinder {
        /// From the axis.
        radius: f32,
        /// Along Y.
        height: f32,
        /// Steps round the axis.
        segments: u32,
    },
    /// Lies flat, round Y.
    Torus {
        /// From the centre to the middle of the tube.
        radius: f32,
        /// The tube's radius.
        tube: f32,
        /// Steps round Y.
        segments: u32,
        /// Steps round the tube.
        rings: u32,
    },
    /// The caller's own triangles.
    Mesh {
        /// The name of one of the scene's meshes.
        mesh: String,
    },
}

/// Where a shape's triangles come from.
#[derive(PartialEq)]
pub(super) enum Source<'a> {
    Unit(UnitShape),
    Mesh(&'a str),
}

const SEGMENTS: u32 = 48;
const RINGS: u32 = 24;

impl Shape {
    /// A plane of this size.
    pub fn plane(width: f32, depth: f32) -> Self {
        Self::Plane { width, depth }
    }

    /// A box with equal sides.
    pub fn cube(side: f32) -> Self {
        Self::Box { size: [side; 3] }
    }

    /// A smooth sphere.
    pub fn sphere(radius: f32) -> Self {
        Self::Sphere { radius, segments: SEGMENTS, rings: RINGS }
    }

    /// A smooth cylinder.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::Cylinder { radius, height, segments: SEGMENTS }
    }

    /// A smooth torus.
    pub fn torus(radius: f32, tube: f32) -> Self {
        Self::Torus { radius, tube, segments: SEGMENTS, rings: RINGS }
    }

    /// The scene's mesh with this name.
    pub fn mesh(name: impl Into<String>) -> Self {
        Self::Mesh { mesh: name.into() }
    }

    /// Its triangles, and the scale that brings them to its size.
    pub(super) fn source(&self) -> (Source<'_>, Vec3) {
        let (unit, scale) = match *self {
            Self::Plane { width, depth } => (UnitShape::Plane, Vec3::new(width, width.min(depth), depth)),
            Self::Box { size } => (UnitShape::Box, size.into()),
            Self::Sphere { radius, segments, rings } => (UnitShape::Sphere { segments, rings }, Vec3::splat(radius)),
            Self::Cylinder { radius, height, segments } => {
                (UnitShape::Cylinder { segments }, Vec3::new(radius, height, radius))
            }
            Self::Torus { radius, tube, segments, rings } => {
                (UnitShape::Torus { segments, rings, tube_bits: (tube / radius).to_bits() }, Vec3::splat(radius))
            }
            Self::Mesh { ref mesh } => return (Source::Mesh(mesh), Vec3::ONE),
        };
        (Source::Unit(unit), scale)
    }

    pub(super) fn check(&self) -> Result<()> {
        let length = |name, value: f32| Legal::POSITIVE.check(name, &[value]);
        let steps = |name: &str, least, value: u32| {
            limits::check(value as usize, limits::SEGMENTS, name).map_err(|error| error.at(name))?;
            Legal { min: least, ..Legal::FROM_ZERO }.check(name, &[value as f32])
        };
        match *self {
            Self::Plane { width, depth } => length("width", width).and(length("depth", depth)),
            Self::Box { size } => Legal::POSITIVE.check("size", &size),
            Self::Sphere { radius, segments, rings } => {
                length("radius", radius).and(steps("segments", 3.0, segments)).and(steps("rings", 2.0, rings))
            }
            Self::Cylinder { radius, height, segments } => {
                length("radius", radius).and(length("height", height)).and(steps("segments", 3.0, segments))
            }
            Self::Torus { radius, tube, segments, rings } => length("radius", radius)
                .and(length("tube", tube))
                .and(steps("segments", 3.0, segments))
                .and(steps("rings", 3.0, rings)),
            Self::Mesh { .. } => Ok(()),
        }
    }
}

choice! {
    #[derive(Default)]
    pub enum ShapeKind { #[default] Plane, Box, Sphere, Cylinder, Torus, Mesh }
}

/// Every key of every shape. Reading a tagged enum directly would lose the path of an error.
#[derive(Default)]
struct FlatShape {
    kind: ShapeKind,
    width: Option<f32>,
    depth: Option<f32>,
    size: Option<Vector>,
    radius: Option<f32>,
    height: Option<f32>,
    tube: Option<f32>,
    segments: Option<u32>,
    rings: Option<u32>,
    mesh: Option<String>,
}

read_fields!(FlatShape, required kind = "type"; width, depth, size, radius, height, tube, segments, rings, mesh);

impl TryFrom<FlatShape> for Shape {
    type Error = Error;

    fn try_from(mut flat: FlatShape) -> Result<Self> {
        macro_rules! take {
            ($variant:ident { $($key:ident: $default:expr),* }) => {
                Self::$variant { $($key: flat.$key.take().unwrap_or($default)),* }
            };
        }
        let shape = match flat.kind {
            ShapeKind::Plane => take!(Plane { width: 10.0, depth: 10.0 }),
            ShapeKind::Box => take!(Box { size: [1.0; 3] }),
            ShapeKind::Sphere => take!(Sphere { radius: 1.0, segments: SEGMENTS, rings: RINGS }),
            ShapeKind::Cylinder => take!(Cylinder { radius: 0.5, height: 1.0, segments: SEGMENTS }),
            ShapeKind::Torus => take!(Torus { radius: 1.0, tube: 0.25, segments: SEGMENTS, rings: RINGS }),
            ShapeKind::Mesh => take!(Mesh { mesh: String::new() }),
        };
        macro_rules! left_over {
            ($($key:ident),*) => { None$(.or(flat.$key.map(|_| stringify!($key))))* };
        }
        match left_over!(width, depth, size, radius, height, tube, segments, rings, mesh) {
            Some(key) => Err(Error::invalid(format!("this type of shape has no `{key}`"))),
            None => Ok(shape),
        }
    }
}
