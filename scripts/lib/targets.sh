# shellcheck shell=bash disable=SC2154  # common.sh sets root and target.
# Builds what ships, for any platform.

# Every target but Android, which needs an NDK.
# shellcheck disable=SC2034  # Read by the files that source this one.
packaged_targets=(linux-x86_64 linux-arm64 windows-x86_64 macos web web-threads)
oldest_glibc=2.28

is_desktop() { [[ $1 == linux* || $1 == windows* || $1 == macos ]]; }

# describe_target NAME: sets how cargo builds for it, and what it leaves.
describe_target() {
  triples=() flags=() features=trimmed-api library=libenemy_attacks_godot.so suffix='' linker=own
  case $1 in
    linux-x86_64) triples=(x86_64-unknown-linux-gnu) linker=zig ;;
    linux-arm64) triples=(aarch64-unknown-linux-gnu) linker=zig ;;
    windows-x86_64)
      triples=(x86_64-pc-windows-gnu) library=enemy_attacks_godot.dll suffix=.exe linker=mingw
      if [[ $(platform) == windows ]]; then
        # Or players would need VCRUNTIME140.dll.
        triples=(x86_64-pc-windows-msvc) flags=(-Ctarget-feature=+crt-static) linker=own
      fi
      ;;
    macos)
      triples=(aarch64-apple-darwin x86_64-apple-darwin) library=libenemy_attacks_godot.dylib
      [[ $(platform) == macos ]] || linker=zig
      ;;
    web | web-threads)
      triples=(wasm32-unknown-emscripten) library=enemy_attacks_godot.wasm suffix=.js linker=emscripten
      # Godot's templates refuse a library that throws exceptions.
      flags=(-Cpanic=abort -Zdefault-visibility=hidden -Zlink-native-libraries=no)
      if [[ $1 == web ]]; then
        features+=,web-nothreads
      else
        features+=,web-threads flags+=(-Clink-arg=-pthread -Ctarget-feature=+atomics)
      fi
      ;;
    android-arm64)
      # Google Play asks for 16 KB pages.
      triples=(aarch64-linux-android) flags=('-Clink-arg=-Wl,-z,max-page-size=16384') linker=ndk
      ;;
    *) die "there is no target '$1'; choose one of: ${packaged_targets[*]} android-arm64" ;;
  esac
}

has_standard_library() {
  local triple
  for triple in "${triples[@]}"; do
    [[ $triple != wasm* && -d $(rustc --print target-libdir --target "$triple") ]] || return 1
  done
}

# cargo_for TARGET build|check editor|export [CARGO_ARGUMENT...]: prints the folder of what it built.
# It always selects the whole workspace, so that the library and the programs share their dependencies.
cargo_for() (
  set -e
  local name=$1 verb=$2 folder=$target options=(--workspace --locked --release --no-default-features) triple
  describe_target "$name"
  [[ $3 == export ]] || features+=,editor-docs
  cd "$root"
  need_cargo
  have python3 || die "a release build needs Python 3"
  GDRUST_GODOT_API_JSON=$(python3 scripts/lib/trim_api.py "$(native_path "$target/api")")
  export GDRUST_GODOT_API_JSON RUSTFLAGS="${flags[*]:-}"

  if ! has_standard_library; then
    need_rust_source
    options+=("-Zbuild-std=std,$([[ $name == web* ]] && echo panic_abort || echo panic_unwind)")
    # Build scripts notice RUSTC_BOOTSTRAP, so in one folder the two kinds of build would undo each other.
    folder=$target/cross
  fi
  # Even a check of the standard library for Windows runs MinGW's dlltool.
  [[ $linker == own || ($verb == check && $linker != mingw) ]] || "need_$linker"
  local built=${triples[0]}
  if [[ $verb == build && $linker == zig ]]; then
    verb=zigbuild
    if [[ $name == macos ]]; then triples=(universal2-apple-darwin) built=${triples[0]}; else triples[0]+=.$oldest_glibc; fi
  fi
  for triple in "${triples[@]}"; do options+=(--target "$triple"); done
  cargo "$verb" "${options[@]}" --target-dir "$folder" --features "$features" "${@:4}" >&2
  echo "$folder/$built/release"
)

# built_file TARGET FOLDER NAME: the path of what cargo_for built. On a Mac it first joins the two halves.
built_file() {
  if [[ $1 == macos && $(platform) == macos ]]; then
    lipo -create "$2/$3" "$2/../../x86_64-apple-darwin/release/$3" -output "$2/universal-$3"
    [[ $3 != *.dylib ]] || install_name_tool -id "@rpath/$3" "$2/universal-$3"
    codesign --force --sign - "$2/universal-$3"
    echo "$2/universal-$3"
  else
    echo "$2/$3"
  fi
}

# build_library TARGET editor|export: into the checkout's addon.
build_library() {
  local folder file
  say "Building the $2 library for $1"
  describe_target "$1"
  folder=$(cargo_for "$1" build "$2" --lib)
  file=$(set -e && built_file "$1" "$folder" "$library")
  install_library "$file" "$root/addons/enemy_attacks" "$2" "$1"
}

# build_program TARGET NAME: prints its path.
build_program() (
  set -e
  say "Building $2 for $1"
  describe_target "$1"
  folder=$(cargo_for "$1" build export --bin "$2")
  built_file "$1" "$folder" "$2$suffix"
)
