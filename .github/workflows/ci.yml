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
