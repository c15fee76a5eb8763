// Scenes that are less kind than an even floor. Each comes with the cell counts that PlayCanvas is tried with.
import { makeScene } from './scene.js';

const relit = (spec, change) => ({ ...spec, lights: spec.lights.map((light, i) => ({ ...light, ...change(light, i) })) });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const view = (position, target, far = 100) => ({ position, target, fovY: 50, near: 0.1, far });
const EVEN = [[96, 3, 96], [48, 3, 48]];

function storeys() {
  const spec = makeScene({ lights: 1024, storeys: 4, camera: view([0, 16, 40], [0, 7, 0]) });
  return { ...spec, boxes: times(3, (storey) => [[0, 4 * storey + 3.9, 0], [40, 0.2, 40]]) };
}

function street() {
  const spec = makeScene({ lights: 1024, camera: view([0, 1.7, 198], [0, 2.5, 150], 450) });
  const houses = times(80, (i) => [[i % 2 ? 10 : -10, 4 + (i % 3), 10 * (i >> 1) - 195], [8, 8 + 2 * (i % 3), 9.5]]);
  const lit = relit(spec, ({ home: [x, y, z] }) => ({ range: 5, home: [x / 4, 6 * y - 1, 10 * z] }));
  return { ...lit, size: 400, boxes: houses, spheres: times(100, (i) => [i % 2 ? 4 : -4, 1, 4 * i - 200]) };
}

/** Kept aside while the culling was tuned. */
function shelves() {
  const spec = makeScene({ lights: 2048, storeys: 2, seed: 7, camera: view([17, 7, 22], [0, 1, 2]) });
  return { ...spec, spheres: spec.spheres.slice(0, 100), boxes: times(160, (i) => [[4 * (i % 10) - 20, 1.5 * (1 + (Math.floor(i / 10) % 4)), 10 * Math.floor(i / 40) - 15], [1.2, 0.05, 8]]) };
}

export const UNEVEN = {
  'four storeys': [storeys, [[64, 12, 64], [40, 8, 40]]],
  'a street, from inside': [street, [[12, 8, 255], [6, 4, 200]]],
  'most lights in one corner': [
    () => relit(makeScene({ lights: 1024 }), ({ home: [x, y, z], range }, i) => i % 10 && { range: range / 2, home: [x / 4 - 6, y / 2, z / 4 + 10] }),
    [[160, 3, 160], [96, 3, 96]],
  ],
  'ranges from 0.2 to 20': [
    () => relit(makeScene({ lights: 1024 }), ({ home: [x, y, z] }, i) => ((range) => ({ range, home: [x, (y * range) / 2, z] }))(0.2 * 100 ** ((i % 257) / 256) ** 8)),
    [[128, 8, 128], [64, 12, 64]],
  ],
  'narrow spots': [() => relit(makeScene({ lights: 1024 }), ({ home: [x, y, z] }) => ({ spot: true, range: 10, inner: 8, outer: 12, home: [x, 5 + y, z] })), [[96, 6, 96], [64, 2, 64]]],
  'a million triangles': [() => ({ ...makeScene({ lights: 1024 }), segments: 100 }), EVEN.slice(0, 1)],
  '10,000 instances': [() => ({ ...makeScene({ lights: 1024, grid: 100 }), segments: 8 }), EVEN.slice(0, 1)],
  'shelves (kept aside)': [shelves, [[96, 8, 96], [64, 6, 64]]],
};
