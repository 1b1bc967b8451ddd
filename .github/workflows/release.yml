name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"

jobs:
  build:
    strategy:
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04 }
          - { name: linux-arm64, runner: ubuntu-24.04, triples: aarch64-unknown-linux-gnu }
          - { name: windows-x86_64, runner: ubuntu-24.04, triples: x86_64-pc-windows-gnu }
          - { name: web, runner: ubuntu-24.04 }
          - { name: web-threads, runner: ubuntu-24.04 }
          # This runner has an NDK, at ANDROID_NDK_HOME.
          - { name: android-arm64, runner: ubuntu-24.04, triples: aarch64-linux-android }
          # On a Mac the library is signed ad hoc, and runs on older systems than one linked by Zig.
          - { name: macos, runner: macos-15, triples: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: ${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.triples
        run: rustup target add ${{ matrix.triples }}
      - if: matrix.name == 'windows-x86_64'
        run: sudo apt-get update && sudo apt-get install --yes g++-mingw-w64-x86-64-posix
      - if: startsWith(matrix.name, 'web')
        uses: mamba-org/setup-micromamba@v2
      - run: scripts/build --target "$NAME"
      - name: Pack the command line, where there is one
        run: |
          if [[ -d target/cli/$NAME ]]; then
            cp LICENSE "target/cli/$NAME"
            tar -czf "enemy-attacks-cli-$NAME.tar.gz" -C "target/cli/$NAME" .
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          if-no-files-found: error
          path: |
            addons/enemy_attacks/bin/
            enemy-attacks-cli-*.tar.gz

  package:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          path: built
          merge-multiple: true
      - run: cp -R built/addons .
      - run: tests/ship/libraries "$(scripts/package --no-build)"
      - uses: actions/upload-artifact@v4
        with:
          name: addon
          path: target/dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes target/dist/*.zip built/*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
