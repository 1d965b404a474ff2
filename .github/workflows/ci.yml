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
      - uses: actions/checkout@v4
      # The checkout belongs to the runner's user, and a test installs the bot from it with git.
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: docker build --tag debtbot .
      - name: With no token and no network, it starts and asks for the token
        run: |
          status=0
          docker run --rm --network none debtbot 2>said.txt || status=$?
          cat said.txt
          test "$status" = 1
          grep -q "DISCORD_TOKEN is not set" said.txt
