#!/usr/bin/env bash
# A fight that is saved in one Godot goes on in another.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

play() {
  within 200 "$GODOT" --headless --no-header --path "$project" --fixed-fps 60 \
    --script res://tests/probes/saves/support/process.gd -- "$(native_path "$PWD")" "$1" >"$1.log" 2>&1
  if grep -E 'ERROR|WARNING' "$1.log"; then die "Godot logged a fault"; fi
}

test_a_fight_goes_on_in_a_new_process_as_if_it_was_never_saved() {
  play never_saved
  play save
  play load
  contains "$(cat never_saved.log)" summoned#1
  contains "$(cat never_saved.log)" hit_landed
  diff never_saved.log load.log
}

run_tests
