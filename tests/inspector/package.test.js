import assert from 'node:assert/strict';
import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { build, createServer } from 'vite';
import { layoutOf } from '../../target/npm/std140.js';
import { packagePage, withPage } from '../support/browser.js';

const GLSL = 'layout(std140) uniform Fog { vec3 color; float density; mat3 turns[2]; } fog;';
const EXPECTED = [{
  name: 'Fog',
  size: 112,
  members: [
    { name: 'Fog.color', type: 'vec3', offset: 0, size: 12, arrayStride: 0, matrixStride: 0 },
    { name: 'Fog.density', type: 'float', offset: 12, size: 4, arrayStride: 0, matrixStride: 0 },
    { name: 'Fog.turns[0]', type: 'mat3', offset: 16, size: 96, arrayStride: 48, matrixStride: 16 },
  ],
}];

test('layoutOf works under Node, and rejects with a code and a place', async () => {
  await assert.rejects(layoutOf('\n uniform B { double d; };'), { code: 'unsupported', line: 2, column: 14, message: /^line 2, column 14: doubles/ });
  await assert.rejects(layoutOf(undefined), { code: 'invalid', message: /must be a string/ });
  await assert.rejects(layoutOf('uniform B { mat4 m[65536][1024]; };'), { code: 'limit' }); // 2^32 bytes
  assert.deepEqual(await layoutOf(GLSL), EXPECTED);
});

test('a plain page fetches the wasm at the first call, once, and none of the renderer', async () => {
  await withPage({ files: { '/index.html': await packagePage('target/npm') }, folder: 'target/npm' }, async (page, errors) => {
    const fetched = [];
    page.on('request', (request) => fetched.push(new URL(request.url()).pathname));
    await page.evaluate(async () => void (await import('manylights/std140')));
    assert.deepEqual(fetched, ['/std140.js']);
    const twice = (glsl) => import('manylights/std140').then((module) => Promise.all([glsl, glsl].map(module.layoutOf)));
    assert.deepEqual(await page.evaluate(twice, GLSL), [EXPECTED, EXPECTED]);
    assert.deepEqual([fetched.slice(1), errors], [['/wasm/std140_bg.wasm'], []]);
  });
});

test('Vite builds and serves it with no configuration', async (t) => {
  const root = await mkdtemp(join(tmpdir(), 'manylights-'));
  t.after(() => rm(root, { recursive: true }));
  await cp('target/npm', join(root, 'node_modules/manylights'), { recursive: true });
  await writeFile(join(root, 'package.json'), '{ "type": "module", "dependencies": { "manylights": "*" } }');
  await writeFile(join(root, 'index.html'), `<link rel="icon" href="data:,"><script type="module">import { layoutOf } from 'manylights/std140'; window.blocks = layoutOf('${GLSL}');</script>`);
  await build({ root, logLevel: 'error' });
  const server = await (await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })).listen();
  try {
    await withPage({ folder: join(root, 'dist') }, async (page, errors) => {
      assert.deepEqual(await page.evaluate(() => window.blocks), EXPECTED);
      await page.goto(server.resolvedUrls.local[0]);
      assert.deepEqual([await page.evaluate(() => window.blocks), errors], [EXPECTED, []]);
    });
  } finally {
    await server.close();
  }
});
