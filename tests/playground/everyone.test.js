import assert from 'node:assert/strict';
import test from 'node:test';
import { command, firstLoad, frames, sceneOf, violations, withPlayground } from './page.js';

const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

test('the first load is within 440 KB, all from the site', async () => {
  const loaded = await firstLoad();
  assert.deepEqual(Object.keys(loaded).filter((path) => /inspector|worker|thumbnails/.test(path)), []);
  const bytes = Object.values(loaded).reduce((sum, size) => sum + size);
  assert.ok(bytes <= 440_000, `${bytes} bytes gzipped`);
});

test('on a desktop', (t) => withPlayground({}, async (page, errors) => {
  await t.test('axe finds nothing, in light and dark', async () => {
    await command(page, 'bytes');
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await violations(page), []);
    }
    await command(page, 'bytes');
    for (const step of ['repeat', 'repeat-done']) await command(page, step).then(async () => assert.deepEqual(await violations(page), [], step));
    await command(page, 'add', 'Box');
    await page.click('header summary');
    assert.deepEqual(await violations(page), []);
    for (const dialog of ['scenes', 'help', 'rust']) {
      await command(page, dialog);
      assert.deepEqual(await violations(page), [], dialog);
      await page.keyboard.press('Escape');
    }
  });

  await t.test('keys alone add a light, move it, switch it off and orbit', async () => {
    const tabTo = async (selector) => {
      for (let tabs = 0; !(await page.locator(selector).evaluate((element) => element === document.activeElement)); tabs++) {
        assert.ok(tabs < 90, `${selector} is out of reach`);
        await page.keyboard.press('Tab');
      }
    };
    const { camera } = await sceneOf(page);
    for (const [selector, key] of [
      ['#picture', 'ArrowLeft'],
      ['#panel .menu summary', 'Enter'],
      ['[data-with=spot]', 'Enter'],
      ['#list', 'Space'],
      ['[data-part=light] [aria-label="Position X"]', 'End'],
    ]) {
      await tabTo(selector).then(() => page.keyboard.press(key)).then(() => frames(page));
    }
    const scene = await sceneOf(page);
    assert.notDeepEqual(scene.camera, camera);
    const { type, enabled, position } = scene.lights.at(-1);
    assert.deepEqual([type, enabled, position[0]], ['spot', false, 10]);
  });
  assert.deepEqual(errors, []);
}));

test('on a phone', () => withPlayground({ context: { ...phone, deviceScaleFactor: 2 } }, async (page, errors) => {
  assert.equal(await page.locator('canvas').evaluate((canvas) => canvas.width), 720);
  const wide = await page.locator('html, header, #panel').evaluateAll((elements) => elements.map((element) => element.scrollWidth));
  assert.deepEqual(wide, [360, 360, 360]);
  assert.deepEqual(await violations(page), []);

  const [session, { camera }] = [await page.context().newCDPSession(page), await sceneOf(page)];
  const touch = (type, ...xs) => session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 90, id })) });
  await touch('touchStart', 200, 240).then(() => touch('touchMove', 180, 260)).then(() => touch('touchEnd'));
  assert.ok((await sceneOf(page)).camera.position[2] < camera.position[2] * 0.7, 'a pinch zooms');
  await page.getByRole('treeitem', { name: 'Rose' }).tap();
  await page.locator('[aria-label="Intensity"]').tap({ position: { x: 2, y: 10 } });
  assert.equal((await sceneOf(page)).lights[2].intensity, 0);
  assert.deepEqual(errors, []);
}));

test('without WebGL2 the page says so', () => {
  const before = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  return withPlayground({ before }, async (page) => assert.match(await page.innerText('#failure'), /WebGL2 is not available/));
});

test('without its wasm the page says so', () => {
  const before = (page) => page.route('**/*.wasm', (route) => route.abort());
  return withPlayground({ before }, async (page) => assert.match(await page.innerText('#failure'), /cannot start\s+\S+/));
});
