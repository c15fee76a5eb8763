// The plug-in beside stock three.js, on the scenes of scenes.js.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { SOFTWARE } from '../support/chromium.js';
import { RELEASES, assertAlike, usePage } from './page.js';

const RUNS = [...RELEASES.map((release) => [release, SOFTWARE]), ['three', 'swiftshader', ['lambert', 'standard', 'toon', 'only lights with no end', 'a mirror']]];

for (const [release, rasterizer, some] of RUNS) {
  describe(`${release} on ${rasterizer}`, () => {
    const run = usePage(release, rasterizer);
    test('draws the same as without the plug-in', async (t) => {
      for (const name of some ?? (await run(async () => Object.keys((await import('/tests/three/scenes.js')).SCENES)))) {
        await t.test(name, async () => {
          const { steps, stats } = await run(async (name) => (await import('/tests/three/scenes.js')).compareScene(name), name);
          steps.forEach((step, index) => assertAlike(step, `step ${index}`));
          assert.ok(stats.lights > 0);
          assert.deepEqual(stats.unlitMaterials, []);
        });
      }
    });
  });
}
