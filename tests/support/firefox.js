import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** The command that starts geckodriver. On Linux, Firefox has WebGL2 only with a display. */
const GECKODRIVER = [...(process.platform === 'linux' ? ['xvfb-run', '-a'] : []), 'geckodriver'];

const headers = { 'content-type': 'application/json' };

/** Gives `work` a function that sends WebDriver commands to Firefox. */
export async function withFirefox(work) {
  const driver = spawn(GECKODRIVER[0], [...GECKODRIVER.slice(1), '--port', '0', '--websocket-port', '0'], { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    let address = await new Promise((listening, failed) => {
      driver.on('error', failed).on('exit', () => failed(new Error('geckodriver did not start')));
      createInterface(driver.stdout).on('line', (line) => /Listening on/.test(line) && listening(`http://${line.split(' ').at(-1)}/session`));
    });
    const send = async (path, body) => {
      const { value } = await (await fetch(address + path, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) })).json();
      if (value?.error) throw new Error(`${path}: ${value.message}`);
      return value;
    };
    const options = { prefs: { 'ui.prefersReducedMotion': 1, 'webgl.force-enabled': true }, args: ['--width=760', '--height=560'] };
    address += `/${(await send('', { capabilities: { alwaysMatch: { timeouts: { implicit: 30_000 }, 'moz:firefoxOptions': options } } })).sessionId}`;
    return await work(send).finally(() => fetch(address, { method: 'DELETE' }));
  } finally {
    if (driver.exitCode === null) process.kill(-driver.pid);
  }
}
