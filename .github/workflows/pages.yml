# Under Settings → Pages, choose GitHub Actions as the source first.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  site:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - uses: actions/configure-pages@v5
        id: pages
      - run: cargo xtask dist
        env:
          GRIDSTEP_SITE_URL: ${{ steps.pages.outputs.base_url }}/
      # Only the students' copy, which holds no answers.
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  deploy:
    needs: site
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: deploy
