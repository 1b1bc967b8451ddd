# shellcheck shell=bash disable=SC2154  # common.sh sets root.
# Runs the tools under godot_project/tools, which make the project's rigs and pictures.

demo=$root/godot_project

# Shows Godot's log only if it holds an error.
strictly() {
  local log
  if ! log=$(FAULTS=ERROR run_cleanly 1200 "$@"); then
    printf '%s\n' "$log" >&2
    die "Godot reported a fault"
  fi
}

# run_tool GODOT_ARGUMENT...
run_tool() { strictly "$GODOT" --path "$demo" "$@"; }

# As run_tool, in a window. With no display it uses Xvfb.
run_tool_on_screen() {
  local command=("$GODOT" --path "$demo" --audio-driver Dummy --fixed-fps 60)
  if [[ $(platform) == linux && -z ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    have xvfb-run || die "there is no display: install xvfb"
    command=(xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' "${command[@]}")
  fi
  strictly "${command[@]}" "$@"
}
