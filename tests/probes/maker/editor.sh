#!/usr/bin/env bash
# The quick start in the real editor, and the addon's example, each in a project with nothing else.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"
# shellcheck source=tests/ship/quick_start.sh
source "$root/tests/ship/quick_start.sh"
need_godot

test_the_quick_start_leads_to_an_enemy_that_fights() {
  prepare_addon "$PWD"
  contains "$(follow_quick_start "$root/addons/enemy_attacks/example/swordsman.glb")" 'Attack 1: Attack | Hits'
  fights res://level.tscn
  fights res://addons/enemy_attacks/example/example.tscn
}

test_the_room_says_that_a_project_has_never_been_imported() {
  prepare_addon "$PWD"
  echo 'config_version=5' >project.godot
  fails_with 'has not been imported' within 30 "$GODOT" --headless res://addons/enemy_attacks/room/enemy_room.tscn
  within 30 "$GODOT" --headless res://addons/enemy_attacks/room/enemy_room.tscn >/dev/null 2>&1 || (($? == 2))
}

run_tests
