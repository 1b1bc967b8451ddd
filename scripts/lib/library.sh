# shellcheck shell=bash disable=SC2154  # common.sh sets root and target.
# Builds the extension's library and names it as the .gdextension does.

need_cargo() {
  have cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  have cargo || die "Rust is not installed: get it from https://rustup.rs"
}

# built_library PROFILE: where cargo leaves the library.
built_library() {
  case $(platform) in
    linux) echo "$target/$1/libenemy_attacks_godot.so" ;;
    macos) echo "$target/$1/libenemy_attacks_godot.dylib" ;;
    windows) echo "$target/$1/enemy_attacks_godot.dll" ;;
  esac
}

# The host, by the name that scripts/build takes.
host_target() { if [[ $(platform) == macos ]]; then echo macos; else echo "$(platform)-$(architecture)"; fi; }

# library_path editor|export TARGET: where in the addon the .gdextension looks for that library.
library_path() {
  local tags=${2/-/.}
  [[ $2 != web* ]] || tags+=.wasm32
  [[ $1 == export ]] || tags=${2%-*}.editor${tags#"${2%-*}"}
  sed -n "s/^$tags = \"\(.*\)\"/\1/p" "$root/addons/enemy_attacks/enemy_attacks.gdextension" | grep '' ||
    die "enemy_attacks.gdextension names no library for $tags"
}

# replace_file FROM TO. Writing into a library that a running Godot has loaded would crash it.
replace_file() {
  cmp -s "$1" "$2" && return
  mkdir -p "$(dirname "$2")"
  rm -f "$2"
  cp "$1" "$2"
}

# install_library FILE ADDON editor|export [TARGET]
install_library() {
  local path
  path=$(library_path "$3" "${4:-$(host_target)}")
  replace_file "$1" "$2/$path"
}

# Exports ENEMY_ATTACKS_LIBRARY: as given, else a fresh debug build.
need_library() {
  if [[ -z ${ENEMY_ATTACKS_LIBRARY:-} ]]; then
    need_cargo
    ENEMY_ATTACKS_LIBRARY=$(built_library debug)
    [[ -e $ENEMY_ATTACKS_LIBRARY ]] || say "Building the extension; the first time takes a few minutes"
    (cd "$root" && cargo build --workspace) || die "the extension did not build"
  fi
  [[ -f $ENEMY_ATTACKS_LIBRARY ]] || die "there is no library at $ENEMY_ATTACKS_LIBRARY"
  export ENEMY_ATTACKS_LIBRARY
}
