import * as pc from 'playcanvas';
import { cameraAt, movers, positionAt } from '../scene.js';

export async function setup(canvas, spec, { cells = [10, 3, 10], forward = false, atlas = 2048, instancing = true, fogSteps }) {
  const app = new pc.AppBase(canvas);
  const options = new pc.AppOptions();
  options.graphicsDevice = new pc.WebglGraphicsDevice(canvas, { antialias: spec.antialias });
  options.componentSystems = [pc.RenderComponentSystem, pc.CameraComponentSystem, pc.LightComponentSystem];
  app.init(options);
  if (forward) app.scene.clusteredLightingEnabled = false;
  Object.assign(app.scene.lighting, { cookiesEnabled: spec.cookies.length > 0, shadowsEnabled: Boolean(spec.shadows), shadowAtlasResolution: atlas, shadowType: pc.SHADOW_PCF3_32F, maxLights: Math.max(255, spec.lights.length), cells: new pc.Vec3(...cells), maxLightsPerCell: 128 });
  const add = (type, data) => {
    const entity = new pc.Entity();
    entity.addComponent(type, data);
    app.root.addChild(entity);
    return entity;
  };
  const view = spec.camera;
  const camera = add('camera', { fov: view.fovY, nearClip: view.near, farClip: view.far, clearColor: pc.Color.BLACK });
  camera.setPosition(...view.position);
  camera.lookAt(...view.target);
  const material = new pc.StandardMaterial();
  Object.assign(material, { diffuse: new pc.Color(0.8, 0.8, 0.8), specular: new pc.Color(0.4, 0.4, 0.4), gloss: 0.45 });
  if (spec.standard) Object.assign(material, { useMetalness: true, metalness: 0, specular: pc.Color.WHITE, gloss: 0.5 });
  material.update();
  const device = app.graphicsDevice;
  const shape = (geometry) => new pc.MeshInstance(pc.Mesh.fromGeometry(device, geometry), material);
  const floor = shape(new pc.PlaneGeometry({ halfExtents: new pc.Vec2(spec.size / 2, spec.size / 2), widthSegments: 1, lengthSegments: 1 }));
  const instanced = (geometry, placings) => {
    const instances = shape(geometry);
    const data = new Float32Array(placings.flatMap(([at, size]) => [...new pc.Mat4().setTRS(new pc.Vec3(at), pc.Quat.IDENTITY, new pc.Vec3(size)).data]));
    instances.setInstancing(new pc.VertexBuffer(device, pc.VertexFormat.getDefaultInstancingFormat(device), placings.length, { data }));
    return instances;
  };
  const sphere = new pc.SphereGeometry({ radius: spec.radius, longitudeBands: spec.segments, latitudeBands: spec.segments / 2 });
  // An instanced mesh is drawn whole into every shadow map; separate ones are culled for each.
  const separate = () => spec.spheres.forEach((at) => add('render', { meshInstances: [new pc.MeshInstance((sphere.mesh ??= pc.Mesh.fromGeometry(device, sphere)), material)] }).setPosition(...at));
  const solids = instancing && spec.spheres.length ? [instanced(sphere, spec.spheres.map((at) => [at, [1, 1, 1]]))] : (separate(), []);
  if (spec.boxes.length) solids.push(instanced(new pc.BoxGeometry(), spec.boxes));
  add('render', { meshInstances: [floor], castShadows: false });
  add('render', { meshInstances: solids });
  const texture = ({ side, data }, format = pc.PIXELFORMAT_SRGBA8) => new pc.Texture(device, { width: side, height: side, format, levels: [new Uint8Array(data)] });
  const physical = {};
  if (spec.physical) {
    const [normalMap, finish] = [spec.physical.bumps, spec.physical.finish].map((image) => texture(image, pc.PIXELFORMAT_RGBA8));
    // As its own glTF loader sets them.
    Object.assign(physical, { normalMap, useMetalness: true, metalness: 1, metalnessMap: finish, metalnessMapChannel: 'b', gloss: 1, glossInvert: true, glossMap: finish, glossMapChannel: 'g' });
  }
  const textured = spec.textures.map((image) => Object.assign(material.clone(), { diffuseMap: texture(image) }, physical));
  const cookies = spec.cookies.map((image) => texture(image));
  if (spec.haze) {
    const frame = new pc.CameraFrame(app, camera.camera);
    // It has no directional light to march for, so that march takes its fewest steps.
    Object.assign(frame.volumetricFog, { enabled: true, localOmniLights: true, localSpotLights: true, localSteps: fogSteps, localIntensity: 8, steps: 4, density: spec.haze, heightFalloff: 0, anisotropy: 0.3, ambientIntensity: 0 });
    frame.update();
  }
  textured.forEach((each) => each.update());
  for (const { faces, position, indices, ...arrays } of spec.meshes) {
    let first = 0;
    const meshInstances = faces.map(({ triangles, texture }) => {
      const geometry = Object.assign(new pc.Geometry(), arrays, { indices: indices.slice(first, (first += 3 * triangles)) });
      return new pc.MeshInstance(pc.Mesh.fromGeometry(device, geometry), textured[texture]);
    });
    add('render', { meshInstances }).setPosition(...position);
  }
  const moving = movers(spec);
  const lights = spec.lights.map((l) => add('light', {
    type: l.spot ? 'spot' : 'omni', color: new pc.Color(...l.color), range: l.range, intensity: 0.7,
    ...(l.cookie !== undefined && { cookie: cookies[l.cookie], cookieChannel: 'rgb' }),
    innerConeAngle: l.inner, outerConeAngle: l.outer,
    castShadows: Boolean(spec.shadows), shadowBias: 0.2, normalOffsetBias: 0.05,
    shadowUpdateMode: spec.still ? pc.SHADOWUPDATE_THISFRAME : pc.SHADOWUPDATE_REALTIME,
  }));
  lights.forEach((light, i) => light.setPosition(...spec.lights[i].home));
  return (time) => {
    moving.forEach((i) => lights[i].setPosition(...positionAt(spec.lights[i], time)));
    if (spec.walk) camera.setPosition(...cameraAt(spec, time)[0]);
    app.update(1 / 60);
    app.render();
  };
}
