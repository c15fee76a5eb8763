const FLOOR_SIZE = 40;
const OVERVIEW = { position: [0, 14, 26], target: [0, 0, 2], fovY: 50, near: 0.1, far: 100 };

/**
 * An engine-neutral scene: a floor, `storeys` grids of spheres and moving lights, one in four a spot.
 * Ranges shrink as lights are added, so that about `overlap` of them cover each point of a storey.
 */
export function makeScene({ lights, overlap = 8, grid = 10, storeys = 1, seed = 1, camera = OVERVIEW }) {
  let state = seed;
  const random = () => (state = (state * 1664525 + 1013904223) >>> 0) / 2 ** 32;
  const range = Math.min(30, FLOOR_SIZE * Math.sqrt((overlap * storeys) / (Math.PI * lights)));
  const step = FLOOR_SIZE / grid;
  const centre = (cell) => ((cell % grid) + 0.5) * step - FLOOR_SIZE / 2;
  const across = () => (random() - 0.5) * FLOOR_SIZE;
  return {
    width: 960,
    height: 540,
    size: FLOOR_SIZE,
    camera,
    radius: step / 4,
    segments: 16,
    boxes: [],
    meshes: [],
    textures: [],
    cookies: [],
    antialias: false,
    spheres: Array.from({ length: grid * grid * storeys }, (_, i) =>
      [centre(i), step * (0.25 + Math.floor(i / grid ** 2)), centre(Math.floor(i / grid))]),
    lights: Array.from({ length: lights }, (_, i) => ({
      spot: i % 4 === 3,
      range,
      home: [across(), range * (0.15 + 0.35 * random()) + step * Math.floor((i * storeys) / lights), across()],
      color: [0.2 + 0.8 * random(), 0.2 + 0.8 * random(), 0.2 + 0.8 * random()],
      inner: 30,
      outer: 45,
      phase: random() * 2 * Math.PI,
    })),
  };
}

export function positionAt({ home, phase, still }, time) {
  if (still) return home;
  return [home[0] + Math.cos(time + phase), home[1], home[2] + Math.sin(time + phase)];
}

/** The numbers of the lights that move. Every engine is told of these alone. */
export const movers = ({ lights }) => lights.flatMap(({ still }, index) => (still ? [] : [index]));

/** The camera's position and target. It sways as far as `walk` to either side. */
export const cameraAt = ({ camera, walk }, time) => [camera.position, camera.target].map((point) => point.map((value, axis) => value + walk[axis] * Math.sin(time / 2)));
