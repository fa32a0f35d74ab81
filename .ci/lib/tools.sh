# shellcheck shell=bash disable=SC2154 # $target is from common.sh.
# Installs the steps' tools. Those that are neither Debian's nor the project's are kept in the
# user's cache, by version.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/cosweep-ci

# apt_install PACKAGE...
apt_install() {
  local installed as_root=()
  installed=$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null |
    grep -cx installed || true)
  [ "$installed" -lt $# ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "$@"
}

# once DIRECTORY COMMAND...: the command fills the directory, unless it has done so before.
once() {
  [ ! -e "$1/.complete" ] || return 0
  rm -rf "$1"
  "${@:2}"
  touch "$1/.complete"
}

# conda_install NAME PACKAGE=VERSION...: from conda-forge, onto the PATH.
conda_install() {
  hash micromamba || fail "$1 is installed with micromamba; put that on the PATH"
  once "$cache/$1" micromamba create --quiet --yes --prefix "$cache/$1" \
    --override-channels --channel conda-forge "${@:2}"
  PATH=$cache/$1/bin:$PATH
}

# pip_install PACKAGE==VERSION
pip_install() {
  local venv=$cache/${1/==/-}
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  once "$venv" make_venv "$venv" "$1"
  PATH=$venv/bin:$PATH
}

make_venv() {
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "$2"
}

chromium_install() {
  command -v "${CHROMIUM:-chromium}" >/dev/null || apt_install chromium fonts-dejavu-core
}

# npm_install: the page's tools, unless they are as the lock file has them.
npm_install() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --loglevel=error
}

# python_install: what the Python bot needs, and its linters, into $target/python.
python_install() {
  python3 -c 'import ensurepip' 2>/dev/null || apt_install python3-venv
  [ -e "$target/python/bin/pip" ] || python3 -m venv "$target/python"
  "$target/python/bin/pip" install --quiet --disable-pip-version-check -r examples/requirements.txt
}

# Makes `cargo` a toolchain that has the standard library for macOS, and its source for Windows.
use_cross_toolchain() {
  local version=1.96.0
  conda_install rust-$version {rust,rust-src,rust-std-aarch64-apple-darwin}=$version
  # RUSTC_BOOTSTRAP allows -Zbuild-std. Where it differs, the steps rebuild each other's macros.
  export RUSTC_BOOTSTRAP=1 CARGO_INCREMENTAL=0 CARGO_TARGET_DIR=$cache/cross-target
}

# forget_cosweep TARGET: the cache may hold another checkout's build, which cargo would take for
# this one's where its files are newer.
forget_cosweep() { cargo clean --quiet --locked --package cosweep --target "$1"; }
