name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Everything, with the browsers, games and fonts that Debian packages.
  linux:
    runs-on: ubuntu-latest
    container:
      image: node:22-bookworm
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      # The container's user doesn't own the checkout, which .ci/check-packaging installs from.
      - run: git config --system --add safe.directory '*'
      - run: bash .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
    steps:
      # Tests compare files byte by byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --prefer-binary -c constraints.txt --editable '.[dev]'
      - run: python -c "import nonoscan.solver._core"
      - name: Lint
        run: |
          ruff format --check .
          ruff check .
          mypy --platform linux  # The benchmarks run only there.
          lint-imports
      # With CI=true, a test would fail for a missing program, where here it should skip.
      - run: CI= python -m pytest --numprocesses auto --dist worksteal -rfEs
