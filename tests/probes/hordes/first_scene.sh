# shellcheck shell=bash
# A game's first scene is made before its first frame, so it needs a process of its own.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

test_a_horde_beside_a_director_knows_the_tiles_of_the_first_scene() {
  local log
  log=$(run_cleanly 120 "$GODOT" --headless --path "$project" --fixed-fps 60 \
    --script res://tests/probes/hordes/support/first_scene.gd)
  contains "$log" "came up to the wall: true, got in: false"
}

run_tests
