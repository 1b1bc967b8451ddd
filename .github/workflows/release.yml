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
          # The oldest Ubuntu, so that the libraries ask for an old glibc.
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-arm64, runner: ubuntu-22.04-arm }
          - { name: windows-x86_64, runner: windows-2022, suffix: .exe }
          - { name: macos-arm64, runner: macos-15 }
          - { name: macos-x86_64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/build
      - run: tar -czf "enemy-attacks-cli-$NAME.tar.gz" LICENSE -C target/release "enemy-attacks$SUFFIX"
        env:
          NAME: ${{ matrix.name }}
          SUFFIX: ${{ matrix.suffix }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          if-no-files-found: error
          path: |
            addons/enemy_attacks/bin/
            enemy-attacks-cli-*.tar.gz

  package:
    needs: build
    # For lipo, which joins the two macOS builds.
    runs-on: macos-15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v4
        with:
          path: built
      - name: Gather the libraries
        run: |
          bin=addons/enemy_attacks/bin
          mkdir -p "$bin"
          cp built/{linux,windows}-*/"$bin"/* "$bin"
          for library in built/macos-arm64/"$bin"/*; do
            name=$(basename "$library")
            lipo -create built/macos-*/"$bin/$name" -output "$bin/$name"
          done
      - run: scripts/package --no-build
      - uses: actions/upload-artifact@v4
        with:
          name: addon
          path: target/dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes target/dist/*.zip built/*/*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
