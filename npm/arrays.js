import { failure } from './errors.js';
import { Core } from './wasm/core.js';

/** Below this many numbers, the memory that every job leaves to spare is enough. */
const FEW = 1 << 16;

/**
 * Checks a list that the wasm copies into floats, where anything but a number would become one in silence.
 * @param {string} name
 * @param {any} list
 * @returns {any}
 */
export function floats(name, list) {
  if (Array.isArray(list)) refuseAny(name, list, 'a number', (item) => typeof item !== 'number');
  else if (!ArrayBuffer.isView(list) || typeof /** @type {any} */ (list).length !== 'number') {
    throw failure('invalid', `${name}: expected a list or typed array of numbers, got ${list}`);
  }
  return list;
}

/**
 * @param {string} name
 * @param {ArrayLike<number>} list
 * @returns {[number, number, number]}
 */
export function vector(name, list) {
  if (floats(name, list).length !== 3) throw failure('invalid', `${name}: must have 3 numbers, got ${list.length}`);
  refuseAny(name, /** @type {number[]} */ (list), 'a number', (item) => !Number.isFinite(item));
  return [list[0], list[1], list[2]];
}

/**
 * Checks a list that the wasm copies into unsigned integers, which would drop a fraction or a sign in silence.
 * @param {string} name
 * @param {any} list
 * @param {number} bytes of each integer
 * @returns {any}
 */
export function integers(name, list, bytes) {
  const most = 2 ** (8 * bytes) - 1;
  const alwaysFits = floats(name, list)[Symbol.toStringTag]?.startsWith('Uint') && list.BYTES_PER_ELEMENT <= bytes;
  if (!alwaysFits) refuseAny(name, list, `a whole number from 0 to ${most}`, (item) => !(Number.isInteger(item) && item >= 0 && item <= most));
  return list;
}

/**
 * Throws `limit` unless the wasm has room for copies of these lists.
 * @param {ArrayLike<unknown>[]} lists
 * @param {number} bytes for each item
 */
export function checkRoom(lists, bytes) {
  const items = lists.reduce((sum, { length }) => sum + length, 0);
  if (items > FEW) Core.check_memory(items * bytes);
}

/**
 * @param {string} name
 * @param {any[]} list
 * @param {string} expected
 * @param {(item: any) => boolean} isWrong
 */
function refuseAny(name, list, expected, isWrong) {
  const index = list.findIndex(isWrong);
  if (index >= 0) throw failure('invalid', `${name}[${index}]: must be ${expected}, got ${list[index]}`);
}
