# Builds the files of a release and tries them on every platform. It publishes nothing: see docs/releasing.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  archive:
    name: Build on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary may need the glibc that it was built with, and Debian 12's is older than the runner's.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          # So that the binary needs no Visual C++ runtime.
          - { runner: windows-2025, rustflags: "-C target-feature=+crt-static" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: cargo xtask dist archive
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
      - name: The tag names this version
        if: github.ref_type == 'tag'
        shell: bash
        run: test "$(target/release/loopback --version)" = "loopback ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.runner }}
          path: target/dist/
          if-no-files-found: error

  npm:
    name: Pack the npm package and the VS Code extension
    needs: archive
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          pattern: archive-*
          merge-multiple: true
          path: target/dist
      - run: cargo xtask dist npm
      - run: cargo xtask dist vsix
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: target/dist/
          if-no-files-found: error

  check:
    name: Install and speak MCP on ${{ matrix.runner }}
    needs: npm
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: target/dist
      - run: cargo xtask dist check
