import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { withPage } from '../support/browser.js';
import { SOFTWARE } from '../support/chromium.js';

/** The newest release, and the oldest that is served. */
export const RELEASES = ['three', 'three-old'];

/** What `withPage` needs to serve the plug-in with one release of three.js. `rig.js` is left in globals. */
export function site(release = 'three') {
  const imports = {
    three: `/node_modules/${release}/build/three.module.js`,
    'three/addons/': `/node_modules/${release}/examples/jsm/`,
    'manylights/three': '/target/npm/three.js',
  };
  const page = `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script>
    <script type="module">import * as rig from '/tests/three/rig.js'; Object.assign(globalThis, rig)</script>`;
  return { files: { '/index.html': page }, folder: '.' };
}

/** Opens one browser for the suite. Gives `run(script, value)`, which takes a fresh page and fails on a logged error. */
export function usePage(release, rasterizer = SOFTWARE) {
  const shared = {};
  before(() => new Promise((opened, failed) => {
    const hold = (page, errors) => new Promise((close) => opened(Object.assign(shared, { page, errors, close })));
    shared.closed = withPage({ ...site(release), rasterizer }, hold).catch(failed);
  }));
  after(() => (shared.close(), shared.closed));
  return async (script, value) => {
    await shared.page.reload();
    const result = await shared.page.evaluate(script, value);
    assert.deepEqual(shared.errors.splice(0), []);
    return result;
  };
}

/** Takes what `compare` of `rig.js` gives. */
export function assertAlike({ worst, lit }, label = '') {
  assert.ok(worst <= 3, `${label} differs by ${worst}/255`);
  assert.ok(lit > 0.1, `${label} is lit over only ${lit} of the picture`);
}
