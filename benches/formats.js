// Times models from bytes to first picture, and back out as a GLB, beside three.js. Run `./dev package` first.
// The argument is a pattern for the rows to run.
import { statSync } from 'node:fs';
import { withFormats } from '../tests/formats/page.js';
import { writeModel } from './models.js';

const MODELS = {
  'GLB, 10,000 triangles': ['glb', 1e4],
  'GLB, a million': ['glb', 1e6],
  'GLB, a million in 2,025 meshes': ['glb', 1e6, 2025],
  'GLB, ten million': ['glb', 1e7],
  'OBJ, 10,000': ['obj', 1e4],
  'OBJ, a million': ['obj', 1e6],
  'OBJ, ten million': ['obj', 1e7],
};

/** Runs in a fresh frame, twice: the first time also fetches and starts the loader. The renderer is made beforehand. */
async function firstPicture(engine) {
  const [picked] = window.parent.document.querySelector('input').files;
  const file = new File([picked], picked.name);
  const [width, height, camera, sun] = [960, 540, [0, 0, 3], [1, 2, 3]];
  const [memories, { instantiateStreaming }] = [[], WebAssembly];
  WebAssembly.instantiateStreaming = (...source) => instantiateStreaming(...source).then((wasm) => (memories.push(wasm.instance.exports), wasm));
  let clear, draw, save;
  if (engine === 'manylights') {
    const renderer = await newRenderer(width, height);
    clear = () => renderer.scene.load({ version: 1, camera: { position: camera }, lights: [{ type: 'directional', position: sun }] });
    draw = async () => {
      await (await import('manylights/formats')).importModel(renderer.scene, [file]);
      renderer.render();
      return renderer.canvas;
    };
    save = async () => (await import('manylights/formats')).exportGlb(renderer.scene);
  } else {
    const THREE = await import('three');
    const [renderer, scene, light] = [new THREE.WebGLRenderer(), new THREE.Scene(), new THREE.DirectionalLight('white', 3)];
    const eye = new THREE.PerspectiveCamera(50, width / height);
    renderer.setSize(width, height);
    document.body.append(renderer.domElement);
    eye.position.set(...camera);
    light.position.set(...sun);
    clear = () => {
      scene.traverse((object) => object.geometry?.dispose());
      scene.clear();
    };
    draw = async () => {
      const model = file.name.endsWith('.obj')
        ? new (await import('three/addons/loaders/OBJLoader.js')).OBJLoader().parse(await file.text())
        : (await new (await import('three/addons/loaders/GLTFLoader.js')).GLTFLoader().parseAsync(await file.arrayBuffer(), '')).scene;
      renderer.render(scene.add(model, light), eye);
      return renderer.domElement;
    };
    const { GLTFExporter } = await import('three/addons/exporters/GLTFExporter.js');
    save = () => new GLTFExporter().parseAsync(scene.children[0], { binary: true });
  }
  const result = {};
  for (const turn of ['first', 'second']) {
    clear();
    const [start, pixel] = [performance.now(), new Uint8Array(4)];
    const gl = (await draw()).getContext('webgl2');
    gl.readPixels(width / 2, height / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    result[turn] = performance.now() - start;
    if (pixel[0] < 50) throw new Error('drew no model');
    const sizes = memories.map((exports) => Object.values(exports).find((it) => it instanceof WebAssembly.Memory).buffer.byteLength);
    result.memory ??= sizes.map((bytes) => Math.round(bytes / 1e6)).join(' + ');
  }
  const start = performance.now();
  await save();
  return { ...result, export: performance.now() - start };
}

async function inFrame(page, engine) {
  const element = await page.evaluateHandle(() => new Promise((loaded) => {
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: '/', onload: () => loaded(frame) }));
  }));
  try {
    return await (await element.contentFrame()).evaluate(firstPicture, engine);
  } catch (error) {
    return { failure: error.message.split('\n')[0].replace('frame.evaluate: ', '').slice(0, 80) };
  } finally {
    await element.evaluate((frame) => frame.remove());
    await element.dispose();
    await page.requestGC();
  }
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

console.log('Median milliseconds, manylights / three.js = their ratio. Below 1, we are ahead.\n');
console.log('| File | MB | First import | Second | Export | wasm memory, core + formats, MB |\n|---|---|---|---|---|---|');
for (const [name, model] of Object.entries(MODELS).filter(([name]) => name.match(process.argv[2]))) {
  const path = writeModel(...model);
  await withFormats(async (page) => {
    await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<input type="file">'));
    await page.setInputFiles('input', path);
    const [megabytes, ours, theirs] = [statSync(path).size / 1e6, [], []];
    while (ours.length < (megabytes > 500 ? 1 : megabytes > 50 ? 3 : 9)) {
      ours.push(await inFrame(page, 'manylights'));
      theirs.push(await inFrame(page, 'three'));
    }
    const compare = (key) => {
      const [a, b] = [ours, theirs].map((runs) => median(runs.map((run) => run[key])));
      return `${Math.round(a)} / ${Math.round(b)} = ${(a / b).toFixed(2)}`;
    };
    const failures = [...ours, ...theirs].flatMap((run) => run.failure ?? []).slice(0, 1);
    console.log(`| ${[name, megabytes.toFixed(1), ...['first', 'second', 'export'].map(compare), ours[0].memory].join(' | ')} |${failures}`);
  });
}
