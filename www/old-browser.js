// Tells a browser that is older than those we name. It has to run there, so it is ES5.
(function () {
  // The last features to arrive: in Safari 16.4, Chrome 117 and Firefox 121.
  if (window.CompressionStream && CSS.supports('grid-template-columns', 'subgrid') && CSS.supports('selector(:has(a))')) return;
  document.body.insertAdjacentHTML(
    'afterbegin',
    '<p id="old-browser" role="alert">This browser is too old for manylights. Use Chrome 117, Firefox 121, Safari 16.4 or newer. ' +
      '<button class="primary">Try anyway</button></p>'
  );
  document.querySelector('#old-browser button').onclick = function () {
    this.parentNode.hidden = true;
  };
})();
