// What the types must accept, and what they must refuse.
import { createRenderer, PointLight, type SceneDocument } from 'manylights';
import { exportGlb, importModel } from 'manylights/formats';
import { layoutOf } from 'manylights/std140';

const renderer = await createRenderer(document.createElement('canvas'), { antialias: true });
const { scene } = renderer;
const saved: SceneDocument = { version: 1, materials: { clay: { diffuse: '#c8a080' } }, lights: [{ type: 'spot', shadow: true }] };
scene.load(saved);
scene.load(scene.toJSON());
const lamp: PointLight = scene.add(new PointLight({ position: new Float32Array(3), color: [1, 0, 0] }));
lamp.position[0] = renderer.stats.lights;
lamp.color = '#ffaa55';
scene.camera = { fovY: 30 };
scene.camera.position[1] = (await importModel(scene, [])).triangles + (await exportGlb(scene)).length + (await layoutOf(''))[0].size;

const hit = renderer.pick(1, 2) ?? scene.raycast([0, 1, 0], new Float32Array(3));
if (hit) {
  hit.object.scale[0] = hit.point[1];
  hit.object.scale = 2;
  hit.object.rotation = [0, 0, 0, 1];
  hit.object.set({ tint: 0xff8800, scale: 2 });
  scene.frame(hit.object);
}
scene.setGroup('arm', { scale: [1, 2, 1], group: scene.copyGroup('body') });
scene.setLightIntensities([scene.bounds('arm')?.max[1] ?? 0], lamp);
scene.setImage('screen', document.createElement('video'));

// @ts-expect-error
scene.frame(7);
// @ts-expect-error
lamp.intensty = 2;
// @ts-expect-error
lamp.range = 'far';
// @ts-expect-error
scene.add(new PointLight({ colour: '#fff' }));
// @ts-expect-error
scene.load({ lights: [] });
// @ts-expect-error
scene.toneMapping = 'aces';
