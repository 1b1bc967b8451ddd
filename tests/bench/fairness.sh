#!/usr/bin/env bash
# Times the fairness search with its defaults, on one enemy, the duel and the demo's boss.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"

need_cargo
cd "$root"
cargo build --workspace --release --bin enemy-attacks

# search TABLE STATS ARGUMENT...
search() {
  TIMEFORMAT="${*:3}: %R s, and %U s of processor time"
  # A trap on a harder difficulty is a result too.
  time "$target/release/enemy-attacks" fairness "$1" --enemies "$2" --rigs godot_project/models \
    --replays "$target/fairness" "${@:3}" >/dev/null || (($? == 1))
}

search data/enemy_attacks.json data/enemies lion
search godot_project/boss/table.json godot_project/boss forgemaster
search godot_project/duel/table.json godot_project/duel swordsman archer mage --max-attackers 2
