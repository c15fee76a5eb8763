import assert from 'node:assert/strict';
import test from 'node:test';
import { withInspector } from '../inspector/page.js';
import { usePage } from '../package/page.js';

const { run } = usePage();

test('both pages tell an older browser so, and no other', () => withInspector({}, async (page) => {
  const pages = ['..', '.'].map((path) => new URL(path, page.url()).href);
  assert.equal(await page.locator('#old-browser').count(), 0);
  await page.addInitScript(() => {
    // Safari 16.6 has all that the check asks for but this.
    const { supports } = CSS;
    CSS.supports = (...feature) => feature[0] !== 'contain-intrinsic-size' && supports(...feature);
  });
  for (const url of pages) {
    await page.goto(url);
    assert.match(await page.innerText('#old-browser'), /too old.*Safari 17/);
    await page.click('#old-browser button');
    assert.ok(await page.isHidden('#old-browser'));
  }
}));

test('the library tells a browser without wasm SIMD that it is too old', async () => {
  const refusal = await run(() => {
    WebAssembly.validate = () => false;
    return start().catch(({ code, message }) => `${code}: ${message}`);
  });
  assert.match(refusal, /^unsupported: .*too old.*Safari 17/);
});

test('orbit controls need no AbortSignal.any, and still go with their renderer', async () => {
  const touchActions = await run(async () => {
    delete AbortSignal.any;
    const renderer = await start();
    const { style } = renderer.canvas;
    orbitControls(renderer);
    const before = style.touchAction;
    renderer.dispose();
    const after = style.touchAction;
    orbitControls(renderer);
    return [before, after, style.touchAction];
  });
  assert.deepEqual(touchActions, ['none', '', '']);
});
