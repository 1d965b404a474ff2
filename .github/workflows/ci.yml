name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # .ci/run installs Debian's packages
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      # The checkout belongs to the runner's user, and a test installs the bot from it with git.
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  computers:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      BIN: ${{ matrix.system == 'windows-latest' && '.venv/Scripts' || '.venv/bin' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: The README's install
        run: python -m venv .venv && "$BIN/pip" install -c constraints.txt ".[demo]"
      - name: The demo starts
        run: |
          "$BIN/debtbot" demo --no-open --port 8123 &
          curl --fail --silent --retry 60 --retry-delay 1 --retry-all-errors --output /dev/null http://127.0.0.1:8123/
          kill $!
      - name: The usual tests
        # A second environment, since Windows may still have the demo's files open.
        run: |
          mkdir tested && python -m venv tested/.venv
          "tested/$BIN/pip" install -c constraints.txt -e ".[dev]"
          "tested/$BIN/pytest"

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - run: docker build --tag debtbot .
      - name: With no token and no network, it starts and asks for the token
        run: |
          status=0
          docker run --rm --network none debtbot 2>said.txt || status=$?
          cat said.txt
          test "$status" = 1
          grep -q "DISCORD_TOKEN is not set" said.txt
