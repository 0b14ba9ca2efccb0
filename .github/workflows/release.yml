# A version tag builds binaries and wheels, and attaches them to a draft release.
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

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --locked --out wheels
      - name: Try the wheel, and pack its binary
        env:
          TARGET: ${{ matrix.target }}
        run: |
          python -m pip install --no-index wheels/*.whl
          tfsight check --fail-on never testdata/cases/origin
          if [[ $GITHUB_REF_TYPE == tag ]]; then
            test "$(tfsight --version)" = "tfsight ${GITHUB_REF_NAME#v}"
          fi

          python -m zipfile --extract wheels/*.whl unpacked
          mkdir dist "tfsight-$TARGET"
          cp unpacked/*.data/scripts/tfsight* LICENSE "tfsight-$TARGET"
          chmod +x "tfsight-$TARGET"/tfsight*
          cp wheels/*.whl dist
          if [[ $RUNNER_OS == Windows ]]; then
            python -m zipfile --create "dist/tfsight-$TARGET.zip" "tfsight-$TARGET"
          else
            tar -czf "dist/tfsight-$TARGET.tar.gz" "tfsight-$TARGET"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum tfsight-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes tfsight-* SHA256SUMS
