# shellcheck shell=bash
# Physics on a thread of its own is a project setting, so it needs a project of its own.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

test_orders_and_steps_work_from_outside_the_tick_on_both_engines() {
  mkdir -p addons .godot
  cp -R "$project/addons/enemy_attacks" addons/
  cp "$project/.godot/"{extension_list,global_script_class_cache}.cfg .godot/
  cp "$root/tests/probes/calls/support/threaded.gd" .
  local engine log
  for engine in GodotPhysics3D 'Jolt Physics'; do
    printf '[physics]\n3d/physics_engine="%s"\n' "$engine" >project.godot
    printf '%s/run_on_separate_thread=true\n' 2d 3d >>project.godot
    log=$(run_cleanly 120 "$GODOT" --headless --path . --fixed-fps 60 --script threaded.gd)$'\n'
    contains "$log" "pushed: true"
    contains "$log" $'finished: EnemyBrain\n'
    contains "$log" "finished: EnemyBrain2D"
  done
}

run_tests
