// The idea that the project starts from: one bufferData call, against uniform* calls that resend only what changed.
import { withPage } from '../tests/support/browser.js';

/** Runs in the page. Every program draws one point, so the time is that of the calls. */
function time([count, changes, inBlock]) {
  const PROGRAMS = 4;
  const FIELDS = { type: 0, color: 4, intensity: 7, normedDirection: 8, position: 12, attenuation: 16, normedConeDirection: 20, innerCutoff: 23, outerCutoff: 24 };
  const isVector = (name) => FIELDS[name] % 4 === 0 && !['type', 'outerCutoff'].includes(name);
  const names = Object.keys(FIELDS);
  const gl = Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).getContext('webgl2', { antialias: false });
  const lights = `Light lights[${count}];`;
  const programs = Array.from({ length: PROGRAMS }, (_, number) => {
    const program = gl.createProgram();
    const sources = {
      [gl.VERTEX_SHADER]: 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.0; }',
      [gl.FRAGMENT_SHADER]: `precision highp float; struct Light { ${names.map((name) => `${isVector(name) ? 'vec3' : 'float'} ${name};`).join(' ')} };
        ${inBlock ? `layout(std140) uniform Lights { ${lights} };` : `uniform ${lights}`} out vec4 pixel;
        void main() { Light l = lights[int(gl_FragCoord.x)]; pixel = vec4(${names.map((name) => `l.${name}`).join(' + ')}, ${number}); }`,
    };
    for (const [stage, source] of Object.entries(sources)) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, `#version 300 es\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
    return program;
  });
  const data = new Float32Array(28 * count);
  const changed = Array.from({ length: changes === 'one position' ? 1 : count }, (_, light) =>
    (changes === 'every field' ? names : ['position']).map((name) => ({
      at: 28 * light + FIELDS[name],
      vector: isVector(name),
      locations: programs.map((program) => gl.getUniformLocation(program, `lights[${light}].${name}`)),
    }))).flat();
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());

  const frame = () => {
    for (const { at } of changed) data[at]++;
    if (inBlock) gl.bufferData(gl.UNIFORM_BUFFER, data, gl.DYNAMIC_DRAW);
    programs.forEach((program, index) => {
      gl.useProgram(program);
      for (const { at, vector, locations } of inBlock ? [] : changed) {
        if (vector) gl.uniform3f(locations[index], data[at], data[at + 1], data[at + 2]);
        else gl.uniform1f(locations[index], data[at]);
      }
      gl.drawArrays(gl.POINTS, 0, 1);
    });
  };
  const rounds = Array.from({ length: 9 }, () => {
    const start = performance.now();
    for (let i = 0; i < 100; i++) frame();
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return (performance.now() - start) * 10;
  });
  gl.getExtension('WEBGL_lose_context').loseContext();
  return rounds.sort((a, b) => a - b)[4];
}

const CHANGES = ['one position', 'every position', 'every field'];
await withPage({ files: { '/index.html': '<body>' }, rasterizer: process.argv[2] }, async (page) => {
  console.log(`\nMicroseconds a frame over four programs, bufferData / uniform*\n\n| Lights | ${CHANGES.join(' | ')} |\n|---|---|---|---|`);
  for (const count of [1, 20, 100]) {
    const cells = [];
    for (const changes of CHANGES) {
      const [block, plain] = [await page.evaluate(time, [count, changes, true]), await page.evaluate(time, [count, changes, false])];
      cells.push(`${block.toFixed(0)} / ${plain.toFixed(0)} = ${(plain / block).toFixed(1)}x`);
    }
    console.log(`| ${count} | ${cells.join(' | ')} |`);
  }
});
