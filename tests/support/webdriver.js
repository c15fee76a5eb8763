// Prints the webdriver.json that gives wasm-bindgen-test the rasterizer named in the first argument.
import { existsSync, readFileSync } from 'node:fs';
import { CHROMIUM, RASTERIZERS } from './chromium.js';

const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];
// Chromium's sandbox cannot start as root, nor where Ubuntu keeps user namespaces from a program that was downloaded.
const RESTRICTED = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns';
const noSandbox = process.getuid?.() === 0 || (existsSync(RESTRICTED) && readFileSync(RESTRICTED, 'utf8').trim() === '1');
const args = [...(RASTERIZERS[process.argv[2]] ?? []), ...quiet, ...(noSandbox ? ['--no-sandbox'] : [])];
// The tests keep the page busy for longer than the driver waits by default.
const timeouts = { script: 900_000, pageLoad: 900_000 };
const browser = process.argv[2] === 'firefox' ? {} : { 'goog:chromeOptions': { binary: CHROMIUM, args } };
console.log(JSON.stringify({ timeouts, ...browser }));
