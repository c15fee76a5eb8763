#!/usr/bin/env bash
# Builds the npm package in target/npm. Run it through `./dev package`.
set -euo pipefail
OUT=target/npm
STAGE=target/npm-stage
source scripts/module.sh

rm -rf $OUT $STAGE
mkdir -p $OUT/wasm $STAGE
cp npm/* $STAGE
module js-std140 std140
module js-three three
module js-gltf gltf
module js-formats formats
module js-draco draco
module js-meshopt meshopt
module js-images images
module js-ktx2 ktx2
# A panic names its file, and needs only the crate's folder before that.
short_paths=$(printf "'--remap-path-prefix=%s='," "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/)
MINIFY_GLSL=all module js core small --config "target.wasm32-unknown-unknown.rustflags=[$short_paths]"
cargo run --quiet --features typescript --bin typescript | tee $STAGE/types.d.ts >$OUT/types.d.ts

# Checks the JSDoc types, and writes the .d.ts files from them.
npx tsc --project $STAGE --outDir $OUT
cp npm/package.json README.md CHANGELOG.md LICENSE-* $OUT
cp -r docs $OUT # for the README's links
cp $STAGE/wasm/core.d.ts $OUT/wasm

node scripts/bundle.js $STAGE $OUT
