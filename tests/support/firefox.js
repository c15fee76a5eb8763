/** The command that starts geckodriver. On Linux, Firefox has WebGL2 only with a display. */
export const GECKODRIVER = [...(process.platform === 'linux' ? ['xvfb-run', '-a'] : []), 'geckodriver'];
