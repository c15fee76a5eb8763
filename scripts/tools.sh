# Finds the tools that ./dev needs, and installs those that are missing or too old. It runs on macOS's bash 3.2.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/manylights
WASM=wasm32-unknown-unknown

# What is installed. Those from crates.io must build with Cargo.toml's rust-version.
TRUNK_VERSION=0.21.14
GECKODRIVER_VERSION=0.37.1
BINARYEN_VERSION=121
NODE_VERSION=20.20.2
CONDA_RUST_VERSION=1.96.0

has() { command -v "$1" >/dev/null; }
say() { echo "dev: $*" >&2; }
die() { say "$*" && exit 1; }

# need TOOL...
need() {
  local tool
  for tool in "$@"; do "need_$tool"; done
}

# version_of COMMAND; empty if it is missing.
version_of() {
  "$1" --version 2>/dev/null | sed -n '1s/^[^0-9]*\([0-9][0-9.]*\).*/\1/p' || true
}

# at_least COMMAND VERSION
at_least() {
  [ "$(printf '%s\n' "$2" "$(version_of "$1")" | sort -t. -k1,1n -k2,2n -k3,3n | sed -n 1p)" = "$2" ]
}

exactly() { [ "$(version_of "$1")" = "$2" ]; }

# cached COMMAND VERSION INSTALLER: puts our own copy first on PATH. If there is none, INSTALLER fills $folder.
cached() {
  local folder=$TOOLS/$1-$2
  export PATH=$folder/bin:$PATH
  [ -x "$folder/bin/$1" ] && return
  say "installing $1 $2 into $folder"
  "$3" "$1" "$2" >&2
}

from_conda() { micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$@"; }

# Unoptimised, and without the TLS that only their own downloads use: they build sooner.
from_cargo() {
  say "compiling it takes a few minutes, this once"
  RUSTFLAGS='' CARGO_PROFILE_DEV_DEBUG=false \
    cargo install --locked --debug --no-default-features --root "$folder" --version "$2" "$1" "${@:3}"
}

from_conda_or_cargo() {
  if has micromamba; then from_conda "$1=$2"; else from_cargo "$1" "$2"; fi
}

apt_install() {
  has apt-get || die "please install: $*"
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  [ -z "$sudo" ] || has sudo || die "please install, as root: apt-get install $*"
  say "installing $* system-wide with apt-get"
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

# need_compiler COMMAND PACKAGE. macOS has stand-ins that fail until its developer tools are installed.
need_compiler() {
  [ -z "$(version_of "$1")" ] || return 0
  [ "$(uname -s)" != Darwin ] || die "please install Apple's compiler: xcode-select --install"
  apt_install "${@:2}"
}

# Compiles the C++ that the inspector writes.
need_cxx() { need_compiler c++ g++; }

has_wasm_target() { [ -d "$(rustc --print target-libdir --target $WASM 2>/dev/null)" ]; }

need_rust() {
  local oldest
  oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  need_compiler cc gcc libc6-dev # Rust links with it
  if at_least rustc "$oldest"; then
    has_wasm_target && return
    if has rustup && [ ! -d "$TOOLS/rustc-$CONDA_RUST_VERSION" ]; then
      say "adding the wasm32 target with rustup"
      rustup target add $WASM && has_wasm_target && return
    fi
  fi
  has micromamba || die "please install Rust $oldest or later, with the $WASM target: https://rustup.rs, or \`rustup update\`"
  rust_from_conda() { from_conda "rust=$2" "rust-std-$WASM=$2"; }
  cached rustc $CONDA_RUST_VERSION rust_from_conda
}

# rustup's minimal profile leaves them out.
need_rust_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 && return
  say "adding clippy and rustfmt with rustup"
  rustup component add clippy rustfmt
}

# The command must be the very version of the crate in Cargo.lock.
need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  # It runs on every rebuild, so the crate that does most of its work is optimised.
  bindgen_from_cargo() { from_cargo wasm-bindgen-cli "$2" --config 'profile.dev.package.walrus.opt-level=1'; }
  exactly wasm-bindgen "$version" && has wasm-bindgen-test-runner || cached wasm-bindgen "$version" bindgen_from_cargo
}

need_trunk() { at_least trunk $TRUNK_VERSION || cached trunk $TRUNK_VERSION from_conda_or_cargo; }

need_geckodriver() { at_least geckodriver $GECKODRIVER_VERSION || cached geckodriver $GECKODRIVER_VERSION from_conda_or_cargo; }

# Only this version, since the package's size budget depends on it. conda-forge's is native, and six times as fast.
need_wasm_opt() {
  exactly wasm-opt $BINARYEN_VERSION && return
  binaryen_from_conda() { from_conda "binaryen=$2"; }
  binaryen_from_npm() { npm install --global --prefix "$folder" "binaryen@$2.0.0"; }
  if has micromamba; then
    cached wasm-opt $BINARYEN_VERSION binaryen_from_conda
  else
    need node
    cached wasm-opt $BINARYEN_VERSION binaryen_from_npm
  fi
}

# What the `engines` of ESLint, oxlint and Vite all allow: ^20.19 || ^22.13 || >=24.
node_suits() {
  case $(version_of node) in
  20.*) at_least node 20.19 ;;
  22.*) at_least node 22.13 ;;
  *) at_least node 24 ;;
  esac
}

need_node() { node_suits && has npm || cached node $NODE_VERSION node_from_its_makers; }

node_from_its_makers() {
  local platform
  platform=$(uname -sm | tr 'A-Z ' 'a-z-' | sed 's/x86_64/x64/; s/aarch64/arm64/')
  has curl || apt_install curl ca-certificates
  # Unpacked aside, so that a download that breaks off is not taken for an installation.
  mkdir -p "$folder.partial"
  curl --fail --location --progress-bar "https://nodejs.org/dist/v$2/node-v$2-$platform.tar.gz" |
    tar -xzf - -C "$folder.partial" --strip-components 1
  mv "$folder.partial" "$folder"
}

# npm_install FOLDER. npm picks native bindings for the Node that runs it, so another Node installs them again.
npm_install() {
  need node
  local stamp=$1/node_modules/.installed-by-node
  [ "$stamp" -nt "$1/package-lock.json" ] && [ "$(cat "$stamp")" = "$(version_of node)" ] && return
  say "installing npm packages into $1/node_modules"
  npm ci --prefix "$1"
  version_of node >"$stamp"
}

need_node_modules() { npm_install .; }
need_peers() { npm_install benches; }
