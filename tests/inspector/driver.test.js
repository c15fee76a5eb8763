import assert from 'node:assert/strict';
import test from 'node:test';
import { layoutOf } from '../../target/npm/std140.js';
import { withPage } from '../support/browser.js';
import { lacking } from '../support/chromium.js';
import { randomBlocks } from './random-blocks.js';

// With each an array of two, this is the 12 blocks that a vertex shader is sure to have.
const BLOCKS_PER_SHADER = 6;

/** Runs in the page: what the driver makes of each shader, in the shape that `layoutOf` gives. */
function askDriver(shaders) {
  const gl = document.createElement('canvas').getContext('webgl2');
  const typeName = (type) => {
    const constant = Object.keys(WebGL2RenderingContext).find((key) => gl[key] === type);
    const [, scalar, shape] = constant.toLowerCase().replace('unsigned_', 'u').match(/^([a-z]+)_?(.*)$/);
    return shape ? scalar[0].replace('f', '') + shape : scalar;
  };
  return shaders.map((source) => {
    const program = gl.createProgram();
    for (const [stage, text] of [[gl.VERTEX_SHADER, source], [gl.FRAGMENT_SHADER, '#version 300 es\nvoid main() {}']]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error([gl.getProgramInfoLog(program), gl.getShaderInfoLog(gl.getAttachedShaders(program)[0]), source].join('\n'));
    }
    const blocks = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS) }, (_, block) => {
      const indices = gl.getActiveUniformBlockParameter(program, block, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
      const [offsets, arrayStrides, matrixStrides] = [gl.UNIFORM_OFFSET, gl.UNIFORM_ARRAY_STRIDE, gl.UNIFORM_MATRIX_STRIDE].map((property) => gl.getActiveUniforms(program, indices, property));
      const members = [...indices].map((index, i) => {
        const { name, type, size: length } = gl.getActiveUniform(program, index);
        const size = arrayStrides[i] * length || undefined;
        return { name, type: typeName(type), offset: offsets[i], size, arrayStride: arrayStrides[i], matrixStride: matrixStrides[i] };
      });
      const size = Math.ceil(gl.getActiveUniformBlockParameter(program, block, gl.UNIFORM_BLOCK_DATA_SIZE) / 16) * 16;
      return { name: gl.getActiveUniformBlockName(program, block), size, members: members.sort((a, b) => a.offset - b.offset) };
    });
    gl.deleteProgram(program);
    return JSON.stringify(blocks);
  });
}

const blocks = randomBlocks(140, 1000);
const shaders = Array.from({ length: Math.ceil(blocks.length / BLOCKS_PER_SHADER) }, (_, index) => {
  const some = blocks.slice(index * BLOCKS_PER_SHADER, (index + 1) * BLOCKS_PER_SHADER);
  const [declarations, sum] = [some.map(({ glsl }) => glsl).join(''), some.map(({ use }) => use).join(' + ')];
  return `#version 300 es\n${declarations}void main() { gl_Position = vec4(${sum}); }`;
});
const byName = (list) => Object.fromEntries(list.map((block) => [block.name, block]));

for (const rasterizer of ['llvmpipe', 'swiftshader']) {
  test(`1,000 random blocks have the names, types, offsets and strides that ${rasterizer} reports`, { skip: lacking(rasterizer) }, async () => {
    const answers = await withPage({ files: { '/index.html': '<!doctype html>' }, rasterizer }, (page) => page.evaluate(askDriver, shaders));
    const [compared, types] = [new Set(), new Set()];
    for (const [index, shader] of shaders.entries()) {
      const ours = await layoutOf(shader);
      for (const block of ours) {
        compared.add(parseInt(block.name.slice(1)));
        for (const member of block.members) {
          types.add(member.type);
          if (!member.arrayStride) delete member.size; // A driver gives a size only through an array's length.
        }
      }
      assert.deepEqual(byName(ours), byName(JSON.parse(answers[index])));
    }
    assert.deepEqual([compared.size, types.size], [1000, 25]);
  });
}
