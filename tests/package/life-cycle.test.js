import assert from 'node:assert/strict';
import { test } from 'node:test';
import { usePage } from './page.js';

const { run } = usePage({ deviceScaleFactor: 2 });

test('a restored context shows the scene, its textures and the edits made meanwhile', async () => {
  const [before, restored, fresh] = await run(async () => {
    const renderer = await start();
    const before = pixels(renderer);
    renderer.scene.setImage('dot', await (await fetch(before)).arrayBuffer());
    await renderer.ready();
    const loser = renderer.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    await new Promise((done) => (renderer.canvas.addEventListener('webglcontextlost', done), loser.loseContext()));
    await pause();
    renderer.scene.lights[1].color = '#00ff00';
    renderer.render();
    // With no call of render: it must come back by itself.
    const restored = new Promise((done) => renderer.canvas.addEventListener('webglcontextrestored', () => done(renderer.canvas.toDataURL())));
    loser.restoreContext();
    const other = await start();
    other.scene.load(renderer.scene.toJSON());
    await other.ready();
    return [before, await restored, pixels(other)];
  });
  assert.equal(restored, fresh);
  assert.notEqual(restored, before);
});

test('without WebGL2 there is a readable message', async () => {
  const messages = await run(() => {
    const [without, handedOver] = [Object.assign(addCanvas(), { getContext: () => null }), addCanvas()];
    handedOver.transferControlToOffscreen();
    return Promise.all([without, handedOver].map((canvas) => createRenderer(canvas).catch((error) => `${error.code}: ${error.message}`)));
  });
  for (const message of messages) assert.match(message, /^context: WebGL2 is not available/);
});

test('a context that is lost while the wasm loads comes back, at its full size', async () => {
  const [restored, fresh] = await run(async () => {
    const wide = () => addCanvas('width:1500px;height:20px');
    const canvas = wide();
    const lost = new Promise((done) => canvas.addEventListener('webglcontextlost', done));
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => lost.then(() => instantiate(...given));
    const starting = start(canvas);
    const loser = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    loser.loseContext();
    const renderer = await starting;
    await new Promise((done) => (canvas.addEventListener('webglcontextrestored', done), loser.restoreContext()));
    return [pixels(renderer), pixels(await start(wide()))];
  });
  assert.equal(restored, fresh);
});

test('the last renderer on a canvas keeps drawing, also if the first was still pending', async () => {
  const pictures = await run(async () => {
    const canvas = addCanvas();
    const [first, second] = await Promise.all([start(canvas), start(canvas)]);
    const pictures = [pixels(second)];
    first.scene.load({ version: 1, objects: [{}], lights: [{ type: 'spot', shadow: true }] });
    first.render();
    pictures.push(pixels(second));
    first.dispose();
    pictures.push(pixels(second));
    second.dispose();
    return [...pictures, pixels(await start(canvas)), pixels(await start())];
  });
  assert.equal(new Set(pictures).size, 1);
});

test('the size settles at once, follows the page, and is harmless when hidden or huge', async () => {
  const sizes = await run(async () => {
    const sizes = {};
    for (const css of ['', 'max-width:100%', 'height:50px', 'width:200px', 'display:none', 'width:100000px;height:20px']) {
      const renderer = await start(addCanvas(css));
      const { canvas } = renderer;
      sizes[css] = [0, 1, 2].map(() => (renderer.render(), [canvas.width, canvas.height, canvas.clientWidth].join(' ')));
      sizes.largest = canvas.getContext('webgl2').getParameter(WebGL2RenderingContext.MAX_RENDERBUFFER_SIZE);
    }
    const renderer = await start();
    renderer.render();
    renderer.canvas.style.width = '90px';
    await pause();
    sizes.resized = renderer.canvas.width;
    Object.defineProperty(window, 'devicePixelRatio', { value: 1 });
    renderer.render();
    return { ...sizes, zoomed: renderer.canvas.width };
  });
  const settled = (css) => (assert.equal(new Set(sizes[css]).size, 1, css), sizes[css][0]);
  assert.deepEqual(['', 'max-width:100%', 'height:50px', 'width:200px', 'display:none'].map(settled), ['600 300 300', '600 300 300', '200 100 100', '400 200 200', '300 150 0']);
  assert.ok(parseInt(settled('width:100000px;height:20px')) <= sizes.largest);
  assert.deepEqual([sizes.resized, sizes.zoomed], [180, 90]);
});

test('a canvas with padding or a border holds still, and picks where the picture is', async () => {
  const cases = ['', 'width:200px', 'width:50%', 'width:200.5px', 'width:200px;box-sizing:border-box', 'box-sizing:border-box', 'height:90px'];
  const results = await run(async (cases) => {
    const results = [];
    for (const css of cases) {
      const canvas = addCanvas(`padding:10px 30px;border:3px solid;${css}`);
      const size = () => [canvas.offsetWidth, canvas.offsetHeight];
      const [before, renderer] = [size(), await start(canvas)];
      for (let frame = 0; frame < 5; frame++) renderer.render();
      const middle = [canvas.clientWidth / 2, canvas.clientHeight / 2];
      results.push({ before, after: size(), pixels: canvas.width / (canvas.clientWidth - 60), middle, target: renderer.project([0, 0, 0]) });
    }
    return results;
  }, cases);
  results.forEach(({ before, after, pixels, middle, target }, index) => {
    assert.deepEqual([after, pixels], [before, 2], cases[index]);
    assert.ok(Math.hypot(middle[0] - target[0], middle[1] - target[1]) < 1e-3, cases[index]);
  });
});

test('an OffscreenCanvas draws the same picture, in a worker too', async () => {
  const [onPage, inWorker] = await run(async () => {
    async function draw(url, canvas, sample) {
      const renderer = await (await import(url)).createRenderer(canvas);
      renderer.scene.load(sample);
      renderer.render();
      const copy = new OffscreenCanvas(64, 48).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      return [...copy.getImageData(0, 0, 64, 48).data, ...renderer.project([1, 2, 3])];
    }
    const url = new URL('index.js', location.href).href;
    const code = `onmessage = async ({ data }) => postMessage(await (${draw})(...data))`;
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })));
    const handedOver = new OffscreenCanvas(64, 48);
    worker.postMessage([url, handedOver, sample], [handedOver]);
    const answer = new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
    return [await draw(url, addCanvas('width:32px;height:24px'), sample), await answer];
  });
  assert.deepEqual(inWorker, onPage.map((number, index) => (index < 64 * 48 * 4 ? number : 2 * number)));
  assert.ok(new Set(inWorker).size > 100);
});

test('the first frame at a new pixel ratio is what a new renderer draws', async () => {
  const [before, after, fresh] = await run(async () => {
    const lights = Array.from({ length: 500 }, (_, n) => ({ type: 'point', position: [(n % 25) / 2 - 6, 0.3, n / 50 - 5], range: 0.8 }));
    const [first, second] = [await start(), await start()];
    for (const { scene } of [first, second]) scene.load({ version: 1, lights, objects: [{ shape: { type: 'plane', width: 14, depth: 14 } }] });
    const before = pixels(first);
    Object.defineProperty(window, 'devicePixelRatio', { value: 3.3 });
    return [before, pixels(first), pixels(second)];
  });
  assert.equal(after, fresh);
  assert.notEqual(after, before);
});

test('swapping models and making renderers leaks neither GL objects nor memory', async () => {
  const { swaps, renderers } = await run(async () => {
    let live = 0;
    const methods = WebGL2RenderingContext.prototype;
    for (const name of Object.keys(methods).filter((name) => /^(create|delete)/.test(name))) {
      const real = methods[name];
      methods[name] = function (...values) {
        live += name.startsWith('create') ? 1 : -1;
        return real.apply(this, values);
      };
    }
    const canvas = addCanvas('width:8px;height:8px');
    const renderer = await start(canvas);
    const textured = { ...sample, images: { dot: { data: pixels(renderer) } }, objects: [...sample.objects, { shape: { type: 'sphere', segments: 128, rings: 64 } }] };
    const [swaps, renderers] = [[], []];
    let now = 0;
    Date.now = () => now;
    for (let swap = 0; swap < 100; swap++) {
      // Long enough for the lights to get their own programs, which are kept.
      now += 1100;
      renderer.scene.load(swap % 2 ? sample : textured);
      await renderer.ready();
      renderer.render();
      if (swap % 2 && swap > 10) swaps.push(`${live} ${memory.buffer.byteLength}`);
    }
    renderer.dispose();
    for (let round = 0; round < 50; round++) {
      const next = await start(canvas);
      next.scene.load({ ...textured, lights: [] });
      next.render();
      next.dispose();
      if (round > 5) renderers.push(`${live} ${memory.buffer.byteLength}`);
    }
    return { swaps, renderers };
  });
  assert.equal(new Set(swaps).size, 1, swaps.join());
  assert.equal(new Set(renderers).size, 1, renderers.join());
  assert.match(renderers[0], /^0 /);
});
