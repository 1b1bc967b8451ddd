#!/usr/bin/env bash
# Hordes beside a GDScript enemy, a GDScript horde and a bare Rust loop. It exits with 1 if an aim is missed.
#
#   scripts/bench horde [ROUNDS]    11 if left out
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"

project=$1 rounds=${2:-11}
[[ $rounds =~ ^[1-9][0-9]*$ ]] || die "the rounds must be a number above 0, not '$rounds'"
need_cargo
bare=$target/bare_horde
[[ $(platform) != windows ]] || bare+=.exe
rustc --edition 2024 -C opt-level=3 -C codegen-units=1 -o "$bare" "$root/rust/core/examples/bare_horde.rs"
run_cleanly 1800 "$GODOT" --headless --no-header --path "$project" --fixed-fps 60 \
  --script res://tests/bench/horde/main.gd -- "$(native_path "$bare")" "$rounds"
