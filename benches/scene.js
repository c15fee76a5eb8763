// Load, save and edits from JavaScript. native.rs times the same from Rust.
import { packagePage, withPage } from '../tests/support/browser.js';

async function time(count) {
  const { createRenderer } = await import('manylights');
  const renderer = await createRenderer(Object.assign(document.createElement('canvas'), { width: 16, height: 16 }));
  const { scene } = renderer;
  const at = (i) => [(i % 100) / 3, 0.5, Math.floor(i / 100) / 3];
  const saved = {
    version: 1,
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

await withPage({ files: { '/index.html': await packagePage('target/npm') }, folder: 'target/npm' }, async (page) => {
  const table = {};
  for (const count of [10, 10_000, 100_000]) {
    for (const [name, value] of Object.entries(await page.evaluate(time, count))) (table[name] ??= {})[`${count} objects`] = +value.toPrecision(2);
  }
  console.table(table);
});
