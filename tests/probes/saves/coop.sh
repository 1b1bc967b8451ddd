#!/usr/bin/env bash
# The demo's co-op, in two processes on loopback, with a bad line between them.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

play() {
  MARKS=$(native_path "$PWD") within 150 "$GODOT" --headless --no-header --path "$project" --max-fps 60 \
    --script res://tests/probes/saves/support/peer.gd -- "--$1" "--port=$2" >"$1.log" 2>&1
}

test_the_guest_shows_every_attack_through_100_ms_and_a_tenth_lost() {
  local relay host relay_port host_port
  python3 "$root/tests/probes/saves/support/relay.py" >relay.log &
  relay=$!
  # shellcheck disable=SC2064  # The variable is gone by then.
  trap "kill $relay 2>/dev/null || true" EXIT
  until [[ -s relay.log ]]; do kill -0 "$relay" && sleep 0.1; done
  read -r relay_port host_port <relay.log
  play host "$host_port" &
  host=$!
  play join "$relay_port" || { cat join.log host.log && die "the guest failed"; }
  wait "$host" || { cat join.log host.log && die "the host failed"; }
  kill "$relay" && wait "$relay"
  cat relay.log host.log
  if grep -E 'ERROR|WARNING' host.log join.log; then die "Godot logged a fault"; fi
  grep -qE 'dropped [0-9]{3}' relay.log || die "the relay dropped too few"
  (($(grep -c '^shown: attack' host.log) >= 15)) || die "the host made too few attacks"
  contains "$(cat join.log)" "shown: shots true"
  diff <(grep '^shown' host.log) <(grep '^shown' join.log)
}

test_a_port_that_is_no_number_is_named() {
  fails_with "Cannot listen on 127.0.0.1, port many" \
    within 60 "$GODOT" --headless --path "$project" -- --host --port=many
}

run_tests
