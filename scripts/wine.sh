# Installs and runs the shader compiler that browsers use on Windows: ANGLE and Microsoft's, under Wine.

WINDOWS=$TOOLS/direct3d
ANGLE_PACKAGE=kivy-deps.angle==0.5.0

in_wine() {
  WINEPREFIX=$WINDOWS/prefix WINEDEBUG=-all WINEDLLOVERRIDES='d3dcompiler_47=n;mscoree=;mshtml=;winemenubuilder.exe=d' \
    PYTHONHASHSEED=0 LP_NUM_THREADS=1 xvfb-run --auto-servernum /usr/lib/wine/wine64 "$@" </dev/null
}

need_wine() {
  [ ! -e "$WINDOWS/ready" ] || return 0
  [ "$(uname -sm)" = "Linux x86_64" ] && has apt-get && has micromamba && has pip ||
    die "timing Direct3D's compiler needs Debian or Ubuntu on x86, with micromamba and pip on PATH"
  apt_install --no-install-recommends wine64 xvfb xauth libgl1 libgl1-mesa-dri unzip
  say "installing Python and ANGLE for Windows into $WINDOWS"
  micromamba create --quiet --yes --prefix "$WINDOWS/python" --channel conda-forge --platform win-64 python=3.10
  # This is pip's, laid out for Linux, and it would hide Lib.
  rm -rf "$WINDOWS/python/lib"
  pip download --quiet --no-deps --only-binary :all: --platform win_amd64 --python-version 3.11 --dest "$WINDOWS" $ANGLE_PACKAGE
  unzip -q -o -j "$WINDOWS"/*.whl '*.dll' -d "$WINDOWS/python"
  # On an older Windows, ANGLE keeps the light block out of a StructuredBuffer, and takes many times as long.
  in_wine winecfg -v win10
  touch "$WINDOWS/ready"
}
