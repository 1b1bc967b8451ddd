# shellcheck shell=bash
# Fetches from Debian testing without touching the system's own packages, and without root.

# private_apt STATE deb|deb-src [APT_OPTION...]: sets the array `apt` to an apt-get that keeps its
# lists and downloads in the folder STATE, and fetches the lists.
private_apt() {
  local state=$1 mirror
  # The mirror is whichever one apt already uses. Without release info, apt needs no lists to name it.
  # shellcheck disable=SC2016  # apt expands it.
  mirror=${GODOT_DEBIAN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' |
    sed -n '\,/debian\(\.list\)\?/$,p' | sed -n 1p)}
  [[ -n $mirror ]] || die "apt names no Debian mirror: set GODOT_DEBIAN_MIRROR to one"
  mkdir -p "$state"/{lists/partial,cache/archives/partial,empty}
  : >"$state/status"
  echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${GODOT_DEBIAN_SUITE:-forky} main" \
    >"$state/sources.list"
  apt=(apt-get -q -o "Dir::Etc::sourcelist=$state/sources.list" -o "Dir::Etc::sourceparts=$state/empty"
    -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache"
    -o "APT::Sandbox::User=$(id -un)" "${@:3}")
  "${apt[@]}" update >&2
}

# unpack_packages STATE TREE PACKAGE...: after private_apt, unpacks them and all that they need.
unpack_packages() {
  local deb
  "${apt[@]}" install -y --download-only --no-install-recommends "${@:3}" >&2
  mkdir -p "$2"
  for deb in "$1"/cache/archives/*.deb; do dpkg-deb -x "$deb" "$2"; done
  rm -rf "$1"
}
