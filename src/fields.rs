//! Reads an object's keys into the fields of a value that starts as its default. serde's derived readers keep an
//! `Option` for each field, and are three times the code.

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use std::fmt;

/// A struct that is read key by key. A misspelt key is refused.
pub(crate) trait Fields: Default {
    const KEYS: &'static [&'static str];
    /// Whether the first key must be given.
    const NEEDS_FIRST: bool;

    fn read_field<'de, A: MapAccess<'de>>(&mut self, key: usize, map: &mut A) -> Result<(), A::Error>;
}

/// Implements `Deserialize`. A field's key is its name in camel case, unless one is given. With `as`, the field is read
/// as that type, which wraps it.
macro_rules! read_fields {
    ($name:ident $(, required $first:ident = $first_key:literal)?; $($field:ident $(as $wrapper:ty)?),* $(,)?) => {
        impl $crate::fields::Fields for $name {
            const KEYS: &'static [&'static str] = &[
                $($first_key,)? $(const_format::map_ascii_case!(const_format::Case::Camel, stringify!($field))),*
            ];
            const NEEDS_FIRST: bool = !<[&str]>::is_empty(&[$($first_key)?]);

            fn read_field<'de, A: serde::de::MapAccess<'de>>(&mut self, key: usize, map: &mut A) -> Result<(), A::Error> {
                #[expect(non_camel_case_types, reason = "named after the fields")]
                enum Key { $($first,)? $($field),* }
                match key {
                    $(_ if key == Key::$first as usize => $crate::fields::read_into(&mut self.$first, map),)?
                    $(_ if key == Key::$field as usize => $crate::fields::read_fields!(@read self.$field, map $(, $wrapper)?),)*
                    _ => Ok(()),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut value = Self::default();
                deserializer.deserialize_map($crate::fields::Filler(&mut value)).map(|()| value)
            }
        }
    };
    (@read $place:expr, $map:ident) => { $crate::fields::read_into(&mut $place, $map) };
    (@read $place:expr, $map:ident, $wrapper:ty) => { $map.next_value().map(|wrapper: $wrapper| $place = wrapper.0) };
}
pub(crate) use read_fields;

#[inline(never)]
pub(crate) fn read_into<'de, A: MapAccess<'de>, T: de::Deserialize<'de>>(
    field: &mut T,
    map: &mut A,
) -> Result<(), A::Error> {
    map.next_value().map(|value| *field = value)
}

pub(crate) struct Filler<'a, T>(pub &'a mut T);

impl<'de, T: Fields> Visitor<'de> for Filler<'_, T> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        const { assert!(T::KEYS.len() <= u32::BITS as usize) };
        read_all(map, T::KEYS, T::NEEDS_FIRST, &mut |key, map| self.0.read_field(key, map))
    }
}

/// Reads the value of the key with this number.
type ReadField<'a, Map, Error> = dyn FnMut(usize, &mut Map) -> Result<(), Error> + 'a;

fn read_all<'de, A: MapAccess<'de>>(
    mut map: A,
    keys: &'static [&'static str],
    needs_first: bool,
    read_field: &mut ReadField<'_, A, A::Error>,
) -> Result<(), A::Error> {
    let mut seen = 0u32;
    while let Some(key) = map.next_key_seed(PlaceAmong(keys))? {
        if seen >> key & 1 != 0 {
            return Err(de::Error::duplicate_field(keys[key]));
        }
        seen |= 1 << key;
        read_field(key, &mut map)?;
    }
    if needs_first && seen & 1 == 0 { Err(de::Error::missing_field(keys[0])) } else { Ok(()) }
}

/// Reads a key as its place among these.
struct PlaceAmong(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for PlaceAmong {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for PlaceAmong {
    type Value = usize;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<usize, E> {
        self.0.iter().position(|&known| known == key).ok_or_else(|| E::unknown_field(key, self.0))
    }
}
