import { failure } from './errors.js';

/** Far deeper than any document goes. It also ends a cycle. */
const NESTING = 32;

/**
 * A copy that the wasm can read without running the caller's code: like a trip through JSON, but quicker, with
 * typed arrays as lists, and with NaN kept so that it is refused by name.
 * @param {any} value
 * @returns {any}
 */
export function plain(value, depth = 0) {
  if (typeof value === 'bigint') return String(value);
  if (typeof value !== 'object' || !value) return typeof value === 'function' || typeof value === 'symbol' ? String(value) : (value ?? null);
  if (depth > NESTING) throw failure('limit', `nested deeper than the limit of ${NESTING}`);
  if (value.toJSON) return plain(value.toJSON(), depth + 1);
  if (Array.isArray(value)) return value.map((item) => plain(item, depth + 1));
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Float32Array} */ (value), Number);
  /** @type {Record<string, unknown>} */
  const copy = Object.create(null);
  for (const key of Object.keys(value)) if (value[key] !== undefined) copy[key] = plain(value[key], depth + 1);
  return copy;
}
