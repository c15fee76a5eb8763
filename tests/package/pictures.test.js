// The package as it is shipped, held to a ray caster.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { PNG } from 'pngjs';
import { usePage } from './page.js';
import { rayCaster } from './reference.js';

const [WIDTH, HEIGHT] = [200, 150];
let seed = 1;
const random = () => (seed = (seed * 1664525 + 1013904223) >>> 0) / 2 ** 32;
const between = (low, high) => low + (high - low) * random();
const image = (texel) => ({ width: 3, height: 2, data: Array.from({ length: 6 }, () => [...texel().map(Math.round), 255]).flat() });
const colorful = () => [between(90, 255), between(90, 255), between(90, 255)];
const IMAGES = { a: image(colorful), b: image(colorful), c: image(colorful), bumps: image(() => [between(90, 165), between(90, 165), 240]) };

const plain = { diffuse: [0.7, 0.6, 0.5], specular: [0.4, 0.4, 0.4], emissive: [0.02, 0.03, 0.04], shininess: 12, normalScale: 0.8 };
const maps = {
  diffuseMap: { image: 'a', scale: [1.5, 0.5], rotation: 30, offset: [0.2, 0.1] },
  specularMap: { image: 'b' },
  emissiveMap: { image: 'c', offset: [0.5, 0] },
  normalMap: { image: 'bumps' },
};
const cube = { shape: { type: 'box', size: [1.6, 1.4, 1.2] }, material: 'mapped' };
const lamp = (index) => ({
  type: index % 3 ? 'point' : 'spot',
  group: index % 2 ? 'hand' : undefined,
  position: [between(-4, 4), between(1, 3), between(-3, 4)],
  target: [between(-2, 2), 0, between(-2, 2)],
  color: [between(0.2, 1), between(0.2, 1), between(0.2, 1)],
  range: between(3, 5), attenuation: [0.5, 0.2, 1], innerAngle: 20, outerAngle: 50, intensity: 0.6,
});
const scene = (lamps) => ({
  version: 2,
  camera: { position: [0.3, 5.1, 6.2], target: [0, 0.4, 0], fovY: 50 },
  ambient: [0.02, 0.02, 0.03],
  groups: { arm: { position: [0.5, 0.2, 0], rotation: [0, 35, 8], scale: [1.2, 1, 0.8] }, hand: { group: 'arm', position: [0.4, 0.3, 0], rotation: [0, -20, 0] } },
  materials: { plain, mapped: { ...plain, ...maps } },
  objects: [
    { shape: { type: 'plane', width: 9, depth: 7 }, material: 'mapped', rotation: [0, 10, 0] },
    { ...cube, position: [-2.2, 1.1, 0.5], rotation: [25, 40, 15] },
    { ...cube, position: [0.2, 0.7, 1.9], rotation: [0, 30, 0], scale: [-1, 0.7, 1], tint: [1, 0.3, 0.1] },
    { ...cube, position: [1.5, 0.8, 0], rotation: [10, 0, 30], group: 'hand' },
    { shape: { type: 'sphere', radius: 0.9, segments: 192, rings: 96 }, material: 'plain', position: [-0.6, 1, -2.3], rotation: [50, 0, 20], group: 'arm' },
  ],
  lights: [{ type: 'directional', position: [1, 4, 3], color: [1, 0.9, 0.8], intensity: 0.35, shadow: true }, ...Array.from({ length: lamps }, (_, index) => lamp(index))],
});
const SCENES = [2, 12, 50].map(scene);

async function shoot([document, images, antialias, css, places]) {
  const renderer = await createRenderer(addCanvas(css), { antialias });
  const { scene } = renderer;
  const base64 = ({ width, height, data }) => ({ size: [width, height], data: btoa(String.fromCharCode(...data)) });
  scene.load({ ...document, images: Object.fromEntries(Object.entries(images).map(([name, image]) => [name, base64(image)])) });
  const picks = places.map(([x, y]) => renderer.pick(x, y)).map((hit) => hit && { ...hit, object: scene.objects.indexOf(hit.object), at: renderer.project(hit.point) });
  return { png: pixels(renderer), picks, draws: renderer.stats.draws };
}

const isNearEdge = (trace, x, y, reach) => [-1, 0, 1].some((i) => [-1, 0, 1].some((j) => trace(x + i * reach, y + j * reach).region !== trace(x, y).region));
const gap = (a, b) => Math.max(...a.map((value, axis) => Math.abs(value - b[axis])));

for (const rasterizer of ['llvmpipe', 'swiftshader']) {
  describe(rasterizer, () => {
    const { run } = usePage({}, rasterizer);
    const take = (document, antialias, places = []) => run(shoot, [document, IMAGES, antialias, `width:${WIDTH}px;height:${HEIGHT}px`, places]);

    for (const antialias of [false, true]) {
      test(`turned, mirrored, tinted and nested objects with every map, antialias ${antialias}`, async () => {
        for (const document of SCENES) {
          const { png, draws } = await take(document, antialias);
          const [{ data }, trace] = [PNG.sync.read(Buffer.from(png.split(',')[1], 'base64')), rayCaster(document, IMAGES, WIDTH, HEIGHT)];
          const places = Array.from({ length: WIDTH * HEIGHT }, (_, at) => [(at % WIDTH) + 0.5, Math.floor(at / WIDTH) + 0.5, at]);
          const off = places.filter(([x, y, at]) => at % 3 === 0 && gap(trace(x, y).color, data.subarray(4 * at)) > 3);
          const wrong = off.filter(([x, y]) => ![0.5, 1, 2].some((reach) => isNearEdge(trace, x, y, reach)));
          assert.deepEqual(wrong.slice(0, 5), [], `${wrong.length} pixels are wrong with ${document.lights.length} lights`);
          assert.ok(off.length < places.length / 3 / 10, `${off.length} pixels were let off as edges`);
          assert.equal(draws, 4);
        }
      });
    }

    test('a pick finds what the ray caster does, and projects back', async () => {
      const [document] = SCENES;
      const trace = rayCaster(document, IMAGES, WIDTH, HEIGHT);
      const places = Array.from({ length: 600 }, () => [between(0, WIDTH), between(0, HEIGHT)]).filter(([x, y]) => !isNearEdge(trace, x, y, 1));
      const { picks } = await take(document, false, places);
      places.forEach(([x, y], index) => {
        const [{ hit, point }, pick] = [trace(x, y), picks[index]];
        assert.equal(pick?.object, hit && document.objects.indexOf(hit.object));
        if (hit) assert.ok(Math.max(gap(pick.point, point), gap(pick.normal, hit.normal), gap(pick.at, [x, y]), Math.abs(pick.distance - hit.distance)) < 0.005);
      });
      assert.equal(new Set(picks.map((pick) => pick?.object)).size, 6);
    });
  });
}
