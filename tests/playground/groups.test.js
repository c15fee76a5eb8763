import assert from 'node:assert/strict';
import test from 'node:test';
import { box, command, difference, enter, file, frames, pictureOf, sceneOf, selected, withPlayground } from './page.js';

const scene = {
  version: 2,
  camera: { position: [0, 3, 6], target: [0, 1, 0] },
  groups: {
    Top: { position: [0, 1, 0], rotation: [0, 60, 0], scale: [-1, 2, 1] },
    Arm: { rotation: [0, 0, 30], group: 'Top' },
  },
  lights: [{ type: 'point', name: 'Inner', position: [0, 0.5, 2], group: 'Arm' }, { type: 'point', name: 'Outer', position: [2, 3, 3], intensity: 2, shadow: true }],
  objects: [{ name: 'Crate', group: 'Arm' }],
};

test('groups', (t) => withPlayground({}, async (page, errors) => {
  const choose = (name) => page.getByRole('treeitem', { name }).click().then(() => selected(page, name));
  await page.setInputFiles('#open-files', file('nested.json', JSON.stringify(scene))).then(() => selected(page, 'Inner'));

  await t.test('a click takes the model, the next one a part, and the panel leads back up', async () => {
    await page.click('#picture').then(() => selected(page, 'Top'));
    assert.ok(await page.isHidden('[data-do=parent]'));
    // Beside the handle, which is now in the middle.
    await page.mouse.click(250, 284).then(() => selected(page, 'Crate'));
    for (const name of ['Arm', 'Top']) await page.click('[data-do=parent]').then(() => selected(page, name));
  });

  await t.test('a group is scaled, duplicated and hidden from the panel', async () => {
    await choose('Top').then(() => enter(box(page, 'group.scale'), 1));
    await enter(box(page, 'group.axisScale', 2), 0.75).then(() => command(page, 'duplicate'));
    const both = await pictureOf(page);
    await page.locator('[data-setting="group.visible"]').uncheck();
    const { groups, objects } = await sceneOf(page);
    assert.deepEqual([groups['Top 2'].scale, groups['Top 2'].visible, objects.length], [[-0.5, 1, 0.75], false, 2]);
    assert.ok(difference(both, await pictureOf(page)) > 0.002);
    await command(page, 'delete');
  });

  await t.test('a tint changes the picture', async () => {
    const plain = await choose('Crate').then(() => pictureOf(page));
    await page.fill('[data-control="object.tint"] input', '#ff0000');
    assert.ok(difference(plain, await pictureOf(page)) > 0.002);
  });

  await t.test('Bytes finds a light behind a hidden group, and with more lights than the block is used for', async () => {
    await choose('Outer').then(() => command(page, 'bytes'));
    assert.match(await page.textContent('#slot'), /^uLights\[1]/);
    await page.getByRole('treeitem', { name: 'Top' }).locator('.eye').click().then(() => frames(page));
    assert.match(await page.textContent('#slot'), /^uLights\[0]/);
    await command(page, 'undo').then(() => enter(page.locator('#count [type=number]'), 60));
    await enter(box(page, 'light.intensity'), 4);
    assert.deepEqual(await page.locator('[data-changed] code').allTextContents(), ['00008040']);
    assert.match(await page.textContent('#slot'), /^Light 1: 112 bytes from byte 112, read as 7 texels/);
  });

  await t.test('neither Solo nor motion has the renderer start afresh with each frame', async () => {
    for (const mode of ['solo', 'play']) {
      await command(page, mode);
      await enter(box(page, 'light.intensity'), 1).then(() => enter(box(page, 'light.intensity'), 2));
      assert.match(await page.textContent('#work'), /\b0 shadow maps/, mode);
      await command(page, mode);
    }
  });

  assert.deepEqual(errors, []);
}));
