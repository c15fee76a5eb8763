use super::Shape;
use super::property::{Legal, Vector, check_properties, record};
use crate::Result;
use glam::{Affine3A, EulerRot, Quat, Vec3};

record! {
    /// A shape with a material, placed in the world. Objects that share both are drawn together.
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
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub face_materials: Vec<String> = Vec::new(),
        /// Where its centre is.
        pub position: Vector = [0.0; 3] => ("position", "m", Legal::ANY, -10.0..=10.0),
        /// XYZ Euler angles, in degrees.
        pub rotation: Vector = [0.0; 3] => ("rotation", "°", Legal::ANY, -180.0..=180.0),
        /// Along its own axes. A negative one mirrors it.
        pub scale: Vector = [1.0; 3] => ("scale", "", Legal::ANY, 0.1..=5.0),
        /// A hidden object is not drawn, and casts no shadow.
        pub visible: bool = true,
        /// Whether it blocks lights that have a shadow.
        pub cast_shadow: bool = true,
        /// The group that it moves with.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub group: Option<String> = None,
    }
}

impl Object {
    /// Places the vertices of [`Scene::geometry`](super::Scene::geometry): its transform, and its shape's size.
    pub fn world_from_mesh(&self) -> Affine3A {
        let scale = Vec3::from(self.scale) * self.shape.source().1;
        Affine3A::from_scale_rotation_translation(scale, quat_from_degrees(self.rotation), self.position.into())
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

/// The rotation that XYZ Euler angles in degrees stand for.
pub fn quat_from_degrees(rotation: Vector) -> Quat {
    if rotation == [0.0; 3] {
        return Quat::IDENTITY;
    }
    let [x, y, z] = rotation.map(f32::to_radians);
    Quat::from_rotation_x(x) * Quat::from_rotation_y(y) * Quat::from_rotation_z(z)
}

/// A rotation as XYZ Euler angles in degrees.
pub fn degrees_from_quat(rotation: Quat) -> Vector {
    // In single precision the angles are off by a degree near a quarter turn about Y.
    let (x, y, z) = rotation.as_dquat().normalize().to_euler(EulerRot::XYZ);
    [x, y, z].map(|angle| angle.to_degrees() as f32 + 0.0)
}
