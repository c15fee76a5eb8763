import assert from 'node:assert/strict';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { box, command, frames, withPlayground } from './page.js';

/**
 * Runs before the page. While `compiler.isSlow`, no new program finishes, and a call that would wait for one is noted.
 * Each link is noted too, with the notice that the browser had had a frame to paint.
 */
function slowCompiler(hasBackground) {
  const COMPLETION_STATUS = 0x91b1;
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, getProgramParameter, linkProgram, drawElementsInstanced } = gl;
  const compiler = (window.compiler = { isSlow: false, waits: 0, draws: 0, links: [] });
  const notices = [];
  const watch = () => {
    notices.unshift(document.querySelector('#compiling:not([hidden])')?.textContent);
    requestAnimationFrame(watch);
  };
  watch();
  gl.getExtension = function (name) {
    return name === 'KHR_parallel_shader_compile' ? (hasBackground ? {} : null) : getExtension.call(this, name);
  };
  gl.linkProgram = function (program) {
    program.isSlow = compiler.isSlow;
    compiler.links.push(notices[0] && notices[1]);
    linkProgram.call(this, program);
  };
  gl.getProgramParameter = function (program, name) {
    const isCompiling = program.isSlow && compiler.isSlow;
    if (name === COMPLETION_STATUS) return !isCompiling;
    compiler.waits += isCompiling;
    return getProgramParameter.call(this, program, name);
  };
  gl.drawElementsInstanced = function (...values) {
    compiler.draws++;
    drawElementsInstanced.apply(this, values);
  };
}

const compiler = (page) => page.evaluate(() => window.compiler);
const reset = (page, isSlow) => page.evaluate((isSlow) => Object.assign(window.compiler, { isSlow, waits: 0, draws: 0, links: [] }), isSlow);

test('while a slow compiler works, the picture stays, the panel answers and the page says what it waits for', () => withPlayground({ before: (page) => page.addInitScript(slowCompiler, true) }, async (page, errors) => {
  await reset(page, true);
  await page.locator('[data-do=preset][data-with=stage]').dispatchEvent('click');
  await page.locator('#compiling', { hasText: /surfaces with soft shadows: \d+ programs/ }).waitFor();
  await box(page, 'environment.stops').fill('1');
  await box(page, 'environment.stops').press('Enter');
  await page.locator('[data-do=undo]:enabled').waitFor();
  const download = page.waitForEvent('download');
  await page.locator('[data-do=png]').dispatchEvent('click');
  await sleep(200);
  const { waits, draws } = await compiler(page);
  assert.deepEqual({ waits, draws }, { waits: 0, draws: 0 });

  await reset(page, false);
  await download.then(() => frames(page));
  assert.ok((await compiler(page)).draws > 0 && (await page.isHidden('#compiling')));
  assert.deepEqual(errors, []);
}));

test('where a link stops the page, the notice is painted first, and nothing is warmed up', () => withPlayground({ before: (page) => page.addInitScript(slowCompiler, false) }, async (page, errors) => {
  await command(page, 'preset', 'stage');
  const { links } = await compiler(page);
  assert.ok(links.length > 10 && links.every((notice) => notice?.startsWith('Compiling')), `${links}`);
  await reset(page, false);
  await sleep(1500);
  await command(page, 'helpers');
  assert.deepEqual([(await compiler(page)).links, errors], [[], []]);
}));
