import * as three from 'three';
import { build } from './three-common.js';

export async function setup(canvas, spec, { plugIn }) {
  const renderer = new three.WebGLRenderer({ canvas, antialias: spec.antialias });
  const { scene, camera, move } = build(three, spec);
  await plugIn?.(renderer, scene);
  return (time) => {
    move(time);
    renderer.render(scene, camera);
  };
}
