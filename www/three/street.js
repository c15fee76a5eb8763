// A street along Z, with strings of lanterns across it and lamps on its walls.
import * as THREE from 'three';

export const LENGTH = 400;
const WIDTH = 9;
const [STRINGS, LANTERNS_A_STRING, WALL_LAMPS] = [100, 18, 200];
const LANTERN_COLORS = [0xff5a2a, 0xffb040, 0xff3d81, 0xffd890, 0x30c0ff, 0x70e070];
const WALL_COLORS = [0xc9a27e, 0xb5705a, 0xd8cdb4, 0x8fa39a, 0xa58aa0, 0xd9b36c];

const random = (low, high) => low + (high - low) * THREE.MathUtils.seededRandom();
const pick = (list) => list[Math.floor(random(0, list.length))];

/** One mesh of many pieces, each `{ at, size, color }`. */
function instanced(geometry, material, pieces) {
  const mesh = new THREE.InstancedMesh(geometry, material, pieces.length);
  pieces.forEach(({ at, size = [1, 1, 1], color = 0xffffff }, index) => {
    mesh.setMatrixAt(index, new THREE.Matrix4().makeScale(...size).setPosition(...at));
    mesh.setColorAt(index, new THREE.Color(color));
  });
  return mesh;
}

function painted(side, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  paint(canvas.getContext('2d'));
  return new THREE.CanvasTexture(canvas);
}

function makeRoad() {
  const stones = painted(256, (pen) => {
    pen.fillStyle = '#222';
    pen.fillRect(0, 0, 256, 256);
    pen.lineJoin = 'round';
    pen.lineWidth = 10;
    for (let row = 0; row < 8; row++) {
      const shades = Array.from({ length: 4 }, () => `hsl(30, 5%, ${random(45, 70)}%)`);
      for (let column = -1; column < 4; column++) {
        const stone = [64 * column + 32 * (row % 2) + 7, 32 * row + 7, 50, 18];
        pen.fillStyle = pen.strokeStyle = shades.at(column);
        pen.fillRect(...stone);
        pen.strokeRect(...stone);
      }
    }
  });
  Object.assign(stones, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, colorSpace: THREE.SRGBColorSpace, anisotropy: 4 }).repeat.set(WIDTH / 1.5, LENGTH / 1.5);
  const ground = new THREE.PlaneGeometry(WIDTH + 1, LENGTH, 1, 100).rotateX(-Math.PI / 2);
  return new THREE.Mesh(ground, new THREE.MeshStandardMaterial({ map: stones, bumpMap: stones, bumpScale: 1.5, roughness: 0.42 }));
}

function makeHouses() {
  const [solids, panes] = [[], []];
  for (const side of [-1, 1]) {
    for (let z = 4 - LENGTH / 2; z < LENGTH / 2; z += 8) {
      const [storeys, front] = [pick([2, 2, 3]), side * (WIDTH / 2 + random(0, 0.3))];
      const height = 3 * storeys + random(0, 1);
      solids.push({ at: [front + 3 * side, height / 2, z], size: [6, height, 8], color: pick(WALL_COLORS) });
      solids.push({ at: [front + 3 * side, height, z], size: [6.7, 0.25, 8.1], color: 0x4a3028 });
      solids.push({ at: [front, 1.05, z - 2], size: [0.16, 2.1, 1.1], color: pick([0x4a2c1a, 0x24424a, 0x5a2020]) });
      for (let storey = 0; storey < storeys; storey++) {
        for (const along of storey ? [-2, 2] : [2]) {
          const at = [front, 1.6 + 3 * storey, z + along];
          solids.push({ at, size: [0.14, 1.4, 1.2], color: 0x3a2a22 });
          for (const half of [-0.27, 0.27]) panes.push({ at: [front, at[1], at[2] + half], size: [0.16, 1.2, 0.46], color: (z + storey + along) % 3 ? 0x0a0e18 : 0xb88a48 });
        }
      }
    }
  }
  const box = new THREE.BoxGeometry();
  return [instanced(box, new THREE.MeshStandardMaterial({ roughness: 0.85 }), solids), instanced(box, new THREE.MeshBasicMaterial(), panes)];
}

function makeLamps() {
  const [lamps, wire] = [[], []];
  for (let string = 0; string < STRINGS; string++) {
    const [z, slant] = [((string + 0.5) / STRINGS - 0.5) * LENGTH, string % 2 ? 2 : -2];
    const colors = [pick(LANTERN_COLORS), pick(LANTERN_COLORS), LANTERN_COLORS[1]];
    // From -1 at one wall to 1 at the other.
    const onWire = (across) => new THREE.Vector3((across * WIDTH) / 2, 3.3 + 0.9 * across ** 2, z + slant * across);
    for (let lantern = 0; lantern < LANTERNS_A_STRING; lantern++) {
      const [from, middle, to] = [0, 0.5, 1].map((part) => onWire((2 * (lantern + part)) / LANTERNS_A_STRING - 1));
      const lamp = new THREE.PointLight(colors[lantern % 3], 2.2, 4.4);
      lamp.position.copy(middle).y -= 0.1;
      lamps.push(lamp);
      wire.push(from, to);
    }
  }
  for (let number = 0; number < WALL_LAMPS; number++) {
    const lamp = new THREE.SpotLight(0xffd9a8, 26, 5, 0.75, 0.6);
    lamp.position.set((number % 2 ? 1 : -1) * (WIDTH / 2 - 0.35), 2.7, 4 * (number >> 1) - LENGTH / 2);
    lamp.add(lamp.target.translateY(-1));
    lamps.push(lamp);
  }
  return { lamps, wires: new THREE.LineSegments(new THREE.BufferGeometry().setFromPoints(wire), new THREE.LineBasicMaterial({ color: 0x1a1614 })) };
}

/** Lights cannot be seen, so each gets a bulb and a glow. */
function makeBulbs(lamps) {
  const bulbs = instanced(new THREE.SphereGeometry(0.07, 8, 6), new THREE.MeshBasicMaterial(), lamps.map(({ position, color }) => ({ at: position.toArray(), color: color.clone().multiplyScalar(2.5) })));
  const map = painted(64, (pen) => {
    pen.fillStyle = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    [0.8, 0.3, 0.1, 0.03, 0].forEach((alpha, stop) => pen.fillStyle.addColorStop(stop / 4, `rgba(255, 255, 255, ${alpha})`));
    pen.fillRect(0, 0, 64, 64);
  });
  const points = new THREE.BufferGeometry().setFromPoints(lamps.map((lamp) => lamp.position));
  points.setAttribute('color', new THREE.Float32BufferAttribute(lamps.flatMap((lamp) => lamp.color.toArray()), 3));
  return [bulbs, new THREE.Points(points, new THREE.PointsMaterial({ map, size: 1.3, vertexColors: true, blending: THREE.AdditiveBlending, transparent: true, depthWrite: false }))];
}

export function makeStreet() {
  const { lamps, wires } = makeLamps();
  return { lamps, street: new THREE.Group().add(makeRoad(), ...makeHouses(), wires, ...makeBulbs(lamps), ...lamps) };
}
