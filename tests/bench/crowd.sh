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

# A quick case is a noisy one, so it gets more rounds, until it has had its seconds.
fewest_rounds=5 case_seconds=40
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

crowd=(--headless --no-header --fixed-fps 60 --script res://tests/bench/crowd/main.gd)

# copy_project SIDE LIBRARY
copy_project() {
  cp -RL "$project" "$scratch/$1"
  install_library "$2" "$scratch/$1/addons/enemy_attacks" editor
}

# run_side SIDE PATTERN TICKS: writes each case's name, a tab, and its median tick in microseconds to SIDE.rows.
run_side() {
  local log=$scratch/$1.log
  cp "$project/override.cfg" "$scratch/$1"
  if ! within 3600 "$GODOT" --path "$scratch/$1" "${crowd[@]}" \
    -- "$2" "$3" "$(native_path "$scratch/$1.rows")" 2>"$log" || [[ -s $log ]]; then
    cat "$log" >&2
    die "the run with $1 library failed"
  fi
}

# pairs_of CASE: prints the other library's tick and this one's, a line for each round.
# Each side's output is the other's input, by which they take turns. So a slow spell of the machine falls on both.
pairs_of() {
  local round sides=(other this) only="^\\Q$1\\E/" end=$((SECONDS + case_seconds))
  for ((round = 0; round < fewest_rounds || SECONDS < end; round++)); do
    # shellcheck disable=SC2094 # It is a pipe.
    { echo && run_side "${sides[round % 2]}" "$only" "$ticks" <"$scratch/turns"; } |
      run_side "${sides[1 - round % 2]}" "$only" "$ticks" >"$scratch/turns" || return
    cut -f2 "$scratch"/{other,this}.rows | paste -sd ' ' -
  done
}

median() { sort -g | awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

compare() {
  local name names pairs missed=0
  run_side other "$pattern" 1 </dev/null >/dev/null
  mapfile -t names < <(cut -f1 "$scratch/other.rows")
  ((${#names[@]})) || die "'$pattern' picks no row of EnemyBrain"
  printf '\n%s\n%-21s %10s %10s %7s\n' "$engine" case "other ms" "this ms" ratio
  for name in "${names[@]}"; do
    pairs=$(pairs_of "$name") || exit 1
    awk -v name="$name" -v noise="$noise" \
      -v other="$(cut -d' ' -f1 <<<"$pairs" | median)" -v this="$(cut -d' ' -f2 <<<"$pairs" | median)" \
      -v ratio="$(awk '{ print $2 / $1 }' <<<"$pairs" | median)" 'BEGIN {
        printf "%-21s %10.3f %10.3f %7.2f  (at most %s %s)\n", name, other / 1000,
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
trap 'echo "$settings" >"$project/override.cfg"; rm -r "$scratch"' EXIT
if [[ $other ]]; then
  copy_project other "$other"
  copy_project this "$ENEMY_ATTACKS_LIBRARY"
  mkfifo "$scratch/turns"
fi
for engine in "${engines[@]}"; do
  # Jolt's default limit is 10,240 bodies.
  printf '%s\n[physics]\n3d/physics_engine="%s"\njolt_physics_3d/limits/max_bodies=20000\n' \
    "$settings" "$engine" >"$project/override.cfg"
  if [[ $other ]]; then
    compare || status=1
  else
    run_cleanly 3600 "$GODOT" --path "$project" "${crowd[@]}" -- "$pattern" "$ticks" || status=1
  fi
done
exit "$status"
