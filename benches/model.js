// Times a textured model and a 1K sky from their bytes to the first picture, beside three.js. Run `./dev package` first.
// usage: node benches/model.js [MODEL.gltf] [SKY.hdr]
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withFormats } from '../tests/formats/page.js';

const [model = '../shared/models/gltf/FlightHelmet/FlightHelmet.gltf', sky = '../shared/models/sky/spiaggia_di_mondello_1k.hdr'] = process.argv.slice(2);

/** Runs in a fresh browser, so that no program is cached. Milliseconds to the model, and then to the sky on it. */
async function firstPictures([engine, path]) {
  const [width, height, eye, target, sun] = [960, 540, [0, 0.4, 1.2], [0, 0.35, 0], [1, 2, 3]];
  const hdr = await (await fetch('/sky.hdr')).arrayBuffer();
  let canvas, addModel, addSky;
  if (engine === 'manylights') {
    const renderer = await newRenderer(width, height);
    const { scene } = renderer;
    scene.load({ version: 2, camera: { position: eye, target }, lights: [{ type: 'directional', position: sun }] });
    canvas = renderer.canvas;
    addModel = async () => {
      await (await import('manylights/formats')).importModel(scene, path);
      await renderer.ready();
      renderer.render();
    };
    addSky = () => {
      scene.setImage('sky', hdr);
      scene.sky = { image: 'sky' };
      renderer.render();
    };
  } else {
    const [THREE, { HDRLoader }] = await Promise.all([import('three'), import('three/addons/loaders/HDRLoader.js')]);
    const [renderer, light, camera] = [new THREE.WebGLRenderer(), new THREE.DirectionalLight('white', 3), new THREE.PerspectiveCamera(50, width / height)];
    const scene = new THREE.Scene().add(light);
    renderer.setSize(width, height);
    canvas = document.body.appendChild(renderer.domElement);
    camera.position.set(...eye);
    camera.lookAt(...target);
    light.position.set(...sun);
    addModel = async () => {
      const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
      renderer.render(scene.add((await new GLTFLoader().loadAsync(path)).scene), camera);
    };
    addSky = () => {
      const image = new HDRLoader().parse(hdr);
      scene.environment = new THREE.DataTexture(image.data, image.width, image.height, THREE.RGBAFormat, image.type);
      Object.assign(scene.environment, { mapping: THREE.EquirectangularReflectionMapping, flipY: true, needsUpdate: true });
      renderer.render(scene, camera);
    };
  }
  const times = [];
  for (const step of [addModel, addSky]) {
    const [start, gl] = [performance.now(), canvas.getContext('webgl2')];
    await step();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    times.push(performance.now() - start);
  }
  return times;
}

if (existsSync(model) && existsSync(sky)) {
  const files = Object.fromEntries(readdirSync(dirname(model)).map((name) => [`/model/${name}`, readFileSync(join(dirname(model), name))]));
  const runs = { manylights: [], three: [] };
  for (let turn = 0; turn < 3; turn++) {
    for (const engine of Object.keys(runs)) {
      const time = (page) => page.evaluate(firstPictures, [engine, `/model/${basename(model)}`]);
      runs[engine].push(await withFormats(time, { ...files, '/sky.hdr': readFileSync(sky) }));
    }
  }
  console.log('Median milliseconds to the first picture, manylights / three.js = their ratio. Below 1, we are ahead.\n\n| Step | Time |\n|---|---|');
  [basename(model), basename(sky)].forEach((name, step) => {
    const [ours, theirs] = Object.values(runs).map((times) => times.map((each) => each[step]).sort((a, b) => a - b)[1]);
    console.log(`| ${name} | ${Math.round(ours)} / ${Math.round(theirs)} = ${(ours / theirs).toFixed(2)} |`);
  });
} else {
  console.log(`Skipped: there is no ${model}, or no ${sky}.`);
}
