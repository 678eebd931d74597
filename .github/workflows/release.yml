name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  GRIDSTEP_SITE_URL: ${{ vars.GRIDSTEP_SITE_URL }}

jobs:
  site:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v6
        with:
          name: students
          path: |
            dist/gridstep-site.zip
            dist/gridstep.html
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: lecturer
          path: dist-lecturer/gridstep-lecturer.html
          if-no-files-found: error

  command:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: cargo xtask command ${{ matrix.target }}
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist-command/*.zip
          if-no-files-found: error

  release:
    needs: [site, command]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: >-
            Open gridstep.html in a browser, or unzip gridstep-site.zip on a web server. gridstep-lecturer.html
            holds the answers too. The other zips are the command. CHANGELOG.md says what has changed.
