// Prints the webdriver.json that gives wasm-bindgen-test the rasterizer named in the first argument.
import { CHROMIUM, RASTERIZERS } from './chromium.js';

const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];
const args = [...(RASTERIZERS[process.argv[2]] ?? []), ...quiet, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
// The tests keep the page busy for longer than the driver waits by default.
const timeouts = { script: 900_000, pageLoad: 900_000 };
const browser = process.argv[2] === 'firefox' ? {} : { 'goog:chromeOptions': { binary: CHROMIUM, args } };
console.log(JSON.stringify({ timeouts, ...browser }));
