// Runs in the page: renderers, a small scene, and the comparing of pictures.
import { manyLights } from 'manylights/three';
import * as THREE from 'three';
import { Spy } from '../browser/spy.js';

export { THREE, manyLights };
export const [WIDTH, HEIGHT] = [128, 96];

export function seeded(state) {
  return () => (state = (state * 1664525 + 1013904223) >>> 0) / 2 ** 32;
}

/** A renderer at WebGL2's smallest limits, whose calls its `spy` counts. */
export function makeRenderer({ antialias = false, ...options } = {}) {
  const spy = Object.assign(new Spy(WIDTH, HEIGHT, antialias), { textureUnits: 32 });
  const renderer = new THREE.WebGLRenderer({ canvas: spy.canvas, context: spy.canvas.getContext('webgl2'), ...options });
  renderer.setViewport(0, 0, WIDTH, HEIGHT);
  return Object.assign(renderer, { spy });
}

/** It keeps a little above the floor. */
export function randomLight(random, { isSpot = random() < 0.5, distance = 2 + 4 * random() } = {}) {
  const across = () => 10 * random() - 5;
  const color = new THREE.Color(random(), random(), random());
  const light = !isSpot ? new THREE.PointLight(color, 6, distance) : new THREE.SpotLight(color, 12, distance, 0.3 + 1.2 * random(), 0.1 + 0.9 * random());
  light.position.set(across(), 0.8 + 1.5 * random(), across());
  light.decay = [2, 2, 1, 0.5][Math.floor(4 * random())];
  light.target?.position.set(light.position.x + 0.2 * across(), 0, light.position.z + 0.2 * across());
  light.target?.updateMatrixWorld();
  return light;
}

/** A floor and five balls under some lights. */
export function makeStage({ count = 10, material = new THREE.MeshLambertMaterial(), seed = 1 } = {}) {
  const [scene, random] = [new THREE.Scene(), seeded(seed)];
  const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 100);
  camera.position.set(1, 6, 9);
  camera.lookAt(0, 0, 0);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(14, 14).rotateX(-Math.PI / 2), material);
  const balls = [-4, -2, 0, 2, 4].map((x) => new THREE.Mesh(new THREE.SphereGeometry(0.7, 16, 8).translate(x, 0.7, x % 4), material));
  const lights = Array.from({ length: count }, (_, index) => randomLight(random, { isSpot: index % 2 === 1 }));
  scene.add(floor, ...balls, ...lights);
  return { scene, camera, floor, balls, lights, material, random };
}

export function picture(renderer, { scene, camera, draw = () => renderer.render(scene, camera) }) {
  draw(renderer);
  return renderer.spy.pixels();
}

/** The largest difference in any channel, and the share of the expected picture that is neither dark nor white. */
export function compare(pixels, expected) {
  const worst = pixels.reduce((most, value, at) => Math.max(most, Math.abs(value - expected[at])), 0);
  return { worst, lit: expected.filter((value, at) => at % 4 === 1 && value > 20 && value < 255).length / (WIDTH * HEIGHT) };
}

/** Two renderers of one stage: `ours` has the plug-in. `check` compares what they draw now. */
export async function makePair(stage) {
  const [ours, stock] = [makeRenderer(stage.options), makeRenderer(stage.options)];
  const handle = await manyLights(ours, stage.scene);
  return { ours, stock, handle, check: () => compare(picture(ours, stage), picture(stock, stage)) };
}

export async function refusal(action) {
  try {
    await action();
  } catch (error) {
    return `${error.code}: ${error.message}`;
  }
}
