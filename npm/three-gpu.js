// The plug-in's GL objects, and the two passes that fill a view's texture. three.js keeps a record of the context's
// state, so each change here either goes through that record or is put back.
import { failure } from './errors.js';
import { glsl } from './three-shader.js';

/** @typedef {{ texture: WebGLTexture, rows: number, framebuffer?: WebGLFramebuffer }} Target */
/** @typedef {{ unit: number, width: number, words: 1 | 4 }} Shape A texel is one word of 16 bits, or four of 32. */

/** As in src/lighting/clusters and src/blocks/light_props.rs. */
const [ROW, LIGHT_ROW] = [2048, 256 * 7];

/** The states whose colour mask is locked, as by a mask pass. */
const locked = new WeakSet();

/** three.js does not say whether the mask is locked, and asking the driver for it in every frame would stall. @param {any} state */
export function watchColorLock(state) {
  const { setLocked } = state.buffers.color;
  state.buffers.color.setLocked = (/** @type {boolean} */ isLocked) => {
    locked[isLocked ? 'add' : 'delete'](state);
    setLocked(isLocked);
  };
}

/** It lasts as long as three.js's `state`, which a lost context takes with it. */
export class Gpu {
  #renderer;
  #memory;
  #buffer;
  #vertexArray;
  #gather;
  #mark;
  /** Of the lights in the buffer. */
  #version = -1;
  /** @type {Record<'uBufferTexels' | 'uBricks' | 'uLists' | 'cells', Shape>} */
  #shapes;
  /** What the passes read. @type {Partial<Record<'uBufferTexels' | 'uBricks' | 'uLists', Target>>} */
  #inputs = {};
  /** @type {Set<Target>} */
  #targets = new Set();

  /**
   * @param {any} renderer
   * @param {WebAssembly.Memory} memory
   */
  constructor(renderer, memory) {
    /** @type {WebGL2RenderingContext} */
    const gl = (this.gl = renderer.getContext());
    this.state = renderer.state;
    this.#renderer = renderer;
    this.#memory = memory;
    // three.js counts units up from 0. WebGL2 promises 32, of which a fragment shader may use any 16.
    const unit = (this.unit = 30);
    this.#shapes = {
      cells: { unit, width: ROW, words: 4 },
      uBufferTexels: { unit: unit - 1, width: LIGHT_ROW, words: 4 },
      uBricks: { unit: unit - 2, width: ROW, words: 4 },
      uLists: { unit: unit - 3, width: ROW, words: 1 },
    };
    this.#buffer = gl.createBuffer();
    this.#vertexArray = gl.createVertexArray();
    this.#gather = this.#link(glsl().gather, ['uViewFromWorld', 'uFirstRow']);
    this.#mark = this.#link(glsl().mark, ['uPageTable']);
  }

  /**
   * Brings a view's texture up to date, or makes it.
   * @param {Target | undefined} old
   * @param {{ version: number, address(): number, size(): number }} lights
   * @param {Uint32Array} layout From `Cells::layout`, in src/js/three.rs.
   * @param {number[]} viewFromWorld
   * @param {boolean} cellsChanged Otherwise only colours did.
   */
  fill(old, lights, layout, viewFromWorld, cellsChanged) {
    const { gl, state } = this;
    const [maskWidth, maskRows, bricks, brickTexels, brickRow, lists, listed, pageTable, gatheredTexels, gatheredRow] = layout;
    const gatheredRows = Math.ceil(gatheredTexels / ROW);
    const restore = this.#takeContext();
    try {
      this.#upload(lights);
      // Views share the inputs, so the lists go up again even for a new colour.
      this.#input('uLists', listed);
      this.#write(this.#shapes.uLists, lists, listed, 0);
      if (cellsChanged) {
        this.#input('uBricks', brickTexels);
        this.#write(this.#shapes.uBricks, bricks, brickTexels, 0);
      }
      const target = this.#bind(old, this.#shapes.cells, gatheredRow + gatheredRows);
      if (cellsChanged) this.#write(this.#shapes.cells, bricks, brickTexels, brickRow);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, (target.framebuffer ??= gl.createFramebuffer()));
      if (target !== old) gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);

      state.useProgram(this.#gather.program);
      gl.uniformMatrix4fv(this.#gather.uniforms[0], false, viewFromWorld);
      gl.uniform1i(this.#gather.uniforms[1], gatheredRow);
      this.#cover(gatheredRow, Math.min(gatheredTexels, ROW), gatheredRows);
      if (cellsChanged) {
        state.useProgram(this.#mark.program);
        gl.uniform1i(this.#mark.uniforms[0], pageTable);
        this.#cover(0, maskWidth, maskRows);
      }
      return target;
    } finally {
      restore();
    }
  }

  dispose() {
    const { gl } = this;
    // Those of a context that was lost and restored are gone, and naming them is an error.
    if (this.state !== this.#renderer.state) return;
    this.#targets.forEach((target) => this.#delete(target));
    for (const { program } of [this.#gather, this.#mark]) gl.deleteProgram(program);
    gl.deleteBuffer(this.#buffer);
    gl.deleteVertexArray(this.#vertexArray);
  }

  /** Sets the context up for our uploads and passes, and returns what puts it back. */
  #takeContext() {
    const { gl, state } = this;
    const unpacking = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((name) => gl.getParameter(name));
    const switches = [gl.SCISSOR_TEST, gl.CULL_FACE, gl.BLEND].filter((name) => gl.isEnabled(name));
    const [framebuffer, vertexArray, viewport] = [gl.DRAW_FRAMEBUFFER_BINDING, gl.VERTEX_ARRAY_BINDING, gl.VIEWPORT].map((name) => gl.getParameter(name));
    /** @type {[boolean, boolean, boolean, boolean] | false} */
    const mask = locked.has(state) && gl.getParameter(gl.COLOR_WRITEMASK);
    unpacking.forEach((name) => gl.pixelStorei(name, false));
    switches.forEach((name) => gl.disable(name));
    gl.bindVertexArray(this.#vertexArray);
    if (mask) gl.colorMask(true, true, true, true);
    else state.buffers.color.setMask(true);
    return () => {
      unpacking.forEach((name) => gl.pixelStorei(name, true));
      switches.forEach((name) => gl.enable(name));
      gl.bindVertexArray(vertexArray);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      if (viewport) gl.viewport(viewport[0], viewport[1], viewport[2], viewport[3]);
      if (mask) gl.colorMask(...mask);
    };
  }

  /** @param {{ version: number, address(): number, size(): number }} lights */
  #upload(lights) {
    const { gl } = this;
    const texels = lights.size() / 16;
    this.#input('uBufferTexels', texels);
    if (this.#version === lights.version) return;
    this.#version = lights.version;
    gl.bindBuffer(gl.UNIFORM_BUFFER, this.#buffer);
    // The one upload.
    gl.bufferData(gl.UNIFORM_BUFFER, new Uint8Array(this.#memory.buffer, lights.address(), lights.size()), gl.DYNAMIC_DRAW);
    gl.bindBuffer(gl.UNIFORM_BUFFER, null);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, this.#buffer);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, Math.min(texels, LIGHT_ROW), Math.ceil(texels / LIGHT_ROW), gl.RGBA_INTEGER, gl.UNSIGNED_INT, 0);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  }

  /** Binds one, with room for this many texels. @param {'uBufferTexels' | 'uBricks' | 'uLists'} name @param {number} texels */
  #input(name, texels) {
    this.#inputs[name] = this.#bind(this.#inputs[name], this.#shapes[name], Math.ceil(texels / this.#shapes[name].width));
  }

  /** Binds a texture, or an empty new one if it lacks rows. @param {Target | undefined} old @param {Shape} shape @param {number} rows */
  #bind(old, { unit, width, words }, rows) {
    const { gl, state } = this;
    /** @type {Target} */
    const target = old && old.rows >= rows ? old : { texture: gl.createTexture(), rows: 2 ** Math.ceil(Math.log2(rows || 1)) };
    state.activeTexture(gl.TEXTURE0 + unit);
    state.bindTexture(gl.TEXTURE_2D, target.texture, gl.TEXTURE0 + unit);
    if (target === old) return target;
    if (old) this.#delete(old);
    this.#targets.add(target);
    gl.texStorage2D(gl.TEXTURE_2D, 1, words === 1 ? gl.R16UI : gl.RGBA32UI, width, target.rows);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    return target;
  }

  /** Fills the bound texture from the module's memory. @param {Shape} shape @param {number} address @param {number} texels @param {number} firstRow */
  #write({ width, words }, address, texels, firstRow) {
    const { gl } = this;
    const [Words, format, type] = words === 1 ? [Uint16Array, gl.RED_INTEGER, gl.UNSIGNED_SHORT] : [Uint32Array, gl.RGBA_INTEGER, gl.UNSIGNED_INT];
    const data = new Words(this.#memory.buffer, address, texels * words);
    const [rows, rest] = [Math.floor(texels / width), texels % width];
    if (rows) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, firstRow, width, rows, format, type, data.subarray(0, rows * width * words));
    if (rest) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, firstRow + rows, rest, 1, format, type, data.subarray(rows * width * words));
  }

  /** @param {number} firstRow @param {number} width @param {number} rows */
  #cover(firstRow, width, rows) {
    if (!rows) return;
    this.gl.viewport(0, firstRow, width, rows);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }

  /** @param {Target} target */
  #delete(target) {
    this.#targets.delete(target);
    this.gl.deleteTexture(target.texture);
    if (target.framebuffer) this.gl.deleteFramebuffer(target.framebuffer);
  }

  /** @param {string} fragment @param {string[]} uniforms */
  #link(fragment, uniforms) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [stage, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, glsl().cover], [gl.FRAGMENT_SHADER, fragment]])) {
      const shader = gl.createShader(stage);
      if (!shader) break;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) throw failure('shader', `a shader failed: ${gl.getProgramInfoLog(program)}`);
    this.state.useProgram(program);
    for (const [name, { unit }] of Object.entries(this.#shapes)) gl.uniform1i(gl.getUniformLocation(program, name), unit);
    return { program, uniforms: uniforms.map((name) => gl.getUniformLocation(program, name)) };
  }
}
