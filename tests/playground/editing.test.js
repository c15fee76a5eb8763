import assert from 'node:assert/strict';
import test from 'node:test';
import { box, command, difference, enter, frames, pictureOf, sceneOf, slider, withPlayground } from './page.js';

/** Waits until the page has no timer running. */
const idle = (page) => frames(page).then(() => page.waitForFunction(() => !window.timers.size)).then(() => frames(page));

/** Counts frames drawn and programs linked, and notes the short timers that are running. */
function spy() {
  const [start, stop, timers] = [setTimeout, clearTimeout, (window.timers = new Set())];
  window.setTimeout = (work, delay) => {
    const id = start(() => (timers.delete(id), work()), delay);
    if (delay < 5000) timers.add(id);
    return id;
  };
  window.clearTimeout = (id) => (timers.delete(id), stop(id));
  const gl = WebGL2RenderingContext.prototype;
  window.calls = { clear: 0, linkProgram: 0 };
  for (const name of Object.keys(window.calls)) {
    const original = gl[name];
    gl[name] = function (...values) {
      window.calls[name]++;
      return original.apply(this, values);
    };
  }
}

test('editing', (t) => withPlayground({ before: (page) => page.addInitScript(spy) }, async (page, errors) => {
  const opening = await sceneOf(page);
  const name = () => page.locator('.title:visible').inputValue();
  const press = async (keys) => (await page.keyboard.press(keys), frames(page));
  const calls = () => page.evaluate(() => window.calls);
  const centre = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const handle = (which) => centre(page.locator(`[data-handle=${which}] .hit`));
  const drag = async ([x, y], dx, dy) => {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + dx, y + dy, { steps: 3 });
    await page.mouse.up();
    await frames(page);
  };
  /** Undoes exactly this many steps, which must lead back to the opening scene. */
  const rewind = async (steps) => {
    for (let step = 0; step < steps; step++) {
      assert.ok(await page.locator('[data-do=undo]').isEnabled());
      await press('Control+z');
    }
    assert.ok(await page.locator('[data-do=undo]').isDisabled());
    assert.deepEqual(await sceneOf(page), opening);
  };

  await t.test('a dragged slider changes the picture, and is one step to undo and redo while it has focus', async () => {
    const [before, intensity] = [await pictureOf(page), slider(page, 'light.intensity')];
    await drag(await centre(intensity), -200, 0);
    assert.equal(await box(page, 'light.intensity').inputValue(), '0');
    assert.ok(difference(before, await pictureOf(page)) > 0.05);
    await intensity.focus();
    await rewind(1);
    assert.equal(difference(before, await pictureOf(page)), 0);
    await press('Control+Shift+z');
    assert.equal(await intensity.inputValue(), '0');
    await rewind(1);
  });

  await t.test('a held arrow key is one step', async () => {
    await slider(page, 'light.range').focus();
    for (let repeat = 0; repeat < 5; repeat++) await page.keyboard.down('ArrowRight');
    await page.keyboard.up('ArrowRight');
    assert.equal((await sceneOf(page)).lights[0].range, opening.lights[0].range + 0.5);
    await rewind(1);
  });

  await t.test('a refused value is named and changes nothing', async () => {
    await enter(box(page, 'light.range'), -1);
    assert.match(await page.textContent('#notices'), /Key: Range must be above 0, got -1/);
    assert.equal(Number(await box(page, 'light.range').inputValue()), opening.lights[0].range);
    await rewind(0);
  });

  await t.test('handles move, aim and widen a light', async () => {
    const [key] = opening.lights;
    await drag(await handle('x'), 30, 0);
    await drag(await handle('cone'), 20, 0);
    await command(page, 'aim');
    await page.mouse.click(400, 455);
    const [{ position, outerAngle, target }] = (await sceneOf(page)).lights;
    assert.ok(position[0] > key.position[0] && outerAngle > key.outerAngle);
    assert.deepEqual(position.slice(1), key.position.slice(1));
    assert.ok(Math.abs(target[1]) < 1e-4, 'on the floor');
    await rewind(3);
  });

  await t.test('a click selects an object or a light, and an object has a material', async () => {
    const key = await handle('centre');
    await page.mouse.click(262, 278);
    await frames(page);
    assert.equal(await name(), 'Pearl');
    await page.locator('[data-control="material.diffuse"] input').fill('#ff0000');
    assert.deepEqual((await sceneOf(page)).materials.Porcelain.diffuse, [1, 0, 0]);
    await page.mouse.click(...key);
    await frames(page);
    assert.equal(await name(), 'Key');
    await rewind(1);
  });

  await t.test('adds, renames, retypes, duplicates, switches and deletes', async () => {
    await command(page, 'add', 'Torus');
    await command(page, 'add', 'point');
    await press('F2');
    await page.keyboard.type('<b>fab</b>');
    await page.selectOption('[data-setting="light.type"]', 'Spot');
    await page.getByLabel('Shadow', { exact: true }).check();
    await press('Control+d');
    await page.locator('[aria-selected=true] .eye').click();
    const { lights, objects } = await sceneOf(page);
    assert.equal(objects.at(-1).shape.type, 'torus');
    assert.deepEqual(lights.slice(5).map((it) => [it.name, it.type, it.shadow, it.enabled]), [['<b>fab</b>', 'spot', true, true], ['<b>fab</b> copy', 'spot', true, false]]);
    assert.equal(await page.textContent('[aria-selected=true] .name'), '<b>fab</b> copy');
    await page.focus('#list');
    await press('Delete');
    assert.equal((await sceneOf(page)).lights.length, 6);
    await rewind(8);
  });

  await t.test('the bytes shown are those in the GL buffer, and light up with their control', async () => {
    await page.locator('#list').press('Home');
    await page.getByRole('treeitem', { name: 'Rose' }).click();
    await command(page, 'bytes');
    await enter(box(page, 'light.intensity'), 2);
    const uploaded = await page.evaluate(() => {
      const [gl, bytes] = [document.querySelector('canvas').getContext('webgl2'), new Uint8Array(112)];
      gl.bindBuffer(gl.COPY_READ_BUFFER, gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, 0));
      gl.getBufferSubData(gl.COPY_READ_BUFFER, 2 * 112, bytes);
      return [...bytes];
    });
    assert.equal((await page.locator('#bytes code').allTextContents()).join(''), Buffer.from(uploaded).toString('hex'));
    assert.deepEqual(await page.locator('[data-changed] code').allTextContents(), ['00000040']);
    assert.match(await page.textContent('#source'), /uLightBlock/);
    assert.ok(await page.isHidden('#by-texture'));
    await page.locator('#bytes .span', { hasText: 'inverseRange' }).hover();
    assert.equal(await page.getAttribute('#panel [data-linked]', 'data-control'), 'light.range');
    await command(page, 'bytes');
    await rewind(1);
  });

  await t.test('the count slider crosses a capacity with no new program, and the list reaches the last light', async () => {
    await idle(page);
    const { linkProgram } = await calls();
    await enter(page.locator('#count [type=number]'), 147);
    assert.ok(await page.getByRole('treeitem', { name: 'Point 6' }).isVisible());
    await page.focus('#count [type=range]');
    await press('End');
    assert.match(await page.textContent('#readout'), /^65,536 lights · [\d.]+ ms/);
    assert.equal((await calls()).linkProgram, linkProgram);
    await page.fill('#search', 'point 65536');
    await page.getByRole('treeitem', { name: 'Point 65536' }).click();
    await page.fill('#search', '').then(() => frames(page));
    await page.locator('#list').evaluate((list) => list.scrollTo(0, 1e9));
    await page.getByRole('treeitem', { name: 'Marble' }).waitFor();
    assert.ok((await page.locator('#list [role=treeitem]').count()) < 12);
    await page.focus('#list');
    await rewind(2);
  });

  await t.test('each view, solo and the clip plane give a picture of their own', async () => {
    await page.focus('#list');
    await press('Home');
    const pictures = [];
    const differs = async (what) => {
      const picture = await pictureOf(page);
      assert.ok(pictures.every((other) => difference(other, picture) > 0.0005), what);
      pictures.push(picture);
    };
    for (let index = 7; index >= 0; index--) await page.selectOption('#view', { index }).then(() => differs(`view ${index}`));
    await command(page, 'solo').then(() => differs('solo'));
    await command(page, 'solo');
    await page.getByLabel('Clip plane').check().then(() => differs('clip plane'));
    await rewind(1);
  });

  await t.test('motion draws but is no edit, and an idle page draws nothing', async () => {
    const still = await pictureOf(page);
    await command(page, 'play');
    await page.waitForFunction(() => document.querySelector('#readout').textContent.includes('fps'));
    assert.ok(difference(still, await pictureOf(page)) > 0.01);
    await rewind(0);
    await command(page, 'play');
    await page.waitForFunction(() => !document.querySelector('#readout').textContent.includes('fps'));
    const { clear } = await calls();
    await page.mouse.move(100, 200, { steps: 3 }).then(() => idle(page));
    assert.equal((await calls()).clear, clear);
  });

  await t.test('drag and wheel move the camera', async () => {
    await drag([420, 130], -60, 0);
    await page.mouse.wheel(0, -200);
    const reach = ({ position, target }) => Math.hypot(...position.map((value, axis) => value - target[axis]));
    const { camera } = await sceneOf(page);
    assert.ok(camera.position[0] > opening.camera.position[0] && reach(camera) < reach(opening.camera));
  });

  await t.test('the picture follows the window', async () => {
    await page.setViewportSize({ width: 600, height: 300 }).then(() => frames(page)).then(() => frames(page));
    assert.deepEqual(await page.locator('canvas').evaluate(({ width, height }) => [width, height]), [600 - 328, 300]);
  });

  assert.deepEqual(errors, []);
}));
