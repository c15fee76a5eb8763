//! One field list per type gives its struct, its defaults, its checks and its sliders.

use super::json::shown;
use crate::{Color, Error, Result};
use glam::Vec3A;
use std::ops::RangeInclusive;

/// x, y and z.
pub type Vector = [f32; 3];

/// Far above real use, and low enough that the products in the shader stay finite.
const LARGEST: f32 = 1e12;

/// The values that a number may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Legal {
    /// The lower end.
    pub min: f32,
    /// Whether `min` itself is refused.
    pub above_min: bool,
    /// The upper end, which is allowed.
    pub max: f32,
}

impl Legal {
    pub(crate) const ANY: Self = Self::between(-LARGEST, LARGEST);
    pub(crate) const FROM_ZERO: Self = Self::between(0.0, LARGEST);
    pub(crate) const SHARE: Self = Self::between(0.0, 1.0);
    pub(crate) const POSITIVE: Self = Self { above_min: true, ..Self::FROM_ZERO };

    pub(crate) const fn between(min: f32, max: f32) -> Self {
        Self { min, above_min: false, max }
    }

    /// Whether `value` is allowed. NaN never is.
    #[inline]
    pub fn allows(self, value: f32) -> bool {
        (value > self.min || value == self.min && !self.above_min) && value <= self.max
    }

    /// Whether [`Legal::ANY`] allows all three, at once: animation sends thousands of things through here.
    #[inline(always)]
    pub(crate) fn allows_any(vector: Vector) -> bool {
        Vec3A::from(vector).abs().cmple(Vec3A::splat(LARGEST)).all()
    }

    #[inline]
    pub(crate) fn check(self, name: &str, values: &[f32]) -> Result<()> {
        match values.iter().find(|&&value| !self.allows(value)) {
            Some(&value) => Err(self.refusal(value).at(name)),
            None => Ok(()),
        }
    }

    #[cold]
    #[inline(never)]
    fn refusal(self, value: f32) -> Error {
        let rule = match value {
            _ if value.is_nan() => "a number".to_owned(),
            _ if value > self.max => format!("at most {}", shown(self.max)),
            _ if self.above_min => format!("above {}", shown(self.min)),
            _ => format!("at least {}", shown(self.min)),
        };
        Error::invalid(format!("must be {rule}, got {}", shown(value)))
    }
}

/// What sort of control a property needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PropertyKind {
    /// One number.
    Number,
    /// Three numbers.
    Vector,
    /// Linear RGB.
    Color,
}

/// A numeric field of `T`, with all that is needed to check it and to show it.
pub struct Property<T> {
    /// Its key in the document.
    pub name: &'static str,
    /// Such as `m` or `°`. May be empty.
    pub unit: &'static str,
    /// What sort of value it holds.
    pub kind: PropertyKind,
    /// What each of its numbers may be.
    pub legal: Legal,
    /// The part of `legal` that a slider should span.
    pub slider: RangeInclusive<f32>,
    /// Reads it; `None` if it is unset. A single number comes three times over.
    pub get: fn(&T) -> Option<Vector>,
    /// Writes it, unchecked. A single number is taken from the front.
    pub set: fn(&mut T, Vector),
}

/// A type with a property table.
pub trait Properties: Sized + 'static {
    /// Its numeric fields, in the order of their declaration.
    const PROPERTIES: &'static [Property<Self>];

    /// The property with this key in the document.
    fn property(name: &str) -> Option<&'static Property<Self>> {
        Self::PROPERTIES.iter().find(|property| property.name == name)
    }
}

pub(crate) fn check_properties<T: Properties>(record: &T) -> Result<()> {
    T::PROPERTIES.iter().try_for_each(|property| match (property.get)(record) {
        Some(values) => property.legal.check(property.name, &values),
        None => Ok(()),
    })
}

pub(crate) trait Numeric {
    const KIND: PropertyKind;
    fn read(&self) -> Option<Vector>;
    fn from_numbers(numbers: Vector) -> Self;
}

impl Numeric for f32 {
    const KIND: PropertyKind = PropertyKind::Number;
    fn read(&self) -> Option<Vector> {
        Some([*self; 3])
    }
    fn from_numbers(numbers: Vector) -> Self {
        numbers[0]
    }
}

impl Numeric for Vector {
    const KIND: PropertyKind = PropertyKind::Vector;
    fn read(&self) -> Option<Vector> {
        Some(*self)
    }
    fn from_numbers(numbers: Vector) -> Self {
        numbers
    }
}

impl Numeric for Color {
    const KIND: PropertyKind = PropertyKind::Color;
    fn read(&self) -> Option<Vector> {
        Some(self.0)
    }
    fn from_numbers(numbers: Vector) -> Self {
        Self(numbers)
    }
}

impl<T: Numeric> Numeric for Option<T> {
    const KIND: PropertyKind = T::KIND;
    fn read(&self) -> Option<Vector> {
        self.as_ref()?.read()
    }
    fn from_numbers(numbers: Vector) -> Self {
        Some(T::from_numbers(numbers))
    }
}

/// Declares a part of the document. Each field is `name: Type = default`, and a numeric one goes on with
/// `=> (key, unit, legal, slider)`. A leading `required` field has its default in Rust but not in a document, and
/// names its key. `Type as Wrapper` is read as the wrapper.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident {
        $(required { $(#[$required_meta:meta])* $required:ident as $required_key:literal: $required_ty:ty = $required_default:expr })?
        $($(#[$field_meta:meta])* pub $field:ident: $ty:ty $(as $wrapper:ty)? = $default:expr
            $(=> ($key:literal, $unit:literal, $legal:expr, $slider:expr))?,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub struct $name {
            $($(#[$required_meta])* #[serde(rename = $required_key)] pub $required: $required_ty,)?
            $($(#[$field_meta])* #[serde(default)] pub $field: $ty,)*
        }

        $crate::fields::read_fields!($name $(, required $required = $required_key)?; $($field $(as $wrapper)?),*);

        impl Default for $name {
            fn default() -> Self {
                Self { $($required: $required_default,)? $($field: $default,)* }
            }
        }

        impl $crate::scene::Properties for $name {
            const PROPERTIES: &'static [$crate::scene::Property<Self>] = &[$($($crate::scene::Property {
                name: $key,
                unit: $unit,
                kind: <$ty as $crate::scene::property::Numeric>::KIND,
                legal: $legal,
                slider: $slider,
                get: |record| $crate::scene::property::Numeric::read(&record.$field),
                set: |record, numbers| record.$field = $crate::scene::property::Numeric::from_numbers(numbers),
            },)?)*];
        }
    };
}

/// Declares a choice among words in the document.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident $(= $number:literal)?),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum $name {
            $($(#[$variant_meta])* $variant $(= $number)?,)*
        }

        impl $name {
            /// Every one, in order.
            #[allow(dead_code, reason = "a private choice may not need it")]
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

pub(crate) use {choice, record};
