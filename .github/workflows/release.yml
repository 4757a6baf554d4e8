# Builds every package. For a tag such as v0.2.0, the packages go into a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The program needs at least the glibc that it was built with, so Linux is built on an older system.
          - { name: linux, os: ubuntu-22.04, build: packaging/build-linux && packaging/build-deb }
          - name: windows
            os: ubuntu-24.04
            build: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64 && packaging/build-windows
          - { name: macos, os: macos-15, build: packaging/build-macos }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: ${{ matrix.build }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            target/life-*.zip
            target/life-*.tar.gz
            target/life_*.deb

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: packaging/build-web && cd target && zip -r life-site.zip web
      - uses: actions/upload-artifact@v4
        with: { name: site, path: target/life-site.zip }

  wheel:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { name: site }
      - name: Add the viewer for notebooks
        shell: bash
        run: unzip -j life-site.zip web/viewer/life-viewer.js -d crates/life-py/python/life
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --manifest-path crates/life-py/Cargo.toml --out dist
          manylinux: auto
          rust-toolchain: stable
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [package, site, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { path: packages, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
