import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withPage } from '../support/browser.js';

const IMPORTS = {
  manylights: '/target/npm/index.js',
  'manylights/formats': '/target/npm/formats.js',
  three: '/node_modules/three/build/three.module.js',
  'three/addons/': '/node_modules/three/examples/jsm/',
};

const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>
<script type="module">
  import { createRenderer } from 'manylights';

  window.newRenderer = (width = 200, height = 150) => {
    const canvas = Object.assign(document.createElement('canvas'), { width, height, style: \`width: \${width}px; height: \${height}px\` });
    return createRenderer(document.body.appendChild(canvas), { antialias: false });
  };
  // Call it in the task that drew.
  window.pixelsOf = (source) => {
    const { width, height } = source;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(source, 0, 0);
    return context.getImageData(0, 0, width, height).data;
  };
  window.picture = async (renderer) => {
    await renderer.ready();
    renderer.render();
    return pixelsOf(renderer.canvas);
  };
  window.fetchFiles = (folder, names) =>
    Promise.all(names.map(async (name) => new File([await (await fetch(encodeURI(folder + '/' + name))).blob()], name)));
</script><body>`;

/** The models in `home`, each with its facts, its folder in the page and the names of its files. */
function modelSet(kind, home) {
  const skip = !existsSync(home) && `there is no ${home}`;
  const expected = skip ? {} : JSON.parse(readFileSync(join(home, 'expected.json'), 'utf8'));
  const models = Object.entries(expected).map(([path, facts]) => {
    const names = [path.split('/').pop(), ...facts.files.filter((name) => !facts.missing.includes(name))];
    return { path, facts, names, folder: `/${kind}/${dirname(path)}`, source: join(home, dirname(path)) };
  });
  return { kind, skip, models };
}

export const MODEL_SETS = [modelSet('fixture', 'tests/fixtures/models'), modelSet('public', '../shared/models')];

/** Opens a page that can import the package and three.js, and fetch the models. */
export function withFormats(work, files = {}) {
  const models = MODEL_SETS.flatMap((set) => set.models);
  const served = models.flatMap(({ folder, names, source }) => names.map((name) => [`${folder}/${name}`, readFileSync(join(source, name))]));
  return withPage({ files: { '/index.html': PAGE, ...Object.fromEntries(served), ...files }, folder: '.' }, work);
}
