use super::Shape;
use super::property::{Legal, Vector, check_properties, record};
use super::transform::{Rotation, Scale, compose};
use crate::{Color, Result};
use glam::{Affine3A, Vec3};

record! {
    /// A shape with a material, in a place. Objects that share both are drawn together.
    pub struct Object {
        /// A label for people. It need not be unique.
        #[serde(skip_serializing_if = "String::is_empty")]
        pub name: String = String::new(),
        /// What it is made of.
        pub shape: Shape = Shape::cube(1.0),
        /// The name of one of the scene's materials. Unset, it is a light grey.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub material: Option<String> = None,
        /// A material for each face of the shape. Faces past the end of the list take `material`.
        pub face_materials: Vec<String> = Vec::new(),
        /// Where its centre is, in its group's space.
        pub position: Vector = [0.0; 3] => ("position", "m", Legal::ANY, -10.0..=10.0),
        /// XYZ Euler angles, in degrees. A document may give a quaternion.
        pub rotation: Vector as Rotation = [0.0; 3] => ("rotation", "°", Legal::ANY, -180.0..=180.0),
        /// Along its own axes. A negative one mirrors it. A document may give one number for all three.
        pub scale: Vector as Scale<3> = [1.0; 3] => ("scale", "", Legal::ANY, 0.1..=5.0),
        /// Multiplies the diffuse and emissive colours. Objects that differ only in this are still drawn together.
        pub tint: Color = Color::WHITE => ("tint", "", Legal::FROM_ZERO, 0.0..=1.0),
        /// A hidden object is not drawn, and casts no shadow.
        pub visible: bool = true,
        /// Whether it blocks lights that have a shadow.
        pub cast_shadow: bool = true,
        /// The name of the group that it is in.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub group: Option<String> = None,
    }
}

impl Object {
    /// Places the vertices of [`Scene::geometry`](super::Scene::geometry) in its group: its transform, and its
    /// shape's size. [`Scene::world_from_mesh`](super::Scene::world_from_mesh) places them in the world.
    #[inline]
    pub fn group_from_mesh(&self) -> Affine3A {
        compose(self.position, self.rotation, Vec3::from(self.scale) * self.shape.source().1)
    }

    /// The name of the material on one of its faces.
    pub fn material_of_face(&self, face: usize) -> Option<&str> {
        self.face_materials.get(face).or(self.material.as_ref()).map(String::as_str)
    }

    pub(super) fn check(&self) -> Result<()> {
        check_properties(self)?;
        self.shape.check().map_err(|error| error.at("shape"))
    }
}
