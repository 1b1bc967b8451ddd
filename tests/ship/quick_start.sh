# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# Follows docs/quick-start.md, and reads the samples of docs/enemies-in-code.md, so that tests do what
# the pages say.

# block PART [N]: the Nth code block that opens on, or after, a line with PART. PAGE names another page.
block() {
  awk -v part="$1" -v skip="${2:-1}" '
    inside && /^```/ { exit }
    inside { print }
    index($0, part) && --skip == 0 { armed = 1 }
    armed && /^```/ { inside = 1 }' "$root/docs/${PAGE:-enemies-in-code}.md" | grep '' || die "the page has no block after '$1'"
}

save() {
  mkdir -p "$(dirname "$1")"
  block "as \`$1\`:" >"$1"
}

# Writes the page's project into this folder, but for the addon and the table.
write_quick_start() {
  local file
  printf 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n' >project.godot
  cp "$root/tests/ship/main.tscn" .
  for file in player.gd brute.tres main.gd; do save $file; done
}

# lands_hit N COMMAND...: the game logs no fault, and its first hit is the page's Nth sample of output.
lands_hit() {
  local expected log
  expected=$(block '```text' "$1")
  log=$(run_cleanly 120 "${@:2}" --headless --no-header --fixed-fps 60 --quit-after 900) ||
    die "the game did not run cleanly: $log"
  [[ ${log%%[$'\r\n']*} == "$expected" ]] || die "expected '$expected' first, and got: $log"
  echo "$expected"
}

# What the editor logs where there is no Vulkan and no window has the focus.
xvfb_faults='VK_KHR_surface|"err != OK"|"current_window" is null'

# follow_quick_start MODEL [PICTURES]: in this folder, which holds the addon and nothing else, makes an
# enemy and a level in the editor as docs/quick-start.md does, and prints the form's choices. The
# editor is headless unless IN_WINDOW is set, or there is a folder for PICTURES.
follow_quick_start() (
  local log editor=("$(type -P "$GODOT")" --headless)
  [[ -z ${2:-}${IN_WINDOW:-} ]] ||
    editor=(xvfb-run --auto-servernum --server-args='-screen 0 1440x860x24' "${editor[0]}" --audio-driver Dummy)
  # The editor writes to its settings, so it gets its own.
  export XDG_CONFIG_HOME=$PWD/.home XDG_DATA_HOME=$PWD/.home XDG_CACHE_HOME=$PWD/.home
  printf 'config_version=5\n[rendering]\nrenderer/rendering_method="gl_compatibility"\n' >project.godot
  cp "$1" .
  import_project "$PWD"
  # A script that ends the editor skips its clean-up, so leaks at exit are not judged.
  log=$(within 400 "${editor[@]}" --editor --single-window --path . \
    --script "$root/tests/ship/editor_steps.gd" -- "res://${1##*/}" ${2:+"$2"} 2>&1) || true
  [[ $log == *'The quick start has been followed'* ]] || die "$log"
  [[ $log != *'SCRIPT ERROR'* ]] || die "$log"
  log=${log%%The quick start has been followed*}
  log=${log##*The editor is ready}
  ! grep -E 'ERROR|WARNING|FAIL' <<<"$log" | grep -qvE "$xvfb_faults" || die "$log"
  grep -E '^[A-Z][a-z]+( [0-9])?: ' <<<"$log"
)

# fights SCENE: it runs in this folder with no fault, and an enemy hits the playground's player.
fights() {
  local log
  log=$(run_cleanly 120 "$(type -P "$GODOT")" --headless --no-header --fixed-fps 60 --quit-after 900 "$1") ||
    die "$1 did not run cleanly: $log"
  grep -m1 '^Hit for [0-9]*, [0-9]* left' <<<"$log" || die "no enemy of $1 hit the player: $log"
}
