// `./dev demo` bundles main.js with three.js and the plug-in. A plain `trunk serve` does not.
const say = (text) => (document.querySelector('#status').textContent = text);

import('./built/main.js').then(
  ({ start }) => start(say).catch((error) => say(`The demo cannot start: ${error.message}`)),
  () => say('The demo did not load. In a checkout, run ./dev demo first.'),
);
