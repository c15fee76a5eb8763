import assert from 'node:assert/strict';
import test from 'node:test';
import { box, command, enter, file, frames, sceneOf, selected, slider, withPlayground } from './page.js';

const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
const count = (page, type = 'number') => page.locator(`#count [type=${type}]`);
const intensities = async (page) => (await sceneOf(page)).lights.map((light) => light.intensity);

/** A point at a share of an element's width. */
async function along(locator, share) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width * share, y: y + height / 2 };
}

/** Types over what a box holds, key by key. */
const type = (input, text) => input.selectText().then(() => input.page().keyboard.type(text));

/** Returns the check that the scene is as it is now, with nothing to undo, once `steps` have been undone. */
async function baseline(page) {
  const scene = await sceneOf(page);
  return async (steps = 0) => {
    for (let step = 0; step < steps; step++) await command(page, 'undo');
    assert.deepEqual(await sceneOf(page), scene);
    assert.ok(await page.isDisabled('[data-do=undo]'));
  };
}

test('by touch', (t) => withPlayground({ context: phone }, async (page, errors) => {
  const [session, unchanged, before] = [await page.context().newCDPSession(page), await baseline(page), await intensities(page)];
  const touch = (kind, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type: kind, touchPoints }).then(() => frames(page));
  /** Puts a finger down and moves it, in ten steps. */
  const swipe = async ({ x, y }, dx, dy) => {
    await touch('touchStart', { x, y });
    for (let step = 1; step <= 10; step++) await touch('touchMove', { x: x + (dx * step) / 10, y: y + (dy * step) / 10 });
  };

  await t.test('what was typed for one light stays with it when another is tapped', async () => {
    await page.getByRole('treeitem', { name: 'Moon' }).tap().then(() => frames(page));
    const moon = await along(page.locator('[data-handle=centre] .hit'), 0.5);
    const taps = [() => page.touchscreen.tap(moon.x, moon.y), () => page.getByRole('treeitem', { name: 'Moon' }).tap()];
    for (const tap of taps) {
      await page.getByRole('treeitem', { name: 'Key' }).tap();
      await box(page, 'light.intensity').tap();
      await type(box(page, 'light.intensity'), '9').then(tap).then(() => selected(page, 'Moon'));
      assert.equal(await box(page, 'light.intensity').inputValue(), '0.12');
      assert.deepEqual(await intensities(page), before.with(0, 9));
      await unchanged(1);
    }
  });

  await t.test('a scroll that starts on a slider only scrolls', async () => {
    for (const range of [count(page, 'range'), slider(page, 'light.intensity')]) {
      const [start, value] = [await along(range, 0.8), await range.inputValue()];
      const top = () => page.locator('#panel').evaluate((panel) => panel.scrollTop);
      const scrolled = await top();
      await touch('touchStart', start);
      assert.equal(await range.inputValue(), value, 'not even for a moment');
      for (let step = 1; step <= 10; step++) await touch('touchMove', { x: start.x + step / 2, y: start.y - 8 * step });
      // A finger that rests before it lifts leaves no fling.
      for (let rest = 0; rest < 5; rest++) await touch('touchMove', { x: start.x + 5, y: start.y - 80 - (rest % 2) });
      await touch('touchEnd');
      assert.ok((await top()) > scrolled);
      assert.equal(await range.inputValue(), value);
      await unchanged();
    }
  });

  await t.test('a drag or a tap sets a slider, in one step', async () => {
    const range = slider(page, 'light.intensity');
    await swipe(await along(range, 0.5), -120, 0).then(() => touch('touchEnd'));
    await page.keyboard.press('Delete');
    assert.deepEqual(await intensities(page), before.with(0, 0));
    await unchanged(1);
    await touch('touchStart', await along(range, 0.99)).then(() => touch('touchEnd'));
    assert.equal((await intensities(page))[0], 10);
    await unchanged(1);
  });

  await t.test('a drag that the system takes over leaves no change', async () => {
    for (const control of [slider(page, 'light.intensity'), page.locator('[data-handle=centre] .hit')]) {
      await swipe(await along(control, 0.5), 40, 0);
      assert.ok(await page.isEnabled('[data-do=undo]'));
      await touch('touchCancel');
      await unchanged();
    }
  });
  assert.deepEqual(errors, []);
}));

test('by mouse and keys', (t) => withPlayground({}, async (page, errors) => {
  const unchanged = await baseline(page);
  const press = (keys) => page.keyboard.press(keys).then(() => frames(page));

  await t.test('a refused value leaves the one from before the typing, and the redo', async () => {
    await enter(box(page, 'light.range'), 2).then(() => command(page, 'undo'));
    const leaves = [() => press('Enter'), () => press('Tab'), () => page.click('#picture', { position: { x: 9, y: 200 } })];
    for (const leave of leaves) {
      for (const [input, text] of [[box(page, 'light.outerAngle'), '120'], [count(page), '70000'], [box(page, 'light.outerAngle'), '']]) {
        await page.getByRole('treeitem', { name: 'Key' }).click().then(() => frames(page));
        await (text ? type(input, text) : input.press('End').then(() => press('Backspace')).then(() => press('Backspace')));
        await leave();
        await page.locator('[data-topic=error] [data-do=dismiss]').click();
        await unchanged();
      }
    }
    assert.ok(await page.isEnabled('[data-do=redo]'));
  });

  await t.test('typing may pass through a value that is refused', async () => {
    await page.getByRole('treeitem', { name: 'Key' }).click();
    await type(box(page, 'light.range'), '0.5').then(() => press('Enter'));
    assert.deepEqual([(await sceneOf(page)).lights[0].range, await page.textContent('#notices')], [0.5, '']);
    await unchanged(1);
  });

  await t.test('a slider, a handle or a box that is in use does not change the scene that opens under it', async () => {
    const other = JSON.stringify({ version: 1, lights: [{ type: 'point', name: 'Other' }] });
    const arrive = () => page.setInputFiles('#open-files', file('other.json', other)).then(() => selected(page, 'Other'));
    const drag = (control) => async () => {
      const { x, y } = await along(control, 0.5);
      await page.mouse.move(x, y).then(() => page.mouse.down()).then(() => page.mouse.move(x + 20, y)).then(arrive);
      await page.mouse.move(x + 40, y, { steps: 2 }).then(() => page.mouse.up());
    };
    const typing = () => type(box(page, 'environment.exposure'), '2').then(arrive).then(() => page.keyboard.type('5'));
    const expected = await arrive().then(() => sceneOf(page));
    await unchanged(1);
    for (const use of [drag(slider(page, 'light.intensity')), drag(page.locator('[data-handle=centre] .hit')), typing]) {
      await use();
      assert.deepEqual(await sceneOf(page), expected);
      await unchanged(2);
    }
  });

  await t.test('a scattered light that was renamed, and its copy, outlast the Lights slider', async () => {
    await enter(count(page), 4096);
    await page.getByRole('treeitem', { name: 'Point 6' }).click();
    await enter(page.locator('.title:visible'), 'Mine').then(() => command(page, 'duplicate'));
    const named = async () => (await sceneOf(page)).lights.filter((light) => light.name?.startsWith('Mine'));
    const mine = await named();
    assert.equal(mine.length, 2);
    for (const total of [5000, 0]) {
      await enter(count(page), total);
      assert.deepEqual(await named(), mine);
    }
    await unchanged(5);
  });

  await t.test('Delete and Backspace do nothing behind a dialog, on a control or in the shader text', async () => {
    const places = [
      () => slider(page, 'light.intensity').focus(),
      () => page.getByLabel('Shadow', { exact: true }).focus(),
      () => command(page, 'bytes').then(() => page.getByLabel('The shader').check()).then(() => page.click('#source')).then(() => page.focus('#source')),
      () => command(page, 'help').then(() => page.locator(':focus').blur()),
    ];
    for (const go of places) await go().then(() => press('Delete')).then(() => press('Backspace')).then(() => unchanged());
    await press('Escape').then(() => page.focus('#list')).then(() => press('Delete'));
    assert.equal((await sceneOf(page)).lights.length, 4);
    await unchanged(1);
  });

  await t.test('shortcuts work in any script, and follow the letters of a Latin layout', async () => {
    const session = await page.context().newCDPSession(page);
    const [ALT, CONTROL, SHIFT] = [1, 2, 8];
    const strike = async (key, code, modifiers) => {
      for (const kind of ['keyDown', 'keyUp']) await session.send('Input.dispatchKeyEvent', { type: kind, key, code, modifiers });
      return (await sceneOf(page)).lights.length;
    };
    await page.focus('#list');
    // Russian, Greek, Hebrew and German.
    for (const [d, z, code] of [['в', 'я', 'KeyZ'], ['δ', 'ζ', 'KeyZ'], ['ג', 'ז', 'KeyZ'], ['d', 'z', 'KeyY']]) {
      assert.equal(await strike(d, 'KeyD', CONTROL), 6);
      assert.equal(await strike(z, code, CONTROL), 5);
      assert.equal(await strike(z.toUpperCase(), code, CONTROL | SHIFT), 6);
      assert.equal(await strike('ż', 'KeyZ', CONTROL | ALT), 6, 'AltGr types a letter');
      await unchanged(1);
    }
    await strike('ы', 'KeyS', 0);
    assert.equal(await page.getAttribute('[data-do=solo]', 'aria-pressed'), 'true');
  });
  assert.deepEqual(errors, []);
}));
