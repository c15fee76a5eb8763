// The manual's samples, in new projects outside the checkout.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { build, createServer } from 'vite';
import { withPage } from '../support/browser.js';
import { litShare } from '../support/picture.js';

const home = mkdtempSync(join(tmpdir(), 'manylights-'));
const app = join(home, 'app');
const run = (cwd, command, ...options) => promisify(execFile)(command, options, { cwd, env: { ...process.env, CARGO_TARGET_DIR: resolve('target/consumer') } });
const samples = (file, language) => [...readFileSync(file, 'utf8').matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map((match) => match[1]);
const scripts = [...samples('README.md', 'js'), ...samples('docs/javascript.md', 'js'), ...samples('docs/light.md', 'js')];
const [plainPage] = samples('docs/javascript.md', 'html');
const context = { viewport: { width: 400, height: 420 }, colorScheme: 'dark' };

function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

async function assertLit(page, errors, path) {
  await page.goto(new URL(path, page.url()).href);
  await page.addStyleTag({ content: 'html { background: black }' });
  for (const deadline = Date.now() + 60_000; (await litShare(page)) < 0.05; ) {
    assert.ok(Date.now() < deadline && !errors.length, `${path} stays dark: ${errors}`);
  }
  assert.deepEqual(errors, []);
}

before(async () => {
  const { stdout } = await run('.', 'npm', 'pack', './target/npm', '--pack-destination', home, '--silent');
  const page = (head, index) => `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="./sample${index}.js"></script>`;
  write(app, { 'package.json': '{ "type": "module" }', 'index.html': page(plainPage.replace(/<script.*/, ''), 0) });
  scripts.forEach((script, index) => write(app, { [`sample${index}.js`]: script, [`plain${index}.html`]: page(plainPage, index) }));
  await run(app, 'npm', 'install', '--offline', join(home, stdout.trim()));
});
after(() => rmSync(home, { recursive: true }));

test('each JavaScript sample draws in a plain page with an import map', () =>
  withPage({ files: { '/index.html': '<p>' }, folder: app, context }, async (page, errors) => {
    assert.ok(scripts.length >= 4);
    for (const index of scripts.keys()) await assertLit(page, errors, `plain${index}.html`);
  }));

test('the packed package draws in Vite with no configuration, dev and build', async () => {
  const options = { root: app, configFile: false, logLevel: 'error' };
  await build(options);
  const server = await (await createServer({ ...options, server: { host: '127.0.0.1', port: 0 } })).listen();
  await withPage({ folder: join(app, 'dist'), context }, async (page, errors) => {
    await assertLit(page, errors, '/');
    await assertLit(page, errors, server.resolvedUrls.local[0]);
  }).finally(() => server.close());
});

test('every entry can be imported under Node', async () => {
  const script = "for (const entry of ['', '/formats', '/std140']) console.log(Object.keys(await import('manylights' + entry)).length > 0)";
  assert.equal((await run(app, 'node', '--input-type=module', '--eval', script)).stdout, 'true\ntrue\ntrue\n');
});

test('the types pass tsc --strict on the samples, and catch mistakes', async () => {
  const typed = scripts.map((script, index) => [`sample${index}.ts`, script]);
  write(app, { ...Object.fromEntries(typed), 'mistakes.ts': readFileSync('tests/package/mistakes.ts') });
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', ...typed.map(([file]) => file), 'mistakes.ts'];
  await run(app, resolve('node_modules/.bin/tsc'), ...options).catch((error) => assert.fail(error.stdout));
});

test('the Rust sample draws, from the packaged crate and from a git URL', async () => {
  const [main] = samples('docs/rust.md', 'rust');
  assert.equal(main, readFileSync('examples/lit_scene.rs', 'utf8'));
  await run('.', 'cargo', 'package', '--no-verify', '--allow-dirty', '--offline');
  const { version } = JSON.parse(readFileSync('npm/package.json', 'utf8'));
  await run(home, 'tar', 'xzf', resolve(`target/consumer/package/manylights-${version}.crate`));
  const folder = join(home, 'lit');
  for (const source of [`path = "../manylights-${version}"`, `git = "file://${resolve('.')}"`]) {
    const manifest = samples('docs/rust.md', 'toml')[0].replace('path = "../manylights"', source);
    write(folder, { 'Cargo.toml': manifest, 'index.html': samples('docs/rust.md', 'html')[0], 'src/main.rs': main });
    // So that the crate wasm-bindgen matches the command.
    cpSync('Cargo.lock', join(folder, 'Cargo.lock'));
    await run(folder, 'trunk', 'build', '--skip-version-check');
    await withPage({ folder: join(folder, 'dist'), context }, (page, errors) => assertLit(page, errors, '/'));
  }
});
