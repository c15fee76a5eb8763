// Times the playground's own work with the most lights and with models, and weighs its first load. Run `./dev build` first.
import { parse } from 'node:path';
import { autosaved, enter, firstLoad, frames, saved, started, withPlayground } from '../tests/playground/page.js';
import { writeModel } from './models.js';

const RUNS = 15;
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1].toFixed(2);

/** Runs before the page. Adds up the time spent in the callbacks of frames. */
function instrument() {
  window.spent = { requestAnimationFrame: 0 };
  window.plain = {};
  for (const name of Object.keys(window.spent)) {
    const plain = (window.plain[name] = window[name].bind(window));
    window[name] = (callback, ...rest) => plain((...values) => {
      const start = performance.now();
      callback(...values);
      window.spent[name] += performance.now() - start;
    }, ...rest);
  }
}

/** Runs in the page. Times an event's handler, the frame after it and the layout, less the renderer's share. */
async function timeEvents([what, runs]) {
  const find = (selector) => document.querySelector(selector);
  const input = (selector, value) => Object.assign(find(selector), { value }).dispatchEvent(new Event('input', { bubbles: true }));
  const events = {
    slider: (run) => input('[aria-label=Intensity]', 1 + run / 10),
    scroll: (run) => find('#list').scrollTo(0, (run + 1) * 100_000),
    select: (run) => find(`#row-${run % 2}`).click(),
    search: (run) => input('#search', `point ${run + 1}`),
  };
  const frame = () => new Promise((drawn) => window.plain.requestAnimationFrame(drawn));
  const times = [];
  for (let run = 0; run < runs; run++) {
    await frame().then(frame);
    window.spent.requestAnimationFrame = 0;
    const timed = (work, start = performance.now()) => (work(), performance.now() - start);
    const handler = timed(() => events[what](run));
    while (!window.spent.requestAnimationFrame) await frame();
    const layout = timed(() => document.body.getBoundingClientRect());
    const renderer = ['slider', 'select'].includes(what) ? Number(/([\d.]+) ms/.exec(find('#readout').textContent)[1]) : 0;
    times.push(handler + window.spent.requestAnimationFrame + layout - renderer);
  }
  return times;
}

/** Runs in the page, until all is saved. */
async function longestStall() {
  const { port1, port2 } = new MessageChannel();
  let longest = 0;
  await new Promise((drawn) => requestAnimationFrame(drawn));
  while (document.querySelector('#saved').dataset.state !== 'saved') {
    const start = performance.now();
    await new Promise((heard) => ((port1.onmessage = heard), port2.postMessage(0)));
    longest = Math.max(longest, performance.now() - start);
  }
  return longest;
}

const context = { viewport: { width: 560, height: 400 } };
await withPlayground({ context, before: (page) => page.addInitScript(instrument) }, async (page) => {
  /** The longest that the page is kept from its events by the save that follows `change`. */
  const timeSave = (change) => change().then(() => page.evaluate(longestStall));
  console.log(`Main-thread time with 65,536 lights, medians of ${RUNS} runs.\n\n| Work | ms |\n|---|---|`);
  // A software rasterizer would spend the run on the haze of so many lights.
  await page.uncheck('[data-setting="environment.haze"]');
  const first = await timeSave(() => enter(page.locator('#count [type=number]'), 65_536));
  const saves = [];
  while (saves.length < RUNS) saves.push(await timeSave(() => page.fill('[aria-label=Intensity]', String(2 + saves.length / 10))));
  for (const what of ['slider', 'select', 'scroll', 'search']) console.log(`| The panel, for one ${what} event | ${median(await page.evaluate(timeEvents, [what, RUNS]))} |`);
  console.log(`| Autosave's longest stall, after a slider | ${median(saves)} |\n| Autosave's longest stall, for all the lights, once | ${first.toFixed(0)} |`);
});

console.log('\n| Model | Picked to shown, ms | Shown to autosaved | Reload | Export | Save as JSON |\n|---|---|---|---|---|---|');
for (const model of [['glb', 1e4], ['glb', 1e6], ['glb', 1e6, 2025], ['obj', 1e6]]) {
  const path = writeModel(...model);
  await withPlayground({ context }, async (page) => {
    const steps = [
      () => page.setInputFiles('#open-files', path).then(() => page.getByRole('treeitem', { name: `${parse(path).name} Group` }).waitFor()).then(() => frames(page)),
      () => autosaved(page),
      () => page.reload().then(() => started(page)),
      () => saved(page, 'glb'),
      () => saved(page, 'save'),
    ];
    const times = [];
    for (const step of steps) {
      const start = performance.now();
      await step();
      times.push(Math.round(performance.now() - start));
    }
    console.log(`| ${model.join(', ')} | ${times.join(' | ')} |`);
  });
}

const loaded = Object.entries(await firstLoad());
console.log('\n| First load | KB, gzipped |\n|---|---|');
for (const [path, bytes] of [...loaded, ['all', loaded.reduce((sum, file) => sum + file[1], 0)]]) console.log(`| ${path.replace('/a/b/', '')} | ${(bytes / 1000).toFixed(1)} |`);
