import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Vector3, Matrix } from '@babylonjs/core/Maths/math.vector.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import { VertexData } from '@babylonjs/core/Meshes/mesh.vertexData.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { SpotLight } from '@babylonjs/core/Lights/spotLight.js';
import { ClusteredLightContainer } from '@babylonjs/core/Lights/Clustered/index.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { cameraAt, movers, positionAt } from '../scene.js';

export async function setup(canvas, spec, { tiles = 64, slices = 16, forward = false }) {
  const engine = new Engine(canvas, spec.antialias);
  const scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(0, 0, 0, 1);
  const view = spec.camera;
  const camera = new TargetCamera('camera', new Vector3(...view.position), scene);
  camera.setTarget(new Vector3(...view.target));
  Object.assign(camera, { fov: (view.fovY * Math.PI) / 180, minZ: view.near, maxZ: view.far });
  const material = new StandardMaterial('material', scene);
  Object.assign(material, { diffuseColor: new Color3(0.8, 0.8, 0.8), specularColor: new Color3(0.4, 0.4, 0.4), specularPower: 32 });
  CreateGround('floor', { width: spec.size, height: spec.size }, scene).material = material;
  const sphere = CreateSphere('sphere', { diameter: 2 * spec.radius, segments: spec.segments / 2 - 2 }, scene);
  sphere.material = material;
  sphere.setEnabled(spec.spheres.length > 0);
  sphere.thinInstanceAdd(spec.spheres.map((at) => Matrix.Translation(...at)));
  if (spec.boxes.length) {
    const boxes = Object.assign(CreateBox('box', {}, scene), { material });
    boxes.thinInstanceAdd(spec.boxes.map(([at, size]) => Matrix.Scaling(...size).multiply(Matrix.Translation(...at))));
  }
  const textured = spec.textures.map(({ side, data }) => {
    const diffuseTexture = Object.assign(RawTexture.CreateRGBATexture(new Uint8Array(data), side, side, scene), { wrapU: 1, wrapV: 1, anisotropicFilteringLevel: 1 });
    return Object.assign(material.clone('textured'), { diffuseTexture, sideOrientation: 1 });
  });
  const everyMaterial = Object.assign(new MultiMaterial('all', scene), { subMaterials: textured });
  for (const { faces, position, ...arrays } of spec.meshes) {
    const mesh = new Mesh('mesh', scene);
    Object.assign(new VertexData(), arrays).applyToMesh(mesh);
    Object.assign(mesh, { material: faces.length > 1 ? everyMaterial : textured[faces[0].texture], subMeshes: [], position: new Vector3(...position) });
    faces.reduce((first, { triangles, texture }) => (SubMesh.CreateFromIndices(texture, first, 3 * triangles, mesh), first + 3 * triangles), 0);
    mesh.freezeWorldMatrix();
  }
  const moving = movers(spec);
  const lights = spec.lights.map((l) => {
    const light = l.spot
      ? new SpotLight('spot', Vector3.Zero(), new Vector3(0, -1, 0), (2 * l.outer * Math.PI) / 180, 1, scene, !forward)
      : new PointLight('point', Vector3.Zero(), scene, !forward);
    return Object.assign(light, { position: new Vector3(...l.home), range: l.range, intensity: 0.7, diffuse: new Color3(...l.color), specular: new Color3(...l.color) });
  });
  if (forward) material.maxSimultaneousLights = lights.length;
  else Object.assign(new ClusteredLightContainer('lights', lights, scene), { horizontalTiles: tiles, verticalTiles: tiles, depthSlices: slices });
  await scene.whenReadyAsync();
  return (time) => {
    moving.forEach((i) => lights[i].position.set(...positionAt(spec.lights[i], time)));
    if (spec.walk) camera.position.set(...cameraAt(spec, time)[0]);
    engine.beginFrame();
    scene.render();
    engine.endFrame();
  };
}
