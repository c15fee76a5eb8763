import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { PNG } from 'pngjs';
import { zipSync } from 'three/addons/libs/fflate.module.js';
import { withPage } from '../support/browser.js';
import { autosaved, box, builtBy, command, copied, difference, drop, enter, file, frames, pictureOf, reload, saved, sceneOf, single, withPlayground } from './page.js';

const context = { viewport: { width: 640, height: 320 } };
const TENT = 'mtllib tent.mtl\nusemtl red\nv -500 0 500\nv 500 0 500\nv 500 0 -500\nv -500 0 -500\nv 0 900 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n';
const RED = 'newmtl red\nKd 0.8 0 0\n';
const LONE_GLTF = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'alone.bin', byteLength: 36 }],
});

/** The pixels in which `a` is clearly darker than `b`. */
const darker = (a, b) => [...a.data.keys()].filter((at) => at % 4 === 1 && b.data[at] - a.data[at] > 10);

/** What the manual's three.js sample draws of `glb`, at the size of `picture`. */
async function inThree({ glb, picture: { width, height } }) {
  const [, sample] = (await readFile('docs/playground.md', 'utf8')).match(/```js\n([^]*?)```/);
  const map = JSON.stringify({ imports: { three: '/build/three.module.js', 'three/addons/': '/examples/jsm/' } });
  const html = `<script type="importmap">${map}</script><body style="margin: 0"><script type="module">${sample}window.drawn = true;</script>`;
  const options = { folder: 'node_modules/three', files: { '/index.html': html, '/scene.glb': glb.buffer }, context: { viewport: { width, height } } };
  return PNG.sync.read(await withPage(options, (page) => page.waitForFunction(() => window.drawn).then(() => page.screenshot())));
}

test('files', (t) => withPlayground({ context }, async (page, errors) => {
  const listed = (name) => page.getByRole('treeitem', { name }).first().waitFor();
  const reset = () => command(page, 'preset', 'one-of-each');
  /** The share of the picture that is well-exposed red. */
  const redness = async () => {
    const { data } = await pictureOf(page);
    return data.filter((red, at) => at % 4 === 0 && red > 110 && data[at + 1] < red / 2).length / (data.length / 4);
  };

  await t.test('a model arrives framed and lit, moves as one, and outlasts a reload', async () => {
    await page.setInputFiles('#open-files', [file('Tent.obj', TENT), file('TENT.MTL', RED)]);
    await listed('Tent Group');
    assert.ok((await redness()) > 0.05);
    assert.deepEqual((await sceneOf(page)).lights.map((light) => light.name), ['Key', 'Fill', 'Rim']);
    await enter(box(page, 'group.scale'), 0.5);
    const scene = await sceneOf(page);
    assert.equal(scene.groups.Tent.scale, 0.5);
    await autosaved(page).then(() => reload(page));
    assert.deepEqual(await sceneOf(page), scene);
    await command(page, 'delete');
    assert.equal((await sceneOf(page)).meshes, undefined);
  });

  await t.test('a folder is picked or dropped, and so is a zip', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'manylights-'));
    t.after(() => rm(folder, { recursive: true }));
    const [deep, zip] = [join(folder, 'model/deep'), join(folder, 'My tent.ZIP')];
    await mkdir(deep, { recursive: true });
    await writeFile(zip, zipSync({ 'deep/tent.obj': Buffer.from(TENT), 'deep/tent.mtl': Buffer.from(RED) }));
    await Promise.all([writeFile(join(deep, 'tent.obj'), TENT), writeFile(join(deep, 'tent.mtl'), RED)]);
    const model = join(folder, 'model');
    for (const give of [() => page.setInputFiles('#open-folder', model), () => drop(page, [model]), () => page.setInputFiles('#open-files', zip), () => drop(page, [zip])]) {
      await reset().then(give).then(() => listed('tent Group'));
      assert.ok((await redness()) > 0.05);
    }
  });

  await t.test('a model is added to the scene in one step, and what it lacks is named', async () => {
    const before = await reset().then(() => sceneOf(page));
    await page.setInputFiles('#add-files', [file('tent.obj', TENT)]);
    assert.match(await page.textContent('[data-topic=model]'), /tent\.mtl/);
    assert.match(await page.textContent('[data-topic=size]'), /about \d+ times as large/);
    const after = await sceneOf(page);
    assert.deepEqual([after.objects.length, after.lights], [before.objects.length + 1, before.lights]);
    await command(page, 'undo');
    assert.deepEqual(await sceneOf(page), before);
  });

  await t.test('a broken file is named, and the scene stays', async () => {
    const before = await sceneOf(page);
    for (const name of ['broken.glb', 'broken.json', 'notes.txt']) {
      await page.setInputFiles('#open-files', [file(name, '{ nonsense')]);
      await page.locator('[data-topic=error]', { hasText: name }).waitFor();
    }
    await page.setInputFiles('#open-files', file('alone.gltf', LONE_GLTF));
    await page.locator('[data-topic=error]', { hasText: /alone\.bin.*together with its other files/ }).waitFor();
    assert.deepEqual(await sceneOf(page), before);
  });

  await t.test('a scene file and a GLB give the picture back', async () => {
    await command(page, 'preset', 'still-life');
    const [picture, json, glb] = [await pictureOf(page), await saved(page, 'save'), await saved(page, 'glb')];
    assert.deepEqual([json.name, glb.name], ['still-life.json', 'still-life.glb']);
    assert.match(await page.textContent('[data-topic=export]'), /Other tools.*shadows/s);
    for (const taken of [json, glb]) {
      await reset();
      assert.equal(await page.locator('.notice[data-topic]').count(), 0, 'what was said of the scene before is gone');
      await page.setInputFiles('#open-files', taken).then(() => listed('Rose'));
      assert.ok(difference(picture, await pictureOf(page)) < 0.002, taken.name);
    }
  });

  await t.test("a model's shadow falls on a floor, and the manual's three.js sample shows it too", async () => {
    await page.setInputFiles('#open-files', [file('tent.obj', TENT), file('tent.mtl', RED)]).then(() => listed('tent Group'));
    await command(page, 'add', 'Floor');
    const take = async () => ({ picture: await pictureOf(page), glb: await saved(page, 'glb') });
    const on = await take();
    await page.getByRole('treeitem', { name: 'Key' }).click();
    await page.getByLabel('Shadow', { exact: true }).uncheck();
    const off = await take();

    const ours = darker(on.picture, off.picture);
    const theirs = new Set(darker(await inThree(on), await inThree(off)));
    const shared = ours.filter((at) => theirs.has(at)).length;
    assert.ok(ours.length > 1000 && shared > 0.85 * Math.max(ours.length, theirs.size), `${shared} of ${ours.length} and ${theirs.size}`);
  });

  await t.test('a PNG is the picture without helpers', async () => {
    await page.addStyleTag({ content: '.bar, .messages, #readout { visibility: hidden }' });
    const shot = async () => PNG.sync.read(await page.locator('canvas').screenshot());
    assert.ok(difference(await pictureOf(page), await frames(page).then(shot)) > 0.001);
    await command(page, 'helpers');
    assert.equal(difference(await pictureOf(page), await shot()), 0);
  });

  await t.test('a large preset that was changed has a link, and a scene too large for one is offered as a file', async () => {
    await command(page, 'preset', 'portrait').then(() => enter(box(page, 'light.intensity'), 2));
    const scene = await sceneOf(page);
    const link = await copied(page, 'link');
    await reset().then(() => page.goto(link)).then(() => listed('Rim'));
    assert.deepEqual([await sceneOf(page), link.length < 1500], [scene, true]);
    await enter(page.locator('#count [type=number]'), 3000).then(() => command(page, 'link'));
    await page.locator('.notice', { hasText: 'too large for a link' }).locator('[data-do=save]').waitFor({ state: 'attached' });
  });

  await t.test('the copied JavaScript builds the same scene from the package', async () => {
    await page.setInputFiles('#open-files', 'tests/fixtures/scene-v2.json').then(() => listed('Boat'));
    const scene = await sceneOf(page);
    assert.deepEqual(await builtBy(await copied(page, 'javascript')), [single(scene), 2]);
  });

  await t.test('lights that found no room for a shadow are named', async () => {
    const lights = Array.from({ length: 20 }, (_, index) => ({ type: 'directional', name: `Sun ${index}`, position: [index, 9, 1], intensity: 0.05, shadow: true }));
    await page.setInputFiles('#open-files', file('suns.json', JSON.stringify({ version: 1, objects: [{}], lights })));
    await page.locator('#unshadowed', { hasText: /shadow of (Sun \d+(, |\.)){4}$/ }).waitFor({ state: 'attached' });
  });

  assert.deepEqual(errors, []);
}));
