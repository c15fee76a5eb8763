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
