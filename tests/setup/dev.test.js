import assert from 'node:assert/strict';
import test from 'node:test';
import { machine, RUST_VERSION } from './machine.js';

const NODE = { node: '22.13.0', npm: 10, npx: 10 };
const installed = ({ said }) => Array.from(said.matchAll(/^dev: installing (\S+)/gm), (match) => match[1]);

function succeeds(result) {
  assert.equal(result.status, 0, result.said + result.log);
  return result;
}

for (const system of ['debian', 'ubuntu', 'macos']) {
  test(`${system}: serve needs only rustup, installs only what it runs, pinned and once, and says so`, (t) => {
    const dev = machine(t, system);
    const first = succeeds(dev('serve'));
    assert.deepEqual(installed(first), ['wasm-bindgen', 'trunk']);
    assert.match(first.log, /^rustup\S+ target add.*\n(cargo\S+ install --locked .*--version \d+\.\d+\.\d+ .*\n){2}trunk@0\.21\.14 serve\n$/);
    assert.match(first.said, /compiling it[^]*building the playground/);
    assert.equal(succeeds(dev('serve')).log, 'trunk@0.21.14 serve\n');
  });

  test(`${system}: test needs only rustup`, (t) => {
    const { log } = succeeds(machine(t, system)('test'));
    assert.match(log, system === 'macos' ? /^curl.*node-v20\.20\.2-darwin-arm64/m : /^curl.*node-v20\.20\.2-linux-x64/m);
    assert.match(log, /^node@20\.20\.2 --test/m);
    assert.doesNotMatch(log, /--ignored/, 'there is no ../shared');
    assert.equal(/firefox-esr/.test(log), system === 'debian');
    assert.equal(/install-deps chromium/.test(log), system === 'ubuntu');
    assert.equal(/xvfb|llvmpipe/.test(log), system !== 'macos');
    assert.match(log, system === 'debian' ? /^chromium@150/m : /^chrome@161/m);
  });

  test(`${system}: Firefox gets a display only on Linux, and no Chromium is installed for it`, (t) => {
    const { log } = succeeds(machine(t, system, NODE)('test-wasm', { RASTERIZERS: 'firefox' }));
    assert.match(log, /^firefox@/m);
    assert.equal(/^xvfb-run/m.test(log), system !== 'macos');
    assert.doesNotMatch(log, /chrom/);
  });
}

test('build, package and lint install only what they run', (t) => {
  const wanted = { build: ['wasm-bindgen', 'wasm-opt', 'trunk', 'npm'], package: ['wasm-bindgen', 'wasm-opt', 'npm'], lint: ['npm'] };
  for (const [command, tools] of Object.entries(wanted)) assert.deepEqual(installed(succeeds(machine(t, 'debian', NODE)(command))), tools);
});

test('a tool on PATH is used only if it is new enough', (t) => {
  const old = machine(t, 'debian', { ...NODE, node: '18.19.0', trunk: '0.21.5', 'wasm-opt': 108, 'wasm-bindgen': '0.2.99' });
  const built = succeeds(old('build'));
  assert.deepEqual(installed(built), ['wasm-bindgen', 'node', 'wasm-opt', 'trunk', 'npm']);
  assert.match(built.log, /^trunk@0\.21\.14 build.*\nwasm-opt@121/m);
  assert.match(succeeds(old('package')).log, /^package.sh.*\nwasm-opt@121/m);

  const newer = succeeds(machine(t, 'debian', { trunk: '0.100.0', 'wasm-opt': 121 })('build'));
  assert.deepEqual(installed(newer), ['wasm-bindgen', 'node', 'npm']);
  assert.match(newer.log, /^trunk@0\.100\.0 build.*\nwasm-opt@121/m);
});

test('only a Node that the tools allow is used', (t) => {
  const versions = { '20.18.0': false, '20.19.0': true, '21.7.3': false, '22.11.0': false, '22.13.0': true, '23.5.0': false, '24.0.0': true };
  for (const [node, suits] of Object.entries(versions)) {
    assert.deepEqual(installed(succeeds(machine(t, 'debian', { ...NODE, node })('lint'))), suits ? ['npm'] : ['node', 'npm'], node);
  }
});

test('the npm packages are installed again when Node changes, and not otherwise', (t) => {
  const dev = machine(t, 'debian', NODE);
  const runs = [dev('lint'), dev('lint'), dev('lint', { NODE_VERSION_NOW: '24.1.0' })];
  assert.deepEqual(runs.map((run) => installed(succeeds(run))), [['npm'], [], ['npm']]);
});

test('Ubuntu on arm64 is told what to install, and gets no x86 Chrome', (t) => {
  const { status, said, log } = machine(t, 'ubuntu', NODE)('test-wasm', { SYSTEM: 'Linux aarch64' });
  assert.equal(status, 1);
  assert.match(said, /install Chromium .* arm64.*CHROMIUM and CHROMEDRIVER/);
  assert.doesNotMatch(log, /chrome@/);
});

test('a browser on PATH is used, unless it is a snap, too old, or not its driver\'s version', (t) => {
  const browsers = { ...NODE, 'chromium-browser': '150.1', chromedriver: '150.2', firefox: '140.0' };
  const used = (tools, snaps) => {
    const { log } = succeeds(machine(t, 'ubuntu', { ...browsers, ...tools }, snaps)('test-wasm', { RASTERIZERS: 'swiftshader firefox' }));
    return log.match(/^(chrom|firefox)\S*@\d+/gm);
  };
  assert.deepEqual(used({}), ['chromium-browser@150', 'firefox@140']);
  assert.deepEqual(used({}, ['chromium-browser', 'firefox']), ['chrome@161', 'firefox@157']);
  assert.deepEqual(used({ chromedriver: '149.0', firefox: '115.0' }), ['chrome@161', 'firefox@157']);
});

test('an old Rust or a missing linker is named before anything is compiled', (t) => {
  const old = machine(t, 'debian', { rustc: '1.63.0' })('serve');
  assert.deepEqual([old.status, old.log], [1, '']);
  assert.ok(old.said.includes(`Rust ${RUST_VERSION.slice(0, -2)} or later`));
  assert.match(machine(t, 'macos', { cc: null })('serve').said, /xcode-select --install\n$/);
  assert.match(succeeds(machine(t, 'ubuntu', { cc: null })('serve')).log, /apt-get.* install .*gcc[^]*cargo\S+ install/);
});

test('where rustup cannot download, conda-forge gives Rust and trunk', (t) => {
  const dev = machine(t, 'debian', { micromamba: 2 });
  assert.match(succeeds(dev('serve', { FAIL: 'rustup *' })).log, /rust-std-wasm32-unknown-unknown=1\.96\.0\ncargo@1\.96\.0 install.*\nmicromamba.* trunk=0\.21\.14\n/);
  assert.equal(succeeds(dev('serve')).log, 'trunk@0.21.14 serve\n');
});

test('an install that fails stops the command, and is tried again', (t) => {
  const dev = machine(t, 'macos');
  for (const FAIL of ['cargo install*', 'curl *', 'npx --yes*']) {
    const { status, log } = dev('test', { FAIL });
    assert.notEqual(status, 0);
    assert.doesNotMatch(log, / test /);
  }
  succeeds(dev('test'));
});
