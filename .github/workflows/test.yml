name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm

      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes cron neovim sqlite3
      - if: runner.os == 'macOS'
        run: brew install neovim
      - if: runner.os == 'Windows'
        run: |
          choco install neovim sqlite --no-progress
          Add-Content $env:GITHUB_PATH C:\tools\neovim\nvim-win64\bin

      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" npm test
      - if: runner.os != 'Linux'
        run: npm test
      - run: npm run test:real

      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screenshots-${{ matrix.os }}
          path: .cache/screenshots
          include-hidden-files: true
