// Each of these draws one frame in a page, so that its programs can be recorded.
import * as pc from 'playcanvas';
import * as THREE from 'three';
import { manyLights } from '../../target/npm/three.js';

function threeFrame(canvas, lamps, plugIn) {
  const renderer = new THREE.WebGLRenderer({ canvas });
  renderer.shadowMap.enabled = true;
  const scene = new THREE.Scene();
  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
  const mesh = Object.assign(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()), { receiveShadow: true, frustumCulled: false });
  scene.add(sun, mesh, ...Array.from({ length: lamps }, () => new THREE.PointLight(0xffffff, 1, 5)));
  return Promise.resolve(plugIn?.(renderer, scene)).then(() => renderer.render(scene, new THREE.PerspectiveCamera()));
}

/** The standard material under four point lights and a shadowed sun. */
export const unit = (canvas) => threeFrame(canvas, 4);

export const plugIn = (canvas) => threeFrame(canvas, 100, manyLights);

/** Clustered, with hard shadows, cookies, area lights and a sun's cascades. */
export function playCanvas(canvas) {
  const app = new pc.AppBase(canvas);
  const options = new pc.AppOptions();
  options.graphicsDevice = new pc.WebglGraphicsDevice(canvas, {});
  options.componentSystems = [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem];
  app.init(options);
  Object.assign(app.scene.lighting, { cookiesEnabled: true, shadowsEnabled: true, areaLightsEnabled: true });
  const add = (type, data) => {
    const entity = new pc.Entity();
    entity.addComponent(type, data);
    app.root.addChild(entity);
    return entity;
  };
  const material = Object.assign(new pc.StandardMaterial(), { useMetalness: true });
  material.update();
  add('camera', {}).setPosition(0, 0, 5);
  add('render', { meshInstances: [new pc.MeshInstance(pc.Mesh.fromGeometry(app.graphicsDevice, new pc.BoxGeometry()), material)] });
  add('light', { type: 'directional', castShadows: true, numCascades: 4 });
  add('light', { type: 'omni', castShadows: true }).setPosition(0, 2, 0);
  add('light', { type: 'spot', castShadows: true }).setPosition(1, 2, 0);
  app.update(1 / 60);
  app.render();
}
