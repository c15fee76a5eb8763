//! Position, rotation and scale, as objects and groups hold them and as documents may spell them.

use super::property::Vector;
use crate::angle::sines_cosines;
use glam::{Affine3A, EulerRot, Quat, Vec3, Vec4};
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;

/// The rotation that XYZ Euler angles in degrees stand for.
#[inline]
pub fn quat_from_degrees(rotation: Vector) -> Quat {
    let (sin, cos) = sines_cosines(Vec3::from(rotation).extend(0.0) / 2.0);
    Quat::from_xyzw(sin.x, 0.0, 0.0, cos.x)
        * Quat::from_xyzw(0.0, sin.y, 0.0, cos.y)
        * Quat::from_xyzw(0.0, 0.0, sin.z, cos.z)
}

/// A rotation as XYZ Euler angles in degrees.
pub fn degrees_from_quat(rotation: Quat) -> Vector {
    // In single precision the angles are off by a degree near a quarter turn about Y.
    let (x, y, z) = rotation.as_dquat().normalize().to_euler(EulerRot::XYZ);
    [x, y, z].map(|angle| angle.to_degrees() as f32 + 0.0)
}

/// Scales, then turns, then moves.
#[inline]
pub(super) fn compose(position: Vector, rotation: Vector, scale: Vec3) -> Affine3A {
    Affine3A::from_scale_rotation_translation(scale, quat_from_degrees(rotation), position.into())
}

/// Whether a scale turns things inside out. Unlike a determinant, this also holds for one that flattens them.
pub(super) fn mirrors(scale: Vector) -> bool {
    scale.iter().filter(|axis| axis.is_sign_negative()).count() % 2 == 1
}

/// Reads one number or a short list, as a list. It holds the words for what is expected.
struct Numbers(&'static str);

impl<'de> Visitor<'de> for Numbers {
    type Value = Vec<f32>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.0)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Vec<f32>, E> {
        Ok(vec![number as f32])
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Vec<f32>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Vec<f32>, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<f32>, A::Error> {
        let mut numbers = Vec::with_capacity(4);
        while let Some(number) = list.next_element()? {
            if numbers.len() == 4 {
                return Err(refusal(self.0));
            }
            numbers.push(number);
        }
        Ok(numbers)
    }
}

fn refusal<E: de::Error>(expected: &str) -> E {
    E::custom(format_args!("must be {expected}"))
}

/// Three angles, which a document may give as a quaternion.
pub(super) struct Rotation(pub Vector);

impl<'de> Deserialize<'de> for Rotation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "three angles, or a quaternion [x, y, z, w] that is not zero";
        let rotation = match *deserializer.deserialize_any(Numbers(EXPECTED))? {
            [x, y, z] => Some([x, y, z]),
            [x, y, z, w] => Vec4::new(x, y, z, w).try_normalize().map(Quat::from_vec4).map(degrees_from_quat),
            _ => None,
        };
        rotation.map(Self).ok_or_else(|| refusal(EXPECTED))
    }
}

/// A number for each axis, which a document may give once for all.
pub(super) struct Scale<const AXES: usize>(pub [f32; AXES]);

impl<'de, const AXES: usize> Deserialize<'de> for Scale<AXES> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const EXPECTED: &str = "one number, or one for each axis";
        match deserializer.deserialize_any(Numbers(EXPECTED))?[..] {
            [all] => Ok(Self([all; AXES])),
            ref each => each.try_into().map(Self).map_err(|_| refusal(EXPECTED)),
        }
    }
}

/// As one number, if that says it all.
pub(super) fn write_scale<S: Serializer>(scale: &Vector, serializer: S) -> Result<S::Ok, S::Error> {
    if *scale == [scale[0]; 3] { scale[0].serialize(serializer) } else { scale.serialize(serializer) }
}
