# shellcheck shell=bash
# What the export dialog says when the addon could not load in the game. A pack needs no template.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"
need_godot

# errors_of PLATFORM [OPTION=VALUE...]: what the addon reports in that export. Only the host's editor
# library and a stand-in for the Web's without threads are there.
errors_of() {
  export XDG_CONFIG_HOME=$PWD/.home XDG_DATA_HOME=$PWD/.home XDG_CACHE_HOME=$PWD/.home
  if [[ ! -e project.godot ]]; then
    mirror "$project/addons" addons enemy_attacks/room
    touch "addons/enemy_attacks/$(library_path export web)"
    echo config_version=5 >project.godot
    mkdir .godot
    echo res://addons/enemy_attacks/enemy_attacks.gdextension >.godot/extension_list.cfg
  fi
  write_preset . "$@"
  within 200 "$GODOT" --headless --export-pack Game game.pck >log 2>&1 || die "$(<log)"
  sed -n 's/.*ERROR.*Enemy Attacks: //p' log
}

test_the_web_needs_extensions_support_and_then_nothing_is_said() {
  local errors
  contains "$(errors_of Web)" 'Turn on Extensions Support'
  errors=$(errors_of Web variant/extensions_support=true)
  [[ -z $errors ]] || die "$errors"
}

test_a_library_that_is_listed_and_missing_is_named() {
  contains "$(errors_of Web variant/{extensions,thread}_support=true)" bin/enemy_attacks.web.threads.wasm32.wasm
}

test_an_architecture_with_no_library_is_named() {
  contains "$(errors_of 'Windows Desktop' 'binary_format/architecture="x86_32"')" 'no library for Windows on x86_32'
}

run_tests
