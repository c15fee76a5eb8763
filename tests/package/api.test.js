import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { usePage } from './page.js';

const { run, shared } = usePage();

test('documents are refused with the same paths and codes as in Rust, and change nothing', async () => {
  const cases = JSON.parse(readFileSync('tests/scene/refusals.json', 'utf8'));
  const { messages, unchanged } = await run(async (documents) => {
    const { scene } = await start();
    const before = JSON.stringify(scene);
    return { messages: documents.map((document) => refusal(() => scene.load({ version: 2, ...document }))), unchanged: JSON.stringify(scene) === before };
  }, cases.map(([document]) => document));
  cases.forEach(([, code, message], index) => assert.ok(messages[index]?.startsWith(`${code}: ${message}`), `${messages[index]} for ${message}`));
  assert.ok(unchanged);
});

test('what only JavaScript can get wrong is refused too', async () => {
  const messages = await run(async () => {
    const renderer = await start();
    const { scene } = renderer;
    const [, lamp] = scene.lights;
    const loop = { version: 1 };
    loop.camera = loop;
    return [
      () => scene.load({ version: 1, lights: [{ type: 'point', range: NaN }] }),
      () => scene.load(loop),
      () => scene.load(undefined),
      () => scene.load('{ "version": 1,'),
      () => scene.load(scene.toPacked().subarray(0, -1)),
      () => scene.load({ version: 1, lights: Array.from({ length: 65_537 }, () => ({ type: 'point' })) }),
      () => (lamp.range = -1),
      () => (lamp.position[1] = Infinity),
      () => (lamp.position.x = 4),
      () => (lamp.intensty = 2),
      () => (scene.exposur = 2),
      () => scene.setLightPositions(new Float32Array(2)),
      () => scene.setLightPositions(),
      () => scene.setMesh('m', { position: [] }),
      () => scene.setMesh('m', { positions: [0, 0, 0], indices: [NaN, 1.7, 0] }),
      () => scene.setMesh('m', { positions: [0, 0, 0], indices: new Float32Array([0, 0.5, 0]) }),
      () => scene.setMesh('m', { positions: [0, null, 0] }),
      () => scene.setImage('i', { width: 1, height: 1, data: [0, 0, 256, 0] }),
      () => scene.setImage('i', document.createElement('video')),
      () => scene.setLightColors([1, 1, 1], 1.5),
      () => scene.setLightColors([1, 1, 1], scene.objects[0]),
      () => scene.frame(lamp),
      () => scene.raycast([0, 0], [0, 1, 0]),
      () => scene.setMaterial('clay', null),
      () => scene.add(lamp),
      () => scene.add({ type: 'point' }),
      () => renderer.setChunks({ output: '\npixel = 1;' }),
      () => (scene.remove(lamp), lamp.intensity),
      () => (lamp.intensity = 1),
      () => (renderer.dispose(), renderer.dispose(), scene.exposure),
    ].map(refusal);
  });
  [
    /^invalid: lights\[0\].range: must be a number, got NaN$/,
    /^limit: nested deeper/,
    /^invalid: must be an object, got null$/,
    /^invalid: not JSON/,
    /^invalid: .*damaged/,
    /^limit: lights: .* 65536$/,
    /^invalid: lights\[1\].range: must be above 0, got -1$/,
    /^invalid: lights\[1\].position: .* got infinity$/,
    /^invalid: position is a list: write position\[0\], not position.x$/,
    /^invalid: intensty: unknown field/,
    /^invalid: exposur: unknown field/,
    /^invalid: need 3 numbers for each of 3 lights, got 2$/,
    /^invalid: positions: expected a list/,
    /^invalid: unknown field `position`$/,
    /^invalid: indices\[0\]: must be a whole number .* got NaN$/,
    /^invalid: indices\[1\]: must be a whole number .* got 0.5$/,
    /^invalid: positions\[1\]: must be a number, got null$/,
    /^invalid: data\[2\]: must be a whole number from 0 to 255, got 256$/,
    /^image: images.i: the source has no picture yet/,
    /^invalid: the first must be a light/,
    /^invalid: the first must be a light/,
    /^invalid: expected one of the scene's objects or groups/,
    /^invalid: origin: must have 3 numbers/,
    /^invalid: materials.clay: cannot be removed while it is in use$/,
    /^invalid: this was already added/,
    /^invalid: only a light or a SceneObject/,
    /^shader: chunk "output", line 2:/,
    /^not-found: this was removed/,
    /^not-found: this was removed/,
    /^disposed: /,
  ].forEach((pattern, index) => assert.match(String(messages[index]), pattern));
});

test('every write reaches the scene, also from sloppy code', async () => {
  const saved = await run(async () => {
    const { scene } = await start();
    const early = new SpotLight({ position: [1, 2, 3] });
    early.position[0] = 7;
    const lamp = scene.add(early);
    const stale = lamp.position;
    lamp.position = new Float32Array([4, 5, 6]);
    stale[1] = 9;
    lamp.set({ innerAngle: 50, outerAngle: 60, color: '#ffffff' });
    scene.remove(lamp);
    scene.add(lamp).attenuation[1] = 0.5;
    scene.objects[1].shape.radius = 2;
    scene.material('toile écrue').diffuseMap.wrap[0] = 'repeat';
    scene.camera.position[1] = 5;
    scene.group('boat').position = [0, 0, 0];
    scene.exposure = 2;
    scene.setLightColors(new Float32Array(12).fill(0.5));
    return { document: scene.toJSON(), same: scene.lights[3] === lamp && scene.lights[1] instanceof PointLight && scene.add(new SpotLight(lamp)).outerAngle === 60 && scene.lights.length === 5 };
  });
  const { lights, objects, materials, camera, exposure } = saved.document;
  assert.deepEqual([lights[3].position, lights[3].innerAngle, lights[3].color, lights[3].attenuation], [[4, 9, 6], 50, [0.5, 0.5, 0.5], [1, 0.5, 0.16]]);
  assert.deepEqual([objects[1].shape.radius, objects[3].position, camera.position, exposure], [2, [0, 0, 1], [0, 5, 8], 2]);
  assert.deepEqual(materials['toile écrue'].diffuseMap.wrap, ['repeat', 'mirror']);
  assert.ok(saved.same);
});

test('what people write by habit works', async () => {
  const seen = await run(async () => {
    const { scene } = await start();
    const [{ 2: spot }, { 2: cube, 3: sail }] = [scene.lights, scene.objects];
    spot.color = 0xff0000;
    spot.outerAngle = 10;
    cube.faceMaterials.push('clay', 'toile écrue', 'clay');
    const popped = cube.faceMaterials.pop();
    cube.faceMaterials.unshift(cube.faceMaterials.shift());
    cube.scale = 2;
    cube.rotation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
    scene.group('boat').scale *= 3;
    const copy = scene.add(new SceneObject({ ...sail, name: 'copy' }));
    scene.setLightIntensities([5, 6], 1);
    scene.setLightColors([0, 0, 1], scene.lights[1]);
    const lights = scene.lights.map(({ intensity, color }) => [intensity, ...color]);
    return JSON.stringify({ popped, cube, copy, sail, lights, inner: spot.innerAngle, boat: scene.group('boat').scale });
  });
  const { popped, cube, copy, sail, lights, inner, boat } = JSON.parse(seen);
  assert.deepEqual([popped, cube.faceMaterials, cube.scale, cube.rotation, inner, boat], ['clay', ['clay', 'toile écrue'], [2, 2, 2], [0, 0, 90], 10, 3]);
  assert.deepEqual(copy, { ...sail, name: 'copy' });
  assert.deepEqual(lights.slice(1), [[5, 0, 0, 1], [6, 1, 0, 0]]);
});

test('what is saved loads back to the same picture, as an object, as text and packed', async () => {
  const [empty, ...pictures] = await run(async () => {
    const [first, second] = [await start(), await createRenderer(addCanvas())];
    const png = await (await fetch(pixels(first))).arrayBuffer();
    first.scene.setImage('photo', png);
    first.scene.material('clay').diffuseMap = { image: 'photo' };
    first.scene.setObjectTransforms(new Float32Array([0, 1, 2, 3].flatMap((at) => [at - 1, at / 2, 0, 0, 20, 0, 1, 1, 1])));
    await first.ready();
    const pictures = [pixels(second), pixels(first)];
    const packed = first.scene.toPacked();
    const pieces = [[0, 2], [2, 2], [2, 901], [901]].map((range) => packed.slice(...range));
    for (const saved of [first.scene.toJSON(), `\uFEFF${JSON.stringify(first.scene)}`, packed, pieces, packed.buffer, new TextEncoder().encode(`\uFEFF${JSON.stringify(first.scene)}`).buffer]) {
      second.scene.load(saved);
      await second.ready();
      pictures.push(pixels(second));
    }
    return pictures;
  });
  assert.equal(new Set(pictures).size, 1);
  assert.notEqual(empty, pictures[0]);
});

test('ready names an image that cannot be decoded', async () => {
  const error = await run(async () => {
    const renderer = await start();
    renderer.scene.setImage('torn.png', new Uint8Array([1, 2, 3]));
    return renderer.ready().catch((error) => `${error.code}: ${error.message}`);
  });
  assert.match(error, /^image: the image "torn.png"/);
});

test('orbit controls follow the mouse, and make no click of a drag, until they are taken off', async () => {
  await run(async () => {
    globalThis.renderer = await start(addCanvas('width:300px;height:200px'));
    globalThis.clicks = 0;
    renderer.canvas.addEventListener('click', () => globalThis.clicks++);
    globalThis.stop = orbitControls(renderer);
  });
  const { page } = shared;
  const drag = async () => {
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(150, 100);
    await page.mouse.up();
    return page.evaluate(() => renderer.scene.camera.position[0]);
  };
  const moved = await drag();
  assert.ok(moved < -5);
  await page.mouse.click(100, 100);
  assert.equal(await page.evaluate(() => globalThis.clicks), 1);
  await page.evaluate(() => stop());
  assert.equal(await drag(), moved);
});
