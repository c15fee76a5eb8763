import * as three from 'three';
import { failure } from './errors.js';
import { loader } from './load.js';
import { makeCrowd } from './three-crowd.js';
import { hook } from './three-hooks.js';
import { SceneLights } from './three-lights.js';
import { addWalk } from './three-shader.js';
import init from './wasm/three.js';

/** @typedef {import('./three-crowd.js').Crowd} Crowd */
/** @typedef {import('./three-crowd.js').CrowdOptions} CrowdOptions */

/**
 * @typedef {object} Stats
 * @property {number} lights The visible point and spot lights that are ours, crowds included.
 * @property {number} endless Those of them with no `distance`, which every pixel walks.
 * @property {number} invalid Those of them that are dark because one of their numbers is NaN or infinite.
 * @property {number} stock The point and spot lights that stay with three.js, for their shadow or map.
 * @property {string[]} unlitMaterials The name, or else the type, of each drawn material that our lights do not reach.
 */

/**
 * @typedef {object} ManyLights
 * @property {Stats} stats As of the last `renderer.render` of the scene.
 * @property {(count: number, options?: CrowdOptions) => Crowd} addCrowd Adds lights that are rows of typed arrays, with no `Object3D` each.
 * @property {() => void} dispose Gives the scene's lights back to three.js, and removes the crowds.
 */

const OLDEST_REVISION = 182;
const load = loader(init, new URL('./wasm/three_bg.wasm', import.meta.url));

/**
 * From now on, manylights culls and shades the scene's point and spot lights whenever this renderer draws it.
 * Those with a shadow or a map stay with three.js. Each call has a handle of its own; the lights go back to three.js
 * when the last is disposed.
 * @param {{ render: Function, getContext: Function }} renderer A `THREE.WebGLRenderer`.
 * @param {{ isScene: boolean }} scene A `THREE.Scene`.
 * @returns {Promise<ManyLights>}
 */
export async function manyLights(renderer, scene) {
  refuseUnlessServed(renderer, scene);
  const { memory } = /** @type {{ memory: WebAssembly.Memory }} */ (await load());
  const scenes = hook(renderer);
  const lights = scenes.get(scene) ?? new SceneLights(renderer, memory);
  scenes.set(scene, lights);
  lights.handles++;
  /** @type {Set<Crowd> | undefined} */
  let crowds = new Set();
  return {
    get stats() {
      return lights.stats();
    },
    addCrowd(count, options) {
      if (!crowds) throw failure('disposed', 'these lights were disposed');
      lights.checkRoom(count);
      const crowd = makeCrowd(count, options, () => [crowds, lights.crowds].forEach((set) => set?.delete(crowd)));
      for (const set of [crowds, lights.crowds]) set.add(crowd);
      return crowd;
    },
    dispose() {
      if (!crowds) return;
      crowds.forEach((crowd) => crowd.remove());
      crowds = undefined;
      if (--lights.handles) return;
      scenes.delete(scene);
      lights.dispose();
    },
  };
}

/** @type {(renderer: any, scene: any) => void} */
function refuseUnlessServed(renderer, scene) {
  if (renderer?.isWebGPURenderer) throw failure('unsupported', 'renderer: a WebGPURenderer cannot be served, even with forceWebGL. Use a WebGLRenderer');
  if (!renderer?.isWebGLRenderer) throw failure('invalid', 'renderer: must be a THREE.WebGLRenderer');
  if (!scene?.isScene) throw failure('invalid', 'scene: must be a THREE.Scene');
  const revision = parseInt(three.REVISION);
  // The renderer may be from a second copy of three.js, whose shaders are not the ones that are read here.
  const drawnBy = parseInt(renderer.domElement.dataset?.engine?.replace('three.js r', '') ?? revision);
  const oldest = Math.min(revision, drawnBy);
  if (oldest < OLDEST_REVISION) throw failure('unsupported', `three.js r${oldest} is too old: r${OLDEST_REVISION} or newer is needed`);
  if (drawnBy !== revision) throw failure('unsupported', `the renderer is from three.js r${drawnBy}, but "three" is r${revision}: keep one copy`);
  if (!addWalk(three.ShaderLib.standard, { declarations: '', walk: '' }) || !renderer.state?.setMaterial || !renderer.properties) {
    throw failure('unsupported', `three.js r${revision} lights its materials in a way that this release of manylights does not know`);
  }
}
