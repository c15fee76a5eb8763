import { failure } from './errors.js';

/** A wasm module that only names SIMD's type. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/**
 * Gives a function that starts a wasm module the first time that it is called. After a failure it tries again.
 * @param {(source: { module_or_path: any }) => Promise<unknown>} init
 * @param {URL} url
 * @returns {() => Promise<unknown>}
 */
export function loader(init, url) {
  /** @type {Promise<unknown> | undefined} */
  let loading;
  const load = async () => {
    if (!globalThis.structuredClone || !globalThis.WebAssembly?.validate(new Uint8Array(SIMD))) {
      throw 'this browser is too old, or has WebAssembly off. Use Chrome 117, Firefox 121, Safari 17 or newer';
    }
    // Node cannot fetch a file. Asking for `fs` this way leaves bundlers nothing to resolve.
    const fs = url.protocol === 'file:' && /** @type {any} */ (globalThis).process?.getBuiltinModule('node:fs');
    return init({ module_or_path: fs ? fs.readFileSync(url) : url });
  };
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw failure('unsupported', `the wasm module did not load: ${error}`);
    }));
}
