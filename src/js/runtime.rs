//! Smaller stand-ins for two parts of Rust's runtime, for the sake of the package's size budget.

#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Rust's own versions of these are weak symbols, and six kilobytes of what the browser has already.
macro_rules! from_math {
    ($($name:ident($($argument:ident),*) -> $float:ty = $body:expr;)*) => {
        $(#[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),*) -> $float {
            $(let $argument = f64::from($argument);)*
            $body as $float
        })*
    };
}

use js_sys::Math;

from_math! {
    sinf(x) -> f32 = Math::sin(x);
    cosf(x) -> f32 = Math::cos(x);
    log2f(x) -> f32 = Math::log2(x);
    exp2f(x) -> f32 = Math::pow(2.0, x);
    powf(x, y) -> f32 = Math::pow(x, y);
    atan2f(y, x) -> f32 = Math::atan2(y, x);
    atan2(y, x) -> f64 = Math::atan2(y, x);
}
