import { checkRoom, floats, integers, vector } from './arrays.js';
import { failure, refuseKeys } from './errors.js';
import { HandleOf, linkOf, read } from './handle.js';
import { bytesOf, isBytes, joined, packedScene, sourceOf } from './packed.js';
import { plain } from './plain.js';
import { Roster } from './roster.js';
import { Core, Sort } from './wasm/core.js';

/** @import { Camera, Document, Environment, Group, Input, Material, Mesh, Transformable } from './types.js' */
/** @import { Link } from './handle.js' */
/** @import { Light, SceneObject, SpotLight } from './members.js' */
/** @typedef {import('./index.js').SceneDocument | string | ArrayBuffer | Uint8Array | Uint8Array[]} Source A document, its JSON as text or bytes, or its packed form, whole or in pieces. */
/** @typedef {HandleOf<Group, Transformable<Group>>} GroupHandle */
/** @typedef {SceneObject | GroupHandle | string} Subject An object, or a group or its name. */
/** @typedef {[number, number, number]} Vector */

/**
 * Where a ray meets a surface.
 * @typedef {object} Hit
 * @property {SceneObject} object
 * @property {number} face As `faceMaterials` counts them.
 * @property {Vector} point In the world.
 * @property {Vector} normal In the world, at unit length, on the side that was hit.
 * @property {number} distance From where the ray started.
 */

/** @type {new (link: Link) => HandleOf<Environment>} */
const EnvironmentHandle = HandleOf;

/** @type {(scene: Scene, numbers: Float64Array) => Hit | null} Reads what the wasm says of a hit. */
export let hitFrom;

/**
 * Everything that is drawn. Each change is checked, and one that throws has changed nothing.
 * `background`, `ambient`, `exposure`, `toneMapping`, `clipPlane`, `sky`, `haze` and `bloom` are properties of the scene
 * itself.
 */
export class Scene extends EnvironmentHandle {
  #core;
  #lights;
  #objects;

  static {
    hitFrom = (scene, [id, face, distance, x, y, z, nx, ny, nz]) =>
      id ? { object: scene.#objects.handle(id), face, point: [x, y, z], normal: [nx, ny, nz], distance } : null;
  }

  /**
   * Made by `createRenderer`.
   * @param {() => Core} core
   */
  constructor(core) {
    super({ core, sort: Sort.Environment, id: 0, name: '' });
    this.#core = core;
    this.#lights = new Roster(core, Sort.Light);
    this.#objects = new Roster(core, Sort.Object);
  }

  /**
   * Replaces the scene. Handles from before stop working.
   * @param {Source} source
   */
  load(source) {
    const [lights, objects] = [this.#core().ids(Sort.Light), this.#core().ids(Sort.Object)];
    this.#take(true, source);
    this.#lights.forget(lights);
    this.#objects.forget(objects);
  }

  /**
   * Adds what a document holds, but not its camera or environment. A name that is taken gets a number.
   * @param {Source} source
   * @returns {string | undefined} the name that its first group at the top level got
   */
  merge(source) {
    return this.#take(false, source);
  }

  /** Before the first frame, has the driver start its compiler while you load a model. `importModel` calls it. */
  prepare() {
    this.#core().prepare();
  }

  /**
   * The scene as a document, with its meshes and images.
   * @returns {Document}
   */
  toJSON() {
    return JSON.parse(this.#core().json());
  }

  /**
   * The scene as bytes, which are much quicker to write and load than JSON when meshes are large.
   * @returns {Uint8Array}
   */
  toPacked() {
    return packedScene(this.#core());
  }

  /**
   * The lights as they are now, in scene order.
   * @returns {readonly Light[]}
   */
  get lights() {
    return this.#lights.list();
  }

  /**
   * The objects as they are now, in scene order.
   * @returns {readonly SceneObject[]}
   */
  get objects() {
    return this.#objects.list();
  }

  /**
   * The view.
   * @returns {HandleOf<Camera>}
   */
  get camera() {
    return this.#handle(Sort.Camera, '');
  }

  /** @param {Input<Camera>} camera */
  set camera(camera) {
    this.#core().write(Sort.Camera, 0, '', plain(camera));
  }

  /**
   * The box in the world around an object, a group or all that shows. Null if there are no triangles.
   * @param {Subject} [subject]
   * @returns {{ min: Vector, max: Vector } | null}
   */
  bounds(subject) {
    const [left, bottom, back, right, top, front] = this.#core().bounds(...this.#subject(subject));
    return left === undefined ? null : { min: [left, bottom, back], max: [right, top, front] };
  }

  /**
   * Moves the camera, along its line of sight, to where an object, a group or the whole scene just shows. It
   * swings round to face what is flat.
   * @param {Subject} [subject]
   */
  frame(subject) {
    this.#core().frame(...this.#subject(subject));
  }

  /**
   * The nearest surface that shows along a ray, or null. It passes what is hidden or clipped and the backs of
   * one-sided faces, but not glass or the holes of a mask.
   * @param {ArrayLike<number>} origin
   * @param {ArrayLike<number>} direction of any length
   */
  raycast(origin, direction) {
    return hitFrom(this, this.#core().raycast(...vector('origin', origin), ...vector('direction', direction)));
  }

  /**
   * Adds key, fill and rim spots that light all objects, as the camera now sees them, and the studio sky if there is
   * no sky.
   * @returns {SpotLight[]}
   */
  addRig() {
    this.#core().add_rig();
    return this.lights.slice(-3);
  }

  /** Sets the exposure to suit the lights. The ambient light, the sky and what glows are scaled to look as they did. */
  expose() {
    this.#core().expose();
  }

  /**
   * Adds a light or an object at the end of the scene's order. One that was removed can be added again.
   * @template {Light | SceneObject} T
   * @param {T} member
   * @returns {T}
   */
  add(member) {
    const link = linkOf(member);
    const roster = this.#roster(link?.sort);
    if (!link || !roster) throw failure('invalid', 'only a light or a SceneObject can be added');
    if (link.core) throw failure('invalid', 'this was already added to a scene');
    const id = Core.fresh_id();
    this.#core().write(link.sort, id, '', link.data ?? {});
    return roster.adopt(member, id);
  }

  /**
   * Removes a light or an object. Its handle throws from then on, until it is added again.
   * @param {Light | SceneObject} member
   */
  remove(member) {
    const link = this.#linkOfMember(member);
    const data = read(link, false);
    this.#remove(link.sort, link.id, '');
    Object.assign(link, { core: undefined, data, removed: true });
  }

  /**
   * Moves lights, each in its group's space. Targets move along.
   * @param {ArrayLike<number>} xyz x, y, z for each light, in scene order
   * @param {Light | number} [first] The light, or its place, to start at. Unset, there must be numbers for all.
   */
  setLightPositions(xyz, first) {
    this.#core().set_light_positions(floats('positions', xyz), this.#place(Sort.Light, first));
  }

  /**
   * Colours lights.
   * @param {ArrayLike<number>} rgb linear r, g, b for each light, in scene order
   * @param {Light | number} [first] The light, or its place, to start at. Unset, there must be numbers for all.
   */
  setLightColors(rgb, first) {
    this.#core().set_light_colors(floats('colors', rgb), this.#place(Sort.Light, first));
  }

  /**
   * Dims or brightens lights.
   * @param {ArrayLike<number>} intensities one for each light, in scene order
   * @param {Light | number} [first] The light, or its place, to start at. Unset, there must be numbers for all.
   */
  setLightIntensities(intensities, first) {
    this.#core().set_light_intensities(floats('intensities', intensities), this.#place(Sort.Light, first));
  }

  /**
   * Places objects, each in its group's space.
   * @param {ArrayLike<number>} transforms nine numbers for each object, in scene order: position, rotation and scale
   * @param {SceneObject | number} [first] The object, or its place, to start at. Unset, there must be numbers for all.
   */
  setObjectTransforms(transforms, first) {
    this.#core().set_object_transforms(floats('transforms', transforms), this.#place(Sort.Object, first));
  }

  /**
   * A material, to read or change.
   * @param {string} name
   * @returns {HandleOf<Material>}
   */
  material(name) {
    return this.#handle(Sort.Material, name);
  }

  /**
   * Adds or replaces a material or, given null, removes it.
   * @param {string} name
   * @param {Input<Material> | null} material
   */
  setMaterial(name, material) {
    this.#setNamed(Sort.Material, name, material);
  }

  /**
   * A group, to read or change. Its members follow it.
   * @param {string} name
   * @returns {GroupHandle}
   */
  group(name) {
    return this.#handle(Sort.Group, name);
  }

  /**
   * Adds or replaces a group or, given null, removes it with all that is in it and what only they used.
   * @param {string} name
   * @param {Input<Group> | null} group
   */
  setGroup(name, group) {
    this.#setNamed(Sort.Group, name, group);
  }

  /**
   * Copies a group with all that is in it, into the same parent. Meshes, materials and images are shared.
   * @param {string} name
   * @returns {string} the copy's name
   */
  copyGroup(name) {
    return this.#core().copy_group(String(name));
  }

  /**
   * Adds or replaces a mesh or, given null, removes it. The arrays are copied.
   * @param {string} name
   * @param {{ [Key in keyof Mesh]?: ArrayLike<number> } | null} mesh
   */
  setMesh(name, mesh) {
    if (!mesh) return this.#setNamed(Sort.Mesh, name, null);
    const { positions, normals = [], uvs = [], uvs1 = [], colors = [], tangents = [], indices = [], faces = [], ...rest } = mesh;
    refuseKeys(rest);
    const arrays = [
      ...Object.entries({ positions, normals, uvs, uvs1, colors, tangents }).map(([key, list]) => floats(key, list)),
      ...Object.entries({ indices, faces }).map(([key, list]) => integers(key, list, 4)),
    ];
    checkRoom(arrays, 4);
    this.#core().set_mesh(String(name), .../** @type {[any, any, any, any, any, any, any, any]} */ (arrays));
  }

  /**
   * Adds or replaces an image or, given null, removes it. A canvas or a video is taken as it is now: call this again
   * for each frame of it.
   * @param {string} name
   * @param {ArrayBuffer | Uint8Array | { width: number, height: number, data: ArrayLike<number> } | CanvasImageSource | null} image
   *   the bytes of a PNG, JPEG, WebP or, for the sky, Radiance file; RGBA pixels such as an `ImageData`; or a canvas, video, image or bitmap
   */
  setImage(name, image) {
    if (!image) return this.#setNamed(Sort.Image, name, null);
    if (typeof image !== 'object' || image instanceof Blob) throw failure('invalid', `expected a file's bytes, pixels, a canvas, a video or a bitmap, got ${image}`);
    if (!isBytes(image) && !('data' in image)) return this.#core().capture_image(String(name), image);
    const data = isBytes(image) ? bytesOf(image) : integers('data', image.data, 1);
    const [width, height] = isBytes(image) ? [] : integers('size', [image.width, image.height], 4);
    checkRoom([data], 1);
    this.#core().set_image(String(name), data, width, height);
  }

  /**
   * Adds or replaces an IES profile or, given null, removes it. A light that names it gives its own intensity where
   * the profile is brightest.
   * @param {string} name
   * @param {string | ArrayBuffer | Uint8Array | null} ies the text or the bytes of an `.ies` file
   * @returns {number} the file's candela there, which is π times the intensity that matches it
   */
  setProfile(name, ies) {
    if (ies === null) return (this.#setNamed(Sort.Profile, name, null), 0);
    const text = isBytes(ies) ? new TextDecoder().decode(ies) : ies;
    if (typeof text !== 'string') throw failure('invalid', `expected an IES file's text or bytes, got ${text}`);
    checkRoom([text], 4);
    return this.#core().set_profile(String(name), text);
  }

  /**
   * @param {boolean} replace
   * @param {Source} source
   */
  #take(replace, source) {
    const { pieces, document } = sourceOf(source);
    if (pieces) return this.#core().take(replace, null, joined(pieces));
    // What JSON says takes about as much room as its text.
    if (typeof document === 'string') checkRoom([document], 2);
    return this.#core().take(replace, typeof document === 'string' ? parse(document) : plain(document));
  }

  /**
   * @param {Sort} sort
   * @param {string} name
   * @param {object | null} value
   */
  #setNamed(sort, name, value) {
    if (value === null) this.#remove(sort, 0, String(name));
    else this.#core().write(sort, 0, String(name), plain(value));
  }

  /**
   * @param {Sort} sort
   * @param {number} id
   * @param {string} name
   */
  #remove(sort, id, name) {
    const [lights, objects] = JSON.parse(this.#core().remove(sort, id, name));
    if (lights.length) this.#lights.forget(lights);
    if (objects.length) this.#objects.forget(objects);
  }

  /**
   * @param {Sort} sort
   * @param {string} name
   * @returns {any}
   */
  #handle(sort, name) {
    const link = { core: this.#core, sort, id: 0, name: String(name) };
    read(link, false); // Throws if there is none.
    return new HandleOf(link);
  }

  /** @param {Sort | undefined} sort */
  #roster(sort) {
    return sort === Sort.Light ? this.#lights : sort === Sort.Object ? this.#objects : undefined;
  }

  /** @param {unknown} member */
  #linkOfMember(member) {
    const link = linkOf(member);
    if (!link || !this.#roster(link.sort)?.has(member)) throw failure('not-found', 'this is not in the scene');
    return link;
  }

  /**
   * Where a bulk setter starts.
   * @param {Sort} sort
   * @param {unknown} first
   */
  #place(sort, first) {
    if (first === undefined || (typeof first === 'number' && first >>> 0 === first)) return first;
    const thing = sort === Sort.Light ? 'a light' : 'an object';
    if (linkOf(first)?.sort !== sort) throw failure('invalid', `the first must be ${thing}, or a whole number from 0`);
    return this.#core().index_of(sort, this.#linkOfMember(first).id);
  }

  /**
   * @param {unknown} subject
   * @returns {[number | undefined, string | undefined]} an object's id, a group's name, or neither for the scene
   */
  #subject(subject) {
    if (subject === undefined || typeof subject === 'string') return [undefined, subject];
    const link = linkOf(subject);
    if (link?.sort === Sort.Group && link.core === this.#core) return [undefined, link.name];
    if (link?.sort === Sort.Object) return [this.#linkOfMember(subject).id, undefined];
    throw failure('invalid', "expected one of the scene's objects or groups, a group's name, or nothing");
  }
}

/** @param {string} json */
function parse(json) {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw failure('invalid', `not JSON: ${error}`);
  }
}
