// The cells that one camera sees a scene's lights through.
import * as three from 'three';
import { PREFIX } from './three-shader.js';
import { Cells } from './wasm/three.js';

/** @typedef {import('./three-gpu.js').Gpu} Gpu */

/** Where each of three.js's programs takes its rows, and which it has. @type {WeakMap<WebGLProgram, { location: WebGLUniformLocation | null, rows?: Float32Array }>} */
const programs = new WeakMap();

export class View {
  /** @type {any} */
  camera;
  #lights;
  #cells = new Cells();
  /** @type {Gpu} */
  #gpu = /** @type {any} */ (undefined);
  /** @type {import('./three-gpu.js').Target | undefined} */
  #target;
  /** Of the lights in the target. */
  #version = -1;
  #layers = 0;
  /** @type {Float32Array} */
  #rows = new Float32Array();
  /** A `ThreeCamera`, of src/js/three.rs. */
  #numbers = new Float32Array(34);
  #matrix = new three.Matrix4();
  #viewport = new three.Vector4();

  /** @param {import('./three-lights.js').SceneLights} lights */
  constructor(lights) {
    this.#lights = lights;
  }

  /** @type {(gpu: Gpu, camera: any) => void} */
  start(gpu, camera) {
    if (gpu !== this.#gpu) [this.#gpu, this.#target] = [gpu, undefined];
    // As in three.js, an array of cameras has one set of lights.
    this.#layers = camera.layers.mask;
    this.aim(camera.cameras?.[0] ?? camera);
  }

  /** Brings the cells up to date for a camera. @param {any} camera */
  aim(camera) {
    const { renderer, packed, origin } = this.#lights;
    this.camera = camera;
    const { elements: worldFromView } = this.#matrix.copy(camera.matrixWorldInverse).invert();
    origin.forEach((value, axis) => (worldFromView[12 + axis] -= value));
    // three.js knows of no viewport until `setSize` is called, and gives a width of 0.
    const { z: width, w: height } = camera.viewport ?? renderer.getCurrentViewport(this.#viewport);
    this.#numbers.set(camera.projectionMatrix.elements);
    this.#numbers.set(worldFromView, 16);
    this.#numbers.set(width ? [width, height] : [renderer.domElement.width, renderer.domElement.height], 32);
    const cellsChanged = this.#cells.update(packed, this.#numbers, this.#layers) || !this.#target;
    if (!cellsChanged && this.#version === packed.version) return;
    this.#version = packed.version;
    this.#rows = this.#cells.rows();
    this.#target = this.#gpu.fill(this.#target, packed, this.#cells.layout(), this.#matrix.invert().elements, cellsChanged);
  }

  /** Gives the cells to the program in use. @param {WebGLProgram} program */
  bind(program) {
    const { gl, state, unit } = this.#gpu;
    let known = programs.get(program);
    if (!known) {
      // One that failed to link has no uniforms to ask for, and three.js has said why.
      const find = (/** @type {string} */ name) => (gl.getProgramParameter(program, gl.LINK_STATUS) ? gl.getUniformLocation(program, PREFIX + name) : null);
      programs.set(program, (known = { location: find('uRows') }));
      gl.uniform1i(find('uBricks'), unit);
    }
    if (known.rows !== this.#rows) gl.uniform4fv(known.location, (known.rows = this.#rows));
    state.bindTexture(gl.TEXTURE_2D, this.#target?.texture, gl.TEXTURE0 + unit);
  }

  dispose() {
    this.#cells.free();
  }
}
