# shellcheck shell=bash disable=SC2154  # common.sh sets root and cache.
# Installs the tools that checks need.

# from_conda FOLDER PACKAGE: unpacks one conda-forge package, without its dependencies.
from_conda() {
  have micromamba || die "install $2, or micromamba, with which this script fetches it"
  say "Installing $2"
  rm -rf "$1"
  micromamba create --quiet --yes --no-deps --prefix "$1" --override-channels --channel conda-forge "$2" >&2
}

# need_packages PROGRAM[=PACKAGE]...: installs the Debian packages of the programs that are missing.
need_packages() {
  local wanted missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for wanted; do have "${wanted%=*}" || missing+=("${wanted#*=}"); done
  ((${#missing[@]})) || return 0
  { have apt-get && ((EUID == 0)); } || die "install these first: ${missing[*]}"
  say "Installing ${missing[*]}"
  "${apt[@]}" update >&2
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
}

# Puts the pinned Python tools first on PATH.
need_python_tools() {
  local pins=$root/scripts/lib/requirements.txt venv
  venv=$cache/venv-$(cksum <"$pins" | cut -d ' ' -f 1)
  if [[ ! -e $venv/complete ]]; then
    say "Installing $(xargs <"$pins")"
    python3 -m venv --clear "$venv" || die "the linters need Python 3 with venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$pins"
    touch "$venv/complete"
  fi
  PATH=$venv/bin:$PATH
}

need_actionlint() {
  PATH=$PATH:$cache/actionlint/bin
  have actionlint || from_conda "$cache/actionlint" actionlint
}

# check_target TRIPLE: `cargo check` for another platform, which needs its standard library.
check_target() {
  local sysroot version
  sysroot=$(rustc --print sysroot)
  if [[ ! -d $sysroot/lib/rustlib/$1 ]]; then
    if have micromamba; then
      version=$(rustc --version | cut -d ' ' -f 2)
      sysroot=$cache/rust-std-$1-$version
      [[ -d $sysroot/lib/rustlib/$1 ]] || from_conda "$sysroot" "rust-std-$1=$version"
    else
      rustup target add "$1"
    fi
  fi
  cargo check --workspace --locked --target "$1" --config "target.$1.rustflags=['--sysroot', '$sysroot']"
}
