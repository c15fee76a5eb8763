// Finds a scene's lights, and hands them to the Rust that packs them.
import { failure } from './errors.js';
import { Gpu } from './three-gpu.js';
import { View } from './three-view.js';
import { Lights } from './wasm/three.js';

/** @typedef {import('./three-crowd.js').Crowd} Crowd */

const MOST_LIGHTS = 65_536;
/** Of `ThreeLight`, in src/js/three.rs. */
const WORDS = 16;
/** How far the camera may stray before positions are counted from a nearer origin, which keeps 32 bits precise. */
const STRAY = 1024;

/** One scene's lights, as one renderer draws them. */
export class SceneLights {
  handles = 0;
  /** @type {Set<Crowd>} */
  crowds = new Set();
  packed = new Lights();
  /** Where the packed positions are counted from. */
  origin = [0, 0, 0];
  /** The `Object3D`s that are ours. @type {any[]} */
  #found = [];
  /** The layers of each, while it is hidden. @type {number[]} */
  #masks = [];
  #isHidden = false;
  #counts = { lights: 0, endless: 0, invalid: 0, stock: 0 };
  /** @type {Set<any>} */
  #unlit = new Set();
  #warnedOf = new WeakSet();
  /** One for each depth of nested `render` calls, so that a mirror leaves the main view's cells alone. @type {View[]} */
  #views = [];
  #depth = 0;
  /** @type {Gpu | undefined} */
  #gpu;

  /**
   * @param {any} renderer
   * @param {WebAssembly.Memory} memory
   */
  constructor(renderer, memory) {
    this.renderer = renderer;
    this.memory = memory;
  }

  stats() {
    return { ...this.#counts, unlitMaterials: [...this.#unlit].map((material) => material.name || material.type) };
  }

  /** @param {any} material */
  reportUnlit(material) {
    this.#unlit.add(material);
    if (this.#warnedOf.has(material)) return;
    this.#warnedOf.add(material);
    console.warn(`manylights: cannot add point and spot lights to the shader of "${material.name || material.type}"`);
  }

  /** Refuses a crowd of this size unless it fits. @param {number} count */
  checkRoom(count) {
    if (!Number.isInteger(count) || count < 0) throw failure('invalid', `count: must be a whole number, got ${count}`);
    checkCount(this.#count() + count);
  }

  /** What was found, and every crowd: one that is hidden keeps its room. */
  #count() {
    return [...this.crowds].reduce((sum, crowd) => sum + crowd.count, this.#found.length);
  }

  /** At the start of a `render` call. */
  enter() {
    if (!this.#depth++) this.#unlit.clear();
  }

  leave() {
    // It may have been disposed in the middle of the frame.
    if (!--this.#depth && !this.handles) this.dispose();
  }

  /** @type {(root: any, camera: any) => void} */
  find(root, camera) {
    const found = this.#found;
    let [count, stock] = [0, 0];
    const search = (/** @type {any[]} */ objects) => {
      for (let at = 0; at < objects.length; at++) {
        const object = objects[at];
        if (object.visible === false) continue;
        if (object.isLight) {
          if (object.isPointLight || object.isSpotLight) {
            if (object.castShadow || object.map) stock++;
            else found[count++] = object;
          }
        } else if (object.isLOD && object.autoUpdate && object.layers.test(camera.layers)) {
          // It chooses which of its children show.
          object.update(camera);
        }
        if (object.children.length) search(object.children);
      }
    };
    search([root]);
    found.length = count;
    this.#counts.stock = stock;
    // Here three.js has not yet begun its frame, so an error leaves it as it was.
    checkCount(this.#count());
  }

  /** Takes what was found off every layer, where three.js does not see it. */
  hide() {
    const [found, masks] = [this.#found, this.#masks];
    for (let at = 0; at < found.length; at++) {
      masks[at] = found[at].layers.mask;
      found[at].layers.mask = 0;
    }
    this.#isHidden = true;
  }

  show() {
    if (!this.#isHidden) return;
    this.#isHidden = false;
    // Backwards, in case a light was found twice.
    for (let at = this.#found.length; at--; ) this.#found[at].layers.mask = this.#masks[at];
  }

  /** Packs what was found, uploads it if it changed, and culls it for a camera. @param {any} camera */
  prepare(camera) {
    const eye = camera.matrixWorld.elements.slice(12, 15);
    if (this.origin.some((value, axis) => Math.abs(value - eye[axis]) > STRAY)) this.origin = eye.map(Math.round);
    // r182 keeps a camera's scale in its view, where distances are measured. So a large camera's lights reach further.
    const scale = 1 / Math.hypot(...camera.matrixWorldInverse.elements.slice(0, 3));
    this.#pack(scale > 1.0001 ? scale : 1);
    if (this.#gpu?.state !== this.renderer.state) this.#gpu = new Gpu(this.renderer, this.memory);
    const view = (this.#views[this.#depth - 1] ??= new View(this));
    view.start(/** @type {Gpu} */ (this.#gpu), camera);
    return view;
  }

  /** @param {number} stretch */
  #pack(stretch) {
    const crowds = [...this.crowds].filter((crowd) => crowd.visible);
    const count = crowds.reduce((sum, crowd) => sum + crowd.count, this.#found.length);
    const address = this.packed.reserve(count);
    const floats = new Float32Array(this.memory.buffer, address, count * WORDS);
    const integers = new Int32Array(this.memory.buffer, address, count * WORDS);
    let at = writeObjects(this.#found, this.origin, floats, integers);
    for (const crowd of crowds) at = writeCrowd(crowd, this.origin, floats, integers, at);
    this.packed.pack(stretch);
    Object.assign(this.#counts, { lights: count, endless: this.packed.endless, invalid: this.packed.invalid });
  }

  dispose() {
    if (this.#depth) return;
    this.#views.forEach((view) => view.dispose());
    this.#gpu?.dispose();
    this.packed.free();
    this.#found = [];
    this.#unlit.clear();
    this.#counts = { lights: 0, endless: 0, invalid: 0, stock: 0 };
  }
}

/** @param {number} count */
function checkCount(count) {
  if (count > MOST_LIGHTS) throw failure('limit', `${count} lights are past the limit of ${MOST_LIGHTS}`);
}

/** @type {(lights: any[], origin: number[], floats: Float32Array, integers: Int32Array) => number} */
function writeObjects(lights, [x, y, z], floats, integers) {
  let at = 0;
  for (const light of lights) {
    const { elements: place } = light.matrixWorld;
    floats[at] = place[12] - x;
    floats[at + 1] = place[13] - y;
    floats[at + 2] = place[14] - z;
    floats[at + 3] = light.distance;
    floats[at + 4] = light.color.r;
    floats[at + 5] = light.color.g;
    floats[at + 6] = light.color.b;
    floats[at + 7] = light.intensity;
    floats[at + 8] = light.decay;
    integers[at + 9] = light.layers.mask;
    integers[at + 10] = light.isSpotLight ? 1 : 0;
    if (light.isSpotLight) {
      const { elements: target } = light.target.matrixWorld;
      floats[at + 11] = light.angle;
      floats[at + 12] = target[12] - place[12];
      floats[at + 13] = target[13] - place[13];
      floats[at + 14] = target[14] - place[14];
      floats[at + 15] = light.penumbra;
    }
    at += WORDS;
  }
  return at;
}

/** @type {(crowd: Crowd, origin: number[], floats: Float32Array, integers: Int32Array, at: number) => number} */
function writeCrowd(crowd, origin, floats, integers, at) {
  const { count, positions, colors, intensities, distances, decays, directions, angles, penumbras, layers } = crowd;
  const isSpot = crowd.type === 'spot';
  for (let light = 0; light < count; light++, at += WORDS) {
    for (let axis = 0; axis < 3; axis++) {
      floats[at + axis] = positions[3 * light + axis] - origin[axis];
      floats[at + 4 + axis] = colors[3 * light + axis];
      if (isSpot) floats[at + 12 + axis] = directions[3 * light + axis];
    }
    floats[at + 3] = distances[light];
    floats[at + 7] = intensities[light];
    floats[at + 8] = decays[light];
    integers[at + 9] = layers.mask;
    integers[at + 10] = isSpot ? 1 : 0;
    if (isSpot) {
      floats[at + 11] = angles[light];
      floats[at + 15] = penumbras[light];
    }
  }
  return at;
}
