// For a long run: STRESS_STEPS=10000 node --test tests/three/stress.test.js
import assert from 'node:assert/strict';
import test from 'node:test';
import { withPage } from '../support/browser.js';
import { SOFTWARE } from '../support/chromium.js';
import { withFirefox } from '../support/firefox.js';
import { RELEASES, site } from './page.js';

const steps = Number(process.env.STRESS_STEPS ?? 160);

function assertSound({ failures, litChecks }) {
  assert.deepEqual(failures, []);
  assert.ok(litChecks > 0);
}

for (const [seed, release] of RELEASES.entries()) {
  test(`${release}: after random edits and lost contexts, the picture is a new renderer's`, () =>
    withPage({ ...site(release), rasterizer: SOFTWARE }, async (page, errors) => {
      assertSound(await page.evaluate(async (run) => (await import('/tests/three/stress.js')).stress(run), { seed, steps }));
      assert.deepEqual(errors, []);
    }));
}

test('so it is in Firefox, which also draws what stock three.js does', () =>
  withPage(site(), (host) => withFirefox(async (send) => {
    await send('/timeouts', { script: 3_600_000 });
    await send('/url', { url: host.url() });
    // A script of the page's own, since the driver's sandbox has no import map.
    const call = (file, name, value) => send('/execute/async', {
      script: 'window.eval(arguments[0]).then(arguments[1], (error) => arguments[1]({ failures: [`${error}`] }))',
      args: [`import('/tests/three/${file}').then((it) => it.${name}(${JSON.stringify(value)}))`],
    });
    assertSound(await call('stress.js', 'stress', { seed: 2, steps }));
    for (const { worst } of (await call('scenes.js', 'compareScene', 'a mirror')).steps) assert.ok(worst <= 3, `off by ${worst}`);
  })));
