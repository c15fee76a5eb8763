export const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';

/** Why a test on this rasterizer is skipped, if it is. */
export const lacking = (rasterizer) => rasterizer === 'llvmpipe' && process.platform !== 'linux' && 'llvmpipe is for Linux';

/** The fastest software rasterizer that the system has. */
export const SOFTWARE = lacking('llvmpipe') ? 'swiftshader' : 'llvmpipe';

/** The flags for each software rasterizer, and for the machine's own GPU. */
export const RASTERIZERS = {
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  gpu: ['--ignore-gpu-blocklist', '--enable-gpu'],
};
