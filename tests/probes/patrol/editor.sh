# shellcheck shell=bash
# A guard in the editor: it is sketched, its faults reach the scene dock, and no AI runs.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

test_the_editor_sketches_warns_and_runs_no_ai() {
  mkdir -p addons/inspector .godot
  cp -R "$project/addons/enemy_attacks" addons/
  cp "$root/tests/probes/patrol/editor/"* addons/inspector/
  echo res://addons/enemy_attacks/enemy_attacks.gdextension >.godot/extension_list.cfg
  printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/inspector/plugin.cfg")\n' >project.godot
  local log
  log=$(run_cleanly 120 "$GODOT" --headless --editor --path .)
  contains "$log" "body at (0.0, 0.0), with 2 children and 1 sketch"
  contains "$log" 'unknown logic "oficer"'
  contains "$log" "its parent must be a CharacterBody2D"
  contains "$log" "its parent must be a TileMapLayer"
}

run_tests
