# shellcheck shell=bash disable=SC2154  # common.sh sets root and cache.
# Finds Godot, or fetches it.

godot_minimum=4.5

is_new_enough() {
  local version
  version=$("$1" --version 2>/dev/null | tail -n 1) || return 1
  [[ $version =~ ^([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] == ${godot_minimum%.*} && BASH_REMATCH[2] >= ${godot_minimum#*.}))
}

is_debian() { grep -qx 'ID=debian' /etc/os-release 2>/dev/null; }

# Exports GODOT: as given, else a new enough one on PATH, else one fetched into the cache.
need_godot() {
  local name
  if [[ -n ${GODOT:-} ]]; then
    is_new_enough "$GODOT" || die "GODOT is '$GODOT', which is not Godot $godot_minimum or a later 4.x"
    return
  fi
  for name in godot godot4; do
    if have "$name" && is_new_enough "$name"; then
      GODOT=$(command -v "$name")
      export GODOT
      return
    fi
  done
  if is_debian; then
    GODOT=$("$root/scripts/lib/godot-from-debian" "$cache/godot-debian")
  else
    GODOT=$("$root/scripts/lib/godot-from-release" "$cache/godot-release")
  fi || die "could not fetch Godot: install $godot_minimum or later and set GODOT to its path"
  export GODOT
}

# run_cleanly SECONDS COMMAND...: runs Godot and shows its output. Godot exits with 0 after a script
# error, so this also fails on any line that matches $FAULTS.
run_cleanly() {
  local log status=0
  log=$(mktemp)
  within "$@" 2>&1 </dev/null | tee "$log" || status=$?
  if grep -qE "${FAULTS:-ERROR|WARNING}" "$log"; then status=1; fi
  rm "$log"
  return "$status"
}
