#!/usr/bin/env bash
# 3D crowds beside a GDScript enemy and the bare cost of moving their bodies, on both physics engines.
#
#   scripts/bench crowd [godot|jolt] [PATTERN [TICKS]]
#
# PATTERN picks rows by "case/mover", and TICKS shortens each for a quick look.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "$0")/../../scripts/lib/common.sh"

project=$1
shift
engines=(GodotPhysics3D "Jolt Physics")
case ${1:-} in
  godot) engines=("${engines[0]}") && shift ;;
  jolt) engines=("${engines[1]}") && shift ;;
esac

settings=$(<"$project/override.cfg")
trap 'echo "$settings" >"$project/override.cfg"' EXIT
for engine in "${engines[@]}"; do
  # Jolt's default limit is 10,240 bodies.
  printf '%s\n[physics]\n3d/physics_engine="%s"\njolt_physics_3d/limits/max_bodies=20000\n' \
    "$settings" "$engine" >"$project/override.cfg"
  run_cleanly 3600 "$GODOT" --headless --no-header --path "$project" --fixed-fps 60 \
    --script res://tests/bench/crowd/main.gd -- "${1:-.}" "${2:-0}"
done
