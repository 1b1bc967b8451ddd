# shellcheck shell=bash disable=SC2154  # common.sh sets root and cache.
# Sets up the cross compilers, in the cache. Each function leaves its tools on PATH.

rust_version=1.95.0

# How many compilers may run at once. One setting limits both cargo and SCons.
build_jobs() { echo "${CARGO_BUILD_JOBS:-$(getconf _NPROCESSORS_ONLN)}"; }

# conda_prefix NAME VERSION [PACKAGE...]: installs them from conda-forge, and prints where.
conda_prefix() {
  local prefix=$cache/$1-$2
  if [[ ! -e $prefix/complete ]]; then
    have micromamba || die "install micromamba, with which this script fetches $1 $2 from conda-forge"
    say "Installing $1 $2"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge \
      "$1=$2" "${@:3}" >&2 || die "could not install $1 $2"
    touch "$prefix/complete"
  fi
  echo "$prefix"
}

# A Rust with the source of its standard library, which is then built for each target.
need_rust_source() {
  local prefix
  if have micromamba; then
    prefix=$(conda_prefix rust $rust_version rust-src=$rust_version)
    PATH=$prefix/bin:$PATH
  else
    need_cargo
    rustup toolchain install $rust_version --profile minimal --component rust-src >&2
    export RUSTUP_TOOLCHAIN=$rust_version
  fi
  # For -Zbuild-std on a stable compiler.
  export RUSTC_BOOTSTRAP=1
}

need_emscripten() {
  local emscripten
  emscripten=$(conda_prefix emscripten 4.0.9)
  # Last, since it brings a Python and a Node of its own.
  PATH=$PATH:$emscripten/bin
  # Optimised links fail with the Binaryen that comes with it.
  EM_BINARYEN_ROOT=$(conda_prefix binaryen 121)
  EMCC_CORES=$(build_jobs) BINARYEN_CORES=$(build_jobs)
  export EM_BINARYEN_ROOT EMCC_CORES BINARYEN_CORES
}

need_mingw() { need_packages x86_64-w64-mingw32-g++-posix=g++-mingw-w64-x86-64-posix; }

# Zig links for any glibc and for macOS, with no SDK.
need_zig() { need_python_tools cargo-zigbuild==0.24.1 ziglang==0.15.2; }

need_ndk() {
  local clang=("${ANDROID_NDK_HOME:-}"/toolchains/llvm/prebuilt/*/bin/aarch64-linux-android24-clang)
  [[ -x ${clang[0]} ]] || die "Android needs an NDK: set ANDROID_NDK_HOME to one"
  export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=${clang[0]}
}
