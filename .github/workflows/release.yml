# Builds and tries a wheel for each system, and keeps them as the run's artifacts. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Each Linux program is static, so its wheel is tagged for systems with glibc and with musl.
          - runner: ubuntu-24.04
            target: x86_64-unknown-linux-musl
            tags: --compatibility manylinux2014 musllinux_1_1
          - runner: ubuntu-24.04-arm
            target: aarch64-unknown-linux-musl
            tags: --compatibility manylinux2014 musllinux_1_1
          - runner: macos-15
            target: aarch64-apple-darwin
          - runner: macos-15-intel
            target: x86_64-apple-darwin
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build the wheel
        run: |
          rustup update stable
          rustup target add ${{ matrix.target }}
          pip install "maturin>=1.9,<2"
          maturin build --release --target ${{ matrix.target }} --out dist ${{ matrix.tags }}
      - name: Install it and grade with it
        run: .ci/wheel dist/*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*.whl
          if-no-files-found: error
