import assert from 'node:assert/strict';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { build, createServer } from 'vite';
import { withPage } from '../support/browser.js';
import { MODEL_SETS, withFormats } from './page.js';

/** A white floor of this size at y = 0, under these glTF lights, each with the node that carries it. */
function floorUnder(size, lights) {
  const corners = Float32Array.from([-1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, 1], (part) => (part * size) / 2);
  const nodes = [{ mesh: 0 }, ...lights.map(([node], light) => ({ ...node, extensions: { KHR_lights_punctual: { light } } }))];
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: nodes.map((_, index) => index) }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, mode: 5 }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 4, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 48 }],
    buffers: [{ uri: `data:;base64,${Buffer.from(corners.buffer).toString('base64')}`, byteLength: 48 }],
    extensions: { KHR_lights_punctual: { lights: lights.map(([, light]) => light) } },
  });
}

/** Runs in the page. The red of each pixel, seen from straight above with the 20 metres of the floor filling the view. */
async function fromAbove(gltf) {
  const [{ expose, importModel }, renderer] = [await import('manylights/formats'), await newRenderer(160, 160)];
  renderer.scene.load({ version: 1, ambient: [0, 0, 0], camera: { position: [0, 10, 0], fovY: 90 } });
  await importModel(renderer.scene, [new File([gltf], 'floor.gltf')]);
  await expose(renderer.scene);
  return Array.from(await picture(renderer)).filter((_, at) => at % 4 === 0);
}

test('importModel', async (t) => {
  await withFormats(async (page, errors) => {
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    const modules = () => fetched.flatMap((url) => /(?!core)\b\w+(?=_bg\.wasm)/.exec(url) ?? []);

    await t.test('fetches its wasm at the first call, and only the smallest for a plain file', async () => {
      await page.evaluate(async () => void (await import('manylights/formats')));
      assert.deepEqual(modules(), []);
      await page.evaluate(fromAbove, floorUnder(1, []));
      assert.deepEqual(modules(), ['gltf']);
    });

    await t.test('a 16 by 16 grid of point lights makes 256 pools of light', async () => {
      const at = (step) => (step - 7.5) * 1.25;
      const grid = Array.from({ length: 256 }, (_, n) => [{ translation: [at(n % 16), 0.25, at(n >> 4)] }, { type: 'point' }]);
      const reds = await page.evaluate(fromAbove, floorUnder(20, grid));
      const red = (n, offset) => reds[160 * (10 * (n >> 4) + offset) + 10 * (n % 16) + offset];
      assert.equal(grid.filter((_, n) => red(n, 5) > 200 && red(n, 0) < 130).length, 256);
    });

    await t.test('the functions addRig and expose do as the methods of those names', async () => {
      const [byFunctions, byMethods] = await page.evaluate(async (gltf) => {
        const [{ addRig, expose, importModel }, { scene }] = [await import('manylights/formats'), await newRenderer()];
        const documents = [];
        for (const light of [() => addRig(scene).then(() => expose(scene)), () => (scene.addRig(), scene.expose())]) {
          scene.load({ version: 1 });
          await importModel(scene, [new File([gltf], 'floor.gltf')]);
          await light();
          documents.push(scene.toJSON());
        }
        return documents;
      }, floorUnder(2, []));
      assert.equal(byFunctions.lights.length, 3);
      assert.deepEqual(byFunctions, byMethods);
    });

    await t.test('a spot of 10,000 candela is well exposed', async () => {
      const spot = [{ translation: [0, 6, 0], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] }, { type: 'spot', intensity: 10_000 }];
      const lit = (await page.evaluate(fromAbove, floorUnder(20, [spot]))).filter((red) => red > 0);
      assert.ok(lit.length > 5000 && Math.max(...lit) > 220 && lit.filter((red) => red === 255).length < lit.length / 30);
    });

    await t.test('a file that is refused leaves the scene as it was, and no other host is asked', async () => {
      const withBuffer = (uri) => JSON.stringify({ ...JSON.parse(floorUnder(1, [])), buffers: [{ uri }] });
      const failures = await page.evaluate(async (texts) => {
        const [{ importModel }, { scene }] = [await import('manylights/formats'), await newRenderer()];
        scene.load({ version: 1, objects: [{}], lights: [{ type: 'point' }] });
        const before = JSON.stringify(scene);
        const tries = [...texts.map((text) => [new File([text], 'a.gltf')]), [new File(['x'], 'a.fbx')], [], ['a.glb'], undefined];
        const said = await Promise.all(tries.map((files) => importModel(scene, files).catch(({ code, message }) => `${code} ${message}`)));
        return [JSON.stringify(scene) === before, ...said];
      }, [withBuffer('floor.bin'), withBuffer(`${page.url()}floor.bin`)]);
      assert.equal(failures.shift(), true);
      const wanted = [/^not-found .*"floor.bin"/, /nothing is fetched/, /^unsupported .*"a.fbx"/, /got nothing/, /^invalid .*File/, /^invalid .*File/];
      wanted.forEach((pattern, index) => assert.match(failures[index], pattern));
      assert.deepEqual(fetched.filter((url) => url.includes('floor.bin')), []);
    });

    await t.test('a file that cannot be read is named, and one past the limit is not read', async () => {
      const said = await page.evaluate(async () => {
        const [{ importModel }, { scene }] = [await import('manylights/formats'), await newRenderer()];
        const lost = (size) => ({ name: 'lost.glb', size, arrayBuffer: () => Promise.reject(new Error('it is gone')) });
        return Promise.all([9, 1e9, 2e9].map((size) => importModel(scene, [lost(size)]).catch(({ code, message }) => `${code} ${message}`)));
      });
      [/^not-found lost.glb.*is gone/, /^not-found lost.glb.*is gone/, /^limit /].forEach((pattern, index) => assert.match(said[index], pattern));
    });

    await t.test('each import is a group that moves and goes as one', async () => {
      const seen = await page.evaluate(async (gltf) => {
        const [{ importModel }, { scene }] = [await import('manylights/formats'), await newRenderer()];
        const [first, second] = await Promise.all([0, 1].map(() => importModel(scene, new File([gltf], 'floor.gltf'))));
        scene.group(second.group).position = [5, 0, 0];
        scene.setGroup(first.group, null);
        return [[first.group, second.group].sort(), scene.lights.length, scene.bounds().max[0]];
      }, floorUnder(1, [[{}, { type: 'point' }]]));
      assert.deepEqual(seen, [['floor', 'floor 2'], 1, 5.5]);
    });

    for (const { kind, skip, models } of MODEL_SETS) {
      await t.test(`every ${kind} model shows, framed and lit`, { skip }, async () => {
        const renderer = await page.evaluateHandle(() => newRenderer());
        for (const { path, facts, folder, names } of models) {
          const got = await renderer.evaluate(async (renderer, [folder, names]) => {
            const [{ addRig, expose, importModel }, { scene }] = [await import('manylights/formats'), renderer];
            scene.load({ version: 1, background: null, ambient: [0, 0, 0], camera: { position: [3, 3, 8] } });
            const imported = await importModel(scene, await fetchFiles(folder, names));
            scene.frame();
            await (imported.lights ? expose : addRig)(scene);
            const pixels = await picture(renderer);
            const covered = (at) => pixels[4 * at + 3] > 0;
            const onEdge = Array.from({ length: 200 }, (_, x) => [x, 149 * 200 + x]).flat().some(covered);
            return { ...imported, onEdge, lit: pixels.filter((value, at) => at % 4 < 3 && value > 40).length };
          }, [folder, names]);
          assert.deepEqual([got.triangles, got.lights, got.onEdge, got.lit > 20], [facts.triangles, facts.lights?.length ?? 0, false, true], path);
          for (const name of facts.missing) assert.match(got.warnings.join(), new RegExp(name));
        }
        assert.deepEqual(modules().sort(), ['draco', 'formats', 'gltf', 'images', 'meshopt']);
      });
    }
    assert.deepEqual(errors, []);
  });
});

test('Vite builds and serves manylights/formats with no configuration, and Node can import it', async (t) => {
  assert.deepEqual(Object.keys(await import('../../target/npm/formats.js')), ['addRig', 'exportGlb', 'expose', 'importModel']);
  const root = await mkdtemp(join(tmpdir(), 'manylights-'));
  t.after(() => rm(root, { recursive: true }));
  await cp('target/npm', join(root, 'node_modules/manylights'), { recursive: true });
  await writeFile(join(root, 'package.json'), '{ "type": "module", "dependencies": { "manylights": "*" } }');
  // The scene's raw pixels need the image codec, which stands for all that are fetched late.
  await writeFile(join(root, 'index.html'), `<link rel="icon" href="data:,"><canvas></canvas><script type="module">
    import { createRenderer } from 'manylights';
    import { exportGlb, importModel } from 'manylights/formats';
    window.result = createRenderer(document.querySelector('canvas')).then(async ({ scene }) => {
      scene.load(${await readFile('tests/formats/studio.json', 'utf8')});
      const { lights, warnings } = await importModel(scene, [new File([await exportGlb(scene)], 'a.glb')]);
      return [lights, warnings, Object.keys(scene.toJSON().images).length];
    });</script>`);
  await build({ root, logLevel: 'error' });
  const server = await (await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })).listen();
  try {
    await withPage({ folder: join(root, 'dist') }, async (page, errors) => {
      assert.deepEqual(await page.evaluate(() => window.result), [6, [], 4]);
      await page.goto(server.resolvedUrls.local[0]);
      assert.deepEqual([await page.evaluate(() => window.result), errors], [[6, [], 4], []]);
    });
  } finally {
    await server.close();
  }
});
