import * as three from 'three';
import { failure, refuseKeys } from './errors.js';

/**
 * What every light of a new crowd starts with. The words and units are three.js's.
 * @typedef {object} CrowdOptions
 * @property {'point' | 'spot'} [type] `point` by default.
 * @property {number} [intensity] 1 by default.
 * @property {number} [distance] 10 by default.
 * @property {number} [decay] 2 by default.
 * @property {number} [angle] Of a spot: π/3 by default.
 * @property {number} [penumbra] Of a spot: 0 by default.
 */

/**
 * Lights as rows of arrays, in world space. Write to the arrays at any time: each frame reads them.
 * @typedef {Readonly<CrowdArrays> & CrowdSettings} Crowd
 */

/**
 * @typedef {object} CrowdArrays
 * @property {'point' | 'spot'} type
 * @property {number} count
 * @property {Float32Array} positions x, y and z of each light.
 * @property {Float32Array} colors Linear r, g and b of each; white at first.
 * @property {Float32Array} intensities A light at 0 costs no pixel anything.
 * @property {Float32Array} distances
 * @property {Float32Array} decays
 * @property {Float32Array} directions x, y and z of the way that each spot shines; down at first. Empty for point lights.
 * @property {Float32Array} angles Empty for point lights.
 * @property {Float32Array} penumbras Empty for point lights.
 */

/**
 * @typedef {object} CrowdSettings
 * @property {boolean} visible
 * @property {{ mask: number, set(layer: number): void, enable(layer: number): void, disable(layer: number): void }} layers A `THREE.Layers`, for all of them.
 * @property {() => void} remove
 */

/**
 * @param {number} count
 * @param {CrowdOptions | undefined} options
 * @param {() => void} remove
 * @returns {Crowd}
 */
export function makeCrowd(count, { type = 'point', intensity = 1, distance = 10, decay = 2, angle = Math.PI / 3, penumbra = 0, ...rest } = {}, remove) {
  refuseKeys(rest);
  if (type !== 'point' && type !== 'spot') throw failure('invalid', `type: must be "point" or "spot", got ${type}`);
  for (const [name, value] of Object.entries({ intensity, distance, decay, angle, penumbra })) {
    if (!Number.isFinite(value)) throw failure('invalid', `${name}: must be a finite number, got ${value}`);
  }
  const spots = type === 'spot' ? count : 0;
  const filled = (/** @type {number} */ length, /** @type {number} */ value) => new Float32Array(length).fill(value);
  const fixed = {
    type,
    count,
    positions: filled(3 * count, 0),
    colors: filled(3 * count, 1),
    intensities: filled(count, intensity),
    distances: filled(count, distance),
    decays: filled(count, decay),
    directions: filled(3 * spots, 0).map((_, at) => (at % 3 === 1 ? -1 : 0)),
    angles: filled(spots, angle),
    penumbras: filled(spots, penumbra),
  };
  const crowd = { ...fixed, visible: true, layers: new three.Layers(), remove };
  for (const name in fixed) Object.defineProperty(crowd, name, { writable: false });
  return crowd;
}
