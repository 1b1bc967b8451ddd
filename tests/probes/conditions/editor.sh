# shellcheck shell=bash
# Set-up faults reach the editor's scene dock. The patrol's plugin prints what the dock shows.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

test_no_data_no_body_and_a_missing_table_are_configuration_warnings() {
  mkdir -p addons/inspector .godot
  cp -R "$project/addons/enemy_attacks" addons/
  cp "$root/tests/probes/patrol/editor/"plugin.* "$root/tests/probes/conditions/editor/level.tscn" addons/inspector/
  echo res://addons/enemy_attacks/enemy_attacks.gdextension >.godot/extension_list.cfg
  printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/inspector/plugin.cfg")\n' >project.godot
  local log
  log=$(run_cleanly 120 "$GODOT" --headless --editor --path . | tr -s ' ')
  contains "$log" "enemy_data is not set"
  contains "$log" "An EnemyBrain does nothing unless"
  contains "$log" "There is no file at res://no_such_table.json"
}

run_tests
