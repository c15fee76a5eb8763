// Where the plug-in steps into a WebGLRenderer's frame:
//
//   render
//     scene.onBeforeRender    matrices are up to date: find the lights, and hide them from three.js's own search
//     shadowMap.render        that search is over: show them again, pack them, and cull them for the camera
//     renderBufferDirect      each draw: borrow the material, in case it needs a program
//       state.setMaterial     the program is in use: give it the cells
//
// The hooks stay for the renderer's life, since others may wrap them in turn. For any other scene they only pass on.
import { watchColorLock } from './three-gpu.js';
import { LitMaterial, takesLights } from './three-materials.js';

/** @typedef {import('./three-lights.js').SceneLights} SceneLights */
/** @typedef {import('./three-view.js').View} View */

/** @type {WeakMap<object, WeakMap<object, SceneLights>>} */
const hooked = new WeakMap();

/**
 * Hooks a renderer, once.
 * @param {any} renderer
 * @returns {WeakMap<object, SceneLights>} The scenes whose lights are ours.
 */
export function hook(renderer) {
  const known = hooked.get(renderer);
  if (known) return known;
  /** @type {WeakMap<object, SceneLights>} */
  const scenes = new WeakMap();
  hooked.set(renderer, scenes);
  /** @type {WeakMap<object, LitMaterial>} */
  const materials = new WeakMap();
  /** The innermost `render` call, if its scene is ours. @type {{ scene: any, lights: SceneLights, view?: View } | undefined} */
  let frame;
  /** The innermost draw, if it has our lights. @type {View | undefined} */
  let drawing;

  /** @param {any} material */
  function litMaterial(material) {
    let lit = materials.get(material);
    if (!lit) materials.set(material, (lit = new LitMaterial(material, () => renderer.properties.get(material))));
    return lit;
  }

  const { render, renderBufferDirect, compile } = renderer;

  renderer.render = (/** @type {any} */ scene, /** @type {any} */ camera) => {
    const lights = scenes.get(scene);
    const outer = frame;
    frame = lights && { scene, lights };
    const own = scene?.onBeforeRender;
    const find = (/** @type {any[]} */ ...values) => {
      scene.onBeforeRender = own;
      scene.onBeforeRender(...values);
      lights?.find(scene, values[2]);
      lights?.hide();
    };
    if (lights) scene.onBeforeRender = find;
    lights?.enter();
    try {
      return render.call(renderer, scene, camera);
    } finally {
      if (scene?.onBeforeRender === find) scene.onBeforeRender = own;
      lights?.show();
      lights?.leave();
      frame = outer;
    }
  };

  /** @type {(camera: any, scene: any, geometry: any, material: any, object: any, group: any) => void} */
  renderer.renderBufferDirect = (camera, scene, geometry, material, object, group) => {
    const outer = drawing;
    const ours = frame?.scene === scene && takesLights(material) ? frame : undefined;
    drawing = ours?.view;
    // An array of cameras, as in XR, is drawn one at a time.
    if (drawing && drawing.camera !== camera) drawing.aim(camera);
    const lit = drawing && litMaterial(material);
    if (lit) lit.borrow();
    else materials.get(material)?.choose(false);
    try {
      renderBufferDirect.call(renderer, camera, scene, geometry, material, object, group);
    } finally {
      lit?.giveBack();
      drawing = outer;
    }
    if (lit?.isUnlit) ours?.lights.reportUnlit(material);
  };

  renderer.compile = (/** @type {any} */ object, /** @type {any} */ camera, /** @type {any} */ target = null) => {
    const lights = scenes.get(target ?? object);
    /** @type {Set<LitMaterial>} */
    const used = new Set();
    object.traverse((/** @type {any} */ { material = [] }) => [material].flat().forEach((it) => it && takesLights(it) && used.add(litMaterial(it))));
    lights?.find({ children: target && target !== object ? [target, object] : [object] }, camera);
    lights?.hide();
    used.forEach((lit) => (lights ? lit.borrow() : lit.choose(false)));
    try {
      return compile.call(renderer, object, camera, target);
    } finally {
      if (lights) used.forEach((lit) => lit.giveBack());
      lights?.show();
    }
  };

  // three.js makes these anew for a restored context.
  function hookContext() {
    const { shadowMap, state } = renderer;
    const { render: renderShadows } = shadowMap;
    shadowMap.render = (/** @type {any} */ casters, /** @type {any} */ scene, /** @type {any} */ camera) => {
      if (frame && frame.scene === scene && !frame.view) {
        frame.lights.show();
        frame.view = frame.lights.prepare(camera);
      }
      renderShadows.call(shadowMap, casters, scene, camera);
    };
    const { setMaterial } = state;
    state.setMaterial = (/** @type {any} */ material, /** @type {any} */ isMirrored, /** @type {any} */ more) => {
      drawing?.bind(renderer.properties.get(material).currentProgram.program);
      setMaterial(material, isMirrored, more);
    };
    watchColorLock(state);
  }
  hookContext();
  renderer.domElement.addEventListener('webglcontextrestored', hookContext);
  return scenes;
}
