import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import test from 'node:test';
import { PNG } from 'pngjs';
import { withPage } from '../support/browser.js';
import { withFirefox } from '../support/firefox.js';
import { difference, site } from './page.js';

const [CONTROL, END, HOME] = ['\uE009', '\uE010', '\uE011'];

test('in Firefox a slider changes the picture, and undo, autosave and import work', async () => withPage({ files: await site() }, (host) => withFirefox(async (send) => {
  const find = async (value) => `/element/${Object.values(await send('/element', { using: 'css selector', value }))[0]}`;
  const type = async (selector, text) => send(`${await find(selector)}/value`, { text });
  const run = (script) => send('/execute/async', { script: `requestAnimationFrame(() => requestAnimationFrame(() => arguments[0](${script})))`, args: [] });
  const picture = async () => (await run('0'), await find('canvas:not([aria-busy=true])'), await run('0'), PNG.sync.read(Buffer.from(await send(`${await find('canvas')}/screenshot`), 'base64')));
  const intensity = 'main:not([inert]) [aria-label=Intensity]';

  await send('/url', { url: new URL('a/b/', host.url()).href });
  await find('[aria-selected=true]');
  await find('#readout:not(:empty)');
  await run(`document.querySelectorAll('.bar, #readout').forEach((it) => (it.style.opacity = 0))`);
  const lit = await picture();
  await type(intensity, HOME);
  const dark = await picture();
  assert.ok(difference(lit, dark) > 0.05);
  await type(intensity, `${CONTROL}z`);
  assert.ok(difference(lit, await picture()) < 0.005);

  await type(intensity, HOME);
  await find('#saved[data-state=saved]');
  await send('/refresh', {});
  await find('[aria-selected=true]');
  assert.equal(await run(`document.querySelector('${intensity}').value`), '0');
  await type(intensity, END);
  await send('/refresh', {});
  await find('[aria-selected=true]');
  assert.equal(await run(`document.querySelector('${intensity}').value`), '10', 'straight after an edit');

  await type('#open-files', resolve('tests/fixtures/roof.obj'));
  await find('[data-sort=Group][aria-selected=true]');
  assert.equal(await run(`document.querySelector('#notices').textContent`), '');
})));
