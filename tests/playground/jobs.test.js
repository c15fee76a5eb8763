import assert from 'node:assert/strict';
import test from 'node:test';
import { command, file, pictureOf, sceneOf, scenesListed, selected, withPlayground } from './page.js';

const context = { viewport: { width: 640, height: 320 } };
const model = (name) => file(`${name}.obj`, 'v 0 1 3\nv 1 1 3\nv 0 2 3\nf 1 2 3\n');

/** A wall under a lamp and a sun, in candela and lux, as Blender writes them. */
function litWall() {
  const corners = Buffer.from(new Float32Array([-1, 0, 3, 1, 0, 3, 0, 2, 3]).buffer);
  const light = (index) => ({ KHR_lights_punctual: { light: index } });
  return file('wall.gltf', JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'point', intensity: 3000 }, { type: 'directional', intensity: 340 }] } },
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [{ mesh: 0 }, { translation: [0, 2, 5], extensions: light(0) }, { extensions: light(1) }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, 0, 3], max: [1, 2, 3] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: `data:application/octet-stream;base64,${corners.toString('base64')}`, byteLength: 36 }],
  }));
}

test('jobs', (t) => withPlayground({ context }, async (page, errors) => {
  const idle = () => page.waitForSelector('#busy', { state: 'hidden' });
  const give = (picker, name) => page.setInputFiles(picker, model(name));
  const groups = async () => Object.keys((await sceneOf(page)).groups ?? {});
  /** Holds back every worker until `work` is done, and then waits for them all. */
  const whileHeld = async (work) => {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await page.route('**/worker_loader.js', (route) => released.then(() => route.continue()));
    await work().finally(release).then(idle);
    await page.unrouteAll({ behavior: 'wait' });
  };

  await t.test('a model with bright lights is added to a scene that keeps its look', async () => {
    const [before, picture] = [await sceneOf(page), await pictureOf(page)];
    await page.setInputFiles('#add-files', litWall());
    assert.match(await page.textContent('[data-topic=model]'), /lights were multiplied by/);
    const [after, now] = [await sceneOf(page), await pictureOf(page)];
    assert.deepEqual([after.exposure, after.ambient, after.camera, after.lights.slice(0, 5)], [before.exposure, before.ambient, before.camera, before.lights]);
    const brightness = ({ data }) => data.reduce((sum, value, at) => (at % 4 < 3 ? sum + value : sum), 0);
    assert.ok(Math.abs(brightness(now) / brightness(picture) - 1) < 0.25, `${brightness(now) / brightness(picture)}`);
    const onWall = 4 * (now.width * Math.round(now.height * 0.7) + Math.round(now.width / 2));
    assert.ok(now.data[onWall] > 100 && now.data[onWall + 2] < 250, 'the wall is lit, and not burnt out');
    await command(page, 'undo');
  });

  await t.test('imports and exports that overlap all finish, each for its own scene', async () => {
    const names = [];
    page.on('download', (download) => names.push(download.suggestedFilename()));
    await whileHeld(async () => {
      await give('#add-files', 'one').then(() => command(page, 'glb')).then(() => give('#add-files', 'two'));
      assert.deepEqual(await page.locator('#busy span').allTextContents(), ['Reading one.obj', 'Writing still-life.glb', 'Reading two.obj']);
    });
    assert.deepEqual(await groups(), ['Moving lights', 'one', 'two']);
    await whileHeld(() => command(page, 'glb').then(() => command(page, 'preset', 'one-of-each')));
    await sceneOf(page);
    assert.deepEqual(names.filter((name) => name.endsWith('.glb')), ['still-life.glb', 'still-life.glb']);
  });

  await t.test('a model is not added to a scene that it was not meant for, and that is said', async () => {
    const before = await sceneOf(page);
    await whileHeld(() => give('#add-files', 'one').then(() => give('#add-files', 'two')).then(() => command(page, 'preset', 'one-of-each')));
    for (const name of ['one', 'two']) await page.getByText(`"${name}" was not added`).waitFor({ state: 'attached' });
    assert.deepEqual(await sceneOf(page), before);
  });

  await t.test('a model that opens too late waits under Scenes', async () => {
    const before = await sceneOf(page);
    await whileHeld(() => give('#open-files', 'late').then(() => command(page, 'preset', 'one-of-each')));
    assert.match(await page.textContent('[data-topic=late]'), /"late".*under Scenes/);
    assert.deepEqual(await sceneOf(page), before);
    await scenesListed(page, ['late', 'Still life']);
    await page.locator('[data-do=resume]', { hasText: 'late' }).click().then(() => selected(page, 'Key'));
    assert.deepEqual(await groups(), ['late']);
  });

  await t.test('one job is cancelled, and the other goes on', async () => {
    await whileHeld(async () => {
      await give('#add-files', 'one').then(() => give('#add-files', 'two'));
      await page.locator('#busy .notice', { hasText: 'one.obj' }).getByRole('button').click();
    });
    assert.deepEqual(await groups(), ['late', 'two']);
  });

  await t.test('a reload that would end a job is asked about', () => whileHeld(async () => {
    await command(page, 'glb');
    await Promise.all([page.waitForEvent('dialog').then((dialog) => dialog.dismiss()), page.evaluate(() => location.reload())]);
  }));
  assert.deepEqual(errors, []);

  await t.test('a worker that cannot load gives an error', async () => {
    for (const [path, answer] of [['worker_bg.wasm', { status: 404 }], ['worker_bg.wasm', { body: 'not wasm' }], ['worker.js', { status: 404 }], ['worker_loader.js', { status: 404 }]]) {
      await page.route(`**/${path}`, (route) => route.fulfill(answer));
      await give('#open-files', 'one');
      await page.getByText('Reading one.obj stopped').waitFor({ state: 'attached' });
      assert.ok(await page.isHidden('#busy'));
      await page.unrouteAll();
    }
  });
}));
