// Redraws the presets' thumbnails and the manual's pictures from the built site. Needs ImageMagick.
// Given a folder, it also leaves there a screenshot of each preset at desktop and phone size.
import { execFileSync } from 'node:child_process';
import { withInspector } from '../inspector/page.js';
import { box, command, enter, frames, saved, withPlayground } from './page.js';

const [folder] = process.argv.slice(2);
const convert = (input, ...steps) => execFileSync('convert', ['-', '-strip', ...steps], { input });
const presets = (page) => page.locator('[data-do=preset]').evaluateAll((buttons) => buttons.map((button) => button.dataset.with));

await withPlayground({ context: { viewport: { width: 1440, height: 900 }, colorScheme: 'dark' }, calm: true }, async (page) => {
  // A software rasterizer takes its time over the fuller scenes.
  page.setDefaultTimeout(300_000);
  for (const preset of await presets(page)) {
    await command(page, 'preset', preset);
    const { buffer } = await saved(page, 'png');
    if (preset === 'room') {
      await page.click('#shape summary').then(() => page.locator('#polar').scrollIntoViewIfNeeded());
      convert(await page.screenshot(), '-quality', '82', 'docs/images/playground-ies.webp');
      await page.click('#shape summary').then(() => page.locator('#learn').scrollIntoViewIfNeeded());
    }
    convert(buffer, '-resize', '480x320^', '-gravity', 'center', '-extent', '480x320', '-quality', '80', `www/playground/thumbnails/${preset}.webp`);
    await page.locator(':focus').blur();
    if (folder) await page.screenshot({ path: `${folder}/desktop-${preset}.png` });
  }
  await command(page, 'preset', 'still-life');
  // Two more frames, so that the readout is not that of the one that uploaded the meshes.
  await command(page, 'helpers').then(() => command(page, 'helpers'));
  convert(await page.screenshot(), '-quality', '88', 'docs/images/playground.jpg');
  await command(page, 'bytes');
  await enter(box(page, 'light.outerAngle'), 28);
  convert(await page.screenshot(), '-quality', '82', 'docs/images/playground-bytes.webp');

  for (const step of [['bytes'], ['preset', 'one-of-each'], ['add', 'spot'], ['repeat']]) await command(page, ...step);
  await page.selectOption('[data-setting="repeat.pattern"]', 'Round a ring');
  await page.selectOption('[data-setting="repeat.aim"]', 'At one point');
  await page.selectOption('#view', 'lux');
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'ArrowUp', '-']) await page.press('#picture', key);
  await enter(box(page, 'repeat.count'), 10);
  await page.mouse.move(560, 700).then(() => frames(page));
  convert(await page.screenshot(), '-quality', '82', 'docs/images/playground-rig.webp');
});

await withPlayground({ context: { viewport: { width: 1928, height: 900 } }, calm: true }, async (page) => {
  page.setDefaultTimeout(300_000);
  await command(page, 'preset', 'stage');
  convert((await saved(page, 'png')).buffer, '-quality', '88', '-sampling-factor', '4:4:4', 'docs/images/hero.jpg');
});

await withInspector({ context: { viewport: { width: 1280, height: 800 } } }, async (page) => {
  convert(await page.screenshot(), 'docs/images/inspector.png');
  convert(await page.locator('.map').screenshot(), 'docs/images/std140-light.png');
  await page.selectOption('#example', { label: 'An array of floats, and a bool' });
  await page.locator('h2', { hasText: 'Trap' }).waitFor();
  convert(await page.locator('.map').screenshot(), 'docs/images/std140-rows.png');
});

const phone = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, colorScheme: 'light' };
if (folder) {
  await withPlayground({ context: phone, calm: true }, async (page) => {
    page.setDefaultTimeout(300_000);
    for (const preset of await presets(page)) {
      await command(page, 'preset', preset);
      await page.screenshot({ path: `${folder}/phone-${preset}.png` });
    }
  });
}
