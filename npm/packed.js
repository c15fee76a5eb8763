/**
 * Reads `pieces` as one run of bytes, without copying them into one.
 * @param {Uint8Array[]} pieces
 */
export function joined(pieces) {
  let [piece, read] = [0, 0];
  return {
    length: pieces.reduce((sum, { length }) => sum + length, 0),
    /** @param {Uint8Array} out */
    fill(out) {
      for (let filled = 0; filled < out.length; ) {
        const part = pieces[piece].subarray(read, read + out.length - filled);
        out.set(part, filled);
        filled += part.length;
        read += part.length;
        if (read === pieces[piece].length) [piece, read] = [piece + 1, 0];
      }
    },
  };
}

/**
 * What `load` and `merge` were given, as the pieces of a packed scene or else as a document or its JSON.
 * @param {any} source
 * @returns {{ pieces?: Uint8Array[], document?: unknown }}
 */
export function sourceOf(source) {
  if (Array.isArray(source) && source.length && source.every(isBytes)) return { pieces: source.map(bytesOf) };
  if (!isBytes(source)) return { document: source };
  // A packed scene starts with the length of its JSON. In text, those four bytes would mean over a hundred million.
  const bytes = bytesOf(source);
  const isPacked = bytes[4] === '{'.charCodeAt(0) && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) < bytes.length;
  return isPacked ? { pieces: [bytes] } : { document: new TextDecoder().decode(bytes) };
}

/**
 * @param {unknown} value
 * @returns {value is ArrayBuffer | ArrayBufferView}
 */
export const isBytes = (value) => value instanceof ArrayBuffer || ArrayBuffer.isView(value);

/** @param {ArrayBuffer | ArrayBufferView} bytes */
export const bytesOf = (bytes) => (ArrayBuffer.isView(bytes) ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes));

/**
 * Joins the pieces as they are lent, so that the wasm needs no room for a second copy.
 * @param {import('./wasm/core.js').Core} core
 */
export function packedScene(core) {
  let [bytes, end] = [new Uint8Array(), 0];
  core.pack({
    start: (length) => void (bytes = new Uint8Array(length)),
    append(piece) {
      bytes.set(piece, end);
      end += piece.length;
    },
  });
  return bytes;
}
