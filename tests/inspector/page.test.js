import assert from 'node:assert/strict';
import test from 'node:test';
import axe from 'axe-core';
import { paste, verdict, withInspector } from './page.js';
import { randomBlocks } from './random-blocks.js';

const LOOSE = 'uniform Loose { float a; vec3 b; float c[2]; mat2 m; float d; };';
const context = { permissions: ['clipboard-read', 'clipboard-write'] };

test('the inspector', (t) => withInspector({ context }, async (page, errors) => {
  const texts = (selector) => page.locator(selector).allTextContents();
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());

  await t.test('opens on LightProps, and the driver agrees with every example', async () => {
    assert.deepEqual([await texts('.allocate'), await texts('.fit')], [['5600'], ['146']]);
    for (let index = 2; index < (await page.locator('#example option').count()); index++) {
      await page.selectOption('#example', { index });
      assert.match(await verdict(page), /agrees on every offset/);
    }
  });

  await t.test('shows the map, the table and the advice', async () => {
    await paste(page, LOOSE);
    await verdict(page);
    assert.deepEqual((await texts('tbody tr:nth-child(2) td')).slice(0, 7), ['16', '12', '16 ✓', '16', '4', '–', '–']);
    assert.match((await texts('.rule'))[1], /multiple of 16.*12 bytes before it/);
    assert.deepEqual(await texts('.map .data'), ['a', 'b', 'c[0]', 'c[1]', 'm column 0', 'm column 1', 'd']);
    assert.deepEqual(await texts('.map .offset'), ['0', '16', '32', '48', '64', '80', '96']);
    assert.deepEqual(await texts('.wasted, summary'), ['68 (61%)', 'A tighter order takes 96 bytes instead of 112']);
    assert.ok(await page.isVisible('.not-std140'));
    await page.hover('.map .data >> nth=2');
    assert.deepEqual(await texts('tr.lit .name'), ['c']);
  });

  await t.test('keeps the input in the link, as text, and brings it back after an example', async () => {
    const glsl = `// </textarea><img src=x> 100% é + & #\n${LOOSE}`;
    await paste(page, glsl);
    await page.click('#copy-link');
    await page.getByText('Copied.').waitFor();
    const link = await clipboard();
    await page.selectOption('#example', { index: 2 });
    await page.goBack();
    await page.getByRole('heading', { name: 'Loose' }).waitFor();
    await page.goto('about:blank');
    await page.goto(link);
    await verdict(page);
    assert.equal(await page.inputValue('#source'), glsl);
  });

  await t.test('keeps what is being typed over a reload, but a link shows its own text', async () => {
    await paste(page, LOOSE);
    await verdict(page);
    const link = page.url();
    // The pause after typing never comes.
    await page.evaluate(() => void (window.setTimeout = () => 0));
    await paste(page, `${LOOSE} // more`);
    await page.reload();
    await verdict(page);
    assert.equal(await page.inputValue('#source'), `${LOOSE} // more`);
    await page.goto('about:blank');
    await page.goto(link);
    await verdict(page);
    assert.equal(await page.inputValue('#source'), LOOSE);
  });

  await t.test('undoes typing, then each example, back to what was there', async () => {
    await paste(page, LOOSE);
    const [first] = await page.selectOption('#example', { index: 2 });
    const [second] = await page.selectOption('#example', { index: 3 });
    await page.press('#source', 'x');
    for (const [focus, text] of [['#source', second], ['#source', first], ['#example', LOOSE]]) {
      await page.press(focus, 'ControlOrMeta+z');
      assert.equal(await page.inputValue('#source'), text);
    }
    assert.deepEqual(await texts('#blocks h2, #example :checked'), ['Examples…', 'Loose']);
  });

  await t.test('leads from an error to its place by keyboard, and keeps the last layout', async () => {
    await paste(page, 'uniform B {\n  vec5 a;\n};');
    assert.match(await page.textContent('#errors'), /^Line 2, column 3 unknown type `vec5`/);
    assert.ok((await page.isVisible('.stale-note')) && (await page.isHidden('#copy-code')));
    await page.press('#source', 'Tab');
    await page.keyboard.press('Enter');
    assert.equal(await page.evaluate(() => document.activeElement.selectionStart), 14);
  });

  await t.test('has the driver check a bare struct whose names WebGL2 reserves', async () => {
    await paste(page, 'struct input { vec3 sample; float __pad0; }; struct keyof { input filter[2]; };');
    assert.match(await verdict(page), /agrees on every offset/);
    assert.deepEqual([await texts('#blocks h2, .driver'), await page.isVisible('.bare')], [['keyof', '–', '0 ✓', '12 ✓'], true]);
  });

  await t.test('names what an #if leaves out, and keeps a switched macro in the link', async () => {
    await paste(page, 'uniform B { int a;\n#ifdef FOG\nvec3 fog;\n#endif\n};');
    assert.match(await page.textContent('#skipped'), /#ifdef FOG.*`fog`/);
    await page.getByLabel('FOG').press('Space');
    await verdict(page).then(() => page.reload()).then(() => verdict(page));
    assert.deepEqual(await texts('.allocate, #skipped'), ['', '32']);
    for (const size of ['16', '32', '16']) await page.getByLabel('FOG').click().then(async () => assert.deepEqual(await texts('.allocate'), [size]));
  });

  await t.test('copies code', async () => {
    await paste(page, LOOSE);
    await page.selectOption('#language', 'cpp');
    await page.press('#copy-code', 'Enter');
    await page.locator('#code-copied', { hasText: 'Copied.' }).waitFor();
    assert.match(await clipboard(), /offsetof\(Loose, d\) == 96/);
  });

  await t.test('draws a long shader in parts, and the driver agrees with all of it', async () => {
    await paste(page, randomBlocks(7, 20).map(({ glsl }) => glsl).join(''));
    assert.ok((await page.locator('.verdict').count()) < 20);
    while (await page.isVisible('#more')) await page.click('#more');
    await verdict(page);
    assert.equal(await page.locator('.verdict[data-state=agrees]').count(), 20);
  });

  await t.test('has no axe violations and no sideways scroll, on a phone or a desktop, light or dark', async () => {
    await paste(page, `layout(std430) buffer S { int s; };\n${LOOSE}`);
    await page.click('summary');
    await verdict(page);
    await page.evaluate(axe.source);
    for (const [width, colorScheme] of [[360, 'dark'], [1280, 'light']]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      assert.deepEqual(await page.evaluate(async () => (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      assert.ok((await page.locator('.size').first().boundingBox()).x < width - 60, 'the offset and the size are in sight');
    }
  });

  await t.test('says why the driver was not asked, and marks a driver that differs', async () => {
    await paste(page, 'uniform B { float a[2][2]; };');
    assert.match(await verdict(page), /Not checked.*refuses/s);
    await page.evaluate(() => {
      const { prototype } = WebGL2RenderingContext;
      const honest = prototype.getActiveUniforms;
      prototype.getActiveUniforms = function (...query) {
        return honest.apply(this, query).map((value) => (value === 12 ? 16 : value));
      };
    });
    await paste(page, 'uniform B { vec3 a; float b; };');
    assert.match(await verdict(page), /differs on 1 of 2 members, first on b/);
    assert.deepEqual(await texts('.driver'), ['0 ✓', '≠ 16, strides 0 and 0']);
  });

  await t.test('links to the playground, which loads none of the inspector', async () => {
    const fetched = [];
    page.on('request', (request) => fetched.push(new URL(request.url()).pathname));
    assert.deepEqual(errors, []);
    await page.click('header a');
    await page.waitForLoadState();
    assert.equal(fetched[0], '/a/b/');
    assert.deepEqual(fetched.filter((path) => path.includes('inspector')), []);
  });
}));
