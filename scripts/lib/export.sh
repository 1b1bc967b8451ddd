# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# Exports a project for the Web or Windows.

# Where this Godot keeps the official export templates, if they are installed.
official_templates() {
  local home=${XDG_DATA_HOME:-$HOME/.local/share}/godot
  [[ $(platform) != macos ]] || home="$HOME/Library/Application Support/Godot"
  [[ $(platform) != windows ]] || home=$APPDATA/Godot
  echo "$home/export_templates/$("$GODOT" --version | tail -n 1 | grep -oE '^[0-9.]+[a-z]+[0-9]*')"
}

# release_template web|windows-x86_64: the official one, else a cut-down one built from source.
release_template() {
  local file=windows_release_x86_64.exe
  [[ $1 != web ]] || file=web_dlink_nothreads_release.zip
  file=$(official_templates)/$file
  if [[ -e $file ]]; then
    echo "$file"
  elif is_debian; then
    "$root/scripts/lib/build-template" "${1%-*}"
  else
    die "there is no $file: install it with the editor's Manage Export Templates"
  fi
}

# write_preset PROJECT PLATFORM [OPTION=VALUE...]: makes it the project's one export preset, named Game.
write_preset() {
  printf '%s\n' '[preset.0]' 'name="Game"' runnable=true "platform=\"$2\"" 'export_filter="all_resources"' \
    'include_filter=""' 'exclude_filter=""' '[preset.0.options]' "${@:3}" >"$1/export_presets.cfg"
}

# export_game PROJECT web|windows-x86_64 FILE: after prepare_project and build_library. It empties
# the file's folder first.
export_game() {
  local template library log
  template=$(release_template "$2")
  say "Exporting with $template"
  template="custom_template/release=\"$(native_path "$template")\""
  if [[ $2 == web ]]; then
    write_preset "$1" Web "$template" variant/extensions_support=true variant/thread_support=false
  else
    write_preset "$1" 'Windows Desktop' "$template" application/modify_resources=false debug/export_console_wrapper=0
  fi
  library=addons/enemy_attacks/$(library_path export "$2")
  replace_file "$root/$library" "$1/$library"
  rm -rf "$(dirname "$3")"
  mkdir -p "$(dirname "$3")"
  log=$(run_cleanly 600 "$GODOT" --headless --quiet --path "$1" --export-release Game "$(native_path "$3")") ||
    die "the export failed: $log"
}

# set_web_arguments PAGE ARGUMENT...: the command line with which that exported page starts Godot.
set_web_arguments() {
  python3 - "$@" <<'END'
import json, pathlib, sys
page = pathlib.Path(sys.argv[1])
arguments = json.dumps(sys.argv[2:]).replace("<", "\\u003c")
page.write_text(page.read_text("utf-8").replace('"args":[]', f'"args":{arguments}'), "utf-8")
END
}

# export_web_demo FOLDER [GODOT_ARGUMENT...]: after build_library.
export_web_demo() {
  local project=$target/web/demo-project
  mirror "$root/godot_project" "$project" addons data tools override.cfg
  prepare_project "$project"
  export_game "$project" web "$1/index.html"
  set_web_arguments "$1/index.html" "${@:2}"
}
