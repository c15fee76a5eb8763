// Scenes with haze, cookies and the other things that shape light.
import { textures } from './levels.js';
import { makeScene } from './scene.js';

const IES = 'TILT=NONE\n1 -1 1 3 2 1 2 0 0 0 1 1 9\n0 45 90 0 90 100 80 0 100 30 0';
const withLights = (spec, change) => ({ ...spec, lights: spec.lights.map((light, index) => ({ ...light, ...change(light, index) })) });

/** Moving spots, 9 m up. */
const beams = () => ({ ...withLights(makeScene({ lights: 64 }), ({ home }) => ({ spot: true, home: home.with(1, 9), range: 14, inner: 12, outer: 18 })), shadows: true, haze: 0.05 });

/** Spots that throw 16 different images. */
const cookies = (lights) => ({ ...withLights(makeScene({ lights, overlap: 40 }), (_, index) => ({ spot: true, cookie: index % 16 })), cookies: textures(16) });

/** PlayCanvas's fog has as many texels as ours, and takes as many steps through each light. */
export const againstPlayCanvas = () => [
  ['64 shadowed beams', beams(), ({ atlas }) => [true, false].map((instancing) => ['playcanvas', { cells: [32, 4, 32], atlas, instancing, fogSteps: 20 }])],
  ['1,024 lamps in haze', { ...makeScene({ lights: 1024 }), haze: 0.05 }, () => [['playcanvas', { cells: [96, 3, 96], fogSteps: 6 }]]],
  ['64 cookies', cookies(64), () => [['playcanvas', { cells: [32, 4, 32] }], ['playcanvas', { cells: [64, 4, 64] }]]],
  ['240 cookies', cookies(240), () => [['playcanvas', { cells: [64, 8, 64] }], ['playcanvas', { cells: [96, 3, 96] }]]],
];

const shadowed = () => ({ ...withLights(makeScene({ lights: 16 }), () => ({ still: true })), shadows: true });

/** Each is a scene, and what is added to it. */
export const FEATURES = {
  'a sky': [() => makeScene({ lights: 256 }), { environment: { sky: { intensity: 0.1 } } }],
  radii: [() => makeScene({ lights: 256 }), { eachLight: { radius: 0.1 } }],
  tubes: [() => makeScene({ lights: 256 }), { eachLight: { radius: 0.02, length: 1 } }],
  profiles: [() => makeScene({ lights: 256 }), { profiles: { down: IES }, eachLight: { profile: 'down' } }],
  bulbs: [() => makeScene({ lights: 256 }), { eachLight: { bulb: true } }],
  bloom: [() => makeScene({ lights: 256 }), { environment: { bloom: {} } }],
  haze: [() => makeScene({ lights: 256 }), { haze: 0.05 }],
  'soft shadows': [shadowed, { eachLight: { radius: 0.2 } }],
};
