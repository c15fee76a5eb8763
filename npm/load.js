import { failure } from './errors.js';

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
