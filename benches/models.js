// Writes the models that the benchmarks import. They go on disk, as browsers keep only so much of a `Blob` in memory.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folder = mkdtempSync(join(tmpdir(), 'manylights-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

/** A bumpy ball with normals and UVs. */
function ball(triangles) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const count = (side + 1) ** 2;
  const [positions, normals, uvs] = [3, 3, 2].map((width) => new Float32Array(width * count));
  const indices = new Uint32Array(6 * side * side);
  for (let vertex = 0; vertex < count; vertex++) {
    const [u, v] = [(vertex % (side + 1)) / side, Math.floor(vertex / (side + 1)) / side];
    const [around, down] = [2 * Math.PI * u, Math.PI * v];
    const normal = [Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)];
    positions.set(normal.map((part) => part * (0.95 + 0.05 * Math.sin(9 * around) * Math.sin(8 * down))), 3 * vertex);
    normals.set(normal, 3 * vertex);
    uvs.set([u, v], 2 * vertex);
  }
  for (let cell = 0; cell < side * side; cell++) {
    const top = cell + Math.floor(cell / side);
    indices.set([top, top + side + 1, top + 1, top + 1, top + side + 1, top + side + 2], 6 * cell);
  }
  return { positions, normals, uvs, indices };
}

function writeObj(append, { positions, normals, uvs, indices }) {
  const write = (keyword, numbers, width, word) => {
    for (let start = 0; start < numbers.length; start += 600_000) {
      const words = Array.from(numbers.subarray(start, start + 600_000), (number, at) => (at % width ? ' ' : `\n${keyword} `) + word(number));
      append(words.join(''));
    }
  };
  [['v', positions, 3], ['vt', uvs, 2], ['vn', normals, 3]].forEach((list) => write(...list, (number) => number.toFixed(6)));
  write('f', indices, 3, (index) => `${index + 1}/${index + 1}/${index + 1}`);
}

/** Each of the `parts` is a copy of the mesh, with its own bytes, material and place in a square. */
function writeGlb(append, { positions, normals, uvs, indices }, parts) {
  const [arrays, count, side] = [[positions, normals, uvs, indices], positions.length / 3, Math.ceil(Math.sqrt(parts))];
  const offsets = arrays.reduce((sums, array) => [...sums, sums.at(-1) + array.byteLength], [0]);
  const each = (make) => Array.from({ length: parts }, (_, part) => make(part, 4 * part)).flat();
  const place = (step) => (2 * step + 1) / side - 1;
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: each((part) => part) }],
    nodes: each((mesh) => ({ mesh, translation: [place(mesh % side), place(Math.floor(mesh / side)), 0], scale: Array(3).fill(1 / side) })),
    materials: each((part) => ({ pbrMetallicRoughness: { baseColorFactor: [1, 1 - part / parts, 1, 1] } })),
    meshes: each((material, at) => ({ primitives: [{ attributes: { POSITION: at, NORMAL: at + 1, TEXCOORD_0: at + 2 }, indices: at + 3, material }] })),
    accessors: each((_, at) => [
      { bufferView: at, componentType: 5126, count, type: 'VEC3', min: [-1, -1, -1], max: [1, 1, 1] },
      { bufferView: at + 1, componentType: 5126, count, type: 'VEC3' },
      { bufferView: at + 2, componentType: 5126, count, type: 'VEC2' },
      { bufferView: at + 3, componentType: 5125, count: indices.length, type: 'SCALAR' },
    ]),
    bufferViews: each((part) => arrays.map(({ byteLength }, view) => ({ buffer: 0, byteOffset: part * offsets[4] + offsets[view], byteLength }))),
    buffers: [{ byteLength: parts * offsets[4] }],
  });
  const [text, bytes] = [json.padEnd(4 * Math.ceil(json.length / 4)), parts * offsets[4]];
  append('glTF', Uint32Array.of(2, 28 + text.length + bytes, text.length), 'JSON', text, Uint32Array.of(bytes), 'BIN\0');
  each(() => append(...arrays));
}

/** Returns the file's path. `format` is `glb` or `obj`, and only a GLB can have `parts`. */
export function writeModel(format, triangles, parts = 1) {
  const path = join(folder, `${triangles}-${parts}.${format}`);
  const append = (...pieces) => pieces.forEach((piece) => appendFileSync(path, piece));
  (format === 'obj' ? writeObj : writeGlb)(append, ball(triangles / parts), parts);
  return path;
}
