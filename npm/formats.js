import { failure, refuseKeys } from './errors.js';
import { loader } from './load.js';
import { fetchCompanions, fetchModel, filesOf } from './models.js';
import initDraco, { draco } from './wasm/draco.js';
import initFormats, { Export, Import as AnyImport } from './wasm/formats.js';
import initGltf, { checkSize, Import as GltfImport } from './wasm/gltf.js';
import initImages, { images } from './wasm/images.js';
import initKtx2, { ktx2 } from './wasm/ktx2.js';
import initMeshopt, { meshopt } from './wasm/meshopt.js';

/** @import { Scene } from './scene.js' */
/** @import { Camera } from './types.js' */

/**
 * What the files held.
 * @typedef {object} Imported
 * @property {number} triangles `n - 2` for each face of `n` corners, once for each instance.
 * @property {number} lights Hidden ones too.
 * @property {string[]} warnings What was left out or changed, a sentence each.
 * @property {Camera | null} camera The file's first camera, ready for `scene.camera =`.
 * @property {[number, number, number]} origin The place in the file that became the scene's origin. It is zero unless
 *   the model lay at map coordinates.
 * @property {string} group The name by which `scene.group` moves it all, and `scene.setGroup` removes it.
 */

/** Files this small are read while the wasm loads. Larger ones wait for it to check their size. */
const EARLY_BYTES = 1 << 27;

/** Reads loose glTF and GLB. */
const GLTF = { Import: GltfImport, load: loader(initGltf, new URL('./wasm/gltf_bg.wasm', import.meta.url)) };
/** Also reads OBJ, scene files and zips, and writes GLB. */
const FORMATS = { Import: AnyImport, load: loader(initFormats, new URL('./wasm/formats_bg.wasm', import.meta.url)) };
/** In the order of `Codec`. */
const CODECS = [
  { decode: draco, load: loader(initDraco, new URL('./wasm/draco_bg.wasm', import.meta.url)) },
  { decode: meshopt, load: loader(initMeshopt, new URL('./wasm/meshopt_bg.wasm', import.meta.url)) },
  { decode: images, load: loader(initImages, new URL('./wasm/images_bg.wasm', import.meta.url)) },
  { decode: ktx2, load: loader(initKtx2, new URL('./wasm/ktx2_bg.wasm', import.meta.url)) },
];

/**
 * Adds the objects, lights and groups of every glTF, GLB, OBJ and scene file in `source`, as one group. If it rejects,
 * the scene is as it was. A scene file, or one from `exportGlb`, that arrives in an empty scene brings its camera and
 * environment too.
 * @param {Scene} scene
 * @param {string | URL | Blob | ArrayBuffer | ArrayBufferView | Iterable<File>} source One model or zip, or a list of
 *   models, their companions and zips, whose names may start with folders. From a URL, the companions are fetched too.
 * @returns {Promise<Imported>}
 */
export async function importModel(scene, source) {
  checkScene(scene);
  // The files and the wasm are asked for first, since starting the GPU blocks.
  const opening = typeof source === 'string' || source instanceof URL ? openUrl(source) : openFiles(source);
  const [job] = await Promise.all([opening, (async () => scene.prepare())()]);
  return run(job, (packed, summary) => add(scene, packed, summary));
}

/**
 * The scene as a GLB file: its meshes, materials, textures, camera and lights.
 * @param {Scene} scene
 * @param {{ onNote?: (note: string) => void }} [options] `onNote` hears what other tools will show differently.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function exportGlb(scene, { onNote, ...rest } = {}) {
  checkScene(scene);
  refuseKeys(rest);
  const packed = scene.toPacked();
  await FORMATS.load();
  return run(new Export(packed), ([glb], notes) => {
    const copy = glb.slice();
    for (const note of notes) onNote?.(note);
    return copy;
  });
}

/**
 * `scene.addRig()`, which loads nothing.
 * @param {Scene} scene
 * @returns {Promise<import('./members.js').SpotLight[]>}
 */
export async function addRig(scene) {
  checkScene(scene);
  return scene.addRig();
}

/**
 * `scene.expose()`, which loads nothing.
 * @param {Scene} scene
 * @returns {Promise<void>}
 */
export async function expose(scene) {
  checkScene(scene);
  scene.expose();
}

/**
 * Gives something true for each decoder that the job needs.
 * @param {Export | GltfImport} job
 */
const loadCodecs = (job) => Promise.all(CODECS.map((codec, index) => job.needs(index) && codec.load()));

/**
 * Fetches the decoders that a job needs, runs it and frees it.
 * @template T
 * @param {Export | GltfImport} job
 * @param {(pieces: Uint8Array[], summary: any) => T} take The pieces last only as long as the call.
 * @returns {Promise<T>}
 */
async function run(job, take) {
  try {
    const loaded = await loadCodecs(job);
    /** @type {any} */
    let result;
    /** @type {Uint8Array[]} */
    const pieces = [];
    job.run({
      decode(codec, request, bytes) {
        if (!loaded[codec]) throw failure('unsupported', 'it is of a kind that has no place there');
        return CODECS[codec].decode(request, bytes);
      },
      lend: (piece) => void pieces.push(piece),
      take: (summary) => void (result = take(pieces, JSON.parse(summary))),
    });
    return result;
  } finally {
    job.free();
  }
}

/** @param {Scene} scene */
function checkScene(scene) {
  if (typeof scene?.toPacked !== 'function') throw failure('invalid', `expected a renderer's scene, got ${scene}`);
}

/** @returns {import('./models.js').Count} */
function sizeCounter() {
  let total = 0;
  return async (bytes) => {
    if ((total += bytes) > EARLY_BYTES) await GLTF.load().then(() => checkSize(total));
  };
}

/**
 * The smallest module that is sure to read these files, if their names tell. It starts to load.
 * @param {string[]} paths
 */
function moduleByName(paths) {
  const has = (/** @type {RegExp} */ ending) => paths.some((path) => ending.test(path));
  const module = has(/\.(obj|zip|json)$/i) ? FORMATS : has(/\.gl(b|tf)$/i) ? GLTF : undefined;
  // A failure is told when the module is waited for.
  module?.load().catch(() => {});
  return module;
}

/**
 * @param {{ path: string, bytes: Uint8Array }[]} files
 * @param {(job: GltfImport) => Promise<void>} [complete]
 */
async function open(files, complete) {
  const isGlb = files.length === 1 && String.fromCharCode(...files[0].bytes.subarray(0, 4)) === 'glTF';
  const module = moduleByName(files.map(({ path }) => path)) ?? (isGlb ? GLTF : FORMATS);
  await module.load();
  const job = new module.Import();
  try {
    for (const { path, bytes } of files) job.add(path, bytes);
    job.open();
    await complete?.(job);
    return job;
  } catch (error) {
    job.free();
    throw error;
  }
}

/** @param {unknown} source */
async function openFiles(source) {
  const files = filesOf(source);
  moduleByName(files.map(({ path }) => path));
  await sizeCounter()(files.reduce((bytes, { size }) => bytes + size, 0));
  return open(await Promise.all(files.map(async ({ path, read }) => ({ path, bytes: await read() }))));
}

/** @param {string | URL} address */
async function openUrl(address) {
  const count = sizeCounter();
  moduleByName([String(address).split(/[?#]/)[0]]);
  const model = await fetchModel(address, count);
  return open([model], (job) => {
    // The decoders load beside the companions. A failure is told when they are waited for.
    loadCodecs(job).catch(() => {});
    return fetchCompanions(job, model.url, count);
  });
}

/**
 * @param {Scene} scene
 * @param {Uint8Array[]} pieces The packed scene's, and then the sky's image.
 * @param {Imported & { environment: import('./types.js').Environment | null, skySize: number[] | null }} summary
 * @returns {Imported}
 */
function add(scene, pieces, { environment, skySize, ...imported }) {
  const restores = environment && !scene.lights.length && !scene.objects.length;
  const data = /** @type {Uint8Array} */ (pieces.pop());
  const group = /** @type {string} */ (scene.merge(pieces));
  if (!restores) return { ...imported, group };
  try {
    if (data.length) scene.setImage(String(environment.sky?.image), skySize ? { width: skySize[0], height: skySize[1], data } : data);
  } catch (error) {
    scene.setGroup(group, null);
    throw error;
  }
  Object.assign(scene, environment, { camera: imported.camera });
  return { ...imported, group };
}
