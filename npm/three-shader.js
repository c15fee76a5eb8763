// Puts the walk over a cell's lights into the text of a three.js material.
import * as three from 'three';
import { shaders } from './wasm/three.js';

/** Before each of our names, so that none meets a name in the user's own GLSL. */
export const PREFIX = 'manyLights_';
const GLOBAL_NAMES = /^(?:#define|uniform(?: highp)? \w+|[a-z]\w*) (\w+(?:, \w+)*)/gm;
const ANCHOR = 'IncidentLight directLight;';

/** @param {string} level */
const precision = (level) => `precision ${level} float;\nprecision ${level} int;\n`;

/** @type {Record<'cover' | 'gather' | 'mark' | 'declarations' | 'walk', string> | undefined} */
let sources;

export function glsl() {
  if (sources) return sources;
  const [cover, gather, mark, declarations, walk] = shaders();
  const names = [...declarations.matchAll(GLOBAL_NAMES)].flatMap((match) => match[1].split(', '));
  const prefixed = (/** @type {string} */ text) => text.replace(new RegExp(`\\b(${names.join('|')})\\b`, 'g'), `${PREFIX}$1`);
  return (sources = { cover, gather, mark, declarations: prefixed(declarations), walk: prefixed(walk) });
}

/**
 * The shader with our lights in it, or nothing if it does not light by three.js's chunks.
 * @param {{ fragmentShader: string, precision?: string }} parameters After the user's own changes.
 * @param {{ declarations: string, walk: string }} pieces
 */
export function addWalk({ fragmentShader: shader, precision: own = 'highp' }, { declarations, walk }) {
  const chunks = /^[ \t]*#include +<(lights_pars_begin|lights_fragment_begin|gradientmap_pars_fragment)>/gm;
  shader = shader.replace(chunks, (_, name) => three.ShaderChunk[name]);
  for (const type of ['Point', 'Spot']) {
    const upper = type.toUpperCase();
    // The struct and its function are needed even when three.js has no such light, but an empty array is an error.
    const declared = new RegExp(`(#if NUM_${upper}_LIGHTS > 0)(\\s+struct ${type}Light[^]*?)(uniform ${type}Light [^;]*;)`);
    const shading = shader.match(new RegExp(`get${type}LightInfo\\( *\\w+, *geometryPosition[^;]*;([^]*?)}\\s*#pragma unroll_loop_end`));
    if (!shading || !declared.test(shader)) return;
    shader = shader.replace(declared, '#if 1$2\n$1\n$3\n#endif\n');
    // three.js lists the lights with shadows and maps first, so a late place turns those parts off.
    walk = walk.replace(new RegExp(`^ *SHADE_${upper}$`, 'm'), () => `${shading[1].replaceAll('UNROLLED_LOOP_INDEX', '9999')}\n`);
  }
  if (!shader.includes(ANCHOR)) return;
  // What three.js works out only if it has some light of its own.
  shader = shader.replace(/#if \((?=.*NUM_POINT_LIGHTS > 0 \|\|)/g, '#if ( 1 ||');
  shader = shader.replace('fwidth( coord )', (plain) => `\n#ifdef TOON\n${PREFIX}toonFwidth( coord )\n#else\n${plain}\n#endif\n`);
  shader = shader.replace(ANCHOR, () => `${ANCHOR}\n{\n${precision('highp')}${walk}\n}`);
  // The material says that it is a toon only further down. A uniform of both stages must keep its precision.
  return `${shader.match(/^#define TOON$/m)?.[0] ?? ''}\n${precision('highp')}${declarations}\n${precision(own)}${shader}`;
}
