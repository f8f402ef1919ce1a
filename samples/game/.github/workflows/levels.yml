# Checks every level, and marks what it finds on the pull request. Set the repository's variable
# TILEPIPE_URL to a git URL of tilepipe's source.
name: levels

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    env:
      TILEPIPE_URL: ${{ vars.TILEPIPE_URL }}
    steps:
      - uses: actions/checkout@v4
      - name: Install tilepipe
        run: |
          git clone --depth 1 "${TILEPIPE_URL:?set this variable of the repository}" "$RUNNER_TEMP/source"
          make -C "$RUNNER_TEMP/source" -j "$(nproc)" deps install PREFIX="$RUNNER_TEMP/tilepipe"
          echo "$RUNNER_TEMP/tilepipe/bin" >> "$GITHUB_PATH"
      - name: Check the levels
        run: make -k check CHECK_FLAGS='--format github'
      - name: Draw the previews
        if: ${{ !cancelled() }}
        run: make -k previews
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: previews
          path: build/*.png
