// Optimises the package's wasm, bundles its JavaScript, and fails if the core is over its budget.
// usage: node scripts/bundle.js STAGE OUT
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

const CORE_BUDGET_KB = 180;
const [stage, out] = process.argv.slice(2);

const FOR_ALL = [
  ...['simd', 'bulk-memory', 'nontrapping-float-to-int'].map((feature) => `--enable-${feature}`),
  // Browsers compile a function when it is first called, so small ones start sooner. They also compress better.
  '--one-caller-inline-max-function-size=10',
  '--skip-pass=merge-similar-functions',
  '--strip-producers',
];
// The names of wasm-bindgen's imports end in hashes, which do not compress.
const FOR_CORE = ['--low-memory-unused', '-Oz', '--reorder-functions-by-name', '--minify-imports'];

/**
 * @param {string} file
 * @returns {Record<string, string>} the new name of each import that got one
 */
function optimise(file) {
  const options = [...FOR_ALL, ...(file === 'core_bg.wasm' ? FOR_CORE : ['-Os'])];
  const printed = execFileSync('wasm-opt', [...options, `${stage}/wasm/${file}`, '-o', `${out}/wasm/${file}`], { encoding: 'utf8' });
  return printed ? Object.fromEntries(JSON.parse(printed).imports.map((/** @type {string[]} */ names) => names.slice(1))) : {};
}

const modules = readdirSync(`${stage}/wasm`).filter((file) => file.endsWith('.wasm'));
const imports = Object.assign({}, ...modules.map(optimise));
const bundling = { outdir: out, bundle: true, minify: true, format: /** @type {const} */ ('esm'), sourcemap: true };
buildSync({ ...bundling, entryPoints: [`${stage}/formats.js`, `${stage}/std140.js`] });
buildSync({ ...bundling, entryPoints: [`${stage}/index.js`], mangleCache: imports, mangleProps: new RegExp(`^(${Object.keys(imports).join('|')})$`) });

const [script, wasm] = ['index.js', 'wasm/core_bg.wasm'].map((file) => gzipSync(readFileSync(`${out}/${file}`)).length / 1000);
console.log(`manylights: ${(script + wasm).toFixed(1)} KB gzipped (${script.toFixed(1)} of JS, ${wasm.toFixed(1)} of wasm); the budget is ${CORE_BUDGET_KB}`);
process.exitCode = script + wasm > CORE_BUDGET_KB ? 1 : 0;
