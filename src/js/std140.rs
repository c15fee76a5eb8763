//! `manylights/std140`.

use crate::Error;
use crate::inspect::{GlslError, layout_of};
use wasm_bindgen::prelude::*;

/// The blocks as JSON, which crosses the boundary faster than one object for each member.
#[wasm_bindgen(js_name = layoutJson)]
pub fn layout_json(source: &str) -> Result<String, JsValue> {
    serde_json::to_string(&layout_of(source).map_err(throw)?).map_err(|error| JsError::from(error).into())
}

fn throw(error: GlslError) -> JsValue {
    let place = [("line", error.line), ("column", error.column)];
    let thrown = JsValue::from(Error::from(error));
    for (key, value) in place {
        let _ = js_sys::Reflect::set(&thrown, &key.into(), &value.into());
    }
    thrown
}
