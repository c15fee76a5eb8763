import { vector } from './arrays.js';
import { failure, refuseKeys } from './errors.js';
import { loader } from './load.js';
import { linkOf } from './handle.js';
import { plain } from './plain.js';
import { Scene, hitFrom } from './scene.js';
import init, { Core } from './wasm/core.js';

/** @import { Chunks, Stats, View } from './types.js' */
/** @import { Light } from './members.js' */

/**
 * @typedef {object} RendererOptions
 * @property {boolean} [antialias] Smooths the edges of triangles. On unless it is false.
 * @property {number} [pixelRatio] Pixels for each CSS pixel. Unset, it follows the screen.
 */

const load = loader(init, new URL('./wasm/core_bg.wasm', import.meta.url));

/**
 * Loads the wasm, if it is not loaded yet, and takes the canvas's WebGL2 context.
 * @param {HTMLCanvasElement | OffscreenCanvas | null} canvas Null, from a selector that found nothing, gets an error.
 * @param {RendererOptions} [options]
 * @returns {Promise<Renderer>}
 */
export async function createRenderer(canvas, { antialias, pixelRatio, ...rest } = {}) {
  if (!canvas?.getContext) throw failure('invalid', `expected a canvas, got ${canvas}`);
  refuseKeys(rest);
  antialias = antialias !== false;
  const loading = load();
  /** @param {Event} event */
  const keepRestorable = (event) => event.preventDefault();
  canvas.addEventListener('webglcontextlost', keepRestorable);
  try {
    // The driver takes about as long to start as the wasm to arrive, and the wasm then gets this same context.
    canvas.getContext('webgl2', { antialias });
  } catch {
    // The wasm says why there is none.
  }
  try {
    await loading;
    return new Renderer(canvas, antialias, pixelRatio);
  } finally {
    canvas.removeEventListener('webglcontextlost', keepRestorable);
  }
}

/**
 * Draws one scene on one canvas. Once it has drawn, it draws again by itself only when the canvas is resized, the
 * last image is decoded or the context is restored.
 */
export class Renderer {
  /** @type {Core | undefined} */
  #core;
  #scene;
  #canvas;
  #life = new AbortController();
  #hasDrawn = false;
  /** @type {ResizeObserver | undefined} */
  #resizes;

  /**
   * Made by `createRenderer`.
   * @param {HTMLCanvasElement | OffscreenCanvas} canvas
   * @param {boolean} antialias
   * @param {number} [pixelRatio]
   */
  constructor(canvas, antialias, pixelRatio) {
    this.#core = new Core(canvas, antialias, pixelRatio, () => this.#redraw());
    this.#scene = new Scene(() => this.#live());
    this.#canvas = /** @type {HTMLCanvasElement} */ (canvas);
    if ('style' in canvas) {
      this.#resizes = new ResizeObserver(() => this.#core?.is_resized() && this.#redraw());
      this.#resizes.observe(canvas);
    }
  }

  /** What it draws. */
  get scene() {
    return this.#scene;
  }

  /** What it draws on. */
  get canvas() {
    return this.#canvas;
  }

  /** Aborts when it is disposed, for listeners that should go with it. */
  get signal() {
    return this.#life.signal;
  }

  /**
   * What the last frame took.
   * @returns {Stats}
   */
  get stats() {
    return JSON.parse(this.#live().stats());
  }

  /** Fits the canvas to its size on the page and draws now. While the context is lost it does nothing. */
  render() {
    this.#live().render();
    this.#hasDrawn = true;
  }

  /**
   * Resolves when every image is decoded and the programs that the scene needs are compiled, so that the next
   * `render()` is whole and does not stall. Rejects with the name of an image that cannot be decoded.
   * @returns {Promise<void>}
   */
  async ready() {
    await this.#live().ready();
  }

  /**
   * The surface that shows at a place on the canvas, or null. See `scene.raycast`.
   * @param {number} x CSS pixels from the left, as in an event's `offsetX`
   * @param {number} y CSS pixels from the top
   */
  pick(x, y) {
    return hitFrom(this.#scene, this.#live().pick(x, y));
  }

  /**
   * Where a point in the world shows on the canvas.
   * @param {ArrayLike<number>} point
   * @returns {[number, number] | null} CSS pixels from the top left, or null behind the eye
   */
  project(point) {
    const [x, y] = this.#live().project(...vector('point', point));
    return x === undefined ? null : [x, y];
  }

  /** Starts to compile what the last frame would need with any other number of lights, without waiting. */
  warmUp() {
    this.#live().warm_up();
  }

  /**
   * Shows the lit scene, or one part of the work.
   * @param {View} view
   */
  setView(view) {
    this.#live().set_view(plain(view));
  }

  /**
   * Shows each light as a dot, and the direction, range and cone of one.
   * @param {boolean} dots
   * @param {Light} [selected]
   */
  setMarkers(dots, selected) {
    this.#live().set_markers(dots, selected && linkOf(selected)?.id);
  }

  /**
   * Adds GLSL of your own to every material. An error names the chunk and the line, and changes nothing.
   * @param {Partial<Chunks>} chunks
   */
  setChunks(chunks) {
    this.#live().set_chunks(plain(chunks));
  }

  /** Sets the `vec4 uParams` that chunks can read. */
  setParams(x = 0, y = 0, z = 0, w = 0) {
    this.#live().set_params(x, y, z, w);
  }

  /** Frees all that it holds. The canvas can be used again. */
  dispose() {
    this.#life.abort();
    this.#resizes?.disconnect();
    this.#core?.free();
    this.#core = undefined;
  }

  #live() {
    if (!this.#core) throw failure('disposed', 'this renderer was disposed');
    return this.#core;
  }

  #redraw() {
    if (this.#hasDrawn && this.#core) this.render();
  }
}
