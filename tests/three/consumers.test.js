// The manual's samples, in a new project outside the checkout, and the demo in the built site.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { build, createServer } from 'vite';
import { withPage } from '../support/browser.js';
import { litShare } from '../support/picture.js';

const app = realpathSync(mkdtempSync(join(tmpdir(), 'manylights-three-')));
const run = (command, ...options) => promisify(execFile)(command, options, { cwd: app });
const samples = (language) => Array.from(readFileSync('docs/three.md', 'utf8').matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g')), (match) => match[1]);
const [start, crowd] = samples('js');
const context = { viewport: { width: 420, height: 420 }, reducedMotion: 'reduce' };

async function assertLit(page, errors, url) {
  await page.goto(new URL(url, page.url()).href);
  for (const end = Date.now() + 60_000; (await litShare(page)) < 0.1; ) assert.ok(Date.now() < end && !errors.length, `${url} stays dark: ${errors}`);
  assert.deepEqual(errors, []);
}

before(async () => {
  const page = (script, head = '') => `<!doctype html><html style="background: black"><link rel="icon" href="data:,">${head}<div id="root"></div><script type="module" src="./${script}"></script>`;
  const files = {
    'package.json': '{ "type": "module" }',
    'start.js': start,
    'crowd.js': crowd,
    'react.jsx': samples('jsx')[0],
    'index.html': page('start.js'),
    'react.html': page('react.jsx'),
    'plain-start.html': page('start.js', samples('html')[0]),
    'plain-crowd.html': page('crowd.js', samples('html')[0]),
  };
  for (const [path, text] of Object.entries(files)) writeFileSync(join(app, path), text);
  const { stdout } = await run('npm', 'pack', resolve('target/npm'), '--silent');
  await run('npm', 'install', '--offline', `./${stdout.trim()}`);
  for (const name of ['three', 'react', 'react-dom', '@react-three']) symlinkSync(resolve('node_modules', name), join(app, 'node_modules', name));
});
after(() => rmSync(app, { recursive: true }));

test('the samples draw in a plain page with an import map', () =>
  withPage({ files: { '/index.html': '<p>' }, folder: app, context }, async (page, errors) => {
    for (const url of ['plain-start.html', 'plain-crowd.html']) await assertLit(page, errors, url);
  }));

test('they draw in Vite, dev and build, with react-three-fiber too', async () => {
  const options = { root: app, configFile: false, logLevel: 'error' };
  await build({ ...options, build: { rolldownOptions: { input: ['index.html', 'react.html'].map((page) => join(app, page)) } } });
  const server = await (await createServer({ ...options, server: { host: '127.0.0.1', port: 0 } })).listen();
  await withPage({ folder: join(app, 'dist'), context }, async (page, errors) => {
    for (const url of ['/', '/react.html', server.resolvedUrls.local[0], '/react.html']) await assertLit(page, errors, url);
  }).finally(() => server.close());
});

test('the entry imports under Node, and its types need none of three.js', async () => {
  assert.equal((await run('node', '--input-type=module', '--eval', "console.log(Object.keys(await import('manylights/three')))")).stdout, "[ 'manyLights' ]\n");
  writeFileSync(join(app, 'typed.ts'), `
    import { manyLights, type Crowd } from 'manylights/three';
    const lights = await manyLights({ render() {}, getContext() {} }, { isScene: true });
    const crowd: Crowd = lights.addCrowd(lights.stats.endless, { type: 'spot' });
    // @ts-expect-error
    crowd.positions = new Float32Array(3);
    // @ts-expect-error
    lights.addCrowd(1, { range: 1 });`);
  await run(resolve('node_modules/.bin/tsc'), '--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', 'typed.ts').catch((error) => assert.fail(error.stdout));
});

test('the demo lights its whole street, and less of it with three.js alone', () =>
  withPage({ files: { '/index.html': '<p>' }, folder: 'dist', context }, async (page, errors) => {
    await page.goto(`${page.url()}three/`);
    await page.addStyleTag({ content: 'header, footer { opacity: 0 }' });
    const shares = [];
    for (const [lighting, status] of [['manylights', 'All 2,001'], ['three.js alone', 'Only the nearest'], ['manylights', 'All 2,001']]) {
      await page.getByLabel(lighting).check();
      await page.getByText(status).waitFor();
      shares.push(await litShare(page));
    }
    assert.ok(shares[1] > 0.05 && shares[0] > shares[1] + 0.02, `${shares}`);
    assert.equal(shares[2], shares[0]);
    assert.deepEqual(errors, []);
  }));
