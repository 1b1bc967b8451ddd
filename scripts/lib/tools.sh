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

# need_python_tools [PIN...]: puts them first on PATH. By default they are the linters.
need_python_tools() {
  local pins venv
  read -ra pins <<<"${*:-$(xargs <"$root/scripts/lib/requirements.txt")}"
  venv=$cache/venv-$(printf '%s\n' "${pins[@]}" | cksum | cut -d ' ' -f 1)
  if [[ ! -e $venv/complete ]]; then
    say "Installing ${pins[*]}"
    python3 -m venv --clear "$venv" || die "${pins[*]} need Python 3 with venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "${pins[@]}" >&2
    touch "$venv/complete"
  fi
  PATH=$venv/bin:$PATH
}

need_actionlint() {
  PATH=$PATH:$cache/actionlint/bin
  have actionlint || from_conda "$cache/actionlint" actionlint
}
