name: Tools
description: Rust and Node, and the tools that `cargo xtask` installed on an earlier run.
runs:
  using: composite
  steps:
    # A later Rust has new lints, which would fail a commit that changed nothing.
    - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt --no-self-update && rustup default 1.95
      shell: bash
    - uses: actions/setup-node@v6
      with:
        node-version: 22
    - uses: actions/cache@v5
      with:
        path: ~/.cache/gridstep
        key: tools-${{ runner.os }}-${{ github.job }}-${{ hashFiles('crates/xtask/src/tools.rs', 'Cargo.lock') }}
        restore-keys: tools-${{ runner.os }}-${{ github.job }}-
      if: runner.os == 'Linux'
