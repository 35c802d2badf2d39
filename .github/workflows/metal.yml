name: Metal

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  parity:
    # These runners have a paravirtual GPU, which is good for answers and not for timings.
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Build the Metal library and run every test on it
        run: bin/test -Dbroadhead.gpu=real
      - name: Show the library's build log
        if: failure()
        run: cat native/target/broadhead.log
