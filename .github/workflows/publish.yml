# Build, save the archive, deploy, then send. It is one workflow because a push made with the
# workflow's own token starts no other.
name: Publish

on:
  schedule:
    - cron: "23 */3 * * *" # off the hour, when GitHub drops the most runs
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  actions: write # to delete old caches
  contents: write
  pages: write
  id-token: write

concurrency:
  group: publish
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      PELICAN_SETTINGS: publishconf.py
      HAS_MAIL: ${{ secrets.NEWS_CLUSTER_SMTP_HOST != '' }}
      HAS_POSTS: ${{ secrets.NEWS_CLUSTER_POST_TO != '' }}
      CLOUDFLARE_PROJECT: ${{ vars.NEWS_CLUSTER_CLOUDFLARE_PROJECT }} # in place of GitHub Pages
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }} # the branch's tip: a queued run needs the archive just saved
          submodules: recursive
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements*.txt
      - name: Install
        run: |
          pip install -r requirements.txt
      - name: Install the podcast's extra, if the podcast is on
        run: news-cluster install
      - name: Install the extra for posts
        if: env.HAS_POSTS == 'true'
        continue-on-error: true # the site does not need it
        run: news-cluster install --post
      - uses: actions/cache/restore@v6 # the last site, episodes, models and the ledger's key
        with:
          path: |
            output/news
            .cache/news_cluster
            ~/.cache/huggingface
          key: site-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: site-
      - id: pages
        if: env.CLOUDFLARE_PROJECT == ''
        uses: actions/configure-pages@v6
      - name: Build
        id: build
        run: news-cluster ci build
        env:
          SITEURL: ${{ steps.pages.outputs.base_url }}
          NEWS_CLUSTER_TRANSLATOR_KEY: ${{ secrets.NEWS_CLUSTER_TRANSLATOR_KEY }}
          # For a private feed's ${NAME}, add a line here that takes NAME from a secret.
      - name: Save the archive # before the deploy, so no address goes live that could be forgotten
        run: news-cluster ci save
      - uses: actions/upload-pages-artifact@v5
        if: env.CLOUDFLARE_PROJECT == ''
        with:
          name: site-${{ github.run_attempt }} # the deploy refuses two artifacts of one name
          path: ${{ steps.build.outputs.site }}
          include-hidden-files: true # such as .well-known/
      - id: deploy
        if: env.CLOUDFLARE_PROJECT == ''
        uses: actions/deploy-pages@v5
        with:
          artifact_name: site-${{ github.run_attempt }}
      - name: Deploy to Cloudflare
        if: env.CLOUDFLARE_PROJECT != ''
        run: npx --yes wrangler@4 pages deploy "$SITE" --project-name "$CLOUDFLARE_PROJECT" --commit-dirty=true
        env:
          SITE: ${{ steps.build.outputs.site }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
      - id: deployed # to either host
        run: echo "The site is deployed"
      - name: Check the live site
        run: news-cluster ci verify
        env:
          SITEURL: ${{ steps.pages.outputs.base_url }}
      - name: Mail # whatever the check found, which may be the same in every run
        if: ${{ !cancelled() && steps.deployed.outcome == 'success' && env.HAS_MAIL == 'true' }}
        run: news-cluster mail
        env:
          SITEURL: ${{ steps.pages.outputs.base_url }}
          NEWS_CLUSTER_SMTP_HOST: ${{ secrets.NEWS_CLUSTER_SMTP_HOST }}
          NEWS_CLUSTER_SMTP_PORT: ${{ secrets.NEWS_CLUSTER_SMTP_PORT }}
          NEWS_CLUSTER_SMTP_USER: ${{ secrets.NEWS_CLUSTER_SMTP_USER }}
          NEWS_CLUSTER_SMTP_PASSWORD: ${{ secrets.NEWS_CLUSTER_SMTP_PASSWORD }}
          NEWS_CLUSTER_MAIL_FROM: ${{ secrets.NEWS_CLUSTER_MAIL_FROM }}
          NEWS_CLUSTER_MAIL_TO: ${{ secrets.NEWS_CLUSTER_MAIL_TO }}
      - name: Post
        if: ${{ !cancelled() && steps.deployed.outcome == 'success' && env.HAS_POSTS == 'true' }}
        run: news-cluster post
        env:
          SITEURL: ${{ steps.pages.outputs.base_url }}
          NEWS_CLUSTER_POST_TO: ${{ secrets.NEWS_CLUSTER_POST_TO }}
      - name: Save what was sent # also when some of it failed
        if: always() && steps.deployed.outcome == 'success' && (env.HAS_MAIL == 'true' || env.HAS_POSTS == 'true')
        run: news-cluster ci save --if-changed --message "Record what was sent"
      - id: cache # also in a red run, or the next would start from an ever older one
        if: always() && steps.build.outcome != 'skipped'
        uses: actions/cache/save@v6
        with:
          path: |
            output/news
            .cache/news_cluster
            ~/.cache/huggingface
          key: site-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Delete the older caches # they may hold words that have since been erased
        if: always() && steps.cache.outcome == 'success'
        continue-on-error: true
        run: >-
          gh cache list --key site- --sort created_at --order desc --limit 100 --json id,key
          --jq 'map(select(.key | test("^site-[0-9]+-[0-9]+$"))) | .[1:][].id'
          | xargs --no-run-if-empty --max-args 1 gh cache delete
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Check the feeds
        if: always() && steps.build.outcome == 'success'
        run: news-cluster ci health
