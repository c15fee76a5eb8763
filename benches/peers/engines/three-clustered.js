import { ClusteredLighting } from 'three/addons/lighting/ClusteredLighting.js';
import * as three from 'three/webgpu';
import { build } from './three-common.js';

export async function setup(canvas, spec, { tile = 32, slices = 24, perCluster = 64 }) {
  const renderer = new three.WebGPURenderer({ canvas, antialias: spec.antialias, forceWebGL: true });
  renderer.lighting = new ClusteredLighting(spec.lights.length, tile, slices, perCluster);
  await renderer.init();
  const { scene, camera, move } = build(three, spec);
  return (time) => {
    move(time);
    renderer._nodes.nodeFrame.update(); // what its animation loop does before each frame
    renderer.render(scene, camera);
  };
}
