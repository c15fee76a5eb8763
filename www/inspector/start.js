import('../inspector.js')
  .then(({ default: start }) => start())
  .catch((error) => (document.querySelector('#errors').textContent = `The inspector could not start: ${error.message}`));
