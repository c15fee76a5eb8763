// Holds what we ship to the oldest browsers that the README names. All of Baseline 2022 is in each of them.
import css from '@eslint/css';
import baseline from 'eslint-plugin-baseline-js';

const available = 2022;

/** Later than that, but in each of them. */
const SUPPORTED = {
  functions: ['color-mix'],
  selectors: ['has'],
  properties: ['outline', 'paint-order', 'user-select'],
  values: { 'grid-template-columns': ['subgrid'] },
};
/** Missing from some, where the pages work without them. */
const OPTIONAL = {
  selectors: ['marker'],
  properties: ['accent-color', 'field-sizing', 'overflow-anchor', 'resize', 'scrollbar-width'],
};

export default [
  { ignores: ['www/three/built'] },
  {
    files: ['{npm,www}/**/*.js'],
    languageOptions: { ecmaVersion: available },
    plugins: { 'baseline-js': baseline },
    rules: {
      'baseline-js/use-baseline': ['error', { available, includeWebApis: { preset: 'auto' }, includeJsBuiltins: { preset: 'auto' } }],
    },
  },
  { files: ['www/old-browser.js'], languageOptions: { ecmaVersion: 5, sourceType: 'script' } },
  {
    files: ['www/**/*.css'],
    language: 'css/css',
    plugins: { css },
    // The parser skips the values of custom properties, so it is shown them as colours.
    processor: { preprocess: (text) => [text.replace(/--[\w-]+:/g, 'color:')], postprocess: (messages) => messages.flat() },
    rules: {
      'css/use-baseline': ['error', {
        available,
        allowFunctions: SUPPORTED.functions,
        allowSelectors: [...SUPPORTED.selectors, ...OPTIONAL.selectors],
        allowProperties: [...SUPPORTED.properties, ...OPTIONAL.properties],
        allowPropertyValues: SUPPORTED.values,
      }],
      // The rule above sees nesting only by its `&`.
      'no-restricted-syntax': ['error', { selector: 'Rule Rule', message: 'Safari 17.0 has no nested rules without an `&`.' }],
    },
  },
];
