import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import test from 'node:test';
import { withFormats } from './page.js';

const fixture = (name) => readFileSync(`tests/fixtures/models/table/${name}`);
const [TABLE, PNG] = [JSON.parse(fixture('separate.gltf')), fixture('baseColor.png')];
const TRIANGLES = JSON.parse(readFileSync('tests/fixtures/models/expected.json'))['table/separate.gltf'].triangles;
const ROOF = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

const withTexture = (uri) => JSON.stringify({ ...TABLE, images: TABLE.images.map(() => ({ uri })) });

/** A host on loopback. A route is a body, or a function of the response; any other path goes to `fallback`. */
async function host(t, routes, fallback) {
  const asked = [];
  const server = createServer(async ({ url }, response) => {
    asked.push(url);
    response.setHeader('access-control-allow-origin', '*');
    const route = routes[decodeURIComponent(url.split('?')[0])];
    if (typeof route === 'function') return route(response);
    if (route) return response.end(route);
    const passed = fallback && (await fetch(new URL(url, fallback)));
    if (!passed?.ok) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': passed.headers.get('content-type') }).end(Buffer.from(await passed.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { asked, origin: `http://127.0.0.1:${server.address().port}` };
}

const redirect = (location) => (response) => response.writeHead(302, { location }).end();

/** Runs in the page. */
async function imported(source) {
  const { importModel } = await import('manylights/formats');
  const { scene } = (window.renderer ??= await newRenderer());
  scene.load({ version: 2 });
  const report = ({ triangles, warnings, group }) => ({ triangles, warnings, group, images: Object.keys(scene.toJSON().images ?? {}).length });
  return importModel(scene, source).then(report, ({ code, message }) => ({ code, message, objects: scene.objects.length }));
}

test('importModel from a URL or from bytes', async (t) => {
  await withFormats(async (page) => {
    const routes = {
      '/m/my table.gltf': withTexture('../maps/wood%20a.png?v=2'),
      '/m/separate.bin': fixture('separate.bin'),
      '/maps/wood a.png': PNG,
      '/m/roof.obj': `mtllib lib/roof.mtl\nusemtl a\n${ROOF}`,
      '/m/lib/roof.mtl': 'newmtl a\nmap_Kd maps\\tile #1.png',
      '/m/lib/maps/tile #1.png': PNG,
      '/latest': redirect('/m/my%20table.gltf'),
      '/download': fixture('three.glb'),
    };
    const [home, cdn, other] = [await host(t, routes, page.url()), await host(t, routes), await host(t, { '/a.png': PNG })];
    await page.goto(`${home.origin}/`);
    const from = (source) => page.evaluate(imported, source);

    await t.test('fetches the companions, beside the file that names each', async () => {
      const table = { triangles: TRIANGLES, group: 'my table', images: 1 };
      for (const url of ['m/my table.gltf', '/latest', new URL(`${cdn.origin}/m/my table.gltf?key=1`)]) {
        const { warnings, ...got } = await from(url);
        assert.deepEqual([got, warnings.filter((warning) => warning.includes('fetched'))], [table, []]);
      }
      assert.deepEqual(await from('m/roof.obj'), { triangles: 1, warnings: [], group: 'roof', images: 1 });
    });

    await t.test('tells the format by the contents', async () => {
      const counts = await page.evaluate(async (roof) => {
        const [{ importModel }, { scene }] = [await import('manylights/formats'), window.renderer];
        const glb = await (await fetch('/download')).arrayBuffer();
        const padded = new Uint8Array(glb.byteLength + 3);
        padded.set(new Uint8Array(glb), 3);
        const sources = ['/download', glb, padded.subarray(3), new Blob([glb]), URL.createObjectURL(new Blob([glb])), new Blob([roof])];
        return Promise.all(sources.map(async (source) => (await importModel(scene, source)).triangles));
      }, ROOF);
      assert.deepEqual(counts, [...Array(5).fill(TRIANGLES), 1]);
    });

    await t.test('a missing texture is a warning, and a missing model or buffer an error', async () => {
      routes['/m/bare.gltf'] = withTexture('gone.png');
      routes['/alone.gltf'] = withTexture('gone.png');
      assert.match((await from('m/bare.gltf')).warnings.join(), /"gone.png" could not be fetched: the server answered 404/);
      for (const [url, cause] of [['gone.glb', /"gone.glb" could not be fetched.*404/], ['alone.gltf', /"separate.bin" could not be fetched.*404/]]) {
        const { message, ...rest } = await from(url);
        assert.deepEqual(rest, { code: 'not-found', objects: 0 });
        assert.match(message, cause);
      }
    });

    await t.test('no file makes the page contact another host', async () => {
      const there = other.origin.slice('http://'.length);
      routes['/m/away.png'] = redirect(`${other.origin}/a.png`);
      const uris = [`http://${there}/a.png`, `//${there}/a.png`, `\\\\${there}\\a.png`, `/\\${there}/a.png`, ` /\t/${there}/a.png`, 'away.png'];
      for (const [uri, { origin }] of uris.flatMap((uri) => [[uri, home], [uri, cdn]])) {
        routes['/m/sly.gltf'] = withTexture(uri);
        routes['/m/lib/roof.mtl'] = `newmtl a\nmap_Kd ${uri}`;
        for (const model of ['sly.gltf', 'roof.obj']) {
          const { images, warnings } = await from(`${origin}/m/${model}`);
          assert.deepEqual([images, /could not be fetched/.test(warnings.join())], [0, true], `${model} ${uri}`);
        }
      }
      assert.deepEqual(other.asked, []);
    });

    await t.test('a model or a companion past the size limit is not read', async () => {
      routes['/m/huge.png'] = (response) => response.writeHead(200, { 'content-length': 2e9 }).write(Buffer.alloc(2048));
      routes['/m/heavy.gltf'] = withTexture('huge.png');
      for (const url of ['m/huge.png', 'm/heavy.gltf']) assert.equal((await from(url)).code, 'limit');
    });
  });
});
