export const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';

/** The flags for each software rasterizer, and for the machine's own GPU. */
export const RASTERIZERS = {
  llvmpipe: ['--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'],
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  gpu: ['--ignore-gpu-blocklist', '--enable-gpu'],
};
