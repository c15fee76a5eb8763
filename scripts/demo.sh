#!/usr/bin/env bash
# Bundles the three.js demo into www/three/built, which trunk copies with its page. Run it through `./dev demo`.
set -euo pipefail
OUT=www/three/built
STAGE=target/demo-stage
source scripts/module.sh

mkdir -p $OUT/wasm $STAGE
cp npm/* $STAGE
module js-three three
wasm-opt -Os --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int $STAGE/wasm/three_bg.wasm -o $OUT/wasm/three_bg.wasm
npx esbuild www/three/main.js --bundle --minify --format=esm --alias:manylights/three=./$STAGE/three.js --outdir=$OUT --log-level=warning
