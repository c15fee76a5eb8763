// Load, save, edits and picks from JavaScript. native.rs times the first three from Rust.
import { packagePage, withPage } from '../tests/support/browser.js';

async function time(count) {
  const { createRenderer } = await import('manylights');
  const renderer = await createRenderer(Object.assign(document.createElement('canvas'), { width: 16, height: 16 }));
  const { scene } = renderer;
  const at = (i) => [(i % 100) / 3, 0.5, Math.floor(i / 100) / 3];
  const saved = {
    version: 2,
    objects: Array.from({ length: count }, (_, i) => ({ shape: { type: 'box' }, position: at(i) })),
    lights: Array.from({ length: count / 10 }, (_, i) => ({ type: 'point', position: at(i), range: 2 })),
  };
  const median = (repeats, action) => {
    const rounds = Array.from({ length: 7 }, () => {
      const start = performance.now();
      for (let i = 0; i < repeats; i++) action(i);
      return (performance.now() - start) / repeats;
    });
    return rounds.sort((a, b) => a - b)[3];
  };
  const load = median(1, () => scene.load(saved));
  const [lamp] = scene.lights;
  const transforms = new Float32Array(saved.objects.flatMap(({ position }) => [...position, 0, 30, 0, 0.1, 0.1, 0.1]));
  return {
    'load, ms': load,
    'save, ms': median(1, () => scene.toJSON()),
    'write a number, µs': 1000 * median(2000, (i) => (lamp.intensity = i)),
    'write a position, µs': 1000 * median(2000, (i) => (lamp.position = [i, 1, 0])),
    'read a number, µs': 1000 * median(2000, () => lamp.intensity),
    'move all objects and render, ms': median(1, () => (scene.setObjectTransforms(transforms), renderer.render())),
  };
}

/** One edit to a large scene, as a share of its first frame. Both are the main thread's time, with nothing rasterized. */
async function edit({ objects, shadowed }) {
  const { createRenderer } = await import('manylights');
  const canvas = Object.assign(document.createElement('canvas'), { width: 960, height: 540 });
  const renderer = await createRenderer(canvas, { antialias: false });
  const { scene } = renderer;
  const gl = canvas.getContext('webgl2');
  gl.enable(gl.RASTERIZER_DISCARD);
  const at = (i, count, height) => {
    const side = Math.ceil(Math.sqrt(count));
    return [((i % side) / side - 0.5) * 100, height, (Math.floor(i / side) / side - 0.5) * 100];
  };
  const saved = {
    version: 2,
    camera: { position: [0, 70, 90], target: [0, 0, 0] },
    materials: { even: {}, odd: {} },
    objects: Array.from({ length: objects }, (_, i) => ({ shape: { type: 'box' }, material: i % 2 ? 'odd' : 'even', position: at(i, objects, 0), scale: 0.1 })),
    lights: Array.from({ length: 500 }, (_, i) => ({ type: 'spot', position: at(i, 500, 3), target: at(i, 500, 0), range: 6, shadow: shadowed })),
  };
  const frame = (change) => {
    const start = performance.now();
    change();
    renderer.render();
    const time = performance.now() - start;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return time;
  };
  const median = (change) => Array.from({ length: 9 }, (_, i) => frame(() => change(i))).sort((a, b) => a - b)[4];
  // Once beforehand, so that the first frame is not charged for compiling.
  frame(() => scene.load(saved));
  scene.load(saved);
  const first = frame(() => {});
  const box = scene.objects[(objects >> 1) + 150];
  const [x, , z] = box.position;
  const move = median((i) => (box.position = [x, i / 20, z]));
  const repaint = median((i) => (scene.material('odd').shininess = 10 + i));
  renderer.dispose();
  return { 'first frame, ms': first, 'move one, ms': move, 'first frame / move': first / move, 'one material, ms': repaint, 'first frame / material': first / repaint };
}

/** Picks in a hilly sheet. The first builds the index. */
async function pick(triangles) {
  const { createRenderer } = await import('manylights');
  const renderer = await createRenderer(document.body.appendChild(Object.assign(document.createElement('canvas'), { width: 100, height: 100 })));
  const side = Math.round(Math.sqrt(triangles / 2)), row = side + 1;
  const positions = new Float32Array(3 * row * row), indices = new Uint32Array(6 * side * side);
  for (let i = 0; i < row * row; i++) {
    const [x, z] = [i % row, Math.floor(i / row)].map((step) => (step / side - 0.5) * 20);
    positions.set([x, Math.sin(x * 3) * Math.cos(z * 2), z], 3 * i);
  }
  for (let i = 0; i < side * side; i++) {
    const corner = i + Math.floor(i / side);
    indices.set([corner, corner + row, corner + 1, corner + 1, corner + row, corner + row + 1], 6 * i);
  }
  renderer.scene.load({ version: 2, camera: { position: [0, 10, 5], target: [0, 0, 0] }, meshes: { hills: { positions, indices } }, objects: [{ shape: { type: 'mesh', mesh: 'hills' } }] });
  const mean = (count) => {
    const start = performance.now();
    for (let i = 0; i < count; i++) if (!renderer.pick(10 + ((i * 7.3) % 80), 30 + ((i * 3.1) % 60))) throw new Error('a pick missed the sheet');
    return (performance.now() - start) / count;
  };
  const times = { 'first pick, ms': mean(1), 'later picks, ms': mean(1000) };
  renderer.dispose();
  return times;
}

await withPage({ files: { '/index.html': await packagePage('target/npm') }, folder: 'target/npm' }, async (page) => {
  async function print(measure, columns) {
    const table = {};
    for (const [column, input] of columns) {
      for (const [name, value] of Object.entries(await page.evaluate(measure, input))) (table[name] ??= {})[column] = +value.toPrecision(2);
    }
    console.table(table);
  }
  await print(time, [10, 10_000, 100_000].map((count) => [`${count} objects`, count]));
  await print(edit, [10_000, 100_000].flatMap((objects) => [false, true].map((shadowed) => [`${objects} objects${shadowed ? ', shadows' : ''}`, { objects, shadowed }])));
  await print(pick, [1e5, 1e6, 1e7].map((triangles) => [`${triangles} triangles`, triangles]));
});
