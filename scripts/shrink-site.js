// Makes the playground's first load smaller than trunk leaves it. It needs only Node and wasm-opt.
// usage: node scripts/shrink-site.js DIST
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [dist] = process.argv.slice(2);
const find = (pattern) => join(dist, readdirSync(dist).find((file) => pattern.test(file)));
const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));
const withoutComments = (text) => text.replaceAll(/^\s*(\/\*[^]*?\*\/|<!--[^]*?-->|\/\/ .*)$/gm, '').replaceAll(/^\s+/gm, '');

// The passes are those of the npm core: see bundle.js. The names of imports end in hashes, which do not compress.
const FEATURES = ['simd', 'bulk-memory', 'nontrapping-float-to-int'].map((feature) => `--enable-${feature}`);
const LIMITS = ['--one-caller-inline-max-function-size=10', '--always-inline-max-function-size=5', '--skip-pass=merge-similar-functions', '--low-memory-unused'];
const SHRINK = ['--flatten', '--rereloop', '-Oz', '-Oz'];
const wasm = find(/^playground.*\.wasm$/);
const options = [...FEATURES, ...LIMITS, '--strip-debug', '--strip-producers', ...SHRINK, ...SHRINK, '--reorder-functions-by-name', '--minify-imports-and-exports-and-modules', wasm, '-o', wasm];
const names = new Map(execFileSync('wasm-opt', options, { encoding: 'utf8' }).trim().split('\n').map((line) => line.split(' => ')));

// The glue has an import as a key, an export as a member of `wasm`, and their module, which is now "a", in quotes.
const rename = (script) => script.replaceAll(/^__\w+(?=:)|(?<=\bwasm\.)\w+/gm, (name) => names.get(name) ?? name).replace('"./playground_bg.js"', 'a');
rewrite(find(/^playground.*\.js$/), (script) => rename(withoutComments(script)));
rewrite(join(dist, 'index.html'), withoutComments);
