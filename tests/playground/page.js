import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import axe from 'axe-core';
import { PNG } from 'pngjs';
import { packagePage, withPage } from '../support/browser.js';

/** The built site as `withPage` serves it, in a sub-folder. */
export async function site() {
  const files = { '/index.html': '<!doctype html>' };
  for (const entry of await readdir('dist', { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[join('/a/b', relative('dist', path))] = await readFile(path);
  }
  return files;
}

const unfold = () => addEventListener('DOMContentLoaded', () => document.querySelectorAll('#panel details:not(.menu)').forEach((part) => (part.open = true)));

/** Runs `work` on the playground, with its lights still and, unless `calm`, its whole panel unfolded. `before` is given the page before it loads. */
export async function withPlayground({ context, before, files, calm }, work) {
  context = { viewport: { width: 800, height: 520 }, reducedMotion: 'reduce', ...context };
  return withPage({ files: { ...(await site()), ...files }, context }, async (page, errors) => {
    if (!calm) await page.context().addInitScript(unfold);
    await before?.(page);
    await page.goto(new URL('a/b/', page.url()).href);
    await started(page);
    return work(page, errors);
  });
}

export async function started(page) {
  await page.waitForSelector('main:not([inert]), #failure:not([hidden])');
  await frames(page);
}

export const reload = (page) => page.reload().then(() => started(page));

/** A second tab of the same browser. */
export async function newTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url()).then(() => started(other));
  return other;
}

/** For `setInputFiles`. */
export const file = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** Drops files from the disk at a place in the page. */
export async function drop(page, files, { x, y } = { x: 99, y: 99 }) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
}

/** Waits until what was done has been drawn. */
export const frames = (page) => page.evaluate(async () => {
  const frame = () => new Promise((drawn) => requestAnimationFrame(drawn));
  await frame().then(frame);
  while (document.querySelector('canvas[aria-busy=true]')) await frame();
});

/** Presses the button for a command, whether or not its menu is open. */
export async function command(page, name, argument) {
  await page.locator(`[data-do=${name}]${argument ? `[data-with="${argument}"]` : ''}`).first().dispatchEvent('click');
  if (name === 'preset') await page.locator('#busy .notice', { hasText: 'Building' }).waitFor({ state: 'detached' });
  await frames(page);
}

/** When each download began. Chromium drops in silence those past ten in a second, so they are paced. */
const downloads = [];

/** The name and bytes of the file that a command saves. */
export async function saved(page, name) {
  await sleep(Math.max((downloads.at(-8) ?? 0) + 1100 - Date.now(), 0));
  const [download] = await Promise.all([page.waitForEvent('download'), command(page, name)]);
  downloads.push(Date.now());
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()), mimeType: 'application/octet-stream' };
}

export const sceneOf = async (page) => JSON.parse((await saved(page, 'save')).buffer);
export const pictureOf = async (page) => PNG.sync.read((await saved(page, 'png')).buffer);

/** The text that a command such as `link` or `javascript` offers. */
export async function copied(page, name) {
  await command(page, name).then(() => page.waitForSelector('#copy[open]'));
  const text = await page.inputValue('#copy textarea');
  await page.keyboard.press('Escape');
  return text;
}

/** With its numbers as 32-bit floats. */
export const single = (scene) => JSON.parse(JSON.stringify(scene), (_, value) => (typeof value === 'number' ? Math.fround(value) : value));

/** The scene that copied JavaScript builds from the package, and how many lights it draws. */
export async function builtBy(code) {
  const script = `<meta charset="utf-8"><canvas></canvas><script type="module">${code}window.built = [scene.toJSON(), renderer.stats.lights];</script>`;
  const files = { '/index.html': (await packagePage('target/npm')) + script };
  const [scene, lights] = await withPage({ folder: 'target/npm', files }, async (page) => (await page.waitForFunction(() => window.built)).jsonValue());
  return [single(scene), lights];
}

export const autosaved = (page) => page.waitForSelector('#saved[data-state=saved]', { state: 'attached' });

/** The share of pixels that differ by more than `tolerance`. */
export function difference(a, b, tolerance = 3) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) count += [0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > tolerance);
  return count / (a.data.length / 4);
}

/** The number box of a control, such as `light.position`. */
export const box = (page, key, axis = 0) => page.locator(`[data-control="${key}"] [data-axis="${axis}"] [type=number]`);
export const slider = (page, key, axis = 0) => page.locator(`[data-control="${key}"] [data-axis="${axis}"] [type=range]`);

export const row = (page, name) => page.getByRole('treeitem', { name });
export const selected = (page, name) => page.locator('[aria-selected=true] .name', { hasText: name }).waitFor();

/** Waits for the Scenes dialog to list just these titles, the newest first, and leaves it open. */
export async function scenesListed(page, titles) {
  await command(page, 'scenes');
  await page.waitForFunction((expected) => `${[...document.querySelectorAll('#saves b')].map((title) => title.textContent)}` === `${expected}`, titles);
}

/** Types a value and confirms it. */
export async function enter(input, value) {
  await input.fill(String(value));
  await input.press('Enter');
  await frames(input.page());
}

/** What axe finds wrong. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(async () => (await window.axe.run()).violations);
  return found.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}

/** The gzipped size of each file that the page loads by itself. Fails on one that the site lacks. */
export async function firstLoad() {
  const [files, urls] = [await site(), []];
  const before = (page) => page.on('request', (request) => urls.push(new URL(request.url())));
  const origin = await withPlayground({ before }, async (page) => new URL(page.url()).origin);
  const paths = urls.map((url) => url.href.replace(origin, '').replace(/\/$/, '/index.html'));
  return Object.fromEntries(paths.map((path) => [path, gzipSync(files[path], { level: 9 }).length]));
}
