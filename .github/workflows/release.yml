# A tag such as v0.1.0 builds the packages on each system, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # In Debian 12, since on a newer system the programs would come to need a newer C library.
          - { system: ubuntu-24.04, container: "rust:1.95-bookworm" }
          - { system: ubuntu-24.04-arm, container: "rust:1.95-bookworm" }
          - { system: macos-latest, container: "" }
          - { system: windows-latest, container: "" }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    env:
      # A new Windows has no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      DEBFULLNAME: ${{ github.repository_owner }}
      DEBEMAIL: ${{ vars.DEBEMAIL || format('{0}@users.noreply.github.com', github.repository_owner) }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - if: matrix.container
        run: |
          apt-get update -qq && apt-get install -qq --no-install-recommends pipx
          PIPX_BIN_DIR=/usr/local/bin pipx install wheel==0.48.0
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: ${{ !matrix.container }}
        run: |
          pip install wheel==0.48.0
          rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - run: packaging/build
      - name: Win a game
        run: |
          target/release/cosweep play --in-memory --rows 3 --cols 3 --mines 0 <<<'reveal 0 0' >game.txt
          grep '^won' game.txt
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/packages/*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum cosweep* >SHA256SUMS
      - run: >
          gh release create "$GITHUB_REF_NAME" --draft --prerelease="$IS_PRERELEASE" --verify-tag
          --generate-notes cosweep* SHA256SUMS
        env:
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
