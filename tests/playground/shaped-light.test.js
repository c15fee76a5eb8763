import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { PNG } from 'pngjs';
import { autosaved, box, builtBy, command, copied, difference, drop, enter, file, pictureOf, reload, row, saved, sceneOf, selected, single, violations, withPlayground } from './page.js';

const context = { viewport: { width: 560, height: 240 } };
const IES = 'IESNA:LM-63-2002\r\nTILT=NONE\r\n1 -1 1 3 1 1 2 0 0 0\r\n1 1 10\r\n0 30 60\r\n0\r\n2000 1000 0\r\n';
const SET = {
  version: 2,
  camera: { position: [0, 3, 6], target: [0, 0, 0] },
  objects: [{ shape: { type: 'plane' } }],
  lights: [
    { type: 'spot', name: 'Key', position: [0, 2, 0], intensity: 8, outerAngle: 45 },
    { type: 'point', name: 'Side', position: [2.5, 1, 0], range: 3, color: '#4080ff' },
  ],
};

const png = (width, height) => PNG.sync.write({ width, height, data: Buffer.from(Array.from({ length: 4 * width * height }, (_, at) => (at % 4 === 1 ? 0 : 255))) });
const setting = (page, key) => page.locator(`[data-setting="${key}"]`);
const open = (page, scene) => page.setInputFiles('#open-files', file('set.json', JSON.stringify(scene))).then(() => selected(page, scene.lights[0].name));
const leave = (page) => open(page, { version: 2, lights: [{ type: 'point', name: 'Elsewhere' }] });
/** The shares of the picture that are clearly lit, and that are clipped to white. */
const levels = ({ data }, lit = 100) => [lit, 254].map((level) => data.filter((value, at) => at % 4 === 0 && value > level).length / (data.length / 4));

test('shaped light', (t) => withPlayground({ context }, async (page, errors) => {
  const folder = await mkdtemp(join(tmpdir(), 'manylights-'));
  t.after(() => rm(folder, { recursive: true }));
  const onDisk = (name, bytes) => writeFile(join(folder, name), bytes).then(() => join(folder, name));
  const reset = () => leave(page).then(() => open(page, SET)).then(() => sceneOf(page));
  const plotted = () => page.waitForSelector('#polar:not([hidden])');

  await t.test('each control changes the picture in one step, and all outlast a reload, a link, code and a GLB', async () => {
    const states = [await reset()];
    let picture = await pictureOf(page);
    const changes = {
      cookie: () => setting(page, 'light.cookie').selectOption('Window'),
      roll: () => enter(box(page, 'light.roll'), 40),
      bulb: () => setting(page, 'light.bulb').check(),
      radius: () => enter(box(page, 'light.radius'), 0.3),
      length: () => row(page, 'Side').click().then(() => enter(box(page, 'light.length'), 3)),
      haze: () => setting(page, 'environment.haze').check(),
      density: () => enter(box(page, 'haze.density'), 0.2),
      bloom: () => setting(page, 'environment.bloom').check(),
      profile: () => page.setInputFiles('#profile-file', file('Down.ies', IES)).then(plotted),
    };
    for (const [name, change] of Object.entries(changes)) {
      states.push(await change().then(() => sceneOf(page)));
      const before = picture;
      picture = await pictureOf(page);
      assert.ok(difference(before, picture) > 0, name);
    }
    assert.deepEqual(await violations(page), []);
    const scene = states.at(-1);
    for (const state of states.toReversed().slice(1)) assert.deepEqual(await command(page, 'undo').then(() => sceneOf(page)), state);
    for (let step = 1; step < states.length; step++) await command(page, 'redo');

    await autosaved(page).then(() => reload(page));
    assert.deepEqual(await sceneOf(page), scene);
    assert.deepEqual(await builtBy(await copied(page, 'javascript')), [single(scene), 2]);
    const [link, glb] = [await copied(page, 'link'), await saved(page, 'glb')];
    assert.match(await page.textContent('[data-topic=export]'), /cookie/i);
    await leave(page).then(() => page.goto(link)).then(() => selected(page, 'Key'));
    assert.deepEqual(await sceneOf(page), scene);
    await leave(page).then(() => page.setInputFiles('#open-files', glb)).then(() => selected(page, 'Key'));
    assert.ok(difference(picture, await pictureOf(page)) < 0.002);
  });

  await t.test('a beam shows in empty air at any scale, and is one step', async () => {
    for (const size of [0.01, 100]) {
      const empty = { version: 2, camera: { position: [0, 0, size], near: size / 100 }, lights: [{ type: 'point', name: `Off ${size}`, enabled: false }] };
      const before = await open(page, empty).then(() => sceneOf(page));
      const [lit] = levels(await command(page, 'add', 'beam').then(() => pictureOf(page)), 50);
      assert.ok(lit > 0.01 && lit < 0.3, `${lit}`);
      assert.deepEqual(await command(page, 'undo').then(() => sceneOf(page)), before);
    }
  });

  await t.test('a scene with any cookie that is made in code has a link, and holds only the one in use', async () => {
    await reset();
    for (const name of ['Blinds', 'Leaves']) {
      await setting(page, 'light.cookie').selectOption(name);
      assert.deepEqual(Object.keys((await sceneOf(page)).images), [`${name} cookie`]);
      assert.match(await copied(page, 'link'), /#scene=/);
    }
  });

  await t.test('a dropped image is the cookie of a selected spot unless it is a panorama, and a bad one changes nothing', async () => {
    const before = await reset();
    await page.setInputFiles('#cookie-file', file('broken.png', 'nonsense'));
    await page.locator('[data-topic=error]', { hasText: /broken\.png.*as a cookie/ }).waitFor();
    assert.deepEqual(await sceneOf(page), before);
    await drop(page, [await onDisk('Logo.PNG', png(4, 4))]);
    await page.waitForSelector('#images [value=Logo]', { state: 'attached' });
    await drop(page, [await onDisk('round.png', png(8, 4))]);
    await setting(page, 'sky.visible').waitFor();
    const { lights, sky } = await sceneOf(page);
    assert.deepEqual([lights[0].cookie, sky.image], ['Logo', 'Sky']);
  });

  await t.test('an IES file gives the selected light its true output and a plot, and the scene stays well exposed', async () => {
    const before = await reset();
    await drop(page, [await onDisk('DOWN.IES', IES)]).then(plotted);
    const { lights: [key, side], exposure } = await sceneOf(page);
    assert.deepEqual([key.profile, key.intensity.toFixed(1), key.attenuation], ['DOWN', (2000 / Math.PI).toFixed(1), [0, 0, 1]]);
    assert.ok(Math.abs(side.intensity * exposure - 1) < 1e-5, 'the other light looks as it did');
    assert.equal(await page.textContent('#polar .peak'), '2,000');
    assert.match(await page.getAttribute('#polar polygon:last-child', 'points'), / 0,100 .* 25,43.3 /);
    const [lit, clipped] = levels(await pictureOf(page));
    assert.ok(lit > 0.02 && clipped < 0.02, `${[lit, clipped]}`);
    await page.selectOption('#view', 'lux').then(() => command(page, 'solo'));
    assert.ok(Math.abs(parseFloat(await page.textContent('#meter')) - 2000 / 2 ** 2) < 15, await page.textContent('#meter'));
    await page.selectOption('#view', 'lit');
    assert.deepEqual(await command(page, 'undo').then(() => sceneOf(page)), before);
  });

  await t.test('with no light selected each IES file becomes a light, and a bad one among them changes nothing', async () => {
    const before = await reset();
    await row(page, 'Plane').click();
    await page.setInputFiles('#open-files', [file('a.ies', IES), file('flood.ies', IES.replace('3 1 1 2', '3 1 2 2'))]);
    await page.locator('[data-topic=error]', { hasText: /flood\.ies.*type B/ }).waitFor();
    assert.deepEqual(await sceneOf(page), before);
    await page.setInputFiles('#open-files', [file('a.ies', IES), file('b.Ies', IES)]).then(plotted);
    assert.deepEqual((await sceneOf(page)).lights.map((light) => light.profile), [undefined, undefined, 'a', 'b']);
    assert.deepEqual(await command(page, 'undo').then(() => sceneOf(page)), before);
  });
  assert.deepEqual(errors, []);
}));

test('a device with no float targets is told what it lacks, while the scene has haze', () => {
  const before = (page) => page.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return /color_buffer/.test(name) ? null : getExtension.call(this, name);
    };
  });
  return withPlayground({ context, before }, async (page) => {
    assert.match(await page.locator('#degraded:not([hidden])').textContent(), /no float targets/);
    await setting(page, 'environment.haze').uncheck();
    await page.waitForSelector('#degraded', { state: 'hidden' });
  });
});
