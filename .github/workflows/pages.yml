# Tests the workshop, then publishes it to GitHub Pages. Once: Settings → Pages → Source → GitHub Actions.
name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: read

concurrency:
  group: pages

jobs:
  test-and-build:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - run: .ci/run
      - run: python -m uv run --group test pytest -n 2 -m thorough
      - id: pages
        uses: actions/configure-pages@v5
      - run: pip install . && qworkshop build --out dist
        env:
          QWORKSHOP_ADDRESS: ${{ steps.pages.outputs.base_url }} # For link previews.
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: test-and-build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
