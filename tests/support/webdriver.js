// Prints the webdriver.json that gives wasm-bindgen-test the rasterizer named in the first argument.
import { CHROMIUM, RASTERIZERS } from './chromium.js';

const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic', '--no-first-run'];
const args = [...RASTERIZERS[process.argv[2]], ...quiet, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
console.log(JSON.stringify({ 'goog:chromeOptions': { binary: CHROMIUM, args } }));
