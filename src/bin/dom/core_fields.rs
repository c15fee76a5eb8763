//! What both pages teach of `LightProps`.

use manylights::blocks::LightProps;
use manylights::std140::{FlatField, Std140Struct};

#[rustfmt::skip]
const NAMES: [&str; 9] = [
    "type", "color", "intensity", "normedDirection", "position", "attenuation", "normedConeDirection", "innerCutoff",
    "outerCutoff",
];

/// The nine fields that set the layout. The others lie in the padding that these leave.
pub fn core_fields() -> impl Iterator<Item = &'static FlatField> {
    LightProps::FIELDS.iter().filter(|field| NAMES.contains(&field.name))
}
