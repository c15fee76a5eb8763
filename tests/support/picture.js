import { PNG } from 'pngjs';

/** The share of the first canvas that is brighter than ambient light makes it, as the user sees it. */
export async function litShare(page) {
  const { data } = PNG.sync.read(await page.locator('canvas').first().screenshot());
  return data.filter((value, index) => index % 4 === 0 && value > 60).length / (data.length / 4);
}
