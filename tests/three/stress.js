// Runs in the page: random edits to a scene, after which its picture must be the one that a new renderer draws.
import { THREE, compare, makeRenderer, makeStage, manyLights, picture, randomLight } from './rig.js';

const STEPS_BETWEEN_CHECKS = 40;

/** Gives the checks that failed, and how many showed a lit picture. */
export async function stress({ seed, steps }) {
  const stage = makeStage({ seed });
  const { scene, lights, random } = stage;
  const pick = (list) => list[Math.floor(random() * list.length)];
  const across = () => 16 * random() - 8;
  const group = new THREE.Group();
  scene.add(group);
  const renderer = makeRenderer();
  let handle = await manyLights(renderer, scene);
  const crowds = [];
  const edit = (change) => () => lights.length && change(pick(lights));

  function addLights(count, options) {
    for (let made = 0; made < count; made++) {
      const light = randomLight(random, options);
      pick([scene, group]).add(light);
      lights.push(light);
    }
  }

  const ACTIONS = [
    () => addLights(1),
    () => addLights(pick([3, 40])),
    () => addLights(lights.length < 1000 ? 600 : 0, { distance: 1.5 }),
    () => lights.splice(Math.floor(random() * lights.length), pick([1, 30, 700])).forEach((light) => light.removeFromParent()),
    () => random() < 0.2 && lights.splice(0).forEach((light) => light.removeFromParent()),
    edit((light) => light.position.set(across(), 3 * random(), across())),
    edit((light) => light.color.setHSL(random(), 1, 0.5)),
    edit((light) => (light.distance = pick([0, 1e-30, 0.01, 3, 50, 1e9, 1e30, -1, NaN]))),
    edit((light) => (light.intensity = pick([0, 5, -1, NaN]))),
    edit((light) => Object.assign(light, { angle: pick([0, 0.01, 1, Math.PI / 2, Math.PI]), penumbra: random() })),
    edit((light) => (light.position.x = pick([0, 1e6, 1e38, Infinity]))),
    edit((light) => (light.visible = !light.visible)),
    edit((light) => light.layers.set(pick([0, 1]))),
    () => Object.assign(group.rotateY(random()), { visible: random() < 0.8 }),
    () => stage.camera.layers.toggle(1),
    () => {
      stage.camera = pick([new THREE.PerspectiveCamera(20 + 100 * random(), 4 / 3, 0.1, pick([30, 1e5])), new THREE.OrthographicCamera(-8, 8, 6, -6, -50, 50)]);
      stage.camera.position.set(across(), 1 + 8 * random(), across());
      stage.camera.lookAt(0, 0, 0);
    },
    () => renderer.render(scene, stage.camera.clone().translateX(pick([3, 5000]))),
    () => {
      const crowd = handle.addCrowd(pick([0, 5, 300]), { type: pick(['point', 'spot']), distance: 2, penumbra: 0.5 });
      crowd.positions.forEach((_, at) => (crowd.positions[at] = at % 3 === 1 ? 0.2 + random() : across()));
      crowds.push(crowd);
    },
    () => crowds.splice(0, 2).forEach((crowd) => crowd.remove()),
    () => crowds.forEach((crowd) => Object.assign(crowd, { visible: random() < 0.7 }).colors.fill(random())),
    async () => {
      if (random() < 0.7) return;
      await renderer.spy.setLost(true);
      renderer.render(scene, stage.camera);
      await renderer.spy.setLost(false);
    },
    async () => {
      if (random() < 0.7) return;
      handle.dispose();
      crowds.length = 0;
      handle = await manyLights(renderer, scene);
    },
  ];

  async function freshPicture() {
    const fresh = makeRenderer();
    const { addCrowd } = await manyLights(fresh, scene);
    for (const { count, type, visible, positions, colors } of crowds) {
      const copy = Object.assign(addCrowd(count, { type, distance: 2, penumbra: 0.5 }), { visible });
      copy.positions.set(positions);
      copy.colors.set(colors);
    }
    const pixels = picture(fresh, stage);
    fresh.spy.release();
    return pixels;
  }

  const result = { failures: [], litChecks: 0 };
  for (let step = 1; step <= steps; step++) {
    await pick(ACTIONS)();
    const pixels = picture(renderer, stage);
    if (step % STEPS_BETWEEN_CHECKS) continue;
    const { worst, lit } = compare(pixels, await freshPicture());
    // The two may count positions from different origins, and so round differently.
    if (worst > 1) result.failures.push(`seed ${seed}, step ${step}: off by ${worst}`);
    if (lit > 0.02) result.litChecks++;
  }
  return result;
}
