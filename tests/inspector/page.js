import { site } from '../playground/page.js';
import { withPage } from '../support/browser.js';

/** Serves the built site from a sub-folder, and runs `work` on the inspector's page. */
export async function withInspector(options, work) {
  return withPage({ ...options, files: await site() }, async (page, errors) => {
    await page.goto(new URL('a/b/inspector/', page.url()).href);
    await verdict(page);
    return work(page, errors);
  });
}

/** Waits for the driver's answer on the first block. */
export const verdict = (page) => page.locator('.verdict[data-state]').first().textContent();

/** Puts `glsl` in the editor, as a paste does. */
export const paste = (page, glsl) =>
  page.locator('#source').evaluate((source, value) => Object.assign(source, { value }).dispatchEvent(new Event('input')), glsl);
