import assert from 'node:assert/strict';
import test from 'node:test';
import { autosaved, box, command, enter, frames, sceneOf, scenesListed, violations, withPlayground } from './page.js';

/** Notes the size of each upload to a buffer that is as large as the light block. */
function spy() {
  const { bufferData } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.bufferData = function (target, data, ...rest) {
    if (target === this.UNIFORM_BUFFER && data.byteLength % 112 === 0) window.uploaded = data.byteLength;
    return bufferData.call(this, target, data, ...rest);
  };
}

/** Whether all of an element is on the screen, and not scrolled out of what it is in. */
const isInSight = (locator) => locator.evaluate((element) => new Promise((seen) => new IntersectionObserver(([entry]) => seen(entry.intersectionRatio > 0.995)).observe(element)));

for (const [name, context] of [
  ['at 1000 by 650', { viewport: { width: 1000, height: 650 }, colorScheme: 'dark' }],
  ['on a phone', { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true, colorScheme: 'light' }],
]) {
  test(`the tour, ${name}`, () => withPlayground({ context, calm: true, before: (page) => page.addInitScript(spy) }, async (page, errors) => {
    const go = (label) => page.getByRole('button', { name: label })[context.hasTouch ? 'tap' : 'click']().then(() => frames(page));
    const next = async () => assert.ok(await isInSight(page.locator('[data-do=next]'))) ?? go('Next');
    const counts = () => page.locator('[data-count]').evaluateAll((cells) => cells.map((cell) => Number(cell.textContent.replaceAll(',', ''))));
    assert.ok(await isInSight(page.getByRole('link', { name: 'std140 inspector' })));
    const own = await enter(box(page, 'light.intensity'), 3).then(() => sceneOf(page));

    await go('tour');
    assert.match(await page.textContent('#readout'), /^3 lights/);
    await next().then(() => go('Highlight'));
    assert.equal(await page.inputValue('#view'), 'specular');
    await next();
    assert.ok((await isInSight(page.locator('#bytes'))) && (await page.locator('canvas').boundingBox()).height >= 120);
    assert.deepEqual(await violations(page), []);
    await next();
    assert.deepEqual(await counts(), [16 * 9, await page.evaluate(() => window.uploaded), 16 * 76, 1, 16 * 9]);
    await next();
    assert.match(await page.textContent('#source mark'), /^#define MAX_LIGHTS 50.*uLights\[MAX_LIGHTS]; };$/s);
    await next();
    assert.deepEqual([(await counts())[1], await isInSight(page.locator('#by-texture'))], [await page.evaluate(() => window.uploaded), true]);
    assert.deepEqual(await violations(page), []);

    await go('Finish').then(() => autosaved(page));
    assert.deepEqual([await sceneOf(page), await page.isVisible('#buffer')], [own, false]);
    await go('tour').then(() => go('Next')).then(() => go('Leave'));
    assert.deepEqual([await sceneOf(page), await page.inputValue('#view')], [own, 'lit']);
    await scenesListed(page, ['Still life']).then(() => page.keyboard.press('Escape'));

    await command(page, 'bytes').then(() => page.getByLabel('One light').check());
    await enter(box(page, 'light.innerAngle'), 0.5);
    assert.deepEqual([await page.locator('[data-changed] span').allTextContents(), await isInSight(page.locator('#bytes'))], [['0.999962'], true]);
    await enter(box(page, 'environment.stops'), 1);
    assert.equal(await page.locator('[data-changed]').count(), 0);
    await page.locator('[data-setting="light.enabled"]').uncheck().then(() => frames(page));
    assert.match(await page.textContent('#slot'), /^Key is off/);
    assert.deepEqual(errors, []);
  }));
}
