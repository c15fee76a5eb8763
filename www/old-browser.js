// Tells a browser that is older than those we name. It has to run there, so it is ES5.
(function () {
  // These came in Safari 17, Chrome 117 and Firefox 121.
  if (window.CSS && CSS.supports('contain-intrinsic-size', '1px') && CSS.supports('grid-template-columns', 'subgrid') && CSS.supports('selector(:has(a))')) return;
  document.body.insertAdjacentHTML(
    'afterbegin',
    '<p id="old-browser" role="alert">This browser is too old for manylights. Use Chrome 117, Firefox 121, Safari 17 or newer. ' +
      '<button class="primary">Try anyway</button></p>'
  );
  document.querySelector('#old-browser button').onclick = function () {
    this.parentNode.hidden = true;
  };
})();
