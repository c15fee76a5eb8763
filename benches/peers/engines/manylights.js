import { createRenderer } from 'manylights';
import { positionAt } from '../scene.js';

export async function setup(canvas, spec) {
  const renderer = await createRenderer(canvas, { antialias: false });
  const sphere = { type: 'sphere', radius: spec.radius, segments: spec.segments, rings: spec.segments / 2 };
  renderer.scene.load({
    version: 1,
    camera: spec.camera,
    background: '#000000',
    ambient: [0, 0, 0],
    toneMapping: 'none',
    materials: { grey: { diffuse: [0.6, 0.6, 0.6], specular: [0.4, 0.4, 0.4], shininess: 32 } },
    objects: [
      { shape: { type: 'plane', width: spec.size, depth: spec.size }, material: 'grey', castShadow: false },
      ...spec.spheres.map((position) => ({ shape: sphere, material: 'grey', position })),
      ...spec.boxes.map(([position, size]) => ({ shape: { type: 'box', size }, material: 'grey', position })),
    ],
    lights: spec.lights.map(({ spot, home: [x, y, z], color, range, inner, outer }) => ({
      type: spot ? 'spot' : 'point',
      position: [x, y, z],
      color,
      range,
      intensity: 0.06 * range ** 2,
      shadow: Boolean(spec.shadows),
      attenuation: [0, 0, 1],
      ...(spot && { target: [x, y - 1, z], innerAngle: inner, outerAngle: outer }),
    })),
  });
  globalThis.renderer = renderer;
  const positions = new Float32Array(3 * spec.lights.length);
  return (time) => {
    spec.lights.forEach((light, i) => positions.set(positionAt(light, time), 3 * i));
    renderer.scene.setLightPositions(positions);
    renderer.render();
  };
}
