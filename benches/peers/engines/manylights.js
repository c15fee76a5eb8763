import { SceneObject, createRenderer } from 'manylights';
import { cameraAt, movers, positionAt } from '../scene.js';

const PHYSICAL = { shading: 'metallic-roughness', normalMap: { image: 'bumps' }, metallicRoughnessMap: { image: 'finish' } };

export async function setup(canvas, spec) {
  const renderer = await createRenderer(canvas, { antialias: spec.antialias });
  const sphere = { type: 'sphere', radius: spec.radius, segments: spec.segments, rings: spec.segments / 2 };
  renderer.scene.load({
    version: 2,
    camera: spec.camera,
    background: '#000000',
    ambient: [0, 0, 0],
    toneMapping: 'none',
    haze: spec.haze && { density: spec.haze },
    ...spec.environment,
    profiles: spec.profiles,
    images: Object.fromEntries(spec.cookies.map(({ side, data }, index) => [`cookie ${index}`, { size: [side, side], data: btoa(String.fromCharCode(...data)) }])),
    materials: { grey: { diffuse: [0.6, 0.6, 0.6], specular: [0.4, 0.4, 0.4], shininess: 32 } },
    objects: [
      { shape: { type: 'plane', width: spec.size, depth: spec.size }, material: 'grey', castShadow: false },
      ...spec.spheres.map((position) => ({ shape: sphere, material: 'grey', position })),
      ...spec.boxes.map(([position, size]) => ({ shape: { type: 'box', size }, material: 'grey', position })),
    ],
    lights: spec.lights.map(({ spot, home: [x, y, z], color, range, inner, outer, cookie }) => ({
      type: spot ? 'spot' : 'point',
      position: [x, y, z],
      color,
      range,
      intensity: 0.06 * range ** 2,
      shadow: Boolean(spec.shadows),
      attenuation: [0, 0, 1],
      ...(spot && { target: [x, y - 1, z], innerAngle: inner, outerAngle: outer }),
      cookie: cookie === undefined ? undefined : `cookie ${cookie}`,
      ...spec.eachLight,
    })),
  });
  const { scene } = renderer;
  Object.entries(spec.physical ?? {}).forEach(([name, { side, data }]) => scene.setImage(name, { width: side, height: side, data }));
  spec.textures.forEach(({ side, data }, index) => {
    scene.setImage(`${index}`, { width: side, height: side, data });
    scene.setMaterial(`${index}`, { ...scene.material('grey'), diffuseMap: { image: `${index}` }, ...(spec.physical && PHYSICAL) });
  });
  spec.meshes.forEach(({ faces, position, ...arrays }, index) => {
    scene.setMesh(`${index}`, { ...arrays, faces: faces.map(({ triangles }) => triangles) });
    scene.add(new SceneObject({ shape: { type: 'mesh', mesh: `${index}` }, position, faceMaterials: faces.map(({ texture }) => `${texture}`) }));
  });
  globalThis.renderer = renderer;
  // In every scene, those that move follow each other.
  const moving = movers(spec);
  const positions = new Float32Array(3 * moving.length);
  return (time) => {
    moving.forEach((index, at) => positions.set(positionAt(spec.lights[index], time), 3 * at));
    if (moving.length) scene.setLightPositions(positions, moving[0]);
    if (spec.walk) {
      const [position, target] = cameraAt(spec, time);
      scene.camera = { ...spec.camera, position, target };
    }
    renderer.render();
  };
}
