# shellcheck shell=bash
# The harness and the type check can fail, for each reason that they claim to.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

run_faulty() { "$root/scripts/lib/run-probe" "$project" "tests/probes/scripts/faulty/$1.gd" "${2:-}"; }

test_each_fault_in_a_test_fails_that_test() {
  local report test reason
  report=$(run_faulty tests)
  while read -r test reason; do
    contains "$(grep -A 1 "^FAIL .*: $test$" <<<"$report")" "$reason"
  done <<'END'
check tests.gd:8: one is 1, expected 2
no_check checked nothing
error unexpected error: stray
warning unexpected warning: stray
missing_warning was logged 0 times
repeated_warning was logged 2 times
script_error on a null value
orphan leaked the node
wait waited 0.1 s for nothing
endless did not finish
END
  [[ $(grep '^ok' <<<"$report") == "ok    scripts/faulty/tests: sound" ]]
}

test_a_leak_at_exit_fails() {
  contains "$(run_faulty process cycle)" "FAIL  scripts/faulty/process: Godot logged a fault"
}

test_a_hang_fails() {
  contains "$(PROBE_SECONDS=2 run_faulty process hang)" "FAIL  scripts/faulty/process: still running"
}

test_a_probe_that_stops_early_or_does_not_load_fails() {
  contains "$(run_faulty process early_exit)" "FAIL  scripts/faulty/process: Godot stopped"
  contains "$(run_faulty absent)" "FAIL  scripts/faulty/absent: Godot stopped"
}

test_an_untyped_declaration_fails_the_type_check_even_in_an_addon() {
  mkdir -p addons/some
  touch project.godot
  echo 'var speed: int = 1' | tee game.gd addons/some/unused.gd
  "$root/scripts/lib/check-types" "$PWD"
  echo 'var speed = 1' >addons/some/unused.gd
  fails_with addons/some/unused.gd "$root/scripts/lib/check-types" "$PWD"
  mv addons/some/unused.gd game.gd
  fails_with game.gd "$root/scripts/lib/check-types" "$PWD"
}

run_tests
