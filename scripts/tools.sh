# Finds the tools that ./dev needs, and installs those that are missing. What is on PATH wins.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/manylights
export PATH=$PATH:$TOOLS/bin:$TOOLS/trunk/bin:$TOOLS/binaryen/bin:$TOOLS/geckodriver/bin

has() { command -v "$1" >/dev/null; }
say() { echo "dev: $*" >&2; }
die() { say "$*" && exit 1; }

# need TOOL...
need() {
  local tool
  for tool in "$@"; do "need_$tool"; done
}

# conda_install FOLDER PACKAGE...; fails without micromamba.
conda_install() {
  has micromamba || return 1
  say "installing ${*:2} from conda-forge into $TOOLS/$1"
  micromamba create --quiet --yes --prefix "$TOOLS/$1" --channel conda-forge "${@:2}" >&2
}

cargo_install() {
  say "installing $* from crates.io into $TOOLS/bin"
  RUSTFLAGS='' cargo install --locked --root "$TOOLS" "$@"
}

apt_install() {
  has apt-get || die "please install: $*"
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  [ -z "$sudo" ] || has sudo || die "please install, as root: apt-get install $*"
  say "installing $* system-wide with apt-get"
  $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

has_wasm_target() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

need_rust() {
  has_wasm_target && return
  if [ ! -d "$TOOLS/rust" ]; then
    has rustup && say "adding the wasm32 target with rustup" && rustup target add wasm32-unknown-unknown && return
    conda_install rust rust=1.96 rust-std-wasm32-unknown-unknown=1.96 || die "please install Rust: https://rustup.rs"
  fi
  export PATH=$TOOLS/rust/bin:$PATH
}

# The command must be the very version of the crate in Cargo.lock.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  matches() { [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ]; }
  matches && return
  export PATH=$TOOLS/bin:$PATH
  matches || cargo_install wasm-bindgen-cli --version "$version"
}

need_wasm_opt() {
  has wasm-opt || conda_install binaryen binaryen || cargo_install wasm-opt
}

need_site_tools() {
  need rust wasm_bindgen wasm_opt
  has trunk || conda_install trunk trunk || cargo_install trunk
}

# npm_install FOLDER
npm_install() {
  has npm || die "please install Node.js 20 or later: https://nodejs.org"
  [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ] && return
  say "installing npm packages into $1/node_modules"
  npm ci --prefix "$1"
}

need_node_modules() { npm_install .; }
need_peers() { npm_install benches; }

# Compiles the C++ that the inspector writes.
need_cxx() { has c++ || apt_install g++; }

need_chromium() {
  find_chromium() { CHROMIUM=${CHROMIUM:-$(type -P chromium chromium-browser google-chrome | head -n 1 || true)}; }
  find_chromium
  [ -n "$CHROMIUM" ] && has chromedriver || apt_install chromium chromium-driver
  # llvmpipe, the second rasterizer.
  ! has dpkg || dpkg -s libegl1 libegl-mesa0 libgl1-mesa-dri libgles2 >/dev/null 2>&1 ||
    apt_install libegl1 libegl-mesa0 libgl1-mesa-dri libgles2
  find_chromium
  export CHROMIUM CHROMEDRIVER=${CHROMEDRIVER:-$(type -P chromedriver)}
}

# Firefox has WebGL2 only with a display.
need_firefox() {
  { has firefox || has firefox-esr; } && has xvfb-run || apt_install firefox-esr xvfb xauth
  has geckodriver || conda_install geckodriver geckodriver || cargo_install geckodriver
}
