// Times how long Direct3D takes to compile our programs and the peers', and prints a Markdown table.
// usage: node benches/direct3d.js [PATTERN], after `./dev package` and `./dev build`. The pattern picks rows.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { command, withPlayground } from '../tests/playground/page.js';
import { packagePage, withPage } from '../tests/support/browser.js';
import { linkSeconds, recordPrograms } from './direct3d/record.js';
import { EXACT_MIXES, everyFeature, hardShadows } from './direct3d/scenes.js';

const PACKAGE = 'target/npm';
const PRESETS = ['one-of-each', 'portrait', 'still-life', 'stage', 'room', 'town', 'fireflies'];
/** Each program is linked this often, and its mean time counts. */
const RUNS = 5;

const peers = await build({ entryPoints: [fileURLToPath(new URL('direct3d/peers.js', import.meta.url))], bundle: true, write: false, format: 'esm', external: ['node:*'], logLevel: 'error' });

/** The programs that `work` links in a page with the package and the peers. */
async function recorded(work, argument) {
  const files = { '/index.html': `${await packagePage(PACKAGE)}<canvas></canvas>`, '/peers.js': peers.outputFiles[0].text };
  return withPage({ files, folder: PACKAGE }, async (page) => {
    await page.evaluate(recordPrograms);
    await page.evaluate(work, argument);
    return page.evaluate(() => window.programs);
  });
}

const ofPeer = (name) => recorded(async (name) => void (await (await import('/peers.js'))[name](document.querySelector('canvas'))), name);

/** With `settles`, also any program that is made for the exact mix of the lights. */
const ofScene = (scene, settles) => recorded(async ([scene, settles]) => {
  const renderer = await (await import('manylights')).createRenderer(document.querySelector('canvas'));
  renderer.scene.load(scene);
  await renderer.ready();
  renderer.render();
  if (settles) await new Promise((resume) => setTimeout(resume, 1100)).then(() => renderer.render());
}, [scene, settles]);

/** Up to its first picture. The page starts afresh with the preset, so that it has no program from another scene. */
const ofPreset = (name) => withPlayground({ before: (page) => page.addInitScript(recordPrograms) }, async (page) => {
  await command(page, 'preset', name);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const event = (type) => new Promise((heard) => canvas.addEventListener(type, () => setTimeout(heard), { once: true }));
    loser.loseContext();
    await event('webglcontextlost');
    window.programs = [];
    // The warm-up and the exact mix come a second after the picture, and are left out.
    new MutationObserver(() => canvas.ariaBusy === 'false' && (window.first ??= [...window.programs])).observe(canvas, { attributes: true });
    loser.restoreContext();
  });
  return (await page.waitForFunction(() => window.first)).jsonValue();
});

const ROWS = [
  ...[8, 40, 1000].flatMap((lights) => ['blinn-phong', 'metallic-roughness'].map((shading) => [`Hard shadows, ${lights} lights, ${shading}`, () => ofScene(hardShadows(lights, shading), true)])),
  ...Object.entries(EXACT_MIXES).map(([name, scene]) => [`Exact mix: ${name}`, async () => (await ofScene(scene, true)).filter(({ frag }) => /#define EXACT_MIX/.test(frag))]),
  ...[8, 40, 1000].map((lights) => [`Every feature, three materials, ${lights} lights`, () => ofScene(everyFeature(lights), true)]),
  ...PRESETS.map((name) => [`Preset: ${name}`, () => ofPreset(name)]),
  ['The three.js plug-in', () => ofPeer('plugIn')],
  ['PlayCanvas', () => ofPeer('playCanvas')],
];

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const longest = (programs) => programs.reduce((a, b) => (b.frag.length > a.frag.length ? b : a));
const unit = longest(await ofPeer('unit'));

/** In units. The unit is timed among the programs, since a machine's speed drifts. */
function timed(programs) {
  const round = [unit, ...programs, unit];
  const seconds = linkSeconds(Array.from({ length: RUNS }, () => round).flat());
  const means = round.map((_, index) => sum(seconds.filter((_, at) => at % round.length === index)) / RUNS);
  const unitSeconds = (means[0] + means.at(-1)) / 2;
  return { unitSeconds, units: means.slice(1, -1).map((time) => time / unitSeconds) };
}

console.log('| Direct3D, in units | Programs | Slowest | Together | Unit, in seconds |\n|---|---|---|---|---|');
for (const [name, record] of ROWS.filter(([name]) => name.match(process.argv[2] ?? ''))) {
  const { units, unitSeconds } = timed(await record());
  const figures = [Math.max(0, ...units), sum(units)].map((it) => it.toFixed(1));
  console.log(`| ${[name, units.length, ...figures, unitSeconds.toFixed(2)].join(' | ')} |`);
}
