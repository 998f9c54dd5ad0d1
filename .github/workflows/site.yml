# Publishes the site to GitHub Pages. It has not been run. In the repository's settings, set the
# source of Pages to GitHub Actions first.
name: Site

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
      - run: pip install -e ".[site]" && python -m building.site build/public
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
