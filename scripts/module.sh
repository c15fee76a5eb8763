# Sourced by the scripts that build wasm modules, which set STAGE.

# module FEATURE NAME [PROFILE [OPTION...]]: the crate with one feature, as wasm/NAME.js and wasm/NAME_bg.wasm.
module() {
  local profile=${3:-release}
  cargo rustc --lib --profile "$profile" --target wasm32-unknown-unknown --crate-type cdylib --features "$1" "${@:4}"
  wasm-bindgen --target web --omit-default-module-path --out-dir $STAGE/wasm --out-name "$2" "target/wasm32-unknown-unknown/$profile/manylights.wasm"
  # Without the lines that would make users turn on TypeScript's newest library.
  sed -i.old /Symbol.dispose/d "$STAGE/wasm/$2.d.ts"
}
