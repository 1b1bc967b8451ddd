#!/usr/bin/env bash
# The addon in the real editor, and the room from the command line.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"
need_godot

# The editor writes to its project and its settings, so it gets its own.
test_the_editor_draws_warns_and_runs_no_ai() {
  cp -R "$project/addons" "$project/data" "$root/tests/probes/room/editor/." .
  echo 'config_version=5' >project.godot
  export XDG_CONFIG_HOME=$PWD/.home XDG_DATA_HOME=$PWD/.home XDG_CACHE_HOME=$PWD/.home
  import_project "$PWD"
  run_cleanly 200 "$GODOT" --headless --editor --path . --quit-after 30 res://level.tscn
  # A script that ends the editor skips its clean-up, so leaks are judged by the run above.
  FAULTS='SCRIPT ERROR|FAIL|godot-rust.*panic' run_cleanly 200 \
    "$GODOT" --headless --editor --path . --script res://inspect.gd >log || die "$(<log)"
  contains "$(<log)" 'The editor has been inspected'
}

room() {
  within 100 "$GODOT" --headless --fixed-fps 60 --path "$project" \
    res://addons/enemy_attacks/room/enemy_room.tscn -- "$@"
}

test_with_no_window_the_room_prints_a_fight_and_quits() {
  local log
  log=$(room --archetype=roller 2>&1)
  contains "$log" vulnerable
  [[ $log != *ERROR* && $log != *WARNING* ]] || die "$log"
}

test_no_control_character_of_a_table_is_printed() {
  local log odd='a\u001b[31m\u0007'
  cp -R "$project/addons" .
  mkdir data
  echo 'config_version=5' >project.godot
  echo "{\"archetypes\": {\"$odd\": {}}, \"enemies\": {\"$odd\": {\"archetype\": \"$odd\",
    \"attacks\": [{\"id\": \"$odd\", \"status\": {\"name\": \"$odd\"}}]}}}" >data/enemy_attacks.json
  import_project "$PWD"
  log=$(project=$PWD room 2>&1 && ! project=$PWD room --archetype=dragon 2>&1)
  contains "$log" "$odd hits for"
  contains "$log" "Choose one of $odd"
  [[ $log != *$'\a'* ]] || die "$log"
}

test_an_unknown_archetype_is_refused_with_the_choices() {
  fails_with 'Choose one of ape_gunner, ' room --archetype=dragon
}

run_tests
