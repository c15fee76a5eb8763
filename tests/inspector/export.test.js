// Takes each language's code from the page, compiles it, and checks it against layoutOf, which the drivers check.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import test from 'node:test';
import { layoutOf } from '../../target/npm/std140.js';
import { paste, withInspector } from './page.js';
import { randomBlocks } from './random-blocks.js';

const FOLDER = resolve('target/export-test');
const AWKWARD = `struct Self { mat2x3 m; }; struct delete { int new; };
  uniform Awkward { bool type; vec3 _pad4; Self Self; layout(row_major) Self self; delete class, class_; float grid[2][3]; };
  struct keyof { float32_t sample, __pad0, INT32_MAX, __linux__; }; struct uint8_t { int x; }; uniform Odd { keyof k; uint8_t u; };`;
const checked = randomBlocks(11, 40).map(({ glsl }) => glsl).join('');
const blocks = (await layoutOf(checked)).map(({ name, size, members }) => ({
  name: name.replace(/\[.*/, ''),
  size,
  members: members.map((member) => ({ ...member, path: member.name.replace(/^B\d+\./, '') })),
}));

const code = await withInspector({}, async (page) => {
  const found = {};
  await paste(page, checked + AWKWARD);
  for (const language of ['cpp', 'typescript', 'rust']) {
    await page.selectOption('#language', language);
    found[language] = await page.textContent('#code');
  }
  return found;
});

mkdirSync(FOLDER, { recursive: true });
const write = (name, text) => writeFileSync(resolve(FOLDER, name), text);
const run = (command, ...options) => execFileSync(command, options, { cwd: FOLDER, encoding: 'utf8' });

/** Our offset and, in an array, the next element's, for each member: [block, path, offset]. */
const places = blocks.flatMap(({ name, members }) => members.flatMap(({ path, offset, size, arrayStride }) => [
  [name, path, offset],
  ...(arrayStride && size > arrayStride ? [[name, path.replace(/\[0\]$/, '[1]'), offset + arrayStride]] : []),
]));

test('the C++ compiles, with every member at its offset', () => {
  const checks = places.map(([block, path, offset]) => `static_assert(offsetof(${block}, ${path}) == ${offset}, "");\n`);
  const sizes = blocks.map(({ name, size }) => `static_assert(sizeof(${name}) == ${size}, "");\n`);
  write('blocks.cpp', code.cpp + checks.join('') + sizes.join(''));
  run('c++', '-std=c++11', '-Wall', '-Wextra', '-Werror', '-fsyntax-only', 'blocks.cpp');
});

test('the Rust compiles as Pod, with every member at its offset', () => {
  const main = places.map(([block, path]) => `offset(|block: &${block}| &raw const block.${path} as usize);\n`);
  write('main.rs', `#![deny(warnings)]\n#![allow(dead_code)]\n${code.rust}
    fn offset<T: bytemuck::Pod>(address: fn(&T) -> usize) { let block = T::zeroed(); println!("{}", address(&block) - &raw const block as usize); }
    fn main() { ${main.join('')} }`);
  write('Cargo.lock', readFileSync('Cargo.lock'));
  write('Cargo.toml', `[workspace]\n[package]\nname = "blocks"\nedition = "2024"\n[[bin]]\nname = "blocks"\npath = "main.rs"
    [dependencies]\nbytemuck = { version = "1", features = ["derive", "min_const_generics"] }\n[profile.dev]\ndebug = false`);
  assert.deepEqual(run('cargo', 'run', '--quiet', '--offline').trim().split('\n').map(Number), places.map(([, , offset]) => offset));
});

test('the TypeScript passes tsc, and writes each component where it belongs and nothing else', async () => {
  write('blocks.mts', code.typescript);
  run(resolve('node_modules/.bin/tsc'), '--strict', '--target', 'es2022', '--module', 'nodenext', '--types', '', 'blocks.mts');
  const writers = await import(resolve(FOLDER, 'blocks.mjs'));
  let next = 1;
  for (const { name, size, members } of blocks) {
    const [value, expected, found] = [{}, new ArrayBuffer(16 + size), new ArrayBuffer(16 + size)];
    for (const { path, type, offset, size: bytes, arrayStride, matrixStride } of members) {
      const [columns, rows] = matrixStride ? [+type[3], +type.at(-1)] : [1, +type.at(-1) || 1];
      const words = new ({ i: Int32Array, u: Uint32Array, b: Uint32Array }[type[0]] ?? Float32Array)(expected, 16);
      const rowMajor = matrixStride && isRowMajor(name, path);
      const element = (start) => {
        const components = Array.from({ length: columns * rows }, (_, index) => {
          const [column, row] = [Math.floor(index / rows), index % rows];
          const component = { b: true, i: -next++ }[type[0]] ?? next;
          words[start / 4 + (rowMajor ? 4 * row + column : 4 * column + row)] = component;
          return component;
        });
        return rows === 1 ? components[0] : components;
      };
      const keys = path.replace(/\[0\]$/, '').match(/\w+/g);
      const parent = keys.slice(0, -1).reduce((outer, key) => (outer[key] ??= []), value);
      parent[keys.at(-1)] = arrayStride ? Array.from({ length: bytes / arrayStride }, (_, index) => element(offset + index * arrayStride)) : element(offset);
    }
    writers[`write${name}`](new DataView(found), value, 16);
    assert.deepEqual([new Uint32Array(found), writers[`sizeOf${name}`]], [new Uint32Array(expected), size]);
  }
});

/** From the GLSL as written: the qualifier on the member's own line, or else the block's. */
function isRowMajor(block, path) {
  const line = (word) => checked.match(new RegExp(`^.*\\b${word}\\b.*$`, 'm'))[0];
  return (line(path.match(/\w+/)[0]) + line(block)).match(/(row|column)_major/)?.[1] === 'row';
}
