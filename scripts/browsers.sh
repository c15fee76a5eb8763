# Finds or installs the browsers that the tests drive. Debian's come from apt, and other systems get their makers' builds.

CHROME_VERSION=161.0.8219.4 # the one that playwright-core is made for
FIREFOX_VERSION=157.0
DOWNLOADER=@puppeteer/browsers@2.13.2

is_linux() { [ "$(uname -s)" = Linux ]; }
is_distribution() { is_linux && grep -qsx "ID=$1" "${OS_RELEASE:-/etc/os-release}"; }

# usable COMMAND VERSION. A snap cannot read the profile that a driver makes in /tmp, and Ubuntu hides its snaps behind scripts.
usable() {
  local file
  file=$(command -v "$1") || return 1
  case $file in */snap/bin/*) return 1 ;; esac
  ! grep -qI /snap/bin/ "$file" && at_least "$1" "$2"
}

# download BROWSER@VERSION: prints the path of its program.
download() {
  say "using $1 in $TOOLS/browsers, downloaded if it is not there"
  npx --yes $DOWNLOADER install "$1" --path "$TOOLS/browsers" --format '{{path}}' | tail -n 1
}

# need_libraries_of BROWSER. Playwright knows their names in each release of Ubuntu.
need_libraries_of() {
  is_distribution ubuntu || return 0
  npx playwright-core install-deps --dry-run "$1" >/dev/null && return
  say "installing the libraries of $1 system-wide with apt-get"
  npx playwright-core install-deps "$1"
}

# need_packages PACKAGE..., where there is apt.
need_packages() { ! has dpkg || ! is_linux || dpkg -s "$@" >/dev/null 2>&1 || apt_install "$@"; }

# Sets $CHROMIUM and $CHROMEDRIVER to a pair on PATH of one major version.
find_chromium() {
  local name driver
  usable chromedriver 117 || return 1
  driver=$(version_of chromedriver)
  for name in chromium chromium-browser google-chrome; do
    usable $name 117 && [ "$(version_of $name | cut -d. -f1)" = "${driver%%.*}" ] || continue
    CHROMIUM=$(command -v $name) CHROMEDRIVER=$(command -v chromedriver)
    return 0
  done
  return 1
}

need_chromium() {
  need node_modules
  if [ -n "${CHROMIUM:-}" ] && [ -n "${CHROMEDRIVER:-}" ] || find_chromium; then
    :
  elif is_distribution debian; then
    apt_install chromium chromium-driver
    find_chromium || die "PATH has no Chromium 117 or later with its chromedriver: set CHROMIUM and CHROMEDRIVER"
  elif [ "$(uname -sm)" = "Linux aarch64" ]; then
    # The downloader would fetch the x86 build.
    die "please install Chromium 117 or later for arm64, not as a snap, and set CHROMIUM and CHROMEDRIVER"
  else
    need_libraries_of chromium
    CHROMIUM=$(download chrome@$CHROME_VERSION)
    CHROMEDRIVER=$(download chromedriver@$CHROME_VERSION)
  fi
  export CHROMIUM CHROMEDRIVER
  need_packages libegl1 libegl-mesa0 libgl1-mesa-dri libgles2 # llvmpipe
}

# geckodriver takes the first `firefox` on PATH.
need_firefox() {
  local program
  need node_modules geckodriver
  # On Linux it has WebGL2 only with a display.
  ! is_linux || has xvfb-run || apt_install xvfb xauth
  usable firefox 121 && return
  if is_distribution debian && ! has firefox; then
    apt_install firefox-esr
  else
    need_libraries_of firefox
    need_packages xz-utils
    program=$(download firefox@stable_$FIREFOX_VERSION)
    export PATH=${program%/*}:$PATH
  fi
}
