// Writes tests/fixtures/ktx2 with Basis Universal's own encoder, and beside each file what its own decoder makes of it.
// usage: npm install --no-save ktx2-encoder@0.6.0 && node tests/formats/make-ktx2.js
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { runInThisContext } from 'node:vm';
import { encodeToKTX2 } from 'ktx2-encoder';
import { PNG } from 'pngjs';

const FOLDER = 'tests/fixtures/ktx2';
const DECODER = 'node_modules/three/examples/jsm/libs/basis/basis_transcoder';
const RGBA32 = 13;

const start = runInThisContext(`(require, __dirname) => { ${readFileSync(`${DECODER}.js`, 'utf8')}; return BASIS; }`);
const basis = await start(createRequire(import.meta.url), '.')({ wasmBinary: readFileSync(`${DECODER}.wasm`) });
basis.initializeBasis();

const ramps = (x, y) => [11 * x, 250 - 13 * y, (x ^ y) & 4 ? 200 : 30, 255];
const fading = (x, y) => [...ramps(x, y).slice(0, 3), 255 - 10 * x];
const dents = (x, y) => [128 + 60 * Math.sin(x), 128 + 60 * Math.cos(y), 240, 255];

mkdirSync(FOLDER, { recursive: true });
for (const [name, width, height, pixel, options] of [
  ['etc1s', 16, 16, ramps, { isUASTC: false, generateMipmap: false }],
  ['etc1s-alpha-mips-odd', 21, 14, fading, { isUASTC: false, generateMipmap: true }],
  ['uastc-normals', 16, 8, dents, { needSupercompression: false, generateMipmap: false, isNormalMap: true }],
  ['uastc-zstd-alpha-mips-odd', 21, 14, fading, { needSupercompression: true, generateMipmap: true }],
]) {
  const data = Uint8Array.from(Array.from({ length: width * height }, (_, at) => pixel(at % width, Math.floor(at / width))).flat());
  const bytes = await encodeToKTX2(data, { isUASTC: true, imageDecoder: async () => ({ width, height, data }), ...options });
  const [file, png] = [new basis.KTX2File(bytes), new PNG({ width, height })];
  if (!file.startTranscoding() || !file.transcodeImage(png.data, 0, 0, 0, RGBA32, 0, -1, -1)) throw new Error(`${name} is refused`);
  writeFileSync(`${FOLDER}/${name}.ktx2`, bytes);
  writeFileSync(`${FOLDER}/${name}.png`, PNG.sync.write(png));
}
