import assert from 'node:assert/strict';
import test from 'node:test';
import { chromium } from 'playwright-core';
import { withFormats } from './page.js';

test('when the importer has no more memory, a model is refused and the next one opens', async (context) => {
  const launch = chromium.launch.bind(chromium);
  // 50 MiB for each wasm module.
  context.mock.method(chromium, 'launch', (options) => launch({ ...options, args: [...options.args, '--js-flags=--wasm-max-mem-pages=800'] }));
  const outcomes = await withFormats((page) =>
    page.evaluate(async () => {
      const [{ importModel }, { scene }] = [await import('manylights/formats'), await newRenderer()];
      const gltf = (count, indices) => [
        new File([new Uint8Array(12 * count)], 'a.bin'),
        new File([JSON.stringify({
          asset: { version: '2.0' },
          nodes: [{ mesh: 0 }],
          meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: indices && 1 }] }],
          accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count }, { bufferView: 0, componentType: 5121, type: 'SCALAR', count: indices }],
          bufferViews: [{ buffer: 0, byteLength: 12 * count }],
          buffers: [{ uri: 'a.bin' }],
        })], 'a.gltf'),
      ];
      const obj = (faces) => new File(['v 0 0 0\nv 1 0 0\nv 0 1 0\n', 'f 1 2 3\n'.repeat(faces)], 'a.obj');
      const outcomes = [];
      for (const source of [gltf(6e6), gltf(2e6, 24e6), gltf(5e5, 4.5e6), obj(8e6), obj(3e6), obj(1e6), gltf(3), obj(1)]) {
        outcomes.push(await importModel(scene, source).then(() => scene.objects.length, (error) => error.code ?? error.message));
      }
      return outcomes;
    }),
  );
  assert.deepEqual(outcomes, [...Array(6).fill('limit'), 1, 2]);
});
