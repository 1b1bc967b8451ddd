# shellcheck shell=bash
# scripts/run-table passes a sound game and says what is wrong with another.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

run_table() { "$root/scripts/run-table" table.json roster.json rigs.json "$@"; }

write_game() {
  echo '{"schema_version": 1, "enemies": {"orc": {"attacks": [{"id": "chop", "damage_mult": 2}]}}}' >table.json
  echo '{"orc": {"model_id": "orc", "attack_base": 7}}' >roster.json
  echo '{"orc": {"orc_atk": 0.9, "orc_wat": 1, "orc_wlk": 1}}' >rigs.json
}

test_a_sound_game_passes_on_each_difficulty() {
  local report
  write_game
  report=$(run_table normal super-hard)
  contains "$report" "chop 14"
  contains "$report" "super-hard: 1 of 1 enemies passed"
}

test_an_enemy_that_never_hits_fails() {
  write_game
  echo '{"orc": {"move_speed": 0}}' >roster.json
  fails_with "no hit in 60 s" run_table normal
}

test_an_attack_that_does_not_end_fails() {
  write_game
  echo '{"orc": {"atk": 120}}' >rigs.json
  fails_with "1 attacks started and 0 ended" run_table normal
}

test_bad_input_is_named() {
  write_game
  fails_with "a difficulty is one of" run_table easy
  echo '[]' >roster.json
  fails_with "roster.json must be an object of objects" run_table
}

run_tests
