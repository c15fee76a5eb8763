import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import test from 'node:test';
import { deflateSync } from 'node:zlib';
import { autosaved, box, command, enter, frames, newTab, reload, saved, sceneOf, scenesListed, withPlayground } from './page.js';

const context = { viewport: { width: 560, height: 320 } };
const fixture = (name) => readFile(`tests/fixtures/${name}`, 'utf8');
const intensity = (page) => box(page, 'light.intensity');
const titled = (page, name) => page.waitForFunction((start) => document.querySelector('[aria-selected=true] .name')?.textContent.startsWith(start), name);

/** Replaces all that is stored with an entry and its parts, which are in base64. */
const store = (page, save) => page.evaluate(async ({ entry, parts }) => {
  const database = await new Promise((opened) => (indexedDB.open('manylights').onsuccess = (event) => opened(event.target.result)));
  const transaction = database.transaction(['scenes', 'parts'], 'readwrite');
  for (const name of database.objectStoreNames) transaction.objectStore(name).clear();
  transaction.objectStore('scenes').put(entry, entry.slot);
  for (const [key, letters] of Object.entries(parts)) transaction.objectStore('parts').put(Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0)), key);
  await new Promise((done) => (transaction.oncomplete = done));
}, save);

test('autosave and links', (t) => withPlayground({ context }, async (page, errors) => {
  const follow = (letters) => page.evaluate((hash) => void (location.hash = hash), `#scene=${letters}`);
  const refusal = async (letters) => {
    await follow(letters);
    const text = await page.textContent('[data-topic=error] p');
    await page.locator('[data-topic=error] [data-do=dismiss]').dispatchEvent('click');
    return text;
  };

  await t.test('a reload brings back the scene and the selection, even straight after an edit', async () => {
    await page.getByRole('treeitem', { name: 'Aqua' }).click();
    await enter(intensity(page), 1.25);
    await autosaved(page);
    await enter(box(page, 'light.range'), 3);
    await reload(page);
    assert.deepEqual([await page.inputValue('.title:visible'), await intensity(page).inputValue(), await box(page, 'light.range').inputValue()], ['Aqua', '1.25', '3']);
  });

  await t.test('two tabs keep their own work', async () => {
    const other = await newTab(page);
    assert.equal(await intensity(other).inputValue(), '1.25');
    await enter(intensity(other), 7).then(() => autosaved(other));
    await reload(page);
    assert.equal(await intensity(page).inputValue(), '1.25');
    await enter(intensity(page), 2).then(() => autosaved(page));
    await reload(other);
    assert.equal(await intensity(other).inputValue(), '7');
    await other.close();
  });

  await t.test('a preset can be undone, and the work before it outlasts a reload', async () => {
    await enter(intensity(page), 3);
    await command(page, 'preset', 'one-of-each');
    await command(page, 'undo');
    assert.equal(await intensity(page).inputValue(), '3');
    await command(page, 'preset', 'one-of-each');
    await autosaved(page).then(() => reload(page));
    await titled(page, 'Spot');
    await command(page, 'scenes');
    await page.locator('[data-do=resume]', { hasText: 'Still life' }).first().click();
    await titled(page, 'Aqua');
    assert.equal(await intensity(page).inputValue(), '3');
  });

  await t.test('a link holds the scene, and is opened once', async () => {
    const scene = await sceneOf(page);
    await command(page, 'link');
    await page.waitForSelector('#copy[open]');
    const [link, other] = [await page.inputValue('#copy textarea'), await page.context().browser().newPage({ ...context, reducedMotion: 'reduce' })];
    await page.keyboard.press('Escape');
    await other.goto(link);
    await autosaved(other);
    assert.deepEqual(await sceneOf(other), scene);
    assert.ok(!other.url().includes('#'));
    await other.close();
  });

  await t.test('a scene file, a link and an autosave of version 1 open as the same scene', async () => {
    await page.setInputFiles('#open-files', 'tests/fixtures/scene-v1.json');
    await titled(page, 'Clé </script><img src=x>');
    const scene = await sceneOf(page);
    assert.deepEqual([scene.lights.length, scene.objects.length, scene.exposure], [3, 3, 1.5]);
    await command(page, 'add', 'point');
    await follow((await fixture('link-v1.txt')).trim().split('#scene=')[1]);
    await titled(page, 'Clé');
    assert.deepEqual(await sceneOf(page), scene);
    await autosaved(page);
    await store(page, JSON.parse(await fixture('autosave-v1.json')));
    await reload(page);
    await titled(page, 'Point 2');
    assert.deepEqual(await sceneOf(page), scene);
    await enter(box(page, 'environment.exposure'), 2).then(() => autosaved(page)).then(() => reload(page));
    assert.deepEqual(await sceneOf(page), { ...scene, exposure: 2 });
    await scenesListed(page, ['scene-v1']).then(() => page.keyboard.press('Escape'));
  });

  for (const [prefix, version] of [['groups-', 'v1'], ['', 'v2'], ['shaped-', 'v2']]) {
    await t.test(`a scene file, a link and an autosave with moved groups, ${prefix}${version}, open as the same scene`, async () => {
      const leave = () => command(page, 'preset', 'one-of-each').then(() => titled(page, 'Spot')).then(() => autosaved(page));
      const opened = () => page.locator('#groups [value=Boat]').waitFor({ state: 'attached' }).then(() => sceneOf(page));
      await leave().then(() => page.setInputFiles('#open-files', `tests/fixtures/${prefix}scene-${version}.json`));
      const [scene, written] = [await opened(), JSON.parse(await fixture(`${prefix}scene-${version}.json`))];
      assert.deepEqual([scene.groups.Boat.rotation, scene.lights.length], [written.groups.Boat.rotation, written.lights.length]);
      if (version === 'v2') for (const key of ['lights', 'sky', 'haze', 'bloom', 'images', 'profiles']) assert.deepEqual(scene[key], written[key], key);
      await leave().then(async () => follow((await fixture(`${prefix}link-${version}.txt`)).trim().split('#scene=')[1]));
      assert.deepEqual(await opened(), scene);
      await leave().then(async () => store(page, JSON.parse(await fixture(`${prefix}autosave-${version}.json`)))).then(() => reload(page));
      assert.deepEqual(await opened(), scene);
      // This changes only the head. Members that were left as they were stored would then be read in the wrong space.
      await enter(box(page, 'environment.exposure'), 2).then(() => autosaved(page)).then(() => reload(page));
      assert.deepEqual(await sceneOf(page), { ...scene, exposure: 2 });
    });
  }

  await t.test('a link of version 2 to a changed preset opens whole', async () => {
    const expected = await command(page, 'preset', 'portrait').then(() => enter(intensity(page), 2)).then(() => sceneOf(page));
    await command(page, 'preset', 'one-of-each').then(async () => page.goto(page.url() + (await fixture('preset-link-v2.txt')).trim()));
    await titled(page, 'Key');
    assert.deepEqual({ ...(await sceneOf(page)), camera: expected.camera }, expected);
  });

  await t.test('bad links are refused by cause, and none breaks the page', async () => {
    const [scene, json] = [await sceneOf(page), await fixture('scene-v1.json')];
    const letters = (text) => deflateSync(text).toString('base64url');
    assert.match(await refusal(letters(json).slice(0, 80)), /damaged or cut short/);
    assert.match(await refusal(letters(' '.repeat(5 << 20))), /past the limit of 4 MiB/);
    assert.match(await refusal(letters('{"version":1,"lights":[{"type":"point","range":-1}]}')), /lights\[0\]\.range/);
    assert.match(await refusal(letters('{"version":1,"images":{"a":{"data":"/b.png"}}}')), /nothing is fetched/);
    assert.deepEqual(await sceneOf(page), scene);

    let seed = 9;
    const random = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
    const odd = ['0', '-1', '1e12', '1e-30', '1e39', 'null', '[]', '"x"', '90'];
    for (let round = 0; round < 60; round++) {
      const [good, at] = [letters(json), random(600)];
      const bad = round % 3 ? letters(json.replaceAll(/(?<=[ [])-?[\d.]+/g, (number) => (random(40) ? number : odd[random(odd.length)]))) : good.slice(0, at) + '%_-é'[random(4)] + good.slice(at + random(3));
      await page.evaluate(() => (document.querySelector('#saved').dataset.state = ''));
      await follow(bad);
      await page.waitForSelector('[data-topic=error], #saved:is([data-state=due], [data-state=saved])', { state: 'attached' });
      await page.evaluate(() => document.querySelector('[data-topic=error]')?.remove());
      await frames(page);
    }
    await follow(letters(json.replace('Clé', 'Last')));
    await titled(page, 'Last');
  });

  await t.test('a save that cannot be read is kept and offered', async () => {
    await autosaved(page);
    await store(page, { entry: { slot: 'x', title: 'Broken', time: 1, worked: true }, parts: { 'x/assets': btoa('not a scene') } });
    await reload(page);
    assert.match(await page.textContent('#notices'), /could not be read/);
    await enter(intensity(page), 1).then(() => autosaved(page));
    assert.equal((await saved(page, 'rescue')).buffer.toString(), 'not a scene');
  });

  await t.test('full storage is said, and saving picks up when there is room', async () => {
    await page.evaluate(() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException('no room', 'QuotaExceededError'); };
    });
    await enter(intensity(page), 4);
    assert.match(await page.textContent('[data-topic=storage]'), /not being saved.*no room/);
    await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
    await enter(box(page, 'environment.exposure'), 2).then(() => autosaved(page));
    await reload(page);
    assert.equal(await intensity(page).inputValue(), '4');
  });

  await t.test('blocked storage is said, and the page works', async () => {
    await page.addInitScript(() => (IDBFactory.prototype.open = () => { throw new DOMException('denied', 'SecurityError'); }));
    await reload(page);
    assert.match(await page.textContent('[data-topic=storage]'), /blocked: denied/);
    await enter(intensity(page), 0.5);
    assert.equal((await sceneOf(page)).lights[0].intensity, 0.5);
  });

  assert.deepEqual(errors, []);
}));
