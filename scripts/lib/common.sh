# shellcheck shell=bash
# Paths, messages and the platform. Every script sources this file, which brings in the rest.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}
[[ $target == /* || $target == ?:* ]] || target=$root/$target
# shellcheck disable=SC2034  # Read by the files that source this one.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/enemy-attacks

say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# Prints the comment that opens the running script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"; }

# The platform and the processor, as Godot's feature tags name them.
platform() {
  case $(uname -s) in
    Darwin) echo macos ;;
    MINGW* | MSYS* | CYGWIN*) echo windows ;;
    *) echo linux ;;
  esac
}

architecture() { uname -m | sed 's/aarch64/arm64/'; }

# A path as Godot wants it, which on Windows is not as the shell has it.
native_path() { if have cygpath; then cygpath -m "$1"; else echo "$1"; fi; }

# within SECONDS COMMAND...: kills the command if it takes longer. macOS has no `timeout`.
within() {
  if have timeout; then timeout --kill-after=5 "$@"; else perl -e 'alarm shift; exec @ARGV' "$@"; fi
}

# shellcheck source=scripts/lib/debian.sh
source "$root/scripts/lib/debian.sh"
# shellcheck source=scripts/lib/export.sh
source "$root/scripts/lib/export.sh"
# shellcheck source=scripts/lib/godot.sh
source "$root/scripts/lib/godot.sh"
# shellcheck source=scripts/lib/library.sh
source "$root/scripts/lib/library.sh"
# shellcheck source=scripts/lib/project.sh
source "$root/scripts/lib/project.sh"
# shellcheck source=scripts/lib/targets.sh
source "$root/scripts/lib/targets.sh"
# shellcheck source=scripts/lib/toolchains.sh
source "$root/scripts/lib/toolchains.sh"
# shellcheck source=scripts/lib/tools.sh
source "$root/scripts/lib/tools.sh"
