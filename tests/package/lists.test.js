// `scene.lights` and `scene.objects`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { usePage } from './page.js';

const { run } = usePage();

test('a list holds what the scene had when it was taken, whatever happens before it is read', async () => {
  const faults = await run(async () => {
    const { scene } = await start();
    let [seed, made, names] = [1, 0, []];
    const random = (below) => (seed = (seed * 1664525 + 1013904223) >>> 0) % 65_521 % below;
    const [taken, handles, faults] = [[], new Map(), []];
    scene.load({ version: 2 });
    for (let step = 0; step < 1500; step++) {
      const choice = random(40);
      if (choice < 25) {
        if (!names.some((name) => name.endsWith('g'))) scene.setGroup('g', {});
        const name = `${made++}${choice < 8 ? 'g' : ''}`;
        handles.set(scene.add(new SceneObject({ name, group: choice < 8 ? 'g' : undefined })), name);
        names = [...names, name];
      } else if (choice < 38 && names.length) {
        const index = random(names.length);
        scene.remove(scene.objects[index]);
        names = names.toSpliced(index, 1);
      } else if (names.some((name) => name.endsWith('g'))) {
        scene.setGroup('g', null);
        names = names.filter((name) => !name.endsWith('g'));
      }
      taken.push([scene.objects, names]);
      if (step % 300 === 299) {
        scene.load({ version: 2 });
        names = [];
      }
      const [list, expected] = taken[random(taken.length)];
      if (`${list.map((handle) => handles.get(handle))}` !== `${expected}`) faults.push(step);
    }
    return faults;
  });
  assert.deepEqual(faults, []);
});

test('a list is a frozen array, and the members of a removed group leave it', async () => {
  const seen = await run(async () => {
    const { scene } = await start();
    const [before, unread] = [[...scene.objects], scene.lights];
    scene.setGroup('boat', null);
    scene.setLightPositions(new Float32Array(3 * scene.lights.length).fill(1));
    const kept = scene.objects.every((object, index) => object === before[index]);
    const lengths = [scene.objects.length, scene.lights.length, unread.length];
    const dead = [before[3], unread[1]].map((handle) => refusal(() => handle.position));
    for (const object of scene.objects) scene.remove(object);
    return { kept, lengths, dead, left: scene.objects.length, isArray: Array.isArray(scene.lights), isFrozen: Object.isFrozen(scene.lights) };
  });
  const dead = ['object', 'light'].map((sort) => `not-found: this ${sort} was removed from the scene`);
  assert.deepEqual(seen, { kept: true, lengths: [3, 2, 3], dead, left: 0, isArray: true, isFrozen: true });
});

test('taking a list and reading one entry asks the wasm for one entry, however long it is', async () => {
  const handles = await run(async () => {
    const { scene } = await start();
    scene.load({ version: 2, objects: Array.from({ length: 2000 }, () => ({})) });
    const Real = Proxy;
    let made = 0;
    globalThis.Proxy = function (...given) {
      made += given[0] instanceof SceneObject;
      return new Real(...given);
    };
    for (let count = 0; count < 10; count++) scene.remove(scene.objects[scene.objects.length >> 1]);
    return made;
  });
  assert.equal(handles, 10);
});
