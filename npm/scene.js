import { failure, refuseKeys } from './errors.js';
import { joined } from './joined.js';
import { plain } from './plain.js';
import { HandleOf, links, read } from './handle.js';
import { DirectionalLight, PointLight, SceneObject, SpotLight } from './members.js';
import { Core, Sort } from './wasm/core.js';

/** @import { Camera, Document, Environment, Group, Input, Material, Mesh } from './types.js' */
/** @import { Link } from './handle.js' */
/** @import { Light } from './members.js' */
/** @typedef {import('./index.js').SceneDocument | string | Uint8Array | Uint8Array[]} Source A document, its JSON, or its packed form, whole or in pieces. */

/** @type {new (link: Link) => HandleOf<Environment>} */
const EnvironmentHandle = HandleOf;
const LIGHT_CLASSES = { directional: DirectionalLight, point: PointLight, spot: SpotLight };

/**
 * Everything that is drawn. Each change is checked, and one that throws has changed nothing.
 * `background`, `ambient`, `exposure`, `toneMapping` and `clipPlane` are properties of the scene itself.
 */
export class Scene extends EnvironmentHandle {
  #core;
  #canvas;
  /** @type {Map<number, any>} The handles that were given out, by id. */
  #members = new Map();
  /** @type {(readonly any[])[]} The lists of lights and of objects, until one comes or goes. */
  #lists = [];

  /**
   * Made by `createRenderer`.
   * @param {() => Core} core
   * @param {HTMLCanvasElement} canvas
   */
  constructor(core, canvas) {
    super({ core, sort: Sort.Environment, id: 0, name: '' });
    this.#core = core;
    this.#canvas = canvas;
  }

  /**
   * Replaces the scene. Handles from before stop working.
   * @param {Source} source
   */
  load(source) {
    this.#take(true, source);
    this.#members.clear();
  }

  /**
   * Adds what a document holds, but not its camera or environment. A name that is taken gets a number.
   * @param {Source} source
   * @returns {string | undefined} the name that its first group got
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
    return this.#core().packed();
  }

  /**
   * The lights, in scene order.
   * @returns {readonly Light[]}
   */
  get lights() {
    return this.#list(Sort.Light);
  }

  /**
   * The objects, in scene order.
   * @returns {readonly SceneObject[]}
   */
  get objects() {
    return this.#list(Sort.Object);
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

  /** Moves the camera, along its line of sight, to where all objects just show. */
  frame() {
    const { clientWidth, clientHeight, width, height } = this.#canvas;
    this.#core().frame(clientHeight ? clientWidth / clientHeight : width / height);
  }

  /**
   * Adds a light or an object at the end of the scene's order. One that was removed can be added again.
   * @template {Light | SceneObject} T
   * @param {T} member
   * @returns {T}
   */
  add(member) {
    const link = links.get(member);
    if (!link) throw failure('invalid', 'only a light or a SceneObject can be added');
    if (link.core) throw failure('invalid', 'this was already added to a scene');
    const id = Core.fresh_id();
    this.#core().write(link.sort, id, '', link.data ?? {});
    this.#lists = [];
    return this.#adopt(member, link.sort, id);
  }

  /**
   * Removes a light or an object. Its handle throws from then on, until it is added again.
   * @param {Light | SceneObject} member
   */
  remove(member) {
    const link = links.get(member);
    if (!link || this.#members.get(link.id) !== member) throw failure('not-found', 'this is not in the scene');
    const data = read(link, false);
    this.#core().remove(link.sort, link.id, '');
    this.#members.delete(link.id);
    this.#lists = [];
    Object.assign(link, { core: undefined, data, removed: true });
  }

  /**
   * Moves every light. Targets move along.
   * @param {Float32Array} xyz x, y, z for each light, in scene order
   */
  setLightPositions(xyz) {
    this.#core().set_light_positions(numbers(xyz));
  }

  /**
   * Colours every light.
   * @param {Float32Array} rgb linear r, g, b for each light, in scene order
   */
  setLightColors(rgb) {
    this.#core().set_light_colors(numbers(rgb));
  }

  /**
   * Places every object.
   * @param {Float32Array} transforms nine numbers for each object, in scene order: position, rotation and scale
   */
  setObjectTransforms(transforms) {
    this.#core().set_object_transforms(numbers(transforms));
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
   * A group. Changing it moves its members.
   * @param {string} name
   * @returns {HandleOf<Group>}
   */
  group(name) {
    return this.#handle(Sort.Group, name);
  }

  /**
   * Adds or moves a group or, given null, removes it with its members and what only they used.
   * @param {string} name
   * @param {Input<Group> | null} group
   */
  setGroup(name, group) {
    this.#setNamed(Sort.Group, name, group);
  }

  /**
   * Adds or replaces a mesh or, given null, removes it. The arrays are copied.
   * @param {string} name
   * @param {{ [Key in keyof Mesh]?: ArrayLike<number> } | null} mesh
   */
  setMesh(name, mesh) {
    if (!mesh) return this.#setNamed(Sort.Mesh, name, null);
    const { positions, normals = [], uvs = [], uvs1 = [], colors = [], indices = [], faces = [], ...rest } = mesh;
    refuseKeys(rest);
    const arrays = [positions, normals, uvs, uvs1, colors, indices, faces].map(numbers);
    this.#core().set_mesh(String(name), .../** @type {[any, any, any, any, any, any, any]} */ (arrays));
  }

  /**
   * Adds or replaces an image or, given null, removes it.
   * @param {string} name
   * @param {ArrayBuffer | Uint8Array | { width: number, height: number, data: ArrayLike<number> } | null} image
   *   the bytes of a PNG, JPEG or WebP file, or RGBA pixels such as an `ImageData`
   */
  setImage(name, image) {
    if (!image) return this.#setNamed(Sort.Image, name, null);
    /** @type {{ data: unknown, width?: number, height?: number }} */
    const { data, width, height } = image instanceof ArrayBuffer || image instanceof Uint8Array ? { data: new Uint8Array(image) } : image;
    this.#core().set_image(String(name), numbers(data), width, height);
  }

  /**
   * @param {boolean} replace
   * @param {Source} source
   */
  #take(replace, source) {
    this.#lists = [];
    const pieces = [source].flat();
    if (pieces.length && pieces.every((piece) => piece instanceof Uint8Array)) return this.#core().take(replace, null, joined(pieces));
    return this.#core().take(replace, typeof source === 'string' ? parse(source) : plain(source));
  }

  /**
   * @param {Sort} sort
   * @param {string} name
   * @param {object | null} value
   */
  #setNamed(sort, name, value) {
    if (value === null) this.#core().remove(sort, 0, String(name));
    else this.#core().write(sort, 0, String(name), plain(value));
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

  /**
   * @param {Sort} sort
   * @returns {readonly any[]}
   */
  #list(sort) {
    /** @param {number} id */
    const make = (id) => {
      if (sort === Sort.Object) return new SceneObject();
      /** @type {keyof typeof LIGHT_CLASSES} */
      const type = read({ core: this.#core, sort, id, name: '' }, false).type;
      return new LIGHT_CLASSES[type]();
    };
    const core = this.#core();
    return (this.#lists[sort] ??= Object.freeze(Array.from(core.ids(sort), (id) => this.#members.get(id) ?? this.#adopt(make(id), sort, id))));
  }

  /**
   * @template {object} T
   * @param {T} member
   * @param {Sort} sort
   * @param {number} id
   */
  #adopt(member, sort, id) {
    Object.assign(/** @type {Link} */ (links.get(member)), { core: this.#core, sort, id, data: undefined, removed: false });
    this.#members.set(id, member);
    return member;
  }
}

/**
 * @param {unknown} list
 * @returns {any}
 */
function numbers(list) {
  if (Array.isArray(list) || (ArrayBuffer.isView(list) && 'length' in list)) return list;
  throw failure('invalid', `expected a list or typed array of numbers, got ${list}`);
}

/** @param {string} json */
function parse(json) {
  try {
    return JSON.parse(json.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw failure('invalid', `not JSON: ${error}`);
  }
}
