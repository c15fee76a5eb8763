// Times a large GLB and OBJ from bytes to first picture, beside three.js. Run `./dev package` first.
// Arguments: millions of triangles, 1 and 10 unless given.
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withFormats } from '../tests/formats/page.js';

/** A bumpy ball with normals and UVs. It goes on disk, as browsers keep only so much of a `Blob` in memory. */
function writeBall(path, triangles) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const count = (side + 1) ** 2;
  const [positions, normals, uvs] = [3, 3, 2].map((width) => new Float32Array(width * count));
  const indices = new Uint32Array(6 * side * side);
  for (let vertex = 0; vertex < count; vertex++) {
    const [u, v] = [(vertex % (side + 1)) / side, Math.floor(vertex / (side + 1)) / side];
    const [around, down] = [2 * Math.PI * u, Math.PI * v];
    const normal = [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
    positions.set(normal.map((part) => part * (0.95 + 0.05 * Math.sin(9 * around) * Math.sin(8 * down))), 3 * vertex);
    normals.set(normal, 3 * vertex);
    uvs.set([u, v], 2 * vertex);
  }
  for (let cell = 0; cell < side * side; cell++) {
    const top = cell + Math.floor(cell / side);
    indices.set([top, top + side + 1, top + 1, top + 1, top + side + 1, top + side + 2], 6 * cell);
  }
  const append = (...parts) => parts.forEach((part) => appendFileSync(path, part));
  if (path.endsWith('.obj')) {
    const write = (keyword, numbers, width, word) => {
      for (let start = 0; start < numbers.length; start += 600_000) {
        const words = Array.from(numbers.subarray(start, start + 600_000), (number, at) => (at % width ? ' ' : `\n${keyword} `) + word(number));
        append(words.join(''));
      }
    };
    [['v', positions, 3], ['vt', uvs, 2], ['vn', normals, 3]].forEach((list) => write(...list, (number) => number.toFixed(6)));
    write('f', indices, 3, (index) => `${index + 1}/${index + 1}/${index + 1}`);
  } else {
    const arrays = [positions, normals, uvs, indices];
    const offsets = arrays.reduce((sums, array) => [...sums, sums.at(-1) + array.byteLength], [0]);
    const text = JSON.stringify({
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, indices: 3 }] }],
      accessors: [
        { bufferView: 0, componentType: 5126, count, type: 'VEC3', min: [-1, -1, -1], max: [1, 1, 1] },
        { bufferView: 1, componentType: 5126, count, type: 'VEC3' },
        { bufferView: 2, componentType: 5126, count, type: 'VEC2' },
        { bufferView: 3, componentType: 5125, count: indices.length, type: 'SCALAR' },
      ],
      bufferViews: arrays.map(({ byteLength }, view) => ({ buffer: 0, byteOffset: offsets[view], byteLength })),
      buffers: [{ byteLength: offsets[4] }],
    }).padEnd(1024);
    append('glTF', Uint32Array.of(2, 28 + 1024 + offsets[4], 1024), 'JSON', text, Uint32Array.of(offsets[4]), 'BIN\0', ...arrays);
  }
}

/** Runs in a fresh frame, twice: the first time also fetches and starts the loader. The renderer is made beforehand. */
async function firstPicture(engine) {
  const [picked] = window.parent.document.querySelector('input').files;
  const file = new File([picked], picked.name);
  const [width, height, camera, sun] = [960, 540, [0, 0, 3], [1, 2, 3]];
  const [memories, { instantiateStreaming }] = [[], WebAssembly];
  WebAssembly.instantiateStreaming = (...source) => instantiateStreaming(...source).then((wasm) => (memories.push(wasm.instance.exports), wasm));
  let clear, draw;
  if (engine === 'manylights') {
    const renderer = await newRenderer(width, height);
    clear = () => renderer.scene.load({ version: 1, camera: { position: camera }, lights: [{ type: 'directional', position: sun }] });
    draw = async () => {
      await (await import('manylights/formats')).importModel(renderer.scene, [file]);
      window.imported = performance.now();
      renderer.render();
      return renderer.canvas;
    };
  } else {
    const THREE = await import('three');
    const [renderer, scene, light] = [new THREE.WebGLRenderer(), new THREE.Scene(), new THREE.DirectionalLight('white', 3)];
    const eye = new THREE.PerspectiveCamera(50, width / height);
    renderer.setSize(width, height);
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
      window.imported = performance.now();
      renderer.render(scene.add(model, light), eye);
      return renderer.domElement;
    };
  }
  const runs = [];
  while (runs.length < 2) {
    clear();
    const [start, pixel] = [performance.now(), new Uint8Array(4)];
    const gl = (await draw()).getContext('webgl2');
    gl.readPixels(width / 2, height / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    const total = performance.now() - start;
    if (pixel[0] < 50) throw new Error('drew no model');
    const sizes = memories.map((exports) => Object.values(exports).find((it) => it instanceof WebAssembly.Memory).buffer.byteLength);
    runs.push({ total, load: window.imported - start, memory: sizes.map((bytes) => Math.round(bytes / 1e6)).join(' + ') });
  }
  return runs;
}

async function inFrame(page, engine) {
  const element = await page.evaluateHandle(() => new Promise((loaded) => {
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: '/', onload: () => loaded(frame) }));
  }));
  try {
    return await (await element.contentFrame()).evaluate(firstPicture, engine);
  } catch (error) {
    return Array(2).fill({ total: NaN, failure: error.message.split('\n')[0].replace('frame.evaluate: ', '').slice(0, 80) });
  } finally {
    await element.evaluate((frame) => frame.remove());
    await element.dispose();
    await page.requestGC();
  }
}

const median = (runs) => runs.toSorted((a, b) => a.total - b.total)[runs.length >> 1];
const cell = ({ total, load, failure }) => failure ?? `${Math.round(total)} (${Math.round(load)})`;

const folder = mkdtempSync(join(tmpdir(), 'manylights-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
console.log('Median milliseconds to the first picture, and in brackets to the end of loading.\n');
console.log('| File | Triangles | MB | Import | manylights | three.js | Ratio | wasm memory, core + formats, MB |\n|---|---|---|---|---|---|---|---|');
for (const millions of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1, 10]) {
  for (const format of ['glb', 'obj']) {
    const path = join(folder, `${millions}.${format}`);
    writeBall(path, millions * 1e6);
    await withFormats(async (page) => {
      await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<input type="file">'));
      await page.setInputFiles('input', path);
      const [bytes, ours, theirs] = [statSync(path).size, [], []];
      while (ours.length < (millions > 2 ? 1 : 3)) {
        ours.push(await inFrame(page, 'manylights'));
        theirs.push(await inFrame(page, 'three'));
      }
      ['first', 'second'].forEach((turn, index) => {
        const [a, b] = [ours, theirs].map((frames) => median(frames.map((runs) => runs[index])));
        console.log(`| ${format} | ${millions} million | ${Math.round(bytes / 1e6)} | ${turn} | ${cell(a)} | ${cell(b)} | ${(a.total / b.total).toFixed(2)} | ${a.memory} |`);
      });
    });
  }
}
