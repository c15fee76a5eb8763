// Optimises the package's wasm, bundles its JavaScript, and fails if the core or the three.js plug-in is over its budget.
// usage: node scripts/bundle.js STAGE OUT
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';

/** An alarm for growth that nobody meant, in gzipped KB. */
const CORE_BUDGET_KB = 240;
const PLUGIN_BUDGET_KB = 50;
/** Older compilers write a core that is a few percent larger. */
const BUDGET_HOLDS_FROM_RUST = 95;
const [stage, out] = process.argv.slice(2);

const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int'].map((feature) => `--enable-${feature}`);
// Browsers compile a function when it is first called, so small ones start sooner. They also compress better.
const SMALL_FUNCTIONS = ['--one-caller-inline-max-function-size=10', '--skip-pass=merge-similar-functions'];
// With its control flow rebuilt from scratch, the code optimises further.
const SHRINK = ['--flatten', '--rereloop', '-Oz', '-Oz'];

/** @type {(command: string, options: string[], input?: string) => string} */
const run = (command, options, input) => execFileSync(command, options, { encoding: 'utf8', input });
/** @type {(file: string, ...passes: string[]) => string} */
const optimise = (file, ...passes) => run('wasm-opt', [...FEATURES, ...SMALL_FUNCTIONS, '--strip-producers', ...passes, `${stage}/wasm/${file}`, '-o', `${out}/wasm/${file}`]);
/** @type {(entries: string[], options?: import('esbuild').BuildOptions) => unknown} */
const bundle = (entries, options) => buildSync({ entryPoints: entries.map((entry) => `${stage}/${entry}`), outdir: out, bundle: true, minify: true, format: 'esm', sourcemap: true, ...options });

for (const file of readdirSync(`${stage}/wasm`)) if (file.endsWith('.wasm') && file !== 'core_bg.wasm') optimise(file, '-Os');
bundle(['formats.js', 'std140.js', 'three.js'], { external: ['three'] });

// The names of wasm-bindgen's imports end in hashes, which do not compress. wasm-opt gives short ones, and esbuild
// follows it. Tools look for the memory under its usual name, so it gets that back.
const core = `${out}/wasm/core_bg.wasm`;
const renamed = optimise('core_bg.wasm', '--low-memory-unused', '--always-inline-max-function-size=5', ...SHRINK, ...SHRINK, '--reorder-functions-by-name', '--minify-imports-and-exports-and-modules');
const { memory, ...names } = Object.fromEntries([['./core_bg.js', 'a'], ...renamed.trim().split('\n').map((line) => line.split(' => '))]);
run('wasm-merge', [...FEATURES, '--enable-multimemory', core, 'core', '-', 'alias', '-o', core], `(module (import "core" "${memory}" (memory 0)) (export "memory" (memory 0)))`);
bundle(['index.js'], { mangleCache: names, mangleQuoted: true, mangleProps: new RegExp(`^(${Object.keys(names).join('|')})$`) });

/** Prints an entry's size, and says whether it is within its budget. */
function fits(name, files, budget) {
  const [script, wasm] = files.map((file) => gzipSync(readFileSync(file)).length / 1000);
  console.log(`${name}: ${(script + wasm).toFixed(1)} KB gzipped (${script.toFixed(1)} of JS, ${wasm.toFixed(1)} of wasm); the budget is ${budget}`);
  return script + wasm <= budget;
}
const isHeld = Number(run('rustc', ['--version']).split('.')[1]) >= BUDGET_HOLDS_FROM_RUST;
if (!fits('manylights', [`${out}/index.js`, core], CORE_BUDGET_KB) && isHeld) process.exitCode = 1;
if (!fits('manylights/three', [`${out}/three.js`, `${out}/wasm/three_bg.wasm`], PLUGIN_BUDGET_KB)) process.exitCode = 1;
