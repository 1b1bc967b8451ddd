# shellcheck shell=bash
# The demo as scripts/demo starts it with no display: the main scene and its options.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

demo() { within 120 "$GODOT" --headless --fixed-fps 60 --path "$project" -- "$@"; }

test_the_autopilot_wins_a_chosen_fight_prints_its_log_and_quits() {
  local log
  log=$(demo --archetype=stance_riser --difficulty=hard --seed=1 2>&1)
  contains "$log" "Garapython readies"
  contains "$log" "Victory!"
  contains "$log" "1 killed"
  [[ $log != *ERROR* && $log != *WARNING* ]] || die "the log is not clean: $log"
}

test_a_seed_gives_the_same_fight_and_seconds_ends_it() {
  local first
  first=$(demo --seed=7 --seconds=15)
  contains "$(tail -n 1 <<<"$first")" "15.0"
  [[ $first == "$(demo --seed=7 --seconds=15)" ]] || die "two fights with one seed differ"
}

test_the_duel_is_played_to_its_end_and_quits() {
  local log
  log=$(demo --scene=duel --seed=4 2>&1)
  contains "$log" "Victory! Hits:"
  [[ $log != *ERROR* && $log != *WARNING* ]] || die "the log is not clean: $log"
}

test_the_boss_is_fought_to_its_end_and_quits() {
  local log
  log=$(demo --scene=boss_fight --seed=4 2>&1)
  contains "$log" "Forgemaster falls"
  contains "$log" "Victory! Hits:"
  [[ $log != *ERROR* && $log != *WARNING* ]] || die "the log is not clean: $log"
}

test_the_gem_is_stolen_and_the_demo_quits() {
  local log
  log=$(demo --scene=stealth 2>&1)
  contains "$log" "Away, and never seen!"
  [[ $log != *ERROR* && $log != *WARNING* ]] || die "the log is not clean: $log"
}

test_a_wrong_option_is_refused_with_the_choices() {
  fails_with "choose one of mixed, ape_gunner" demo --archetype=dragon
  fails_with "--seed=N" demo --sead=1
}

run_tests
