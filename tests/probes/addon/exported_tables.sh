#!/usr/bin/env bash
# Which tables an export packs.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"
need_godot
need_packages unzip

# exported FILTER FILES: exports a project of four tables, and prints the tables that were packed.
exported() {
  cp -R "$project/addons" .
  install_library "$ENEMY_ATTACKS_LIBRARY" addons/enemy_attacks export
  mkdir data
  for name in enemy_attacks guards cave unused; do echo '{}' >"data/$name.json"; done
  printf 'config_version=5\n[enemy_attacks]\nlogics_path="res://data/guards.json"\n' >project.godot
  printf '[gd_scene format=3]\n[node name="Cave" type="EnemyAttackRegistry"]\n%s\n' \
    'table_path = "res://data/cave.json"' >cave.tscn
  sed -e "s|\"all_resources\"|\"$1\"\nexport_files=PackedStringArray($2)|" -e 's|@TEMPLATE@||' \
    -e "s|@ARCHITECTURE@|$(architecture)|" "$root/tests/ship/export_presets.cfg" >export_presets.cfg
  export XDG_CONFIG_HOME=$PWD/.home XDG_DATA_HOME=$PWD/.home XDG_CACHE_HOME=$PWD/.home
  import_project "$PWD"
  within 200 "$GODOT" --headless --export-pack Linux game.zip >log 2>&1 || die "$(<log)"
  unzip -Z1 game.zip | sed -n 's|^data/\(.*\)\.json$|\1|p' | sort | xargs
}

test_an_export_of_selected_scenes_carries_the_tables() {
  [[ $(exported scenes '"res://cave.tscn"' | tee /dev/stderr) == 'cave enemy_attacks guards' ]]
}

test_a_table_that_is_also_selected_is_packed_once() {
  local files='"res://data/enemy_attacks.json"'
  [[ $(exported resources "$files" | tee /dev/stderr) == 'enemy_attacks guards' ]]
}

run_tests
