# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# Makes Godot projects ready to run. They get copies, since Windows checkouts have no symbolic links.

# mirror FROM TO [NAME...]: makes TO a copy of FROM, but for the top-level NAMEs. The .import and
# .uid files that Godot wrote in TO stay for as long as the files that they describe.
mirror() {
  local from=$1 to=$2 name file
  local skip=(-path ./.godot)
  for name in "${@:3}"; do skip+=(-o -path "./$name"); done
  mkdir -p "$to"
  (cd "$to" && find . \( "${skip[@]}" \) -prune -o -type f -print) | while IFS= read -r file; do
    name=${file%.import}
    [[ -e $from/$file || -e $from/${name%.uid} ]] || rm "$to/$file"
  done
  [[ -d $from ]] || return 0
  (cd "$from" && find . \( "${skip[@]}" \) -prune -o -type f -print | tar -cf - -T -) | tar -xf - -C "$to"
}

# What an import depends on: which files there are, their global class names, and the assets' bytes.
import_fingerprint() (
  cd "$1" || exit
  "$GODOT" --version
  find . -path ./.godot -prune -o -type f ! -name '*.uid' ! -name '*.cfg' -print | sort
  grep -r --include='*.gd' '^class_name' . | sort
  find . \( -path ./.godot -o -name bin \) -prune -o -type f \
    ! -name '*.gd' ! -name '*.json' ! -name '*.t[sr][ce][ns]' ! -name '*.cfg' -exec cksum {} + | sort
)

# import_project PROJECT: imports it, if anything that an import depends on has changed.
import_project() {
  local state=$1/.godot
  mkdir -p "$state"
  [[ -e $state/fingerprint && $(import_fingerprint "$1") == "$(<"$state/fingerprint")" ]] && return
  say "Importing ${1#"$root"/}"
  # Godot aborts at the end of an import during which it first met an extension.
  echo res://addons/enemy_attacks/enemy_attacks.gdextension >"$state/extension_list.cfg"
  if ! within 600 "$GODOT" --headless --path "$1" --import >"$state/import.log" 2>&1; then
    cat "$state/import.log" >&2
    die "Godot could not import $1"
  fi
  import_fingerprint "$1" >"$state/fingerprint"
}

# prepare_addon PROJECT: gives it the addon, with the library for this editor.
prepare_addon() {
  need_godot
  need_library
  mirror "$root/addons/enemy_attacks" "$1/addons/enemy_attacks" bin
  install_library "$ENEMY_ATTACKS_LIBRARY" "$1/addons/enemy_attacks" editor
}

# prepare_project PROJECT: gives it the addon and data/, and imports it.
prepare_project() {
  prepare_addon "$1"
  mirror "$root/data" "$1/data"
  import_project "$1"
}

# prepare_test_project PROJECT: a copy of the demo that also holds tests/ and the manual.
prepare_test_project() {
  mirror "$root/godot_project" "$1" addons data docs tests override.cfg
  mirror "$root/tests" "$1/tests"
  mirror "$root/docs" "$1/docs" .gdignore
  touch "$1/docs/.gdignore"
  cp "$root/tests/harness/settings.cfg" "$1/override.cfg"
  case ${PHYSICS:-godot} in
    godot) ;;
    jolt) printf '\n[physics]\n\n3d/physics_engine="Jolt Physics"\n' >>"$1/override.cfg" ;;
    *) die "PHYSICS is '$PHYSICS': it must be godot or jolt" ;;
  esac
  prepare_project "$1"
}
