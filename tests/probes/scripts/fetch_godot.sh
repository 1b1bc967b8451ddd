# shellcheck shell=bash
# How Godot is found, and how an official release is fetched, from a stand-in server on loopback.
# shellcheck source=tests/harness/probe.sh
source "$(dirname "$0")/../../harness/probe.sh"

fetch=$root/scripts/lib/godot-from-release
release=served/9.9-stable

# fake_godot PATH VERSION
fake_godot() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/sh\necho %s\n' "$2" >"$1"
  chmod +x "$1"
}

# Serves a Linux release, and makes this machine pass for one that wants it.
serve_release() {
  local program=Godot_v9.9-stable_linux.x86_64
  # shellcheck disable=SC2016  # The stand-in expands it.
  fake_godot bin/uname '$([ "$1" = -s ] && echo Linux || echo x86_64)'
  PATH=$PWD/bin:$PATH
  fake_godot "$release/$program" 4.9.stable
  (cd $release && zip -qm "$program.zip" "$program" && shasum -a 512 "$program.zip" >SHA512-SUMS.txt)
  python3 -u -m http.server 0 --bind 127.0.0.1 --directory served >server.log 2>&1 &
  server=$!
  trap 'kill "$server"' EXIT
  for _ in {1..300}; do
    if grep -q ' port ' server.log; then break; else sleep 0.1; fi
  done
  GODOT_RELEASES_URL=http://127.0.0.1:$(sed -n 's/.* port \([0-9]*\) .*/\1/p' server.log)
  export GODOT_RELEASES_URL GODOT_VERSION=9.9 no_proxy=127.0.0.1
}

test_a_release_is_fetched_once_and_runs() {
  serve_release
  contains "$("$("$fetch" "$PWD/cache")" --version)" 4.9.stable
  rm -r $release
  contains "$("$("$fetch" "$PWD/cache")" --version)" 4.9.stable
}

test_a_release_that_differs_from_its_sum_is_refused_and_not_kept() {
  serve_release
  echo damage | tee -a $release/*.zip
  fails_with "does not match its published sum" "$fetch" "$PWD/cache"
  [[ -z $(ls cache) ]]
}

test_a_release_with_no_published_sum_is_refused() {
  serve_release
  : >$release/SHA512-SUMS.txt
  fails_with "has no sum" "$fetch" "$PWD/cache"
  rm $release/SHA512-SUMS.txt
  fails_with "could not fetch" "$fetch" "$PWD/cache"
}

test_the_godot_variable_wins_and_must_be_new_enough() {
  fake_godot bin/godot 4.7.stable
  fake_godot mine 4.5.stable
  PATH=$PWD/bin:$PATH GODOT=$PWD/mine
  need_godot
  contains "$GODOT" mine
  fake_godot mine 4.4.1.stable
  fails_with "not Godot 4.5" need_godot
}

test_an_old_godot_on_the_path_is_passed_over() {
  fake_godot bin/godot 3.6.stable
  fake_godot bin/godot4 4.10.stable
  PATH=$PWD/bin:$PATH GODOT=
  need_godot
  contains "$GODOT" "$PWD/bin/godot4"
}

test_away_from_debian_a_missing_godot_is_the_official_release() {
  serve_release
  fake_godot bin/godot 3.6.stable
  fake_godot bin/godot4 4.2.stable
  # shellcheck disable=SC2317  # need_godot calls it.
  is_debian() { false; }
  cache=$PWD/cache GODOT=
  need_godot
  contains "$GODOT" "$cache/godot-release/9.9-stable/"
}

run_tests
