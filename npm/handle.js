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

/** @type {WeakMap<object, Link>} */
export const links = new WeakMap();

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
  const data = plain({ ...read(link, false), ...(links.has(values) ? plain(values) : values) });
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
  const direct = numbers.every(Number.isFinite) && link.core?.().write_numbers(link.sort, link.id, key, numbers.length, x, y, z);
  if (!direct) write(link, { [key]: value });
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
  /** @type {(copy: any, key: string, item?: unknown) => boolean} */
  const set = (copy, key, item) => {
    if (Array.isArray(copy) && !/^\d+$|^length$/.test(key)) throw failure('invalid', `${path.at(-1)} is a list: write ${path.at(-1)}[0], not ${path.at(-1)}.${key}`);
    const now = read(link, true);
    path.reduce((part, step) => part[step], now)[key] = item;
    writeKey(link, path[0], now[path[0]]);
    return Reflect.set(copy, key, item);
  };
  return new Proxy(value, {
    get: (copy, key) => (typeof key === 'string' ? writeThrough(link, [...path, key], copy[key]) : copy[key]),
    set,
    deleteProperty: set,
  });
}

/** Reads and writes one part of a scene. It holds no memory of its own, and needs no freeing. */
class Handle {
  /** @param {Link} link */
  constructor(link) {
    links.set(this, link);
  }

  /** @param {object} values */
  set(values) {
    write(/** @type {Link} */ (links.get(this)), values);
    return this;
  }

  toJSON() {
    return read(/** @type {Link} */ (links.get(this)), false);
  }
}

// Every key that the class lacks goes to the scene, which knows the fields and refuses a misspelt one.
Object.setPrototypeOf(
  Handle.prototype,
  new Proxy(/** @type {Record<string | symbol, unknown>} */ ({}), {
    get(base, key, handle) {
      const link = links.get(handle);
      // Promises ask for `then`, also of a handle that was removed.
      if (!link || typeof key !== 'string' || key in base || key === 'then') return Reflect.get(base, key, handle);
      return writeThrough(link, [key], read(link, true)[key]);
    },
    set(base, key, value, handle) {
      const link = links.get(handle);
      if (!link || typeof key !== 'string') return Reflect.set(base, key, value, handle);
      writeKey(link, key, value);
      return true;
    },
  }),
);

/**
 * The fields of `T`, each of which can be read and written. `set` changes several at once, all or none.
 * @template T
 * @typedef {T & { set(values: import('./types.js').Input<T>): HandleOf<T> }} HandleOf
 */

/** @type {new <T>(link: Link) => HandleOf<T>} */
export const HandleOf = /** @type {any} */ (Handle);
