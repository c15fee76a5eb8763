const COLORS = { manylights: '#d9480f', playcanvas: '#1971c2', babylon: '#2f9e44', three: '#7048e8' };

/** Frame time against the number of lights, on log scales, with a panel for each rasterizer. */
export function plot(panels) {
  const x = (lights) => 45 + (Math.log2(lights) / 12) * 290;
  const y = (time) => 270 - (Math.log10(time) / 3.5) * 240;
  const text = (at, height, words, more = '') => `<text x="${at.toFixed(0)}" y="${height.toFixed(0)}" ${more}>${words}</text>`;
  const drawn = Object.entries(panels).map(([title, rows], panel) => {
    const grid = [1, 10, 100, 1000].map((time) => `<path d="M45 ${y(time).toFixed(0)}h290" stroke="#ddd"/>${text(39, y(time) + 4, time, 'text-anchor="end"')}`);
    const ticks = [1, 4, 16, 64, 256, 1024, 4096].map((lights) => text(x(lights), 287, lights, 'text-anchor="middle"'));
    const lines = Object.entries(COLORS).map(([engine, color]) => {
      const points = rows.flatMap(({ name, results }) => results.filter((it) => it.engine.startsWith(engine) && it.frame).map((it) => [x(name), y(it.frame)]));
      const label = points.length ? text(points.at(-1)[0] + 5, points.at(-1)[1] + 4, engine, `fill="${color}"`) : '';
      return `<polyline points="${points.flat().map((at) => at.toFixed(0))}" fill="none" stroke="${color}" stroke-width="2"/>${label}`;
    });
    const titles = text(45, 18, `${title}: milliseconds a frame`, 'font-weight="bold"') + text(190, 304, 'moving lights', 'text-anchor="middle"');
    return `<g transform="translate(${420 * panel} 0)">${[titles, ...grid, ...ticks, ...lines].join('\n')}</g>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${420 * drawn.length} 312" font-family="sans-serif" font-size="12"><rect width="100%" height="100%" fill="#fff"/>${drawn.join('\n')}</svg>\n`;
}
