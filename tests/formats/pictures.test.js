// Models that say the same thing in two ways must look alike.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { withFormats } from './page.js';

const fixture = (path) => readFileSync(`tests/fixtures/${path}`);
const files = (folder, ...names) => names.map((name) => [name, fixture(`${folder}/${name}`)]);

await MeshoptEncoder.ready;
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });

/** A square with a colour map and a normal map, whose `tangent` is the same all over. */
async function card({ type = 'png', tangent = [0, 1, 0, -1], compression }) {
  const document = new Document();
  const buffer = document.createBuffer();
  const list = (kind, array) => document.createAccessor().setBuffer(buffer).setType(kind).setArray(array);
  const all = (vector) => Float32Array.from([vector, vector, vector, vector].flat());
  const texture = (name) => document.createTexture().setMimeType(`image/${type}`).setImage(fixture(`ktx2/${name}.${type}`));
  const material = document.createMaterial().setMetallicFactor(0).setAlphaMode('BLEND');
  material.setBaseColorTexture(texture('etc1s-alpha-mips-odd')).setNormalTexture(texture('uastc-normals'));
  const primitive = document.createPrimitive().setMaterial(material).setIndices(list('SCALAR', Uint16Array.of(0, 1, 2, 0, 2, 3)));
  primitive.setAttribute('POSITION', list('VEC3', Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0)));
  primitive.setAttribute('TEXCOORD_0', list('VEC2', Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0)));
  primitive.setAttribute('NORMAL', list('VEC3', all([0, 0, 1]))).setAttribute('TANGENT', list('VEC4', all(tangent)));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  for (const extension of [compression, type === 'ktx2' && KHRTextureBasisu].filter(Boolean)) document.createExtension(extension).setRequired(true);
  return [['card.glb', await io.writeBinary(document)]];
}

/** Runs in the page. Opens the files as the manual does, and gives the picture. */
async function look(renderer, [files, position]) {
  const [{ importModel }, { scene }] = [await import('manylights/formats'), renderer];
  scene.load({ version: 2, camera: { position } });
  const { lights } = await importModel(scene, files.map(([name, bytes]) => new File([Uint8Array.from(bytes)], name)));
  scene.frame();
  if (lights) scene.expose();
  else scene.addRig();
  return Array.from(await picture(renderer));
}

const middle = (pixels) => pixels.slice(4 * (75 * 200 + 100)).slice(0, 3);
const worst = (a, b) => a.reduce((most, value, at) => Math.max(most, Math.abs(value - b[at])), 0);

test('pictures of imported files', async (t) => {
  await withFormats(async (page, errors) => {
    const fetched = [];
    page.on('request', (request) => fetched.push(...(/\w+(?=_bg\.wasm)/.exec(request.url()) ?? [])));
    const renderer = await page.evaluateHandle(() => newRenderer());
    const see = (files, from = [0, 4, 8]) => renderer.evaluate(look, [files.map(([name, bytes]) => [name, [...bytes]]), from]);

    await t.test('KTX2 looks like the PNG of its pixels, and only it fetches its decoder', async () => {
      const plain = await see(await card({}));
      assert.deepEqual(fetched, ['core', 'gltf']);
      assert.equal(worst(await see(await card({ type: 'ktx2' })), plain), 0);
      assert.deepEqual(fetched, ['core', 'gltf', 'ktx2']);
    });

    await t.test('supplied tangents count, and come through Draco and meshopt', async () => {
      const plain = await see(await card({}));
      assert.ok(worst(await see(await card({ tangent: [1, 0, 0, 1] })), plain) > 20);
      for (const compression of [KHRDracoMeshCompression, EXTMeshoptCompression]) assert.ok(worst(await see(await card({ compression })), plain) <= 2);
    });

    await t.test('one brass looks alike in both workflows', async () => {
      const [glossy, rough] = [await see(files('files', 'gloss.gltf')), await see(files('files', 'rough.gltf'))];
      assert.ok(worst(glossy, rough) <= 4 && middle(rough)[0] > 60, `${middle(glossy)} against ${middle(rough)}`);
    });

    await t.test('a model at map coordinates looks as it does at the origin', async () => {
      const far = String(fixture('files/fence.gltf'));
      const [a, b] = [far, far.replace('5400000', '0')].map((text) => [['fence.gltf', Buffer.from(text)]]);
      assert.ok(worst(await see(a), await see(b)) <= 1);
    });

    await t.test('a later tile can be lined up by its origin', async () => {
      const tiles = [5400000, 5400500.25].map((east) => String(fixture('files/fence.gltf')).replace('5400000', east));
      const gap = await renderer.evaluate(async ({ scene }, tiles) => {
        const { importModel } = await import('manylights/formats');
        const [first, tile] = await Promise.all(tiles.map((text) => importModel(scene, new File([text], 'tile.gltf'))));
        const group = scene.group(tile.group);
        group.position = group.position.map((part, axis) => part + tile.origin[axis] - first.origin[axis]);
        return scene.bounds(tile.group).min[0] - scene.bounds(first.group).min[0];
      }, tiles);
      assert.ok(Math.abs(gap - 500.25) < 1e-3, `${gap}`);
    });

    await t.test('each side of a wall has its own colour, a sign glows beside a lamp, and a flat panel shows', async () => {
      const wall = files('files', 'wall.obj', 'wall.mtl');
      const [front, back] = [middle(await see(wall)), middle(await see(wall, [0, 4, -8]))];
      assert.ok(front[1] > 150 && front[0] < 10 && back[0] > 150 && back[1] < 10, `${front} and ${back}`);
      assert.equal(middle(await see(files('files', 'sign.gltf')))[0], 255);
      assert.ok(middle(await see(files('files', 'panel.obj')))[0] > 100);
    });
    assert.deepEqual(errors, []);
  });
});
