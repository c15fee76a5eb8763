import { manyLights } from 'manylights/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { makeFigure } from './figure.js';
import { LENGTH, makeStreet } from './street.js';

/** With all of them, three.js's own shaders do not link. A phone has room for about this many. */
const STOCK_LAMPS = 32;
const METRES_A_SECOND = 1.3;
const NIGHT = 0x070b18;

/** `say` shows a line of status. */
export async function start(say) {
  const canvas = document.querySelector('canvas');
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(NIGHT), fog: new THREE.FogExp2(NIGHT, 0.008) });
  const { street, lamps } = makeStreet();
  const { figure, pose } = makeFigure();
  scene.add(street, figure, new THREE.HemisphereLight(0x4a5f9f, 0x14100c, 0.35));

  const camera = new THREE.PerspectiveCamera(55, 1, 0.1, LENGTH);
  camera.position.set(0.9, 1.4, 5);
  const controls = Object.assign(new OrbitControls(camera, canvas), { enablePan: false, minDistance: 2, maxDistance: 60, maxPolarAngle: 1.7 });
  controls.target.set(0, 1.5, 0);
  controls.update();
  new ResizeObserver(() => {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 1.5));
    renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    camera.aspect = canvas.clientWidth / canvas.clientHeight;
    camera.updateProjectionMatrix();
  }).observe(canvas);

  let lights = await manyLights(renderer, scene);
  let wanted = 'manylights';
  async function choose(lighting) {
    wanted = lighting;
    const next = lighting === 'manylights' ? await manyLights(renderer, scene) : undefined;
    if (wanted !== lighting) return next?.dispose();
    lights?.dispose();
    lights = next;
    lamps.forEach((lamp) => (lamp.visible = true));
  }

  /** The same number of each kind in every frame, or three.js would compile again. */
  function showNearestLamps() {
    const away = (lamp) => lamp.position.distanceToSquared(figure.position);
    const nearestFirst = [...lamps].sort((a, b) => away(a) - away(b));
    const left = { PointLight: STOCK_LAMPS - 4, SpotLight: 4 };
    for (const lamp of nearestFirst) lamp.visible = left[lamp.type]-- > 0;
  }

  const walk = Object.assign(document.querySelector('#walk'), { checked: !matchMedia('(prefers-reduced-motion: reduce)').matches });
  document.querySelectorAll('[name=lighting]').forEach((radio) => radio.addEventListener('change', () => choose(radio.value)));
  document.querySelector('fieldset').disabled = false;

  const countFrame = frameCounter(document.querySelector('#rate'));
  let [walked, last, said] = [0, 0, ''];
  renderer.setAnimationLoop((now) => {
    if (walk.checked) walked += Math.min((now - last) / 1000, 0.1) * METRES_A_SECOND;
    last = now;
    // It walks towards the camera, with most of the street behind it, and then starts again.
    const step = LENGTH / 4 + (walked % (LENGTH / 5)) - figure.position.z;
    for (const point of [figure.position, camera.position, controls.target]) point.z += step;
    pose(walked);
    if (!lights) showNearestLamps();
    renderer.render(scene, camera);
    countFrame(now);
    const status = lights ? `All ${lights.stats.lights.toLocaleString('en')} lights shine: the lamps and the torch.` : `Only the nearest ${STOCK_LAMPS} lamps shine: three.js cannot compile 2,000.`;
    if (status !== said) say((said = status));
  });
}

function frameCounter(element) {
  let [frames, since] = [0, performance.now()];
  return (now) => {
    frames++;
    if (now - since < 1000) return;
    element.textContent = `${Math.round((1000 * frames) / (now - since))} fps`;
    [frames, since] = [0, now];
  };
}
