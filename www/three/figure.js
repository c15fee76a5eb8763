// A skinned figure that faces +Z, with a torch in its hand.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const [COAT, TROUSERS, SKIN, LEATHER] = [0x2f6f8f, 0x4a4038, 0xd9a279, 0x38241a];
/** Metres for both feet to step once. */
const STRIDE = 1.35;

export function makeFigure() {
  const [bones, pieces] = [[], []];

  /** A bone at `offset` from its parent, and the `[geometry, color]`s that it moves. */
  function addBone(parent, offset, ...parts) {
    const bone = new THREE.Bone();
    bone.position.set(...offset);
    parent?.add(bone);
    bone.updateWorldMatrix(true, false);
    for (const [geometry, color] of parts) {
      const everyVertex = (values) => Array(geometry.attributes.position.count).fill(values).flat();
      geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(everyVertex([bones.length, 0, 0, 0]), 4));
      geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(everyVertex([1, 0, 0, 0]), 4));
      geometry.setAttribute('color', new THREE.Float32BufferAttribute(everyVertex(new THREE.Color(color).toArray()), 3));
      pieces.push(geometry.applyMatrix4(bone.matrixWorld));
    }
    bones.push(bone);
    return bone;
  }
  const limb = (radius, length) => new THREE.CapsuleGeometry(radius, length, 4, 12).translate(0, -length / 2, 0);
  const ball = (radius) => new THREE.SphereGeometry(radius, 16, 12);
  const cone = (top, bottom, height) => new THREE.CylinderGeometry(top, bottom, height, 20);

  const hips = addBone(undefined, [0, 0.92, 0], [cone(0.17, 0.24, 0.36).scale(1, 1, 0.8).translate(0, -0.04, 0), COAT], [cone(0.178, 0.178, 0.05).scale(1, 1, 0.82).translate(0, 0.14, 0), LEATHER]);
  const chest = addBone(hips, [0, 0.14, 0], [limb(0.17, 0.24).scale(1, 1, 0.8).translate(0, 0.26, 0), COAT]);
  const eyes = [-0.04, 0.04].map((x) => [ball(0.013).translate(x, 0.11, 0.1), 0x111111]);
  const hat = [[cone(0.2, 0.21, 0.015).translate(0, 0.17, 0), LEATHER], [cone(0.09, 0.11, 0.11).translate(0, 0.23, 0), LEATHER]];
  const head = addBone(chest, [0, 0.44, 0], [ball(0.11).translate(0, 0.1, 0), SKIN], [ball(0.022).translate(0, 0.08, 0.11), SKIN], ...eyes, ...hat);
  const [right, left] = [-1, 1].map((side) => {
    const thigh = addBone(hips, [0.09 * side, -0.04, 0], [limb(0.075, 0.42), TROUSERS]);
    const shin = addBone(thigh, [0, -0.42, 0], [limb(0.06, 0.37), TROUSERS], [ball(0.06).scale(1, 0.8, 2.1).translate(0, -0.41, 0.05), LEATHER]);
    const arm = addBone(chest, [0.21 * side, 0.32, 0], [limb(0.055, 0.28), COAT]);
    const forearm = addBone(arm, [0, -0.28, 0], [limb(0.047, 0.22), COAT], [ball(0.05).translate(0, -0.29, 0), SKIN]);
    return { thigh, shin, arm, forearm };
  });
  const torch = addBone(right.forearm, [0, -0.29, 0], [cone(0.032, 0.016, 0.5).translate(0, 0.14, 0), LEATHER]);
  const flame = new THREE.Mesh(cone(0, 0.05, 0.2).translate(0, 0.1, 0), new THREE.MeshBasicMaterial({ color: new THREE.Color(3, 0.7, 0.08) }));
  const light = new THREE.PointLight(0xff9440, 9, 9);
  torch.add(flame.translateY(0.39), light.translateY(0.5));

  const figure = new THREE.SkinnedMesh(mergeGeometries(pieces), new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.7 })).add(hips);
  figure.bind(new THREE.Skeleton(bones));

  /** Poses it as it is after walking this many metres. */
  function pose(walked) {
    const phase = (2 * Math.PI * walked) / STRIDE + 1;
    for (const [{ thigh, shin }, own] of [[right, phase], [left, phase + Math.PI]]) {
      thigh.rotation.x = -0.42 * Math.sin(own) - 0.08;
      shin.rotation.x = 0.1 + 0.8 * Math.max(Math.cos(own + 0.5), 0);
    }
    hips.position.y = 0.9 + 0.02 * Math.cos(2 * phase);
    chest.rotation.y = -0.08 * Math.sin(phase);
    head.rotation.y = 0.4 * Math.sin(walked / 2);
    left.arm.rotation.set(-0.4 * Math.sin(phase), 0, 0.12);
    left.forearm.rotation.x = -0.4;
    right.arm.rotation.set(-0.9, 0, -0.4);
    right.forearm.rotation.x = -0.9;
    torch.rotation.x = 1.9;
    const flicker = 1 + 0.12 * Math.sin(17 * walked) + 0.08 * Math.sin(41 * walked);
    flame.scale.y = flicker;
    light.intensity = 9 * flicker;
  }
  return { figure, pose };
}
