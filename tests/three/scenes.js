// Runs in the page. Each scene is a stage, with perhaps the renderers' `options`, its own way to `draw`, and `changes`
// after each of which it is compared again.
import * as THREE from 'three';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { ClearMaskPass, MaskPass } from 'three/addons/postprocessing/MaskPass.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { HEIGHT, WIDTH, makePair, makeStage, randomLight } from './rig.js';

const made = (Material, options) => () => makeStage({ count: 8, material: new Material(options) });

function checks(bytes = [60, 255, 255, 120]) {
  return Object.assign(new THREE.DataTexture(new Uint8Array(bytes.flatMap((value) => [value, value, value, 255])), 2, 2), { needsUpdate: true });
}

/** What each renderer needs one of. */
function perRenderer(make) {
  const known = new Map();
  return (renderer) => known.get(renderer) ?? known.set(renderer, make(renderer)).get(renderer);
}

export const SCENES = {
  lambert: () => makeStage({ count: 72 }),
  phong: made(THREE.MeshPhongMaterial, { shininess: 60, specular: 0x888888 }),
  toon: made(THREE.MeshToonMaterial),
  'toon with a gradient': made(THREE.MeshToonMaterial, { gradientMap: checks([40, 255, 40, 255]) }),
  standard: made(THREE.MeshStandardMaterial, { roughness: 0.8, metalness: 0.7, map: checks() }),
  physical: made(THREE.MeshPhysicalMaterial, { roughness: 0.5, clearcoat: 1, clearcoatRoughness: 0.3, sheen: 1, sheenColor: 0x884422, iridescence: 0.5, anisotropy: 0.5 }),
  antialiasing: () => ({ ...makeStage(), options: { antialias: true } }),
  'reversed depth': () => ({ ...makeStage(), options: { reversedDepthBuffer: true } }),

  glass() {
    const stage = makeStage({ count: 5 });
    stage.balls[2].material = new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0.3, thickness: 1 });
    stage.balls[3].material = new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.5, side: THREE.DoubleSide });
    return stage;
  },

  'fields of lights'() {
    const stage = makeStage();
    const [points, spots] = [stage.lights.filter((it) => it.isPointLight), stage.lights.filter((it) => it.isSpotLight)];
    const changes = [
      () => [points[0], spots[0]].forEach((it) => Object.assign(it, { distance: 0, decay: 2 })),
      () => Object.assign(points[1], { decay: 0, intensity: 0.5 }),
      () => Object.assign(spots[1], { angle: Math.PI / 2, penumbra: 1 }),
      () => Object.assign(spots[1], { angle: 2.5, distance: 8 }),
      () => Object.assign(points[2], { intensity: -2 }),
      () => points[0].color.set('red'),
      () => Object.assign(points[0], { intensity: 0 }),
      () => Object.assign(points[1], { distance: Infinity }),
    ];
    return { ...stage, changes };
  },

  'only lights with no end'() {
    const stage = makeStage({ count: 40 });
    stage.lights.forEach((light) => Object.assign(light, { distance: 0, intensity: 0.5 }));
    return stage;
  },

  'layers, visibility and parents'() {
    const stage = makeStage({ count: 6 });
    const { scene, camera, lights } = stage;
    const group = new THREE.Group().add(lights[0], lights[1]);
    const levels = new THREE.LOD().addLevel(lights[2], 0).addLevel(lights[3], 12);
    scene.add(group, levels, camera.add(new THREE.PointLight('white', 40, 14)));
    const changes = [
      () => group.rotateY(1).scale.setScalar(0.8),
      () => (group.visible = false),
      () => lights[4].layers.set(31),
      () => camera.layers.enable(31),
      () => camera.translateZ(2),
    ];
    return { ...stage, changes };
  },

  'shadows, maps and other kinds of light'() {
    const stage = makeStage({ count: 6 });
    const [caster, projector] = [new THREE.PointLight('white', 20), new THREE.SpotLight('white', 60, 0, 0.5)];
    caster.position.set(0, 3, 2);
    projector.position.set(3, 6, 0);
    projector.map = checks();
    stage.scene.add(caster, projector, new THREE.DirectionalLight('blue'), new THREE.HemisphereLight('red', 'green', 0.2), new THREE.AmbientLight('white', 0.1));
    stage.scene.fog = new THREE.Fog('gray', 8, 30);
    for (const it of [caster, ...stage.balls]) it.castShadow = true;
    stage.floor.receiveShadow = true;
    const draw = (renderer) => ((renderer.shadowMap.enabled = true), renderer.render(stage.scene, stage.camera));
    // The shadow's uniforms are in both stages, whose precisions must agree.
    return { ...stage, draw, options: { precision: 'mediump' }, changes: [() => (caster.castShadow = false)] };
  },

  'instanced, batched, skinned and morphed meshes, far outside their bounds'() {
    const stage = makeStage({ count: 8 });
    const { scene, material, lights } = stage;
    const box = () => new THREE.BoxGeometry(1.5, 1.5, 1.5);
    const at = (x, y, z) => new THREE.Matrix4().makeTranslation(x, y, z);
    const instanced = new THREE.InstancedMesh(box(), material, 2);
    [-3, 3].forEach((x, index) => instanced.setMatrixAt(index, at(x, 0, 3)));
    const batched = new THREE.BatchedMesh(1, 24, 36, material);
    batched.setMatrixAt(batched.addInstance(batched.addGeometry(box())), at(0, 0, 4));
    const morphed = box();
    morphed.morphAttributes.position = [box().translate(-3, 3, -2).attributes.position];
    const morphing = new THREE.Mesh(morphed, material);
    const skin = box();
    skin.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(96), 4));
    skin.setAttribute('skinWeight', new THREE.Float32BufferAttribute(new Float32Array(96).fill(0.25), 4));
    const bone = new THREE.Bone().add(lights[0]);
    const skinned = new THREE.SkinnedMesh(skin, material).add(bone);
    skinned.bind(new THREE.Skeleton([bone]));
    lights[0].position.set(0, 1.5, 1.5);
    scene.add(instanced, batched, morphing, skinned);
    return { ...stage, changes: [() => (bone.position.set(3, 2.5, 0), (morphing.morphTargetInfluences[0] = 1))] };
  },

  "users' shaders, and a material made later"() {
    const stage = makeStage({ count: 6 });
    const lifted = (height) => Object.assign(new THREE.MeshLambertMaterial(), {
      customProgramCacheKey: () => `${height}`,
      onBeforeCompile(shader) {
        shader.uniforms.tint = { value: new THREE.Color('orange') };
        shader.vertexShader = shader.vertexShader.replace('#include <begin_vertex>', `$&\ntransformed.y += ${height};`);
        // Two of our own names, and a change inside the chunk that we read.
        const lighting = THREE.ShaderChunk.lights_fragment_begin.replaceAll('RE_Direct( directLight', 'directLight.color *= tint; $&');
        shader.fragmentShader = `uniform vec3 tint; float pointCount, ROW;\n${shader.fragmentShader.replace('#include <lights_fragment_begin>', lighting)}`;
      },
    });
    [stage.floor.material, stage.balls[0].material] = [lifted('0.5'), lifted('1.5')];
    const { uniforms, ...phong } = THREE.ShaderLib.phong;
    const later = () => (stage.floor.material = new THREE.ShaderMaterial({ ...phong, uniforms: THREE.UniformsUtils.clone(uniforms), lights: true }));
    return { ...stage, changes: [later] };
  },

  orthographic() {
    const stage = makeStage({ count: 24 });
    const camera = new THREE.OrthographicCamera(-6, 6, 4.5, -4.5, -20, 20);
    camera.rotateX(-0.9);
    return { ...stage, camera, changes: [() => Object.assign(camera, { zoom: 2.5 }).updateProjectionMatrix()] };
  },

  'a scaled camera'() {
    const stage = makeStage({ count: 20 });
    return { ...stage, changes: [0.8, 2].map((scale) => () => stage.camera.scale.setScalar(scale)) };
  },

  'far from the origin'() {
    const stage = makeStage();
    const world = new THREE.Group().add(...stage.scene.children, stage.camera, ...stage.lights.flatMap((light) => light.target ?? []));
    stage.scene.add(world);
    return { ...stage, changes: [() => world.position.set(3e6, 500, -1e6)] };
  },

  viewports() {
    const stage = makeStage();
    const cameras = [stage.camera, stage.camera.clone().translateZ(-5).rotateY(0.4)];
    function draw(renderer) {
      renderer.setScissorTest(true);
      cameras.forEach((camera, side) => {
        for (const set of ['setViewport', 'setScissor']) renderer[set]((side * WIDTH) / 2, 0, WIDTH / 2, HEIGHT);
        renderer.render(stage.scene, camera);
      });
    }
    return { ...stage, draw };
  },

  'an array of cameras'() {
    const stage = makeStage();
    const cameras = [stage.camera, stage.camera.clone().translateZ(-5).rotateY(0.4)];
    cameras.forEach((camera, side) => Object.assign(camera, { viewport: new THREE.Vector4((side * WIDTH) / 2, 0, WIDTH / 2, HEIGHT) }).updateMatrixWorld());
    stage.scene.traverse((it) => (it.frustumCulled = false));
    return { ...stage, camera: new THREE.ArrayCamera(cameras) };
  },

  'a composer with a mask'() {
    const stage = makeStage();
    const mask = new THREE.Scene().add(stage.floor.clone());
    const composerOf = perRenderer((renderer) => {
      const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.HalfFloatType, stencilBuffer: true }));
      const passes = [new RenderPass(stage.scene, stage.camera), new MaskPass(stage.scene, stage.camera.clone().translateX(1)), new MaskPass(mask, stage.camera)];
      [...passes, new ClearMaskPass(), new OutputPass()].forEach((pass) => composer.addPass(pass));
      return composer;
    });
    return { ...stage, draw: (renderer) => composerOf(renderer).render(), changes: [() => stage.lights[0].translateX(1)] };
  },

  'a mirror'() {
    const stage = makeStage({ count: 16 });
    stage.camera.position.set(0, 3, -1);
    stage.camera.lookAt(0, 0.5, -5);
    // It is drawn between the floor and the balls, and shows lights that are behind the camera.
    const mirror = Object.assign(new Reflector(new THREE.PlaneGeometry(8, 5), { textureWidth: 128, textureHeight: 128, multisample: 0 }), { renderOrder: 1 });
    stage.balls.forEach((ball) => (ball.renderOrder = 2));
    stage.scene.add(mirror.translateZ(-5));
    return { ...stage, changes: [() => stage.lights.forEach((light) => light.translateX(1))] };
  },

  'a cube camera'() {
    const stage = makeStage();
    const cube = new THREE.CubeCamera(0.1, 50, new THREE.WebGLCubeRenderTarget(64));
    stage.scene.add(cube.translateY(3));
    const shown = Object.assign(new THREE.Scene(), { background: cube.renderTarget.texture });
    Object.assign(stage.camera, { fov: 120 }).rotateX(-0.6).updateProjectionMatrix();
    return { ...stage, draw: (renderer) => (cube.update(renderer, stage.scene), renderer.render(shown, stage.camera)) };
  },

  'a material shared with a scene that has stock lights'() {
    const stage = makeStage();
    const other = new THREE.Scene().add(stage.balls[0].clone().translateX(2), randomLight(stage.random, { distance: 20 }));
    function draw(renderer) {
      renderer.autoClear = false;
      renderer.clear();
      for (const scene of [stage.scene, other]) renderer.render(scene, stage.camera);
    }
    return { ...stage, draw, changes: [() => stage.lights[0].translateX(1)] };
  },
};

/** Compares a scene with stock three.js, as it starts and after each change. */
export async function compareScene(name) {
  const stage = SCENES[name]();
  const { check, handle } = await makePair(stage);
  const steps = [check(), ...(stage.changes ?? []).map((change) => (change(), check()))];
  return { steps, stats: handle.stats };
}
