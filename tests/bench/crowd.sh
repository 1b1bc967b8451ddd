#!/usr/bin/env bash
# 3D crowds beside a GDScript enemy and the bare cost of moving their bodies, on both physics engines.
# It exits with 1 if an aim is missed.
#
#   scripts/bench crowd [--against REF] [godot|jolt] [PATTERN [TICKS]]
#
# PATTERN picks rows by "case/mover", and TICKS shortens each for a quick look.
# --against times only the brains, by turns with those of another library: REF is a commit, which is
# built once, or a library's file. The aim is then to be no slower than that.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"

rounds=3
# Two runs of one library differ by up to this ratio.
noise=1.05

# library_of REF: prints the path of its library.
library_of() {
  [[ ! -f $1 ]] || { echo "$1" && return; }
  local commit tree library
  commit=$(git -C "$root" rev-parse --quiet --verify "$1^{commit}") ||
    die "--against needs a commit or a library's file, and '$1' is neither"
  # A target folder of its own, since cargo would take its crates for today's.
  tree=$target/against/$commit
  library=$(target=$tree/target built_library release)
  if [[ ! -f $library ]]; then
    say "Building the release library of $1"
    need_cargo
    mkdir -p "$tree"
    git -C "$root" archive "$commit" | tar -xf - -C "$tree"
    cargo build --manifest-path "$tree/Cargo.toml" --target-dir "$tree/target" \
      --workspace --release --locked >&2 || die "$1 did not build"
  fi
  echo "$library"
}

use_library() { install_library "$1" "$project/addons/enemy_attacks" editor; }

# run_crowd [FILE]: with a file, each brain's row is added to that, and no aim is judged.
run_crowd() {
  run_cleanly 3600 "$GODOT" --headless --no-header --path "$project" --fixed-fps 60 \
    --script res://tests/bench/crowd/main.gd -- "$pattern" "$ticks" "$@"
}

# Each library goes first in turn, and its best round counts, so a slow spell falls on neither.
compare() {
  local round turn libraries=("$other" "$ENEMY_ATTACKS_LIBRARY")
  : >"$scratch/0" && : >"$scratch/1"
  for ((round = 0; round < rounds; round++)); do
    for turn in $((round % 2)) $((1 - round % 2)); do
      use_library "${libraries[turn]}"
      run_crowd "$(native_path "$scratch/$turn")" >"$scratch/log" ||
        { cat "$scratch/log" && die "the run with ${libraries[turn]} failed"; }
    done
  done
  [[ -s $scratch/0 ]] || die "'$pattern' picks no row of EnemyBrain"
  printf '\n%s\n%-21s %10s %10s %7s\n' "$engine" case "other ms" "this ms" ratio
  awk -F '\t' -v noise="$noise" '
    { side = FILENAME == ARGV[2] }
    !side && !((0, $1) in best) { cases[++count] = $1 }
    !((side, $1) in best) || $2 < best[side, $1] { best[side, $1] = $2 }
    END {
      for (row = 1; row <= count; row++) {
        name = cases[row]; ratio = best[1, name] / best[0, name]; missed += ratio > noise
        printf "%-21s %10.3f %10.3f %7.2f  (at most %s %s)\n", name, best[0, name] / 1000,
          best[1, name] / 1000, ratio, noise, (ratio > noise ? "is MISSED" : "holds")
      }
      exit missed > 0
    }' "$scratch/0" "$scratch/1"
}

project=$1 other='' status=0
shift
if [[ ${1:-} == --against ]]; then
  other=$(library_of "${2:-}")
  shift 2
fi
engines=(GodotPhysics3D "Jolt Physics")
case ${1:-} in
  godot) engines=("${engines[0]}") && shift ;;
  jolt) engines=("${engines[1]}") && shift ;;
esac
pattern=${1:-.} ticks=${2:-0}

settings=$(<"$project/override.cfg")
scratch=$(mktemp -d)
trap 'echo "$settings" >"$project/override.cfg"; use_library "$ENEMY_ATTACKS_LIBRARY"; rm -r "$scratch"' EXIT
for engine in "${engines[@]}"; do
  # Jolt's default limit is 10,240 bodies.
  printf '%s\n[physics]\n3d/physics_engine="%s"\njolt_physics_3d/limits/max_bodies=20000\n' \
    "$settings" "$engine" >"$project/override.cfg"
  if [[ $other ]]; then compare || status=1; else run_crowd || status=1; fi
done
exit "$status"
