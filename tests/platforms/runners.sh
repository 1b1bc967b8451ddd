# shellcheck shell=bash disable=SC2154  # common.sh sets root and cache.
# Runs other platforms' programs: in Chromium, Node, Wine and QEMU.

arm64_root=$cache/godot-debian-arm64
arm64_godot=$arm64_root/godot

# in_chromium FOLDER LAST_LINE [SCREENSHOT]
in_chromium() (
  need_packages chromium
  need_python_tools playwright==1.66.1
  python3 "$root/tests/platforms/browse.py" "$@"
)

need_wine() {
  need_packages wine
  need_mingw
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
  local random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [[ -e $random ]] || wine wineboot --init >&2
  [[ -e $random ]] || x86_64-w64-mingw32-gcc -shared "$root/tests/platforms/process_prng.c" -ladvapi32 -o "$random"
}

need_arm64_godot() {
  need_packages qemu-aarch64=qemu-user
  [[ ! -x $arm64_godot ]] || return 0
  say "Fetching Godot for arm64"
  private_apt "$arm64_root/apt" deb -o APT::Architecture=arm64 -o APT::Architectures::=arm64
  unpack_packages "$arm64_root/apt" "$arm64_root" godot
  ln -sfn usr/lib "$arm64_root/lib"
  printf '#!/bin/sh\nexec qemu-aarch64 -L "%s" "%s/usr/bin/godot" "$@"\n' "$arm64_root" "$arm64_root" >"$arm64_godot"
  chmod +x "$arm64_godot"
}

# run_on TARGET PROGRAM [ARGUMENT...]
run_on() (
  set -e
  case $1 in
    linux-x86_64) "${@:2}" ;;
    linux-arm64) need_arm64_godot && qemu-aarch64 -L "$arm64_root" "${@:2}" ;;
    windows-x86_64) need_wine && wine "${@:2}" ;;
    web) need_emscripten && node "${@:2}" ;;
  esac
)
