import assert from 'node:assert/strict';
import { test } from 'node:test';
import { usePage } from './page.js';

const { run } = usePage();

/** Runs in the page: a renderer that shows the image "screen" over its whole canvas. */
async function screen() {
  const renderer = await createRenderer(addCanvas());
  const paint = (color, [width, height] = [4, 4]) => {
    const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
    context.fillStyle = color;
    context.fillRect(0, 0, width, height);
    return context.canvas;
  };
  const file = async (canvas, type) => (await new Promise((done) => canvas.toBlob(done, type))).arrayBuffer();
  renderer.scene.setImage('screen', paint('#000'));
  renderer.scene.setMaterial('screen', { unlit: true, diffuse: '#fff', diffuseMap: { image: 'screen' } });
  renderer.scene.add(new SceneObject({ shape: { type: 'plane', width: 99, depth: 99 }, material: 'screen' }));
  const gl = renderer.canvas.getContext('webgl2');
  const shown = () => {
    const pixel = new Uint8Array(4);
    renderer.render();
    gl.readPixels(32, 10, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.subarray(0, 3)].map((channel) => Math.round(channel / 255)).join('');
  };
  const count = (name) => {
    const [real, calls] = [gl[name], { made: 0 }];
    gl[name] = (...given) => (calls.made++, real.apply(gl, given));
    return calls;
  };
  return { renderer, scene: renderer.scene, paint, file, shown, count };
}
const withScreen = (script) => run(`(${screen})().then(${script})`);

test('a canvas, a bitmap and a video show at once, in one texture, and are saved', async () => {
  const { seen, textures, saved } = await withScreen(async ({ scene, paint, shown, count }) => {
    const film = paint('#00f');
    const video = Object.assign(document.createElement('video'), { muted: true, srcObject: film.captureStream() });
    await video.play();
    shown();
    const textures = count('createTexture');
    const seen = [paint('#f00'), await createImageBitmap(paint('#0f0')), video].map((source) => (scene.setImage('screen', source), shown()));
    return { seen, textures: textures.made, saved: scene.toJSON().images.screen.size };
  });
  assert.deepEqual([seen, textures, saved], [['100', '010', '001'], 0, [4, 4]]);
});

test('an image that is replaced shows until the new one is decoded', async () => {
  const seen = await withScreen(async ({ renderer, scene, paint, file, shown }) => {
    const seen = [shown()];
    for (const color of ['#f00', '#0f0']) {
      scene.setImage('screen', await file(paint(color)));
      seen.push(shown());
      await renderer.ready();
      seen.push(shown());
    }
    return seen;
  });
  assert.deepEqual(seen, ['000', '000', '100', '100', '010']);
});

test('200 images cost one frame, and no shadow map', async () => {
  const clears = await withScreen(async ({ renderer, scene, paint, file, count }) => {
    const png = await file(paint('#f00'));
    scene.add(new PointLight({ shadow: true }));
    for (let index = 0; index < 200; index++) scene.setImage(index ? `${index}` : 'screen', png);
    renderer.render();
    const clears = count('clear');
    await renderer.ready();
    await pause();
    return clears.made;
  });
  assert.equal(clears, 1);
});

test('images are refused by their headers once they hold too many pixels', async () => {
  const counts = await withScreen(async ({ scene, paint, file }) => {
    const [canvas, counts] = [paint('#f00', [2048, 1024]), []];
    const empty = scene.toPacked();
    for (const type of ['image/png', 'image/jpeg', 'image/webp']) {
      const bytes = await file(canvas, type);
      let count = 0;
      scene.load(empty);
      while (count < 600 && !refusal(() => scene.setImage(`${count}`, bytes))) count++;
      counts.push([count, refusal(() => scene.setImage('more', bytes))]);
    }
    return counts;
  });
  for (const count of counts) assert.deepEqual(count, [511, 'limit: 1025 megapixels of images are past the limit of 1024']);
});
