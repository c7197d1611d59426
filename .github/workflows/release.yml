name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions: {}

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    env:
      MACOSX_DEPLOYMENT_TARGET: "12.0" # the oldest that Go supports; the default is the runner's own
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the version comes from the tag
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false # a release is built from nothing that another job wrote
      - name: Install the cross compilers
        if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-mingw-w64-x86-64-win32
      - run: go run ./scripts/release
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.runner }}
          path: dist

  try:
    needs: build
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, builder: ubuntu-24.04, archive: sluice-linux-amd64.tar.gz }
          - { runner: ubuntu-24.04-arm, builder: ubuntu-24.04, archive: sluice-linux-arm64.tar.gz }
          - { runner: windows-2025, builder: ubuntu-24.04, archive: sluice-windows-amd64.zip }
          - { runner: macos-15, builder: macos-15, archive: sluice-darwin-arm64.tar.gz }
          - { runner: macos-15-intel, builder: macos-15, archive: sluice-darwin-amd64.tar.gz }
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          name: ${{ matrix.builder }}
          path: dist
      - name: Run the archive's program on its own system
        shell: bash
        env:
          ARCHIVE: ${{ matrix.archive }}
        run: |
          case $ARCHIVE in
          *.zip) unzip "dist/$ARCHIVE" -d dist ;;
          *) tar -xzf "dist/$ARCHIVE" -C dist ;;
          esac
          test "$(dist/sluice --version)" = "sluice $GITHUB_REF_NAME"
          scripts/try-program dist/sluice

  publish:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: dist
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cat dist/*/SHA256SUMS >dist/SHA256SUMS
          case $GITHUB_REF_NAME in *-*) prerelease=true ;; *) prerelease=false ;; esac
          gh release create "$GITHUB_REF_NAME" --verify-tag --prerelease="$prerelease" --notes-file CHANGELOG.md \
            dist/*/sluice-* dist/SHA256SUMS scripts/install.sh scripts/install.ps1
