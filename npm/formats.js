import { failure, refuseKeys } from './errors.js';
import { loader } from './load.js';
import initDraco, { draco } from './wasm/draco.js';
import init, { Export, Files } from './wasm/formats.js';
import initImages, { images } from './wasm/images.js';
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
 * @property {string} group The name by which `scene.group` moves it all, and `scene.setGroup` removes it.
 */

/** Files this small are read while the wasm loads. Larger ones wait for it to check their size. */
const EARLY_BYTES = 1 << 27;

const load = loader(init, new URL('./wasm/formats_bg.wasm', import.meta.url));
/** In the order of `Codec`. */
const CODECS = [
  { decode: draco, load: loader(initDraco, new URL('./wasm/draco_bg.wasm', import.meta.url)) },
  { decode: meshopt, load: loader(initMeshopt, new URL('./wasm/meshopt_bg.wasm', import.meta.url)) },
  { decode: images, load: loader(initImages, new URL('./wasm/images_bg.wasm', import.meta.url)) },
];

/**
 * Adds the objects and lights of every glTF, GLB and OBJ among `files`, as one group. If it rejects, the scene is as
 * it was. A file from `exportGlb` that arrives in an empty scene brings its camera and environment too.
 * @param {Scene} scene
 * @param {Iterable<File> | File} files Models, their companions, or zips of them. A name may start with folders.
 * @returns {Promise<Imported>}
 */
export async function importModel(scene, files) {
  checkScene(scene);
  scene.prepare();
  return run(await open(files), (packed, summary) => add(scene, packed, summary));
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
  await load();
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
 * Fetches the decoders that a job needs, runs it and frees it.
 * @template T
 * @param {Export | import('./wasm/formats.js').Import} job
 * @param {(pieces: Uint8Array[], summary: any) => T} take The pieces last only as long as the call.
 * @returns {Promise<T>}
 */
async function run(job, take) {
  try {
    const loaded = await Promise.all(CODECS.map((codec, index) => job.needs(index) && codec.load()));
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

/** @param {any} given */
async function open(given) {
  /** @type {File[]} */
  const list = given?.[Symbol.iterator] ? Array.from(given) : [given];
  for (const file of list) {
    if (typeof file?.name !== 'string' || !file.arrayBuffer) throw failure('invalid', `expected a list of File objects, got ${file}`);
  }
  const size = list.reduce((bytes, file) => bytes + file.size, 0);
  const read = () => Promise.all(list.map(bytesOf));
  const [early] = await Promise.all([size <= EARLY_BYTES && read(), load()]);
  const files = new Files(size);
  try {
    (early || (await read())).forEach((bytes, index) => files.add(list[index].webkitRelativePath || list[index].name, bytes));
    return files.open();
  } finally {
    files.free();
  }
}

/** @param {File} file */
async function bytesOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw failure('not-found', `${file.name}: could not be read (${error})`);
  }
}

/**
 * @param {Scene} scene
 * @param {Uint8Array[]} packed
 * @param {Imported & { environment: object | null }} summary
 * @returns {Imported}
 */
function add(scene, packed, { environment, ...imported }) {
  const restores = environment && !scene.lights.length && !scene.objects.length;
  const group = /** @type {string} */ (scene.merge(packed));
  if (restores) Object.assign(scene, environment, { camera: imported.camera });
  return { ...imported, group };
}
