// Each suite lists its rows: a name, a scene, and the peers with the settings to try, given manylights' result. A
// peer may bring a scene of its own, as `spec`. Last comes our engine, if it is not the library.
import { LEVELS } from './levels.js';
import { makeScene } from './scene.js';
import { FEATURES, againstPlayCanvas } from './shaped.js';
import { UNEVEN } from './uneven.js';

/** The fastest settings found for each peer on `makeScene`'s scenes. */
function tuned(lights) {
  if (lights <= 16) return [['playcanvas', { forward: true }], ['babylon', { forward: true }], ['three', {}]];
  const cells = lights <= 64 ? [32, 4, 32] : lights <= 256 ? [64, 8, 64] : lights <= 1024 ? [96, 3, 96] : [128, 2, 128];
  return [
    ['playcanvas', { cells }],
    ['babylon', { tiles: lights <= 1024 ? 128 : 32, slices: 256 }],
    ['three-clustered', { slices: 48, perCluster: 32 }],
  ];
}

function shadowed(lights, still) {
  const spec = makeScene({ lights });
  const peers = ({ atlas }) => (still ? [true] : [true, false]).map((instancing) => ['playcanvas', { cells: [32, 4, 32], atlas, instancing }]);
  return [`${lights}, ${still ? 'still' : 'moving'}`, { ...spec, shadows: true, still, lights: spec.lights.map((light) => ({ ...light, still })) }, peers];
}

/** As users have it: 1080p with antialiasing. `moves` picks the lights that do. */
function fullSize(name, lights, { moves = () => true, ...changes } = {}) {
  const spec = makeScene({ lights });
  const still = spec.lights.map((light, index) => ({ ...light, still: !moves(index) }));
  return [name, { ...spec, width: 1920, height: 1080, antialias: true, lights: still, ...changes }, () => tuned(lights)];
}

const fullSizeRows = (changes) => [
  ...[1, 8, 64, 256, 1024, 4096, 16_384].map((lights) => fullSize(`${lights}`, lights, changes)),
  fullSize('4096 still, the camera moving', 4096, { ...changes, moves: () => false, walk: [1, 0, 1] }),
  fullSize('1 of 4096 moving', 4096, { ...changes, moves: (index) => index === 2000 }),
];

/** The plug-in, in a row for each peer, with their standard materials. Stock three.js does not link 256 of these lights. */
function plugIn(lights) {
  const others = tuned(lights).filter(([engine]) => engine === 'playcanvas' || engine === 'three-clustered');
  const spec = { ...makeScene({ lights }), standard: true };
  return (lights <= 64 ? [['three'], ...others] : others).map((peer) => [`${lights}, ${peer[0]}`, spec, () => [peer], 'three-manylights']);
}

export const SUITES = {
  lights: () => [1, 4, 8, 16, 64, 256, 1024, 4096].map((lights) => [`${lights}`, makeScene({ lights }), () => tuned(lights)]),
  uneven: () => Object.entries(UNEVEN).map(([name, [make, cells]]) => [name, make(), () => [...cells.map((cells) => ['playcanvas', { cells }]), tuned(1024)[1]]]),
  bare: () => fullSizeRows({ bare: true }),
  '1080p': () => fullSizeRows({}),
  levels: () => Object.entries(LEVELS).map(([name, [make, cells]]) => [name, make(), () => [...cells.map((cells) => ['playcanvas', { cells }]), tuned(1024)[1]]]),
  shadows: () => [1, 16, 64].flatMap((lights) => [shadowed(lights, true), shadowed(lights, false)]),
  air: againstPlayCanvas,
  features: () => Object.entries(FEATURES).map(([name, [make, added]]) => [name, { ...make(), ...added }, () => [['manylights', { spec: make() }]]]),
  three: () => [8, 64, 256, 1024, 4096].flatMap(plugIn),
  growth: () => [6500, 20_000, 65_536].map((lights) => [`${lights}`, makeScene({ lights }), () => []]),
};
