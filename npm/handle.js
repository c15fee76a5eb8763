import { failure } from './errors.js';
import { plain } from './plain.js';

/** @import { Core, Sort } from './wasm/core.js' */

/**
 * Where a handle's data lies: in a scene, or in `data` until it is added to one.
 * @typedef {object} Link
 * @property {Sort} sort
 * @property {() => Core} [core]
 * @property {number} id
 * @property {string} name
 * @property {Record<string, any>} [data]
 * @property {boolean} [removed]
 */

const LINK = Symbol('link');
/** The methods that change a list in several steps. Only the outcome need be valid. */
const LIST_EDITS = ['copyWithin', 'fill', 'pop', 'push', 'reverse', 'shift', 'sort', 'splice', 'unshift'];

/**
 * @param {any} handle
 * @returns {Link | undefined} nothing for what is no handle
 */
export const linkOf = (handle) => handle?.[LINK];

/**
 * @param {Link} link
 * @param {boolean} resolved whether to fill in the values that follow from others
 * @returns {Record<string, any>}
 */
export function read({ core, sort, id, name, data, removed }, resolved) {
  if (removed) throw failure('not-found', 'this was removed from the scene');
  return core ? JSON.parse(core().read(sort, id, name, resolved)) : structuredClone(data ?? {});
}

/**
 * @param {Link} link
 * @param {object} values
 */
function write(link, values) {
  const data = plain({ ...read(link, false), ...values });
  if (link.core) link.core().write(link.sort, link.id, link.name, data);
  else link.data = data;
}

/**
 * @param {Link} link
 * @param {string} key
 * @param {any} value
 */
function writeKey(link, key, value) {
  const numbers = typeof value === 'number' ? [value] : value?.length === 3 ? [value[0], value[1], value[2]] : [];
  const [x, y, z] = numbers;
  const areNumbers = numbers.every((number) => typeof number === 'number');
  const isWritten = areNumbers && link.core?.().write_numbers(link.sort, link.id, key, numbers.length, x, y, z);
  if (!isWritten) write(link, { [key]: value });
}

/**
 * Wraps the list or object at `path`, so that `lamp.position[0] = 1` reaches the scene.
 * @param {Link} link
 * @param {string[]} path
 * @param {any} value
 * @returns {any}
 */
function writeThrough(link, path, value) {
  if (typeof value !== 'object' || !value) return value;
  /**
   * Changes what the scene holds now, and then the copy.
   * @param {(part: any) => unknown} change
   */
  const edit = (change) => {
    const now = read(link, true);
    change(path.reduce((part, step) => part[step], now));
    writeKey(link, path[0], now[path[0]]);
    return change(value);
  };
  const isList = Array.isArray(value);
  return new Proxy(value, {
    get(copy, key) {
      if (typeof key !== 'string') return copy[key];
      if (isList && LIST_EDITS.includes(key)) return (/** @type {unknown[]} */ ...given) => edit((list) => list[key](...given));
      return writeThrough(link, [...path, key], copy[key]);
    },
    set(_, key, item) {
      const name = path.at(-1);
      if (isList && !/^\d+$|^length$/.test(String(key))) throw failure('invalid', `${name} is a list: write ${name}[0], not ${name}.${String(key)}`);
      return Boolean(edit((part) => Reflect.set(part, key, item)));
    },
    deleteProperty: (_, key) => Boolean(edit((part) => delete part[key])),
  });
}

/**
 * Promises ask for `then`, also of a handle that was removed.
 * @param {object} target
 * @param {string | symbol} key
 * @returns {key is string}
 */
const isField = (target, key) => typeof key === 'string' && !(key in target) && key !== 'then';

/**
 * Every key that the class lacks goes to the scene, which knows the fields and refuses a misspelt one.
 * @type {ProxyHandler<any>}
 */
const FIELDS = {
  get: (target, key, handle) => (isField(target, key) ? writeThrough(target[LINK], [key], read(target[LINK], true)[key]) : Reflect.get(target, key, handle)),
  set: (target, key, value, handle) => (isField(target, key) ? (writeKey(target[LINK], key, value), true) : Reflect.set(target, key, value, handle)),
  has: (target, key) => (isField(target, key) ? key in read(target[LINK], false) : key in target),
  deleteProperty: (target, key) => (isField(target, key) ? (write(target[LINK], { [key]: undefined }), true) : false),
  // These two let `{ ...handle }` copy the fields that are set.
  ownKeys: (target) => Object.keys(read(target[LINK], false)),
  getOwnPropertyDescriptor: (target, key) => (isField(target, key) ? Object.getOwnPropertyDescriptor(read(target[LINK], false), key) : undefined),
};

/** Reads and writes one part of a scene. It holds no memory of its own, and needs no freeing. */
class Handle {
  /** @param {Link} link */
  constructor(link) {
    /** @type {any} */ (this)[LINK] = link;
    return new Proxy(this, FIELDS);
  }

  /** @param {object} values */
  set(values) {
    write(/** @type {Link} */ (linkOf(this)), values);
    return this;
  }

  toJSON() {
    return read(/** @type {Link} */ (linkOf(this)), false);
  }
}

/**
 * The fields of `T`, each of which can be read and written. `set` changes several at once, all or none.
 * @template T
 * @template [Fields=T]
 * @typedef {Fields & { set(values: import('./types.js').Input<T>): HandleOf<T, Fields> }} HandleOf
 */

/** @type {new <T, Fields = T>(link: Link) => HandleOf<T, Fields>} */
export const HandleOf = /** @type {any} */ (Handle);
