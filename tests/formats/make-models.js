// Writes tests/fixtures/models with three.js's exporters and glTF-Transform, and the facts that three.js finds in them.
// usage: node tests/formats/make-models.js
import { mkdirSync, writeFileSync } from 'node:fs';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { withFormats } from './page.js';

const FOLDER = 'tests/fixtures/models';

/** Runs in the page. A table with a mirrored knot, two balls that share a mesh, and a light of each type. */
async function exportTable() {
  const THREE = await import('three');
  const { GLTFExporter } = await import('three/addons/exporters/GLTFExporter.js');
  const { OBJExporter } = await import('three/addons/exporters/OBJExporter.js');
  const check = new THREE.DataTexture(Uint8Array.of(250, 200, 90, 255, 90, 60, 30, 255, 90, 60, 30, 255, 250, 200, 90, 255), 2, 2);
  const [wood, paint] = [{ map: check }, { color: 0x3080ff }].map((look) => new THREE.MeshStandardMaterial(look));
  const [scene, table] = [new THREE.Scene(), new THREE.Group()];
  const place = (parent, child, ...position) => (parent.add(child), child.position.set(...position), child);
  place(scene, table, 0.5, 0, -0.25).rotation.y = 0.4;
  place(table, new THREE.Mesh(new THREE.BoxGeometry(3, 0.2, 2), wood), 0, 0, 0);
  place(table, new THREE.Mesh(new THREE.TorusKnotGeometry(0.3, 0.1, 16, 4), paint), -0.7, 0.7, 0).scale.set(-1, 1.2, 1);
  const ball = new THREE.SphereGeometry(0.25, 8, 4);
  for (const z of [-0.5, 0.5]) place(table, new THREE.Mesh(ball, paint), 0.8, 0.35, z);
  for (const light of [new THREE.DirectionalLight(0xfff0dd, 2), new THREE.SpotLight(0xff8040, 30, 12, 0.6, 0.5)]) {
    place(scene, light, 2, 3, light.isSpotLight ? -1 : 2).lookAt(4, 6, 0);
    place(light, light.target, 0, 0, -1);
  }
  place(table, new THREE.PointLight(0x80ffff, 5, 8), -1, 2, 1);
  scene.updateMatrixWorld(true);

  const [faces, lights] = [[], []];
  const where = (object) => object.getWorldPosition(new THREE.Vector3());
  scene.traverse((it) => {
    const corner = (at) => it.localToWorld(it.getVertexPosition(it.geometry.index.getX(at), new THREE.Vector3()));
    for (let at = 0; it.isMesh && at < it.geometry.index.count; at += 3) faces.push(new THREE.Triangle(corner(at), corner(at + 1), corner(at + 2)));
    if (!it.isLight) return;
    lights.push({
      type: it.type.replace('Light', '').toLowerCase(),
      color: it.color.toArray(),
      intensity: it.intensity,
      range: it.distance,
      position: it.isDirectionalLight ? undefined : where(it).toArray(),
      direction: it.target && where(it.target).sub(where(it)).toArray(),
      cone: it.angle && [it.angle * (1 - it.penumbra), it.angle],
    });
  });
  const { min, max } = new THREE.Box3().setFromObject(scene, true);
  const area = faces.reduce((sum, face) => sum + face.getArea(), 0);
  return {
    shape: { triangles: faces.length, bounds: [min.toArray(), max.toArray()], area },
    lights,
    glb: new Uint8Array(await new GLTFExporter().parseAsync(scene, { binary: true })),
    gltf: JSON.stringify(await new GLTFExporter().parseAsync(scene, { trs: true })),
    obj: new OBJExporter().parse(scene),
  };
}

const { shape, lights, glb, gltf, obj } = await withFormats((page) => page.evaluate(exportTable));
const expected = {};

function write(path, content, { files = {}, ...facts }) {
  mkdirSync(`${FOLDER}/table`, { recursive: true });
  for (const [name, bytes] of Object.entries({ [path]: content, ...files })) writeFileSync(`${FOLDER}/table/${name}`, bytes);
  expected[`table/${path}`] = { ...shape, ...facts, files: Object.keys(files), missing: [], tags: [] };
}

write('three.glb', glb, { lights });
write('three.gltf', gltf, { lights });
// The texture is a TGA, which browsers cannot read: one orange pixel.
const tga = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 40, 160, 250);
write('three.obj', `mtllib three.mtl\nusemtl orange\n${obj}`, { files: { 'three.mtl': 'newmtl orange\nKd 1 1 1\nmap_Kd orange.tga\n', 'orange.tga': tga } });

await MeshoptEncoder.ready;
const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders);
const { json, resources } = await io.writeJSON(await io.readBinary(glb), { basename: 'separate' });
write('separate.gltf', JSON.stringify(json), { lights, files: resources });
for (const [name, extension] of [['draco.glb', KHRDracoMeshCompression], ['meshopt.glb', EXTMeshoptCompression]]) {
  const document = await io.readBinary(glb);
  document.createExtension(extension).setRequired(true);
  write(name, await io.writeBinary(document), { lights });
}
const lines = Object.entries(expected).map(([path, facts]) => `  "${path}": ${JSON.stringify(facts)}`);
writeFileSync(`${FOLDER}/expected.json`, `{\n${lines.join(',\n')}\n}\n`);
