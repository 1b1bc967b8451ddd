#!/usr/bin/env bash
# 3D crowds beside a GDScript enemy and the bare cost of moving their bodies, on both physics engines.
# It exits with 1 if an aim is missed.
#
#   scripts/bench crowd [--against REF] [godot|jolt] [PATTERN [TICKS]]
#
# PATTERN picks rows by "case/mover", and TICKS shortens each for a quick look.
# --against times only the brains, by turns with those of another library: REF is a commit, which is
# built once, or a library's file. The aim is then to be no slower than that.
# Each case is repeated for CASE_SECONDS, 20 if unset. A machine whose speed drifts needs more.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"

fewest_rounds=3
seconds_a_case=${CASE_SECONDS:-20}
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

# run_crowd PATTERN TICKS [FILE]: with a file, each brain's row is added to that, and no aim is judged.
run_crowd() {
  run_cleanly 3600 "$GODOT" --headless --no-header --path "$project" --fixed-fps 60 \
    --script res://tests/bench/crowd/main.gd -- "$@"
}

# rows_of LIBRARY PATTERN TICKS: prints each case's name, a tab, and its median tick in microseconds.
rows_of() {
  use_library "$1"
  : >"$scratch/rows"
  run_crowd "$2" "$3" "$(native_path "$scratch/rows")" >"$scratch/log" ||
    { cat "$scratch/log" >&2 && die "the run with $1 failed"; }
  cat "$scratch/rows"
}

# pairs_of CASE: prints the other library's tick and this one's, a line for each round.
# The two run back to back and go first in turn, so a slow spell of the machine falls on both.
pairs_of() {
  local round turn tick=() until=$((SECONDS + seconds_a_case))
  local libraries=("$other" "$ENEMY_ATTACKS_LIBRARY")
  for ((round = 0; round < fewest_rounds || SECONDS < until; round++)); do
    for turn in $((round % 2)) $((1 - round % 2)); do
      tick[turn]=$(rows_of "${libraries[turn]}" "^\\Q$1\\E/" "$ticks" | cut -f2) || return
    done
    echo "${tick[0]} ${tick[1]}"
  done
}

median() { sort -g | awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

compare() {
  local name names pairs missed=0
  mapfile -t names < <(rows_of "$other" "$pattern" 1 | cut -f1)
  ((${#names[@]})) || die "'$pattern' picks no row of EnemyBrain"
  printf '\n%s\n%-21s %7s %10s %10s %7s\n' "$engine" case rounds "other ms" "this ms" ratio
  for name in "${names[@]}"; do
    pairs=$(pairs_of "$name") || exit 1
    awk -v name="$name" -v noise="$noise" -v rounds="$(wc -l <<<"$pairs")" \
      -v other="$(cut -d' ' -f1 <<<"$pairs" | median)" -v this="$(cut -d' ' -f2 <<<"$pairs" | median)" \
      -v ratio="$(awk '{ print $2 / $1 }' <<<"$pairs" | median)" 'BEGIN {
        printf "%-21s %7d %10.3f %10.3f %7.2f  (at most %s %s)\n", name, rounds, other / 1000,
          this / 1000, ratio, noise, (ratio > noise ? "is MISSED" : "holds")
        exit ratio > noise
      }' || missed=1
  done
  return "$missed"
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
  if [[ $other ]]; then compare || status=1; else run_crowd "$pattern" "$ticks" || status=1; fi
done
exit "$status"
