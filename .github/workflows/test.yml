name: Test

on: [push, pull_request]

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  everything:
    runs-on: ubuntu-latest
    # As root on Debian, the task installs the browsers that the tests are written for.
    container: rust:1.95-bookworm
    timeout-minutes: 120
    env:
      # Firefox will not run as root in a home that another user owns.
      HOME: /root
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: cargo xtask test

  windows:
    runs-on: windows-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: cargo xtask test command
