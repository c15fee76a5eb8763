// Real models, beside three.js. Each run leaves contact sheets in target/contact-sheets: ours, theirs, the difference.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import test from 'node:test';
import { withFormats } from '../formats/page.js';

const HOME = '../shared/models';
const skip = !existsSync(HOME) && `there is no ${HOME}`;
const SIDE = Number(process.env.SHEET_SIDE ?? 200);
const MODELS = [
  'FlightHelmet/FlightHelmet.gltf',
  'SpecGlossVsMetalRough/SpecGlossVsMetalRough.gltf',
  'suzanne/02_suzanne.gltf',
  'BoxWithSpaces/Box With Spaces.gltf',
  'NegativeScale/Node_NegativeScale_10.gltf',
  'AlphaBlendModeTest/AlphaBlendModeTest.glb',
  'derived_quantized/box_quantized.glb',
];
const SETTINGS = { lamps: 'none', sky: 'none', 'sky and neutral': 'neutral', 'sky and agx': 'agx' };

/** Runs in the page. The mean difference over the model's pixels, for each setting. */
async function compare([path, settings, side, row]) {
  const [THREE, { GLTFLoader }, { HDRLoader }, { importModel }] = await Promise.all(
    ['three', 'three/addons/loaders/GLTFLoader.js', 'three/addons/loaders/HDRLoader.js', 'manylights/formats'].map((name) => import(name)),
  );
  const ours = (window.ours ??= await newRenderer(side, side));
  const theirs = (window.theirs ??= new THREE.WebGLRenderer({ alpha: true }));
  window.panorama ??= Object.assign(await new HDRLoader().loadAsync('/sky.hdr'), { mapping: THREE.EquirectangularReflectionMapping });
  window.sheets ??= Object.fromEntries(Object.keys(settings).map((name) => [name, new OffscreenCanvas(7 * side, 3 * side).getContext('2d')]));
  const [{ scene }, { scene: model }] = [ours, await new GLTFLoader().loadAsync(path)];
  // three.js reads no specular-glossiness, so that bottle is held to its twin elsewhere.
  const isGlossy = (name) => /SpecGloss/.test(name);
  scene.load({ version: 2, ambient: [0, 0, 0], background: null });
  await importModel(scene, path);
  Object.assign(scene, { ambient: [0, 0, 0], background: null, exposure: 1 });
  for (const object of scene.objects) if (isGlossy(object.name)) scene.remove(object);
  model.traverse((node) => (node.visible = !isGlossy(node.name) || !node.isMesh));
  scene.camera = { position: [0.5, 0.4, 1], target: [0, 0, 0], fovY: 30 };
  scene.frame();
  scene.setImage('sky', await (await fetch('/sky.hdr')).arrayBuffer());
  const { position, target, near, far } = scene.camera.toJSON();
  const camera = new THREE.PerspectiveCamera(30, 1, near, far);
  camera.position.set(...position);
  camera.lookAt(...target);
  theirs.setSize(side, side);

  const differences = {};
  for (const [name, toneMapping] of Object.entries(settings)) {
    const world = new THREE.Scene().add(model);
    scene.lights.forEach((light) => scene.remove(light));
    scene.set({ toneMapping, sky: name === 'lamps' ? null : { image: 'sky', rotation: 40, intensity: 0.7 } });
    theirs.toneMapping = { none: THREE.NoToneMapping, neutral: THREE.NeutralToneMapping, agx: THREE.AgXToneMapping }[toneMapping];
    if (name === 'lamps') {
      for (const [way, intensity] of [[[1, 2, 3], 0.9], [[-3, 1, 1], 0.5]]) {
        scene.merge({ version: 2, lights: [{ type: 'directional', position: way, target: [0, 0, 0], intensity }] });
        world.add(new THREE.DirectionalLight(0xffffff, Math.PI * intensity));
        world.children.at(-1).position.set(...way);
      }
    } else {
      Object.assign(world, { environment: panorama, environmentIntensity: 0.7 }).environmentRotation.y = THREE.MathUtils.degToRad(40);
    }
    const own = await picture(ours);
    theirs.render(world, camera);
    const other = pixelsOf(theirs.domElement);
    const gaps = own.map((value, at) => (at % 4 === 3 ? 255 : Math.abs(value * own[at | 3] - other[at] * other[at | 3]) / 255));
    const onModel = gaps.filter((_, at) => at % 4 !== 3 && own[at | 3] + other[at | 3] > 0);
    differences[name] = onModel.length > side * side / 10 ? onModel.reduce((sum, gap) => sum + gap, 0) / onModel.length : 'too little shows';
    [own, other, gaps.map((gap) => 4 * gap)].forEach((pixels, line) => sheets[name].putImageData(new ImageData(pixels, side), row * side, line * side));
  }
  return differences;
}

test('under the same lamps or sky, a model is within 8 of 255 of three.js', { skip }, async (t) => {
  const files = { '/sky.hdr': readFileSync(`${HOME}/sky/spiaggia_di_mondello_1k.hdr`) };
  for (const folder of MODELS.map(dirname)) {
    for (const name of readdirSync(`${HOME}/gltf/${folder}`, { recursive: true }).filter((name) => name.includes('.'))) {
      files[`/models/${folder}/${name}`] = readFileSync(`${HOME}/gltf/${folder}/${name}`);
    }
  }
  await withFormats(async (page, errors) => {
    const all = [];
    for (const [row, path] of MODELS.entries()) {
      const differences = await page.evaluate(compare, [encodeURI(`/models/${path}`), SETTINGS, SIDE, row]);
      t.diagnostic(`${path}: ${Object.entries(differences).map(([name, gap]) => `${name} ${gap.toFixed?.(1) ?? gap}`).join(', ')}`);
      all.push(...Object.values(differences));
    }
    mkdirSync('target/contact-sheets', { recursive: true });
    for (const name of Object.keys(SETTINGS)) {
      const png = await page.evaluate(async (name) => new Uint8Array(await (await sheets[name].canvas.convertToBlob()).arrayBuffer()), name);
      writeFileSync(`target/contact-sheets/${name}.png`, png);
    }
    assert.deepEqual([all.filter((gap) => !(gap <= 8)), errors], [[], []]);
  }, files);
});
