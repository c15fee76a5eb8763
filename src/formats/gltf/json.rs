//! Reads JSON into the schema through one visitor. A derived reader for each of its forty structs would be a quarter
//! of the importer's wasm, and a `Value` of the whole file would take ten times the memory.

use crate::{Error, Result};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use std::collections::BTreeMap;

/// A JSON value, or the start of one that holds others.
pub enum Token<'a> {
    Null,
    Flag(bool),
    Number(f64),
    Text(&'a str),
    List,
    Object,
}

impl Token<'_> {
    pub fn refusal(&self, expected: &str) -> Error {
        let got = match self {
            Self::Null => "null",
            Self::Flag(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Text(_) => "a string",
            Self::List => "a list",
            Self::Object => "an object",
        };
        Error::invalid(format!("invalid type: expected {expected}, got {got}"))
    }
}

/// A place for a JSON value.
pub trait Slot {
    /// Forgets what it held: of a key that comes twice, glTF takes the last.
    fn set(&mut self, token: &Token) -> Result<()>;

    /// The place for an object's entry. `None` skips it.
    fn entry(&mut self, _key: &str) -> Option<&mut dyn Slot> {
        None
    }

    /// The place for a list's next element. `None` skips it.
    fn element(&mut self, _index: usize) -> Option<&mut dyn Slot> {
        None
    }

    /// Is told how long the list was.
    fn end_list(&mut self, _length: usize) -> Result<()> {
        Ok(())
    }
}

pub fn read_into(slot: &mut dyn Slot, text: &str) -> Result<()> {
    let (mut reader, mut fault) = (serde_json::Deserializer::from_str(text), None);
    let outcome = Filler { place: Place::Slot(slot), fault: &mut fault }.deserialize(&mut reader);
    outcome.and_then(|()| reader.end()).map_err(|error| fault.unwrap_or_else(|| Error::invalid(error.to_string())))
}

/// An element gets its slot only once it is known to be there.
enum Place<'a> {
    Slot(&'a mut dyn Slot),
    Element(&'a mut dyn Slot, usize),
}

struct Filler<'a> {
    place: Place<'a>,
    /// serde's errors carry only text, so ours gathers its path here on the way out.
    fault: &'a mut Option<Error>,
}

struct Target<'a> {
    slot: &'a mut dyn Slot,
    fault: &'a mut Option<Error>,
}

impl<'de> DeserializeSeed<'de> for Filler<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        let slot = match self.place {
            Place::Slot(slot) => Some(slot),
            Place::Element(list, index) => list.element(index),
        };
        match slot {
            Some(slot) => reader.deserialize_any(Target { slot, fault: self.fault }),
            None => reader.deserialize_ignored_any(IgnoredAny).map(drop),
        }
    }
}

impl Target<'_> {
    fn keep<E: de::Error>(&mut self, outcome: Result<()>) -> Result<(), E> {
        *self.fault = outcome.err();
        if self.fault.is_some() { Err(E::custom("")) } else { Ok(()) }
    }

    fn set<E: de::Error>(&mut self, token: Token) -> Result<(), E> {
        let outcome = self.slot.set(&token);
        self.keep(outcome)
    }
}

impl<'de> Visitor<'de> for Target<'_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E: de::Error>(mut self) -> Result<(), E> {
        self.set(Token::Null)
    }

    fn visit_bool<E: de::Error>(mut self, flag: bool) -> Result<(), E> {
        self.set(Token::Flag(flag))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(mut self, number: f64) -> Result<(), E> {
        self.set(Token::Number(number))
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        self.set(Token::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        self.set(Token::List)?;
        let mut length = 0;
        loop {
            let next = list.next_element_seed(Filler { place: Place::Element(self.slot, length), fault: self.fault });
            match next.inspect_err(|_| *self.fault = self.fault.take().map(|fault| fault.at_index("", length)))? {
                Some(()) => length += 1,
                None => break,
            }
        }
        let outcome = self.slot.end_list(length);
        self.keep(outcome)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.set(Token::Object)?;
        let (mut key, mut skipped) = (String::new(), Ignored);
        while entries.next_key_seed(Filler { place: Place::Slot(&mut key), fault: self.fault })?.is_some() {
            let place = self.slot.entry(&key).map_or(Place::Element(&mut skipped, 0), Place::Slot);
            let value = entries.next_value_seed(Filler { place, fault: self.fault });
            value.inspect_err(|_| *self.fault = self.fault.take().map(|fault| fault.at(&key)))?;
        }
        Ok(())
    }
}

/// For a value of which it matters only that it is there.
#[derive(Default)]
pub struct Ignored;

impl Slot for Ignored {
    fn set(&mut self, _: &Token) -> Result<()> {
        Ok(())
    }
}

macro_rules! scalars {
    ($($ty:ty: $token:pat => $value:expr, $expected:literal;)*) => {$(
        impl Slot for $ty {
            fn set(&mut self, token: &Token) -> Result<()> {
                let $token = *token else { return Err(token.refusal($expected)) };
                *self = $value;
                Ok(())
            }
        }
    )*};
}

scalars! {
    bool: Token::Flag(flag) => flag, "true or false";
    f32: Token::Number(number) => number as f32, "a number";
    f64: Token::Number(number) => number, "a number";
    String: Token::Text(text) => text.into(), "a string";
}

impl<T: Slot + Default> Slot for Option<T> {
    fn set(&mut self, token: &Token) -> Result<()> {
        *self = (!matches!(token, Token::Null)).then(T::default);
        self.as_mut().map_or(Ok(()), |inner| inner.set(token))
    }

    fn entry(&mut self, key: &str) -> Option<&mut dyn Slot> {
        self.as_mut()?.entry(key)
    }

    fn element(&mut self, index: usize) -> Option<&mut dyn Slot> {
        self.as_mut()?.element(index)
    }

    fn end_list(&mut self, length: usize) -> Result<()> {
        self.as_mut().map_or(Ok(()), |inner| inner.end_list(length))
    }
}

impl<T: Slot + Default> Slot for Vec<T> {
    fn set(&mut self, token: &Token) -> Result<()> {
        self.clear();
        if matches!(token, Token::List) { Ok(()) } else { Err(token.refusal("a list")) }
    }

    fn element(&mut self, _: usize) -> Option<&mut dyn Slot> {
        self.push(T::default());
        Some(self.last_mut()?)
    }
}

impl<T: Slot, const LENGTH: usize> Slot for [T; LENGTH] {
    fn set(&mut self, token: &Token) -> Result<()> {
        if matches!(token, Token::List) { Ok(()) } else { Err(token.refusal("a list")) }
    }

    fn element(&mut self, index: usize) -> Option<&mut dyn Slot> {
        Some(self.get_mut(index)?)
    }

    fn end_list(&mut self, length: usize) -> Result<()> {
        if length == LENGTH { Ok(()) } else { Err(Error::invalid(format!("must have {LENGTH} numbers, got {length}"))) }
    }
}

impl<T: Slot + Default> Slot for BTreeMap<String, T> {
    fn set(&mut self, token: &Token) -> Result<()> {
        self.clear();
        if matches!(token, Token::Object) { Ok(()) } else { Err(token.refusal("an object")) }
    }

    fn entry(&mut self, key: &str) -> Option<&mut dyn Slot> {
        Some(BTreeMap::entry(self, key.into()).or_default())
    }
}

impl Slot for Value {
    fn set(&mut self, token: &Token) -> Result<()> {
        *self = match *token {
            Token::Null => Self::Null,
            Token::Flag(flag) => flag.into(),
            Token::Number(number) if f64::from(number as u32).to_bits() == number.to_bits() => (number as u32).into(),
            Token::Number(number) => number.into(),
            Token::Text(text) => text.into(),
            Token::List => Self::Array(Vec::new()),
            Token::Object => Self::Object(serde_json::Map::new()),
        };
        Ok(())
    }

    fn entry(&mut self, key: &str) -> Option<&mut dyn Slot> {
        Some(self.as_object_mut()?.entry(key).or_insert(Self::Null))
    }

    fn element(&mut self, index: usize) -> Option<&mut dyn Slot> {
        self.as_array_mut()?.element(index)
    }
}

/// Reads a part of the file that was kept as it stood.
pub fn fill(slot: &mut dyn Slot, value: &Value) -> Result<()> {
    read_into(slot, &value.to_string())
}
