//! Reads and writes JSON, with paths in its errors and limits on its lists.

use super::Named;
use crate::{Code, Error, Result, limits};
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// serde carries only text, so this is how a limit is told from other faults.
const PAST_LIMIT: &str = "has more entries than the limit of";

/// Where a document comes from: JSON text, or a JavaScript value.
pub(crate) trait Source {
    fn read<T: DeserializeOwned>(&self) -> Result<T>;
}

impl Source for str {
    fn read<T: DeserializeOwned>(&self) -> Result<T> {
        read(self)
    }
}

/// The error for what serde reported.
pub(crate) fn fault(cause: String) -> Error {
    Error::new(if cause.starts_with(PAST_LIMIT) { Code::Limit } else { Code::Invalid }, cause)
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| explain(error.inner(), &error.path().to_string()))?;
    reader.end().map_err(|error| explain(&error, "."))?;
    Ok(value)
}

/// A number as a message shows it. By way of the JSON writer, since a second float printer is eight kilobytes.
pub(crate) fn shown(number: f32) -> String {
    match write(&number) {
        _ if number.is_nan() => "NaN".to_owned(),
        _ if number.is_infinite() => "infinity".to_owned(),
        text => text.strip_suffix(".0").unwrap_or(&text).to_owned(),
    }
}

pub(crate) fn write(value: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail, and there is none.
    serde_json::to_string(value).unwrap_or_default()
}

fn explain(error: &serde_json::Error, path: &str) -> Error {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    // For a wrong value the path says where; line and column may be those of text that the caller never saw.
    let cause = message.strip_suffix(&place).filter(|_| error.is_data()).unwrap_or(&message);
    let error = fault(cause.to_owned());
    if matches!(path, "." | "?") { error } else { error.at(path) }
}

fn check_length<E: de::Error>(length: usize, limit: usize) -> Result<(), E> {
    if length > limit { Err(E::custom(format_args!("{PAST_LIMIT} {limit}"))) } else { Ok(()) }
}

/// A list, whose reading stops as soon as it is too long.
pub(super) struct List<T, const LIMIT: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for List<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new()))
    }
}

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Visitor<'de> for List<T, LIMIT> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element()? {
            self.0.push(entry);
            check_length(self.0.len(), LIMIT)?;
        }
        Ok(self)
    }
}

/// Things by name, whose reading stops as soon as they are too many.
pub(super) struct Names<T>(pub Named<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Names<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Named::new()))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Names<T> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object with names for keys")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = entries.next_entry::<String, T>()? {
            self.0.insert(name, value.into());
            check_length(self.0.len(), limits::NAMES)?;
        }
        Ok(self)
    }
}
