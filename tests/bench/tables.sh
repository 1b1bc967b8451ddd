#!/usr/bin/env bash
# Times the command line on tables of 1,000 and 10,000 enemies, and gives its peak memory.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"

need_cargo
cd "$root"
cargo build --workspace --release --bin enemy-attacks
python3 tests/bench/tables/measure.py "$target/release/enemy-attacks" data
