import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const REAL = ['bash', 'cat', 'chmod', 'cut', 'dirname', 'env', 'grep', 'gzip', 'mkdir', 'mv', 'sed', 'sort', 'tail', 'tar', 'tr'];
const realPaths = execFileSync('bash', ['-c', `type -P ${REAL.join(' ')}`], { encoding: 'utf8' }).split('\n');
const SYSTEMS = {
  debian: { uname: 'Linux x86_64', tools: { 'apt-get': 2, dpkg: 1 } },
  ubuntu: { uname: 'Linux x86_64', tools: { 'apt-get': 2, dpkg: 1 } },
  macos: { uname: 'Darwin arm64', tools: {} },
};

export const RUST_VERSION = `${readFileSync('Cargo.toml', 'utf8').match(/^rust-version = "(.*)"/m)[1]}.0`;

/**
 * A checkout on a machine whose PATH has only rustup, a compiler and `tools`, all mocks. A tool is a version, or null
 * to take it away. Gives `dev(command, env)`, whose `log` has a line for each call: `name@version arguments`.
 */
export function machine(t, system, tools = {}, snaps = []) {
  const home = mkdtempSync(join(tmpdir(), 'manylights '));
  t.after(() => rmSync(home, { recursive: true }));
  const [bin, checkout] = [join(home, 'bin'), join(home, 'checkout')];
  const mock = (path, name, version) => {
    const comment = snaps.includes(name) ? ` # /snap/bin/${name}` : '';
    writeFileSync(path, `#!/bin/sh\nexec bash "${resolve('tests/setup/mock.sh')}" ${name} ${version} "$@"${comment}\n`, { mode: 0o755 });
  };
  mkdirSync(bin);
  REAL.forEach((name, index) => symlinkSync(realPaths[index], join(bin, name)));
  const rust = { rustup: RUST_VERSION, rustc: RUST_VERSION, cargo: RUST_VERSION };
  const all = { uname: 1, id: 1, curl: 8, cc: 12, 'c++': 12, ...rust, ...SYSTEMS[system].tools, ...tools };
  for (const [name, version] of Object.entries(all)) if (version) mock(join(bin, name), name, version);
  for (const path of ['dev', 'scripts', 'Cargo.toml', 'Cargo.lock', 'package-lock.json']) cpSync(path, join(checkout, path), { recursive: true });
  for (const script of ['package.sh', 'demo.sh']) mock(join(checkout, 'scripts', script), script, 1);
  writeFileSync(join(home, 'os-release'), `ID=${system}\n`);

  return (command, more = {}) => {
    writeFileSync(join(home, 'log'), '');
    const env = { HOME: home, PATH: bin, SYSTEM: SYSTEMS[system].uname, OS_RELEASE: join(home, 'os-release'), ...more };
    const { status, stderr } = spawnSync(join(checkout, 'dev'), command.split(' '), { env, encoding: 'utf8' });
    return { status, said: stderr, log: readFileSync(join(home, 'log'), 'utf8') };
  };
}
