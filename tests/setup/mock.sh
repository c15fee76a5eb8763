# mock.sh NAME VERSION ARGUMENT...: stands for a tool. It logs the call, and an installer makes more mocks.
name=$1 version=$2
shift 2
[ "$name" != node ] || version=${NODE_VERSION_NOW:-$version}

# mock FOLDER VERSION NAME...
mock() {
  mkdir -p "$1"
  for tool in "${@:3}"; do
    printf '#!/bin/sh\nexec bash "%s" %s %s "$@"\n' "$0" "$tool" "$2" >"$1/$tool"
    chmod +x "$1/$tool"
  done
}

# The argument that follows a flag.
after() { printf '%s\n' "${all[@]}" | sed -n "/^$1\$/{n;p;}"; }
all=("$@")

case "$name $*" in
"$name --version") echo "$name $version" && exit ;;
"uname -s") echo "${SYSTEM% *}" && exit ;;
"uname -sm") echo "$SYSTEM" && exit ;;
"id -u") echo 0 && exit ;;
"rustc --print"*) echo "$HOME/target-$version" && exit ;;
esac
echo "$name@$version $*" >>"$HOME/log"
[[ "$name $*" != ${FAIL:-} ]] || exit 1

case "$name $*" in
"rustup target add"*) mkdir "$HOME/target-$version" ;;
"cargo install"*wasm-bindgen-cli*) mock "$(after --root)/bin" "$(after --version)" wasm-bindgen wasm-bindgen-test-runner ;;
"cargo install"*) mock "$(after --root)/bin" "$(after --version)" "${@: -1}" ;;
"micromamba "*rust=*) mock "$(after --prefix)/bin" 1.96.0 rustc cargo ;;
"micromamba "*) package=${*: -1} && mock "$(after --prefix)/bin" "${package#*=}" "${package%=*}" ;;
"npm install"*binaryen@*) mock "$(after --prefix)/bin" "${5#*@}" wasm-opt ;;
"npm ci"*) mkdir -p "$(after --prefix)/node_modules" ;;
"npx --yes"*) mock "$(after --path)/a folder" "${4##*[@_]}" "${4%@*}" && echo "$(after --path)/a folder/${4%@*}" ;;
"npx playwright-core install-deps --dry-run"* | "dpkg -s"*) exit 1 ;;
"curl "*) mock "$HOME/node/bin" 20.20.2 node npm npx && tar -czf - -C "$HOME" node ;;
"apt-get install"*)
  for package in "$@"; do
    case $package in
    chromium) mock "$HOME/bin" 150.0 chromium chromedriver ;;
    firefox-esr) mock "$HOME/bin" 140.0 firefox ;;
    xvfb) mock "$HOME/bin" 21 xvfb-run ;;
    gcc) mock "$HOME/bin" 12 cc ;;
    esac
  done
  ;;
# These run other tools, so the log shows which they would get.
"trunk build --release"* | "package.sh "*) wasm-opt ;;
"cargo test --target wasm32-unknown-unknown --test browser"*) if [ -n "${GECKODRIVER:-}" ]; then firefox; else "$CHROMIUM"; fi ;;
"xvfb-run "*) "${@:2}" ;;
esac
