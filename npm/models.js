// What `importModel` is given, as files: dropped ones, bytes, or a URL and the companions that lie beside it.
import { failure } from './errors.js';
import { bytesOf, isBytes, joined } from './packed.js';

/**
 * A file that is yet to be read.
 * @typedef {{ path: string, size: number, read: () => Promise<Uint8Array> }} Unread
 */

/**
 * Is told of more bytes before they are read, and rejects once they are too many in all.
 * @typedef {(bytes: number) => Promise<void>} Count
 */

/** What a source with no name is called. */
const NAMELESS = 'model';
/** Requests under way at once. Browsers fail some if there are thousands. */
const REQUESTS = 16;

/**
 * @param {any} source Bytes, a Blob or a File, or a list of Files.
 * @returns {Unread[]}
 */
export function filesOf(source) {
  if (isBytes(source)) return [{ path: NAMELESS, size: source.byteLength, read: async () => bytesOf(source) }];
  /** @type {File[]} */
  const list = source?.[Symbol.iterator] ? Array.from(source) : [source];
  return list.map((file) => {
    if (!file?.arrayBuffer || (list.length > 1 && typeof file.name !== 'string')) {
      throw failure('invalid', `expected a URL, bytes, a Blob or a list of File objects, got ${file}`);
    }
    const path = file.webkitRelativePath || file.name || NAMELESS;
    const unreadable = (/** @type {unknown} */ error) => Promise.reject(failure('not-found', `${path}: could not be read (${error})`));
    return { path, size: file.size, read: () => file.arrayBuffer().then((bytes) => new Uint8Array(bytes), unreadable) };
  });
}

/**
 * @param {string | URL} address Relative to the page.
 * @param {Count} count
 * @returns {Promise<{ path: string, url: URL, bytes: Uint8Array }>} With the URL that it came from in the end.
 */
export async function fetchModel(address, count) {
  const { response, bytes } = await download(address, {}, count).catch((error) => {
    throw error.code === 'limit' ? error : failure('not-found', unfetched(String(address), error));
  });
  const url = new URL(response.url || address, globalThis.location?.href);
  const name = isWeb(url) ? url.pathname.split('/').pop() : '';
  // A query's parser undoes percent-encoding, and takes a stray percent sign as it stands.
  const path = new URLSearchParams(`name=${name?.replace(/[+&]/g, encodeURIComponent)}`).get('name') || NAMELESS;
  return { path, url, bytes };
}

/**
 * Gives `job` the companions that it wants, from the model's own origin and no other.
 * @param {import('./wasm/gltf.js').Import} job
 * @param {URL} model
 * @param {Count} count
 */
export async function fetchCompanions(job, model, count) {
  // Either way, the browser follows no redirect to another origin. It never tells a page where one leads.
  /** @type {RequestInit} */
  const options = model.origin === globalThis.origin ? { mode: 'same-origin' } : { redirect: 'error' };
  /** @type {Map<string, URL>} */
  const homes = new Map();
  /** @type {Map<string, ReturnType<typeof download>>} */
  const downloads = new Map();
  const fetchOne = async (/** @type {string[]} */ [from, uri, path]) => {
    const url = new URL(uri, homes.get(from) ?? model);
    if (!isWeb(url) || url.origin !== model.origin) throw new Error("it is not on the model's own host");
    const downloading = downloads.get(url.href) ?? download(url, options, count);
    downloads.set(url.href, downloading);
    const { response, bytes } = await downloading;
    homes.set(path, new URL(response.url || url));
    return bytes;
  };
  for (let wanted; (wanted = /** @type {string[][]} */ (JSON.parse(job.wanted()))).length; ) {
    const queue = wanted.entries();
    const work = async () => {
      for (const [index, companion] of queue) {
        const answer = await fetchOne(companion).catch((error) => (error.code === 'limit' ? Promise.reject(error) : unfetched(companion[1], error)));
        if (typeof answer === 'string') job.supply(index, undefined, answer);
        else job.supply(index, answer, '');
      }
    };
    await Promise.all(Array.from({ length: REQUESTS }, work));
  }
}

/** @param {URL} url */
const isWeb = (url) => url.protocol === 'https:' || url.protocol === 'http:';

/**
 * @param {string} address
 * @param {Error} error
 */
const unfetched = (address, error) => `"${address.slice(0, 200)}" could not be fetched: ${error.message}`;

/**
 * Counts the body as it comes, since a server need not say how long it is.
 * @param {string | URL} url
 * @param {RequestInit} options
 * @param {Count} count
 */
async function download(url, options, count) {
  const response = await fetch(url, options);
  const reader = response.body?.getReader();
  try {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    let [counted, length] = [Number(response.headers.get('content-length')) || 0, 0];
    await count(counted);
    const chunks = [];
    for (let chunk; (chunk = (await reader?.read())?.value); ) {
      chunks.push(chunk);
      length += chunk.length;
      await count(Math.max(length - counted, 0));
      counted = Math.max(length, counted);
    }
    const bytes = new Uint8Array(length);
    joined(chunks).fill(bytes);
    return { response, bytes };
  } catch (error) {
    reader?.cancel().catch(() => {});
    throw error;
  }
}
