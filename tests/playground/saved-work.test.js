import assert from 'node:assert/strict';
import test from 'node:test';
import { deflateSync } from 'node:zlib';
import { autosaved, box, command, enter, file, newTab, reload, sceneOf, scenesListed, selected, started, withPlayground } from './page.js';

const context = { viewport: { width: 560, height: 320 } };
const intensity = (page) => box(page, 'light.intensity');
const edit = (page, value) => enter(intensity(page), value).then(() => autosaved(page));
const lamp = (name) => JSON.stringify({ version: 1, objects: [{}], lights: [{ type: 'point', name }] });
const openFile = (page, name) => page.setInputFiles('#open-files', file(`${name}.json`, lamp(name))).then(() => selected(page, name));
const savedScene = (page, title) => page.locator('#saves li', { hasText: title });
const resume = (page, title) => savedScene(page, title).locator('[data-do=resume]').click();

/** Runs `work` on a page with empty storage, which must log no error. */
const fresh = (work, before) => () => withPlayground({ context, before }, async (page, errors) => {
  await work(page);
  assert.deepEqual(errors, []);
});

/** Has a write throw when it comes to the objects, which follow the other parts. */
function breakWrites() {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key.includes('objects')) throw new DOMException('no room', 'QuotaExceededError');
    return put.call(this, value, key);
  };
}

/** Does `action`, answers the question that it brings, and returns that. */
async function answering(page, answer, action) {
  const [dialog] = await Promise.all([page.waitForEvent('dialog').then((asked) => asked[answer]().then(() => asked)), action()]);
  return dialog;
}

test('undo and redo from one scene to another keep both', fresh(async (page) => {
  await edit(page, 3);
  const first = await sceneOf(page);
  await openFile(page, 'Second').then(() => edit(page, 4));
  const second = await sceneOf(page);

  await scenesListed(page, ['Second', 'Still life']);
  await resume(page, 'Still life').then(() => selected(page, 'Key'));
  await command(page, 'undo').then(() => autosaved(page)).then(() => reload(page));
  assert.deepEqual(await sceneOf(page), second);

  await page.evaluate((hash) => void (location.hash = hash), `#scene=${deflateSync(lamp('Linked')).toString('base64url')}`);
  await selected(page, 'Linked');
  for (const step of ['undo', 'redo', 'undo']) await command(page, step);
  await autosaved(page).then(() => edit(page, 5)).then(() => reload(page));
  assert.equal(await intensity(page).inputValue(), '5');
  await scenesListed(page, ['Second', 'From a link', 'Still life']);
  await resume(page, 'From a link').then(() => selected(page, 'Linked'));
  await command(page, 'scenes').then(() => resume(page, 'Still life')).then(() => selected(page, 'Key'));
  assert.deepEqual(await sceneOf(page), first);
}));

test('Scenes has no needless copies, a picture of each, and takes a new title', fresh(async (page) => {
  const follow = (letters) => page.evaluate((hash) => void (location.hash = hash), `#scene=${letters}`);
  await edit(page, 3).then(() => command(page, 'preset', 'one-of-each')).then(() => command(page, 'undo')).then(() => edit(page, 4));
  await page.click('#learn a').then(() => page.waitForSelector('.verdict')).then(() => page.goBack()).then(() => started(page));
  await edit(page, 5).then(() => follow('bad')).then(() => page.waitForSelector('[data-topic=error]'));
  for (let time = 0; time < 2; time++) {
    await follow(deflateSync(lamp('Linked')).toString('base64url')).then(() => selected(page, 'Linked')).then(() => autosaved(page));
    assert.equal(await page.textContent('#notices'), '');
    await command(page, 'preset', 'one-of-each').then(() => autosaved(page));
  }
  await scenesListed(page, ['From a link', 'Still life']);
  assert.equal(await page.locator('#saves img[src^="data:image/jpeg"]').count(), 2);
  page.once('dialog', (dialog) => dialog.accept('<b>Mine'));
  await savedScene(page, 'Still life').locator('[data-do=retitle]').click();
  await scenesListed(page, ['From a link', '<b>Mine']);
}));

test('a scene that another tab deletes is saved whole by the next edit', fresh(async (page) => {
  await edit(page, 3);
  const other = await newTab(page);
  await command(other, 'scenes');
  await answering(other, 'accept', () => savedScene(other, 'Still life').locator('[data-do=forget]').click());
  await other.locator('#saves').waitFor({ state: 'hidden' });
  await page.bringToFront().then(() => edit(page, 4));
  const scene = await sceneOf(page);
  await reload(page);
  assert.deepEqual(await sceneOf(page), scene);
}));

test('two tabs that both take a slot for theirs keep their own work', fresh(async (page) => {
  await edit(page, 3);
  await page.evaluate(() => localStorage.clear());
  const other = await newTab(page);
  await edit(other, 7).then(() => enter(box(page, 'environment.exposure'), 2)).then(() => autosaved(page));
  for (const tab of [page, other]) {
    const scene = await sceneOf(tab);
    await reload(tab);
    assert.deepEqual(await sceneOf(tab), scene);
  }
}));

test('a database that is cleared, deleted or emptied is saved to again', fresh(async (page) => {
  const session = await page.context().newCDPSession(page);
  const losses = [
    () => session.send('Storage.clearDataForOrigin', { origin: new URL(page.url()).origin, storageTypes: 'indexeddb' }),
    () => page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase('manylights').onsuccess = () => done()))),
    () => page.evaluate(async () => {
      const database = await new Promise((opened) => (indexedDB.open('manylights').onsuccess = (event) => opened(event.target.result)));
      for (const name of database.objectStoreNames) database.transaction(name, 'readwrite').objectStore(name).clear();
      database.close();
    }),
  ];
  for (const [index, lose] of losses.entries()) {
    await edit(page, index + 1).then(lose).then(() => edit(page, index + 1.5));
    const scene = await sceneOf(page);
    await reload(page);
    assert.deepEqual(await sceneOf(page), scene);
  }
}));

test('a write that fails halfway leaves the save before it whole', fresh(async (page) => {
  await edit(page, 3);
  const scene = await sceneOf(page);
  await reload(page).then(() => page.evaluate(breakWrites));
  await enter(intensity(page), 4);
  await page.waitForSelector('#saved[data-state=failed]');
  assert.deepEqual(await sceneOf(await newTab(page)), scene);
}));

// Phones end a page without `beforeunload`.
const withoutBeforeUnload = (page) => page.context().addInitScript(() => addEventListener('beforeunload', (event) => event.stopImmediatePropagation()));

test('the last edit outlasts a page that closes at once, and leaves no namesake', fresh(async (page) => {
  await command(page, 'preset', 'fireflies').then(() => edit(page, 3));
  await intensity(page).fill('4').then(() => reload(page));
  assert.equal(await intensity(page).inputValue(), '4');
  await edit(page, 5);
  const [url, next] = [page.url(), await page.context().newPage()];
  await intensity(page).fill('6').then(() => page.goto('about:blank'));
  await next.goto(url).then(() => started(next));
  assert.equal(await intensity(next).inputValue(), '6');
  await scenesListed(next, ['Fireflies']);
}, withoutBeforeUnload));

/** Stands in for a browser that agrees to keep the data when it is asked. */
const agreeable = (page) => page.addInitScript(() => {
  window.asked = 0;
  StorageManager.prototype.persist = async () => ++window.asked > 0;
  StorageManager.prototype.persisted = async () => window.asked > 0;
});

test('the browser is asked to keep the first work, and Scenes says if it may not', fresh(async (page) => {
  await command(page, 'preset', 'one-of-each').then(() => autosaved(page));
  assert.equal(await page.evaluate(() => window.asked), 0);
  await edit(page, 3).then(() => edit(page, 4));
  assert.equal(await page.evaluate(() => window.asked), 1);
  await scenesListed(page, ['One of each']);
  assert.ok(await page.isHidden('#evictable'));
  await reload(page).then(() => command(page, 'scenes'));
  await page.waitForSelector('#evictable');
}, agreeable));

test('work that storage refuses is not left without a question', fresh(async (page) => {
  const [session, { origin }] = [await page.context().newCDPSession(page), new URL(page.url())];
  const quota = (quotaSize) => session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  await quota(1);
  await intensity(page).click().then(() => enter(intensity(page), 4));
  await page.waitForSelector('#saved[data-state=failed]');
  const scene = await sceneOf(page);
  for (const leave of [() => command(page, 'preset', 'portrait'), () => page.setInputFiles('#open-files', file('a.json', lamp('A')))]) {
    assert.match((await answering(page, 'dismiss', leave)).message(), /not saved/);
  }
  assert.equal((await answering(page, 'dismiss', () => page.evaluate(() => location.reload()))).type(), 'beforeunload');
  assert.deepEqual(await sceneOf(page), scene);
  assert.ok(await page.isVisible('[data-topic=storage]'));

  await answering(page, 'accept', () => command(page, 'preset', 'one-of-each')).then(() => selected(page, 'Spot'));
  await quota(1e9).then(() => command(page, 'undo')).then(() => autosaved(page)).then(() => reload(page));
  assert.deepEqual(await sceneOf(page), scene);
}));
