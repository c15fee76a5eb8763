// Makes the package's core as small as it goes, prints what a page loads, and fails if that is over the budget.
// usage: node scripts/shrink.js STAGE OUT
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const BUDGET = 110_000;
const [stage, out] = process.argv.slice(2);
const features = ['simd', 'bulk-memory', 'nontrapping-float-to-int', 'reference-types', 'multivalue'].map((name) => `--enable-${name}`);
/** @param {string[]} options */
const wasmOpt = (...options) => execFileSync('wasm-opt', [...features, ...options], { stdio: 'pipe' });

// wasm-bindgen's import names end in hashes, which do not compress. Both sides get numbers instead.
/** @type {Map<string, string>} */
const names = new Map();
/** @param {string} text */
const rename = (text) =>
  text.replace(/\b__wbg_\w+_[0-9a-f]{16}\b|\b__wbindgen_generic_\w+/g, (name) => {
    if (!names.has(name)) names.set(name, `_${names.size}`);
    return `${names.get(name)}`;
  });

// With no hook, a panic only traps. Trapping at once lets wasm-opt drop the code that builds its message.
const PANICS = /^( \(func \$(?:core|alloc)\S*::(?:panic\w*|\w+_fail(?:ed)?|handle_error|capacity_overflow)\b.*\n)(?: {2}.*\n)*/gm;
const text = `${stage}/core.wat`;
wasmOpt(`${stage}/wasm/core_bg.wasm`, '--emit-text', '-o', text);
writeFileSync(text, rename(readFileSync(text, 'utf8')).replace(PANICS, '$1  (unreachable)\n'));
wasmOpt(
  text, '-o', `${out}/wasm/core_bg.wasm`, '--strip-debug', '--strip-producers', '--strip-target-features',
  // Whole functions that stand beside their like compress better than inlined ones.
  '--one-caller-inline-max-function-size=10', '--skip-pass=merge-similar-functions',
  '--low-memory-unused', '-Oz', '--flatten', '--rereloop', '-Oz', '--gufa', '-Oz', '--reorder-functions-by-name',
);

// Text that nothing needs becomes spaces, which compress to nothing: the shaders' comments and indents, and the
// panics' file names.
let bytes = readFileSync(`${out}/wasm/core_bg.wasm`, 'latin1');
for (const file of readdirSync('shaders')) {
  const glsl = readFileSync(`shaders/${file}`, 'latin1');
  const lines = glsl.split('\n').map((line) => line.replace(/\/\/.*/, '').trim());
  const tight = lines.filter(Boolean).map((line) => (line.startsWith('#') ? line : line.replace(/ ?([,=*/?:{}<>&|]) ?/g, '$1')));
  bytes = bytes.replace(glsl, () => `${tight.join('\n')}\n`.padEnd(glsl.length));
}
bytes = bytes.replace(/(?<=\.rs\0)[\w/.-]+\.rs(?=\0)/g, (path) => ' '.repeat(path.length));
writeFileSync(`${out}/wasm/core_bg.wasm`, bytes, 'latin1');

const glue = `${stage}/wasm/core.js`;
writeFileSync(glue, rename(readFileSync(glue, 'utf8')));
buildSync({ entryPoints: [`${stage}/index.js`], outdir: out, bundle: true, minify: true, format: 'esm', sourcemap: true });

const sizes = ['index.js', 'wasm/core_bg.wasm'].map((file) => gzipSync(readFileSync(`${out}/${file}`)).length);
const [script, wasm] = sizes.map((size) => (size / 1000).toFixed(1));
const total = sizes[0] + sizes[1];
console.log(`manylights: ${(total / 1000).toFixed(1)} KB gzipped (${script} of JS, ${wasm} of wasm); the budget is ${BUDGET / 1000}`);
process.exitCode = total > BUDGET ? 1 : 0;
