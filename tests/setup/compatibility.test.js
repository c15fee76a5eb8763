import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { ESLint } from 'eslint';

const TOO_NEW = [
  ['www/base.css', 'a { color: light-dark(#000, #fff); }', /light-dark/],
  ['www/base.css', ':root { --text: light-dark(#000, #fff); }', /light-dark/],
  ['www/playground/panel.css', 'a { [b] { color: red; } }', /nested/],
  ['www/inspector/inspector.css', 'a:popover-open { color: red; }', /popover-open/],
  ['npm/orbit.js', 'AbortSignal.any([]);', /AbortSignal.any/],
  ['npm/scene.js', 'Promise.withResolvers();', /withResolvers/],
  ['www/inspector/start.js', '/a/v.test("");', /regular expression flag/],
  ['www/old-browser.js', 'let a;', /Parsing error/],
];

test('the lint refuses what the oldest browsers lack', async () => {
  const eslint = new ESLint();
  for (const [filePath, text, cause] of TOO_NEW) {
    const [{ messages }] = await eslint.lintText(text, { filePath });
    assert.match(messages.find(({ severity }) => severity === 2)?.message ?? '', cause, text);
  }
});

test('the pages have no inline script or style, which the lint would miss', () => {
  for (const page of ['www/index.html', 'www/inspector/index.html', 'www/three/index.html']) {
    assert.doesNotMatch(readFileSync(page, 'utf8'), /<style|<script(?![^>]* src=)/);
  }
});

test('the README, the pages and the library name the same browsers', () => {
  const named = (file) => readFileSync(file, 'utf8').match(/Chrome [\d.]+, Firefox [\d.]+, Safari [\d.]*\d/)[0];
  for (const file of ['npm/load.js', 'www/old-browser.js']) assert.equal(named(file), named('README.md'));
});
