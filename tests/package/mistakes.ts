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
