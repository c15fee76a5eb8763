import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { validateBytes } from 'gltf-validator';
import { MODEL_SETS, withFormats } from './page.js';

const STUDIO = JSON.parse(readFileSync('tests/formats/studio.json', 'utf8'));

/** Runs in the page. Exports what `renderer` has, imports it into an empty scene, and compares the pictures. */
async function outAndIn(renderer) {
  const { exportGlb, importModel } = await import('manylights/formats');
  const [before, notes] = [await picture(renderer), []];
  const glb = await exportGlb(renderer.scene, { onNote: (note) => notes.push(note) });
  renderer.scene.load({ version: 1 });
  await importModel(renderer.scene, [new File([glb], 'scene.glb')]);
  const worst = (await picture(renderer)).reduce((most, value, at) => Math.max(most, Math.abs(value - before[at])), 0);
  return { glb, notes, worst, shades: new Set(before).size };
}

async function assertSameAndValid(renderer, label) {
  const { glb, worst, ...rest } = await renderer.evaluate(outAndIn);
  const { issues } = await validateBytes(glb, { maxIssues: 0 });
  assert.deepEqual(issues.messages.filter(({ severity }) => severity === 0), [], label);
  assert.ok(worst <= 3, `${label}: off by ${worst}`);
  return rest;
}

/** Runs in the page. One light on a matte floor: what three.js makes of it, and both pixels at its target. */
async function inThree([renderer, light, exposure]) {
  const [THREE, { GLTFLoader }] = await Promise.all([import('three'), import('three/addons/loaders/GLTFLoader.js')]);
  const [x, y, z] = light.target;
  const below = Math.sign(light.position[1] - y);
  renderer.scene.load({
    version: 1, exposure, ambient: [0, 0, 0], lights: [light],
    camera: { position: [x + 0.5, y + 4 * below, z + 2], target: light.target },
    materials: { matte: { diffuse: [0.6, 0.7, 0.8], specular: [0, 0, 0] } },
    objects: [{ shape: { type: 'plane' }, material: 'matte', position: light.target, scale: [1, below, 1] }],
  });
  const centre = (pixels) => Array.from(pixels.slice(4 * (75 * 200 + 100)).slice(0, 3), (value) => new THREE.Color(value << 16).r);
  const ours = centre(await picture(renderer));
  const gltf = await new GLTFLoader().parseAsync((await (await import('manylights/formats')).exportGlb(renderer.scene)).buffer, '');
  window.three ??= new THREE.WebGLRenderer();
  window.three.setSize(200, 150);
  window.three.render(gltf.scene, gltf.cameras[0]);
  const loaded = gltf.scene.getObjectByProperty('isLight', true);
  const position = loaded.getWorldPosition(new THREE.Vector3());
  return {
    ours,
    theirs: centre(pixelsOf(window.three.domElement)),
    type: loaded.type,
    position: position.toArray(),
    direction: loaded.target?.getWorldPosition(new THREE.Vector3()).sub(position).toArray(),
    color: loaded.color.toArray(),
    cone: [1 - loaded.penumbra, 1].map((share) => THREE.MathUtils.radToDeg(share * loaded.angle)),
  };
}

const assertNear = (got, wanted, within) => assert.ok(wanted.every((value, at) => Math.abs(got[at] - value) <= within), `${got} is not ${wanted}`);

test('exportGlb', async (t) => {
  await withFormats(async (page, errors) => {
    const renderer = await page.evaluateHandle(() => newRenderer());
    const load = (document) => renderer.evaluate(({ scene }, document) => scene.load(document), document);

    await t.test('a scene with every feature is valid, and comes back as the same picture', async () => {
      await load(STUDIO);
      const { notes, shades } = await assertSameAndValid(renderer, 'studio');
      assert.ok(shades > 200 && notes.some((note) => note.includes('ambient')));
      await load({ ...STUDIO, background: null, clipPlane: { normal: [1, 0, 0], distance: 2.4 } });
      await assertSameAndValid(renderer, 'clipped');
      await load(JSON.parse(readFileSync('tests/formats/nested.json', 'utf8')));
      await assertSameAndValid(renderer, 'nested');
      await load({ version: 1 });
      await assertSameAndValid(renderer, 'empty');
    });

    await t.test('so is one of metals under a sky, with every map', async () => {
      const map = { image: 'dents' };
      const metal = { shading: 'metallic-roughness', metallic: 0.7, roughness: 0.4, ior: 0.5, specularColor: [2, 1, 0], occlusionStrength: 0.5 };
      const maps = { metallicRoughnessMap: map, occlusionMap: map, specularIntensityMap: map, normalMap: map };
      const materials = Object.entries(STUDIO.materials).map(([name, own], at) => [name, { ...own, ...maps, ...(at % 2 ? {} : metal) }]);
      const bent = { positions: [0, 0, 2, 1, 0, 2, 0, 1, 2], uvs: [0, 0, 1, 0, 0, 1], tangents: [3, 0, 0, -1, 0, 1, 0, -1, 1, 1, 0, -1] };
      const meshes = { ...STUDIO.meshes, bent, blank: { ...bent, tangents: Array(12).fill(0) } };
      const objects = [...STUDIO.objects, { shape: { type: 'mesh', mesh: 'bent' }, material: 'clay' }, { shape: { type: 'mesh', mesh: 'blank' } }];
      const radiance = Buffer.concat([Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n'), Buffer.of(200, 90, 30, 129, 20, 90, 200, 128)]);
      const images = { ...STUDIO.images, dusk: { data: radiance.toString('base64') } };
      for (const image of ['dusk', 'dents']) {
        const sky = { image, intensity: 0.5, rotation: 40, visible: true };
        await load({ ...STUDIO, sky, toneMapping: 'agx', images, objects, materials: Object.fromEntries(materials), meshes });
        assert.match((await assertSameAndValid(renderer, image)).notes.join(), /no sky/);
      }
    });

    await t.test('so is a scene with WebP and GIF images', async () => {
      await load(STUDIO);
      await renderer.evaluate(async ({ scene }) => {
        const canvas = new OffscreenCanvas(4, 4);
        Object.assign(canvas.getContext('2d'), { fillStyle: 'orange' }).fillRect(0, 0, 3, 3);
        scene.setImage('check', await (await canvas.convertToBlob({ type: 'image/webp' })).arrayBuffer());
        scene.setImage('dents', Uint8Array.from(atob('R0lGODlhAQABAIAAAGCA/wAAACwAAAAAAQABAAACAkQBADs='), (letter) => letter.charCodeAt(0)));
      });
      assert.match((await assertSameAndValid(renderer, 'images')).notes.join(), /EXT_texture_webp/);
    });

    for (const { kind, skip, models } of MODEL_SETS) {
      await t.test(`so is every ${kind} model, lit`, { skip }, async () => {
        for (const { path, folder, names } of models) {
          await load({ version: 1, camera: { position: [3, 3, 8] } });
          await renderer.evaluate(async ({ scene }, [folder, names]) => {
            const { addRig, expose, importModel } = await import('manylights/formats');
            const { lights } = await importModel(scene, await fetchFiles(folder, names));
            scene.frame();
            await (lights ? expose : addRig)(scene);
          }, [folder, names]);
          await assertSameAndValid(renderer, path);
        }
      });
    }

    await t.test('three.js finds the same lights, and a matte surface at each target as bright', async () => {
      const spot = { type: 'spot', innerAngle: 15, outerAngle: 40, intensity: 1.5 };
      for (const [light, exposure] of [
        [{ type: 'directional', position: [3, 5, 2], target: [1, 0, -1], intensity: 0.8 }, 1],
        [{ type: 'directional', position: [0, 5, 0], target: [0, 0, 0], intensity: 400 }, 0.002],
        [{ type: 'directional', position: [0, -5, 0], target: [0, 0, 0], intensity: 0.8 }, 1],
        [{ type: 'point', position: [-2, 2, 1], target: [0, 0, 0], intensity: 3, range: 8 }, 1],
        [{ type: 'point', position: [1, 3, 0], target: [0, 0, 0], intensity: 6, range: 4, attenuation: [1, 0.5, 0] }, 1],
        [{ ...spot, position: [2, 4, -3], target: [-1, 1, 0], attenuation: [0, 0, 1], intensity: 9 }, 2],
        [{ ...spot, position: [1, 3, 1], target: [1, 0, 1] }, 1],
        [{ ...spot, position: [1, 0, 1], target: [1, 3, 1], innerAngle: 40 }, 1],
      ]) {
        const color = [1, 0.8, 0.5];
        const got = await page.evaluate(inThree, [renderer, { ...light, color }, exposure]);
        const way = light.target.map((part, axis) => part - light.position[axis]);
        assert.equal(got.type.toLowerCase(), `${light.type}light`);
        assertNear(got.position, light.position, 1e-5);
        assertNear(got.color, color, 1e-5);
        if (light.type !== 'point') assertNear(got.direction, way.map((part) => part / Math.hypot(...way)), 1e-5);
        if (light.type === 'spot') assertNear(got.cone, [light.innerAngle, light.outerAngle], 0.01);
        assert.ok(got.ours.every((value) => value > 0.05 && value < 1), `${got.ours}`);
        assertNear(got.theirs.map((value, channel) => value / got.ours[channel]), [1, 1, 1], 0.05);
      }
    });
    assert.deepEqual(errors, []);
  });
});
