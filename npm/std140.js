import { loader } from './load.js';
import init, { layoutJson } from './wasm/std140.js';

/**
 * A scalar, vector or matrix in a block, or an array of them.
 * @typedef {object} Member
 * @property {string} name As the driver reports it: `color`, `weights[0]`, `lights[2].color`, and `Block.color` if the block has an instance name.
 * @property {string} type Its GLSL type, or that of each element, such as `vec3`.
 * @property {number} offset Bytes from the start of the block.
 * @property {number} size Its bytes; for an array, the stride times the length.
 * @property {number} arrayStride The distance between elements, or 0.
 * @property {number} matrixStride The distance between a matrix's columns or rows, or 0.
 */

/**
 * A uniform block. Each element of an array of blocks is one, named `Block[0]` and so on.
 * @typedef {object} Block
 * @property {string} name
 * @property {number} size The bytes to allocate, a multiple of 16.
 * @property {Member[]} members In offset order, with structs written out.
 */

/**
 * What `layoutOf` rejects with when the GLSL is at fault.
 * @typedef {Error & { code: 'invalid' | 'unsupported' | 'limit', line: number, column: number }} GlslError
 */

const load = loader(init, new URL('./wasm/std140_bg.wasm', import.meta.url));

/**
 * Lays out every uniform block in a shader, GLSL ES or desktop, by the std140 rules.
 * @param {string} source A block or a whole shader.
 * @returns {Promise<Block[]>} Rejects with a {@link GlslError} if any block cannot be laid out.
 */
export async function layoutOf(source) {
  if (typeof source !== 'string') {
    throw Object.assign(new TypeError(`source: must be a string of GLSL, got ${typeof source}`), { code: 'invalid' });
  }
  await load();
  return JSON.parse(layoutJson(source));
}
