// If the wasm does not load, the page's own code never gets to say so.
addEventListener('error', ({ message }) => {
  if (!document.querySelector('main[inert]')) return;
  document.querySelector('#failure p').textContent = message;
  document.querySelector('#failure').hidden = false;
});
