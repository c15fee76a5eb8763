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
