// Watches a canvas's WebGL2 context, and holds it to the smallest limits that the specification allows.

const LIMITS = { MAX_UNIFORM_BLOCK_SIZE: 16384, UNIFORM_BUFFER_OFFSET_ALIGNMENT: 256, MAX_TEXTURE_SIZE: 2048, MAX_RENDERBUFFER_SIZE: 2048, MAX_TEXTURE_IMAGE_UNITS: 16, MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32 };

// The clock moves only when a test says so.
let now = 0;
Date.now = () => now;

export class Spy {
  #gl;
  #loser;
  #calls = new Map();
  #faults = [];
  #uploaded;
  /** Unset, the driver cannot compile in the background. */
  #isCompiling;
  live = 0;
  /** Both stages together are promised 32, but the renderer keeps to one stage's. */
  textureUnits = 16;
  /** What the driver calls itself, if not the truth. */
  driverName;
  /** Whether the programs that draw only depth come out a few steps nearer, as where `invariant` is ignored. */
  roundsDepthsApart = false;

  constructor(width, height, antialias) {
    this.canvas = Object.assign(document.createElement('canvas'), { width, height });
    const gl = (this.#gl = this.canvas.getContext('webgl2', { antialias }));
    this.#loser = gl.getExtension('WEBGL_lose_context');
    for (const name in gl) {
      if (typeof gl[name] !== 'function') continue;
      const real = gl[name].bind(gl);
      gl[name] = (...values) => {
        this.#calls.set(name, (this.#calls.get(name) ?? 0) + 1);
        const answer = this.#watch(name, values);
        return answer === undefined ? real(...values) : answer;
      };
    }
  }

  #watch(name, values) {
    const gl = this.#gl;
    if (name.startsWith('create')) this.live++;
    if (name.startsWith('delete')) this.live--;
    if (name.startsWith('texStorage') && Math.max(values[3], values[4]) > 2048) this.#faults.push(`a texture of ${values[3]} by ${values[4]}`);
    if (name === 'bindBufferRange') {
      const [, , , offset, size] = values;
      if (size > 16384 || offset % 256) this.#faults.push(`a range of ${size} at ${offset}`);
    }
    if (name === 'bindBuffer' && values[0] === gl.ARRAY_BUFFER && values[1] === this.#uploaded) this.#faults.push('lights read as vertices, which stalls D3D11');
    if (name === 'bufferData' && values[0] === gl.UNIFORM_BUFFER && values[1].slice) {
      this.#calls.set('light upload', (this.#calls.get('light upload') ?? 0) + 1);
      this.#uploaded = gl.getParameter(gl.UNIFORM_BUFFER_BINDING);
    }
    if (name === 'getExtension' && values[0] === 'WEBGL_provoking_vertex') {
      return { provokingVertexWEBGL: (convention) => this.#calls.set(`provoking vertex ${convention.toString(16)}`, 1) };
    }
    if (name === 'getExtension' && values[0].startsWith('EXT_color_buffer') && this.hasFloatTargets === false) return null;
    if (name === 'getExtension' && values[0] === 'KHR_parallel_shader_compile') return this.#isCompiling === undefined ? null : {};
    if (name === 'getProgramParameter' && values[1] === 0x91b1) return !this.#isCompiling;
    if (name === 'getProgramParameter' && this.#isCompiling) this.#calls.set('wait for the compiler', 1);
    if (name === 'shaderSource' && this.roundsDepthsApart && values[1].includes('#define MESH') && !values[1].includes('#define PICTURE')) {
      values[1] = values[1].replace(/^ *AFTER_PROJECTION/m, 'gl_Position.z -= 4e-7 * gl_Position.w;\n$&');
    }
    if (name === 'texSubImage2D' && values.at(-1)?.byteLength > 16 * values[4] * values[5]) this.#faults.push('a view longer than its texels');
    if (name === 'activeTexture' && values[0] >= gl.TEXTURE0 + this.textureUnits) this.#faults.push(`texture unit ${values[0] - gl.TEXTURE0}`);
    if (name === 'lineWidth' && values[0] !== 1) this.#faults.push(`a line width of ${values[0]}`);
    if (name === 'getParameter' && values[0] === gl.RENDERER) return this.driverName;
    if (name === 'getParameter' && !gl.isContextLost()) return Object.entries(LIMITS).find(([limit]) => gl[limit] === values[0])?.[1];
  }

  passTime(milliseconds) {
    now += milliseconds;
  }

  sleep(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  compileInBackground() {
    this.#isCompiling = true;
  }

  finishCompiling() {
    this.#isCompiling = false;
  }

  /** Both shaders of the program in use. */
  programSource() {
    const gl = this.#gl;
    return gl.getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM)).map((shader) => gl.getShaderSource(shader)).join('');
  }

  /** How often a call was made since the last time that this was asked. */
  take(name) {
    const count = this.#calls.get(name) ?? 0;
    this.#calls.delete(name);
    return count;
  }

  /** RGBA rows from the bottom. Throws on any GL error or broken limit so far. */
  pixels() {
    const gl = this.#gl;
    const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
    gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    const error = gl.getError();
    if (error || this.#faults.length) throw new Error(`GL error ${error}; ${this.#faults}`);
    return pixels;
  }

  /** Whether the buffer of the last light upload is at binding point 0. Throws if another is. */
  lightsAreBound() {
    const bound = this.#gl.getIndexedParameter(this.#gl.UNIFORM_BUFFER_BINDING, 0);
    if (bound && bound !== this.#uploaded) throw new Error('the upload went to another buffer');
    return Boolean(bound);
  }

  /** What the GPU holds in the buffer of the last light upload. */
  lightBytes(length) {
    const bytes = new Uint8Array(length);
    this.#gl.bindBuffer(this.#gl.COPY_READ_BUFFER, this.#uploaded);
    this.#gl.getBufferSubData(this.#gl.COPY_READ_BUFFER, 0, bytes);
    return bytes;
  }

  /** The driver's offset of a uniform, or -1. */
  offset(program, name) {
    const [index] = this.#gl.getUniformIndices(program, [name]);
    return index === this.#gl.INVALID_INDEX ? -1 : this.#gl.getActiveUniforms(program, [index], this.#gl.UNIFORM_OFFSET)[0];
  }

  async setLost(lost) {
    const done = new Promise((resolve) => this.canvas.addEventListener(lost ? 'webglcontextlost' : 'webglcontextrestored', resolve, { once: true }));
    this.#loser[lost ? 'loseContext' : 'restoreContext']();
    await done;
    await new Promise((resolve) => setTimeout(resolve));
    this.#gl.getError();
  }

  /** Browsers allow only a few contexts at once. */
  release() {
    if (!this.#gl.isContextLost()) this.#loser.loseContext();
  }
}
