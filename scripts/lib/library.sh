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

# install_library FILE ADDON editor|export: copies it to where the addon's .gdextension looks.
install_library() {
  local tags path
  tags=$(platform)
  [[ $3 == export ]] || tags+=.editor
  [[ $(platform) == macos ]] || tags+=.$(architecture)
  path=$(sed -n "s/^$tags = \"\(.*\)\"/\1/p" "$2/enemy_attacks.gdextension")
  [[ -n $path ]] || die "enemy_attacks.gdextension names no library for $tags"
  cmp -s "$1" "$2/$path" && return
  mkdir -p "$2/bin"
  # Writing into a library that a running Godot has loaded would crash it.
  rm -f "$2/$path"
  cp "$1" "$2/$path"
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
