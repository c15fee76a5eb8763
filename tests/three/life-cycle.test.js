import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { RELEASES, assertAlike, usePage } from './page.js';

for (const release of RELEASES) {
  describe(release, () => {
    const run = usePage(release);

    test('lights come, go and hide with no compile', async () => {
      const links = await run(async () => {
        const stage = makeStage({ count: 0, material: new THREE.MeshStandardMaterial() });
        const renderer = makeRenderer();
        const handle = await manyLights(renderer, stage.scene);
        await renderer.compileAsync(stage.scene, stage.camera);
        const lights = Array.from({ length: 3000 }, () => randomLight(stage.random, { distance: 1.5 }));
        const steps = [
          () => {},
          () => stage.scene.add(lights[0]),
          () => stage.scene.add(...lights),
          () => (lights[5].visible = false),
          () => (lights[6].distance = 0),
          () => handle.addCrowd(10, { type: 'spot' }),
          () => stage.scene.remove(...lights),
        ];
        return [renderer.spy.take('linkProgram'), ...steps.map((step) => (step(), picture(renderer, stage), renderer.spy.take('linkProgram')))];
      });
      assert.deepEqual(links, [1, 2, 0, 0, 0, 0, 0, 0], 'the material, our two passes, and then none');
    });

    test('a frame uploads the lights once if they changed, and a material gets one more sampler', async () => {
      const result = await run(async () => {
        const stage = makeStage();
        const { ours, stock } = await makePair(stage);
        const steps = [() => {}, () => {}, () => stage.camera.translateX(1), () => stage.lights.forEach((light) => light.translateX(1))];
        const uploads = steps.map((step) => (step(), picture(ours, stage), ours.spy.take('light upload')));
        picture(stock, stage);
        const [more, fewer] = [ours, stock].map((renderer) => {
          const [gl, [{ program }]] = [renderer.getContext(), renderer.info.programs];
          const types = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, at) => gl.getActiveUniform(program, at).type);
          return types.filter((type) => type === gl.SAMPLER_2D || type === gl.UNSIGNED_INT_SAMPLER_2D).length;
        });
        return { uploads, samplers: more - fewer };
      });
      assert.deepEqual(result, { uploads: [1, 0, 0, 1], samplers: 1 });
    });

    test('thousands of lights add up to what stock three.js draws of them, a few at a time', async () => {
      assertAlike(await run(async () => {
        const stage = makeStage({ count: 0 });
        const { ours, stock } = await makePair(stage);
        const lights = Array.from({ length: 2048 }, (_, index) => randomLight(stage.random, { isSpot: index % 2 === 1, distance: 1 + 2 * stage.random() }));
        function sum(renderer, atOnce) {
          const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType });
          const [total, part] = [0, 1].map(() => new Float32Array(4 * WIDTH * HEIGHT));
          renderer.setRenderTarget(target);
          for (let first = 0; first < lights.length; first += atOnce) {
            const some = lights.slice(first, first + atOnce);
            renderer.render(stage.scene.add(...some), stage.camera);
            stage.scene.remove(...some);
            renderer.readRenderTargetPixels(target, 0, 0, WIDTH, HEIGHT, part);
            part.forEach((value, at) => at % 4 < 3 && (total[at] += value));
          }
          return total.map((value) => 40 * value);
        }
        return compare(sum(ours, 2048), sum(stock, 16));
      }));
    });

    test('a crowd draws what the same objects do, up to the last of 65,536 lights', async () => {
      const { steps, stats, refused } = await run(async () => {
        const stage = makeStage();
        const empty = { ...stage, scene: new THREE.Scene().add(stage.floor.clone(), ...stage.balls.map((ball) => ball.clone())) };
        const [ours, stock] = [makeRenderer(), makeRenderer()];
        const handle = await manyLights(ours, empty.scene);
        const underground = handle.addCrowd(65_536 - 10, { distance: 0.5 });
        underground.positions.forEach((_, at) => (underground.positions[at] = at % 3 === 1 ? -1 : 20 * stage.random() - 10));
        const [points, spots] = [handle.addCrowd(5), handle.addCrowd(5, { type: 'spot' })];
        stage.lights.forEach((light, index) => {
          const [crowd, row] = [light.isSpotLight ? spots : points, index >> 1];
          light.position.toArray(crowd.positions, 3 * row);
          light.color.toArray(crowd.colors, 3 * row);
          [crowd.intensities[row], crowd.distances[row], crowd.decays[row]] = [light.intensity, light.distance, light.decay];
          if (!light.isSpotLight) return;
          light.target.position.clone().sub(light.position).toArray(crowd.directions, 3 * row);
          [crowd.angles[row], crowd.penumbras[row]] = [light.angle, light.penumbra];
        });
        const check = () => compare(picture(ours, empty), picture(stock, stage));
        const steps = [check()];
        const { stats } = handle;
        const oneMore = new THREE.PointLight();
        const refused = [await refusal(() => handle.addCrowd(1)), await refusal(() => ours.render(empty.scene.add(oneMore), stage.camera))];
        oneMore.removeFromParent();
        spots.remove();
        stage.lights.forEach((light) => (light.visible = !light.isSpotLight));
        return { steps: [...steps, check()], stats, refused };
      });
      steps.forEach((step) => assertAlike(step));
      assert.equal(stats.lights, 65_536);
      assert.deepEqual(refused, Array(2).fill('limit: 65537 lights are past the limit of 65536'));
    });

    test('`stats` counts the lights, and names the materials that they do not reach', async () => {
      const { stats, warnings } = await run(async () => {
        const stage = makeStage();
        const warnings = [];
        console.warn = (text) => warnings.push(text);
        stage.lights[0].distance = 0;
        stage.lights[1].intensity = NaN;
        stage.lights[2].castShadow = true;
        stage.lights[3].visible = false;
        stage.balls[1].material = new THREE.MeshBasicMaterial();
        stage.balls[2].material = new THREE.ShaderMaterial({ name: 'own loop', lights: true, uniforms: THREE.UniformsUtils.clone(THREE.UniformsLib.lights) });
        const { ours, handle } = await makePair(stage);
        [0, 1].forEach(() => picture(ours, stage));
        return { stats: handle.stats, warnings: warnings.filter((text) => text.startsWith('manylights')) };
      });
      assert.deepEqual(stats, { lights: 8, endless: 1, invalid: 1, stock: 1, unlitMaterials: ['own loop'] });
      assert.deepEqual(warnings, ['manylights: cannot add point and spot lights to the shader of "own loop"']);
    });

    test('the last `dispose` gives stock three.js back, and frees what was made', async () => {
      const { steps, areOurs, left, late } = await run(async () => {
        const stage = makeStage();
        const { ours, handle, check } = await makePair(stage);
        const second = await manyLights(ours, stage.scene);
        const [steps, areOurs] = [[], []];
        const step = () => (steps.push(check()), areOurs.push(ours.spy.programSource().includes('manyLights_')));
        step();
        handle.dispose();
        handle.dispose();
        step();
        second.dispose();
        step();
        const live = ours.spy.live;
        const third = await manyLights(ours, stage.scene);
        step();
        stage.floor.onAfterRender = third.dispose;
        step();
        step();
        return { steps, areOurs, left: ours.spy.live - live, late: await refusal(() => third.addCrowd(1)) };
      });
      steps.forEach((step) => assertAlike(step));
      assert.deepEqual(areOurs, [true, true, false, true, true, false]);
      assert.equal(left, 0);
      assert.match(late, /^disposed/);
    });

    test('a lost context recovers, and two scenes and two renderers keep their own lights', async () => {
      const steps = await run(async () => {
        const stages = [makeStage(), makeStage({ seed: 2 })];
        const [stock, ...renderers] = [makeRenderer(), makeRenderer(), makeRenderer()];
        for (const renderer of renderers) for (const { scene } of stages) await manyLights(renderer, scene);
        const check = () => stages.flatMap((stage) => renderers.map((renderer) => compare(picture(renderer, stage), picture(stock, stage))));
        const before = check();
        // three.js hears of the loss only later, and draws on.
        const losing = renderers[0].spy.setLost(true);
        renderers[0].render(stages[0].scene, stages[0].camera.translateX(1));
        await losing;
        await renderers[0].spy.setLost(false);
        return [...before, ...check()];
      });
      steps.forEach((step) => assertAlike(step));
    });

    test('what cannot be served is refused by name', async () => {
      const refusals = await run(async (release) => {
        const [renderer, scene] = [makeRenderer(), new THREE.Scene()];
        const { addCrowd } = await manyLights(renderer, scene);
        const { WebGPURenderer } = await import(`/node_modules/${release}/build/three.webgpu.js`);
        const from = (revision) => ((renderer.domElement.dataset.engine = `three.js r${revision}`), manyLights(renderer, scene));
        const actions = [
          () => manyLights(new WebGPURenderer({ forceWebGL: true }), scene),
          () => manyLights(scene, renderer),
          () => manyLights(renderer, new THREE.Group()),
          () => from(170),
          () => from(999),
          () => ((THREE.ShaderChunk.lights_fragment_begin = ''), from(THREE.REVISION)),
          () => addCrowd(1.5),
          () => addCrowd(1, { range: 3 }),
          () => addCrowd(1, { type: 'sun' }),
          () => addCrowd(1, { distance: NaN }),
        ];
        return Array.fromAsync(actions, refusal);
      }, release);
      const expected = [
        /^unsupported.*WebGPURenderer/, /^invalid: renderer/, /^invalid: scene/, /^unsupported.*r170 is too old/, /^unsupported.*r999.*one copy/,
        /^unsupported.*does not know/, /^invalid: count/, /^invalid.*`range`/, /^invalid: type/, /^invalid: distance/,
      ];
      expected.forEach((pattern, index) => assert.match(refusals[index], pattern));
    });
  });
}
