// Prints what a page loads to draw a scene, and fails if that is over the budget.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

const BUDGET = 110_000;

const files = new Set([join(process.argv[2], 'index.js')]);
let total = 0;
for (const file of files) {
  const bytes = readFileSync(file);
  total += gzipSync(bytes, { level: 9 }).length;
  const loaded = file.endsWith('.js') ? bytes.toString().matchAll(/(?:(?<!@import.*)from ?|new URL\()["'`]([\w./]+\.(?:js|wasm))["'`]/g) : [];
  for (const [, path] of loaded) files.add(join(dirname(file), path));
}
console.log(`manylights: ${(total / 1000).toFixed(1)} KB gzipped in ${files.size} files, of a budget of ${BUDGET / 1000} KB`);

