//! Lets serde read JavaScript values, so that the browser's JSON parser serves and none is downloaded.
//!
//! serde_json's reader would add a fifth to the package's core. serde-wasm-bindgen is small, but
//! it lets a misspelt key through, and its errors have no path.

use crate::scene::json::{self, Source};
use crate::{Error, Result};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, Unexpected, Visitor};
use std::fmt::Display;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Plain data, as `plain` in `npm/plain.js` makes it: no getters, no undefined, and only real arrays.
    #[wasm_bindgen(typescript_type = "unknown")]
    pub type Value;

    #[wasm_bindgen(method, indexing_getter)]
    fn at(this: &Value, index: u32) -> Value;
    #[wasm_bindgen(method, indexing_getter)]
    fn get(this: &Value, key: &Value) -> Value;
    #[wasm_bindgen(method, getter)]
    fn length(this: &Value) -> u32;
    #[wasm_bindgen(js_namespace = Object)]
    fn keys(object: &Value) -> Value;
    #[wasm_bindgen(js_namespace = JSON)]
    fn stringify(value: &Value) -> String;
    #[wasm_bindgen(js_namespace = JSON, js_name = parse, catch)]
    fn parse_json(text: &str) -> Result<Value, JsValue>;
}

impl Value {
    pub fn parse(text: &str) -> Result<Self> {
        parse_json(text).map_err(|_| Error::invalid("the JSON is damaged"))
    }

    fn refusal(&self, expected: &str) -> Error {
        Error::invalid(format!("must be {expected}, got {}", stringify(self).chars().take(40).collect::<String>()))
    }

    fn number(&self) -> Result<f64> {
        self.as_f64().ok_or_else(|| self.refusal("a number"))
    }

    fn text(&self) -> Result<String> {
        self.as_string().ok_or_else(|| self.refusal("a string"))
    }

    fn items(self) -> Result<Items> {
        if self.is_array() {
            Ok(Items { length: self.length(), next: 0, list: self })
        } else {
            Err(self.refusal("a list"))
        }
    }

    fn entries(self) -> Result<Entries> {
        if !self.is_object() || self.is_array() {
            return Err(self.refusal("an object"));
        }
        Ok(Entries { keys: keys(&self).items()?, name: String::new(), value: None, object: self })
    }
}

impl Source for Value {
    fn read<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(JsValue::clone(self).unchecked_into::<Self>())
    }
}

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        json::fault(cause.to_string())
    }

    // serde's own wording prints floats, by ten kilobytes of code.
    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid(format!("must be {expected}"))
    }

    fn invalid_value(unexpected: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(unexpected, expected)
    }
}

/// Each method offers a visitor only what it asked for, so that the rest of it is never linked in.
impl<'de> de::Deserializer<'de> for Value {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match (self.as_f64(), self.as_string()) {
            (Some(number), _) => visitor.visit_f64(number),
            (_, Some(text)) => visitor.visit_string(text),
            _ if self.is_array() => self.deserialize_seq(visitor),
            _ => Err(self.refusal(&(&visitor as &dyn Expected).to_string())),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.as_bool().ok_or_else(|| self.refusal("true or false"))?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f32(self.number()? as f32)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let whole = Some(self.number()?).filter(|&number| number == f64::from(number as u32));
        visitor.visit_u32(whole.ok_or_else(|| self.refusal("a whole number from 0"))? as u32)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        if !self.is_array() || self.length() as usize != length {
            return Err(self.refusal(&format!("a list of {length}")));
        }
        self.deserialize_seq(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self.text()?.as_str().into_deserializer())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u64 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct identifier
    }
}

struct Items {
    list: Value,
    length: u32,
    next: u32,
}

impl Items {
    fn next(&mut self) -> Option<Value> {
        self.next += 1;
        (self.next <= self.length).then(|| self.list.at(self.next - 1))
    }
}

impl<'de> de::SeqAccess<'de> for Items {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(item) = self.next() else { return Ok(None) };
        seed.deserialize(item).map(Some).map_err(|error| error.at_index("", self.next as usize - 1))
    }
}

struct Entries {
    object: Value,
    keys: Items,
    name: String,
    value: Option<Value>,
}

impl Entries {
    #[inline(never)]
    fn advance(&mut self) -> Option<&str> {
        let key = self.keys.next()?;
        (self.name, self.value) = (key.as_string()?, Some(self.object.get(&key)));
        Some(&self.name)
    }
}

impl<'de> de::MapAccess<'de> for Entries {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(name) = self.advance() else { return Ok(None) };
        seed.deserialize(name.into_deserializer()).map(Some).map_err(|error: Error| error.at(name))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.value.take().unwrap_or(JsValue::NULL.unchecked_into()))
            .map_err(|error| error.at(&self.name))
    }
}
