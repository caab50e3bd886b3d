# This workflow has never been run. See docs/platforms.md.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The reference images are those of Debian 12's Mesa. As root, scripts/start.py installs packages without asking.
    container:
      image: debian:12
      options: --init # reaps the processes that the capture tests leave without a parent
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends python3 git ca-certificates
      - uses: actions/checkout@v5
      - run: python3 scripts/start.py lint
      - run: python3 scripts/start.py test
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: reference-differences
          path: build/reference-differences
          if-no-files-found: ignore

  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install Mesa, since the runner's own OpenGL is 1.1
        if: runner.os == 'Windows'
        uses: pyvista/setup-headless-display-action@v3
        with:
          pyvista: false
      - name: Make the screen large enough for the window
        if: runner.os == 'Windows'
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - run: python scripts/start.py info
      - run: python scripts/start.py test
