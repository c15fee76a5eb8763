/**
 * What the package throws. `code` is stable; the message is for people.
 * @typedef {Error & { code: 'invalid' | 'not-found' | 'limit' | 'unsupported' | 'shader' | 'image' | 'context' | 'disposed' }} ManylightsError
 */

/**
 * @param {ManylightsError['code']} code
 * @param {string} message
 * @returns {ManylightsError}
 */
export function failure(code, message) {
  return Object.assign(new Error(message), { code });
}

/**
 * Refuses keys that are left over once the known ones are taken out.
 * @param {object} rest
 */
export function refuseKeys(rest) {
  for (const key in rest) throw failure('invalid', `unknown field \`${key}\``);
}

/**
 * JSON in which a typed array is a list, and NaN is refused by name instead of becoming null.
 * @param {unknown} value
 * @returns {string}
 */
export function toJson(value) {
  try {
    return JSON.stringify(value ?? null, (_, item) => {
      if (typeof item === 'number') return Number.isFinite(item) ? item : String(item);
      return ArrayBuffer.isView(item) ? Array.from(/** @type {Float32Array} */ (item)) : item;
    });
  } catch (error) {
    throw failure('invalid', `not plain data: ${error}`);
  }
}
