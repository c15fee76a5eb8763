import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';
import { chromium } from 'playwright-core';
import { CHROMIUM, RASTERIZERS, SOFTWARE } from './chromium.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm', '.svg': 'image/svg+xml' };
// Cross-origin isolation gives performance.now() its fine resolution.
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

/** An import map page for the npm package in `folder`, which is served at the root. */
export async function packagePage(folder) {
  const { exports = {} } = folder ? JSON.parse(await readFile(join(folder, 'package.json'), 'utf8')) : {};
  const file = (entry) => (typeof entry === 'string' ? entry : file(entry.browser ?? entry.import ?? entry.default));
  const imports = Object.fromEntries(Object.entries(exports).map(([path, entry]) => ['manylights' + path.slice(1), file(entry)]));
  return `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><body>`;
}

/** Serves `files` (URL path to content) and then `folder` on loopback, and runs `work` on the opened page. */
export async function withPage({ files = {}, folder, rasterizer = SOFTWARE, context = {} }, work) {
  const server = createServer(async (request, response) => {
    const path = normalize(decodeURIComponent(new URL(request.url, 'http://localhost').pathname)).replace(/\/$/, '/index.html');
    const body = files[path] ?? (folder && (await readFile(join(folder, path)).catch(() => undefined)));
    response.writeHead(body ? 200 : path === '/favicon.ico' ? 204 : 404, { ...ISOLATED, 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' }).end(body);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: RASTERIZERS[rasterizer] });
  try {
    const page = await (await browser.newContext(context)).newPage();
    const errors = [];
    page.on('console', (message) => (message.type() === 'error' || /INVALID_/.test(message.text())) && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return await work(page, errors);
  } finally {
    await browser.close();
    server.close();
  }
}
