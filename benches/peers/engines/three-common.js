import { cameraAt, movers, positionAt } from '../scene.js';

/** The scene for either of three.js's renderers, from that renderer's classes. */
export function build(classes, spec) {
  const { Scene, PerspectiveCamera, MeshPhongMaterial, MeshStandardMaterial, Mesh, PlaneGeometry, InstancedMesh, SphereGeometry, BoxGeometry, Matrix4, PointLight, SpotLight, Color } = classes;
  const scene = new Scene();
  const view = spec.camera;
  const camera = new PerspectiveCamera(view.fovY, spec.width / spec.height, view.near, view.far);
  camera.position.set(...view.position);
  camera.lookAt(...view.target);
  const material = spec.standard
    ? new MeshStandardMaterial({ color: 0xcccccc, roughness: 0.5 })
    : new MeshPhongMaterial({ color: 0xcccccc, specular: 0x666666, shininess: 32 });
  scene.add(new Mesh(new PlaneGeometry(spec.size, spec.size).rotateX(-Math.PI / 2), material));
  const addInstanced = (geometry, placings) => {
    const mesh = new InstancedMesh(geometry, material, placings.length);
    placings.forEach(([at, size], i) => mesh.setMatrixAt(i, new Matrix4().makeScale(...size).setPosition(...at)));
    if (placings.length) scene.add(mesh);
  };
  addInstanced(new SphereGeometry(spec.radius, spec.segments, spec.segments / 2), spec.spheres.map((at) => [at, [1, 1, 1]]));
  addInstanced(new BoxGeometry(), spec.boxes);
  const lights = spec.lights.map((l) => {
    const color = new Color(...l.color);
    const power = 0.1 * l.range ** 2;
    const light = l.spot
      ? new SpotLight(color, power, l.range, (l.outer * Math.PI) / 180, 1 - l.inner / l.outer)
      : new PointLight(color, power, l.range);
    scene.add(light);
    if (l.spot) scene.add(light.target);
    return light;
  });
  const place = (i, time) => {
    const [x, y, z] = positionAt(spec.lights[i], time);
    lights[i].position.set(x, y, z);
    lights[i].target?.position.set(x, y - 1, z);
  };
  lights.forEach((_, i) => place(i, 0));
  const moving = movers(spec);
  const move = (time) => {
    moving.forEach((i) => place(i, time));
    if (spec.walk) camera.position.set(...cameraAt(spec, time)[0]);
  };
  return { scene, camera, move };
}
