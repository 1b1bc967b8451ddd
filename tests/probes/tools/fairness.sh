#!/usr/bin/env bash
# Builds the command line, then runs the probe that plays its replays in the room.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

need_cargo
cargo build --quiet --workspace --bin enemy-attacks
ENEMY_ATTACKS_CLI=$(native_path "$target/debug/enemy-attacks") \
  "$root/scripts/lib/run-probe" "$project" tests/probes/tools/fairness/replays.gd "$only"
