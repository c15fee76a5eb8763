/** A seeded generator of whole numbers below `n`. */
function generator(seed) {
  return (n) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * n);
}

const SIZES = [2, 3, 4];
const SCALARS = ['float', 'int', 'uint', 'bool'];
const VECTORS = ['', 'i', 'u', 'b'].flatMap((prefix) => SIZES.map((size) => `${prefix}vec${size}`));
const MATRICES = SIZES.flatMap((columns) => [`mat${columns}`, ...SIZES.map((rows) => `mat${columns}x${rows}`)]);

/** `count` blocks in GLSL ES, each with its structs. `use` is an expression that reads the block. */
export function randomBlocks(seed, count) {
  const below = generator(seed);
  const pick = (list) => list[below(list.length)];
  return Array.from({ length: count }, (_, id) => {
    const structs = [];
    let names = 0;
    const size = () => pick(['1', '2', '3', `D${id}`, `C${id}`, `C${id} * 2 - D${id}`]);
    const members = (inBlock) => {
      let first;
      const lines = Array.from({ length: 1 + below(inBlock ? 6 : 3) }, () => {
        const struct = below(4) === 0 ? pick(structs) : undefined;
        const type = struct?.name ?? pick(pick([SCALARS, VECTORS, VECTORS, MATRICES]));
        const onType = below(12) === 0 ? `[${size()}]` : '';
        const declared = Array.from({ length: below(5) ? 1 : 2 }, () => [`m${id}_${names++}`, onType || below(4) ? '' : `[${size()}]`]);
        first ??= declared[0][0] + (onType || declared[0][1] ? '[0]' : '') + (struct ? `.${struct.first}` : '');
        const order = inBlock ? pick(['', '', '', 'layout(row_major) ', 'layout(column_major) ']) : '';
        const precision = struct || type.startsWith('b') ? '' : pick(['', 'highp ', 'mediump ', 'lowp ']);
        return `  ${order}${precision}${type}${onType} ${declared.map((parts) => parts.join('')).join(', ')};${pick(['', ' // vec4 x;', ' /* } */'])}\n`;
      });
      return { first, body: `{\n${lines.join('')}}` };
    };
    let glsl = `#define D${id} ${1 + below(2)}\n#if D${id} > 1\nconst int C${id} = 2;\n#else\nconst int C${id} = 1;\n#endif\n`;
    for (let left = below(4); left > 0; left--) {
      const struct = { name: `S${id}_${left}`, ...members(false) };
      structs.push(struct);
      glsl += `struct ${struct.name} ${struct.body};\n`;
    }
    const { first, body } = members(true);
    const [instance, path] = pick([['', ''], [` b${id}`, `b${id}.`], [` b${id}[2]`, `b${id}[1].`]]);
    glsl += `layout(std140${pick(['', '', ', row_major', ', column_major'])}) uniform B${id} ${body}${instance};\n`;
    return { glsl, use: `float(${path}${first})` };
  });
}
