/**
 * A frozen list that is not filled in until much of it is read, so that taking one costs nothing, however long it is.
 * @template T
 * @param {number} length
 * @param {(index: number) => T | undefined} itemAt gives nothing if it can no longer tell one item cheaply
 * @param {() => T[]} allItems
 * @returns {readonly T[]}
 */
export function snapshot(length, itemAt, allItems) {
  /** @type {T[]} */
  const list = [];
  let isFilled = false;
  let cheapReads = 4 + length / 16;
  const filled = () => {
    if (!isFilled) for (const item of allItems()) list.push(item);
    isFilled = true;
    return Object.freeze(list);
  };
  /** @param {string | symbol} key */
  const isIndex = (key) => typeof key === 'string' && String(Number(key) >>> 0) === key && Number(key) < length;
  return new Proxy(list, {
    get(_, key) {
      if (key === 'length') return length;
      if (isFilled || !isIndex(key)) return Reflect.get(list, key);
      return (cheapReads-- > 0 && itemAt(Number(key))) || filled()[Number(key)];
    },
    has: (_, key) => key in list || isIndex(key),
    ownKeys: () => Reflect.ownKeys(filled()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(filled(), key),
    isExtensible: () => Reflect.isExtensible(filled()),
    preventExtensions: () => Reflect.preventExtensions(filled()),
    defineProperty: (_, key, property) => Reflect.defineProperty(filled(), key, property),
    deleteProperty: (_, key) => Reflect.deleteProperty(filled(), key),
  });
}
