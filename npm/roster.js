import { linkOf, read } from './handle.js';
import { DirectionalLight, Light, PointLight, SceneObject, SpotLight } from './members.js';
import { snapshot } from './snapshot.js';
import { Sort } from './wasm/core.js';

/** @import { Link } from './handle.js' */
/** @import { Core } from './wasm/core.js' */

/**
 * The time up to a removal. It points only at later ones, so it is kept only for as long as a snapshot from it is.
 * @typedef {object} Epoch
 * @property {{ ids: Iterable<number>, handles: Map<number, any>, next: Epoch }} [end] what went then
 */

const LIGHT_CLASSES = { directional: DirectionalLight, point: PointLight, spot: SpotLight };

/** A scene's lights, or its objects: one handle for each, and lists of them. */
export class Roster {
  #core;
  #sort;
  /** @type {Map<number, any>} The handles that were given out, by id. */
  #handles = new Map();
  /** @type {Epoch} */
  #epoch = {};
  /** @type {readonly any[] | undefined} */
  #list;

  /**
   * @param {() => Core} core
   * @param {Sort} sort
   */
  constructor(core, sort) {
    this.#core = core;
    this.#sort = sort;
  }

  /** All that there are now, in scene order. Whatever is added comes after these, so only a removal disturbs it. */
  list() {
    const [epoch, length] = [this.#epoch, this.#core().count(this.#sort)];
    /** @param {number} index */
    const itemAt = (index) => (epoch.end ? undefined : this.handle(Number(this.#core().id_at(this.#sort, index))));
    if (this.#list?.length !== length) this.#list = snapshot(length, itemAt, () => this.#firstSince(epoch, length));
    return /** @type {readonly any[]} */ (this.#list);
  }

  /** @param {any} member */
  has(member) {
    return member !== undefined && this.#handles.get(Number(linkOf(member)?.id)) === member;
  }

  /** @param {number} id */
  handle(id) {
    const known = this.#handles.get(id);
    if (known) return known;
    if (this.#sort === Sort.Object) return this.adopt(new SceneObject(), id);
    /** @type {keyof typeof LIGHT_CLASSES} */
    const type = read({ core: this.#core, sort: this.#sort, id, name: '' }, false).type;
    return this.adopt(new LIGHT_CLASSES[type](), id);
  }

  /**
   * @template {object} T
   * @param {T} member
   * @param {number} id
   */
  adopt(member, id) {
    Object.assign(/** @type {Link} */ (linkOf(member)), { core: this.#core, id, data: undefined, removed: false });
    this.#handles.set(id, member);
    return member;
  }

  /**
   * Notes that these have left the scene.
   * @param {Iterable<number>} ids
   */
  forget(ids) {
    const handles = new Map();
    for (const id of ids) {
      const handle = this.#handles.get(id);
      if (this.#handles.delete(id)) handles.set(id, handle);
    }
    const next = {};
    this.#epoch.end = { ids, handles, next };
    this.#epoch = next;
    this.#list = undefined;
  }

  /**
   * The first `length` of all that were in the scene during `epoch` or have been since.
   * @param {Epoch} epoch
   * @param {number} length
   */
  #firstSince(epoch, length) {
    const gone = new Map();
    for (let { end } = epoch; end; { end } = end.next) {
      for (const id of end.ids) gone.set(id, end.handles.get(id));
    }
    const ids = Float64Array.from([...this.#core().ids(this.#sort), ...gone.keys()]).sort();
    return Array.from(ids.subarray(0, length), (id) => (gone.has(id) ? (gone.get(id) ?? this.#dead(id)) : this.handle(id)));
  }

  /**
   * A handle that says that it was removed.
   * @param {number} id
   */
  #dead(id) {
    const member = this.#sort === Sort.Object ? new SceneObject() : new Light({});
    Object.assign(/** @type {Link} */ (linkOf(member)), { core: this.#core, id });
    return member;
  }
}
