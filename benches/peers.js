// Times frames beside the peers, prints Markdown tables, and saves each engine's picture and a plot in target/bench.
// usage: node benches/peers.js [--rasterizer NAME]... [--without ENGINE]... [--row PATTERN] [SUITE]...
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { RESULTS, measure } from './peers/measure.js';
import { plot } from './peers/plot.js';
import { SUITES } from './peers/suites.js';

const { values, positionals } = parseArgs({
  options: {
    rasterizer: { type: 'string', multiple: true, default: ['llvmpipe', 'swiftshader'] },
    without: { type: 'string', multiple: true, default: [] },
    row: { type: 'string', default: '' },
  },
  allowPositionals: true,
});
const shown = (number) => (number === undefined ? '' : number.toFixed(number < 10 ? 2 : 0));

/** Ours, the best peer's, and how many times better ours is. */
function compare([ours, ...peers], key) {
  const [best] = peers.filter((peer) => !peer.failed).sort((a, b) => a[key] - b[key]);
  return best ? `${shown(ours[key])} / ${shown(best[key])} ${best.engine} = ${shown(best[key] / ours[key])}x` : shown(ours[key]);
}

const panels = {};
const drivers = {};
for (const suite of positionals.length ? positionals : Object.keys(SUITES)) {
  for (const rasterizer of values.rasterizer) {
    console.log(`\n| ${suite}, ${rasterizer} | Frame | Main thread | First frame | Walked | MB |\n|---|---|---|---|---|---|`);
    for (const [name, spec, peers, ours = 'manylights'] of SUITES[suite]().filter(([name]) => name.match(values.row))) {
      const run = (engine, settings) => measure({ name: `${suite} ${name}${settings?.spec ? ' without' : ''}`, engine, settings, spec: settings?.spec ?? spec, rasterizer });
      const results = [await run(ours)];
      for (const [engine, settings] of peers(results[0])) if (!values.without.includes(engine)) results.push(await run(engine, settings));
      const times = ['frame', 'mainThread', 'firstFrame'].map((key) => compare(results, key));
      const failures = results.filter((result) => result.failed).map(({ engine, failed }) => ` ${engine} failed: ${failed}`);
      console.log(`| ${[name, ...times, shown(results[0].walked), shown(results[0].megabytes)].join(' | ')} |${failures.join(';')}`);
      drivers[rasterizer] ??= results[0].driver;
      if (results[0].failed) process.exitCode = 1;
      if (suite === 'lights') (panels[rasterizer] ??= []).push({ name, results });
    }
  }
}
for (const [rasterizer, driver] of Object.entries(drivers)) console.log(`\n${rasterizer}: ${driver}`);
if (Object.keys(panels).length) writeFileSync(`${RESULTS}/lights.svg`, plot(panels));
