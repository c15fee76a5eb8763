import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { packagePage, withPage } from '../support/browser.js';
import { PACKAGE } from './page.js';

test('when the wasm has no more memory, a job is refused and the scene stays', async (context) => {
  const launch = chromium.launch.bind(chromium);
  context.mock.method(chromium, 'launch', (options) => launch({ ...options, args: [...options.args, '--js-flags=--wasm-max-mem-pages=3200'] }));
  const outcomes = await withPage({ files: { '/index.html': await packagePage(PACKAGE) }, folder: PACKAGE }, (page) =>
    page.evaluate(async () => {
      const { createRenderer, SceneObject } = await import('manylights');
      const renderer = await createRenderer(document.createElement('canvas'));
      const { scene } = renderer;
      const sphere = (index) => ({ shape: { type: 'sphere', segments: 1024, rings: 1024 - index }, visible: false });
      const jobs = [
        () => scene.merge({ version: 2, objects: Array.from({ length: 17 }, (_, index) => sphere(index)) }),
        (index) => scene.add(new SceneObject(sphere(index))),
        (index) => scene.setMesh(`${index}`, { positions: new Float32Array(9_000_000) }),
        (index) => scene.setImage(`${index}`, new ImageData(3000, 3000)),
        () => scene.merge({ version: 2, objects: Array.from({ length: 20_000 }, () => ({ visible: false })) }),
      ];
      return jobs.map((job) => {
        scene.load({ version: 2, objects: [{}] });
        for (let index = 0; ; index++) {
          const before = scene.objects.length;
          try {
            job(index);
          } catch (error) {
            renderer.render();
            return `${error.code}, ${/memory/.test(error.message)}, ${scene.objects.length - before} more, ${renderer.stats.draws} draw`;
          }
        }
      });
    }),
  );
  assert.deepEqual(new Set(outcomes), new Set(['limit, true, 0 more, 1 draw']));
});
