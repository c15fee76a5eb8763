//! Plain JavaScript objects, as workers and IndexedDB carry them.

use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;

pub fn record(fields: &[(&str, &JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

/// `undefined` if there is no such field.
pub fn field(record: &JsValue, name: &str) -> JsValue {
    Reflect::get(record, &name.into()).unwrap_or_default()
}

/// What a thrown value says.
pub fn cause(thrown: &JsValue) -> String {
    let texts = [thrown.clone(), field(thrown, "message"), field(thrown, "name")];
    texts.iter().filter_map(JsValue::as_string).find(|text| !text.is_empty()).unwrap_or("no cause was given".into())
}
