// Times layoutOf under Node, and the page from an input event to finished layout. Run `./dev package` and `./dev build` first.
import { layoutOf } from '../target/npm/std140.js';
import { withInspector } from '../tests/inspector/page.js';
import { randomBlocks } from '../tests/inspector/random-blocks.js';

const RUNS = 21;
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

/** A tenth of the lines declare blocks; the rest are functions that use macros. */
function shader(lines) {
  let glsl = '#version 300 es\n#define SATURATE(x) clamp(x, 0.0, 1.0)\n';
  glsl += randomBlocks(140, Math.ceil(lines / 190)).map((block) => block.glsl).join('');
  for (let n = glsl.split('\n').length; n < lines; n += 5) {
    glsl += `// The diffuse term, number ${n}.\nvec3 shade${n}(vec3 normal, vec3 toLight, vec3 color) {\n`;
    glsl += `  float facing = SATURATE(dot(normalize(normal), toLight));\n  return color * facing * ${n}.0;\n}\n`;
  }
  return glsl;
}

/** Runs in the page. Only the page's own work is timed: the browser lays out the editor's text beforehand. */
async function timeInputs([glsl, runs]) {
  const [source, times] = [document.querySelector('#source'), []];
  source.value = glsl;
  while (times.length < runs) {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const start = performance.now();
    source.dispatchEvent(new Event('input'));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}

await withInspector({}, async (page) => {
  console.log(`Medians of ${RUNS} runs.\n\n| Lines | Bytes | Blocks | layoutOf, ms | Page, ms |\n|---|---|---|---|---|`);
  for (const lines of [20, 2000, 20_000]) {
    const [glsl, times] = [shader(lines), []];
    const { length: blocks } = await layoutOf(glsl);
    while (times.length < RUNS) {
      const start = performance.now();
      await layoutOf(glsl);
      times.push(performance.now() - start);
    }
    const inPage = await page.evaluate(timeInputs, [glsl, RUNS]);
    console.log(`| ${lines} | ${glsl.length} | ${blocks} | ${median(times).toFixed(2)} | ${median(inPage).toFixed(1)} |`);
  }
});
