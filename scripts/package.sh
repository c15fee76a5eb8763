#!/usr/bin/env bash
# Builds the npm package in target/npm. Run it through `./dev package`.
set -euo pipefail
OUT=target/npm
STAGE=target/npm-stage

# module FEATURE NAME: the crate with one feature, as wasm/NAME.js and wasm/NAME_bg.wasm.
module() {
  cargo rustc --lib --release --target wasm32-unknown-unknown --crate-type cdylib --features "$1"
  wasm-bindgen --target web --omit-default-module-path --out-dir $STAGE/wasm --out-name "$2" target/wasm32-unknown-unknown/release/manylights.wasm
  # Browsers compile a function when it is first called, so small ones start sooner.
  wasm-opt -Os --one-caller-inline-max-function-size=10 \
    --strip-debug --strip-producers --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int \
    "$STAGE/wasm/$2_bg.wasm" -o "$STAGE/wasm/$2_bg.wasm"
}

rm -rf $OUT $STAGE
mkdir -p $OUT/wasm $STAGE
cp npm/* $STAGE
module js-std140 std140
module js-formats formats
module js-draco draco
module js-meshopt meshopt
module js-images images

# The core has a size budget, so it has its own profile and scripts/shrink.js.
cargo rustc --lib --profile small --target wasm32-unknown-unknown --crate-type cdylib --features js \
  --config "target.wasm32-unknown-unknown.rustflags=['--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=']"
wasm-bindgen --target web --omit-default-module-path --out-dir $STAGE/wasm --out-name core target/wasm32-unknown-unknown/small/manylights.wasm
cargo run --quiet --features typescript --bin typescript | tee $STAGE/types.d.ts >$OUT/types.d.ts

# Checks the JSDoc types, and writes the .d.ts files from them.
npx tsc --project $STAGE --outDir $OUT
npx esbuild $STAGE/{formats,std140}.js --bundle --minify --format=esm --sourcemap --outdir=$OUT --log-level=warning
cp npm/package.json README.md CHANGELOG.md LICENSE-* $OUT
cp -r docs $OUT # for the README's links
cp $STAGE/wasm/*.wasm $OUT/wasm
# Without the one line that would make users turn on TypeScript's newest library.
grep -v Symbol.dispose $STAGE/wasm/core.d.ts >$OUT/wasm/core.d.ts

node scripts/shrink.js $STAGE $OUT
