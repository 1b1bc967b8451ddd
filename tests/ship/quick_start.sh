# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# Reads the samples of docs/quick-start.md, so that tests run what the page says.

# block PART [N]: the Nth code block of the page that opens on, or after, a line with PART.
block() {
  awk -v part="$1" -v skip="${2:-1}" '
    inside && /^```/ { exit }
    inside { print }
    index($0, part) && --skip == 0 { armed = 1 }
    armed && /^```/ { inside = 1 }' "$root/docs/quick-start.md" | grep '' || die "the quick start has no block after '$1'"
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
