// Scenes made as users' are: of their own meshes, with textures. Each comes with the cell counts that PlayCanvas is tried with.
import { makeScene } from './scene.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const view = (position, target) => ({ position, target, fovY: 60, near: 0.1, far: 100 });

export function textures(count) {
  const texel = (index, at) => [37, 71, 113].map((step) => (((at >> 3) + (at >> 8)) % 2 ? 255 : 130) - ((index * step) % 90));
  return times(count, (index) => ({ side: 32, data: times(1024, (at) => [...texel(index, at), 255]).flat() }));
}

/** One mesh of boxes, each a centre, a size and a texture, with a face for each texture as an importer makes them. */
function meshOf(boxes, position = [0, 0, 0]) {
  const mesh = { position, positions: [], normals: [], uvs: [], indices: [], faces: [] };
  for (const [centre, size, texture] of boxes.toSorted((a, b) => a[2] - b[2])) {
    if (mesh.faces.at(-1)?.texture !== texture) mesh.faces.push({ texture, triangles: 0 });
    mesh.faces.at(-1).triangles += 12;
    for (const [axis, side] of [0, 1, 2].flatMap((axis) => [[axis, 1], [axis, -1]])) {
      const [across, up, first] = [(axis + 1) % 3, (axis + 2) % 3, mesh.positions.length / 3];
      for (const [u, v] of [[-side, -1], [side, -1], [side, 1], [-side, 1]]) {
        const corner = Object.assign([], { [axis]: side, [across]: u, [up]: v }).map((way, at) => centre[at] + (way * size[at]) / 2);
        mesh.positions.push(...corner);
        mesh.normals.push(...[0, 1, 2].map((at) => (at === axis ? side : 0)));
        mesh.uvs.push(corner[across] / 2, corner[up] / 2);
      }
      mesh.indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + corner));
    }
  }
  return mesh;
}

/** Three storeys of 64 rooms, with a doorway in each wall, a table and a cupboard. */
function building() {
  const room = (index) => {
    const [x, y, z] = [5 * (index % 8) - 17.5, 4 * (index >> 6), 5 * ((index >> 3) % 8) - 17.5];
    const parts = [
      [[0, 0.05, 0], [5, 0.1, 5]], [[0, 3.9, 0], [5, 0.2, 5]],
      ...[-1.6, 1.6].flatMap((aside) => [[[aside, 2, 2.5], [1.8, 3.8, 0.2]], [[2.5, 2, aside], [0.2, 3.8, 1.8]]]),
      [[-1.5, 0.5, -1], [1.2, 0.8, 1.6]], [[1.8, 1.1, -1.8], [0.8, 2, 0.8]],
    ];
    return parts.map(([[dx, dy, dz], size], part) => [[x + dx, y + dy, z + dz], size, (index * 7 + part * 5) % 48]);
  };
  const spec = makeScene({ lights: 1024, storeys: 3, camera: view([2.5, 5.7, 9], [0.5, 5.3, 0]) });
  return { ...spec, spheres: [], textures: textures(48), meshes: [meshOf(times(192, room).flat())], walk: [0, 0, 8] };
}

function manyMeshes() {
  const heap = (index) => times(2, (box) => [[0, 0.15 + 0.2 * box, 0], [0.2 + (index % 97) / 600, 0.3, 0.35 - 0.15 * box], index % 16]);
  const meshes = times(5000, (index) => meshOf(heap(index), [0.56 * (index % 71) - 19.6, 0, 0.56 * Math.floor(index / 71) - 19.6]));
  return { ...makeScene({ lights: 1024 }), spheres: [], textures: textures(16), meshes, walk: [2, 0, 1] };
}

/** Kept aside while the levels were tuned: a mesh for each house, seen from the street. */
function town() {
  const house = (index) => times(24, (part) => [[(part % 3) - 1, 0.7 + 1.5 * Math.floor(part / 6), (Math.floor(part / 3) % 2) * 1.4 - 0.7], [0.9, 1.3, 1.2], (index + part) % 12]);
  const meshes = times(64, (index) => meshOf(house(index), [5 * (index % 8) - 17.5, 0, 5 * (index >> 3) - 17.5]));
  return { ...makeScene({ lights: 1024, storeys: 2, seed: 3, camera: view([0, 1.7, 14], [4, 2.5, 0]) }), spheres: [], textures: textures(12), meshes, walk: [0, 0, 5] };
}

/** With glTF's shading, and a normal and a metallic-roughness map on every material. */
function physical(spec) {
  const image = (texel) => ({ side: 32, data: times(1024, (at) => [...texel(Math.sin(at * 0.785), Math.sin((at >> 5) * 0.4)).map(Math.round), 255]).flat() });
  return { ...spec, physical: { bumps: image((u, v) => [128 + 30 * u, 128 + 30 * v, 250]), finish: image((u, v) => [255, 120 + 50 * u, v > 0.5 ? 255 : 0]) } };
}

export const LEVELS = {
  'a building in one mesh': [building, [[64, 16, 64], [40, 12, 40]]],
  'the building, metallic-roughness': [() => physical(building()), [[64, 16, 64], [40, 12, 40]]],
  '5,000 different meshes': [manyMeshes, [[96, 3, 96]]],
  'a town (kept aside)': [town, [[64, 10, 64], [40, 8, 40]]],
  'the town, metallic-roughness': [() => physical(town()), [[64, 10, 64], [40, 8, 40]]],
};
