import assert from 'node:assert/strict';
import test from 'node:test';
import { PNG } from 'pngjs';
import { autosaved, box, command, difference, enter, file, frames, pictureOf, reload, row, sceneOf, selected, slider, withPlayground } from './page.js';

const chosen = (page) => page.locator('#panel .many:visible, #panel input.title:visible').evaluate((title) => title.value ?? title.textContent);
const setting = (page, key) => page.locator(`[data-setting="${key}"]`);
const middle = (locator) => locator.boundingBox().then(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));

/** Undoes everything, which must take just these steps. */
async function rewind(page, scene, steps) {
  await frames(page);
  for (let step = 0; step < steps; step++) {
    assert.ok(await page.isEnabled('[data-do=undo]'));
    await command(page, 'undo');
  }
  assert.ok(await page.isDisabled('[data-do=undo]'));
  assert.deepEqual(await sceneOf(page), scene);
}

test('rigs', (t) => withPlayground({ context: { viewport: { width: 800, height: 760 } } }, async (page, errors) => {
  const opening = await sceneOf(page);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key).then(() => frames(page));
  };
  const drag = async (from, to) => {
    await page.mouse.move(from.x, from.y).then(() => page.mouse.down());
    await page.mouse.move(to.x, to.y, { steps: 3 }).then(() => page.mouse.up()).then(() => frames(page));
  };

  await t.test('many are selected by a range, a box or a search, show what differs, and change in one step', async () => {
    await row(page, 'Rose').click().then(() => row(page, 'Amber').click({ modifiers: ['Shift'] })).then(() => frames(page));
    assert.equal(await chosen(page), 'Amber and 2 more');
    const intensity = box(page, 'light.intensity');
    assert.deepEqual([await intensity.inputValue(), await intensity.getAttribute('placeholder')], ['', 'mixed']);
    await enter(intensity, 1.125);
    assert.deepEqual([await intensity.inputValue(), (await sceneOf(page)).lights.slice(2).map((it) => it.intensity)], ['1.125', [1.125, 1.125, 1.125]]);

    await page.keyboard.down('Control').then(() => drag({ x: 2, y: 70 }, { x: 470, y: 690 })).then(() => page.keyboard.up('Control'));
    assert.equal(await chosen(page), 'Key and 4 more');
    assert.deepEqual(await setting(page, 'light.type').evaluate((select) => select.selectedOptions[0].text), 'Mixed');
    assert.ok(await setting(page, 'light.shadow').evaluate((input) => input.indeterminate));

    await page.fill('#search', 'zebra').then(() => frames(page));
    assert.match(await page.textContent('#found'), /^Nothing/);
    await page.fill('#search', 'sphere').then(() => press('Enter', 'Escape'));
    assert.equal(await chosen(page), 'Pearl and 2 more');
    await rewind(page, opening, 1);
  });

  await t.test('the tree groups, renames, folds and takes members, by keys and by a drag', async () => {
    await page.focus('#list').then(() => press('Home', 'Shift+ArrowDown', 'Control+g', 'F2'));
    await page.keyboard.type('Truss').then(() => press('Enter', 'F2', 'x', 'Escape'));
    await press('ArrowLeft');
    assert.deepEqual([await row(page, 'Truss').getAttribute('aria-expanded'), await row(page, 'Key').count()], ['false', 0]);
    await drag(await middle(row(page, 'Rose')), await middle(row(page, 'Truss')));
    await row(page, 'Aqua').click().then(() => setting(page, 'parent').selectOption('Truss'));
    assert.deepEqual((await sceneOf(page)).lights.map((light) => light.group), ['Truss', 'Truss', 'Truss', 'Truss', 'Moving lights']);
    await row(page, 'Moon').click().then(() => press('Delete', 'ArrowDown'));
    assert.equal(await chosen(page), 'Rose');
    await rewind(page, opening, 5);
  });

  await t.test('ten truss spots, aimed at one point, take one step', async () => {
    await page.focus('#list').then(() => press('Home', 'r'));
    await enter(box(page, 'repeat.count'), 10).then(() => setting(page, 'repeat.aim').selectOption('At one point')).then(() => frames(page));
    assert.match(await page.textContent('#readout'), /^14 lights/);
    await command(page, 'repeat-done');
    assert.equal(await chosen(page), 'Key 1 and 9 more');
    const spots = (await sceneOf(page)).lights.filter((light) => light.group === 'Key array');
    assert.deepEqual([new Set(spots.map((it) => `${it.target}`)).size, new Set(spots.map((it) => `${it.position}`)).size], [1, 10]);
    await rewind(page, opening, 1);
  });

  await t.test('a drag aims the light that is looked through, and the camera stays', async () => {
    await command(page, 'through').then(() => drag({ x: 200, y: 300 }, { x: 260, y: 300 })).then(() => press('ArrowUp', 'Escape'));
    const { camera, lights: [key] } = await sceneOf(page);
    assert.deepEqual([camera, key.position], [opening.camera, opening.lights[0].position]);
    assert.ok(key.target[0] < opening.lights[0].target[0] && key.target[1] > opening.lights[0].target[1]);
    await rewind(page, opening, 2);
  });

  await t.test('an object turns and scales by its handles, takes a material of its own, and another model', async () => {
    await page.fill('#search', 'Block').then(() => press('Enter', 'Escape'));
    for (const handle of ['turn-z', 'scale']) {
      const from = await middle(page.locator(`[data-handle=${handle}] .hit`));
      await page.mouse.click(from.x, from.y).then(() => drag(from, { x: from.x - 20, y: from.y - 20 }));
    }
    assert.match(await page.textContent('#shared'), /Dais and 1 more/);
    await command(page, 'own-material').then(() => setting(page, 'material.shading').selectOption('1')).then(() => frames(page));
    assert.deepEqual(await Promise.all(['metallic', 'shininess'].map((name) => box(page, `material.${name}`).isVisible())), [true, false]);
    const { objects, materials } = await sceneOf(page);
    const block = objects.find((object) => object.name === 'Block');
    assert.ok(block.scale[0] > 1.2 && block.rotation[2] !== 0);
    assert.deepEqual([materials[block.faceMaterials[0]].shading, materials.Plaster], ['metallic-roughness', opening.materials.Plaster]);
    await rewind(page, opening, 4);
  });

  await t.test('arrows go round a menu, and a slider that first shows with 0 has its own range', async () => {
    await page.focus('#panel .menu summary').then(() => press('ArrowDown', 'ArrowDown'));
    assert.equal(await page.textContent(':focus'), 'Spot light');
    await press('Escape').then(() => page.getByLabel('Clip plane').check()).then(() => frames(page));
    assert.deepEqual(await slider(page, 'clipPlane.normal').evaluate(({ min, max }) => [min, max]), ['-1', '1']);
    await rewind(page, opening, 1);
  });

  await t.test('a panorama becomes the sky in one step, a broken one changes nothing, and it is saved', async () => {
    const plain = await pictureOf(page);
    for (const name of ['broken.hdr', 'broken.png']) {
      await page.setInputFiles('#sky-file', file(name, name === 'broken.hdr' ? '#?RADIANCE\nnonsense' : 'nonsense'));
      await page.locator('[data-topic=error]', { hasText: name }).waitFor();
      await rewind(page, opening, 0);
    }
    const radiance = Buffer.concat([Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n'), Buffer.alloc(32, Buffer.from([200, 40, 40, 128]))]);
    const ordinary = PNG.sync.write(Object.assign(new PNG({ width: 4, height: 2 }), { data: Buffer.alloc(32, 255) }));
    for (const [name, bytes] of [['white.png', ordinary], ['Red.HDR', radiance]]) {
      await page.setInputFiles('#open-files', file(name, bytes)).then(() => page.getByLabel('Show the sky').waitFor());
      assert.ok(difference(plain, await pictureOf(page)) > 0.5);
      if (bytes === ordinary) await rewind(page, opening, 1);
    }
    const scene = await enter(box(page, 'sky.rotation'), 90).then(() => sceneOf(page));
    await autosaved(page).then(() => reload(page));
    assert.deepEqual([await sceneOf(page), scene.sky.rotation, scene.images[scene.sky.image].data], [scene, 90, radiance.toString('base64')]);
  });

  await t.test('1,000 candela, 2 m over a floor, read as 250 lux and show in that colour', async () => {
    const lamp = { version: 2, camera: { position: [0, 1, 1] }, objects: [{ shape: { type: 'plane' } }], lights: [{ type: 'point', name: 'Bulb', position: [0, 2, 0] }] };
    await page.setInputFiles('#open-files', file('lamp.json', JSON.stringify(lamp))).then(() => selected(page, 'Bulb'));
    await setting(page, 'light.unit').selectOption('1');
    await enter(box(page, 'light.candela'), 1000).then(() => enter(box(page, 'light.temperature'), 3200));
    await page.selectOption('#view', 'lux').then(() => page.hover('#picture')).then(() => frames(page));
    assert.equal(await page.textContent('#meter'), '250 lx');
    // On the legend, 250 lies 68% of the way from 0.1 to 10,000, which is yellow.
    const { data, width, height } = await pictureOf(page);
    const [red, green, blue] = data.subarray(4 * (width * (height >> 1) + (width >> 1)));
    assert.ok(red > 245 && green > 245 && blue < 10, `${[red, green, blue]}`);
  });
  assert.deepEqual(errors, []);
}));

test('rigs by touch', () => withPlayground({ context: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true } }, async (page, errors) => {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints }).then(() => frames(page));
  const swipe = async (from, to) => {
    await touch('touchStart', from);
    for (const share of [0.5, 1]) await touch('touchMove', { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    await touch('touchEnd');
  };
  await swipe(await middle(row(page, 'Moon').locator('.dot')), await middle(row(page, 'Moving lights')));
  assert.equal((await sceneOf(page)).lights[1].group, 'Moving lights');
  await page.tap('[data-do=select]').then(() => swipe({ x: 355, y: 270 }, { x: 5, y: 45 }));
  assert.equal(await chosen(page), 'Key and 4 more');
  await row(page, 'Key').tap().then(() => frames(page));
  assert.equal(await chosen(page), 'Moon and 3 more');
  assert.deepEqual(errors, []);
}));
