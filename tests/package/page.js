import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { packagePage, withPage } from '../support/browser.js';

export const PACKAGE = 'target/npm';
export const SAMPLE = JSON.parse(readFileSync('tests/scene/sample.json', 'utf8'));

/** Runs in the page, and leaves what the tests share in globals. */
async function prepare(sample) {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...given) => {
    const loaded = await instantiate(...given);
    globalThis.memory = loaded.instance.exports.memory;
    return loaded;
  };
  const manylights = await import('manylights');
  const addCanvas = (css = 'width:64px;height:48px') => document.body.appendChild(Object.assign(document.createElement('canvas'), { style: css }));
  Object.assign(globalThis, manylights, {
    sample,
    addCanvas,
    /** A renderer with the sample scene. */
    async start(canvas = addCanvas()) {
      const renderer = await manylights.createRenderer(canvas);
      renderer.scene.load(sample);
      return renderer;
    },
    pixels(renderer) {
      renderer.render();
      return renderer.canvas.toDataURL();
    },
    refusal(action) {
      try {
        action();
      } catch (error) {
        return error instanceof Error && `${error.code}: ${error.message}`;
      }
    },
    // Resize observers run after a frame's callbacks, so this waits for the frame after.
    pause: () => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))),
  });
}

/** Opens one browser for the test file. Gives `run(script, value)`, which takes a fresh page and fails on a logged error. */
export function usePage(context = {}, rasterizer = 'llvmpipe') {
  const shared = {};
  before(async () => {
    const files = { '/index.html': await packagePage(PACKAGE) };
    await new Promise((opened, failed) => {
      const hold = (page, errors) => new Promise((close) => opened(Object.assign(shared, { page, errors, close })));
      shared.closed = withPage({ files, folder: PACKAGE, context, rasterizer }, hold).catch(failed);
    });
  });
  after(() => (shared.close(), shared.closed));
  const run = async (script, value) => {
    await shared.page.reload();
    await shared.page.evaluate(prepare, SAMPLE);
    const result = await shared.page.evaluate(script, value);
    assert.deepEqual(shared.errors.splice(0), []);
    return result;
  };
  return { run, shared };
}
