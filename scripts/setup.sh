# Sourced by the other scripts. Each `need_*` function finds a tool, or installs it under $cache.
# System packages are installed only as root; otherwise the script says what to install, and stops.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
cache=${NDLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ndlab}

# conda-forge's oldest Rust that has a wasm32 library.
conda_rust=1.96

say() { printf '\n== %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }
fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

install_system() {
  if [ "$(id -u)" != 0 ] || ! have apt-get; then
    fail "please install $*, then run this again. On Debian: sudo apt-get install $*"
  fi
  say "Installing $*"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

# install_conda FOLDER PACKAGE...
install_conda() {
  say "Installing ${*:2} in $cache/$1"
  rm -rf "${cache:?}/$1"
  micromamba create -q -y -p "$cache/$1" --override-channels -c conda-forge "${@:2}"
}

# install_crate FOLDER ARGUMENT... A tool's own speed matters less than the wait for its build.
install_crate() {
  say "Building $2 in $cache/$1. This happens once, and takes a few minutes."
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    cargo install --quiet --root "$cache/$1" "${@:2}"
}

need_rust() {
  have cargo || fail "please install Rust 1.95 or later (see rustup.rs), then run this again"
  have cc || install_system build-essential
}

need_node() {
  have npm || fail "please install Node.js 20.19 or later, then run this again"
  if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
    say "Installing the npm packages"
    npm ci --ignore-scripts --loglevel=error
  fi
}

has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }

# Prepares `wasm`: a compiler with the wasm32 target, the wasm-bindgen that Cargo.lock names, Trunk and wasm-pack.
need_wasm() {
  need_rust
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  wasm_path=$cache/wasm-bindgen-$version/bin:$cache/rust/bin:$cache/prebuilt/bin:$cache/tools/bin:$PATH

  if ! wasm has_wasm_target && ! { have rustup && rustup target add wasm32-unknown-unknown; }; then
    have micromamba || fail "rustup could not add the wasm32 target. Add it another way, or install micromamba."
    install_conda rust "rust=$conda_rust" "rust-std-wasm32-unknown-unknown=$conda_rust"
  fi
  # Without micromamba, Trunk and wasm-pack are built here, and they download wasm-opt themselves.
  if have micromamba && ! { wasm have trunk && wasm have wasm-pack && wasm have wasm-opt; }; then
    install_conda prebuilt trunk wasm-pack binaryen
  fi
  wasm have trunk || install_crate tools trunk --version '^0.21' --locked
  wasm have wasm-pack || install_crate tools wasm-pack --version '^0.14' --locked
  if [ ! -x "$cache/wasm-bindgen-$version/bin/wasm-bindgen" ]; then
    install_crate "wasm-bindgen-$version" wasm-bindgen-cli --version "$version"
  fi
}

# Runs a command with the wasm tools. Their compiler may not be the native one, so it has its own target folder.
wasm() { (PATH=$wasm_path CARGO_TARGET_DIR=$root/target/wasm && export CARGO_TARGET_DIR && "$@"); }

# Exports CHROMIUM and CHROMEDRIVER, unless they are set already.
need_browser() {
  find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }
  if [ -z "${CHROMIUM:-$(find_chromium)}" ] || [ -z "${CHROMEDRIVER:-$(command -v chromedriver)}" ]; then
    install_system chromium chromium-driver fonts-dejavu-core fonts-liberation
  fi
  export CHROMIUM=${CHROMIUM:-$(find_chromium)} CHROMEDRIVER=${CHROMEDRIVER:-$(command -v chromedriver)}
}

first_file() {
  for file in "$@"; do
    [ -f "$file" ] && echo "$file" && return
  done
  return 1
}

# Sets $swiftshader and $lavapipe to two Vulkan drivers that need no GPU. Only the second has 64-bit types.
need_vulkan() {
  need_browser
  [[ $(PATH=$PATH:/sbin ldconfig -p) == *libvulkan.so.1* ]] || install_system libvulkan1
  swiftshader=$(first_file "${SWIFTSHADER_ICD:-}" {/usr/lib{,64}/chromium*,/opt/google/chrome}/vk_swiftshader_icd.json) ||
    fail "set SWIFTSHADER_ICD to the vk_swiftshader_icd.json that comes with Chromium"

  find_lavapipe() { first_file "${LAVAPIPE_ICD:-}" "$cache"/lavapipe/share/vulkan/icd.d/*.json "$@"; }
  if ! find_lavapipe >/dev/null; then
    # Debian 12's own lavapipe cuts long loops short, so conda-forge's comes first.
    if have micromamba; then
      install_conda lavapipe mesa-lavapipe
    elif ! find_lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json >/dev/null; then
      install_system mesa-vulkan-drivers
    fi
  fi
  lavapipe=$(find_lavapipe /usr/share/vulkan/icd.d/lvp_icd*.json)
}

# One version, since each release of ruff has new default rules.
need_ruff() {
  local version=0.17.8
  PATH=$cache/python/bin:$PATH
  [ "$(ruff --version 2>/dev/null)" != "ruff $version" ] || return 0
  python3 -c 'import ensurepip' 2>/dev/null || install_system python3-venv
  say "Installing ruff in $cache/python"
  python3 -m venv "$cache/python"
  "$cache/python/bin/pip" install --quiet --disable-pip-version-check "ruff==$version"
}
