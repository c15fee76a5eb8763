import { mkdirSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { packagePage, withPage } from '../../tests/support/browser.js';

const PACKAGE = 'target/npm';
export const RESULTS = 'target/bench';

/** Runs in the page. A one-pixel read makes each frame's time include its rasterization. */
async function timeFrames([spec, settings]) {
  const canvas = Object.assign(document.createElement('canvas'), { width: spec.width, height: spec.height });
  canvas.style.cssText = `width:${spec.width}px;height:${spec.height}px`;
  document.body.append(canvas);
  const seen = {};
  const watch = (owner, name, note) => {
    const real = owner[name];
    owner[name] = function (...values) {
      const result = real.apply(this, values);
      note(result, values);
      return result;
    };
  };
  watch(WebGL2RenderingContext.prototype, 'texStorage3D', (_, values) => (seen.atlas = Math.round(values[3] * Math.sqrt(values[5]))));
  watch(WebAssembly, 'instantiateStreaming', async (loading) => (seen.memory = (await loading).instance.exports.memory));

  const start = performance.now();
  const draw = await (await import('/engine.js')).setup(canvas, spec, settings);
  const gl = canvas.getContext('webgl2');
  const driver = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  const read = (width, height) => {
    const pixels = new Uint8Array(4 * width * height);
    // An engine may have left its own antialiased target bound.
    const bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
    return pixels;
  };
  draw(0);
  read(1, 1);
  const firstFrame = performance.now() - start;
  // Long enough for any engine to settle on its programs.
  for (let i = 1; i <= 3; i++) {
    await new Promise((resume) => setTimeout(resume, 400));
    draw(-i);
    read(1, 1);
  }
  // With the rasterizer off, what is left is what a fast GPU would wait for.
  if (spec.bare) gl.enable(gl.RASTERIZER_DISCARD);
  // On a GPU, one read takes longer than a frame.
  const backToBack = /llvmpipe|SwiftShader/.test(driver) ? 1 : 50;
  const frames = [];
  const submits = [];
  for (const end = performance.now() + 1500; frames.length < 5 || performance.now() < end; ) {
    const start = performance.now();
    for (let frame = 0; frame < backToBack; frame++) {
      const before = performance.now();
      draw(submits.length / 10);
      submits.push(performance.now() - before);
    }
    read(1, 1);
    frames.push((performance.now() - start) / backToBack);
  }
  gl.disable(gl.RASTERIZER_DISCARD);
  draw(0);
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  const channel = (offset) => read(spec.width, spec.height).filter((_, i) => i % 4 === offset);
  const lit = channel(1).filter((value) => value > 8).length / (spec.width * spec.height);
  const result = { frame: median(frames), mainThread: median(submits), firstFrame, lit, driver, picture: canvas.toDataURL(), atlas: seen.atlas };
  if (!globalThis.renderer) return result;

  renderer.setChunks({ output: 'pixel = vec4(lightsWalked, lightsReached, 0, 255) / 255.0;' });
  renderer.render();
  const [walked, reached] = [0, 1].map((offset) => channel(offset).reduce((sum, value) => sum + value, 0));
  return { ...result, walked: walked / reached, megabytes: seen.memory.buffer.byteLength / 1e6 };
}

const bundles = {};

/** Milliseconds for one engine on one scene, or `failed` where it logged an error, hung or drew next to nothing. */
export async function measure({ name, engine, settings = {}, spec, rasterizer }) {
  bundles[engine] ??= await build({
    entryPoints: [fileURLToPath(new URL(`engines/${engine}.js`, import.meta.url))],
    bundle: true, minify: true, write: false, format: 'esm', external: ['node:*', 'manylights'], logLevel: 'error',
  });
  const files = { '/index.html': await packagePage(PACKAGE), '/engine.js': bundles[engine].outputFiles[0].text };
  return withPage({ files, folder: PACKAGE, rasterizer }, async (page, errors) => {
    const hung = new Promise((_, reject) => setTimeout(reject, 60_000, 'no result within a minute').unref());
    const { picture, ...result } = await Promise.race([page.evaluate(timeFrames, [spec, settings]), hung]).catch((error) => (errors.push(`${error}`), {}));
    const failed = errors[0] ?? (result.lit < 0.1 ? 'the picture is black' : undefined);
    if (failed) return { engine, failed: failed.replace(/\s+/g, ' ').slice(0, 120) };
    mkdirSync(RESULTS, { recursive: true });
    writeFileSync(`${RESULTS}/${[rasterizer, name, engine].join(' ').replace(/\W+/g, '-')}.png`, Buffer.from(picture.split(',')[1], 'base64'));
    return { engine, ...result };
  });
}
